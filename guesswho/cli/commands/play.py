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
from guesswho.errors import GuessWhoError
from guesswho.game.bots import Player
from guesswho.game.state import Game, Round, Terms
from guesswho.rules import Rules

_ALLOWED_WITH_RESUME = ("resume", "text_cards")


@click.command("play")
@options.choice_option("--opponent", default=Player.ENTROPY, help="Who to play against.")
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
    opponent: Player,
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

    game, path = None, None
    if resume is None:
        seed = random.getrandbits(32) if seed is None else seed
        terms = Terms(board, opponent, rules, level, one_deck, first_to, seed)
        if secret is not None:
            game = Game.deal(terms, Round(), board.character(secret))
    else:
        _refuse_new_terms()
        game, path = (load_game(Path(resume)), Path(resume)) if resume else game_to_resume()
        terms = game.terms
    if not has_terminal():
        raise GuessWhoError("play needs a terminal. Without one, try watch --plain or suggest.")
    from guesswho.tui.app import open_screen
    from guesswho.tui.screens.play import PlayScreen

    open_screen(lambda: PlayScreen(terms, game, path, text_cards))


def _refuse_new_terms() -> None:
    context = click.get_current_context()
    for option in context.command.params:
        is_given = context.get_parameter_source(str(option.name)) is ParameterSource.COMMANDLINE
        if is_given and option.name not in _ALLOWED_WITH_RESUME:
            raise click.UsageError(
                f"A resumed game keeps its own terms: leave out {option.opts[0]}."
            )
