"""Entropy, Gini impurity, misclassification error and information gain, as functions of counts.

An impurity measures how mixed the classes in a set are, and is 0 when only one class is present.
The gain of a split is the amount by which it lowers the impurity. Counts need not sum to 1, and are
not checked here; `api/measures.py` has the public versions, which check them.
"""

import math
from collections.abc import Callable, Sequence

Counts = Sequence[float]
Impurity = Callable[[Counts], float]


def entropy(counts: Counts) -> float:
    """Return the Shannon entropy of class counts, H = −Σ p log₂ p, in bits.

    It is the average surprise on learning the class of an item that is drawn at random.
    """
    total = sum(counts)
    return math.fsum(count / total * math.log2(total / count) for count in counts if count > 0)


def entropy_nats(counts: Counts) -> float:
    """Return the entropy of class counts in nats, that is, with natural logarithms."""
    return entropy(counts) * math.log(2)


def gini(counts: Counts) -> float:
    """Return the Gini impurity of class counts, 1 − Σ p².

    It is the probability that a label drawn at random is wrong for an item drawn at random.
    """
    total = sum(counts)
    return 1 - math.fsum((count / total) ** 2 for count in counts) if total else 0.0


def misclassification(counts: Counts) -> float:
    """Return the misclassification error, 1 − max p: how often the commonest label is wrong."""
    total = sum(counts)
    return 1 - max(counts) / total if total else 0.0


def remainder(branches: Sequence[Counts], impurity: Impurity = entropy) -> float:
    """Return the impurity left after a split: the mean over its branches, weighted by size."""
    total = sum(map(sum, branches))
    return math.fsum(sum(branch) / total * impurity(branch) for branch in branches if any(branch))


def gain(branches: Sequence[Counts], impurity: Impurity = entropy) -> float:
    """Return how much a split lowers the impurity. With entropy, this is the information gain.

    Each branch holds the counts of the same classes, in the same order.
    """
    before = [sum(of_one_class) for of_one_class in zip(*branches, strict=True)]
    # All three impurities are concave, so a result below zero can only be a rounding error.
    return max(0.0, impurity(before) - remainder(branches, impurity))


def surprise(before: int, after: int) -> float:
    """Return the bits gained when `before` equally likely candidates are narrowed to `after`."""
    return math.log2(before / after)
