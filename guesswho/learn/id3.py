"""ID3 (Quinlan, 1986): split on the feature with the highest information gain, then recurse.

`textbook/id3.py` has the algorithm in one page. This version adds a depth limit, treats a missing
value as one more category, and records the gains so that they can be explained.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from guesswho.errors import GuessWhoError
from guesswho.learn import parameters
from guesswho.learn.arrays import Array
from guesswho.learn.data.columns import RawColumn
from guesswho.learn.data.dataset import Dataset, encode_training
from guesswho.learn.estimator import Classifier, SingleTree
from guesswho.learn.multiway import (
    Cases,
    LinkedNode,
    NodeTest,
    Recursive,
    TreeBuilder,
    gain_of,
    run,
)
from guesswho.learn.trace import CandidateSplit, FitTrace
from guesswho.learn.tree import Tree
from guesswho.text import listed


def id3(
    cases: Cases, tests: list[NodeTest], depth_left: float, builder: TreeBuilder
) -> Recursive[LinkedNode]:
    """Grow an ID3 decision tree from the training rows in `cases`, and return its root.

    `tests` holds a split for each feature that is not yet used on this path. The function calls
    itself with `yield`, so it must be driven by `multiway.run`.
    """
    if cases.errors == 0 or depth_left == 0:
        return builder.leaf(cases)
    # A feature that has the same value in all these cases cannot split them.
    tables = {test: cases.contingency_table(test) for test in tests}
    tests = [test for test in tests if np.count_nonzero(tables[test].any(axis=1)) > 1]
    if not tests:
        return builder.leaf(cases)

    gains = {test: gain_of(tables[test]) for test in tests}
    # Rounding makes equal gains compare as equal, so that the first of them wins.
    best = max(tests, key=lambda test: round(gains[test], 12))
    candidates = [
        CandidateSplit(test.feature, gains[test], builder.stump(test, tables[test]))
        for test in tests
    ]
    node = builder.internal_node(cases, best, candidates)
    unused = [test for test in tests if test is not best]
    for branch in cases.split(best):
        node.children.append((yield id3(branch, unused, depth_left - 1, builder)))
    return node


@dataclass(eq=False, repr=False, kw_only=True)
class ID3Classifier(SingleTree, Classifier):
    """An ID3 decision tree, for categorical features only, with a branch for each category.

    A missing value counts as one more category.

    Args:
        categorical_features: The names or positions of numeric columns that hold categories.
        max_depth: The most tests on a path from the root to a leaf.

    >>> ID3Classifier().fit([["sun"], ["rain"]], ["walk", "read"]).predict([["rain"]])
    array(['read'], dtype=object)
    """

    max_depth: int | None = None

    def encode_training(self, columns: Sequence[RawColumn]) -> Dataset:
        """Encode the training columns, treating those of 0s and 1s as categories.

        Any other numeric column that is not in `categorical_features` raises `NumericFeatureError`.
        """
        flags = {index for index, column in enumerate(columns) if _is_zeros_and_ones(column)}
        data = encode_training(columns, flags | self._categorical_indices(columns))
        if numeric := [repr(each.name) for each in data.features if each.categories is None]:
            raise NumericFeatureError(
                "ID3 splits on categories only, but there are numeric values in "
                f"{listed(numeric)}. C4.5, CART and forests can split on numbers."
            )
        return data

    @property
    def _can_be_cut_to_depth(self) -> bool:
        return True

    def _fit_trees(self, data: Dataset, targets: Array, trace: FitTrace) -> list[Tree]:
        depth = parameters.limit("max_depth", self.max_depth)
        cases = Cases.of(data, targets, len(self.classes_))
        tests = [
            NodeTest(
                index, len(each.categories or ()) + each.has_gaps, last_takes_missing=each.has_gaps
            )
            for index, each in enumerate(data.features)
        ]
        builder = TreeBuilder(cases, trace)
        return [builder.record(run(id3(cases, tests, depth, builder)))]


class NumericFeatureError(GuessWhoError):
    """Raised when ID3, which can split only on categories, is given a numeric feature."""


def _is_zeros_and_ones(column: RawColumn) -> bool:
    numbers = column.numbers
    return numbers is not None and bool(np.isin(numbers[~np.isnan(numbers)], (0, 1)).all())
