"""C4.5's error-based pruning: keep what a pessimist would expect to make the fewest errors."""

import math
from dataclasses import dataclass, field
from hashlib import blake2b
from statistics import NormalDist

from guesswho.learn.multiway.cases import TINY, Cases
from guesswho.learn.multiway.nodes import Node, breadth_first
from guesswho.learn.multiway.recursion import Recursive
from guesswho.learn.trace import Pruning

_LEEWAY = 0.1 + TINY  # a simpler tree wins even if it expects this many more errors


def expected_errors(weight: float, errors: float, confidence: float) -> float:
    """The upper confidence limit on the errors of a leaf, given those that it made in training."""
    if weight < TINY:
        return 0.0
    if errors < 1:
        # The normal curve is a poor guide here. The limit is exact at 0; draw a line from there.
        at_none = weight * (1 - math.pow(confidence, 1 / weight))
        return at_none + errors * (max(1.0, expected_errors(weight, 1, confidence)) - at_none)
    if errors + 0.5 >= weight:
        return weight
    z = -NormalDist().inv_cdf(confidence)
    rate = (errors + 0.5) / weight
    margin = z * math.sqrt(rate * (1 - rate) / weight + (z / (2 * weight)) ** 2)
    return weight * (rate + z * z / (2 * weight) + margin) / (1 + z * z / weight)


@dataclass
class Pruner:
    confidence: float
    may_raise: bool
    prunings: list[Pruning]
    _estimates: dict[Node, tuple[bytes, float]] = field(default_factory=dict)

    def prune(self, node: Node, cases: Cases) -> Recursive[float]:
        """Prune from the leaves up, and return the errors expected of what is left."""
        node.counts = cases.counts  # they change when a subtree is raised
        as_leaf = self._as_leaf(cases)
        if node.test is None:
            return as_leaf

        as_it_is, largest, most = 0.0, node, 0.0
        for child, branch in zip(node.children, cases.split(node.test), strict=True):
            as_it_is += yield self.prune(child, branch)
            if branch.weight > most - TINY:
                largest, most = child, branch.weight
        as_largest: float = (yield self._expected(largest, cases)) if self.may_raise else math.inf

        if as_leaf < min(as_it_is, as_largest) + _LEEWAY:
            self._record(node, Node(node.counts), as_it_is, as_leaf)
            node.test, node.children = None, []
            return as_leaf
        if as_largest < as_it_is + _LEEWAY:
            self._record(node, largest, as_it_is, as_largest)
            node.test, node.children = largest.test, largest.children
            as_it_is = yield self.prune(node, cases)
        self._estimates[node] = _fingerprint(cases), as_it_is
        return as_it_is

    def _expected(self, node: Node, cases: Cases) -> Recursive[float]:
        """The errors expected of a subtree, if it were given these cases."""
        if node.test is None:
            return self._as_leaf(cases)
        # Raising adds cases to some of a subtree only. Without this, a deep tree takes minutes.
        its_own, verdict = self._estimates[node]
        if its_own == _fingerprint(cases):
            return verdict
        total = 0.0
        for child, branch in zip(node.children, cases.split(node.test), strict=True):
            total += yield self._expected(child, branch)
        return total

    def _as_leaf(self, cases: Cases) -> float:
        return expected_errors(cases.weight, cases.errors, self.confidence)

    def _record(self, node: Node, successor: Node, before: float, after: float) -> None:
        assert node.test is not None
        removed = _leaf_count(node) - _leaf_count(successor)
        raised = successor.test.feature if successor.test else None
        self.prunings.append(
            Pruning(node.number, node.test.feature, removed, before, after, raised)
        )


def _fingerprint(cases: Cases) -> bytes:
    """Equal for the same rows with the same weights, and far smaller than they are."""
    return blake2b(cases.rows.tobytes() + cases.weights.tobytes(), digest_size=16).digest()


def _leaf_count(root: Node) -> int:
    return sum(node.test is None for node in breadth_first(root))
