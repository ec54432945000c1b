"""How good some predictions are."""

import numpy as np

from guesswho.learn.arrays import Array, Floats, Ints


def accuracy(truth: Array, predicted: Array) -> float:
    return float(np.mean(truth == predicted))


def r_squared(truth: Floats, predicted: Floats) -> float:
    """The share of the variance that is explained. With none to explain, 1 if exact, else 0."""
    error = float(np.sum((truth - predicted) ** 2))
    spread = float(np.sum((truth - truth.mean()) ** 2)) if np.ptp(truth) else 0.0
    return 1 - error / spread if spread else float(np.allclose(truth, predicted, 1e-12, 0))


def confusion(truth: Array, predicted: Array, classes: Array) -> Ints:
    """How many rows of each class (down) were given each class (across). `classes` is sorted."""
    counts = np.zeros((len(classes), len(classes)), int)
    np.add.at(counts, (np.searchsorted(classes, truth), np.searchsorted(classes, predicted)), 1)
    return counts
