"""A file, a name, a list of dicts or a data frame -> a board."""

import json
from collections.abc import Collection, Iterable, Mapping
from os import PathLike
from pathlib import Path
from typing import Any

from guesswho.board.board import Board
from guesswho.board.reading.build import build_board
from guesswho.errors import GuessWhoError
from guesswho.tables.read import read_grid
from guesswho.tables.readings import NamesIn
from guesswho.tables.source import Source
from guesswho.text import listed

BUILT_IN = {"classic": "The classic board", "2018": "The 2018 board", "animals": "Animals"}


def load_board(
    source: str | PathLike[str] | Iterable[Mapping[str, Any]] | None = None,
    *,
    name_column: str | None = None,
    keep_columns: Collection[str] = (),
    names_in: str | None = None,
    prior_column: str | None = None,
    picture_column: str | None = None,
    path: str | PathLike[str] | None = None,
) -> Board:
    """The board in a file, a list of dicts or a data frame, or a built-in one: by default, classic.

    `Board.warnings` tells of each guess made in reading, and the options overrule them:
    `name_column` holds the names, `keep_columns` are traits though they look like identifiers,
    and in a mapping of lists the names are in the "keys" or in the "lists".
    `prior_column` says how likely each character is, and `picture_column` names its picture.
    `path` is another name for `source`.
    """
    if names_in and names_in not in list(NamesIn):
        raise GuessWhoError(f"names_in is {listed(list(NamesIn), 'or')}, not {names_in!r}.")
    if not isinstance(keep_columns, Iterable):
        raise GuessWhoError(f"keep_columns is a list of headings, not {keep_columns!r}.")
    kept = [keep_columns] if isinstance(keep_columns, str) else list(map(str, keep_columns))
    opened = _opened(path if source is None else source)
    grid = read_grid(opened, NamesIn(names_in) if names_in else None)
    name, prior, picture = (
        None if each is None else str(each) for each in (name_column, prior_column, picture_column)
    )
    return build_board(grid, opened, name, kept, prior, picture)


def _opened(source: Any) -> Source:
    if source is None:
        return Source(_built_in("classic"))
    if isinstance(source, str | PathLike):
        is_built_in = str(source) in BUILT_IN and not Path(source).is_file()
        return Source(_built_in(str(source)) if is_built_in else source)
    if hasattr(source, "to_json"):  # a data frame, whose index may hold the names
        is_numbered = source.index.name is None and source.index.dtype.kind in "iu"
        table = source if is_numbered else source.reset_index(names=source.index.name or "name")
        return Source("Board.json", table.to_json(orient="records", double_precision=15))
    try:
        data = source if isinstance(source, Mapping) else list(source)
        return Source("Board.json", json.dumps(data, default=str))
    except (TypeError, ValueError):
        raise GuessWhoError(
            f"A board comes from a path, a list of dicts or a data frame, not {source!r:.60}."
        ) from None


def _built_in(name: str) -> Path:
    """A wheel has the classic inside the package, and a checkout beside it."""
    if name != "classic":
        return Path(__file__).parent / "boxed" / f"{name}.yaml"
    package = Path(__file__).parent.parent
    packaged = package / "characters.yaml"
    return packaged if packaged.exists() else package.parent / packaged.name
