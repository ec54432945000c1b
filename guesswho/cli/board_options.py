"""--board, and the options that say how to read its file."""

from collections.abc import Callable
from functools import wraps
from typing import Any

import click

from guesswho.board.load import BUILT_IN, load_board
from guesswho.cli.output import warn
from guesswho.tables.readings import NamesIn
from guesswho.text import listed


def with_board(command: Callable[..., None]) -> Callable[..., None]:
    """Give a command the board options, and call it with the loaded `board` in their place."""

    @click.option(
        "--board",
        "board_file",
        type=click.Path(readable=False),
        metavar="FILE",
        help=f"Your own board's file, or {listed(list(BUILT_IN), 'or')}.  [default: classic]",
    )
    @click.option("--name-column", metavar="COLUMN", help="The column that holds the names.")
    @click.option(
        "--keep-column",
        "keep_columns",
        metavar="COLUMN",
        multiple=True,
        help="Ask about this column, though it looks like an identifier.",
    )
    @click.option(
        "--names-in",
        type=click.Choice([each.value for each in NamesIn]),
        help="Where a mapping of lists has its names, if that was guessed wrong.",
    )
    @click.option(
        "--prior-column", metavar="COLUMN", help="The column that says how likely each is."
    )
    @click.option("--picture-column", metavar="COLUMN", help="The column that names each picture.")
    @wraps(command)
    def load_then_run(
        board_file: str | None,
        name_column: str | None,
        keep_columns: tuple[str, ...],
        names_in: str | None,
        prior_column: str | None,
        picture_column: str | None,
        **options: Any,
    ) -> None:
        board = load_board(
            board_file,
            name_column=name_column,
            keep_columns=keep_columns,
            names_in=names_in,
            prior_column=prior_column,
            picture_column=picture_column,
        )
        for warning in board.warnings:
            warn(warning)
        command(board=board, **options)

    return load_then_run
