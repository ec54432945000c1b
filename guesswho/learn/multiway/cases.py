"""Quinlan's *cases*: the weighted training rows that reach a node of ID3 or C4.5."""

from __future__ import annotations

import math
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from guesswho.information import gain
from guesswho.learn.arrays import Floats, Ints
from guesswho.learn.data.dataset import Dataset
from guesswho.learn.tree import NONE

TINY = 1e-6  # J48 takes weights and gains that are closer than this to be equal


class Test(NamedTuple):
    """A branch for each category of a feature, or two either side of a threshold."""

    feature: int
    branch_count: int
    threshold: float = math.nan
    last_takes_gaps: bool = False  # otherwise gaps are shared among the branches


@dataclass(frozen=True, eq=False)
class Cases:
    data: Dataset
    all_labels: Ints
    class_count: int
    rows: Ints
    weights: Floats

    @staticmethod
    def of(data: Dataset, labels: Ints, class_count: int) -> Cases:
        return Cases(data, labels, class_count, np.arange(len(data)), np.ones(len(data)))

    @cached_property
    def labels(self) -> Ints:
        return self.all_labels[self.rows]

    @cached_property
    def counts(self) -> Floats:
        """The weight of each class."""
        return np.bincount(self.labels, self.weights, self.class_count).astype(float)

    @cached_property
    def weight(self) -> float:
        return float(self.weights.sum())

    @property
    def errors(self) -> float:
        """The weight that is not of the commonest class."""
        return self.weight - float(self.counts.max())

    def cells(self, feature: int) -> Floats:
        return self.data.cells[:, feature].take(self.rows)

    def tally(self, test: Test) -> Floats:
        """The weight of each class (across) in each branch (down), without the shared gaps."""
        branches = self._branches(test)
        known = branches != NONE
        cells = branches[known] * self.class_count + self.labels[known]
        weights = np.bincount(cells, self.weights[known], test.branch_count * self.class_count)
        return weights.reshape(test.branch_count, self.class_count).astype(float)

    def split(self, test: Test) -> Iterator[Cases]:
        """The cases of each branch. A case with a gap is in them all, as a fraction of itself."""
        branches = self._branches(test)
        order = np.argsort(branches, kind="stable")
        gaps, *known = np.split(order, np.searchsorted(branches[order], range(test.branch_count)))
        sizes = np.bincount(branches + 1, self.weights, test.branch_count + 1)[1:]
        shares = sizes / sizes.sum() if sizes.any() else np.full(len(sizes), 1 / len(sizes))
        for members, share in zip(known, shares, strict=True):
            rows, weights = self.rows[members], self.weights[members]
            if len(gaps) and share > TINY:
                rows = np.append(rows, self.rows[gaps])
                weights = np.append(weights, self.weights[gaps] * share)
            yield Cases(self.data, self.all_labels, self.class_count, rows, weights)

    def _branches(self, test: Test) -> Ints:
        cells = self.cells(test.feature)
        branches = cells if math.isnan(test.threshold) else cells > test.threshold
        for_gaps = test.branch_count - 1 if test.last_takes_gaps else NONE
        return np.where(np.isnan(cells), for_gaps, branches).astype(int)


def gain_of(tally: Floats) -> float:
    """The information gain of a tally. Empty branches and absent classes would only cost time."""
    return gain(tally[tally.any(axis=1)][:, tally.any(axis=0)].tolist())
