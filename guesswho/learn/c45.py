"""C4.5, release 8 (Quinlan, 1993 and 1996), a decision tree learner that extends ID3.

It adds the gain ratio, thresholds on numbers, missing values and error-based pruning. `c45` grows
the tree, `C45Splitter` chooses each test, and `C45Pruner` prunes the result. Where the book leaves
details open, such as the small constants, this follows Weka's implementation, J48. The recursive
functions call themselves with `yield`, which `multiway.run` explains.
"""

from __future__ import annotations

import math
from collections.abc import Iterable
from dataclasses import dataclass, field
from hashlib import blake2b
from statistics import NormalDist, fmean

import numpy as np

from guesswho.information import entropy
from guesswho.learn import parameters
from guesswho.learn.arrays import Array, Floats, Ints
from guesswho.learn.data.dataset import Dataset
from guesswho.learn.estimator import Classifier, SingleTree
from guesswho.learn.multiway import (
    TOLERANCE,
    Cases,
    LinkedNode,
    NodeTest,
    Recursive,
    TreeBuilder,
    breadth_first,
    flatten,
    gain_of,
    run,
)
from guesswho.learn.trace import (
    MAX_ALTERNATIVES,
    AlternativeSplit,
    CandidateSplit,
    FitTrace,
    PruningStep,
)
from guesswho.learn.tree import Tree

# A simpler tree wins even if it is expected to make this many more errors.
_PRUNING_MARGIN = 0.1 + TOLERANCE


def c45(
    cases: Cases, splitter: C45Splitter, depth_left: float, builder: TreeBuilder
) -> Recursive[tuple[LinkedNode, float]]:
    """Grow an unpruned C4.5 tree. Return its root and the weight of the rows it misclassifies."""
    if (
        cases.errors < TOLERANCE
        or cases.weight < 2 * splitter.min_cases - TOLERANCE
        or depth_left == 0
    ):
        return builder.leaf(cases), cases.errors
    test, candidates = splitter.choose(cases)
    if test is None:
        return builder.leaf(cases, candidates), cases.errors

    node, errors = builder.internal_node(cases, test, candidates), 0.0
    for branch in cases.split(test):
        child, child_errors = yield c45(branch, splitter, depth_left - 1, builder)
        node.children.append(child)
        errors += child_errors
    if errors >= cases.errors - 1e-3:  # The whole subtree does no better than one leaf.
        node.test, node.children = None, []
    return node, errors


@dataclass(eq=False, repr=False, kw_only=True)
class C45Classifier(SingleTree, Classifier):
    """A C4.5 decision tree, for categorical and numeric features with missing values.

    It also takes the parameters of `ID3Classifier`.

    Args:
        confidence: The confidence level for pruning, at most 0.5. A lower value prunes more.
        min_samples_leaf: The fewest rows that at least two branches of a test must each have.
        prune: Whether to prune the tree after growing it.
        subtree_raising: Whether pruning may replace a node with its largest branch.

    >>> C45Classifier().fit([[1], [2], [8], [9]], ["low", "low", "high", "high"]).predict([[7]])
    array(['high'], dtype=object)
    """

    confidence: float = 0.25
    min_samples_leaf: int = 2
    prune: bool = True
    subtree_raising: bool = True
    max_depth: int | None = None

    _pruning_cost_name = "expected errors"

    def _fit_trees(self, data: Dataset, targets: Array, trace: FitTrace) -> list[Tree]:
        min_cases = parameters.integer("min_samples_leaf", self.min_samples_leaf, 1)
        depth = parameters.limit("max_depth", self.max_depth)
        if not 0 < parameters.not_negative("confidence", self.confidence) <= 0.5:
            parameters.refuse("confidence", self.confidence, "above 0 and at most 0.5")

        cases = Cases.of(data, targets, len(self.classes_))
        builder = TreeBuilder(cases, trace)
        root, _ = run(c45(cases, C45Splitter(cases, min_cases, builder), depth, builder))
        builder.record(root)
        if self.prune:
            run(C45Pruner(self.confidence, self.subtree_raising, trace.prunings).prune(root, cases))
        return [flatten(root, shares_gaps=True)]


class C45Splitter:
    """Chooses how to split each node of a C4.5 decision tree, by gain ratio.

    At least two branches of a split must each receive `min_cases` training rows.
    """

    def __init__(self, all_cases: Cases, min_cases: int, builder: TreeBuilder) -> None:
        self.min_cases, self.builder = min_cases, builder
        data = all_cases.data
        self._features = data.features
        self._values = [np.unique(column[~np.isnan(column)]) for column in data.cells.T]
        # A feature with nearly as many values as rows has a huge gain, which would raise the
        # average above the gain of every other feature. It is left out of the average, unless all
        # the features are like that.
        self._in_average = {
            index
            for index, each in enumerate(data.features)
            if len(each.categories or ()) < 0.3 * len(data) - TOLERANCE
        } or set(range(len(data.features)))

    def choose(self, cases: Cases) -> tuple[NodeTest | None, list[CandidateSplit]]:
        """Return the best way to split a node's rows, or None, and each feature's best split.

        The best way has the highest gain ratio among those with at least the average information
        gain.
        """
        splits = [
            self._by_threshold(cases, index)
            if feature.categories is None
            else self._by_category(cases, NodeTest(index, len(feature.categories)))
            for index, feature in enumerate(self._features)
        ]
        tests, candidates = [test for test, _ in splits], [each for _, each in splits]
        gains = [each.gain for test, each in splits if test and test.feature in self._in_average]
        average = fmean(gains) if gains else np.inf
        for index, each in enumerate(candidates):
            if not each.ruled_out and each.gain < average - 1e-3:
                ruled_out = f"below the average gain, {average:.3f}" if gains else "too many values"
                candidates[index] = each._replace(ruled_out=ruled_out)
        best = _first_best(0.0 if each.ruled_out else each.ratio for each in candidates)
        return None if best is None else tests[best], candidates

    def _by_category(self, cases: Cases, test: NodeTest) -> tuple[NodeTest | None, CandidateSplit]:
        """Score the split of a node's training rows into a branch for each category.

        Return `test`, or None if fewer than two branches are large enough, and the score.
        """
        table = cases.contingency_table(test)
        if np.count_nonzero(table.sum(axis=1) > self.min_cases - TOLERANCE) < 2:
            return None, self._too_few(test.feature, self.min_cases)
        return test, self._evaluate(cases, test, table)

    def _by_threshold(self, cases: Cases, feature: int) -> tuple[NodeTest | None, CandidateSplit]:
        """Find the best threshold at which to split a node's rows by a numeric feature.

        Return that split, or None if no threshold is acceptable, and its score.
        """
        cells = cases.cells(feature)
        # Missing values sort last, and are dropped.
        order = np.argsort(cells)[: np.count_nonzero(~np.isnan(cells))]
        cells, labels, weights = cells[order], cases.labels[order], cases.weights[order]

        # Each side needs a tenth of the average weight per class, but never more than 25 cases.
        tenth = 0.1 * weights.sum() / cases.class_count
        minimum = self.min_cases if tenth <= self.min_cases else min(tenth, 25)
        left = np.cumsum(weights)[:-1]
        large_enough = np.minimum(left, weights.sum() - left) > minimum - TOLERANCE
        resolution = self._resolution(feature)
        cuts = np.flatnonzero(large_enough & (cells[:-1] + resolution < cells[1:]))
        if not len(cuts):
            return None, self._too_few(feature, minimum)

        gains = _weighted_gains(labels, weights, cuts) / cases.weight
        cut = cuts[_first_best(gains.tolist()) or 0]
        test = NodeTest(feature, 2, self._threshold(feature, cells[cut], cells[cut + 1]))
        # Release 8 subtracts the bits needed to say which threshold was chosen (a minimum
        # description length penalty).
        candidate = self._evaluate(
            cases, test, cases.contingency_table(test), np.log2(len(cuts)) / cases.weight
        )
        if self.builder.trace.wants_candidates and len(cuts) <= MAX_ALTERNATIVES:
            thresholds = (self._threshold(feature, cells[each], cells[each + 1]) for each in cuts)
            candidate = candidate._replace(
                alternatives=list(map(AlternativeSplit, thresholds, gains.tolist()))
            )
        if candidate.gain < TOLERANCE:
            return None, candidate._replace(ruled_out="no gain after the penalty")
        return test, candidate

    def _evaluate(
        self, cases: Cases, test: NodeTest, table: Floats, penalty: float = 0.0
    ) -> CandidateSplit:
        """Compute a split's information gain and split information from its class counts.

        `table` has the weight of each class in each branch. Only rows with a known value contribute
        to the gain. In the split information, those with a missing value count as one more branch.
        """
        sizes = table.sum(axis=1)
        known = float(sizes.sum())
        return CandidateSplit(
            test.feature,
            gain=known / cases.weight * gain_of(table) - float(penalty),
            stump=self.builder.stump(test, table),
            penalty=float(penalty),
            split_information=entropy([*sizes[sizes > 0].tolist(), cases.weight - known]),
        )

    def _too_few(self, feature: int, minimum: float) -> CandidateSplit:
        """Return a candidate split that is ruled out because its branches are too small."""
        return CandidateSplit(
            feature, 0.0, ruled_out=f"no two branches with {minimum:.3g} or more rows"
        )

    def _resolution(self, feature: int) -> float:
        """Return the difference below which two values of a numeric feature count as equal.

        It is 0.00001, or less for a feature whose whole range is very small.
        """
        values = self._values[feature]
        return min(1e-5, float(values[-1] / 1000 - values[0] / 1000)) if len(values) else 0.0

    def _threshold(self, feature: int, low: float, high: float) -> float:
        """Return the threshold for a cut between two values of a feature.

        It is the largest value in the whole training set that is not above their midpoint.
        """
        values = self._values[feature]
        middle = low / 2 + high / 2 + self._resolution(feature) / 10
        found = values[np.searchsorted(values, middle, side="right") - 1]
        return float(found if found < high else low)


def _first_best(scores: Iterable[float]) -> int | None:
    """Return the index of the highest score, or None if none is clearly above 0.

    Of scores that are equal within `TOLERANCE`, the first wins.
    """
    best, to_beat = None, TOLERANCE
    for index, score in enumerate(scores):
        if score > to_beat:
            best, to_beat = index, score + TOLERANCE
    return best


def _weighted_gains(labels: Ints, weights: Floats, cuts: Ints) -> Floats:
    """Return information gain × total weight for splitting sorted rows after each of `cuts`.

    It uses n × entropy = n log n − Σ c log c, where c is the weight of each class and n is their
    sum.
    """

    def saved(item_weights: Floats) -> Floats:
        running = np.cumsum(item_weights)
        left, whole = running[cuts], running[-1:]
        return _x_log_x(whole) - _x_log_x(left) - _x_log_x(whole - left)

    classes = np.flatnonzero(np.bincount(labels))
    return saved(weights) - sum(saved(weights * (labels == each)) for each in classes)


def _x_log_x(x: Floats) -> Floats:
    """Return x log₂ x for each element, taking it to be 0 at 0."""
    product: Floats = x * np.log2(np.maximum(x, TOLERANCE))
    return product


@dataclass
class C45Pruner:
    """C4.5's error-based pruning, which minimises a pessimistic estimate of the errors.

    A subtree may be replaced by a leaf or, with subtree raising, by its own largest branch. Each
    replacement is appended to `prunings`.
    """

    confidence: float
    subtree_raising: bool
    prunings: list[PruningStep]
    _estimates: dict[LinkedNode, tuple[bytes, float]] = field(default_factory=dict)

    def prune(self, node: LinkedNode, cases: Cases) -> Recursive[float]:
        """Prune a subtree in place, from the leaves up, and return its estimated errors."""
        node.counts = cases.counts  # The counts change when a subtree is raised.
        as_leaf = self._as_leaf(cases)
        if node.test is None:
            return as_leaf

        as_subtree, largest, largest_weight = 0.0, node, 0.0
        for child, branch in zip(node.children, cases.split(node.test), strict=True):
            as_subtree += yield self.prune(child, branch)
            if branch.weight > largest_weight - TOLERANCE:
                largest, largest_weight = child, branch.weight
        as_largest: float = (
            (yield self._expected(largest, cases)) if self.subtree_raising else math.inf
        )

        if as_leaf < min(as_subtree, as_largest) + _PRUNING_MARGIN:
            self._record(node, LinkedNode(node.counts), as_subtree, as_leaf)
            node.test, node.children = None, []
            return as_leaf
        if as_largest < as_subtree + _PRUNING_MARGIN:
            self._record(node, largest, as_subtree, as_largest)
            node.test, node.children = largest.test, largest.children
            as_subtree = yield self.prune(node, cases)
        self._estimates[node] = _fingerprint(cases), as_subtree
        return as_subtree

    def _expected(self, node: LinkedNode, cases: Cases) -> Recursive[float]:
        """Return the estimated errors of an already pruned subtree if these rows reached it."""
        if node.test is None:
            return self._as_leaf(cases)
        # Raising a subtree adds cases to only some of its nodes, so the others reuse their
        # estimates. Without this cache, a deep tree takes minutes.
        fingerprint, estimate = self._estimates[node]
        if fingerprint == _fingerprint(cases):
            return estimate
        total = 0.0
        for child, branch in zip(node.children, cases.split(node.test), strict=True):
            total += yield self._expected(child, branch)
        return total

    def _as_leaf(self, cases: Cases) -> float:
        """Return the estimated errors of a single leaf that holds these training rows."""
        return expected_errors(cases.weight, cases.errors, self.confidence)

    def _record(self, node: LinkedNode, successor: LinkedNode, before: float, after: float) -> None:
        """Record that pruning replaces `node` by `successor`, with the errors of each."""
        assert node.test is not None
        removed = _leaf_count(node) - _leaf_count(successor)
        raised = successor.test.feature if successor.test else None
        self.prunings.append(
            PruningStep(node.number, node.test.feature, removed, before, after, raised)
        )


def expected_errors(weight: float, errors: float, confidence: float) -> float:
    """Return C4.5's pessimistic estimate of a leaf's errors on new data.

    It is the upper confidence limit for a leaf that has `weight` training rows and misclassifies
    `errors` of them.
    """
    if weight < TOLERANCE:
        return 0.0
    if errors < 1:
        # The normal approximation is poor here. Interpolate between the exact limit for no errors
        # and the limit for one.
        at_none = weight * (1 - math.pow(confidence, 1 / weight))
        return at_none + errors * (max(1.0, expected_errors(weight, 1, confidence)) - at_none)
    if errors + 0.5 >= weight:
        return weight
    z = -NormalDist().inv_cdf(confidence)
    rate = (errors + 0.5) / weight
    margin = z * math.sqrt(rate * (1 - rate) / weight + (z / (2 * weight)) ** 2)
    return weight * (rate + z * z / (2 * weight) + margin) / (1 + z * z / weight)


def _fingerprint(cases: Cases) -> bytes:
    """Return a short hash of a node's training rows and weights, to recognise them later."""
    return blake2b(cases.rows.tobytes() + cases.weights.tobytes(), digest_size=16).digest()


def _leaf_count(root: LinkedNode) -> int:
    return sum(node.test is None for node in breadth_first(root))
