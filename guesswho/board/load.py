"""A file, a name, a list of dicts or a data frame -> a board."""

from collections.abc import Collection, Iterable, Mapping
from os import PathLike
from pathlib import Path
from typing import Any

from guesswho.board.board import NAME, Board
from guesswho.board.reading.build import build_board
from guesswho.errors import GuessWhoError
from guesswho.tables.detect.documents import grid_from_document
from guesswho.tables.formats.document import fields_from, node_from
from guesswho.tables.grid import check_size
from guesswho.tables.layout import Layout, NamesIn, Options
from guesswho.tables.read import headings_in, whole_grid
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
    header: bool | None = None,
    ignore: Collection[str] = (),
    sheet: str | None = None,
    encoding: str | None = None,
    path: str | PathLike[str] | None = None,
) -> Board:
    """The board in a file, a list of dicts or a data frame, or a built-in one: by default, classic.

    `Board.warnings` tells of each guess made in reading, and the options overrule them:
    `name_column` holds the names, `keep_columns` are traits though they look like identifiers,
    and in a mapping of lists the names are in the "keys" or in the "lists".
    `prior_column` says how likely each character is, and `picture_column` names its picture.
    `header` says whether the first row is headings, `ignore` names columns to leave out, `sheet`
    chooses one of a workbook's, and `encoding` is that of a text file, if it is not UTF-8.
    `path` is another name for `source`.
    """
    if names_in and names_in not in list(NamesIn):
        raise GuessWhoError(f"names_in is {listed(list(NamesIn), 'or')}, not {names_in!r}.")
    name, prior, picture = (
        None if each is None else str(each) for each in (name_column, prior_column, picture_column)
    )
    options = Options(
        header=header,
        ignore=headings_in(ignore, "ignore"),
        sheet=sheet,
        encoding=encoding,
        names_in=names_in or None,
        name_column=name,
        keep_columns=headings_in(keep_columns, "keep_columns"),
        prior_column=prior,
        picture_column=picture,
    )
    return read_board(path if source is None else source, options)[0]


def read_board(given: Any, options: Options) -> tuple[Board, Layout]:
    """The board, and how it was read."""
    if given is None or isinstance(given, str | PathLike):
        source = Source(_file_of(given), options)
        return build_board(whole_grid(source), source), source.layout
    if isinstance(given, bytes) or not isinstance(given, Iterable):
        raise GuessWhoError(
            f"A board comes from a path, a list of dicts or a data frame, not {given!r:.60}."
        )
    source = Source(None, options)
    document = node_from(_records(given, source) if hasattr(given, "columns") else given, source)
    return build_board(grid_from_document(document, source), source), source.layout


def _records(frame: Any, source: Source) -> Iterable[object]:
    """A data frame's rows. An index is a column too, unless it only numbers them."""
    check_size(len(frame), len(frame.columns), None, source)
    if hasattr(frame, "index") and frame.index.nlevels > 1:
        frame = frame.reset_index()
    headings = list(frame.columns)
    if not hasattr(frame, "index"):  # polars has none
        rows = frame.iter_rows()
    else:
        has_names = frame.index.name is not None or frame.index.dtype.kind not in "iu"
        has_names = has_names and frame.index.name not in headings
        headings[:0] = [frame.index.name or ("index" if NAME in headings else NAME)] * has_names
        rows = frame.itertuples(index=has_names, name=None)
    return (fields_from(zip(headings, row, strict=True), source, None) for row in rows)


def _file_of(given: str | PathLike[str] | None) -> Path:
    """A file wins over a built-in board of the same name."""
    if given is not None and (str(given) not in BUILT_IN or Path(given).is_file()):
        return Path(given)
    package = Path(__file__).parent.parent
    if given is not None and str(given) != "classic":
        return package / "board" / "boxed" / f"{given}.yaml"
    packaged = package / "characters.yaml"  # a wheel has it here, and a checkout beside the package
    return packaged if packaged.exists() else package.parent / packaged.name
