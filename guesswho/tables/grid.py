"""The untyped forms of a table that all file formats share: rows of text, and named columns."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import islice, zip_longest
from typing import NamedTuple

from guesswho.tables.limits import MAX_CELLS, MAX_COLUMNS, MAX_ROWS
from guesswho.tables.source import TableSource, quote_text
from guesswho.tables.table import BLANK, Kind, RawCell
from guesswho.text import close_matches, fold, listed

SAMPLE_ROWS = 200  # This many rows are enough to judge what a column holds.


class SheetRow(NamedTuple):
    """One row of a spreadsheet or CSV file: its line number and the text of its cells."""

    line: int
    cells: Sequence[str]

    @property
    def filled(self) -> list[str]:
        """The cells of this row that are not blank."""
        return list(filter(None, self.cells))

    def __str__(self) -> str:
        return quote_text(", ".join(self.filled))


@dataclass(frozen=True)
class Grid:
    """A table of named columns whose cells are still text, before any column has been given a
    type.
    """

    # The cells under each heading. No two headings are equal after `fold`.
    columns: Mapping[str, Sequence[RawCell]]
    # The line of the file on which each row starts.
    lines: Sequence[int | None]
    # The heading of the column made from a mapping's keys, such as owl in `owl: {legs: 2}`.
    keys: str | None = None
    # The metadata that a document has beside its rows, such as `version` and `traits`.
    metadata: Mapping[str, object] = field(default_factory=dict)
    # The column types that the file itself declares, as ARFF does.
    kinds: Mapping[str, Kind] = field(default_factory=dict)

    def heading_called(self, wanted: str, source: TableSource) -> str:
        """Return the heading of the column that a user named, by its heading or its number from 1.

        If there is no such column, raise an error that suggests similar headings.
        """
        known = {str(place): heading for place, heading in enumerate(self.columns, 1)}
        # "column 3" keeps its number even if an empty column before it was dropped.
        known |= {each.removeprefix("column "): each for each in self.columns}
        if found := (known | {fold(each): each for each in self.columns}).get(fold(wanted)):
            return found
        close = quoted_list(close_matches(wanted, self.columns), "or")
        every = quoted_list(list(self.columns), most=24)
        advice = f"Did you mean {close}?" if close else f"It has {every}."
        if wanted == "0":
            advice = f"Columns are counted from 1. {advice}"
        raise source.error(f"it has no column {quote_text(wanted)}. {advice}")


def columns_of(rows: Sequence[SheetRow], width: int = MAX_COLUMNS) -> list[Sequence[str]]:
    """Transpose rows into at most `width` columns, padding short rows with blanks."""
    return list(islice(zip_longest(*(row.cells for row in rows), fillvalue=BLANK), width))


def default_heading(place: int) -> str:
    """Return the heading for a column that has none, such as "column 1" when `place` is 0."""
    return f"column {place + 1}"


def quoted_list(texts: Sequence[str], last: str = "and", most: int = 8) -> str:
    """Quote up to `most` texts and join them for a message, as in "'a', 'b' and 'c'"."""
    return listed(list(map(quote_text, texts)), last, most)


def check_size(rows: int, columns: int, line: int | None, source: TableSource) -> None:
    """Raise an error if a table has more rows, columns or cells than the limits allow."""
    if rows > MAX_ROWS:
        raise source.too_many("rows", MAX_ROWS)
    if columns > MAX_COLUMNS:
        raise source.too_many("columns or traits", MAX_COLUMNS, line)
    if rows * columns > MAX_CELLS:
        raise source.too_many("cells (rows times columns)", MAX_CELLS)
