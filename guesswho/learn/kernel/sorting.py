"""Each node's rows in the order of a feature, in whichever of two ways is cheaper.

An *item* is one row in one tree: tree × row count + row. A *key* packs a cell's rank in its column
above its item, so that sorting plain integers, which is fast, sorts the items.
"""

from abc import ABC, abstractmethod

import numpy as np

from guesswho.learn.arrays import Bools, Ints, ranges
from guesswho.learn.data.dataset import Dataset
from guesswho.learn.kernel.runs import CHUNK, Runs

BITS = 24  # of an item, and of a rank
MASK = (1 << BITS) - 1
GAP_RANK = MASK


class Ranking:
    """The training data, with each column sorted once and for all."""

    def __init__(self, data: Dataset) -> None:
        self.cells = data.cells
        self.row_count, self.feature_count = data.cells.shape
        self.is_category = np.array([each.categories is not None for each in data.features])
        self.has_missing_numbers = np.isnan(data.cells).any(axis=0) & ~self.is_category
        # Two categories split in only one way. More need an order. A gap counts as a category.
        self.needs_order = np.array(
            [len(each.categories or ()) + each.has_gaps > 2 for each in data.features]
        )
        self.sorted_keys = np.empty((self.feature_count, self.row_count), np.int64)
        self.ranks = np.empty((self.feature_count, self.row_count), np.int32)
        for feature, column in enumerate(data.cells.T):
            rows = np.argsort(column)  # gaps sort last
            cells = column[rows]
            ranks = np.cumsum(np.append(False, cells[1:] != cells[:-1]))
            ranks[np.isnan(cells)] = GAP_RANK
            self.sorted_keys[feature], self.ranks[feature, rows] = ranks << BITS | rows, ranks


class Sorter(ABC):
    """Follows the nodes of some growing trees, one level at a time."""

    @abstractmethod
    def keys(self, nodes: Ints, features: Ints, runs: Runs) -> Ints:
        """The sorted keys of each node by its feature, end to end. `runs` has the nodes' sizes."""

    @abstractmethod
    def descend(self, forks: Ints, children: Runs, items: Ints) -> None:
        """Move on to the next level: the left child and the right child of each fork, in turn."""


class KeptSorted(Sorter):
    """Keeps every feature in order, and never sorts again: best if most are tried at each node.

    There is a row of keys for each feature, and each node is the same run of every row.
    """

    def __init__(self, ranking: Ranking, roots: Runs, items: Ints) -> None:
        self._item_count = len(roots) * ranking.row_count
        drawn = np.zeros(self._item_count, bool)
        drawn[items] = True
        self._starts, self._live = roots.starts, len(items)
        self._keys = np.empty((ranking.feature_count, len(items)), np.int64)
        for tree, in_tree in enumerate(drawn.reshape(len(roots), -1)):
            keys = ranking.sorted_keys
            kept = _where(in_tree.take(keys & MASK), keys) + tree * ranking.row_count
            self._keys[:, roots.starts[tree] : roots.ends[tree]] = kept

    def keys(self, nodes: Ints, features: Ints, runs: Runs) -> Ints:
        starts = features * self._keys.shape[1] + self._starts[nodes]
        return self._keys.reshape(-1).take(ranges(starts, runs.sizes))

    def descend(self, forks: Ints, children: Runs, items: Ints) -> None:
        """Put all that go left first, then all that go right, and drop the rest. Order survives."""
        sides = np.zeros(self._item_count, np.int8)
        sides[items] = children.spread(np.tile(np.array([1, 2], np.int8), len(children) // 2))
        lefts = 2 * np.argsort(self._starts[forks])  # in the order in which their parents lay
        layout = np.concatenate([lefts, lefts + 1])
        self._starts = np.empty_like(layout)
        self._starts[layout] = Runs(children.sizes[layout]).starts
        middle = children.sizes[lefts].sum()

        step = max(1, CHUNK // self._live)
        for first in range(0, len(self._keys), step):
            keys = self._keys[first : first + step, : self._live]
            side = sides.take(keys & MASK)
            left, right = _where(side == 1, keys), _where(side == 2, keys)
            keys[:, :middle], keys[:, middle : len(items)] = left, right
        self._live = len(items)


class SortedOnDemand(Sorter):
    """Sorts only what is asked for: best if each node tries a few of many features."""

    def __init__(self, ranking: Ranking, roots: Runs, items: Ints) -> None:
        self._ranking = ranking
        self.descend(np.empty(0, int), roots, items)

    def keys(self, nodes: Ints, features: Ints, runs: Runs) -> Ints:
        places = ranges(self._starts[nodes], runs.sizes)
        cells = runs.spread(features * self._ranking.row_count) + self._rows.take(places)
        ranks: Ints = self._ranking.ranks.reshape(-1).take(cells)
        # With the run's number on top, one sort puts all the runs in order.
        keys = (runs.owners() << BITS | ranks) << BITS | self._items.take(places)
        keys.sort()
        return keys & (1 << 2 * BITS) - 1

    def descend(self, forks: Ints, children: Runs, items: Ints) -> None:
        self._starts, self._items = children.starts, items
        self._rows = items % self._ranking.row_count


def _where(chosen: Bools, keys: Ints) -> Ints:
    """The chosen keys of each row. Every row has equally many."""
    return keys.compress(chosen.ravel()).reshape(len(keys), -1)
