"""Segmented sums and scans, which treat one flat array as many short ones without a loop.

The sums must be exact, so this module also converts row weights to integers. Small whole weights
are used as they are, so that a weight of 3 is exactly the same as three equal rows. Any other
weights, even large whole ones, are called *fractional*. Each tree node scales those up or down
until their total is about 2⁴⁶, and then rounds them.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from guesswho.learn.arrays import Array, Floats, Ints

CHUNK = 30_000  # This many items are handled at a time, so that they stay in the processor's cache.
UNIT_BITS = 46  # This leaves room in 64 bits for the offsets in `Segments.prefix_maxima`.
# This limits the total of integer weights, because the entropy criterion keeps a table of that
# length.
MAX_INTEGER_WEIGHT = 1_000_000

Item = TypeVar("Item", bound=np.generic)


class Segments:
    """A division of one flat array into consecutive, non-empty slices, called segments.

    Its methods work on every slice at once, without a loop. A slice usually holds the rows of one
    tree node.
    """

    def __init__(self, sizes: Ints) -> None:
        self.sizes = sizes
        self.ends = np.cumsum(sizes)
        self.starts = self.ends - sizes

    @staticmethod
    def of_equal(*arrays: Array) -> Segments:
        """Divide parallel arrays into slices, starting a new one wherever any changes value."""
        changes = np.logical_or.reduce([items[1:] != items[:-1] for items in arrays])
        ends = np.flatnonzero(np.append(changes, True)) + 1
        return Segments(np.diff(ends, prepend=0))

    def __len__(self) -> int:
        return len(self.sizes)

    def spread(self, values: NDArray[Item]) -> NDArray[Item]:
        """Expand one value per slice of an array into one per element, by repeating each."""
        return np.repeat(values, self.sizes)

    def segment_ids(self) -> Ints:
        """Return, for each element of the divided array, the number of the slice that it is in."""
        return self.spread(np.arange(len(self)))

    def sums(self, items: NDArray[Item]) -> NDArray[Item]:
        """Return the sum of each consecutive slice into which the array `items` is divided."""
        return np.add.reduceat(items, self.starts)

    def prefix_sums(self, items: Ints) -> Ints:
        """Return the running total of an array, restarting at each of the slices that divide it.

        Each total includes the element at its own position.
        """
        running = np.cumsum(items)
        running -= self.spread(running[self.starts] - items[self.starts])
        return running

    def sums_either_side(self, items: Ints) -> tuple[Ints, Ints]:
        """Return, for each element, the sum of its slice up to and including it, and the sum after.

        If `items` is divided into the slices [1, 2, 3] and [4, 5], the results are [1, 3, 6, 4, 9]
        and [5, 3, 0, 5, 0].
        """
        left = self.prefix_sums(items)
        return left, self.spread(left[self.ends - 1]) - left

    def prefix_maxima(self, items: Ints) -> Ints:
        """Return the running maximum of an array, restarting at each of the slices that divide it.

        No element may be negative.
        """
        # Adding this raises each segment above all those before it.
        lift = self.segment_ids() * (int(items.max()) + 1)
        return np.maximum.accumulate(items + lift) - lift

    def argmin(self, items: Floats) -> Ints:
        """Return, for each slice of a divided array, the array index of its first minimum."""
        lowest = np.flatnonzero(items == self.spread(np.minimum.reduceat(items, self.starts)))
        return lowest[np.searchsorted(lowest, self.starts)]

    def chunks(self) -> Iterator[slice]:
        """Group the consecutive parts of a divided array into batches that fit the CPU's cache.

        Each batch is yielded as a range of part numbers. It covers at most `CHUNK` elements of the
        array, unless it is a single part that is larger.
        """
        first = 0
        while first < len(self):
            fitting = np.searchsorted(self.ends, self.starts[first] + CHUNK, side="right")
            stop = max(first + 1, int(fitting))
            yield slice(first, stop)
            first = stop


def integers_if_possible(weights: Floats) -> Array:
    """Return the row weights as integers if they are whole with a small sum, or else as given."""
    has_integer_weights = (
        weights.sum() <= max(MAX_INTEGER_WEIGHT, len(weights)) and not (weights % 1).any()
    )
    return weights.astype(int) if has_integer_weights else weights


def to_integer_units(nodes: Segments, weights: Array) -> tuple[Ints, Ints]:
    """Scale fractional row weights to integers, separately in each node. Integers are left alone.

    Return the integer weights and, for each node, the exponent of the power of 2 that scaled them.
    """
    if weights.dtype.kind != "f":
        return weights, np.zeros(len(nodes), int)
    powers = UNIT_BITS - np.frexp(nodes.sums(weights))[1]
    units = np.rint(np.ldexp(weights, nodes.spread(powers))).astype(np.int64)
    return units.clip(min=1), powers
