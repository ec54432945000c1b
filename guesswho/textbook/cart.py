"""CART (Breiman, Friedman, Olshen and Stone, 1984): grow a binary tree greedily, then prune it.

`guesswho.learn.kernel` does the same fast, and with gaps in the data.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from itertools import combinations, pairwise
from math import isclose
from typing import Any, NamedTuple

from guesswho.information import gini

Row = Sequence[Any]  # the features, each a number or a category's name, and last the target
Impurity = Callable[[list[Any]], float]  # of some targets


class Split(NamedTuple):
    feature: int
    left: float | set[str]  # the numbers up to a threshold, or some of the categories

    def sends_left(self, row: Row) -> bool:
        cell = row[self.feature]
        return cell in self.left if isinstance(self.left, set) else bool(cell <= self.left)

    def sides(self, rows: list[Row]) -> tuple[list[Row], list[Row]]:
        return [r for r in rows if self.sends_left(r)], [r for r in rows if not self.sends_left(r)]


class Node(NamedTuple):
    rows: list[Row]  # a leaf answers with their commonest class, or their mean
    split: Split | None = None  # None at a leaf
    children: tuple[Node, ...] = ()


def gini_of(classes: list[Any]) -> float:
    return gini(list(Counter(classes).values()))


def variance(amounts: list[float]) -> float:
    mean = sum(amounts) / len(amounts)
    return sum((amount - mean) ** 2 for amount in amounts) / len(amounts)


def loss(rows: list[Row], impurity: Impurity) -> float:
    """loss(S) = |S| × impurity(S)"""
    return len(rows) * impurity([row[-1] for row in rows])


def splits(rows: list[Row]) -> Iterator[Split]:
    """Every subset of a feature's categories, and every threshold halfway between its numbers."""
    for feature in range(len(rows[0]) - 1):
        values = sorted({row[feature] for row in rows})
        if isinstance(values[0], str):
            for size in range(1, len(values)):
                yield from (Split(feature, set(some)) for some in combinations(values, size))
        else:
            yield from (Split(feature, (low + high) / 2) for low, high in pairwise(values))


def grow(rows: list[Row], impurity: Impurity = gini_of, min_leaf: int = 1) -> Node:
    """Take the split with the least loss(left) + loss(right), then do the same on each side."""
    allowed = [split for split in splits(rows) if min(map(len, split.sides(rows))) >= min_leaf]
    if len({row[-1] for row in rows}) == 1 or not allowed:
        return Node(rows)
    losses = [sum(loss(side, impurity) for side in split.sides(rows)) for split in allowed]
    ties = [s for s, its in zip(allowed, losses, strict=True) if isclose(its, min(losses))]
    best = ties[0]  # the first feature, and its lowest threshold
    return Node(rows, best, tuple(grow(side, impurity, min_leaf) for side in best.sides(rows)))


def prune(tree: Node, alpha: float, impurity: Impurity = gini_of) -> Node:
    """The subtree with the least cost = Σ (loss(leaf) / all rows + alpha), over its leaves."""

    def cheapest(node: Node) -> tuple[float, Node]:
        as_leaf = loss(node.rows, impurity) / len(tree.rows) + alpha
        if node.children:
            costs, children = zip(*map(cheapest, node.children), strict=True)
            if sum(costs) < as_leaf:
                return sum(costs), Node(node.rows, node.split, children)
        return as_leaf, Node(node.rows)

    return cheapest(tree)[1]


def leaf_of(node: Node, row: Row) -> Node:
    """The leaf that answers for a row."""
    if node.split is None:
        return node
    left, right = node.children
    return leaf_of(left if node.split.sends_left(row) else right, row)
