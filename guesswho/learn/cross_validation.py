"""K-fold cross-validation, in which every row is predicted by a model that never saw it."""

from collections.abc import Callable

import numpy as np

from guesswho.errors import GuessWhoError
from guesswho.learn.arrays import Array, Ints
from guesswho.learn.data.columns import RawColumn
from guesswho.learn.data.dataset import classes_of


def assign_folds(target: RawColumn, fold_count: int, seed: int, stratified: bool) -> Ints:
    """Assign each row to a random cross-validation fold, and return the fold numbers.

    If the folds are `stratified`, each class of the target is spread evenly over them.
    """
    row_count = len(target)
    if not 2 <= fold_count <= row_count:
        raise GuessWhoError(
            f"Cross-validation in {fold_count:,} folds needs at least {fold_count:,} rows, "
            f"but the table has {row_count:,}."
        )
    order = np.random.default_rng(seed).permutation(row_count)
    if stratified:
        _, labels = classes_of(target)
        order = order[np.argsort(labels[order], kind="stable")]
    folds = np.empty(row_count, int)
    folds[order] = np.arange(row_count) % fold_count
    return folds


def held_out_predictions(folds: Ints, predict_fold: Callable[[int, Ints, Ints], Array]) -> Array:
    """Predict each fold from the other folds, and return the predictions in the order of the rows.

    `predict_fold(fold, training_rows, held_out_rows)` returns an entry for each held-out row.
    """
    predictions = [
        predict_fold(fold, np.flatnonzero(folds != fold), np.flatnonzero(folds == fold))
        for fold in range(folds.max() + 1)
    ]
    by_fold = np.argsort(folds, kind="stable")
    return np.concatenate(predictions).take(np.argsort(by_fold), axis=0)
