"""Segmented sums and scans: one flat array as many short ones, without a loop."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from guesswho.learn.arrays import Array, Floats, Ints

CHUNK = 30_000  # items handled at a time: few enough to stay in the processor's cache

Item = TypeVar("Item", bound=np.generic)


class Runs:
    """A way of cutting a flat array into consecutive runs, none of them empty."""

    def __init__(self, sizes: Ints) -> None:
        self.sizes = sizes
        self.ends = np.cumsum(sizes)
        self.starts = self.ends - sizes

    @staticmethod
    def of_equal(*arrays: Array) -> Runs:
        """The runs along which none of these arrays changes."""
        changes = np.logical_or.reduce([items[1:] != items[:-1] for items in arrays])
        ends = np.flatnonzero(np.append(changes, True)) + 1
        return Runs(np.diff(ends, prepend=0))

    def __len__(self) -> int:
        return len(self.sizes)

    def spread(self, of_each_run: NDArray[Item]) -> NDArray[Item]:
        """Give each item the value of its run."""
        return np.repeat(of_each_run, self.sizes)

    def owners(self) -> Ints:
        """The number of each item's run."""
        return self.spread(np.arange(len(self)))

    def sums(self, items: NDArray[Item]) -> NDArray[Item]:
        return np.add.reduceat(items, self.starts)

    def sums_so_far(self, items: Ints) -> Ints:
        """For each item, the sum of its run up to and including it."""
        running = np.cumsum(items)
        running -= self.spread(running[self.starts] - items[self.starts])
        return running

    def sums_either_side(self, items: Ints) -> tuple[Ints, Ints]:
        """For a cut after each item, the sums of its run to the left and to the right."""
        left = self.sums_so_far(items)
        return left, self.spread(left[self.ends - 1]) - left

    def maxima_so_far(self, items: Ints) -> Ints:
        """For each item, the largest of its run up to and including it. None may be negative."""
        lift = self.owners() * (int(items.max()) + 1)  # raises each run above those before it
        return np.maximum.accumulate(items + lift) - lift

    def first_minima(self, items: Floats) -> Ints:
        """Where each run first reaches its lowest value."""
        lowest = np.flatnonzero(items == self.spread(np.minimum.reduceat(items, self.starts)))
        return lowest[np.searchsorted(lowest, self.starts)]

    def chunks(self) -> Iterator[slice]:
        """Whole runs at a time: as many as fit in a chunk, or else a single one."""
        first = 0
        while first < len(self):
            fitting = np.searchsorted(self.ends, self.starts[first] + CHUNK, side="right")
            stop = max(first + 1, int(fitting))
            yield slice(first, stop)
            first = stop
