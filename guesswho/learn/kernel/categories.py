"""Splits on subsets of categories, as cuts along an order.

Each node gives its categories an order in which a good subset comes first. From there on, a
category is searched just as a number is.
"""

from typing import NamedTuple

import numpy as np

from guesswho.learn.arrays import Floats, Ints, ranges
from guesswho.learn.kernel.criteria import Criterion
from guesswho.learn.kernel.runs import Runs

MOST_FOR_EVERY_SUBSET = 12  # categories in one node; they have 2,047 splits
_TALLIES_AT_ONCE = 500_000


class LeafLimits(NamedTuple):
    """The least that each side of a split must have."""

    rows: int
    weights: Floats  # for each trial


def order_categories(
    trials: Runs, codes: Ints, labels: Ints, weights: Ints, criterion: Criterion, least: LeafLimits
) -> Ints:
    """The order in which to cut each trial's rows, given that they come sorted by category."""
    owners = trials.owners()
    groups = Runs.of_equal(owners, codes)  # of the rows with one category in one trial
    trial_of_group = owners[groups.starts]
    by_trial = Runs.of_equal(trial_of_group)  # of the groups in one trial

    if criterion.class_count > 2:
        scores = _principal_scores(trials, groups, labels, weights, criterion.class_count)
    else:
        # Breiman's theorem: some best subset is a cut along the order of the mean targets.
        scores = groups.sums(weights * labels) / groups.sums(weights)
    if criterion.class_count > 2 or least.rows > 1 or least.weights.any():  # beyond the theorem
        tallies, weight = criterion.tally(groups, labels, weights), groups.sums(weights)
        for size in np.intersect1d(by_trial.sizes, range(3, MOST_FOR_EVERY_SUBSET + 1)):
            members = by_trial.starts[by_trial.sizes == size, None] + np.arange(size)
            work = len(members) * len(tallies) * 2 ** int(size - 1)
            for some in np.array_split(members, min(len(members), work // _TALLIES_AT_ONCE + 1)):
                its_least = least._replace(weights=least.weights[trial_of_group[some[:, :1]]])
                scores[some] = _best_subsets(
                    tallies[:, some], weight[some], groups.sizes[some], criterion, its_least
                )

    order = np.lexsort((scores, trial_of_group))
    return ranges(groups.starts[order], groups.sizes[order])


def _best_subsets(
    tallies: Ints, weight: Ints, row_count: Ints, criterion: Criterion, least: LeafLimits
) -> Ints:
    """Try every split. Arrays have a row for each trial and a column for each category."""
    size = weight.shape[1]
    # The binary digits of a number say which categories go right. The first always goes left.
    right = np.arange(2, 2**size, 2) >> np.arange(size)[:, None] & 1
    losses = sum(
        np.where(
            (row_count @ side < least.rows) | (its_weight < least.weights),
            np.inf,
            criterion.loss(tallies @ side, its_weight),
        )
        for side in (1 - right, right)
        for its_weight in [weight @ side]
    )
    best: Ints = right.T[np.argmin(losses, axis=1)]
    return best


def _principal_scores(
    trials: Runs, groups: Runs, labels: Ints, weights: Ints, class_count: int
) -> Floats:
    """Where each category lies along the direction in which the class shares vary most.

    That is their first principal component, found by power iteration: score the categories by
    their classes, and the classes by their categories, a few times over.
    """
    classmates = trials.owners() * class_count + labels
    group_weight, trial_weight = groups.sums(weights), trials.sums(weights)
    row_scores = np.sqrt(labels + 1.0)  # any start will do that tells the classes apart
    for _ in range(8):
        scores: Floats = groups.sums(weights * row_scores) / group_weight
        mean = trials.sums(weights * row_scores) / trial_weight
        pulls = weights * (groups.spread(scores) - trials.spread(mean))
        row_scores = np.bincount(classmates, pulls)[classmates]
    return scores
