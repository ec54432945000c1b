"""A large sheet of numbers, read by numpy with no Python object for each cell.

Finding the layout takes only the first and last rows, so a row is cut into cells only on demand.
"""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import starmap
from typing import Any

from guesswho.tables.cells import STAND_INS
from guesswho.tables.grid import SAMPLE, Row, columns_of
from guesswho.tables.table import GAPS

_FEWEST_NUMBERS = 200_000  # with fewer, importing numpy takes longer than it saves
_PLAIN = re.compile(r"-?\d+(\.\d+)?([eE][-+]?\d+)?", re.ASCII)


@dataclass
class LazyRows(Sequence[Row]):
    records: list[tuple[int, str]]  # the line and the text of each
    separator: str
    row: Callable[[int, str], Row]
    cell: Callable[[str], str]

    def __len__(self) -> int:
        return len(self.records)

    def __getitem__(self, index: Any) -> Any:
        found = self.records[index]
        return replace(self, records=found) if isinstance(index, slice) else self.row(*found)

    def __iter__(self) -> Iterator[Row]:
        return starmap(self.row, self.records)

    def in_bulk(self, width: int) -> list[Sequence[str]] | None:
        """The columns, if many cells are plain numbers and every row has this width."""
        if len(self) * width < _FEWEST_NUMBERS:
            return None
        is_numeric = list(map(_are_plain_numbers, columns_of(self[:SAMPLE])))
        if len(is_numeric) != width or len(self) * sum(is_numeric) < _FEWEST_NUMBERS:
            return None
        import numpy as np

        for to_number in None, _number_or_gap:  # numpy's own is the quicker, but knows no gaps
            readers = {
                n: to_number if numeric else self.cell for n, numeric in enumerate(is_numeric)
            }
            with suppress(ValueError):
                table = np.loadtxt(
                    [text for _, text in self.records],
                    [
                        (str(n), float if numeric else object)
                        for n, numeric in enumerate(is_numeric)
                    ],
                    comments=None,
                    delimiter=self.separator,
                    converters={n: reader for n, reader in readers.items() if reader},
                    quotechar='"',
                )
                return [self._column(n, table[str(n)].copy()) for n in range(width)]
        return None

    def _column(self, place: int, found: Any) -> Sequence[str]:
        if found.dtype != object and not (abs(found) >= 2**53).any():  # past that, digits are lost
            return Numbers(self, place, found)
        if found.dtype != object or '"' in "".join(texts := found.tolist()):  # csv knows best
            return list(Numbers(self, place, found))
        return list(texts)


@dataclass
class Numbers(Sequence[str]):
    """A column whose text is looked up only if somebody asks for it."""

    rows: LazyRows
    place: int
    numbers: Any

    def __len__(self) -> int:
        return len(self.rows)

    def __getitem__(self, index: Any) -> Any:
        found = self.rows[index]
        return (
            list(replace(self, rows=found)) if isinstance(index, slice) else found.cells[self.place]
        )

    def __iter__(self) -> Iterator[str]:
        return (row.cells[self.place] for row in self.rows)


def _are_plain_numbers(cells: Sequence[str]) -> bool:
    texts = {cell for cell in cells if cell not in GAPS and cell.casefold() not in STAND_INS}
    return all(map(_PLAIN.fullmatch, texts)) and not texts <= {"0", "1", "0.0", "1.0"}


def _number_or_gap(text: str) -> float:
    try:
        return float(text.replace("_", "x"))  # Python alone reads 1_000
    except ValueError:
        if text.strip() in GAPS or text.strip().casefold() in STAND_INS:
            return float("nan")
        raise
