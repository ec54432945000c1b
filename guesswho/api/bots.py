"""Conversion between the engine's bots and the public form of a bot.

In the public form, a bot is a function from a `View` to a move, or to a dict from moves to their
probabilities.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from pathlib import Path
from traceback import extract_tb
from typing import TypeAlias

from guesswho.api.arguments import budget_of
from guesswho.api.view import View, mixed_strategy_from, move_text, position_in, view_of
from guesswho.api.watchdog import BotTimeout
from guesswho.errors import BotError, GuessWhoError
from guesswho.game.bots import Bot, built_in_bot
from guesswho.solver.budget import Budget
from guesswho.solver.duel.moves import MixedStrategy
from guesswho.solver.duel.position import Position
from guesswho.text import CONTROL_CHARACTER

Policy: TypeAlias = Callable[[View], str | Mapping[str, float | Fraction]]

_SECONDS_PER_MOVE = 2


@dataclass(frozen=True)
class _BuiltIn:
    """A built-in bot, as a function from a player's `View` of a game to move probabilities."""

    bot: Bot

    def __call__(self, view: View) -> dict[str, float]:
        weights = self.bot.policy(position_in(view), budget_of(_SECONDS_PER_MOVE)).weights
        total = sum(weights.values())
        return {move_text(view.board, move): weight / total for move, weight in weights.items()}

    def __repr__(self) -> str:
        return f"bot({self.bot.name!r})"


def bot(name: str) -> Callable[[View], dict[str, float]]:
    """Return a built-in bot, as a function from a view to a dict of moves and probabilities.

    The function raises a `GuessWhoError` if it is given a view of a finished game.

    Args:
        name: "random", "entropy", "gambler", "optimal" or "master". The names "easy", "medium" and
            "hard" stand for "random", "entropy" and "optimal".

    >>> bot("medium")(View(vocabulary="single"))
    {'big_mouth': 1.0}
    """
    return _BuiltIn(built_in_bot(name))


def as_bot(player: object, name: str = "") -> Bot:
    """Convert a built-in player's name, or a user's function, to the engine's `Bot`.

    A user's function is never trusted. Its moves are checked, and an exception or an illegal move
    becomes a `BotError` that names the bot and the position.
    """
    if isinstance(player, _BuiltIn):
        return player.bot._replace(name=name or player.bot.name)
    if isinstance(player, str):
        return built_in_bot(player)
    if not callable(player):
        raise GuessWhoError(f"A player is a name or a function of a view, not {player!r}.")
    name = name or getattr(player, "__name__", repr(player))
    source_file = getattr(getattr(player, "__code__", None), "co_filename", None)

    def policy(position: Position, _: Budget) -> MixedStrategy:
        view = view_of(position)
        try:
            given = player(view)
        except BotTimeout as timeout:
            place = _place(timeout, source_file)
            raise BotError(f"The bot {name} did not answer in time{place}. {view}") from None
        except (Exception, SystemExit) as error:
            raise BotError(
                f"The bot {name} raised {describe_exception(error, source_file)}. {view}"
            ) from error
        try:
            return mixed_strategy_from(given, position)
        except GuessWhoError as error:
            move = "its moves" if isinstance(given, Mapping) else f"{given!r:.80}"
            raise BotError(f"The bot {name} cannot play {move}. {error} {view}") from None

    return Bot(name, policy)


def describe_exception(error: BaseException, file: str | None) -> str:
    """Describe an exception in one line, with the last line number in `file` that it came
    through.
    """
    return CONTROL_CHARACTER.sub(" ", f"{type(error).__name__}: {error}{_place(error, file)}")


def _place(error: BaseException, file: str | None) -> str:
    """Return text such as " (bot.py, line 3)" for a traceback's last line in `file`, or ""."""
    lines = [frame.lineno for frame in extract_tb(error.__traceback__) if frame.filename == file]
    return f" ({Path(file).name}, line {lines[-1]})" if file and lines else ""
