"""The parts that ID3 and C4.5 share, for growing trees with a branch for each category.

`Cases` holds the training rows at a node, and a `NodeTest` splits them. `TreeBuilder` makes the
tree out of `LinkedNode`s, and `flatten` turns those into the array-based `Tree`. `run` lets the
algorithms be recursive without overflowing Python's stack.
"""

from __future__ import annotations

import math
from collections.abc import Generator, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple, TypeAlias, TypeVar

import numpy as np

from guesswho.errors import GuessWhoError
from guesswho.information import entropy, gain
from guesswho.learn.arrays import Floats, Ints
from guesswho.learn.data.dataset import Dataset
from guesswho.learn.trace import CandidateSplit, FitTrace
from guesswho.learn.tree import NONE, Tree, check_memory

TOLERANCE = 1e-6  # Weka's J48 treats weights and gains that are closer than this as equal.
MAX_BRANCHES = 500_000
Result = TypeVar("Result")
Recursive: TypeAlias = Generator[Any, Any, Result]


class NodeTest(NamedTuple):
    """The rule by which a node of an ID3 or C4.5 tree sends each row down one of its branches.

    It has a branch for each category of a feature, or two branches on either side of a threshold.
    """

    feature: int
    branch_count: int
    threshold: float = math.nan
    # If this is false, cases with a missing value are shared among the branches.
    last_takes_missing: bool = False


@dataclass(frozen=True, eq=False)
class Cases:
    """The weighted training rows (Quinlan's "cases") that reach a node of an ID3 or C4.5 tree.

    `rows` holds indices into `data` and `all_labels`, and `weights` has a weight for each of them.
    """

    data: Dataset
    all_labels: Ints
    class_count: int
    rows: Ints
    weights: Floats

    @staticmethod
    def of(data: Dataset, labels: Ints, class_count: int) -> Cases:
        """Return all the rows of a dataset, each with weight 1, as they start at a tree's root."""
        return Cases(data, labels, class_count, np.arange(len(data)), np.ones(len(data)))

    @cached_property
    def labels(self) -> Ints:
        """The class index of each training row at this node."""
        return self.all_labels[self.rows]

    @cached_property
    def counts(self) -> Floats:
        """The total weight of this node's training rows in each class."""
        return np.bincount(self.labels, self.weights, self.class_count).astype(float)

    @cached_property
    def weight(self) -> float:
        """The total weight of the training rows at this node."""
        return float(self.weights.sum())

    @property
    def errors(self) -> float:
        """The weight of the rows outside the majority class, which a leaf would misclassify."""
        return self.weight - float(self.counts.max())

    def cells(self, feature: int) -> Floats:
        """Return one feature's value in each of this node's rows: a number or a category index."""
        return self.data.cells[:, feature].take(self.rows)

    def contingency_table(self, test: NodeTest) -> Floats:
        """Return the weight of each class (in columns) in each branch of a split (in rows).

        Training rows whose missing value would be shared among the branches are left out.
        """
        branches = self._branches(test)
        known = branches != NONE
        cells = branches[known] * self.class_count + self.labels[known]
        weights = np.bincount(cells, self.weights[known], test.branch_count * self.class_count)
        return weights.reshape(test.branch_count, self.class_count).astype(float)

    def split(self, test: NodeTest) -> Iterator[Cases]:
        """Yield the weighted training rows that go down each branch when a node is split.

        Unless `test` has a branch for missing values, a row with one goes down every branch, with
        its weight divided in proportion to the sizes of the branches.
        """
        branches = self._branches(test)
        order = np.argsort(branches, kind="stable")
        missing, *known = np.split(
            order, np.searchsorted(branches[order], range(test.branch_count))
        )
        sizes = np.bincount(branches + 1, self.weights, test.branch_count + 1)[1:]
        shares = sizes / sizes.sum() if sizes.any() else np.full(len(sizes), 1 / len(sizes))
        for members, share in zip(known, shares, strict=True):
            rows, weights = self.rows[members], self.weights[members]
            if len(missing) and share > TOLERANCE:
                rows = np.append(rows, self.rows[missing])
                weights = np.append(weights, self.weights[missing] * share)
            yield Cases(self.data, self.all_labels, self.class_count, rows, weights)

    def _branches(self, test: NodeTest) -> Ints:
        """Return the index of the branch down which `test` sends each of this node's rows.

        A row with a missing value gets NONE, unless `test` has a branch for missing values.
        """
        cells = self.cells(test.feature)
        branches = cells if math.isnan(test.threshold) else cells > test.threshold
        for_missing = test.branch_count - 1 if test.last_takes_missing else NONE
        return np.where(np.isnan(cells), for_missing, branches).astype(int)


def gain_of(table: Floats) -> float:
    """Return the information gain of a split, given its table of class weights by branch.

    Empty branches and absent classes are dropped first, because they would only cost time.
    """
    return gain(table[table.any(axis=1)][:, table.any(axis=0)].tolist())


@dataclass(eq=False, repr=False)
class LinkedNode:
    """A mutable tree node that points to its children, used while ID3 or C4.5 grows and prunes."""

    counts: Floats  # This is the total weight of each class.
    test: NodeTest | None = None  # A leaf has no test.
    children: list[LinkedNode] = field(default_factory=list)
    candidates: Sequence[CandidateSplit] = ()
    number: int = NONE  # This is the node's breadth-first position in the unpruned tree.


class TreeBuilder:
    """Creates the nodes of an ID3 or C4.5 tree, reports progress, and limits the tree's size."""

    def __init__(self, all_cases: Cases, trace: FitTrace) -> None:
        self.trace = trace
        self._share_of_a_case = 1 / all_cases.weight
        self._share_done = 0.0
        self._branches = 0

    def leaf(self, cases: Cases, candidates: Sequence[CandidateSplit] = ()) -> LinkedNode:
        """Return a leaf for these training rows, and tell the progress callback they are done."""
        self._share_done += cases.weight * self._share_of_a_case
        self.trace.progress(self._share_done)
        return LinkedNode(cases.counts, candidates=self._worth_keeping(candidates))

    def internal_node(
        self, cases: Cases, test: NodeTest, candidates: Sequence[CandidateSplit]
    ) -> LinkedNode:
        """Return a new tree node that splits its rows by `test`. The caller adds its children.

        Raises `GuessWhoError` if those children would make the tree too large.
        """
        self._branches += test.branch_count
        if self._branches > MAX_BRANCHES:
            name = cases.data.features[test.feature].name
            raise GuessWhoError(
                f"The tree has passed the limit of {MAX_BRANCHES:,} branches, with "
                f"{test.branch_count:,} more for {name!r}. Leave out the columns that have many "
                "values, or use CART, whose splits are binary."
            )
        check_memory(self._branches, cases.class_count)
        return LinkedNode(cases.counts, test, candidates=self._worth_keeping(candidates))

    def stump(self, test: NodeTest, table: Floats) -> Tree | None:
        """Return a one-split tree that shows how `test` divides the classes.

        It is needed only to explain the fit, so it is None if no explanation was requested.
        """
        if not self.trace.wants_candidates:
            return None
        return flatten(
            LinkedNode(
                table.sum(axis=0),
                test,
                [LinkedNode(counts) for counts in table],
            )
        )

    def record(self, root: LinkedNode) -> Tree:
        """Log the unpruned tree and the splits considered at each node, and return the tree."""
        for number, node in enumerate(breadth_first(root)):
            node.number = number
            if node.candidates:
                self.trace.candidates[number] = list(node.candidates)
        self.trace.grown = flatten(root)
        return self.trace.grown

    def _worth_keeping(self, candidates: Sequence[CandidateSplit]) -> Sequence[CandidateSplit]:
        """Return the candidate splits if an explanation was requested, and otherwise none."""
        return candidates if self.trace.wants_candidates else ()


def flatten(root: LinkedNode, shares_gaps: bool = False) -> Tree:
    """Convert a tree of linked nodes into the array-based `Tree`.

    With `shares_gaps`, it predicts a row with a missing value by sharing it among the branches.
    """
    nodes = breadth_first(root)
    parent, takes_gaps, routes = [NONE], [False], []
    for number, node in enumerate(nodes):
        if node.test is not None:
            for branch in range(node.test.branch_count):
                for_missing = node.test.last_takes_missing and branch == node.test.branch_count - 1
                if math.isnan(node.test.threshold) and not for_missing:
                    routes.append((len(parent), branch))
                parent.append(number)
                takes_gaps.append(for_missing)

    counts = np.array([node.counts for node in nodes])
    weight = counts.sum(axis=1)
    # A branch that no case reached predicts as its parent does.
    for empty in np.flatnonzero(weight == 0):
        counts[empty] = counts[parent[empty]]
    return Tree(
        np.array(parent),
        np.array([node.test.feature if node.test else NONE for node in nodes]),
        np.array([node.test.threshold if node.test else math.nan for node in nodes]),
        np.array(takes_gaps),
        weight,
        np.array([entropy(node.counts[node.counts > 0].tolist()) for node in nodes]),
        counts / counts.sum(axis=1, keepdims=True),
        np.array(routes, int).reshape(-1, 2),
        shares_gaps,
    )


def breadth_first(root: LinkedNode) -> list[LinkedNode]:
    """Return all the nodes of a tree in breadth-first order."""
    nodes = [root]
    for node in nodes:
        nodes += node.children
    return nodes


def run(call: Recursive[Result]) -> Result:
    """Run a recursive generator to completion and return its result, however deep it recurses.

    The function is written as usual, except that it calls itself with `yield`:

        def size(node):
            total = 1
            for child in node.children:
                total += yield size(child)
            return total

    `run(size(root))` keeps the calls in a list, which unlike Python's stack has no limit (a
    technique known as a trampoline).
    """
    calls = [call]
    returned: Any = None
    while calls:
        try:
            calls.append(calls[-1].send(returned))
            returned = None
        except StopIteration as finished:
            calls.pop()
            returned = finished.value
    result: Result = returned
    return result
