"""Describes a fitted tree in words, and as boxes that `guesswho.drawing` can draw."""

import math
import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cached_property

import numpy as np

from guesswho.drawing.boxes import Box, tint
from guesswho.drawing.labels import printable
from guesswho.drawing.trees import PICTURE_FORMATS, draw_tree
from guesswho.learn.arrays import Array
from guesswho.learn.data.dataset import Feature
from guesswho.learn.tree import ANY_NUMBER, Tree
from guesswho.text import listed

MISSING_LABEL = "(missing)"
_MAX_CLASSES_IN_BOX = 4
_SHORT_LINE = 24  # Class counts share one line if they fit in this many characters.
_MANY_DIGITS = re.compile(r"(\.0*\d{4})\d{3,}")


def threshold_text(threshold: float, is_brief: bool = False) -> str:
    """Format a split's threshold exactly or, if `is_brief`, with a long fraction cut short."""
    text = repr(float(threshold) + 0.0).removesuffix(".0")
    return _MANY_DIGITS.sub(r"\1…", text) if is_brief else text


def weight_text(weight: float, decimals: int = 2) -> str:
    """Format a row count or weight to at most `decimals` places, without trailing zeros."""
    return f"{weight:.{decimals}f}".rstrip("0").rstrip(".")


def categories_text(feature: Feature, codes: Iterable[int | None]) -> str:
    """Return the names of some categories, as in `red or blue`. None means a missing value."""
    names = feature.categories or ()
    return listed(
        [MISSING_LABEL if code is None else printable(names[code]) for code in codes], "or"
    )


def number_text(number: float) -> str:
    """Format a number to about four significant digits, but write sums such as 250,000 in full."""
    return f"{number:,.0f}" if 1000 <= abs(number) < 1e12 else f"{number:z.4g}"


class TreeText:
    """Describes and draws a fitted tree, using the names of its features and classes.

    `classes` is None in regression, and `measure` is the name of the impurity measure. `target` is
    the name of the column that the tree predicts, if it has one.
    """

    def __init__(
        self,
        tree: Tree,
        features: Sequence[Feature],
        classes: Array | None,
        measure: str,
        target: str | None = None,
    ) -> None:
        self.tree, self.features, self.classes, self.measure = tree, features, classes, measure
        self.target = target
        # For each node, this lists the categories that its parent sends to it.
        self.categories: dict[int, list[int]] = defaultdict(list)
        for child, category in sorted(tree.routes.tolist()):
            self.categories[child].append(category)
        self._names = [printable(each.name) for each in features]
        self.labels = [] if classes is None else list(map(printable, classes))
        self._winners: list[int] = tree.value.argmax(axis=1).tolist()
        # Sample weights may add up to 1 or to far less, and then need more decimal places.
        total = tree.weight[0]
        self._decimals = 4 - math.floor(math.log10(total)) if 0 < total < 2 else 2

    def draw(self, tree_format: str, levels: float = math.inf) -> str:
        """Return the top `levels` of the tree, drawn as `text`, `svg`, `dot` or `mermaid`."""
        boxes = self.picture(levels) if tree_format in PICTURE_FORMATS else self._outline(levels)
        return draw_tree(boxes, tree_format)

    def picture(self, levels: float) -> list[Box]:
        """Return a coloured box with statistics for each node in the top `levels` of the tree."""
        count = self.tree.count_top_nodes(levels)
        return [self._picture_box(node, count) for node in range(count)]

    def _outline(self, levels: float) -> list[Box]:
        """Return a plain box for each node in the top `levels`, for drawing the tree as text."""
        count = self.tree.count_top_nodes(levels)
        return [self._box(node, count) for node in range(count)]

    def _box(self, node: int, count: int) -> Box:
        """Return a node's box for a text drawing of the tree's first `count` nodes."""
        children = self.tree.children(node)
        if not children:
            return Box(self.leaf_text(node))
        if children.start >= count:
            return Box(f"… {self.tree.leaves_below[node]:,} leaves")
        return Box(self.test(node), [(self.branch(child), child) for child in children])

    def _picture_box(self, node: int, count: int) -> Box:
        """Return a node's coloured box and statistics, for a picture of `count` nodes."""
        value, impurity = self.tree.value[node], self.tree.impurity[node]
        children = self.tree.children(node)
        details = [f"n = {self._weight(self.tree.weight[node])}"]
        if self.classes is None:
            prediction = number_text(value[0])
            if children:
                details.append(f"mean {prediction}")
            details.append(f"variance {number_text(impurity)}")
        else:
            prediction = self.labels[self._winners[node]]
            details[0] += f", {self.measure} {weight_text(abs(impurity), 3)}"
            if children or value.max() < 1:  # The label of a pure leaf needs no class counts.
                details += self._class_counts(node)
        if not children:
            return Box(prediction, (), details, self._colour(node))
        details.append(self._gain(node))
        if children.start >= count:
            return self._box(node, count)._replace(details=details, colour=self._colour(node))
        branches = [(self.branch(child, is_brief=True), child) for child in children]
        return Box(self.test(node), branches, details, self._colour(node))

    def _gain(self, node: int) -> str:
        """Return a line that says how much an internal node's split lowers the impurity."""
        gain = self.tree.loss_removed[node] / self.tree.weight[node]
        return f"gain {number_text(gain) if self.classes is None else weight_text(gain, 3)}"

    def _class_counts(self, node: int) -> list[str]:
        """Return lines with the weights of a node's commonest classes, joined if they fit."""
        counts = self.tree.weight[node] * self.tree.value[node]
        present = [each for each in np.flatnonzero(counts) if self._weight(counts[each]) != "0"]
        room = (
            _MAX_CLASSES_IN_BOX if len(present) <= _MAX_CLASSES_IN_BOX else _MAX_CLASSES_IN_BOX - 1
        )
        shown = sorted(sorted(present, key=lambda each: -counts[each])[:room])
        parts = [f"{self.labels[each]}: {self._weight(counts[each])}" for each in shown]
        if len(shown) < len(present):
            parts.append(f"{len(present) - len(shown):,} more classes")
        return [line] if 0 < len(line := ", ".join(parts)) <= _SHORT_LINE else parts

    def _colour(self, node: int) -> str:
        """Return a node's fill colour: that of its majority class, deeper the larger the majority.

        In regression, the colour is deeper for a higher mean.
        """
        value = self.tree.value[node]
        if self.classes is None:
            low, high = self._span
            return tint(0, (value[0] - low) / ((high - low) or 1))
        *_, second, first = [0.0, *np.sort(value)[-2:]]
        return tint(self._winners[node], (first - second) / (1 - second))

    @cached_property
    def _span(self) -> tuple[float, float]:
        """The lowest and the highest prediction of any node in a regression tree."""
        return self.tree.value.min(), self.tree.value.max()

    def _weight(self, weight: float) -> str:
        """Format a weight with as many decimal places as suit this tree's total weight."""
        return weight_text(weight, self._decimals)

    def test(self, node: int) -> str:
        """Return the name of the feature that an internal node tests."""
        return self._names[int(self.tree.feature[node])]

    def leaf_text(self, node: int) -> str:
        """Return a leaf's prediction, training weight and errors, as in `yes (9/2)`."""
        weight, wrong = self._weight(self.tree.weight.item(node)), self._errors(node)
        return f"{self.prediction(node)} ({weight}{'' if wrong == '0' else f'/{wrong}'})"

    def prediction(self, node: int) -> str:
        """Return what a node predicts: its commonest class or, in regression, its mean."""
        if self.classes is None:
            return f"{self.tree.value.item(node, 0):.7g}"
        return self.labels[self._winners[node]]

    def outcome(self, prediction: str) -> str:
        """Return a prediction with the target's name if there is one, as in `play = yes`."""
        return f"{printable(self.target)} = {prediction}" if self.target else prediction

    def row_count(self, node: int, noun: str = "row") -> str:
        """Return a node's training weight as a number of rows, such as `1 row` or `2.5 rows`."""
        weight = self._weight(self.tree.weight.item(node))
        return f"{weight} {noun}{'' if weight == '1' else 's'}"

    def coverage(self, node: int) -> str:
        """Return a node's training rows and any errors in words, as in `9 rows, 2 wrong`."""
        wrong = self._errors(node)
        return self.row_count(node) + ("" if wrong == "0" else f", {wrong} wrong")

    def _errors(self, node: int) -> str:
        """Return the weight of the training rows that a node misclassifies, or 0 in regression."""
        share_right = 1 if self.classes is None else self.tree.value.item(node, self._winners[node])
        return self._weight(self.tree.weight.item(node) * (1 - share_right))

    def condition(self, child: int) -> str:
        """Return the condition that leads to a node, such as `sky = sunny` or `humidity ≤ 75`."""
        parent = self.tree.parent.item(child)
        compares = abs(self.tree.threshold[parent]) < ANY_NUMBER
        return f"{self.test(parent)} {'' if compares else '= '}{self.branch(child)}"

    def branch(self, child: int, is_brief: bool = False) -> str:
        """Return the label of the branch that leads to a node, such as `sunny` or `≤ 75`."""
        tree, parent = self.tree, self.tree.parent.item(child)
        feature, threshold = (
            self.features[tree.feature.item(parent)],
            tree.threshold.item(parent),
        )
        # Every binary split has a side for missing values, but it is worth showing only if the
        # training data had some.
        takes_missing = feature.has_gaps and tree.takes_gaps[child]
        if math.isnan(threshold):
            codes = self.categories[child]
            return categories_text(feature, [*codes, None] if takes_missing else codes)
        is_first = child == tree.first_child.item(parent)
        if threshold == ANY_NUMBER:
            return "any number" if is_first else MISSING_LABEL
        side = f"{'≤' if is_first else '>'} {threshold_text(threshold, is_brief)}"
        return f"{side} or {MISSING_LABEL}" if takes_missing else side

    def location(self, node: int, max_steps: int = 6) -> str:
        """Return the conditions on the path to a node, such as `outlook = sunny, humidity ≤ 75`.

        A long path is abbreviated to its last `max_steps` conditions.
        """
        path = self.tree.path_to(node)
        steps = [f"({len(path) - max_steps:,} earlier tests)"] if len(path) > max_steps + 1 else []
        steps += map(self.condition, path[-max_steps:] if steps else path)
        return ", ".join(steps) or "the root"
