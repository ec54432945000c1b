"""`guesswho cards`: writes a web page with a set of cards and a cheat sheet to print."""

from pathlib import Path

import click

from guesswho.board.board import Board
from guesswho.board.vocabulary import VocabularyKind
from guesswho.cards.artwork import Artwork
from guesswho.cards.printing import paper_cards
from guesswho.cli import options as options
from guesswho.cli.board_options import with_board
from guesswho.cli.help import SectionedCommand
from guesswho.cli.output import warn
from guesswho.cli.searching import greedy_with_progress, search_with_progress
from guesswho.drawing.paper import printable_set
from guesswho.errors import FileError, GuessWhoError
from guesswho.files import write_atomically
from guesswho.solver.belief import Belief
from guesswho.solver.question_tree import Objective
from guesswho.teach.cheat_sheet import cheat_sheet
from guesswho.text import counted

_MAX_CARDS = 1_000


@click.command("cards", cls=SectionedCommand)
@click.option(
    "--save",
    "save_to",
    type=click.Path(readable=False, path_type=Path),
    metavar="FILE.html",
    required=True,
    help="The page to write. Open it in a browser, and print it.",
)
@click.option("--force", is_flag=True, help="Let --save overwrite a file.")
@options.text_cards_option
@options.strategy_option
@options.vocabulary_option
@options.seconds_option(default=10)
@with_board
def command(
    board: Board,
    save_to: Path,
    force: bool,
    text_cards: bool,
    aim: Objective,
    vocabulary_kind: VocabularyKind,
    seconds: float,
) -> None:
    """Make a set to print: two boards, the deck and a cheat sheet.

    The cheat sheet is the strategy that guesswho tree draws. --strategy, --vocabulary and --seconds
    apply to it.

    \b
    Examples:
      guesswho cards --save classic.html --vocabulary single
    """
    if save_to.suffix.lower() not in (".html", ".htm"):
        raise FileError(save_to, "the set is a web page, so end its name in .html.")
    if save_to.exists() and not force:
        raise FileError(save_to, "it exists already. Add --force to overwrite it.")
    if len(board) > _MAX_CARDS:
        raise GuessWhoError(
            f"A set to print has at most {_MAX_CARDS:,} cards, and this board has {len(board):,}."
        )
    start = Belief(board, vocabulary_kind)
    if aim is Objective.OPTIMAL:
        strategy = search_with_progress(start, seconds).tree
    else:
        strategy = greedy_with_progress(start)
    artwork = Artwork(board, text_cards)
    cards = paper_cards(artwork)
    write_atomically(save_to, printable_set(board.name, cards, cheat_sheet(board, strategy)))
    for warning in artwork.warnings(absent=False):
        warn(warning)
    print(f"Saved a set of {counted(len(board), 'card')} to {save_to}. Print it from a browser.")
