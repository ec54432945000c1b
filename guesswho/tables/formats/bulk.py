"""Lazy parsing of CSV rows, and a numpy fast path for large tables of numbers.

Finding a table's layout needs only its first and last rows, so a row is split into cells only on
demand. If the table then turns out to be mostly numbers, numpy reads it without making a Python
object for each cell.

This is separate from `delimited.py` because `detect/sheet.py` always imports it, and a command
that reads no CSV file should not have to load the CSV parser.
"""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any

from guesswho.tables.cells import MISSING_WORDS
from guesswho.tables.grid import SAMPLE_ROWS, SheetRow, columns_of
from guesswho.tables.table import MISSING_MARKERS

_MIN_NUMBERS = 200_000  # With fewer, importing numpy takes longer than it saves.


@dataclass
class LazyRows(Sequence[SheetRow]):
    """The rows of a CSV file, each of which is split into cells only when it is accessed."""

    lines: list[int]  # The line on which each row starts.
    texts: list[str]  # The unparsed text of each row.
    separator: str
    row: Callable[[int, str], SheetRow]  # Parses a row, given its line and its text.
    cell: Callable[[str], str]  # Cleans the text of one cell.
    columns_cut: set[int] = field(default_factory=set)  # The columns whose text has been read.

    def __len__(self) -> int:
        return len(self.lines)

    def __getitem__(self, index: Any) -> Any:
        if isinstance(index, slice):
            return replace(self, lines=self.lines[index], texts=self.texts[index])
        return self.row(self.lines[index], self.texts[index])

    def __iter__(self) -> Iterator[SheetRow]:
        return map(self.row, self.lines, self.texts)

    def parse_with_numpy(self, width: int, mark: str) -> list[Sequence[str]] | None:
        """Parse all the columns at once with numpy, or return None if that is not possible or not
        useful.

        It needs a great many cells that are plain numbers, and rows that all have `width` cells.
        `mark` is the decimal separator, either "." or ",".
        """
        sample = columns_of(self[:SAMPLE_ROWS]) if len(self) * width >= _MIN_NUMBERS else []
        kinds = [float if _are_plain_numbers(column, mark) else object for column in sample]
        if len(kinds) != width or len(self) * kinds.count(float) < _MIN_NUMBERS:
            return None
        import numpy as np

        fields = np.dtype([("", kind) for kind in kinds])
        words: Any = {place: self.cell for place, kind in enumerate(kinds) if kind is object}
        lenient = dict.fromkeys(range(width), partial(_number_or_nan, mark)) | words
        # numpy's own parser is much quicker, but accepts no missing values and no decimal comma.
        attempts = [lenient] if mark == "," else [words, lenient]
        for converters in attempts:
            with suppress(ValueError):
                dialect: Any = {"delimiter": self.separator, "quotechar": '"', "comments": None}
                table = np.loadtxt(self.texts, fields, converters=converters, **dialect)
                return [self._column(n, sample[n], table[f"f{n}"].copy()) for n in range(width)]
        return None

    def _column(self, place: int, head: Sequence[str], found: Any) -> Sequence[str]:
        """Return the texts of the column at index `place`, given numpy's array for it, `found`.

        `head` holds the texts of the first cells. A column of numbers stays an array, inside a
        `NumberColumn`. The column is parsed again without numpy if it has huge numbers or quotes.
        """
        column = NumberColumn(self, place, head, found)
        if found.dtype != object:
            # A float loses digits from 2**53 up, so such a column is read from its text.
            return list(column) if (abs(found) >= 2**53).any() else column
        texts: list[str] = found.tolist()
        # numpy treats quotes slightly differently, so cells that have them are parsed again.
        return list(column) if '"' in "".join(texts) else texts


@dataclass
class NumberColumn(Sequence[str]):
    """A CSV column held as a numpy array, which looks up the original text of a cell only on
    demand.
    """

    rows: LazyRows
    place: int  # The column's index.
    head: Sequence[str]  # The text of the first cells, which the heuristics look at.
    numbers: Any  # A numpy array, with NaN for a missing value.

    def __len__(self) -> int:
        return len(self.rows)

    def __getitem__(self, index: Any) -> Any:
        if isinstance(index, slice):
            is_in_head = not index.start and 0 < (index.stop or 0) <= len(self.head)
            return list(self.head if is_in_head else self)[index]
        return self.rows[index].cells[self.place]

    def __iter__(self) -> Iterator[str]:
        """Yield the original text of each cell in the column.

        For one or two columns, such as a target, only that cell is cut out of each line. For more,
        it is quicker to parse whole rows, which are cached.
        """
        yield from self.head
        rest, place = self.rows[SAMPLE_ROWS:], self.place
        self.rows.columns_cut.add(place)
        if len(rest.columns_cut) > 2 or any('"' in text for text in rest.texts):
            yield from (row.cells[place] for row in rest)
        else:
            yield from (rest.cell(text.split(rest.separator)[place]) for text in rest.texts)


def _are_plain_numbers(cells: Sequence[str], mark: str) -> bool:
    """Return whether the cells are numbers with no units or grouping, and are not just 0 and 1.

    Missing values are ignored. A column of only 0 and 1 is a yes/no column.
    """
    texts = {
        cell
        for cell in cells
        if cell not in MISSING_MARKERS and cell.casefold() not in MISSING_WORDS
    }
    is_plain = re.compile(rf"-?[0-9]+([{mark}][0-9]+)?([eE][-+]?[0-9]+)?").fullmatch
    return all(map(is_plain, texts)) and not texts <= {"0", "1", "0.0", "1.0"}


def _number_or_nan(mark: str, text: str) -> float:
    """Parse a cell as a float, giving NaN for a missing value. Raise ValueError for anything
    else.
    """
    if "_" in text or (mark == "," and "." in text):  # `float` would accept 1_000 and 1.000.
        raise ValueError
    try:
        return float(text.replace(mark, "."))
    except ValueError:
        if text.strip() in MISSING_MARKERS or text.strip().casefold() in MISSING_WORDS:
            return float("nan")
        raise
