"""The public functions for entropy, Gini impurity and information gain, which check their input."""

import math
from collections.abc import Iterable, Mapping
from itertools import chain
from numbers import Real
from typing import Any

import guesswho.information as information
from guesswho.errors import GuessWhoError


def entropy(counts: Iterable[float] | Mapping[object, float]) -> float:
    """Return the entropy of a set of classes, in bits.

    Args:
        counts: The count or probability of each class, as a list or a dict. For a column of labels,
            such as words or booleans, pass `collections.Counter(labels)`.

    >>> round(entropy([19, 5]), 4)
    0.7383
    """
    return information.entropy(_checked_counts(counts))


def gini(counts: Iterable[float] | Mapping[object, float]) -> float:
    """Return the Gini impurity of a set of classes.

    It is the probability that a label drawn at random is wrong for an item drawn at random.

    Args:
        counts: The count or probability of each class, as a list or a dict.

    >>> gini([1, 1])
    0.5
    """
    return information.gini(_checked_counts(counts))


def information_gain(branches: Iterable[Iterable[float]]) -> float:
    """Return how much a split lowers the entropy of the classes, in bits.

    Args:
        branches: For each branch, the counts of the same classes in the same order, or a dict from
            labels to counts.

    >>> round(information_gain([[4, 0], [0, 3]]), 4)
    0.9852
    """
    example = "A split is a list of branches that count the same classes, as in [[4, 0], [0, 3]]."
    if hasattr(branches, "items"):  # A data frame gives its columns; gain is symmetric.
        branches = [branch for _, branch in branches.items()]
    given: list[Any] = list(branches) if isinstance(branches, Iterable) else []
    if not given or not all(isinstance(each, Iterable) for each in given):
        raise GuessWhoError(example)
    labels = [tuple(each.keys()) for each in given if hasattr(each, "keys")]
    # Branches are matched up by label, since `value_counts()` sorts each one by its own counts.
    if len(labels) == len(given) and len(set(labels)) > 1:
        classes = dict.fromkeys(chain(*labels))
        given = [[tally.get(label, 0) for label in classes] for tally in map(dict, given)]
    counts = list(map(_checked_counts, given))
    if len(set(map(len, counts))) > 1:
        raise GuessWhoError(example)
    return information.gain(counts)


def _checked_counts(counts: object) -> list[float]:
    """Return counts as a list of floats, or raise `GuessWhoError` if they are not valid counts."""
    given = counts.values() if isinstance(counts, Mapping) else counts
    numbers = list(given) if isinstance(given, Iterable) else [None]
    if not all(map(_is_count, numbers)):
        raise GuessWhoError(
            "Counts are a list of numbers, none below 0, as in [19, 5]. "
            "To count labels, pass collections.Counter(labels)."
        )
    return list(map(float, numbers))  # type: ignore[arg-type]


def _is_count(value: object) -> bool:
    """Return whether a value is a finite number of at least zero, and not True or False.

    Python's booleans are also the integers 1 and 0, but a list of them is a column of labels, and
    reading it as counts would give a wrong result. NumPy's booleans are not `Real` to begin with.
    """
    return isinstance(value, Real) and not isinstance(value, bool) and 0 <= float(value) < math.inf
