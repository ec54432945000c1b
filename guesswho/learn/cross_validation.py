"""K-fold cross-validation, in which every row is predicted by a model that never saw it."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from guesswho.errors import GuessWhoError
from guesswho.learn.arrays import Array, Ints
from guesswho.learn.data.columns import RawColumn
from guesswho.learn.data.dataset import Dataset, classes_of
from guesswho.learn.estimator import Classifier, Estimator
from guesswho.learn.trace import FitTrace


def assign_folds(model: Estimator, target: RawColumn, fold_count: int, seed: int) -> Ints:
    """Assign each row to a random cross-validation fold, and return the fold numbers.

    For a classifier the folds are stratified, which means that each class is spread evenly over
    them.
    """
    row_count = len(target)
    if not 2 <= fold_count <= row_count:
        raise GuessWhoError(
            f"{fold_count:,} folds need as many rows, but the table has {row_count:,}."
        )
    order = np.random.default_rng(seed).permutation(row_count)
    if isinstance(model, Classifier):
        _, labels = classes_of(target)
        order = order[np.argsort(labels[order], kind="stable")]
    folds = np.empty(row_count, int)
    folds[order] = np.arange(row_count) % fold_count
    return folds


def cross_val_predict(
    model: Estimator,
    data: Dataset,
    target: RawColumn,
    folds: Ints,
    progress: Callable[[int], Callable[[float], None]],
) -> Array:
    """Return each row's prediction by a copy of the model that was fitted on the other folds.

    `progress(fold)` returns the callback that is told how much of that fold's fit is done.
    """
    predictions = []
    for fold in range(folds.max() + 1):
        others = np.flatnonzero(folds != fold)
        clone = replace(model).fit_encoded(
            data.take(others), target.take(others), FitTrace(progress(fold))
        )
        predictions.append(clone.predict_encoded(data.take(folds == fold)))
    by_fold = np.argsort(folds, kind="stable")
    return np.concatenate(predictions).take(np.argsort(by_fold))
