"""CART (Breiman, Friedman, Olshen and Stone, 1984): grow a binary tree greedily, then prune it.

Each row holds its features and then its target. The best split is the one that leaves the least
impurity, weighted by the number of rows on each side:

>>> rows = [(1, "low"), (2, "low"), (8, "high"), (9, "high")]
>>> tree = grow(rows)
>>> tree.split
Split(feature=0, left=5.0)
>>> leaf_of(tree, [7]).rows
[(8, 'high'), (9, 'high')]

That split lowers the Gini impurity by 0.5, so pruning removes it once a leaf costs more than that:

>>> len(prune(tree, alpha=0.4).children), len(prune(tree, alpha=0.6).children)
(2, 0)

`guesswho.learn.kernel` is the fast version, which also handles missing values.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from itertools import combinations, pairwise
from math import isclose
from typing import Any, NamedTuple

from guesswho.information import gini

Row = Sequence[Any]  # A row holds the features (numbers or names of categories), then the target.
Impurity = Callable[[list[Any]], float]  # An impurity measures how mixed a list of targets is.


class Split(NamedTuple):
    """A test of one feature that sends each row to the left or to the right."""

    feature: int
    left: float | set[str]  # The numbers up to this threshold, or these categories, go left.

    def sends_left(self, row: Row) -> bool:
        cell = row[self.feature]
        return cell in self.left if isinstance(self.left, set) else bool(cell <= self.left)

    def sides(self, rows: list[Row]) -> tuple[list[Row], list[Row]]:
        """Return the rows that go left, and the rows that go right."""
        return [r for r in rows if self.sends_left(r)], [r for r in rows if not self.sends_left(r)]


class Node(NamedTuple):
    """A node of a binary decision tree, with the training rows that reach it."""

    rows: list[Row]  # A leaf predicts the commonest class of these rows, or their mean.
    split: Split | None = None  # A leaf has no split.
    children: tuple[Node, ...] = ()


def gini_of(classes: list[Any]) -> float:
    """Return the Gini impurity of a list of class labels."""
    return gini(list(Counter(classes).values()))


def variance(amounts: list[float]) -> float:
    mean = sum(amounts) / len(amounts)
    return sum((amount - mean) ** 2 for amount in amounts) / len(amounts)


def loss(rows: list[Row], impurity: Impurity) -> float:
    """Return the number of rows times the impurity of their targets: |S| × impurity(S)."""
    return len(rows) * impurity([row[-1] for row in rows])


def splits(rows: list[Row]) -> Iterator[Split]:
    """Yield every possible split: each subset of categories, and each midway threshold."""
    for feature in range(len(rows[0]) - 1):
        values = sorted({row[feature] for row in rows})
        if isinstance(values[0], str):
            for size in range(1, len(values)):
                yield from (Split(feature, set(some)) for some in combinations(values, size))
        else:
            yield from (Split(feature, (low + high) / 2) for low, high in pairwise(values))


def grow(rows: list[Row], impurity: Impurity = gini_of, min_leaf: int = 1) -> Node:
    """Grow a tree by choosing the split with the least loss(left) + loss(right), then recursing."""
    allowed = [split for split in splits(rows) if min(map(len, split.sides(rows))) >= min_leaf]
    if len({row[-1] for row in rows}) == 1 or not allowed:
        return Node(rows)
    losses = [sum(loss(side, impurity) for side in split.sides(rows)) for split in allowed]
    ties = [s for s, its in zip(allowed, losses, strict=True) if isclose(its, min(losses))]
    best = ties[0]  # Of equal splits, the first feature and its lowest threshold win.
    return Node(rows, best, tuple(grow(side, impurity, min_leaf) for side in best.sides(rows)))


def prune(tree: Node, alpha: float, impurity: Impurity = gini_of) -> Node:
    """Return the pruned tree that minimises Σ (loss(leaf) / all rows + alpha) over its leaves."""

    def cheapest(node: Node) -> tuple[float, Node]:
        """Return the lowest cost of any pruning of this node's subtree, and that pruned subtree."""
        as_leaf = loss(node.rows, impurity) / len(tree.rows) + alpha
        if node.children:
            costs, children = zip(*map(cheapest, node.children), strict=True)
            if sum(costs) < as_leaf:
                return sum(costs), Node(node.rows, node.split, children)
        return as_leaf, Node(node.rows)

    return cheapest(tree)[1]


def leaf_of(node: Node, row: Row) -> Node:
    """Return the leaf that a row reaches by following the splits down from `node`."""
    if node.split is None:
        return node
    left, right = node.children
    return leaf_of(left if node.split.sends_left(row) else right, row)
