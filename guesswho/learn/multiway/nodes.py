"""The linked nodes that ID3 and C4.5 work on, and how they become a `Tree`."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from guesswho.errors import GuessWhoError
from guesswho.information import entropy
from guesswho.learn.arrays import Floats
from guesswho.learn.multiway.cases import Cases, Test
from guesswho.learn.trace import Candidate, Trace
from guesswho.learn.tree import NONE, Tree, check_memory

MOST_BRANCHES = 500_000


@dataclass(eq=False, repr=False)
class Node:
    counts: Floats  # the weight of each class
    test: Test | None = None  # None at a leaf
    children: list[Node] = field(default_factory=list)
    candidates: Sequence[Candidate] = ()
    number: int = NONE  # its place in the tree as grown


class TreeBuilder:
    """Makes the nodes of one growing tree, reports its progress and limits its size."""

    def __init__(self, everything: Cases, trace: Trace) -> None:
        self.trace = trace
        self._share_of_a_case = 1 / everything.weight
        self._share_done = 0.0
        self._branches = 0

    def leaf(self, cases: Cases, candidates: Sequence[Candidate] = ()) -> Node:
        self._share_done += cases.weight * self._share_of_a_case
        self.trace.progress(self._share_done)
        return Node(cases.counts, candidates=self._worth_keeping(candidates))

    def fork(self, cases: Cases, test: Test, candidates: Sequence[Candidate]) -> Node:
        self._branches += test.branch_count
        if self._branches > MOST_BRANCHES:
            name = cases.data.features[test.feature].name
            raise GuessWhoError(
                f"The tree has passed the limit of {MOST_BRANCHES:,} branches, with "
                f"{test.branch_count:,} more for {name!r}. Leave out the columns that have many "
                "values, or use CART, whose splits are binary."
            )
        check_memory(self._branches, cases.class_count)
        return Node(cases.counts, test, candidates=self._worth_keeping(candidates))

    def stump(self, test: Test, tally: Floats) -> Tree | None:
        """What a test would do, if anyone wants to see."""
        if not self.trace.wants_candidates:
            return None
        return flatten(Node(tally.sum(axis=0), test, [Node(counts) for counts in tally]))

    def record(self, root: Node) -> Tree:
        """Put the tree, as it was grown, in the trace."""
        for number, node in enumerate(breadth_first(root)):
            node.number = number
            if node.candidates:
                self.trace.candidates[number] = list(node.candidates)
        self.trace.grown = flatten(root)
        return self.trace.grown

    def _worth_keeping(self, candidates: Sequence[Candidate]) -> Sequence[Candidate]:
        return candidates if self.trace.wants_candidates else ()


def flatten(root: Node, shares_gaps: bool = False) -> Tree:
    nodes = breadth_first(root)
    parent, takes_gaps, routes = [NONE], [False], []
    for number, node in enumerate(nodes):
        if node.test is not None:
            for branch in range(node.test.branch_count):
                for_gaps = node.test.last_takes_gaps and branch == node.test.branch_count - 1
                if math.isnan(node.test.threshold) and not for_gaps:
                    routes.append((len(parent), branch))
                parent.append(number)
                takes_gaps.append(for_gaps)

    counts = np.array([node.counts for node in nodes])
    weight = counts.sum(axis=1)
    for empty in np.flatnonzero(weight == 0):  # a branch that no case took answers as its parent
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


def breadth_first(root: Node) -> list[Node]:
    nodes = [root]
    for node in nodes:
        nodes += node.children
    return nodes
