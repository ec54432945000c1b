"""The `guesswho assist` command, which opens the screen that advises a player at a real table."""

import click
from click.core import ParameterSource

from guesswho.board.board import Board
from guesswho.board.vocabulary import VocabularyKind
from guesswho.cli import options as options
from guesswho.cli.board_options import with_board
from guesswho.cli.help import SectionedCommand
from guesswho.cli.output import require_terminal
from guesswho.game.assist import Assist
from guesswho.rules import Rules


@click.command("assist", cls=SectionedCommand)
@options.mistakes_option
@options.vocabulary_option
@options.rules_option
@options.mine_option
@click.option(
    "--as-master",
    is_flag=True,
    help="Vary the advice at random, so that a regular opponent cannot predict it.",
)
@options.text_cards_option
@with_board
def command(
    board: Board,
    mistakes: float,
    vocabulary_kind: VocabularyKind,
    rules: Rules,
    mine: str | None,
    as_master: bool,
    text_cards: bool,
) -> None:
    """Get advice on each turn while you play with real cards.

    You enter the answers, and it suggests what to ask. With --mistakes it asks about one trait at a
    time, which finds the right card more often, unless you choose a --vocabulary.

    \b
    Examples:
      guesswho assist --board 2018
      guesswho assist --board animals --mistakes 0.1
    """
    source = click.get_current_context().get_parameter_source("vocabulary_kind")
    if mistakes and source is ParameterSource.DEFAULT:
        vocabulary_kind = VocabularyKind.SINGLE
    start = Assist(
        board, vocabulary_kind, None if mine is None else board.character(mine), mistakes=mistakes
    )
    require_terminal("assist", "Without one, try suggest.")
    from guesswho.tui.app import open_screen
    from guesswho.tui.screens.assist import AssistScreen

    open_screen(lambda: AssistScreen(start, rules, text_cards, as_master), warnings=board.warnings)
