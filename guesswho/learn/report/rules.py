"""Writes a fitted tree as if-then rules, with one rule for each leaf.

A rule joins the tests on the path to its leaf. Several tests of one feature are merged into one
condition, such as `60 < age ≤ 75`.
"""

from __future__ import annotations

import math
from collections.abc import Iterator
from typing import NamedTuple

from guesswho.drawing.labels import printable
from guesswho.learn.data.dataset import Feature
from guesswho.learn.report.tree_text import TreeText, threshold_text
from guesswho.learn.tree import ANY_NUMBER


class Condition(NamedTuple):
    """The values of one feature that can reach a node.

    They are the numbers above `low` and up to `high`, or else the `categories`.
    """

    low: float = -math.inf
    high: float = ANY_NUMBER
    categories: frozenset[int] = frozenset()
    allows_missing: bool = False

    def intersection(self, other: Condition) -> Condition:
        """Return the condition that a value meets if it meets both this one and `other`."""
        return Condition(
            max(self.low, other.low),
            min(self.high, other.high),
            self.categories & other.categories,
            self.allows_missing and other.allows_missing,
        )

    def text(self, feature: Feature) -> str:
        """Return the condition in words, such as `size ≤ 5` or `colour in {red, blue}`."""
        name = printable(feature.name)
        if feature.categories is None:
            known = self._range_text(name)
        else:
            labels = [printable(feature.categories[code]) for code in sorted(self.categories)]
            known = f"{name} in {{{', '.join(labels)}}}" if labels else ""
            if len(labels) == 1:
                known = f"{name} = {labels[0]}"
        if not known:
            return f"{name} is missing"
        return f"({known} OR {name} is missing)" if self.allows_missing else known

    def _range_text(self, name: str) -> str:
        """Return the range of numbers as a comparison, or "" if the range is empty."""
        if self.low >= self.high:
            return ""
        low, high = threshold_text(self.low), threshold_text(self.high)
        if self.high == ANY_NUMBER:
            return f"{name} is any number" if self.low == -math.inf else f"{name} > {low}"
        return f"{name} ≤ {high}" if self.low == -math.inf else f"{low} < {name} ≤ {high}"


def rule_lines(text: TreeText, levels: float = math.inf) -> Iterator[str]:
    """Yield a rule for each leaf of a tree, from left to right.

    A subtree below the top `levels` becomes one rule, which predicts what the subtree's root does.
    """
    tree = text.tree
    shown = tree.count_top_nodes(levels)
    # Each entry is a node, with the condition on each feature that is tested above it.
    stack: list[tuple[int, dict[int, Condition]]] = [(0, {})]
    while stack:
        node, conditions = stack.pop()
        children = tree.children(node)
        if not children or children.start >= shown:
            yield _rule(text, node, conditions)
            continue
        feature = tree.feature.item(node)
        for child in reversed(children):
            condition = _branch_condition(text, node, child)
            if feature in conditions:
                condition = condition.intersection(conditions[feature])
            stack.append((child, conditions | {feature: condition}))


def _rule(text: TreeText, node: int, conditions: dict[int, Condition]) -> str:
    """Return the rule that ends at a node, with the number of training rows that it covers."""
    tests = " AND ".join(each.text(text.features[index]) for index, each in conditions.items())
    notes = text.coverage(node)
    if text.tree.children(node):
        notes += f"; stands for {text.tree.leaves_below[node]:,} longer rules"
    return f"IF {tests or '(any row)'} THEN {text.outcome(text.prediction(node))} ({notes})"


def _branch_condition(text: TreeText, parent: int, child: int) -> Condition:
    """Return the condition on which a node sends a row to one of its children."""
    tree = text.tree
    feature, threshold = text.features[tree.feature.item(parent)], tree.threshold.item(parent)
    allows_missing = feature.has_gaps and bool(tree.takes_gaps[child])
    if feature.categories is None:
        if child == tree.first_child[parent]:
            return Condition(high=threshold, allows_missing=allows_missing)
        return Condition(low=threshold, allows_missing=allows_missing)
    categories = set(text.categories[child])
    # A category that no training row had at this node goes the same way as a missing value.
    if tree.takes_gaps[child]:
        routed = (text.categories[each] for each in tree.children(parent))
        categories |= set(range(len(feature.categories))).difference(*routed)
    return Condition(categories=frozenset(categories), allows_missing=allows_missing)
