"""Encodes the features, targets and row weights of a learning problem as numbers.

The features become one matrix of floats, in which categories are numbered. Class labels are
numbered too. `sample_weight` and `class_weight` are read as scikit-learn reads them.
"""

from __future__ import annotations

import math
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

import numpy as np

from guesswho.errors import GuessWhoError
from guesswho.learn import parameters
from guesswho.learn.arrays import Array, Bools, Floats, Ints
from guesswho.learn.data.columns import RawColumn, is_missing, match_columns
from guesswho.text import listed

MAX_ROWS = 10_000_000  # A row's number must fit in the kernel's sort key.
MAX_CLASSES = 2_000  # Every node stores a probability for each class.
MAX_TARGET = 1e100  # Sums of squared targets must not overflow.
MAX_TOTAL_WEIGHT = 1e15


class Feature(NamedTuple):
    """One input column of a model: its name, and its categories if it has any."""

    name: str
    # The categories are in order of first appearance. A numeric feature has None.
    categories: tuple[str, ...] | None = None
    has_gaps: bool = False  # The training data had missing values in this feature.


@dataclass(frozen=True, eq=False)
class Dataset:
    """Rows of features encoded as one matrix of floats, with a description of each column."""

    features: tuple[Feature, ...]
    cells: Floats  # Each cell is a number, the index of a category, or NaN for a missing value.
    has_names: bool = True  # If this is false, the features are called x0, x1 and so on.
    # For each feature, these categories were not seen in training and became missing values.
    unseen: dict[str, list[str]] = field(default_factory=dict)
    weights: Floats | None = None  # These are the sample weights, if any were given.

    def __len__(self) -> int:
        return len(self.cells)

    def take(self, rows: Ints | Bools) -> Dataset:
        """Return a dataset of only the rows that these indices, or this mask, select."""
        weights = None if self.weights is None else self.weights[rows]
        return replace(self, cells=self.cells[rows], weights=weights)


def encode_training(columns: Sequence[RawColumn], categorical: Collection[int] = ()) -> Dataset:
    """Convert training columns to a matrix of floats, deciding which features are categorical.

    A column is categorical if it holds anything but numbers, or if its index is in `categorical`.
    """
    if not columns:
        raise GuessWhoError("There are no features to learn from.")
    if not 0 < len(columns[0]) <= MAX_ROWS:
        raise GuessWhoError(f"Learning takes from 1 to {MAX_ROWS:,} rows, not {len(columns[0]):,}.")
    features = []
    for index, column in enumerate(columns):
        categories = None
        if column.numbers is None or index in categorical:
            categories = labels_in(column)
        features.append(Feature(f"x{index}" if column.name is None else column.name, categories))
    data = _encoded(columns, features)
    missing = (bool(np.isnan(column).any()) for column in data.cells.T)
    marked = (each._replace(has_gaps=flag) for each, flag in zip(features, missing, strict=True))
    return replace(data, features=tuple(marked))


def encode_new(
    columns: Sequence[RawColumn],
    features: Sequence[Feature],
    by_name: bool,
    model: str = "the model",
) -> Dataset:
    """Convert new rows to floats, numbering their categories as the training `features` do.

    Columns are matched by name if `by_name` is set and they have names, and otherwise by position.
    """
    names = [column.name for column in columns if column.name is not None]
    if by_name and len(names) == len(columns):
        columns = [columns[index] for index in match_columns([f.name for f in features], names)]
    elif len(columns) != len(features):
        raise GuessWhoError(  # scikit-learn's estimator checks look for these words.
            f"X has {len(columns)} features, but {model} is expecting {len(features)} features "
            "as input."
        )
    return _encoded(columns, features)


def numbers_of(column: RawColumn, name: str) -> Floats:
    """Return a column as floats, with NaN for missing values. Refuse words and infinities."""
    numbers = column.numbers
    if numbers is None:
        numbers = np.array([_number(cell) for cell in column.cells], float)
    for row in np.flatnonzero(np.isinf(numbers))[:1]:
        raise GuessWhoError(
            f"{name!r} must hold finite numbers, but has {str(column.cells[row])!r} "
            f"{column.location(int(row))}."
        )
    return numbers


def labels_in(column: RawColumn) -> tuple[str, ...]:
    """Return a column's distinct non-missing values as text, in order of first appearance."""
    texts = dict.fromkeys(map(_text, dict.fromkeys(column.cells.tolist())))
    return tuple(text for text in texts if text is not None)


def _encoded(columns: Sequence[RawColumn], features: Sequence[Feature]) -> Dataset:
    """Convert columns to a matrix of floats, in which a category is its index in its feature."""
    cells = np.empty((len(features), len(columns[0])))
    unseen = {}
    for index, (column, (name, categories, _)) in enumerate(zip(columns, features, strict=True)):
        if categories is None:
            cells[index] = numbers_of(column, name)
        else:
            cells[index], texts = _codes(column, categories)
            if texts:
                unseen[name] = texts
    return Dataset(tuple(features), cells.T, columns[0].name is not None, unseen)


def _codes(column: RawColumn, categories: Sequence[str]) -> tuple[list[float], list[str]]:
    """Return each cell's index among the categories, and a list of the values that match none.

    Letter case is ignored if there is no exact match. A missing or unmatched value gets NaN.
    """
    exact = {text: code for code, text in enumerate(categories)}
    caseless = {text.casefold(): code for text, code in reversed(exact.items())}
    cells = column.cells.tolist()
    codes, unseen = dict.fromkeys(cells, math.nan), []
    for cell in codes:
        if (text := _text(cell)) is not None:
            codes[cell] = exact.get(text, caseless.get(text.casefold(), math.nan))
            if math.isnan(codes[cell]):
                unseen.append(text)
    return [codes[cell] for cell in cells], unseen


def _text(cell: object) -> str | None:
    """Return the name of the category that a cell stands for, or None if the cell is missing."""
    if is_missing(cell):
        return None
    # One missing value turns a column of integers into floats, and 4.0 must be the same category as
    # 4.
    return str(int(cell) if isinstance(cell, float) and cell.is_integer() else cell)


def _number(cell: object) -> float:
    """Return a cell as a float: NaN if it is missing, or infinity if it is not a number.

    The caller refuses infinities, and so refuses both kinds of bad cell in one check.
    """
    try:
        return math.nan if is_missing(cell) else float(cell)  # type: ignore[arg-type]
    except (TypeError, ValueError):
        return math.inf


def labels_of(column: RawColumn) -> Array:
    """Return each row's class label as it was given. A missing label is an error."""
    cells = column.cells
    if cells.dtype.kind in "fO":
        _refuse_missing(column, np.array([is_missing(cell) for cell in cells.tolist()], bool))
    if cells.dtype == object and not any(isinstance(cell, str) for cell in cells):
        return np.array(cells.tolist())
    return cells


def classes_of(column: RawColumn) -> tuple[Array, Ints]:
    """Return the sorted distinct labels of a target column, and each row's index among them."""
    labels = labels_of(column)
    if labels.dtype.kind == "f" and not all(map(float.is_integer, labels.tolist())):
        raise GuessWhoError(
            "The target is continuous, not classes: use CARTRegressor or ForestRegressor."
        )
    try:
        classes, codes = np.unique(labels, return_inverse=True)
    except TypeError as error:
        raise GuessWhoError("The class labels mix text with other things.") from error
    if len(classes) > MAX_CLASSES:
        raise GuessWhoError(
            f"The target has {len(classes):,} classes, and the limit is {MAX_CLASSES:,}."
        )
    return classes, codes.astype(np.min_scalar_type(len(classes)))


def all_classes(learned: Array, truth: Array) -> Array:
    """Return the sorted union of a model's classes and the true labels of some new rows."""
    try:
        return np.array(sorted({*learned.tolist(), *truth.tolist()}), object)
    except TypeError as error:
        raise GuessWhoError("The class labels mix text with other things.") from error


def numeric_targets(column: RawColumn) -> Floats:
    """Return a regression target as floats, refusing values that are missing or too large."""
    numbers = numbers_of(column, column.name or "y")
    _refuse_missing(column, np.isnan(numbers))
    for row in np.flatnonzero(np.abs(numbers) > MAX_TARGET)[:1]:
        raise GuessWhoError(
            f"The target {column.location(int(row))} is beyond the limit of ±{MAX_TARGET:g}."
        )
    return numbers


def _refuse_missing(column: RawColumn, missing: Array) -> None:
    """Raise an error that locates the first missing target, if the mask marks any."""
    if missing.any():
        raise GuessWhoError(f"The target is missing {column.location(int(missing.argmax()))}.")


def sample_weights(sample_weight: Any, row_count: int) -> Floats | None:
    """Validate a `sample_weight` argument, and return a weight for each row or else None."""
    if sample_weight is None:
        return None
    try:
        weights = np.asarray(sample_weight, dtype=float)
    except (TypeError, ValueError):
        raise GuessWhoError("sample_weight must hold numbers only.") from None
    if weights.shape not in ((), (row_count,)):
        raise GuessWhoError(
            f"sample_weight must have a number for each of the {row_count:,} rows, "
            f"but its shape is {weights.shape}."
        )
    return checked_weights(np.full(row_count, weights), "sample_weight")


def checked_weights(weights: Floats, source: str) -> Floats:
    """Return the row weights if they are finite, not negative, not all zero, and not too large.

    Otherwise raise an error that names `source`, the parameter that they came from.
    """
    for row in np.flatnonzero(~(np.isfinite(weights) & (weights >= 0)))[:1]:
        raise GuessWhoError(
            f"{source} must be finite and not negative, but row {row + 1} has {weights[row]}."
        )
    if not weights.any():
        raise GuessWhoError(f"{source} gives every row a weight of zero.")
    if max(weights.max(), weights.clip(max=MAX_TOTAL_WEIGHT).sum()) >= MAX_TOTAL_WEIGHT:
        raise GuessWhoError(
            f"{source} must add up to less than {MAX_TOTAL_WEIGHT:g}. Scale it down."
        )
    return weights


def balanced_factors(labels: Ints, weights: Array | None = None) -> Floats:
    """Return for each row the factor that gives every class the same total weight."""
    totals = np.bincount(labels, weights)
    factors: Floats = totals.sum() / np.count_nonzero(totals) / np.where(totals, totals, np.inf)
    return factors[labels]


def class_weight_factors(class_weight: Mapping[Any, Any], classes: Array) -> Floats:
    """Return the weight of each class from a `class_weight` dict. A class that it omits gets 1.

    Labels read from a table are text, so the key 1 also matches the class "1".
    """
    indices = {
        key: index for index, each in enumerate(classes.tolist()) for key in (each, str(each))
    }
    weights, unknown = np.ones(len(classes)), []
    for label, weight in class_weight.items():
        if (index := indices.get(label, indices.get(str(label)))) is None:
            unknown.append(repr(label))
        else:
            weights[index] = parameters.not_negative(f"class_weight[{label!r}]", weight)
    # If every class has its weight, the other names may be classes that this cross-validation fold
    # happens to lack.
    if unknown and len(class_weight) - len(unknown) < len(classes):
        raise GuessWhoError(
            f"class_weight names {listed(unknown)}, but the classes are "
            f"{listed(list(map(repr, classes.tolist())))}."
        )
    return weights
