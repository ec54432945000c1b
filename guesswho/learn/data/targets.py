"""What is to be predicted: class labels, or numbers."""

import numpy as np

from guesswho.errors import GuessWhoError
from guesswho.learn.arrays import Array, Floats, Ints
from guesswho.learn.data.columns import RawColumn, is_gap
from guesswho.learn.data.dataset import numbers_of

MOST_CLASSES = 2_000  # every node holds a share for each
LARGEST_TARGET = 1e100  # sums of squares must not overflow


def labels_of(column: RawColumn) -> Array:
    """The class labels as they were given."""
    cells = column.cells
    if cells.dtype.kind in "fO":
        _refuse_gaps(column, np.array([is_gap(cell) for cell in cells.tolist()], bool))
    if cells.dtype == object and not any(isinstance(cell, str) for cell in cells):
        return np.array(cells.tolist())
    return cells


def classes_of(column: RawColumn) -> tuple[Array, Ints]:
    """The distinct labels in order, and the place of each row's label among them."""
    labels = labels_of(column)
    if labels.dtype.kind == "f" and not all(map(float.is_integer, labels.tolist())):
        raise GuessWhoError(
            "The target is continuous, not classes: use CARTRegressor or ForestRegressor."
        )
    try:
        classes, codes = np.unique(labels, return_inverse=True)
    except TypeError as error:
        raise GuessWhoError("The class labels mix text with other things.") from error
    if len(classes) > MOST_CLASSES:
        raise GuessWhoError(
            f"The target has {len(classes):,} classes, and the limit is {MOST_CLASSES:,}."
        )
    return classes, codes.astype(np.min_scalar_type(len(classes)))


def all_classes(learned: Array, truth: Array) -> Array:
    """In order, the model's classes and any others that new rows have."""
    try:
        return np.array(sorted({*learned.tolist(), *truth.tolist()}), object)
    except TypeError as error:
        raise GuessWhoError("The class labels mix text with other things.") from error


def quantities_of(column: RawColumn) -> Floats:
    numbers = numbers_of(column, column.name or "y")
    _refuse_gaps(column, np.isnan(numbers))
    for row in np.flatnonzero(np.abs(numbers) > LARGEST_TARGET)[:1]:
        raise GuessWhoError(
            f"The target {column.place(int(row))} is beyond the limit of ±{LARGEST_TARGET:g}."
        )
    return numbers


def _refuse_gaps(column: RawColumn, gaps: Array) -> None:
    if gaps.any():
        raise GuessWhoError(f"The target is missing {column.place(int(gaps.argmax()))}.")
