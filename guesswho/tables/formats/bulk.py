"""A large sheet of numbers, read by numpy with no Python object for each cell.

Finding the layout takes only the first and last rows, so a row is cut into cells only on demand.
"""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any

from guesswho.tables.cells import STAND_INS
from guesswho.tables.grid import SAMPLE, Row, columns_of
from guesswho.tables.table import GAPS

_FEWEST_NUMBERS = 200_000  # with fewer, importing numpy takes longer than it saves


@dataclass
class LazyRows(Sequence[Row]):
    lines: list[int]
    texts: list[str]
    separator: str
    row: Callable[[int, str], Row]
    cell: Callable[[str], str]
    columns_cut: set[int] = field(default_factory=set)

    def __len__(self) -> int:
        return len(self.lines)

    def __getitem__(self, index: Any) -> Any:
        if isinstance(index, slice):
            return replace(self, lines=self.lines[index], texts=self.texts[index])
        return self.row(self.lines[index], self.texts[index])

    def __iter__(self) -> Iterator[Row]:
        return map(self.row, self.lines, self.texts)

    def in_bulk(self, width: int, mark: str) -> list[Sequence[str]] | None:
        """The columns, if many cells are plain numbers and every row has this width."""
        sample = columns_of(self[:SAMPLE]) if len(self) * width >= _FEWEST_NUMBERS else []
        kinds = [float if _are_plain_numbers(column, mark) else object for column in sample]
        if len(kinds) != width or len(self) * kinds.count(float) < _FEWEST_NUMBERS:
            return None
        import numpy as np

        fields = np.dtype([("", kind) for kind in kinds])
        words: Any = {place: self.cell for place, kind in enumerate(kinds) if kind is object}
        lenient = dict.fromkeys(range(width), partial(_number_or_gap, mark)) | words
        # numpy's own reading is much the quicker, but knows no gaps and no decimal comma.
        for converters in [words, lenient][mark == "," :]:
            with suppress(ValueError):
                dialect: Any = {"delimiter": self.separator, "quotechar": '"', "comments": None}
                table = np.loadtxt(self.texts, fields, converters=converters, **dialect)
                return [self._column(n, sample[n], table[f"f{n}"].copy()) for n in range(width)]
        return None

    def _column(self, place: int, head: Sequence[str], found: Any) -> Sequence[str]:
        column = Numbers(self, place, head, found)
        if found.dtype != object:
            return list(column) if (abs(found) >= 2**53).any() else column  # or digits are lost
        texts: list[str] = found.tolist()
        return list(column) if '"' in "".join(texts) else texts  # numpy's quoting is not quite ours


@dataclass
class Numbers(Sequence[str]):
    """A column whose text is looked up only if somebody asks for it."""

    rows: LazyRows
    place: int
    head: Sequence[str]  # the first cells, which every guess looks at
    numbers: Any

    def __len__(self) -> int:
        return len(self.rows)

    def __getitem__(self, index: Any) -> Any:
        if isinstance(index, slice):
            is_in_head = not index.start and 0 < (index.stop or 0) <= len(self.head)
            return list(self.head if is_in_head else self)[index]
        return self.rows[index].cells[self.place]

    def __iter__(self) -> Iterator[str]:
        """One column, such as a target, is cut out alone. For more, whole rows are quicker."""
        yield from self.head
        rest, place = self.rows[SAMPLE:], self.place
        self.rows.columns_cut.add(place)
        if len(rest.columns_cut) > 2 or any('"' in text for text in rest.texts):
            yield from (row.cells[place] for row in rest)
        else:
            yield from (rest.cell(text.split(rest.separator)[place]) for text in rest.texts)


def _are_plain_numbers(cells: Sequence[str], mark: str) -> bool:
    texts = {cell for cell in cells if cell not in GAPS and cell.casefold() not in STAND_INS}
    is_plain = re.compile(rf"-?[0-9]+([{mark}][0-9]+)?([eE][-+]?[0-9]+)?").fullmatch
    return all(map(is_plain, texts)) and not texts <= {"0", "1", "0.0", "1.0"}


def _number_or_gap(mark: str, text: str) -> float:
    if "_" in text or (mark == "," and "." in text):  # `float` would read 1_000 and 1.000
        raise ValueError
    try:
        return float(text.replace(mark, "."))
    except ValueError:
        if text.strip() in GAPS or text.strip().casefold() in STAND_INS:
            return float("nan")
        raise
