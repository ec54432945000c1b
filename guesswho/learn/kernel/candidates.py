"""The splits that CART passed over. The kernel keeps only its winners, so they are found again."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import combinations

import numpy as np

from guesswho.learn.arrays import Array, Bools, Floats, Ints
from guesswho.learn.data.dataset import Dataset
from guesswho.learn.kernel.growth import Grower, Sample
from guesswho.learn.kernel.runs import Runs
from guesswho.learn.kernel.sorting import Ranking
from guesswho.learn.kernel.thresholds import halfway
from guesswho.learn.kernel.units import in_units
from guesswho.learn.trace import MOST_ALTERNATIVES, MOST_EXPLAINED, Alternative, Candidate
from guesswho.learn.tree import NONE, Tree

_Way = tuple[float | tuple[int | None, ...], list[Bools]]  # a split, and the rows it may send left


def candidates_of(
    tree: Tree, data: Dataset, grower: Grower, sample: Sample
) -> dict[int, list[Candidate]]:
    """Each feature's best split, at each fork of a tree that was grown from this sample."""
    rows_at: dict[int, Ints] = {0: np.flatnonzero(sample.weights)}
    candidates = {}
    for fork in np.flatnonzero(tree.feature != NONE)[:MOST_EXPLAINED].tolist():
        rows = rows_at.pop(fork)
        ranking = Ranking(data.take(rows))
        here = replace(grower, ranking=ranking, targets=grower.targets[rows], max_depth=1)
        candidates[fork] = list(_stumps(here, sample.weights[rows], np.sort(sample.features)))
        sent_to = tree.branch(np.full_like(rows, fork), data.cells[rows, tree.feature[fork]])
        rows_at |= {child: rows[sent_to == child] for child in tree.children(fork)}
    return candidates


def _stumps(grower: Grower, weights: Array, features: Ints) -> Iterator[Candidate]:
    """Grow a tree of one test from each feature alone."""
    for start in range(0, len(features), grower.batch_size):
        some = features[start : start + grower.batch_size].tolist()
        stumps = grower.grow([Sample(weights, np.array([feature])) for feature in some])
        for feature, stump in zip(some, stumps, strict=True):
            if len(stump) == 1:
                yield Candidate(feature, 0.0, ruled_out="it cannot split these rows")
            else:
                gain = float(stump.loss_removed[0] / stump.weight[0])
                alternatives = list(
                    _alternatives(grower, weights, feature, float(stump.impurity[0]))
                )
                yield Candidate(feature, gain, stump, alternatives=alternatives)


def _alternatives(
    grower: Grower, weights: Array, feature: int, impurity: float
) -> Iterator[Alternative]:
    ways = _subsets if grower.ranking.is_category[feature] else _thresholds
    for left, choices in ways(grower.ranking.cells[:, feature]):
        allowed = [
            each
            for each in choices
            if min(each.sum(), (~each).sum()) >= grower.min_leaf
            and min(weights @ each, weights @ ~each) >= grower.min_weight
        ]
        if allowed:
            remainder = min(_remainder(grower, weights, each) for each in allowed)
            yield Alternative(left, max(0.0, impurity - remainder))


def _thresholds(cells: Floats) -> Iterator[_Way]:
    gaps = np.isnan(cells)
    values = np.unique(cells[~gaps])
    if len(values) - 1 <= MOST_ALTERNATIVES:
        for middle in halfway(values[:-1], values[1:]).tolist():
            left = cells <= middle
            yield middle, [left, left | gaps] if gaps.any() else [left]


def _subsets(cells: Floats) -> Iterator[_Way]:
    codes = np.where(np.isnan(cells), NONE, cells).astype(int)
    present = np.unique(codes).tolist()
    if 2 ** (len(present) - 1) - 1 <= MOST_ALTERNATIVES:
        for size in range(1, len(present) // 2 + 1):
            for subset in combinations(present, size):
                if 2 * size < len(present) or subset[0] == present[0]:  # not its mirror image too
                    named = tuple(None if code == NONE else code for code in subset)
                    yield named, [np.isin(codes, subset)]


def _remainder(grower: Grower, weights: Array, goes_left: Bools) -> float:
    """The impurity that a split leaves."""
    order = np.argsort(goes_left)
    sides, weights = Runs(np.bincount(goes_left)), weights[order]
    units, _ = in_units(sides, weights)
    _, impurities, _ = grower.criterion.describe(sides, grower.targets[order], units)
    return float(impurities @ sides.sums(weights) / weights.sum())
