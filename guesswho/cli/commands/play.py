"""`guesswho play`: a duel against the computer."""

import random
from pathlib import Path

import click
from click.core import ParameterSource

from guesswho.board.board import Board
from guesswho.board.questions.vocabulary import Level
from guesswho.cli import game_options as options
from guesswho.cli.board_options import with_board
from guesswho.cli.output import has_terminal
from guesswho.cli.players import PLAYERS, bot_from, is_bot_file
from guesswho.errors import GuessWhoError
from guesswho.game.bots import Bot
from guesswho.game.state import Game, Round, Seat, Setup, you_against
from guesswho.rules import Rules


@click.command("play")
@click.option(
    "--opponent",
    metavar="PLAYER",
    default="entropy",
    show_default=True,
    callback=bot_from,
    help=f"Who to play against: {PLAYERS}.",
)
@options.rules_option
@options.vocabulary_option
@click.option(
    "--first-to",
    type=click.IntRange(1, 99),
    metavar="N",
    default=1,
    help="Play a match, taking turns to start.",
)
@click.option(
    "--one-deck", is_flag=True, help="Draw both secrets from one deck, so that they differ."
)
@click.option("--secret", metavar="NAME", help="Your card for the first game.")
@click.option("--seed", type=int, help="Repeat the same draws.")
@click.option(
    "--resume",
    is_flag=False,
    flag_value="",
    metavar="[FILE]",
    help="Carry on with the latest unfinished game, or the one in FILE.",
)
@options.text_cards_option
@with_board
def command(
    board: Board,
    opponent: Bot,
    rules: Rules,
    level: Level,
    first_to: int,
    one_deck: bool,
    secret: str | None,
    seed: int | None,
    resume: str | None,
    text_cards: bool,
) -> None:
    """Play against the computer."""
    from guesswho.game.records import game_to_resume, load_game
    from guesswho.game.referee import Referee

    bots = {Seat.TWO: opponent} if is_bot_file(opponent.name) else {}
    if resume is None:
        seed = random.getrandbits(32) if seed is None else seed
        setup = Setup(board, you_against(opponent.name), rules, level, one_deck, first_to, seed)
        chosen = {} if secret is None else {Seat.ONE: board.character(secret)}
        referee = Referee(Game.deal(setup, Round(), chosen), bots=bots, is_dealt=bool(chosen))
    else:
        _refuse_all_but("resume", "text_cards", *["opponent"] * len(bots))
        game, path = (load_game(Path(resume)), Path(resume)) if resume else game_to_resume()
        if not is_bot_file(game.setup.players[Seat.TWO].name):
            _refuse_all_but("resume", "text_cards")
        referee = Referee(game, path, bots)
    if not has_terminal():
        raise GuessWhoError("play needs a terminal. Without one, try watch --plain or suggest.")
    from guesswho.tui.app import open_screen
    from guesswho.tui.screens.play import PlayScreen

    open_screen(lambda: PlayScreen(referee, text_cards))


def _refuse_all_but(*allowed: str) -> None:
    context = click.get_current_context()
    for option in context.command.params:
        is_given = context.get_parameter_source(str(option.name)) is ParameterSource.COMMANDLINE
        if is_given and option.name not in allowed:
            raise click.UsageError(
                f"A resumed game keeps its own set-up: leave out {option.opts[0]}."
            )
