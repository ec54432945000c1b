"""Loads a board from a file, a built-in name, a list of dicts or a data frame."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import replace
from os import PathLike
from pathlib import Path
from typing import Any

from guesswho.board.board import Board
from guesswho.board.reading.build import build_board
from guesswho.errors import GuessWhoError
from guesswho.tables.arguments import column_list, warn_of_pandas_habits
from guesswho.tables.layout import FileLayout, NamesIn, ReadOptions
from guesswho.tables.read import open_grid
from guesswho.text import listed

# The name that selects each built-in board, and its title.
BUILT_IN = {"classic": "The classic board", "2018": "The 2018 board", "animals": "Animals"}


def load_board(
    source: str | PathLike[str] | Iterable[Mapping[str, Any]] | None = None,
    *,
    name_column: str | None = None,
    keep_columns: Collection[str] = (),
    one_of: Collection[str] = (),
    names_in: str | None = None,
    prior_column: str | None = None,
    picture_column: str | None = None,
    header: bool | None = None,
    ignore: Collection[str] = (),
    sheet: str | None = None,
    encoding: str | None = None,
    path: str | PathLike[str] | None = None,
) -> Board:
    """Load a board from a file, a list of dicts or a data frame, or load a built-in board.

    `Board.warnings` reports each guess that was made in reading, and the options overrule those
    guesses. A column or a sheet is given by its name, or by its number counting from 1.

    Args:
        source: A path, the data itself, or "classic" (the default), "2018" or "animals".
        name_column: The column that holds the characters' names.
        keep_columns: Columns to ask about even though they look like identifiers, and whose
            cells are taken literally, and not as ranges, dates or alternatives.
        one_of: Columns whose lists are alternatives, so that `[red, tan]` means red or tan.
        names_in: For a mapping of lists, whether the names are in the "keys" or in the "lists".
        prior_column: The column that says how likely each character is to be the secret.
        picture_column: The column that holds the path of each character's picture.
        header: Whether the first row holds the headings. Unlike in pandas, this is True or False
            and not a row number, and None means that it is detected from the cells.
        ignore: Columns to leave out.
        sheet: The sheet of a workbook.
        encoding: The encoding of a text file, if it is not UTF-8.
        path: Another name for `source`.

    >>> len(load_board())
    24
    >>> pets = load_board([{"name": "Rex", "barks": True}, {"name": "Tib", "barks": False}])
    >>> pets["Tib"]
    {'barks': False}
    """
    if names_in and names_in not in list(NamesIn):
        raise GuessWhoError(f"names_in is {listed(list(NamesIn), 'or')}, not {names_in!r}.")
    name, prior, picture = (
        None if each is None else str(each) for each in (name_column, prior_column, picture_column)
    )
    habits = warn_of_pandas_habits(header, sheet)
    options = ReadOptions(
        header=header,
        ignore=column_list(ignore, "ignore"),
        sheet=sheet,
        encoding=encoding,
        names_in=names_in or None,
        name_column=name,
        keep_columns=column_list(keep_columns, "keep_columns"),
        one_of=column_list(one_of, "one_of"),
        prior_column=prior,
        picture_column=picture,
    )
    board, _ = read_board(path if source is None else source, options)
    return replace(board, warnings=(*habits, *board.warnings)) if habits else board


def read_board(given: Any, options: ReadOptions) -> tuple[Board, FileLayout]:
    """Load a board from a path, a built-in name or data, and also return how it was read."""
    if given is None or isinstance(given, str | PathLike):
        given = _file_of(given)
    grid, source = open_grid(given, options)
    return build_board(grid, source), source.layout


def _file_of(given: str | PathLike[str] | None) -> str | PathLike[str]:
    """Return the path for a board's file name or built-in name. None means the classic board.

    An existing file takes priority over a built-in board of the same name.
    """
    if given is not None and (str(given) not in BUILT_IN or Path(given).is_file()):
        return given
    package = Path(__file__).parent.parent
    if given is not None and str(given) != "classic":
        return package / "board" / "boxed" / f"{given}.yaml"
    # A wheel has the classic board inside the package, and a checkout has it beside the package.
    packaged = package / "characters.yaml"
    return packaged if packaged.exists() else package.parent / packaged.name
