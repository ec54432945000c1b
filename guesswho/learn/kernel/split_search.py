"""CART's search for the best split, vectorised over many nodes and features at once.

`SplitSearch` scores every cut. A `Sorter` gives it each node's rows in the order of a feature, and
`order_categories` orders categories so that they can be searched as numbers are. Three terms are
used throughout:

- A *trial* is one node paired with one feature to split it by.
- An *item* is one row in one tree, numbered tree × row count + row.
- A *key* packs a value's rank in its column above its item, so that sorting plain integers, which
  is fast, sorts the items by value.
"""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from guesswho.learn.arrays import Array, Bools, Floats, Ints, ranges
from guesswho.learn.data.dataset import Dataset
from guesswho.learn.kernel.criteria import Criterion
from guesswho.learn.kernel.segments import CHUNK, Segments

BITS = 24  # An item and a rank each take this many bits of a key.
MASK = (1 << BITS) - 1
MISSING_RANK = MASK
# Up to this many categories in a node, all 2,047 splits can be tried.
MAX_EXHAUSTIVE_CATEGORIES = 12
_TOTALS_AT_ONCE = 500_000

# Trials are kept in arrays of these records. The search fills in the last three fields.
TRIAL = np.dtype(
    [("node", int), ("feature", int), ("missing_first", bool), ("left_size", int), ("loss", float)],
    align=True,
)


@dataclass(frozen=True)
class SplitSearch:
    """Finds the best splits for the nodes on one level of some growing CART trees."""

    ranked: RankedData
    sorter: Sorter
    criterion: Criterion
    min_leaf: int
    min_weights: Floats  # This is the minimum weight of a leaf, in each node's own units.
    sizes: Ints  # This is the number of rows in each node.
    labels: Array  # The labels and the weights are indexed by item.
    weights: Ints

    def best_cuts(self, nodes: Ints, features: Ints) -> Array:
        """Find the best split of tree node `nodes[i]` on feature `features[i]`, for every i.

        Return a `TRIAL` record for each pair. It gives the number of rows that go left, and the
        loss, which is the weight × impurity that remains. Where no split is allowed, the loss is
        infinite.
        """
        trials = np.zeros(len(nodes), TRIAL)
        trials["node"], trials["feature"] = nodes, features
        self._scan(trials)
        # The first scan sent missing numbers to the right. Try them on the left as well.
        again = np.flatnonzero(self.ranked.has_missing_numbers[features])
        retrials = trials[again]
        retrials["missing_first"] = True
        self._scan(retrials)
        better = retrials["loss"] < trials["loss"][again]
        trials[again[better]] = retrials[better]
        return trials

    def sorted_keys(self, trials: Array) -> Ints:
        """Return each tree node's rows in the order in which they were searched for a split.

        `trials` holds (node, feature) records, whose rows are concatenated into one array. Each row
        is given as its sort key, an integer that packs the rank of its value and the row's number.
        """
        return np.concatenate([keys for _, _, keys in self._sorted_chunks(trials)])

    def _scan(self, trials: Array) -> None:
        """Find the best split for each (tree node, feature) record in `trials`, in place.

        It fills in the record's `loss`, and its `left_size`, the number of rows that go left.
        """
        # Unweighted rows avoid a slow look-up of the weights.
        is_unweighted = (self.weights == 1).all()
        for chunk, segments, keys in self._sorted_chunks(trials):
            items = keys & MASK
            labels = self.labels.take(items)
            weights = np.ones_like(items) if is_unweighted else self.weights.take(items)
            # A cut at the end of a segment has an empty right side.
            with np.errstate(divide="ignore", invalid="ignore"):
                losses = self.criterion.cut_losses(segments, labels, weights)
            np.putmask(losses, self._forbidden(segments, keys >> BITS), np.inf)
            if (min_weights := self.min_weights[chunk["node"]]).any():
                lighter_side = np.minimum(*segments.sums_either_side(weights))
                np.putmask(losses, lighter_side < segments.spread(min_weights), np.inf)
            best = segments.argmin(losses)
            chunk["loss"], chunk["left_size"] = losses[best], best - segments.starts + 1

    def _forbidden(self, segments: Segments, ranks: Ints) -> Bools:
        """Return a mask that is true for each row after which its tree node may not be split.

        `ranks` holds the rank of each row's feature value, with the rows of each node in split
        order. A split may not separate equal values, or leave either side with too few rows.
        """
        forbidden = np.append(ranks[1:] == ranks[:-1], True)
        forbidden[segments.ends - 1] = True
        if self.min_leaf > 1:
            forbidden |= np.minimum(*segments.sums_either_side(np.ones_like(ranks))) < self.min_leaf
        return forbidden

    def _sorted_chunks(self, trials: Array) -> Iterator[tuple[Array, Segments, Ints]]:
        """Yield (node, feature) records in batches, with each node's rows sorted by its feature.

        A batch holds the records, the bounds of each one's rows, and the rows' sort keys.
        """
        sizes = self.sizes[trials["node"]]
        for some in Segments(sizes).chunks():
            chunk, segments = trials[some], Segments(sizes[some])
            keys = self.sorter.keys(chunk["node"], chunk["feature"], segments)
            if chunk["missing_first"].any():
                leads = segments.spread(chunk["missing_first"]) & (keys >> BITS == MISSING_RANK)
                keys = keys[np.argsort(2 * segments.segment_ids() - leads, kind="stable")]
            unordered = self.ranked.needs_order[chunk["feature"]]
            if unordered.any():
                which = segments.spread(unordered)
                keys[which] = self._with_categories_in_order(
                    Segments(segments.sizes[unordered]), keys[which], chunk["node"][unordered]
                )
            yield chunk, segments, keys

    def _with_categories_in_order(self, segments: Segments, keys: Ints, nodes: Ints) -> Ints:
        """Reorder each tree node's rows so that a categorical feature can be split like a number.

        The rows are given and returned as sort keys. Those of one category stay together, and the
        categories are ordered so that a good split sends the first few left and the rest right.
        """
        items = keys & MASK
        labels, weights = self.labels.take(items), self.weights.take(items)
        minimum = LeafLimits(self.min_leaf, self.min_weights[nodes])
        return keys[
            order_categories(segments, keys >> BITS, labels, weights, self.criterion, minimum)
        ]


class RankedData:
    """The training features, with each column sorted once and each value given its rank."""

    def __init__(self, data: Dataset) -> None:
        self.cells = data.cells
        self.row_count, self.feature_count = data.cells.shape
        self.is_category = np.array([each.categories is not None for each in data.features])
        self.has_missing_numbers = np.isnan(data.cells).any(axis=0) & ~self.is_category
        # Two categories can be split in only one way, but more need to be put in order. A missing
        # value counts as a category.
        self.needs_order = np.array(
            [len(each.categories or ()) + each.has_gaps > 2 for each in data.features]
        )
        self.sorted_keys = np.empty((self.feature_count, self.row_count), np.int64)
        self.ranks = np.empty((self.feature_count, self.row_count), np.int32)
        for feature, column in enumerate(data.cells.T):
            rows = np.argsort(column)  # Missing values sort last.
            cells = column[rows]
            ranks = np.cumsum(np.append(False, cells[1:] != cells[:-1]))
            ranks[np.isnan(cells)] = MISSING_RANK
            self.sorted_keys[feature], self.ranks[feature, rows] = ranks << BITS | rows, ranks


class Sorter(ABC):
    """Supplies the rows of each node, sorted by any feature, as trees grow a level at a time."""

    @abstractmethod
    def keys(self, nodes: Ints, features: Ints, segments: Segments) -> Ints:
        """Return the rows of tree node `nodes[i]` sorted by feature `features[i]`, for every i.

        The results are concatenated, and `segments` holds the size of each. A row is given as its
        sort key, an integer that packs the rank of its value and the row's number.
        """

    @abstractmethod
    def descend(self, internal_nodes: Ints, children: Segments, items: Ints) -> None:
        """Tell the sorter that these tree nodes have been split, so that it serves their children.

        `items` lists the children's row numbers: the first node's left child, then its right child,
        then the second node's left child, and so on. `children` holds the size of each.
        """


class PartitioningSorter(Sorter):
    """Keeps each node's rows sorted by every feature, by stable partitioning at each split.

    It never sorts again, which is fastest when most features are tried at each node. There is an
    array of sorted rows for each feature, and a node occupies the same slice of every array.
    """

    def __init__(self, ranked: RankedData, roots: Segments, items: Ints) -> None:
        self._item_count = len(roots) * ranked.row_count
        drawn = np.zeros(self._item_count, bool)
        drawn[items] = True
        self._starts, self._live = roots.starts, len(items)
        self._keys = np.empty((ranked.feature_count, len(items)), np.int64)
        for tree, in_tree in enumerate(drawn.reshape(len(roots), -1)):
            keys = ranked.sorted_keys
            kept = _where(in_tree.take(keys & MASK), keys) + tree * ranked.row_count
            self._keys[:, roots.starts[tree] : roots.ends[tree]] = kept

    def keys(self, nodes: Ints, features: Ints, segments: Segments) -> Ints:
        starts = features * self._keys.shape[1] + self._starts[nodes]
        return self._keys.reshape(-1).take(ranges(starts, segments.sizes))

    def descend(self, internal_nodes: Ints, children: Segments, items: Ints) -> None:
        """Regroup each feature's sorted rows by child node, after these tree nodes have been split.

        The rows of all left children come first, and then those of all right children. Rows keep
        their order within a child, so they stay sorted. The rows of unsplit nodes are dropped.
        """
        sides = np.zeros(self._item_count, np.int8)
        sides[items] = children.spread(np.tile(np.array([1, 2], np.int8), len(children) // 2))
        # The left children are laid out in the same order as their parents were.
        lefts = 2 * np.argsort(self._starts[internal_nodes])
        layout = np.concatenate([lefts, lefts + 1])
        self._starts = np.empty_like(layout)
        self._starts[layout] = Segments(children.sizes[layout]).starts
        middle = children.sizes[lefts].sum()

        step = max(1, CHUNK // self._live)
        for first in range(0, len(self._keys), step):
            keys = self._keys[first : first + step, : self._live]
            side = sides.take(keys & MASK)
            left, right = _where(side == 1, keys), _where(side == 2, keys)
            keys[:, :middle], keys[:, middle : len(items)] = left, right
        self._live = len(items)


class OnDemandSorter(Sorter):
    """Sorts a node's rows by a feature only when asked, which is best if few are tried."""

    def __init__(self, ranked: RankedData, roots: Segments, items: Ints) -> None:
        self._ranked = ranked
        self.descend(np.empty(0, int), roots, items)

    def keys(self, nodes: Ints, features: Ints, segments: Segments) -> Ints:
        items = self._items.take(ranges(self._starts[nodes], segments.sizes))
        # An item minus its tree's first item is its row.
        cells = segments.spread(features * self._ranked.row_count - self._first_items[nodes])
        cells += items
        # With the segment's number in the top bits, one sort puts all the segments in order.
        keys = segments.spread(np.arange(len(segments)) << BITS)
        keys |= self._ranked.ranks.reshape(-1).take(cells)
        keys <<= BITS
        keys |= items
        keys.sort()
        keys &= (1 << 2 * BITS) - 1
        return keys

    def descend(self, internal_nodes: Ints, children: Segments, items: Ints) -> None:
        self._starts, self._items = children.starts, items
        row_count = self._ranked.row_count
        # For each node, this is the first item of the tree that it belongs to.
        self._first_items = items[children.starts] // row_count * row_count


def _where(chosen: Bools, keys: Ints) -> Ints:
    """Return a narrower matrix with only the elements of `keys` where `chosen` is true.

    Every row of `chosen` must have the same number of true elements.
    """
    return keys.compress(chosen.ravel()).reshape(len(keys), -1)


class LeafLimits(NamedTuple):
    """The minimum number of rows, and the minimum weight, that each side of a split must have."""

    rows: int
    weights: Floats  # There is one for each trial.


def order_categories(
    trials: Segments,
    codes: Ints,
    labels: Ints,
    weights: Ints,
    criterion: Criterion,
    minimum: LeafLimits,
) -> Ints:
    """Return an order of each node's rows in which a good subset of the categories comes first.

    The rows must arrive sorted by category. For regression or two classes, the categories are
    ordered by their mean target, which includes the best split (Breiman's theorem). With more
    classes, or limits on leaf size, every subset is tried if there are at most
    `MAX_EXHAUSTIVE_CATEGORIES`. Beyond that the order is a heuristic: the first principal component
    of the class proportions, or the mean target if there are not more than two classes.
    """
    segment_ids = trials.segment_ids()
    # A group is the rows that have one category in one trial.
    groups = Segments.of_equal(segment_ids, codes)
    trial_of_group = segment_ids[groups.starts]
    # These segments divide the list of groups by trial.
    by_trial = Segments.of_equal(trial_of_group)

    if criterion.class_count > 2:
        scores = _principal_scores(trials, groups, labels, weights, criterion.class_count)
    else:
        # Breiman's theorem: some best subset is a cut along the order of the mean targets.
        scores = groups.sums(weights * labels) / groups.sums(weights)
    # The theorem does not cover more than two classes, or limits on the size of a leaf.
    if criterion.class_count > 2 or minimum.rows > 1 or minimum.weights.any():
        totals, weight = criterion.statistics(groups, labels, weights), groups.sums(weights)
        for size in np.intersect1d(by_trial.sizes, range(3, MAX_EXHAUSTIVE_CATEGORIES + 1)):
            members = by_trial.starts[by_trial.sizes == size, None] + np.arange(size)
            work = len(members) * len(totals) * 2 ** int(size - 1)
            for some in np.array_split(members, min(len(members), work // _TOTALS_AT_ONCE + 1)):
                its_minimum = minimum._replace(weights=minimum.weights[trial_of_group[some[:, :1]]])
                scores[some] = _best_subsets(
                    totals[:, some], weight[some], groups.sizes[some], criterion, its_minimum
                )

    order = np.lexsort((scores, trial_of_group))
    return ranges(groups.starts[order], groups.sizes[order])


def _best_subsets(
    totals: Ints, weight: Ints, row_count: Ints, criterion: Criterion, minimum: LeafLimits
) -> Ints:
    """Try every two-way split of some categories, and return the best: 0 for left and 1 for right.

    The arrays have a row for each node that is searched, and a column for each category.
    """
    size = weight.shape[1]
    # The binary digits of a number say which categories go right. The first always goes left.
    right = np.arange(2, 2**size, 2) >> np.arange(size)[:, None] & 1

    def side_losses(side: Ints) -> Floats:
        side_weight = weight @ side
        too_small = (row_count @ side < minimum.rows) | (side_weight < minimum.weights)
        return np.where(too_small, np.inf, criterion.loss(totals @ side, side_weight))

    losses = side_losses(1 - right) + side_losses(right)
    best: Ints = right.T[np.argmin(losses, axis=1)]
    return best


def _principal_scores(
    trials: Segments, groups: Segments, labels: Ints, weights: Ints, class_count: int
) -> Floats:
    """Return a score for each category, such that categories with similar classes score alike.

    The score is the category's position along the first principal component of the class
    proportions. It is found by power iteration, which repeatedly scores each category from the
    classes of its rows, and then each class from the categories of its rows.
    """
    trial_and_class = trials.segment_ids() * class_count + labels
    group_weight, trial_weight = groups.sums(weights), trials.sums(weights)
    # Any starting scores will do, provided that they differ between classes.
    row_scores = np.sqrt(labels + 1.0)
    for _ in range(8):
        scores: Floats = groups.sums(weights * row_scores) / group_weight
        mean = trials.sums(weights * row_scores) / trial_weight
        deviations = weights * (groups.spread(scores) - trials.spread(mean))
        row_scores = np.bincount(trial_and_class, deviations)[trial_and_class]
    return scores
