"""A file -> a board."""

from collections.abc import Collection
from os import PathLike
from pathlib import Path

from guesswho.board.board import Board
from guesswho.board.reading.build import build_board
from guesswho.tables.read import read_grid
from guesswho.tables.readings import NamesIn
from guesswho.tables.source import Source


def load_board(
    path: str | PathLike[str] | None = None,
    *,
    name_column: str | None = None,
    keep_columns: Collection[str] = (),
    names_in: str | None = None,
) -> Board:
    """The board in a CSV, TSV, YAML or JSON file; with no path, the classic.

    `Board.warnings` tells of each guess made in reading, and the options overrule them:
    `name_column` holds the names, `keep_columns` are traits though they look like identifiers,
    and in a mapping of lists the names are in the "keys" or in the "lists".
    """
    source = Source(_classic() if path is None else path)
    grid = read_grid(source, NamesIn(names_in) if names_in else None)
    return build_board(grid, source, name_column, keep_columns)


def _classic() -> Path:
    """A wheel has it inside the package, and a checkout beside it."""
    package = Path(__file__).parent.parent
    packaged = package / "characters.yaml"
    return packaged if packaged.exists() else package.parent / packaged.name
