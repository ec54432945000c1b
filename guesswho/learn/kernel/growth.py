"""Growing trees a level at a time."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from guesswho.learn.arrays import Array, Bools, Floats, Ints
from guesswho.learn.kernel.criteria import Criterion
from guesswho.learn.kernel.runs import Runs
from guesswho.learn.kernel.sorting import (
    BITS,
    GAP_RANK,
    MASK,
    KeptSorted,
    Ranking,
    SortedOnDemand,
    Sorter,
)
from guesswho.learn.kernel.split_search import TRIAL, SplitSearch
from guesswho.learn.kernel.thresholds import halfway
from guesswho.learn.kernel.units import in_units
from guesswho.learn.tree import ANY_NUMBER, NONE, Tree, check_memory

_SORTING_COST = 8  # sorting one feature takes about as long as keeping this many in order


class Sample(NamedTuple):
    """What one tree is grown from."""

    weights: Array  # how many times each row counts; floats, if and only if they are fractional
    features: Ints  # those it may use; trees that grow together have equally many


class _Level(NamedTuple):
    """New nodes: the roots, or the children of the level above."""

    nodes: Runs
    items: Ints  # each node is a run of these
    parent: Ints
    takes_gaps: Bools
    routes: Ints


@dataclass(frozen=True)
class Grower:
    ranking: Ranking
    targets: Array
    criterion: Criterion
    max_depth: float
    min_split: int
    min_leaf: int
    min_weight: float  # of a leaf
    features_per_split: int

    @property
    def batch_size(self) -> int:
        """How many trees to grow together, so that their small levels share their numpy calls."""
        return min(25, max(1, 1_000_000 // self.ranking.cells.size))

    def grow(
        self,
        samples: Sequence[Sample],
        random: np.random.Generator | None = None,
        progress: Callable[[float], None] = lambda share_done: None,
    ) -> list[Tree]:
        """A tree for each sample. Nodes try features in a `random` order, or else as given."""
        weights = np.concatenate([each.weights for each in samples])
        targets = np.tile(self.targets, len(samples))
        features = np.array([each.features for each in samples])
        level = roots = _roots(samples)
        tried = min(self.features_per_split, features.shape[1])
        tries_few = tried * _SORTING_COST < self.ranking.feature_count
        sorter = (SortedOnDemand if tries_few else KeptSorted)(
            self.ranking, roots.nodes, roots.items
        )

        layers: list[Tree] = []
        owners = []  # the tree of each node, level by level
        first_node = 0
        while True:
            nodes, items = level.nodes, level.items
            layer, search = self._as_leaves(level, targets, weights, sorter)
            layers.append(layer)
            owners.append(items[nodes.starts] // self.ranking.row_count)

            may_split = (layer.impurity > 0) & (nodes.sizes >= self.min_split)
            forks = np.flatnonzero(may_split & (len(layers) <= self.max_depth))
            winners = self._choose(search, forks, features[owners[-1][forks]], random)
            if not len(winners):
                break
            layer.feature[winners["node"]] = winners["feature"]
            layer.threshold[winners["node"]], level = _split(search, winners, first_node)
            sorter.descend(winners["node"], level.nodes, level.items)
            first_node += len(nodes)
            check_memory(first_node + len(level.nodes), self.criterion.class_count)
            progress(1 - len(level.items) / len(roots.items))

        together, owner = Tree.joined(layers), np.concatenate(owners)
        return [together.only(owner == each) for each in range(len(samples))]

    def _as_leaves(
        self, level: _Level, targets: Array, weights: Array, sorter: Sorter
    ) -> tuple[Tree, SplitSearch]:
        """The level's part of the tree, before any of it splits, and the search for its splits."""
        nodes, items = level.nodes, level.items
        level_weights, units = weights[items], weights
        level_units, powers = in_units(nodes, level_weights)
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
            self.ranking,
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
        """The winning trial of each node that can be split. `features` has a row for each node."""
        if random is not None:
            features = random.permuted(features, axis=1)
        winners = [np.empty(0, TRIAL)]
        for start in range(0, features.shape[1], self.features_per_split):
            if not len(nodes):
                break
            drawn = features[:, start : start + self.features_per_split].T
            trials = search.best_cuts(np.tile(nodes, len(drawn)), drawn.ravel())
            trials = trials.reshape(drawn.shape)
            # A node that its own draw could not split takes the next feature that can.
            best = np.argmin(np.isinf(trials["loss"]) if start else trials["loss"], axis=0)
            chosen = trials[best, np.arange(len(nodes))]
            failed = np.isinf(chosen["loss"])
            winners.append(chosen[~failed])
            nodes, features = nodes[failed], features[failed]
        found = np.concatenate(winners)
        return found[np.argsort(found["node"])]


def _roots(samples: Sequence[Sample]) -> _Level:
    drawn = np.array([each.weights > 0 for each in samples])
    return _Level(
        Runs(drawn.sum(axis=1)),
        np.flatnonzero(drawn),
        parent=np.full(len(samples), NONE),
        takes_gaps=np.zeros(len(samples), bool),
        routes=np.empty((0, 2), int),
    )


def _split(search: SplitSearch, winners: Array, first_node: int) -> tuple[Floats, _Level]:
    """Cut each winner's run in two. The level's nodes are numbered from `first_node`."""
    ranking, forks = search.ranking, Runs(search.sizes[winners["node"]])
    left_size, right_size = winners["left_size"], forks.sizes - winners["left_size"]
    children = Runs(np.column_stack([left_size, right_size]).ravel())
    keys = search.sorted_keys(winners)
    items = keys & MASK

    def cells(places: Ints, features: Ints) -> Floats:
        found: Floats = ranking.cells[items[places] % ranking.row_count, features]
        return found

    cut, features = forks.starts + left_size, winners["feature"]
    by_category = ranking.is_category[features]
    threshold = _between(cells(cut - 1, features), cells(cut, features))
    threshold[by_category] = np.nan

    # Gaps go where they went in training. If there were none, they join the larger side.
    is_gap = keys >> BITS == GAP_RANK
    has_gaps = np.logical_or.reduceat(is_gap, children.starts)
    gaps_left = has_gaps[::2] | (~has_gaps[1::2] & (left_size > right_size))
    takes_gaps = np.column_stack([gaps_left, ~gaps_left]).ravel()

    # The first row of each category shows which child it went to.
    starts_category = np.append(True, keys[1:] >> BITS != keys[:-1] >> BITS)
    starts_category[children.starts] = True
    firsts = np.flatnonzero(starts_category & forks.spread(by_category) & ~is_gap)
    child = np.searchsorted(children.ends, firsts, side="right")
    categories = cells(firsts, features[child // 2]).astype(int)
    routes = np.column_stack([first_node + len(search.sizes) + child, categories])

    parent = np.repeat(first_node + winners["node"], 2)
    return threshold, _Level(children, items, parent, takes_gaps, routes)


def _between(low: Floats, high: Floats) -> Floats:
    """The threshold between the last cell on the left and the first on the right."""
    # A cut beside the gaps always has them on its right: that is tried first, and wins the tie.
    return np.where(np.isnan(high), ANY_NUMBER, halfway(low, high))
