"""A learned tree in words, and as boxes to draw."""

import math
import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cached_property

import numpy as np

from guesswho.drawing.boxes import Box, tint
from guesswho.drawing.labels import printable
from guesswho.drawing.trees import PICTURES, draw_tree
from guesswho.learn.arrays import Array
from guesswho.learn.data.dataset import Feature
from guesswho.learn.tree import ANY_NUMBER, Tree
from guesswho.text import listed

GAP = "(missing)"
_MOST_COUNTED = 4  # classes in one box of a picture
_SHORT_LINE = 24  # letters
_MANY_DIGITS = re.compile(r"(\.0*\d{4})\d{3,}")


def threshold_text(threshold: float, is_brief: bool = False) -> str:
    """Exactly the number that is tested; or, to be brief, its first digits and a sign of more."""
    text = repr(float(threshold) + 0.0).removesuffix(".0")
    return _MANY_DIGITS.sub(r"\1…", text) if is_brief else text


def weight_text(weight: float, decimals: int = 2) -> str:
    return f"{weight:.{decimals}f}".rstrip("0").rstrip(".")


def categories_text(feature: Feature, codes: Iterable[int | None]) -> str:
    names = feature.categories or ()
    return listed([GAP if code is None else printable(names[code]) for code in codes], "or")


def number_text(number: float) -> str:
    """Four figures or so, and no exponent for sums of money."""
    return f"{number:,.0f}" if 1000 <= abs(number) < 1e12 else f"{number:z.4g}"


class TreeText:
    def __init__(
        self, tree: Tree, features: Sequence[Feature], classes: Array | None, measure: str
    ) -> None:
        self.tree, self.features, self.classes, self.measure = tree, features, classes, measure
        self._categories: dict[int, list[int]] = defaultdict(list)
        for child, category in sorted(tree.routes.tolist()):
            self._categories[child].append(category)
        self._names = [printable(each.name) for each in features]
        self._labels = [] if classes is None else list(map(printable, classes))
        self._winners = tree.value.argmax(axis=1).tolist()
        # Sample weights may add up to 1, or to far less.
        total = tree.weight[0]
        self._decimals = 4 - math.floor(math.log10(total)) if 0 < total < 2 else 2

    def draw(self, tree_format: str, levels: float = math.inf) -> str:
        """Down to this many levels of tests."""
        boxes = self.picture(levels) if tree_format in PICTURES else self._outline(levels)
        return draw_tree(boxes, tree_format)

    def picture(self, levels: float) -> list[Box]:
        count = self.tree.top(levels)
        return [self._pictured(node, count) for node in range(count)]

    def _outline(self, levels: float) -> list[Box]:
        count = self.tree.top(levels)
        return [self._box(node, count) for node in range(count)]

    def _box(self, node: int, count: int) -> Box:
        children = self.tree.children(node)
        if not children:
            return Box(self.verdict(node))
        if children.start >= count:
            return Box(f"… {self.tree.leaves_below[node]:,} leaves")
        return Box(self.test(node), [(self.branch(child), child) for child in children])

    def _pictured(self, node: int, count: int) -> Box:
        value, impurity = self.tree.value[node], self.tree.impurity[node]
        children, details = (
            self.tree.children(node),
            [f"n = {self._weight(self.tree.weight[node])}"],
        )
        if self.classes is None:
            answer = number_text(value[0])
            details += [f"mean {answer}"] * bool(children) + [f"variance {number_text(impurity)}"]
        else:
            answer = self._labels[self._winners[node]]
            details[0] += f", {self.measure} {weight_text(abs(impurity), 3)}"
            if children or value.max() < 1:  # or else the label says it all
                details += self._commonest(node)
        if not children:
            return Box(answer, (), details, self._colour(node))
        if children.start >= count:
            return self._box(node, count)._replace(details=details, colour=self._colour(node))
        branches = [(self.branch(child, is_brief=True), child) for child in children]
        return Box(self.test(node), branches, details, self._colour(node))

    def _commonest(self, node: int) -> list[str]:
        """The weight of each class that is there: on one line if they fit, else a line for each."""
        counts = self.tree.weight[node] * self.tree.value[node]
        present = [each for each in np.flatnonzero(counts) if self._weight(counts[each]) != "0"]
        room = _MOST_COUNTED if len(present) <= _MOST_COUNTED else _MOST_COUNTED - 1
        shown = sorted(sorted(present, key=lambda each: -counts[each])[:room])
        parts = [f"{self._labels[each]}: {self._weight(counts[each])}" for each in shown]
        if len(shown) < len(present):
            parts.append(f"{len(present) - len(shown):,} more classes")
        return [line] if 0 < len(line := ", ".join(parts)) <= _SHORT_LINE else parts

    def _colour(self, node: int) -> str:
        """The commonest class's, as deep as its lead. In regression, deeper for a higher mean."""
        value = self.tree.value[node]
        if self.classes is None:
            low, high = self._span
            return tint(0, (value[0] - low) / ((high - low) or 1))
        *_, second, first = [0.0, *np.sort(value)[-2:]]
        return tint(self._winners[node], (first - second) / (1 - second))

    @cached_property
    def _span(self) -> tuple[float, float]:
        return self.tree.value.min(), self.tree.value.max()

    def _weight(self, weight: float) -> str:
        return weight_text(weight, self._decimals)

    def test(self, fork: int) -> str:
        return self._names[int(self.tree.feature[fork])]

    def verdict(self, node: int) -> str:
        """A node's answer, the weight of its rows, and how much of that is wrong: `yes (9/2)`."""
        winner = self._winners[node]
        value, weight = self.tree.value.item(node, winner), self.tree.weight.item(node)
        if self.classes is None:
            return f"{value:.7g} ({self._weight(weight)})"
        wrong = self._weight(weight * (1 - value))
        counts = self._weight(weight) + ("" if wrong == "0" else f"/{wrong}")
        return f"{self._labels[winner]} ({counts})"

    def branch(self, child: int, is_brief: bool = False) -> str:
        """The answer that leads to this child: `sunny`, or `≤ 75`."""
        tree, fork = self.tree, self.tree.parent.item(child)
        feature, threshold = self.features[tree.feature.item(fork)], tree.threshold.item(fork)
        # Every binary fork has a side for gaps, but it is news only if training had some.
        takes_gaps = feature.has_gaps and tree.takes_gaps[child]
        if math.isnan(threshold):
            return categories_text(feature, [*self._categories[child], *[None] * bool(takes_gaps)])
        is_first = child == tree.first_child.item(fork)
        if threshold == ANY_NUMBER:
            return "any number" if is_first else GAP
        side = f"{'≤' if is_first else '>'} {threshold_text(threshold, is_brief)}"
        return f"{side} or {GAP}" if takes_gaps else side

    def place(self, node: int, most: int = 6) -> str:
        """The answers that lead to a node: `outlook = sunny, humidity ≤ 75`."""
        path = self.tree.path_to(node)
        steps = [f"({len(path) - most:,} earlier tests)"] if len(path) > most + 1 else []
        for child in path[-most:] if steps else path:
            answer = self.branch(child)
            fork = int(self.tree.parent[child])
            compares = abs(self.tree.threshold[fork]) < ANY_NUMBER
            steps.append(f"{self.test(fork)} {'' if compares else '= '}{answer}")
        return ", ".join(steps) or "the root"
