"""Where every format meets: rows of text, and then named columns of it, not yet typed."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import islice, zip_longest
from typing import NamedTuple

from guesswho.tables.limits import MOST_CELLS, MOST_COLUMNS, MOST_ROWS
from guesswho.tables.source import Source, shown
from guesswho.tables.table import BLANK, Entry, Kind
from guesswho.text import fold, listed, nearest

SAMPLE = 200  # rows: enough to judge what a column holds


class Row(NamedTuple):
    line: int
    cells: Sequence[str]

    @property
    def filled(self) -> list[str]:
        return list(filter(None, self.cells))

    def __str__(self) -> str:
        return shown(", ".join(self.filled))


@dataclass(frozen=True)
class Grid:
    columns: Mapping[str, Sequence[Entry]]  # no two headings are alike under `fold`
    lines: Sequence[int | None]  # where each row starts
    keys: str | None = None  # the column that holds a mapping's keys, if the rows had any
    about: Mapping[str, object] = field(default_factory=dict)  # what stood beside the rows
    kinds: Mapping[str, Kind] = field(default_factory=dict)  # those that the format declares

    def heading_called(self, wanted: str, source: Source) -> str:
        """The column that an option names: by its heading, or by its number."""
        known = {str(place): heading for place, heading in enumerate(self.columns, 1)}
        known |= {each.removeprefix("column "): each for each in self.columns}  # despite empty ones
        if found := (known | {fold(each): each for each in self.columns}).get(fold(wanted)):
            return found
        close = quoted(nearest(wanted, self.columns), "or")
        every = quoted(list(self.columns), most=24)
        advice = f"Did you mean {close}?" if close else f"It has {every}."
        raise source.error(f"it has no column {shown(wanted)}. {advice}")


def columns_of(rows: Sequence[Row], width: int = MOST_COLUMNS) -> list[Sequence[str]]:
    """The first `width` columns. Short rows end in blanks."""
    return list(islice(zip_longest(*(row.cells for row in rows), fillvalue=BLANK), width))


def unnamed(place: int) -> str:
    """The heading for a column that has none. `place` counts from 0."""
    return f"column {place + 1}"


def quoted(texts: Sequence[str], last: str = "and", most: int = 8) -> str:
    return listed(list(map(shown, texts)), last, most)


def check_size(rows: int, columns: int, line: int | None, source: Source) -> None:
    if rows > MOST_ROWS:
        raise source.too_many("rows", MOST_ROWS)
    if columns > MOST_COLUMNS:
        raise source.too_many("columns or traits", MOST_COLUMNS, line)
    if rows * columns > MOST_CELLS:
        raise source.too_many("cells (rows times columns)", MOST_CELLS)
