"""Grows CART trees breadth-first, handling a whole level of one or several trees at a time."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from guesswho.learn.arrays import Array, Bools, Floats, Ints
from guesswho.learn.kernel.criteria import Criterion
from guesswho.learn.kernel.segments import Segments, to_integer_units
from guesswho.learn.kernel.split_search import (
    BITS,
    MASK,
    MISSING_RANK,
    TRIAL,
    OnDemandSorter,
    PartitioningSorter,
    RankedData,
    Sorter,
    SplitSearch,
)
from guesswho.learn.tree import ANY_NUMBER, NONE, Tree, check_memory

_SORTING_COST = 4  # Sorting one feature takes about as long as keeping this many in order.
_DIGITS = 14  # These significant digits separate close values, but hide binary rounding errors.
_EXACT_POWERS = 10.0 ** np.arange(23)


class TrainingSample(NamedTuple):
    """The weighted rows and the features from which one tree is grown."""

    # Each row counts this many times. The type is float if and only if the weights are fractional.
    weights: Array
    features: Ints  # The tree may use these. Trees that grow together have equally many.


class _TreeLevel(NamedTuple):
    """The nodes at one depth of several trees that grow together, with their training rows.

    `parent`, `takes_gaps` and `routes` describe these nodes as the `Tree` arrays of those names do.
    """

    nodes: Segments
    items: Ints  # Each node is a segment of these.
    parent: Ints
    takes_gaps: Bools
    routes: Ints


@dataclass(frozen=True)
class TreeGrower:
    """Grows unpruned CART trees from a training set, given a criterion and stopping rules."""

    ranked: RankedData
    targets: Array
    criterion: Criterion
    max_depth: float
    min_split: int
    min_leaf: int
    min_weight: float  # This is the minimum weight of a leaf.
    features_per_split: int

    @property
    def batch_size(self) -> int:
        """How many trees to grow together, so that their small levels can share NumPy calls."""
        return min(25, max(1, 1_000_000 // self.ranked.cells.size))

    def grow(
        self,
        samples: Sequence[TrainingSample],
        random: np.random.Generator | None = None,
        progress: Callable[[float], None] = lambda share_done: None,
    ) -> list[Tree]:
        """Grow and return one tree for each training sample.

        Each node tries the features in a `random` order or, without a generator, in the order
        given.
        """
        weights = np.concatenate([each.weights for each in samples])
        targets = np.tile(self.targets, len(samples))
        features = np.array([each.features for each in samples])
        level = roots = _roots(samples)
        tried = min(self.features_per_split, features.shape[1])
        tries_few = tried * _SORTING_COST < self.ranked.feature_count
        sorter = (OnDemandSorter if tries_few else PartitioningSorter)(
            self.ranked, roots.nodes, roots.items
        )

        layers: list[Tree] = []
        tree_ids = []  # For each level, this holds the tree that each node belongs to.
        first_node = 0
        while True:
            nodes, items = level.nodes, level.items
            layer, search = self._as_leaves(level, targets, weights, sorter)
            layers.append(layer)
            tree_ids.append(items[nodes.starts] // self.ranked.row_count)

            may_split = (layer.impurity > 0) & (nodes.sizes >= self.min_split)
            to_split = np.flatnonzero(may_split & (len(layers) <= self.max_depth))
            winners = self._choose(search, to_split, features[tree_ids[-1][to_split]], random)
            if not len(winners):
                break
            layer.feature[winners["node"]] = winners["feature"]
            layer.threshold[winners["node"]], level = _split(search, winners, first_node)
            sorter.descend(winners["node"], level.nodes, level.items)
            first_node += len(nodes)
            check_memory(first_node + len(level.nodes), self.criterion.class_count)
            progress(1 - len(level.items) / len(roots.items))

        together, tree_id = Tree.joined(layers), np.concatenate(tree_ids)
        return [together.select_nodes(tree_id == each) for each in range(len(samples))]

    def _as_leaves(
        self, level: _TreeLevel, targets: Array, weights: Array, sorter: Sorter
    ) -> tuple[Tree, SplitSearch]:
        """Return the nodes at one depth as leaves, and an object that finds their best splits."""
        nodes, items = level.nodes, level.items
        level_weights, units = weights[items], weights
        level_units, powers = to_integer_units(nodes, level_weights)
        if level_units is not level_weights:
            units = np.empty(len(weights), np.int64)
            units[items] = level_units
        value, impurity, level_labels = self.criterion.describe(nodes, targets[items], level_units)
        labels = np.empty(len(targets), level_labels.dtype)
        labels[items] = level_labels
        layer = Tree(
            parent=level.parent,
            feature=np.full(len(nodes), NONE),
            threshold=np.full(len(nodes), np.nan),
            takes_gaps=level.takes_gaps,
            weight=nodes.sums(level_weights).astype(float),
            impurity=impurity,
            value=value,
            routes=level.routes,
        )
        min_weights = np.ldexp(self.min_weight, powers)
        return layer, SplitSearch(
            self.ranked,
            sorter,
            self.criterion,
            self.min_leaf,
            min_weights,
            nodes.sizes,
            labels,
            units,
        )

    def _choose(
        self, search: SplitSearch, nodes: Ints, features: Ints, random: np.random.Generator | None
    ) -> Array:
        """Return a record of the best split of each tree node that can be split, in node order.

        `features` has a row for each node, which lists the features that it may use.
        """
        if random is not None:
            features = random.permuted(features, axis=1)
        winners = [np.empty(0, TRIAL)]
        for start in range(0, features.shape[1], self.features_per_split):
            if not len(nodes):
                break
            drawn = features[:, start : start + self.features_per_split].T
            trials = search.best_cuts(np.tile(nodes, len(drawn)), drawn.ravel())
            trials = trials.reshape(drawn.shape)
            # If none of the features drawn for a node can split it, it takes the next feature that
            # can.
            best = np.argmin(np.isinf(trials["loss"]) if start else trials["loss"], axis=0)
            chosen = trials[best, np.arange(len(nodes))]
            failed = np.isinf(chosen["loss"])
            winners.append(chosen[~failed])
            nodes, features = nodes[failed], features[failed]
        found = np.concatenate(winners)
        return found[np.argsort(found["node"])]


def _roots(samples: Sequence[TrainingSample]) -> _TreeLevel:
    """Return the first level of the trees to be grown: one root node for each training sample.

    A root holds the rows that have a positive weight in its sample.
    """
    drawn = np.array([each.weights > 0 for each in samples])
    return _TreeLevel(
        Segments(drawn.sum(axis=1)),
        np.flatnonzero(drawn),
        parent=np.full(len(samples), NONE),
        takes_gaps=np.zeros(len(samples), bool),
        routes=np.empty((0, 2), int),
    )


def _split(search: SplitSearch, winners: Array, first_node: int) -> tuple[Floats, _TreeLevel]:
    """Apply each node's winning split, and return the thresholds and the next level of the trees.

    The nodes of the current level are numbered from `first_node`.
    """
    ranked, parents = search.ranked, Segments(search.sizes[winners["node"]])
    left_size, right_size = winners["left_size"], parents.sizes - winners["left_size"]
    children = Segments(np.column_stack([left_size, right_size]).ravel())
    keys = search.sorted_keys(winners)
    items = keys & MASK

    def cells(indices: Ints, features: Ints) -> Floats:
        """Return the value of feature `features[i]` in the sorted row at position `indices[i]`."""
        found: Floats = ranked.cells[items[indices] % ranked.row_count, features]
        return found

    cut, features = parents.starts + left_size, winners["feature"]
    by_category = ranked.is_category[features]
    threshold = _between(cells(cut - 1, features), cells(cut, features))
    threshold[by_category] = np.nan

    # Missing values go where they went in training. If there were none, they go to the larger side.
    is_missing = keys >> BITS == MISSING_RANK
    has_missing = np.logical_or.reduceat(is_missing, children.starts)
    missing_go_left = has_missing[::2] | (~has_missing[1::2] & (left_size > right_size))
    takes_gaps = np.column_stack([missing_go_left, ~missing_go_left]).ravel()

    # The first row of each category shows which child it went to.
    starts_category = np.append(True, keys[1:] >> BITS != keys[:-1] >> BITS)
    starts_category[children.starts] = True
    first_rows = np.flatnonzero(starts_category & parents.spread(by_category) & ~is_missing)
    child = np.searchsorted(children.ends, first_rows, side="right")
    categories = cells(first_rows, features[child // 2]).astype(int)
    routes = np.column_stack([first_node + len(search.sizes) + child, categories])

    parent = np.repeat(first_node + winners["node"], 2)
    return threshold, _TreeLevel(children, items, parent, takes_gaps, routes)


def _between(low: Floats, high: Floats) -> Floats:
    """Return each split's threshold, given the nearest values on its left and on its right."""
    # A cut between the known and the missing values always has the missing ones on its right,
    # because that order is tried first and wins the tie.
    return np.where(np.isnan(high), ANY_NUMBER, halfway(low, high))


def halfway(low: Floats, high: Floats) -> Floats:
    """Return a threshold midway between each `low` and `high`, rounded as a person would write it.

    It is at least `low` and less than `high`. Between 0.1 and 0.7 it is 0.4, not
    0.39999999999999997.
    """
    middle = low / 2 + high / 2
    size = np.fmax(np.fmax(-low, high), np.finfo(float).tiny)
    decimals = _DIGITS - 1 - np.floor(np.log10(size)).astype(int)
    power = _EXACT_POWERS.take(decimals, mode="clip")
    rounded = np.rint(middle * power) / power
    for index in np.flatnonzero((decimals < 0) | (decimals >= len(_EXACT_POWERS))):
        rounded[index] = float(f"{middle[index]:.{_DIGITS}g}")
    middle = np.where(middle == high, low, middle)  # The two may be adjacent floats.
    return np.where((low <= rounded) & (rounded < high), rounded, middle)
