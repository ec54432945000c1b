"""Where every format meets: named columns of text, not yet typed."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import TypeAlias

from guesswho.tables.limits import MOST_CELLS, MOST_COLUMNS, MOST_ROWS
from guesswho.tables.source import Source

# Text, a list of texts, or None where a record leaves the field out.
Entry: TypeAlias = str | tuple[str, ...] | None

BLANK = ""
UNKNOWN = "?"
NULL = " "  # a document's null. No cell is a lone space, once it is tidied
GAPS = (None, BLANK, UNKNOWN, NULL)


@dataclass(frozen=True)
class Grid:
    columns: Mapping[str, Sequence[Entry]]  # no two headings are alike under `fold`
    lines: Sequence[int | None]  # where each row starts
    keys: str | None = None  # the column that holds a mapping's keys, if the rows had any
    about: Mapping[str, object] = field(default_factory=dict)  # what stood beside the rows
    decimal_comma: bool = False  # whether the file's other numbers make 1,250 less than two


def unnamed(place: int) -> str:
    """The heading for a column that has none. `place` counts from 0."""
    return f"column {place + 1}"


def check_size(rows: int, columns: int, line: int | None, source: Source) -> None:
    if rows > MOST_ROWS:
        raise source.too_many("rows", MOST_ROWS)
    if columns > MOST_COLUMNS:
        raise source.too_many("columns or traits", MOST_COLUMNS, line)
    if rows * columns > MOST_CELLS:
        raise source.too_many("cells (rows times columns)", MOST_CELLS)
