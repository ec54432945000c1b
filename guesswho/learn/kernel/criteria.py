"""The impurity of nodes, and the loss of every way to cut them.

The measures are those of `guesswho.information`, for many sets at once. A set's *loss* is its
weight times its impurity, and a split's loss is that of its two sides: the lowest wins.

Weights are integers. `most_weight` bounds their sum, or is None if they are fractional (`units`).
"""

from abc import ABC, abstractmethod
from collections.abc import Callable

import numpy as np

from guesswho.learn.arrays import Array, Floats, Ints, ranges
from guesswho.learn.kernel.runs import Runs

_FIXED_POINT = 2.0**32  # fractions are multiplied by this and rounded, so that their sums are exact


class Criterion(ABC):
    """A measure of how mixed the targets of a set of rows are."""

    class_count = 0  # none in regression

    @abstractmethod
    def describe(self, nodes: Runs, targets: Array, weights: Ints) -> tuple[Floats, Floats, Array]:
        """Each node's value and impurity, and each row's target as it is summed: its label."""

    @abstractmethod
    def cut_losses(self, trials: Runs, labels: Ints, weights: Ints) -> Floats:
        """For each row, the loss of cutting its run just after it."""

    @abstractmethod
    def tally(self, sets: Runs, labels: Ints, weights: Ints) -> Ints:
        """Totals that can be added when sets are joined. There is a column for each set."""

    @abstractmethod
    def loss(self, tallies: Ints, weight: Ints) -> Floats:
        """The loss of the sets that have these totals and weights."""


class SquaredError(Criterion):
    """The loss is Σy² − (Σy)²/n. No split changes Σy², so it is left out."""

    def __init__(self, most_weight: int | None = 1) -> None:
        self._is_fractional = most_weight is None

    def describe(self, nodes: Runs, targets: Array, weights: Ints) -> tuple[Floats, Floats, Array]:
        weight = nodes.sums(weights)
        # Measured from one of themselves, equal targets have a variance of exactly 0.
        first = targets[nodes.starts]
        mean = first + nodes.sums(weights * (targets - nodes.spread(first))) / weight
        deviations = targets - nodes.spread(mean)
        variance = nodes.sums(weights * deviations**2) / weight
        scale = _FIXED_POINT / np.sqrt(np.where(variance > 0, variance, 1))
        labels = deviations * nodes.spread(scale)
        if self._is_fractional:  # the weights are in fixed point already, and both cannot be
            return mean[:, None], variance, labels / _FIXED_POINT
        return mean[:, None], variance, np.rint(labels).astype(np.int64)

    def cut_losses(self, trials: Runs, labels: Ints, weights: Ints) -> Floats:
        left, right = trials.sums_either_side(self._weighted(labels, weights))
        left_weight, right_weight = trials.sums_either_side(weights)
        losses = self.loss(left[None], left_weight)
        losses += self.loss(right[None], right_weight)
        return losses

    def tally(self, sets: Runs, labels: Ints, weights: Ints) -> Ints:
        return sets.sums(self._weighted(labels, weights))[None]

    def _weighted(self, labels: Array, weights: Ints) -> Ints:
        products: Ints = weights * labels
        return np.rint(products).astype(np.int64) if self._is_fractional else products

    def loss(self, tallies: Ints, weight: Ints) -> Floats:
        losses: Floats = tallies[0].astype(float)
        losses *= -losses
        losses /= weight
        return losses


class _ClassCriterion(Criterion):
    """A loss that depends on a set's weight, and on a sum with one term for each class."""

    def __init__(self, class_count: int, most_weight: int | None) -> None:
        self.class_count, self._is_fractional = class_count, most_weight is None

    @abstractmethod
    def _term(self, class_weight: Ints) -> Ints: ...

    @abstractmethod
    def _loss(self, sum_of_terms: Ints, weight: Ints) -> Floats: ...

    def describe(self, nodes: Runs, targets: Array, weights: Ints) -> tuple[Floats, Floats, Ints]:
        counts, weight = self.tally(nodes, targets, weights), nodes.sums(weights)
        return (counts / weight).T, self._impurity(counts, weight), targets

    def _impurity(self, counts: Ints, weight: Ints) -> Floats:
        impurity: Floats = self.loss(counts, weight) / weight
        if self._is_fractional:  # rounding must not make a pure node look mixed
            impurity = np.where(counts.max(axis=0) == weight, 0.0, impurity.clip(min=0))
        return impurity

    def tally(self, sets: Runs, labels: Ints, weights: Ints) -> Ints:
        cells = labels.astype(np.int64) * len(sets) + sets.owners()
        counts = np.bincount(cells, weights, self.class_count * len(sets))
        return counts.astype(np.int64).reshape(self.class_count, len(sets))

    def loss(self, tallies: Ints, weight: Ints) -> Floats:
        return self._loss(self._term(tallies).sum(axis=0), weight)

    def cut_losses(self, trials: Runs, labels: Ints, weights: Ints) -> Floats:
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
            left = trials.sums_so_far(term(own_left) - term(own_left - weights))
            _, right = trials.sums_either_side(term(own_right + weights) - term(own_right))
        return self._loss(left, left_weight) + self._loss(right, right_weight)


class Gini(_ClassCriterion):
    """The loss is n − Σc²/n, where c is the weight of a class."""

    def _term(self, class_weight: Ints) -> Ints:
        if self._is_fractional:  # the square would overflow
            return (np.square(class_weight, dtype=float) / _FIXED_POINT).astype(np.int64)
        return class_weight * class_weight

    def _loss(self, sum_of_terms: Ints, weight: Ints) -> Floats:
        squares = sum_of_terms * _FIXED_POINT if self._is_fractional else sum_of_terms
        return weight - squares / weight

    def cut_losses(self, trials: Runs, labels: Ints, weights: Ints) -> Floats:
        if self.class_count == 2:  # then Gini is twice the variance of the labels, which is quicker
            return SquaredError().cut_losses(trials, labels, weights)
        has_few_tallies = self.class_count * len(trials) <= 4 * len(labels)
        if has_few_tallies and not self._is_fractional and (weights == 1).all():
            return self._unweighted_cut_losses(trials, labels)
        return super().cut_losses(trials, labels, weights)

    def _unweighted_cut_losses(self, trials: Runs, labels: Ints) -> Floats:
        """The same in half the time. As the cut passes a row with k of its class before it, out of
        c in all, the left's Σc² grows by 2k + 1, and the right's by 2k + 1 − 2c."""
        cells = trials.spread(np.arange(len(trials)) * self.class_count) + labels
        totals = np.bincount(cells, minlength=len(trials) * self.class_count)
        by_class = totals.reshape(len(trials), -1).T.ravel()
        steps = np.empty_like(cells)
        steps[np.argsort(labels, kind="stable")] = 2 * ranges(0 * by_class, by_class) + 1
        left = trials.sums_so_far(steps)
        right = np.cumsum(steps - (2 * totals).take(cells))
        right -= trials.spread(right[trials.ends - 1])
        left_size = ranges(np.ones_like(trials.sizes), trials.sizes)
        right_size = trials.spread(trials.sizes) - left_size
        return self._loss(left, left_size) + self._loss(right, right_size)


class Entropy(_ClassCriterion):
    """The loss is n log₂ n − Σ c log₂ c. For whole weights, the logarithms come from a table."""

    def __init__(self, class_count: int, most_weight: int | None) -> None:
        super().__init__(class_count, most_weight)
        n = np.arange((most_weight or 0) + 1)
        self._n_log_n: Ints = np.rint(n * np.log2(n.clip(1)) * _FIXED_POINT).astype(np.int64)

    def _term(self, class_weight: Ints) -> Ints:
        if self._is_fractional:
            terms: Floats = class_weight * np.log2(class_weight.clip(min=1))
            return terms.astype(np.int64)
        return self._n_log_n[class_weight]

    def _loss(self, sum_of_terms: Ints, weight: Ints) -> Floats:
        return (self._term(weight) - sum_of_terms) / (1.0 if self._is_fractional else _FIXED_POINT)


class Misclassification(Gini):
    """The loss is n − max c. Most splits leave that as it was, so Gini breaks the ties."""

    def __init__(self, class_count: int, most_weight: int | None) -> None:
        super().__init__(class_count, most_weight)
        self._tie_break = 1 / (most_weight or 1e7)  # keeps Gini's part below one error

    def _impurity(self, counts: Ints, weight: Ints) -> Floats:
        impurity: Floats = 1 - counts.max(axis=0) / weight
        return impurity

    def loss(self, tallies: Ints, weight: Ints) -> Floats:
        errors: Ints = weight - tallies.max(axis=0)
        return errors + self._tie_break * super().loss(tallies, weight)

    def cut_losses(self, trials: Runs, labels: Ints, weights: Ints) -> Floats:
        own_left, own_right = _own_class_either_side(trials, labels, weights)
        from_the_end = Runs(trials.sizes[::-1]).maxima_so_far((own_right + weights)[::-1])
        majorities = trials.maxima_so_far(own_left) + np.roll(from_the_end[::-1], -1)
        errors = trials.spread(trials.sums(weights)) - majorities
        losses: Floats = errors + self._tie_break * super().cut_losses(trials, labels, weights)
        return losses


def _own_class_either_side(trials: Runs, labels: Ints, weights: Ints) -> tuple[Ints, Ints]:
    """For a cut after each row, the weight of that row's class to the left and to the right."""
    by_class = np.argsort(labels, kind="stable")  # a radix sort, as labels have 16 bits at most
    classmates = Runs.of_equal(labels[by_class], trials.owners()[by_class])
    left, right = np.empty_like(weights), np.empty_like(weights)
    left[by_class], right[by_class] = classmates.sums_either_side(weights[by_class])
    return left, right


CLASS_CRITERIA: dict[str, Callable[[int, int | None], Criterion]] = {
    "gini": Gini,
    "entropy": Entropy,
    "log_loss": Entropy,  # scikit-learn's other name for it
    "misclassification": Misclassification,
}
