"""Measures of prediction quality: accuracy, R² and the confusion matrix."""

import numpy as np

from guesswho.learn.arrays import Array, Floats, Ints


def accuracy(truth: Array, predicted: Array, weights: Floats | None = None) -> float:
    """Return the weighted fraction of the predictions that equal the true labels."""
    return float(np.average(truth == predicted, weights=weights))


def r_squared(truth: Floats, predicted: Floats, weights: Floats | None = None) -> float:
    """Return R², the fraction of the true values' variance that the predictions explain.

    If the true values are all equal, it is 1 for exact predictions and 0 for any others.
    """
    if weights is not None:
        truth, predicted, weights = (each[weights > 0] for each in (truth, predicted, weights))
    error = float(np.average((truth - predicted) ** 2, weights=weights))
    deviations = truth - np.average(truth, weights=weights)
    spread = float(np.average(deviations**2, weights=weights)) if np.ptp(truth) else 0.0
    return 1 - error / spread if spread else float(np.allclose(truth, predicted, 1e-12, 0))


def confusion(truth: Array, predicted: Array, classes: Array) -> Ints:
    """Return the confusion matrix, with a row per true class and a column per predicted class.

    `classes` must be sorted.
    """
    counts = np.zeros((len(classes), len(classes)), int)
    np.add.at(counts, (np.searchsorted(classes, truth), np.searchsorted(classes, predicted)), 1)
    return counts
