"""Reads ARFF, the Attribute-Relation File Format of the Weka machine learning program."""

import re
from collections.abc import Sequence

from guesswho.tables.cells import are_flags, is_number, read_flags
from guesswho.tables.grid import Grid, SheetRow, check_size, columns_of, quoted_list
from guesswho.tables.layout import FlawNotice
from guesswho.tables.source import TableSource, quote_text
from guesswho.tables.table import UNKNOWN, Kind
from guesswho.text import counted, fold

_QUOTED = r"""'(?:[^'\\]|\\.)*+'|"(?:[^"\\]|\\.)*+\""""
_WORD = re.compile(rf"{_QUOTED}|%.*|[{{}}]|[^\s,{{}}%]+")
_BARE_POINT = re.compile(r"(?<=\d)\.(?=[eE]|$)")  # Weka reads 70. as 70, and 1.E3 as 1000.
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
                raise source.error(
                    "an attribute needs a name and then a type: numeric, string, date, or a list "
                    "of labels such as {red, green}.",
                    line,
                )
            _, name, kind, *labels = words
            if fold(name) in map(fold, kinds):
                raise source.error(
                    f"the attribute {quote_text(name)} is repeated. Rename one.", line
                )
            is_flag = kind == "{" and _are_yes_and_no(labels[:-1])
            kinds[name] = Kind.FLAG if is_flag else _KINDS[kind.lower()]
            allowed |= {name: {*labels[:-1], UNKNOWN}} if kind == "{" else {}
            defaults.append(labels[0] if kind == "{" and labels else "0")
        in_data = in_data or (bool(words) and words[0].lower() == "@data")
        check_size(len(rows), len(kinds), line, source)
    if not rows or not kinds:
        raise source.error("ARFF needs @attribute lines, then @data, and rows below that.")
    columns = dict(zip(kinds, columns_of(rows), strict=True))
    lines = [row.line for row in rows]
    for name, cells in columns.items():
        if kinds[name] is Kind.NUMBER:
            columns[name] = [_BARE_POINT.sub("", cell) for cell in cells]
        elif name in allowed:
            _check_labels(name, kinds[name], allowed[name], cells, lines, source)
    return Grid(columns, lines, kinds=kinds)


def _are_yes_and_no(labels: list[str]) -> bool:
    """Return whether an ARFF column's values are one word for yes, one for no, or one of each."""
    meanings = set((read_flags(labels) or {}).values())
    return are_flags(labels) and len(meanings) == len(labels) and not any(map(is_number, labels))


def _check_labels(
    name: str,
    kind: Kind,
    declared: set[str],
    cells: Sequence[str],
    lines: Sequence[int],
    source: TableSource,
) -> None:
    """Report a nominal attribute's undeclared labels, and labels that cannot be told apart.

    An undeclared label is a warning in a category, but an error in a yes/no attribute, where it has
    no meaning. Weka treats x and X as two labels. We ignore case, so using both is an error.
    """
    used = dict.fromkeys(cells)
    spellings: dict[str, str] = {}
    for label in filter(declared.__contains__, used):
        if (other := spellings.setdefault(fold(label), label)) != label:
            raise source.error(
                f"the labels {quoted_list([other, label])} of {quote_text(name)} differ only in "
                "case or spacing, so they would be read as one. Rename one of them.",
                lines[cells.index(label)],
            )
    undeclared = [label for label in used if label not in declared]
    flaw = (
        f"is not among the labels of {quote_text(name)}. Correct it, or add it to the @attribute."
    )
    if kind is Kind.FLAG:
        keys = set(map(fold, declared))
        if odd := next((label for label in undeclared if fold(label) not in keys), None):
            raise source.error(f"{quote_text(odd)} {flaw}", lines[cells.index(odd)])
    if odd := next(filter(None, undeclared), None):
        source.warn(FlawNotice(f"{quote_text(odd)} on line {lines[cells.index(odd)]} {flaw}"))


def _unquoted(word: str, line: int, source: TableSource) -> str:
    """Return an ARFF token without its quotes and backslash escapes."""
    if word[0] in "'\"" and word[-1] == word[0]:
        word = re.sub(r"\\(.)", lambda found: " " if found[1] in "nrt" else found[1], word[1:-1])
    return source.clean(word, line)


def _cells(words: list[str], defaults: list[str], line: int, source: TableSource) -> list[str]:
    """Return the cells of one ARFF data row, expanding a sparse row such as `{0 owl, 3 yes}`."""
    if words[-1] == "}" and words[1:][-3:-2] == ["{"]:
        problem = f"{{{words[-2]}}} is a weight for the row, and weights are not supported."
        raise source.error(f"{problem} Remove it.", line)
    if words[0] == "{" and words[-1] == "}" and len(words) % 2 == 0:  # The row is sparse.
        given = dict(zip(words[1:-1:2], words[2:-1:2], strict=True))
        words = [*(given.pop(str(place), each) for place, each in enumerate(defaults)), *given]
    if len(words) != len(defaults):
        problem = f"this row has {counted(len(words), 'value')} for {len(defaults)} attributes."
        advice = "Put quotes around a value that has a space, and write ? for a missing value."
        raise source.error(f"{problem} {advice}", line)
    return words
