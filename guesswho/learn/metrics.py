"""How good some predictions are."""

import numpy as np

from guesswho.learn.arrays import Array, Floats, Ints


def accuracy(truth: Array, predicted: Array, weights: Floats | None = None) -> float:
    return float(np.average(truth == predicted, weights=weights))


def r_squared(truth: Floats, predicted: Floats, weights: Floats | None = None) -> float:
    """The share of the variance that is explained. With none to explain, 1 if exact, else 0."""
    if weights is not None:
        truth, predicted, weights = (each[weights > 0] for each in (truth, predicted, weights))
    error = float(np.average((truth - predicted) ** 2, weights=weights))
    deviations = truth - np.average(truth, weights=weights)
    spread = float(np.average(deviations**2, weights=weights)) if np.ptp(truth) else 0.0
    return 1 - error / spread if spread else float(np.allclose(truth, predicted, 1e-12, 0))


def confusion(truth: Array, predicted: Array, classes: Array) -> Ints:
    """How many rows of each class (down) were given each class (across). `classes` is sorted."""
    counts = np.zeros((len(classes), len(classes)), int)
    np.add.at(counts, (np.searchsorted(classes, truth), np.searchsorted(classes, predicted)), 1)
    return counts
