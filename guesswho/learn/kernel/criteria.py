"""Splitting criteria: the impurity of tree nodes, and the loss of every way to cut them in two.

The measures are those of `guesswho.information`, computed for many sets of rows at once. The *loss*
of a set is its weight times its impurity. The loss of a split is the sum for its two sides, and the
lowest wins.

Row weights are always passed as integers. A criterion's `max_weight` bounds their sum, or is None
if they are fractional weights scaled by `segments.to_integer_units`.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable

import numpy as np

from guesswho.learn.arrays import Array, Floats, Ints, ranges
from guesswho.learn.kernel.segments import Segments

# Fractions are multiplied by this and rounded, so that their sums are exact.
_FIXED_POINT = 2.0**32


class Criterion(ABC):
    """An impurity measure that scores a tree's splits by how mixed their targets are."""

    class_count = 0  # It stays 0 in regression.

    @abstractmethod
    def describe(
        self, nodes: Segments, targets: Array, weights: Ints
    ) -> tuple[Floats, Floats, Array]:
        """Return each tree node's prediction, each node's impurity, and each row's encoded target.

        `nodes` divides the rows among the nodes. The encoded targets are what the other methods
        take as `labels`: a class index or, in regression, a scaled deviation from the node's mean.
        """

    @abstractmethod
    def cut_losses(self, trials: Segments, labels: Ints, weights: Ints) -> Floats:
        """Return the loss (weight × impurity) that each possible split of some tree nodes leaves.

        `labels` and `weights` list the rows of one node after another, each sorted by a feature,
        and `trials` says where each node starts and ends. Element i of the result is for the split
        that sends row i and the earlier rows of its node left, and the later ones right.
        """

    @abstractmethod
    def statistics(self, sets: Segments, labels: Ints, weights: Ints) -> Ints:
        """Return a column of sufficient statistics, such as class weights, for each set of rows.

        The statistics of a union of sets are the sum of theirs.
        """

    @abstractmethod
    def loss(self, totals: Ints, weight: Ints) -> Floats:
        """Return the weight × impurity of each set of rows, from its summed targets and weight."""


class SquaredError(Criterion):
    """The squared-error splitting criterion for regression trees.

    The loss is Σy² − (Σy)²/n. No split changes Σy², so that term is left out.
    """

    def __init__(self, max_weight: int | None = 1) -> None:
        self._is_fractional = max_weight is None

    def describe(
        self, nodes: Segments, targets: Array, weights: Ints
    ) -> tuple[Floats, Floats, Array]:
        weight = nodes.sums(weights)
        # Subtracting a node's first target gives equal targets a variance of exactly 0.
        first = targets[nodes.starts]
        mean = first + nodes.sums(weights * (targets - nodes.spread(first))) / weight
        deviations = targets - nodes.spread(mean)
        variance = nodes.sums(weights * deviations**2) / weight
        scale = _FIXED_POINT / np.sqrt(np.where(variance > 0, variance, 1))
        labels = deviations * nodes.spread(scale)
        # The weights are already in fixed point, and the product of two such numbers would
        # overflow.
        if self._is_fractional:
            return mean[:, None], variance, labels / _FIXED_POINT
        return mean[:, None], variance, np.rint(labels).astype(np.int64)

    def cut_losses(self, trials: Segments, labels: Ints, weights: Ints) -> Floats:
        left, right = trials.sums_either_side(self._weighted(labels, weights))
        left_weight, right_weight = trials.sums_either_side(weights)
        losses = self.loss(left[None], left_weight)
        losses += self.loss(right[None], right_weight)
        return losses

    def statistics(self, sets: Segments, labels: Ints, weights: Ints) -> Ints:
        return sets.sums(self._weighted(labels, weights))[None]

    def _weighted(self, labels: Array, weights: Ints) -> Ints:
        """Return each row's scaled target times its weight, as an integer to keep sums exact."""
        products: Ints = weights * labels
        return np.rint(products).astype(np.int64) if self._is_fractional else products

    def loss(self, totals: Ints, weight: Ints) -> Floats:
        losses: Floats = totals[0].astype(float)
        np.square(losses, out=losses)
        losses /= weight
        return np.negative(losses, out=losses)


class _ClassCriterion(Criterion):
    """The base class of the impurity measures that score a classification tree's splits.

    Each computes the weight × impurity of a set of rows from the set's weight, and from a sum that
    has one term for each class.
    """

    def __init__(self, class_count: int, max_weight: int | None) -> None:
        self.class_count, self._is_fractional = class_count, max_weight is None

    @abstractmethod
    def _term(self, class_weight: Ints) -> Ints:
        """Return what a class with this total weight adds to the sum in the impurity formula."""

    @abstractmethod
    def _loss(self, sum_of_terms: Ints, weight: Ints) -> Floats:
        """Return weight × impurity for each set of rows, from its weight and per-class sum.

        That sum adds up, over the classes, what each contributes to the impurity formula.
        """

    def describe(
        self, nodes: Segments, targets: Array, weights: Ints
    ) -> tuple[Floats, Floats, Ints]:
        counts, weight = self.statistics(nodes, targets, weights), nodes.sums(weights)
        return (counts / weight).T, self._impurity(counts, weight), targets

    def _impurity(self, counts: Ints, weight: Ints) -> Floats:
        """Return the impurity of each set of rows, given its class weights and its total weight."""
        impurity: Floats = self.loss(counts, weight) / weight
        if self._is_fractional:  # Rounding must not make a pure node look mixed.
            impurity = np.where(counts.max(axis=0) == weight, 0.0, impurity.clip(min=0))
        return impurity

    def statistics(self, sets: Segments, labels: Ints, weights: Ints) -> Ints:
        cells = labels.astype(np.int64) * len(sets) + sets.segment_ids()
        counts = np.bincount(cells, weights, self.class_count * len(sets))
        return counts.astype(np.int64).reshape(self.class_count, len(sets))

    def loss(self, totals: Ints, weight: Ints) -> Floats:
        return self._loss(self._term(totals).sum(axis=0), weight)

    def cut_losses(self, trials: Segments, labels: Ints, weights: Ints) -> Floats:
        left_weight, right_weight = trials.sums_either_side(weights)
        term = self._term
        left: Ints
        right: Ints
        if self.class_count == 2:
            left_ones, right_ones = trials.sums_either_side(weights * labels)
            left = term(left_ones) + term(left_weight - left_ones)
            right = term(right_ones) + term(right_weight - right_ones)
        else:
            # As the cut passes a row, only the terms of that row's class change. Summing those
            # changes takes no longer for a thousand classes than for three.
            own_left, own_right = _own_class_either_side(trials, labels, weights)
            left = trials.prefix_sums(term(own_left) - term(own_left - weights))
            _, right = trials.sums_either_side(term(own_right + weights) - term(own_right))
        return self._loss(left, left_weight) + self._loss(right, right_weight)


class Gini(_ClassCriterion):
    """The Gini splitting criterion. The loss is n − Σc²/n, for class weights c that add up to n."""

    def _term(self, class_weight: Ints) -> Ints:
        if self._is_fractional:  # The square would overflow as an integer.
            return (np.square(class_weight, dtype=float) / _FIXED_POINT).astype(np.int64)
        return class_weight * class_weight

    def _loss(self, sum_of_terms: Ints, weight: Ints) -> Floats:
        squares = sum_of_terms * _FIXED_POINT if self._is_fractional else sum_of_terms
        return weight - squares / weight

    def cut_losses(self, trials: Segments, labels: Ints, weights: Ints) -> Floats:
        # With two classes, the Gini impurity is twice the variance of the labels, which is quicker
        # to compute.
        if self.class_count == 2:
            return SquaredError().cut_losses(trials, labels, weights)
        has_few_counts = self.class_count * len(trials) <= 4 * len(labels)
        if has_few_counts and not self._is_fractional and (weights == 1).all():
            return self._unweighted_cut_losses(trials, labels)
        return super().cut_losses(trials, labels, weights)

    def _unweighted_cut_losses(self, trials: Segments, labels: Ints) -> Floats:
        """Return the loss (weight × Gini impurity) of splitting a tree node after each sorted row.

        This is `cut_losses` for unweighted rows, and is twice as fast as the general method. It
        keeps a running Σc² for each side, where c is a class's count on that side. Suppose that a
        class has n rows in the node, and k are on the left. Moving one more to the left adds 2k + 1
        to the left sum, and 2k + 1 − 2n to the right sum.
        """
        cells = trials.spread(np.arange(len(trials)) * self.class_count) + labels
        totals = np.bincount(cells, minlength=len(trials) * self.class_count)
        by_class = totals.reshape(len(trials), -1).T.ravel()
        steps = np.empty_like(cells)
        steps[np.argsort(labels, kind="stable")] = 2 * ranges(0 * by_class, by_class) + 1
        left = trials.prefix_sums(steps)
        right = np.cumsum(steps - (2 * totals).take(cells))
        right -= trials.spread(right[trials.ends - 1])
        left_size = ranges(np.ones_like(trials.sizes), trials.sizes)
        right_size = trials.spread(trials.sizes) - left_size
        return self._loss(left, left_size) + self._loss(right, right_size)


class Entropy(_ClassCriterion):
    """The entropy splitting criterion, which maximises information gain.

    The loss is n log₂ n − Σ c log₂ c, for class weights c that add up to n. For integer weights,
    the logarithms come from a table.
    """

    def __init__(self, class_count: int, max_weight: int | None) -> None:
        super().__init__(class_count, max_weight)
        n = np.arange((max_weight or 0) + 1)
        self._n_log_n: Ints = np.rint(n * np.log2(n.clip(1)) * _FIXED_POINT).astype(np.int64)

    def _term(self, class_weight: Ints) -> Ints:
        if self._is_fractional:
            terms: Floats = class_weight * np.log2(class_weight.clip(min=1))
            return terms.astype(np.int64)
        return self._n_log_n[class_weight]

    def _loss(self, sum_of_terms: Ints, weight: Ints) -> Floats:
        return (self._term(weight) - sum_of_terms) / (1.0 if self._is_fractional else _FIXED_POINT)


class Misclassification(Gini):
    """The splitting criterion that counts errors: the weight outside the majority class.

    Most splits leave that unchanged, so the Gini impurity breaks ties.
    """

    def __init__(self, class_count: int, max_weight: int | None) -> None:
        super().__init__(class_count, max_weight)
        # This keeps the Gini term smaller than one error.
        self._tie_break = 1 / (max_weight or 1e7)

    def _impurity(self, counts: Ints, weight: Ints) -> Floats:
        impurity: Floats = 1 - counts.max(axis=0) / weight
        return impurity

    def loss(self, totals: Ints, weight: Ints) -> Floats:
        errors: Ints = weight - totals.max(axis=0)
        return errors + self._tie_break * super().loss(totals, weight)

    def cut_losses(self, trials: Segments, labels: Ints, weights: Ints) -> Floats:
        own_left, own_right = _own_class_either_side(trials, labels, weights)
        from_the_end = Segments(trials.sizes[::-1]).prefix_maxima((own_right + weights)[::-1])
        majorities = trials.prefix_maxima(own_left) + np.roll(from_the_end[::-1], -1)
        errors = trials.spread(trials.sums(weights)) - majorities
        losses: Floats = errors + self._tie_break * super().cut_losses(trials, labels, weights)
        return losses


def _own_class_either_side(trials: Segments, labels: Ints, weights: Ints) -> tuple[Ints, Ints]:
    """Return, for each row, the total weight of its class up to and including it, and after it.

    Only rows in the same tree node count, and `trials` says where each node starts and ends. For
    one node with classes [0, 1, 0] and weights of 1, the results are [1, 1, 2] and [1, 0, 0].
    """
    # NumPy uses a radix sort here, because the labels have at most 16 bits.
    by_class = np.argsort(labels, kind="stable")
    same_class = Segments.of_equal(labels[by_class], trials.segment_ids()[by_class])
    left, right = np.empty_like(weights), np.empty_like(weights)
    left[by_class], right[by_class] = same_class.sums_either_side(weights[by_class])
    return left, right


CLASS_CRITERIA: dict[str, Callable[[int, int | None], Criterion]] = {
    "gini": Gini,
    "entropy": Entropy,
    "log_loss": Entropy,  # This is scikit-learn's other name for it.
    "misclassification": Misclassification,
}
