"""Reading a table from a file. Each format is imported only when it is needed."""

import re
from collections.abc import Collection, Iterable
from dataclasses import replace
from os import PathLike
from typing import Any

from guesswho.errors import GuessWhoError
from guesswho.tables.detect.documents import grid_from_document
from guesswho.tables.detect.sheet import grid_from_rows
from guesswho.tables.grid import Grid
from guesswho.tables.kinds import typed_column
from guesswho.tables.layout import Options, Role
from guesswho.tables.source import Source
from guesswho.tables.table import Table

SUFFIXES = {".csv": "CSV", ".tsv": "CSV", ".yaml": "YAML", ".yml": "YAML", ".arff": "ARFF"}
SUFFIXES |= dict.fromkeys([".json", ".jsonl", ".ndjson"], "JSON")
_OPENINGS = {  # for a .txt file or a pipe
    "JSON": r'\s*(\{|\[\s*[]["{])',
    "ARFF": r"(?i)(\s*%.*\n)*+\s*@relation\s",
    "YAML": r"(\s*#.*\n)*+\s*(---|- |[^,;\t\n]+:( *\n +\S| *\n- | [{[]| \d+\n))",
    "CSV": "",
}
_WORKBOOK_OPENINGS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")  # a zip, and the old Excel


def read_table(
    path: str | PathLike[str],
    *,
    header: bool | None = None,
    ignore: Collection[str] = (),
    sheet: str | None = None,
    encoding: str | None = None,
) -> Table:
    """Every column of the file, typed, with its gaps and its labels as written.

    `header` says whether the first row is headings, `ignore` names columns to leave out, `sheet`
    chooses one of a workbook's, and `encoding` is that of a text file, if it is not UTF-8.
    """
    return table_from(Source(path, Options(header, headings_in(ignore, "ignore"), sheet, encoding)))


def table_from(source: Source) -> Table:
    grid = read_grid(source)
    columns = tuple(typed_column(grid, heading, source) for heading in grid.columns)
    return Table(str(source.path), columns, tuple(grid.lines), tuple(source.warnings))


def read_grid(source: Source) -> Grid:
    return without_ignored(whole_grid(source), source)


def whole_grid(source: Source) -> Grid:
    content = source.content()
    if content.startswith(_WORKBOOK_OPENINGS):
        from guesswho.tables.formats.workbook import read_workbook

        return grid_from_rows(read_workbook(content, source), source)
    if source.options.sheet is not None:
        raise source.error("it is no workbook, so it has no sheets. Leave out --sheet.")
    text = source.decoded(content)
    del content
    told = (name for name, opening in _OPENINGS.items() if re.match(opening, text))
    suffix = source.path.suffix.lower() if source.path else ""
    source.layout.format = SUFFIXES.get(suffix) or next(told)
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


def without_ignored(grid: Grid, source: Source) -> Grid:
    ignored = [grid.heading_called(wanted, source) for wanted in source.options.ignore]
    source.layout.roles |= dict.fromkeys(ignored, Role.LEFT_OUT)
    if not (columns := {key: each for key, each in grid.columns.items() if key not in ignored}):
        raise source.error("every column is ignored. Leave out an --ignore.")
    return replace(grid, columns=columns, keys=None if grid.keys in ignored else grid.keys)


def headings_in(given: Any, argument: str) -> list[str]:
    """An argument that takes one heading, or several."""
    if not isinstance(given, Iterable):
        raise GuessWhoError(f"{argument} is a list of headings, not {given!r}.")
    return [given] if isinstance(given, str) else list(map(str, given))
