"""ID3 (Quinlan, 1986): ask about the feature that tells most, then do the same in each branch."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from guesswho.errors import GuessWhoError
from guesswho.learn import parameters
from guesswho.learn.arrays import Array
from guesswho.learn.data.columns import RawColumn
from guesswho.learn.data.dataset import Dataset, encode_training
from guesswho.learn.estimator import Classifier, SingleTree
from guesswho.learn.multiway.cases import Cases, Test, gain_of
from guesswho.learn.multiway.nodes import Node, TreeBuilder
from guesswho.learn.multiway.recursion import Recursive, run
from guesswho.learn.trace import Candidate, Trace
from guesswho.learn.tree import Tree
from guesswho.text import listed


def id3(
    cases: Cases, tests: list[Test], depth_left: float, builder: TreeBuilder
) -> Recursive[Node]:
    if cases.errors == 0 or depth_left == 0:
        return builder.leaf(cases)
    # A feature that all these cases share has nothing left to tell.
    tallies = {test: cases.tally(test) for test in tests}
    tests = [test for test in tests if np.count_nonzero(tallies[test].any(axis=1)) > 1]
    if not tests:
        return builder.leaf(cases)

    gains = {test: gain_of(tallies[test]) for test in tests}
    best = max(tests, key=lambda test: round(gains[test], 12))  # the first of equals
    candidates = [
        Candidate(test.feature, gains[test], builder.stump(test, tallies[test])) for test in tests
    ]
    node = builder.fork(cases, best, candidates)
    unused = [test for test in tests if test is not best]
    for branch in cases.split(best):
        node.children.append((yield id3(branch, unused, depth_left - 1, builder)))
    return node


@dataclass(eq=False, repr=False, kw_only=True)
class ID3Classifier(SingleTree, Classifier):
    """A tree over categories, with a branch for each value. A gap counts as one more value."""

    max_depth: int | None = None

    def encode_training(self, columns: Sequence[RawColumn]) -> Dataset:
        flags = {place for place, column in enumerate(columns) if _is_zeros_and_ones(column)}
        data = encode_training(columns, flags | self._categorical_places(columns))
        if numeric := [repr(each.name) for each in data.features if each.categories is None]:
            raise NumbersError(
                "ID3 splits on categories only, but there are numeric values in "
                f"{listed(numeric)}. C4.5, CART and forests can split on numbers."
            )
        return data

    def _fit_trees(self, data: Dataset, targets: Array, trace: Trace) -> list[Tree]:
        depth = parameters.limit("max_depth", self.max_depth)
        cases = Cases.of(data, targets, len(self.classes_))
        tests = [
            Test(place, len(each.categories or ()) + each.has_gaps, last_takes_gaps=each.has_gaps)
            for place, each in enumerate(data.features)
        ]
        builder = TreeBuilder(cases, trace)
        return [builder.record(run(id3(cases, tests, depth, builder)))]


class NumbersError(GuessWhoError):
    """ID3 was given a column of numbers."""


def _is_zeros_and_ones(column: RawColumn) -> bool:
    numbers = column.numbers
    return numbers is not None and bool(np.isin(numbers[~np.isnan(numbers)], (0, 1)).all())
