"""Recomputes the splits that CART considered at each node, so that a fit can be explained.

For speed, the tree grower keeps only the winning splits.
"""

from collections.abc import Iterator
from dataclasses import replace
from itertools import combinations

import numpy as np

from guesswho.learn.arrays import Array, Bools, Floats, Ints
from guesswho.learn.data.dataset import Dataset
from guesswho.learn.kernel.growth import TrainingSample, TreeGrower, halfway
from guesswho.learn.kernel.segments import Segments, to_integer_units
from guesswho.learn.kernel.split_search import RankedData
from guesswho.learn.trace import (
    MAX_ALTERNATIVES,
    MAX_EXPLAINED_NODES,
    AlternativeSplit,
    CandidateSplit,
)
from guesswho.learn.tree import NONE, Tree

# This pairs a threshold or a subset of categories with the sets of rows that it may send left.
# There are two sets if missing values can go either way.
_PossibleSplit = tuple[float | tuple[int | None, ...], list[Bools]]


def candidates_of(
    tree: Tree, data: Dataset, grower: TreeGrower, sample: TrainingSample
) -> dict[int, list[CandidateSplit]]:
    """Return each feature's best split at each internal node of a tree grown from `sample`.

    Only the first `MAX_EXPLAINED_NODES` internal nodes are covered.
    """
    rows_at: dict[int, Ints] = {0: np.flatnonzero(sample.weights)}
    candidates = {}
    for internal_node in np.flatnonzero(tree.feature != NONE)[:MAX_EXPLAINED_NODES].tolist():
        rows = rows_at.pop(internal_node)
        ranked = RankedData(data.take(rows))
        here = replace(grower, ranked=ranked, targets=grower.targets[rows], max_depth=1)
        candidates[internal_node] = list(
            _stumps(here, sample.weights[rows], np.sort(sample.features))
        )
        sent_to = tree.branch(
            np.full_like(rows, internal_node), data.cells[rows, tree.feature[internal_node]]
        )
        rows_at |= {child: rows[sent_to == child] for child in tree.children(internal_node)}
    return candidates


def _stumps(grower: TreeGrower, weights: Array, features: Ints) -> Iterator[CandidateSplit]:
    """Yield each feature's best split, found by growing a one-split tree from that feature."""
    for start in range(0, len(features), grower.batch_size):
        some = features[start : start + grower.batch_size].tolist()
        stumps = grower.grow([TrainingSample(weights, np.array([feature])) for feature in some])
        for feature, stump in zip(some, stumps, strict=True):
            if len(stump) == 1:
                yield CandidateSplit(feature, 0.0, ruled_out="it cannot split these rows")
            else:
                gain = float(stump.loss_removed[0] / stump.weight[0])
                alternatives = list(
                    _alternatives(grower, weights, feature, float(stump.impurity[0]))
                )
                yield CandidateSplit(feature, gain, stump, alternatives=alternatives)


def _alternatives(
    grower: TreeGrower, weights: Array, feature: int, impurity: float
) -> Iterator[AlternativeSplit]:
    """Yield every allowed split on one feature with its gain, unless there are too many to list."""
    ways = _subsets if grower.ranked.is_category[feature] else _thresholds
    for left, choices in ways(grower.ranked.cells[:, feature]):
        allowed = [
            each
            for each in choices
            if min(each.sum(), (~each).sum()) >= grower.min_leaf
            and min(weights @ each, weights @ ~each) >= grower.min_weight
        ]
        if allowed:
            remainder = min(_remaining_impurity(grower, weights, each) for each in allowed)
            yield AlternativeSplit(left, max(0.0, impurity - remainder))


def _thresholds(cells: Floats) -> Iterator[_PossibleSplit]:
    """Yield each threshold that splits a numeric column, with masks of the rows that go left.

    There is one mask, or two if values are missing, since those may go to either side. Nothing is
    yielded if there are more than `MAX_ALTERNATIVES` thresholds.
    """
    missing = np.isnan(cells)
    values = np.unique(cells[~missing])
    if len(values) - 1 <= MAX_ALTERNATIVES:
        for middle in halfway(values[:-1], values[1:]).tolist():
            left = cells <= middle
            yield middle, [left, left | missing] if missing.any() else [left]


def _subsets(cells: Floats) -> Iterator[_PossibleSplit]:
    """Yield each way to split a column's categories in two, with a mask of the rows that go left.

    A split is given as the categories that go left, where None means a missing value. Nothing is
    yielded if there are more than `MAX_ALTERNATIVES` splits.
    """
    codes = np.where(np.isnan(cells), NONE, cells).astype(int)
    present = np.unique(codes).tolist()
    if 2 ** (len(present) - 1) - 1 <= MAX_ALTERNATIVES:
        for size in range(1, len(present) // 2 + 1):
            for subset in combinations(present, size):
                # A subset and its complement are the same split, so only one is kept.
                if 2 * size < len(present) or subset[0] == present[0]:
                    named = tuple(None if code == NONE else code for code in subset)
                    yield named, [np.isin(codes, subset)]


def _remaining_impurity(grower: TreeGrower, weights: Array, goes_left: Bools) -> float:
    """Return the weighted mean impurity of the two sides of a split."""
    order = np.argsort(goes_left)
    sides, weights = Segments(np.bincount(goes_left)), weights[order]
    units, _ = to_integer_units(sides, weights)
    _, impurities, _ = grower.criterion.describe(sides, grower.targets[order], units)
    return float(impurities @ sides.sums(weights) / weights.sum())
