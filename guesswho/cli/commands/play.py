"""The `guesswho play` command: a duel against the computer, or between two people at one
keyboard.
"""

import random
import shlex
from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial
from pathlib import Path

import click

from guesswho.board.sets import Character
from guesswho.cli.help import SectionedCommand
from guesswho.cli.output import require_terminal, warn
from guesswho.cli.players import PLAYERS_HELP, bot_from, is_bot_file
from guesswho.cli.setup_options import (
    is_given,
    reject_options_when_resuming,
    warning_recorder,
    with_setup,
)
from guesswho.errors import FileError
from guesswho.game.bots import Bot
from guesswho.game.history import game_to_resume
from guesswho.game.referee import Referee
from guesswho.game.saved_games import load_game
from guesswho.game.state import HUMAN, GameState, Seat, Setup, two_people, you_against
from guesswho.solver.caveats import caveats


def _bot_or_human(context: click.Context, parameter: click.Parameter, text: str) -> Bot | None:
    """Convert the value of `--opponent` to a bot, or to None if the opponent is a person."""
    try:
        return None if text.strip().lower() == HUMAN else bot_from(context, parameter, text)
    except click.BadParameter as error:
        raise click.BadParameter(f"{error.message} For a friend, say {HUMAN}.") from None


@click.command("play", cls=SectionedCommand)
@click.option(
    "--opponent",
    metavar="PLAYER",
    default="medium",
    show_default=True,
    callback=_bot_or_human,
    help=f"Who to play against: {PLAYERS_HELP}. For a friend at this keyboard, say {HUMAN}.",
)
@click.option(
    "--names",
    nargs=2,
    metavar="ONE TWO",
    help="The names of the two people, with --opponent human. Without this option, you are "
    "asked for them.",
)
@with_setup
def command(
    setup: Setup,
    chosen: Mapping[Seat, Character],
    opponent: Bot | None,
    names: tuple[str, str] | None,
    seed: int | None,
    resume: str | None,
    text_cards: bool,
) -> None:
    """Play against the computer, or a friend at this keyboard.

    \b
    Examples:
      guesswho play
      guesswho play --simple --board animals
      guesswho play --opponent human --names Ann Bob --first-to 3
    """
    bots = {Seat.TWO: opponent} if opponent and is_bot_file(opponent.name) else {}
    setup = replace(setup, seed=random.getrandbits(32) if seed is None else seed)
    referee = None  # It stays None if two people have yet to be asked their names.
    resume_warnings: list[str] = []
    if resume is not None:
        referee = _load_for_resuming(resume, bots, warning_recorder(resume_warnings))
    elif names:
        if opponent and is_given("opponent"):
            raise click.UsageError(f"--names is for two people: say --opponent {HUMAN}.")
        referee = Referee(
            GameState.begin(replace(setup, players=two_people(*names)), chosen=chosen)
        )
    elif opponent:
        name = "random" if setup.simple and not is_given("opponent") else opponent.name
        game = GameState.begin(replace(setup, players=you_against(name)), chosen=chosen)
        referee = Referee(game, bots=bots)
    for caveat in caveats((referee.setup if referee else setup).board):
        warn(caveat)
    require_terminal("play", "Without one, try watch --plain or suggest.")
    # Textual is slow to import, so it is loaded only when a screen is about to open.
    from guesswho.tui.app import open_screen
    from guesswho.tui.screens.page import Page
    from guesswho.tui.screens.play import PlayScreen
    from guesswho.tui.screens.starting import friends_game

    if referee:
        first_page: Callable[[], Page] = partial(PlayScreen, referee, text_cards)
    else:
        first_page = partial(friends_game, setup, text_cards, chosen)
    open_screen(first_page, warnings=[*resume_warnings, *setup.board.warnings])


def _load_for_resuming(file: str, bots: Mapping[Seat, Bot], warn: Callable[[str], None]) -> Referee:
    """Load the saved game in `file`, or the latest unfinished one if that is empty.

    Return the referee, which is the object that runs the game.

    It refuses a network game, and any option that would change the saved game's set-up.
    """
    # A saved game never loads code, so a bot's file may be given again with --opponent.
    reject_options_when_resuming(*(["opponent"] if bots else []))
    game, path = (load_game(Path(file)), Path(file)) if file else game_to_resume(warn)
    if not is_bot_file(game.setup.opponent):
        reject_options_when_resuming()
    if any(player.is_remote for player in game.setup.players):
        advice = shlex.join(["guesswho", "host", "--resume", file])
        advice = f"Carry on with: {advice}" if game.setup.hosting else "Only its host can carry on."
        raise FileError(path, f"this game is between two terminals. {advice}")
    return Referee(game, path, bots)
