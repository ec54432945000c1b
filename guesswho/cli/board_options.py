"""Decorators that give a command `--board` and the options that say how to read a file."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import wraps
from typing import Any

import click

from guesswho.board.load import BUILT_IN, read_board
from guesswho.cli.output import warn
from guesswho.tables.layout import FileLayout, NamesIn, ReadOptions, significant_warnings
from guesswho.tables.source import TableSource
from guesswho.text import listed

Command = Callable[..., None]
_BOARD_OPTIONS = (
    "name_column",
    "keep_columns",
    "one_of",
    "names_in",
    "prior_column",
    "picture_column",
)


def with_table_options(command: Command) -> Command:
    """Add --header, --ignore, --sheet and --encoding to a command, passed as one `reading`
    argument.
    """

    @click.option(
        "--header/--no-header",
        default=None,
        help="Whether the table's first row holds headings.  [default: detected]",
    )
    @click.option(
        "--ignore", multiple=True, metavar="COLUMN", help="Leave a column out. Repeatable."
    )
    @click.option("--sheet", metavar="NAME", help="The sheet of a workbook.  [default: the first]")
    @click.option("--encoding", metavar="NAME", help="A text file's encoding.  [default: UTF-8]")
    @wraps(command)
    def gather_then_run(
        header: bool | None,
        ignore: tuple[str, ...],
        sheet: str | None,
        encoding: str | None,
        **others: Any,
    ) -> None:
        command(reading=ReadOptions(header, ignore, sheet, encoding), **others)

    return gather_then_run


def with_board(command: Command) -> Command:
    """Add --board and its options to a command, which is then called with the loaded `board`.

    Any warnings from reading the file are printed first.
    """

    @wraps(command)
    def warn_then_run(layout: FileLayout, **options: Any) -> None:
        _warn_briefly(options["board"].warnings, "guesswho board shows them")
        command(**options)

    return with_board_and_layout(warn_then_run)


def with_board_and_layout(command: Command) -> Command:
    """Add --board and its options to a command, which is called with the `board` and its file's
    `layout`.

    No warnings are printed, because such a command reports how the file was read itself.
    """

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
        help="Ask about this column, and take its cells literally. Repeatable.",
    )
    @click.option(
        "--one-of",
        metavar="COLUMN",
        multiple=True,
        help="Read this column's lists as alternatives, as in red or tan. Repeatable.",
    )
    @click.option(
        "--names-in",
        type=click.Choice([each.value for each in NamesIn]),
        help="In YAML or JSON, whether the names are the keys or are inside the lists.",
    )
    @click.option(
        "--prior-column",
        metavar="COLUMN",
        help="The column that says how likely each character is.",
    )
    @click.option(
        "--picture-column", metavar="COLUMN", help="The column that holds each picture's file name."
    )
    @with_table_options
    @wraps(command)
    def load_then_run(board_file: str | None, reading: ReadOptions, **others: Any) -> None:
        reading = replace(reading, **{name: others.pop(name) for name in _BOARD_OPTIONS})
        board, layout = read_board(board_file, reading)
        command(board=board, layout=layout, **others)

    return load_then_run


def print_reading_warnings(source: TableSource) -> None:
    """Print the warnings from reading a table, summarising the routine ones in one line."""
    _warn_briefly(source.warnings, f"guesswho board --board {source.path} shows them")


def _warn_briefly(warnings: Sequence[str], where: str) -> None:
    """Print each warning that may affect a result, and replace two or more routine ones with a
    count.

    `where` tells the user how to see them all.
    """
    routine = len(warnings) - len(significant_warnings(warnings))
    for warning in warnings if routine < 2 else significant_warnings(warnings):
        warn(warning)
    if routine > 1:
        warn(f"There are {routine} notes on parts of the file that are not data; {where}.")
