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
    return information.entropy(_checked(counts))


def gini(counts: Iterable[float] | Mapping[object, float]) -> float:
    """How often a label drawn at random is wrong for an item drawn at random."""
    return information.gini(_checked(counts))


def information_gain(branches: Iterable[Iterable[float]]) -> float:
    """In bits. Each branch of a split counts the same classes: `[[4, 0], [0, 3]]`."""
    example = "A split is a list of branches that count the same classes, as in [[4, 0], [0, 3]]."
    if hasattr(branches, "items"):  # a data frame gives its columns, and gain is symmetric
        branches = [branch for _, branch in branches.items()]
    given: list[Any] = list(branches) if isinstance(branches, Iterable) else []
    if not given or not all(isinstance(each, Iterable) for each in given):
        raise GuessWhoError(example)
    labels = [tuple(each.keys()) for each in given if hasattr(each, "keys")]
    if len(labels) == len(given) and len(set(labels)) > 1:  # `value_counts()` sorts by count
        classes = dict.fromkeys(chain(*labels))
        given = [[tally.get(label, 0) for label in classes] for tally in map(dict, given)]
    counts = list(map(_checked, given))
    if len(set(map(len, counts))) > 1:
        raise GuessWhoError(example)
    return information.gain(counts)


def _checked(counts: object) -> list[float]:
    given = counts.values() if isinstance(counts, Mapping) else counts
    numbers = list(given) if isinstance(given, Iterable) else [None]
    if not all(isinstance(each, Real) and 0 <= float(each) < math.inf for each in numbers):
        raise GuessWhoError(
            "Counts are a list of numbers, none below 0, as in [19, 5]. "
            "To count labels, pass collections.Counter(labels)."
        )
    return list(map(float, numbers))  # type: ignore[arg-type]
