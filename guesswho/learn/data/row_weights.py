"""How much each row counts: `sample_weight` and `class_weight`, as scikit-learn reads them."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from guesswho.errors import GuessWhoError
from guesswho.learn import parameters
from guesswho.learn.arrays import Array, Floats, Ints
from guesswho.text import listed

MOST_WEIGHT = 1e15  # of all the rows together


def sample_weights(sample_weight: Any, row_count: int) -> Floats | None:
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
    return checked(np.full(row_count, weights), "sample_weight")


def checked(weights: Floats, source: str) -> Floats:
    for row in np.flatnonzero(~(np.isfinite(weights) & (weights >= 0)))[:1]:
        raise GuessWhoError(
            f"{source} must be finite and not negative, but row {row + 1} has {weights[row]}."
        )
    if not weights.any():
        raise GuessWhoError(f"{source} gives every row a weight of zero.")
    if max(weights.max(), weights.clip(max=MOST_WEIGHT).sum()) >= MOST_WEIGHT:
        raise GuessWhoError(f"{source} must add up to less than {MOST_WEIGHT:g}. Scale it down.")
    return weights


def balanced(labels: Ints, weights: Array | None = None) -> Floats:
    """For each row, the factor that gives every class the same share of the total weight."""
    totals = np.bincount(labels, weights)
    factors: Floats = totals.sum() / np.count_nonzero(totals) / np.where(totals, totals, np.inf)
    return factors[labels]


def by_class(class_weight: Mapping[Any, Any], classes: Array) -> Floats:
    """A class that is not named counts once. A table's labels are text, so 1 also names "1"."""
    places = {
        key: place for place, each in enumerate(classes.tolist()) for key in (each, str(each))
    }
    weights, unknown = np.ones(len(classes)), []
    for label, weight in class_weight.items():
        if (place := places.get(label, places.get(str(label)))) is None:
            unknown.append(repr(label))
        else:
            weights[place] = parameters.not_negative(f"class_weight[{label!r}]", weight)
    # If every class has its weight, the rest may be classes that this fold happens to lack.
    if unknown and len(class_weight) - len(unknown) < len(classes):
        raise GuessWhoError(
            f"class_weight names {listed(unknown)}, but the classes are "
            f"{listed(list(map(repr, classes.tolist())))}."
        )
    return weights
