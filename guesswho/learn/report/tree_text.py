"""A learned tree in words."""

import math
from collections import defaultdict
from collections.abc import Iterable, Sequence

from guesswho.drawing.labels import printable
from guesswho.drawing.trees import Box
from guesswho.learn.arrays import Array
from guesswho.learn.data.dataset import Feature
from guesswho.learn.tree import ANY_NUMBER, Tree
from guesswho.text import listed

GAP = "(missing)"


def threshold_text(threshold: float) -> str:
    return f"{threshold:.14g}"  # enough to part close values, without the noise of halving


def weight_text(weight: float) -> str:
    return f"{weight:.2f}".rstrip("0").rstrip(".")


def categories_text(feature: Feature, codes: Iterable[int | None]) -> str:
    names = feature.categories or ()
    return listed([GAP if code is None else printable(names[code]) for code in codes], "or")


class TreeText:
    def __init__(self, tree: Tree, features: Sequence[Feature], classes: Array | None) -> None:
        self.tree, self.features, self.classes = tree, features, classes
        self._categories: dict[int, list[int]] = defaultdict(list)
        for child, category in sorted(tree.routes.tolist()):
            self._categories[child].append(category)

    def boxes(self, levels: float = math.inf) -> list[Box]:
        """The tree to draw, down to this many levels of tests."""
        count = self.tree.top(levels)
        return [self._box(node, count) for node in range(count)]

    def _box(self, node: int, count: int) -> Box:
        children = self.tree.children(node)
        if not children:
            return Box(self.verdict(node))
        if children.start >= count:
            return Box(f"… {self.tree.leaves_below[node]:,} leaves")
        return Box(self.test(node), [(self.branch(child), child) for child in children])

    def test(self, fork: int) -> str:
        return printable(self.features[self.tree.feature[fork]].name)

    def verdict(self, node: int) -> str:
        """A node's answer, the weight of its rows, and how much of that is wrong: `yes (9/2)`."""
        value, weight = self.tree.value[node], self.tree.weight[node]
        if self.classes is None:
            return f"{value[0]:.7g} ({weight_text(weight)})"
        wrong = weight_text(weight * (1 - value.max()))
        counts = weight_text(weight) + ("" if wrong == "0" else f"/{wrong}")
        return f"{printable(self.classes[value.argmax()])} ({counts})"

    def branch(self, child: int) -> str:
        """The answer that leads to this child: `sunny`, or `≤ 75`."""
        tree, fork = self.tree, self.tree.parent[child]
        feature, threshold = self.features[tree.feature[fork]], tree.threshold[fork]
        # Every binary fork has a side for gaps, but it is news only if training had some.
        takes_gaps = tree.takes_gaps[child] and feature.has_gaps
        if math.isnan(threshold):
            return categories_text(feature, [*self._categories[child], *[None] * bool(takes_gaps)])
        is_first = child == tree.first_child[fork]
        if threshold == ANY_NUMBER:
            return "any number" if is_first else GAP
        side = f"{'≤' if is_first else '>'} {threshold_text(threshold)}"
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
