"""Turning a player named on the command line into a bot.

This is the only module that loads a user's code.
"""

import sys
from contextlib import redirect_stdout
from importlib.util import module_from_spec, spec_from_file_location
from pathlib import Path

import click

from guesswho.errors import FileError, GuessWhoError
from guesswho.game.bots import BOT_ALIASES, BOT_DESCRIPTIONS, Bot, built_in_bot
from guesswho.solver.budget import Budget
from guesswho.solver.duel.moves import MixedStrategy
from guesswho.solver.duel.position import Position

# This completes the help text of an option that takes a player.
PLAYERS_HELP = (
    ", ".join(f"{alias} (or {name})" for alias, name in BOT_ALIASES.items())
    + "".join(f", {name}" for name in BOT_DESCRIPTIONS if name not in BOT_ALIASES.values())
    + ", or a Python file that defines a bot"
)


def is_bot_file(text: str) -> bool:
    """Return whether a player's name is the path of a Python file rather than a built-in name."""
    return text.strip().lower().endswith(".py")


def bot_from(context: click.Context, _: click.Parameter, text: str) -> Bot:
    """Return the bot for a built-in player's name or a Python file. This is a Click callback."""
    if context.resilient_parsing:  # Pressing Tab in a shell must not run the user's code.
        return built_in_bot("random")
    if is_bot_file(text):
        return _load_bot_file(Path(text.strip()))
    try:
        return built_in_bot(text.strip().lower())
    except GuessWhoError as error:
        raise click.BadParameter(f"{error} Or name a bot's file, ending in .py.") from None


def _load_bot_file(path: Path) -> Bot:
    """Import a user's Python file, and return its `policy` function as a bot.

    Whatever the file prints goes to stderr, so that it cannot corrupt the command's result.
    """
    from guesswho.api.bots import as_bot, describe_exception

    if not path.is_file():
        raise FileError(path, "there is no such file. A bot is a Python file with `policy(view)`.")
    spec = spec_from_file_location(f"guesswho_bot_{len(sys.modules)}", path)
    if not spec or not spec.loader:
        raise FileError(path, "a bot's file must end in .py, in small letters.")
    module = sys.modules[spec.name] = module_from_spec(spec)  # Dataclasses look their module up.
    sys.path.append(str(path.resolve().parent))  # Like a script, it may import its neighbours.
    try:
        with redirect_stdout(sys.stderr):
            spec.loader.exec_module(module)
    except (Exception, SystemExit) as error:
        raise FileError(
            path, f"it cannot be loaded: {describe_exception(error, spec.origin)}."
        ) from error
    if not callable(policy := getattr(module, "policy", None)):
        raise FileError(path, "it has no function `policy`. Add: def policy(view): ...")
    bot = as_bot(policy, str(path))

    def policy_printing_to_stderr(position: Position, budget: Budget) -> MixedStrategy:
        with redirect_stdout(sys.stderr):
            return bot.policy(position, budget)

    return bot._replace(policy=policy_printing_to_stderr)
