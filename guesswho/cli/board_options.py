"""Decorators that give a command `--board` and the options that say how to read a file."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial, wraps
from typing import Any

import click

from guesswho.board.load import BUILT_IN, read_board
from guesswho.cli.help import READING_OPTIONS, SectionOption
from guesswho.cli.output import warn
from guesswho.tables.layout import FileLayout, NamesIn, ReadOptions, significant_warnings
from guesswho.tables.source import TableSource

Command = Callable[..., None]
_BOARD_OPTIONS = (
    "name_column",
    "keep_columns",
    "one_of",
    "names_in",
    "prior_column",
    "picture_column",
)
_reading_option = partial(click.option, cls=SectionOption, section=READING_OPTIONS)


def with_table_options(command: Command) -> Command:
    """Add --header, --ignore, --sheet and --encoding to a command, passed as one `reading`
    argument.
    """

    @_reading_option(
        "--header/--no-header",
        default=None,
        help="Say whether the first row holds headings.  [default: detected]",
    )
    @_reading_option(
        "--ignore",
        multiple=True,
        metavar="COLUMN",
        help="Leave out a column, given by its heading or its number.",
    )
    @_reading_option(
        "--sheet",
        metavar="NAME",
        help="The sheet to read from a workbook, by name or number.  [default: the first]",
    )
    @_reading_option(
        "--encoding",
        metavar="NAME",
        help="The encoding of a text file, such as cp1252.  [default: UTF-8]",
    )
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
    """Add --board to a command, along with the options that say how to read the board's file.

    The command is called with the loaded `board`, after any warnings about the file are printed.
    """

    @wraps(command)
    def warn_then_run(layout: FileLayout, **options: Any) -> None:
        _warn_briefly(options["board"].warnings, "guesswho board shows them")
        command(**options)

    return with_board_and_layout(warn_then_run)


def with_board_and_layout(command: Command) -> Command:
    """Add --board and its options to a command, which is called with `board` and `layout`.

    `layout` records how the board's file was read. No warnings are printed, because such a command
    reports that itself.
    """

    @click.option(
        "--board",
        "board_file",
        type=click.Path(readable=False),
        metavar="FILE",
        help=f"The board to use: {', '.join(BUILT_IN)}, or the file of your own board.  "
        "[default: classic]",
    )
    @_reading_option("--name-column", metavar="COLUMN", help="The column that holds the names.")
    @_reading_option(
        "--keep-column",
        "keep_columns",
        metavar="COLUMN",
        multiple=True,
        help="Keep this column as a trait, and take each of its cells as one value.",
    )
    @_reading_option(
        "--one-of",
        metavar="COLUMN",
        multiple=True,
        help='Read the lists in this column as alternatives, as in "red or tan".',
    )
    @_reading_option(
        "--names-in",
        type=click.Choice([each.value for each in NamesIn]),
        help="For a YAML or JSON mapping of lists, say whether the names are its keys or are "
        "inside the lists.",
    )
    @_reading_option(
        "--prior-column",
        metavar="COLUMN",
        help="The column that says how likely each character is.",
    )
    @_reading_option(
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
    """Print the warnings from reading a table, summarising the harmless ones in one line."""
    _warn_briefly(source.warnings, f"guesswho board --board {source.path} shows them")


def _warn_briefly(warnings: Sequence[str], where: str) -> None:
    """Print the warnings from reading a file, with the harmless ones summarised in one line.

    A warning is harmless if it is about a part of the file that is not data. If there is only one
    of those, it is printed in full. `where` tells the user how to see them all.
    """
    routine = len(warnings) - len(significant_warnings(warnings))
    for warning in warnings if routine < 2 else significant_warnings(warnings):
        warn(warning)
    if routine > 1:
        warn(f"There are {routine} notes on parts of the file that are not data; {where}.")
