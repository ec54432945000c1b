"""How to lay cards out in the room that there is."""

from math import ceil
from typing import NamedTuple

from guesswho.drawing.portraits import SIZES

_SMALLEST_TEXT, _LARGEST_TEXT = (8, 4), (24, 9)
_SCROLLING_TEXT_WIDTH = 16


class Arrangement(NamedTuple):
    """In terminal cells. A gap stands before each column, and after the last."""

    columns: int
    width: int
    height: int
    gap: int = 1
    row_gap: int = 0
    scrolls: bool = False

    @property
    def row_height(self) -> int:
        return self.height + self.row_gap

    @property
    def total_width(self) -> int:
        return self.columns * (self.width + self.gap) + self.gap


def arrange(cards: int, width: int, height: int, faces: bool) -> Arrangement:
    """The largest cards that all fit; or, if none do, readable ones that scroll."""
    fitting = [
        fit
        for columns in range(1, min(cards, width // 9) + 1)
        if (fit := _fit(columns, ceil(cards / columns), width, height, faces))
    ]
    if fitting:
        return max(fitting, key=lambda fit: _merit(fit, cards, width / height))
    if faces:
        size = 8 if height < 32 else 12
        # The scroll bar may stand in the last gap, which makes room for six faces in 55 cells.
        return Arrangement(max(1, (width - 1) // (size + 1)), size, size // 2 + 1, scrolls=True)
    columns = max(1, (width - 2) // (_SCROLLING_TEXT_WIDTH + 1))
    across = max(_SMALLEST_TEXT[0], (width - 2) // columns - 1)
    return Arrangement(columns, across, 4 if height < 32 else 5, row_gap=1, scrolls=True)


def _fit(columns: int, rows: int, width: int, height: int, faces: bool) -> Arrangement | None:
    across, down = (width - 1) // columns - 1, height // rows
    if faces:
        size = next((size for size in SIZES if size <= min(across, 2 * (down - 1))), 0)
        card = (size, size // 2 + 1)
    else:
        card = (min(across, _LARGEST_TEXT[0]), min(down - (down > 5), _LARGEST_TEXT[1]))
    if card[0] < _SMALLEST_TEXT[0] or card[1] < _SMALLEST_TEXT[1]:
        return None
    gap = min(2, (width - columns * card[0]) // (columns + 1))
    return Arrangement(columns, *card, gap, row_gap=int(down > card[1]))


def _merit(fit: Arrangement, cards: int, shape: float) -> tuple[float, ...]:
    """Large cards first, then full rows, then the shape of the room."""
    rows = ceil(cards / fit.columns)
    misshapen = abs(fit.total_width / (rows * fit.row_height) - shape)
    return min(fit.width, 3 * (fit.height - 1)), cards - rows * fit.columns, -misshapen
