"""Reads ARFF, the Attribute-Relation File Format of the Weka machine learning program."""

import re
from itertools import filterfalse

from guesswho.tables.cells import are_flags, is_number
from guesswho.tables.grid import Grid, SheetRow, check_size, columns_of
from guesswho.tables.layout import FlawNotice
from guesswho.tables.source import TableSource, quote_text
from guesswho.tables.table import UNKNOWN, Kind
from guesswho.text import counted, fold

_QUOTED = r"""'(?:[^'\\]|\\.)*+'|"(?:[^"\\]|\\.)*+\""""
_WORD = re.compile(rf"{_QUOTED}|%.*|[{{}}]|[^\s,{{}}%]+")
_KINDS = dict.fromkeys(["numeric", "real", "integer"], Kind.NUMBER)
_KINDS |= dict.fromkeys(["string", "date", "{"], Kind.CATEGORY)


def read_arff(text: str, source: TableSource) -> Grid:
    """Parse ARFF text into named columns. The file declares their names and types, so none is
    guessed.

    Sparse rows are supported, but row weights and relational attributes are refused.
    """
    kinds: dict[str, Kind] = {}
    allowed: dict[str, set[str]] = {}  # The declared labels of each nominal attribute.
    defaults: list[str] = []  # The value of each attribute if a sparse row leaves it out.
    rows: list[SheetRow] = []
    in_data = False
    for line, written in enumerate(text.split("\n"), 1):
        words = [_unquoted(word, line, source) for word in _WORD.findall(written) if word[0] != "%"]
        if in_data and words:
            rows.append(SheetRow(line, _cells(words, defaults, line, source)))
        elif words and words[0].lower() == "@attribute":
            if len(words) < 3 or not words[1] or words[2].lower() not in _KINDS:
                raise source.error("an attribute is numeric, string, date, or {its, labels}.", line)
            _, name, kind, *labels = words
            if fold(name) in map(fold, kinds):
                raise source.error(
                    f"the attribute {quote_text(name)} is repeated. Rename one.", line
                )
            is_flag = kind == "{" and are_flags(labels[:-1]) and not any(map(is_number, labels))
            kinds[name] = Kind.FLAG if is_flag else _KINDS[kind.lower()]
            allowed |= {name: {*labels, UNKNOWN}} if kind == "{" else {}
            defaults.append(labels[0] if kind == "{" and labels else "0")
        in_data = in_data or (bool(words) and words[0].lower() == "@data")
        check_size(len(rows), len(kinds), line, source)
    if not rows or not kinds:
        raise source.error("ARFF needs @attribute lines, then @data, and rows below that.")
    columns = dict(zip(kinds, columns_of(rows), strict=True))
    for name, cells in columns.items():
        if kinds[name] is Kind.NUMBER:  # Weka reads "70." as 70.
            columns[name] = [cell.removesuffix(".") or cell for cell in cells]
        elif name in allowed and (odd := next(filterfalse(allowed[name].__contains__, cells), "")):
            flaw = (
                f"{quote_text(odd)} on line {rows[cells.index(odd)].line} is not among the labels"
            )
            source.warn(
                FlawNotice(
                    f"{flaw} of {quote_text(name)}. Correct it, or add it to the @attribute."
                )
            )
    return Grid(columns, [row.line for row in rows], kinds=kinds)


def _unquoted(word: str, line: int, source: TableSource) -> str:
    """Return an ARFF token without its quotes and backslash escapes."""
    if word[0] in "'\"" and word[-1] == word[0]:
        word = re.sub(r"\\(.)", lambda found: " " if found[1] in "nrt" else found[1], word[1:-1])
    return source.clean(word, line)


def _cells(words: list[str], defaults: list[str], line: int, source: TableSource) -> list[str]:
    """Return the cells of one ARFF data row, expanding a sparse row such as `{0 owl, 3 yes}`."""
    if words[-1] == "}" and words[1:][-3:-2] == ["{"]:
        raise source.error(f"{{{words[-2]}}} is a weight, and those are not read. Remove it.", line)
    if words[0] == "{" and words[-1] == "}" and len(words) % 2 == 0:  # The row is sparse.
        given = dict(zip(words[1:-1:2], words[2:-1:2], strict=True))
        words = [*(given.pop(str(place), each) for place, each in enumerate(defaults)), *given]
    if len(words) != len(defaults):
        problem = f"this row has {counted(len(words), 'value')} for {len(defaults)} attributes."
        raise source.error(f"{problem} Quote one that holds a space; write ? for a gap.", line)
    return words
