"""Entropy, Gini and gain, on counts that have been checked."""

import math
from collections.abc import Iterable, Mapping
from itertools import chain
from numbers import Real
from typing import Any

import guesswho.information as information
from guesswho.errors import GuessWhoError


def entropy(counts: Iterable[float] | Mapping[object, float]) -> float:
    """In bits, of classes with these counts or probabilities: `entropy([19, 5])`."""
    return information.entropy(_checked_counts(counts))


def gini(counts: Iterable[float] | Mapping[object, float]) -> float:
    """How often a label drawn at random is wrong for an item drawn at random."""
    return information.gini(_checked_counts(counts))


def information_gain(branches: Iterable[Iterable[float]]) -> float:
    """In bits. Each branch of a split counts the same classes: `[[4, 0], [0, 3]]`."""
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
