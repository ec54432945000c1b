"""ID3 (Quinlan, 1986): split on the feature with the highest information gain, then recurse.

Splitting a set of rows S by a feature gives one subset Sᵥ for each of the feature's values. The
information gain is the entropy of the class that this removes, on average:

    gain(S, feature) = H(S) − Σᵥ |Sᵥ| / |S| × H(Sᵥ)

Here are Quinlan's 14 days, each with its outlook, temperature, humidity and wind, and its class:

>>> days = [line.split() for line in '''\\
... sunny    hot  high   calm  no
... sunny    hot  high   windy no
... overcast hot  high   calm  yes
... rain     mild high   calm  yes
... rain     cool normal calm  yes
... rain     cool normal windy no
... overcast cool normal windy yes
... sunny    mild high   calm  no
... sunny    cool normal calm  yes
... rain     mild normal calm  yes
... sunny    mild normal windy yes
... overcast mild high   windy yes
... overcast hot  normal calm  yes
... rain     mild high   windy no'''.splitlines()]
>>> round(class_entropy(days), 4)
0.9403
>>> [round(information_gain(days, feature), 4) for feature in range(4)]
[0.2467, 0.0292, 0.1518, 0.0481]

The outlook (feature 0) gains most, so it is tested first. On sunny days, the humidity comes next:

>>> tree = grow(days, features=[0, 1, 2, 3])
>>> tree.feature, tree.children["sunny"].feature
(0, 2)
>>> predict(tree, ["sunny", "cool", "high", "windy"])
'no'

`guesswho.learn.id3` is the fast version, which also handles missing values.
"""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Sequence
from math import isclose
from typing import NamedTuple

from guesswho.information import entropy

Row = Sequence[str]  # A row holds the value of each feature, and then its class.


class Node(NamedTuple):
    """A node of a decision tree that has a child for each value of the feature that it tests."""

    majority: str  # This is the commonest class of the training rows that reach the node.
    feature: int | None  # A leaf tests no feature.
    children: dict[str, Node]


def class_entropy(rows: list[Row]) -> float:
    """Return H(S), the entropy in bits of the classes of these rows."""
    return entropy(list(Counter(row[-1] for row in rows).values()))


def partition(rows: list[Row], feature: int) -> dict[str, list[Row]]:
    """Group the rows by their value of a feature."""
    subsets = defaultdict(list)
    for row in rows:
        subsets[row[feature]].append(row)
    return subsets


def information_gain(rows: list[Row], feature: int) -> float:
    """Return how much splitting the rows by a feature lowers the entropy of their classes."""
    subsets = partition(rows, feature).values()
    remainder = sum(len(subset) / len(rows) * class_entropy(subset) for subset in subsets)
    return class_entropy(rows) - remainder


def grow(rows: list[Row], features: list[int]) -> Node:
    """Grow a tree by splitting on the feature with the highest information gain, then recursing.

    Growth stops when the rows all have one class, or when no feature tells them apart.
    """
    classes = Counter(row[-1] for row in rows)
    majority = max(sorted(classes), key=lambda label: classes[label])  # Ties go alphabetically.
    useful = [feature for feature in features if len(partition(rows, feature)) > 1]
    if len(classes) == 1 or not useful:
        return Node(majority, None, {})

    gains = {feature: information_gain(rows, feature) for feature in useful}
    highest = max(gains.values())
    # Of features whose gains are equal, apart from rounding, the first wins.
    best = next(feature for feature in useful if isclose(gains[feature], highest, abs_tol=1e-12))
    unused = [feature for feature in useful if feature != best]
    children = {value: grow(subset, unused) for value, subset in partition(rows, best).items()}
    return Node(majority, best, children)


def predict(node: Node, row: Row) -> str:
    """Return the class that a tree predicts for a row.

    If a node has no child for the row's value, the node's own majority class is the prediction.
    """
    if node.feature is None or row[node.feature] not in node.children:
        return node.majority
    return predict(node.children[row[node.feature]], row)
