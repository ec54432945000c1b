"""Reads a file or Python data into a table, by choosing its format and running each step in turn.

Each format's parser is imported only when it is needed, so that commands start quickly.
"""

import re
from collections.abc import Collection, Iterable, Mapping
from dataclasses import replace
from os import PathLike
from typing import Any

from guesswho.errors import GuessWhoError
from guesswho.tables.arguments import column_list, warn_of_pandas_habits
from guesswho.tables.detect.documents import grid_from_document
from guesswho.tables.detect.sheet import grid_from_rows
from guesswho.tables.detect.unused_rows import without_unused_rows
from guesswho.tables.formats.document import fields_from, node_from
from guesswho.tables.grid import Grid, check_size
from guesswho.tables.kinds import typed_column
from guesswho.tables.layout import ColumnRole, ReadOptions
from guesswho.tables.source import TableSource
from guesswho.tables.table import Table

# The text format that each file extension stands for.
SUFFIXES = {".csv": "CSV", ".tsv": "CSV", ".yaml": "YAML", ".yml": "YAML", ".arff": "ARFF"}
SUFFIXES |= dict.fromkeys([".json", ".jsonl", ".ndjson"], "JSON")
# How each format begins, for a .txt file or a pipe. The first match wins; CSV matches anything.
_OPENINGS = {
    "JSON": r'\s*(\{|\[\s*[]["{])',
    "ARFF": r"(?i)(\s*%.*\n)*+\s*@relation\s",
    "YAML": r"(\s*#.*\n)*+\s*(---|- |[^,;\t\n]+:( *\n +\S| *\n- | [{[]| \d+\n))",
    "CSV": "",
}
# The first bytes of a zip archive (.xlsx and .ods) and of the older .xls format.
_WORKBOOK_OPENINGS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")


def read_table(
    path: str | PathLike[str] | Iterable[Mapping[str, Any]],
    *,
    header: bool | None = None,
    ignore: Collection[str] = (),
    sheet: str | None = None,
    encoding: str | None = None,
) -> Table:
    """Read a file, a data frame or a list of dicts into a table of typed columns.

    The file may be CSV, TSV, YAML, JSON, ARFF or a workbook. Every column is kept, and an empty
    cell stays a missing value. `Table.warnings` reports each guess that was made.

    Args:
        path: The file's path, or the data itself.
        header: Whether the first row holds the headings. Unlike in pandas, this is True or False
            and not a row number, and None means that it is detected from the cells.
        ignore: Columns to leave out, by heading or by number, counting from 1.
        sheet: The sheet of a workbook, by name or by number, counting from 1.
        encoding: The encoding of a text file, if it is not UTF-8.

    >>> days = read_table([{"sky": "sun", "plan": "walk"}, {"sky": "rain", "plan": "read"}])
    >>> ID3Classifier().fit(days, "plan").predict([["rain"]]).tolist()
    ['read']
    """
    options = ReadOptions(header, column_list(ignore, "ignore"), sheet, encoding)
    habits = warn_of_pandas_habits(header, sheet)
    grid, source = open_grid(path, options)
    table = _typed_table(without_ignored(grid, source), source)
    return replace(table, warnings=(*habits, *table.warnings))


def read_typed_table(source: TableSource) -> Table:
    """Read a file into typed columns, leaving out ignored columns and unfilled rows at the end."""
    grid = without_unused_rows(read_full_grid(source), source)
    return _typed_table(without_ignored(grid, source), source)


def _typed_table(grid: Grid, source: TableSource) -> Table:
    columns = tuple(typed_column(grid, heading, source) for heading in grid.columns)
    name = str(source.path or "the data")
    return Table(name, columns, tuple(grid.lines), tuple(source.warnings))


def open_grid(given: Any, options: ReadOptions) -> tuple[Grid, TableSource]:
    """Read a path, a data frame or a list of dicts into columns of untyped text.

    The second result holds the warnings and the decisions made so far. Ignored columns are kept.
    """
    if isinstance(given, str | PathLike):
        source = TableSource(given, options)
        return read_full_grid(source), source
    if not _is_data_in_memory(given):
        found = "an open file" if hasattr(given, "read") else f"{given!r:.60}"
        raise GuessWhoError(
            f"Pass a path, a list of dicts or a data frame (pandas or polars), not {found}."
        )
    source = TableSource(None, options)
    data = _frame_records(given, source) if hasattr(given, "columns") else given
    return grid_from_document(node_from(data, source), source), source


def _is_data_in_memory(given: Any) -> bool:
    """Return whether this is a data frame that we can read, or a collection that may hold rows."""
    if isinstance(given, bytes | bytearray) or not isinstance(given, Iterable):
        return False
    if hasattr(type(given), "collect"):  # A lazy frame has no rows until it is collected.
        return False
    if hasattr(given, "columns"):
        return hasattr(given, "itertuples") or hasattr(given, "iter_rows")
    is_scalar_array = getattr(given, "ndim", None) == 0
    return not is_scalar_array and not hasattr(given, "read")


def _frame_records(frame: Any, source: TableSource) -> Iterable[object]:
    """Return a record for each row of a pandas or polars data frame.

    A pandas index becomes a column too, unless it only numbers the rows.
    """
    check_size(len(frame), len(frame.columns), None, source)
    if hasattr(frame, "index") and frame.index.nlevels > 1:
        frame = frame.reset_index()
    headings = list(frame.columns)
    if not hasattr(frame, "index"):  # A polars frame has no index.
        rows = frame.iter_rows()
    else:
        has_labels = frame.index.name is not None or frame.index.dtype.kind not in "iu"
        keep_index = has_labels and frame.index.name not in headings
        if keep_index:
            headings.insert(0, frame.index.name or ("index" if "name" in headings else "name"))
        rows = frame.itertuples(index=keep_index, name=None)
    return (fields_from(zip(headings, row, strict=True), source, None) for row in rows)


def read_grid(source: TableSource) -> Grid:
    """Read a file into named columns of untyped text, leaving out those that the user ignores."""
    return without_ignored(read_full_grid(source), source)


def read_full_grid(source: TableSource) -> Grid:
    """Read a file into named columns of untyped text, including those that the user ignores.

    A workbook is recognised by its first bytes. A text format is recognised by the file's
    extension, or failing that by how the text begins.
    """
    content = source.content()
    if content.startswith(_WORKBOOK_OPENINGS):
        from guesswho.tables.formats.workbook import read_workbook

        return grid_from_rows(read_workbook(content, source), source)
    if source.options.sheet is not None:
        raise source.error("it is not a workbook, so it has no sheets. Leave out --sheet.")
    text = source.decoded(content)
    del content
    detected = (name for name, opening in _OPENINGS.items() if re.match(opening, text))
    suffix = source.path.suffix.lower() if source.path else ""
    source.layout.format = SUFFIXES.get(suffix) or next(detected)
    match source.layout.format:
        case "YAML":
            from guesswho.tables.formats.yaml_document import parse_yaml

            return grid_from_document(parse_yaml(text, source), source)
        case "JSON":
            from guesswho.tables.formats.json_document import parse_json

            return grid_from_document(parse_json(text, source), source)
        case "ARFF":
            from guesswho.tables.formats.arff import read_arff

            return read_arff(text, source)
    from guesswho.tables.formats.delimited import read_rows

    return grid_from_rows(read_rows(text, source), source)


def without_ignored(grid: Grid, source: TableSource) -> Grid:
    """Return a table without the columns named by `--ignore`. Raise an error if none would
    remain.
    """
    ignored = [grid.heading_called(wanted, source) for wanted in source.options.ignore]
    source.layout.roles |= dict.fromkeys(ignored, ColumnRole.LEFT_OUT)
    if not (columns := {key: each for key, each in grid.columns.items() if key not in ignored}):
        raise source.error("every column is ignored. Leave out an --ignore.")
    return replace(grid, columns=columns, keys=None if grid.keys in ignored else grid.keys)
