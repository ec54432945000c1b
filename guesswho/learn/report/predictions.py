"""Explains predictions, by the tests that a row passes in a tree or by the votes of a forest."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from guesswho.drawing.labels import printable
from guesswho.learn.arrays import Floats
from guesswho.learn.data.dataset import Dataset
from guesswho.learn.report.tree_text import TreeText, number_text
from guesswho.learn.tree import NONE
from guesswho.text import counted

_MAX_LISTED = 8  # A list of classes, or of the leaves that share a row, is cut to this length.


class DecisionPaths:
    """Describes the way that each row of a dataset takes through one tree."""

    def __init__(self, text: TreeText, data: Dataset) -> None:
        self._text, self._tree, self._data = text, text.tree, data
        self._ends = text.tree.final_nodes(data.cells)
        self._conditions: dict[int, str] = {}  # Many rows pass the same test.

    def tests(self, row: int) -> list[str]:
        """Return, in words, the conditions that a row met on its way down from the tree's root.

        If the row came to a node with no branch for it, the last entry says what happened there.
        """
        end = self._ends.item(row)
        tests = [self._step(row, child) for child in self._tree.path_to(end)]
        if self._tree.feature[end] == NONE:
            return tests
        outcome = "is shared among all the branches" if self._tree.shares_gaps else "stops here"
        return [*tests, f"{self._unusual_value(row, end)}, so the row {outcome}"]

    def explanations(self, values: Floats) -> Iterator[list[str]]:
        """Yield lines for each row: the conditions it met in the tree, then its prediction's basis.

        `values` holds each row's class probabilities or, in regression, its predicted number.
        """
        shared = self._shared_rows()
        for row, end in enumerate(self._ends.tolist()):
            lines = self.tests(row)
            if row in shared:
                lines += self._fractions(end, shared[row])
                lines.append(f"Together these give {shares_text(self._text, values[row])}.")
            else:
                lines.append(self._basis(end))
            yield lines

    def _step(self, row: int, child: int) -> str:
        """Describe the condition that sent a row to a node from its parent."""
        tree, parent = self._tree, self._tree.parent.item(child)
        cell = self._data.cells.item(row, tree.feature.item(parent))
        is_category = math.isnan(tree.threshold.item(parent))
        if math.isnan(cell) or (is_category and cell not in self._text.categories[child]):
            value = self._unusual_value(row, parent)
            return f"{value}, so the row follows the branch {self._text.branch(child)}"
        if child not in self._conditions:
            self._conditions[child] = self._text.condition(child)
        return self._conditions[child]

    def _unusual_value(self, row: int, node: int) -> str:
        """Describe a row's value that is missing, or for which a node has no branch of its own."""
        index = self._tree.feature.item(node)
        feature, cell = self._text.features[index], self._data.cells.item(row, index)
        name = self._text.test(node)
        if feature.categories and not math.isnan(cell):
            return f"{name} = {printable(feature.categories[int(cell)])} is new to this test"
        # Encoding turns a category that the model never saw into a missing value.
        return f"{name} is missing" + (" or new" if feature.name in self._data.unseen else "")

    def _basis(self, node: int) -> str:
        """Return a sentence about the training rows at the node that made a prediction."""
        text, value = self._text, self._tree.value[node]
        place = "leaf" if self._tree.feature[node] == NONE else "node"
        if not self._tree.weight[node]:
            shares = shares_text(text, value)
            return f"No training row reached this leaf, so it predicts as its parent: {shares}."
        rows = f"This {place} has {text.row_count(node, 'training row')}"
        if text.classes is None:
            return f"{rows}, with a mean of {text.prediction(node)}."
        return f"{rows}: {shares_text(text, value)}."

    def _shared_rows(self) -> dict[int, list[tuple[float, int]]]:
        """Return the rows that C4.5 divides among branches because a value is missing.

        Each comes with the leaves that it reaches, and the fraction of it that reaches each.
        """
        shared = defaultdict(list)
        for rows, leaves, shares in self._tree.shared_rows(self._data.cells, self._ends):
            for row, leaf, share in zip(
                rows.tolist(), leaves.tolist(), shares.tolist(), strict=True
            ):
                if share:
                    shared[row].append((share, leaf))
        return shared

    def _fractions(self, start: int, fractions: list[tuple[float, int]]) -> Iterator[str]:
        """Yield lines that say how a row was divided among leaves because a value was missing.

        C4.5 sends a fraction of such a row down every branch of the node `start`. `fractions` holds
        (fraction, leaf) pairs, of which the largest few are listed.
        """
        depth = len(self._tree.path_to(start))
        for share, leaf in sorted(fractions, key=lambda each: -each[0])[:_MAX_LISTED]:
            way = ", ".join(map(self._text.condition, self._tree.path_to(leaf)[depth:]))
            yield f"  {share:.1%} goes to {way}: {shares_text(self._text, self._tree.value[leaf])}"
        if len(fractions) > _MAX_LISTED:
            yield "  The rest goes to leaves with smaller shares."


def vote_lines(text: TreeText, votes: Sequence[Any], mean: Floats, is_hard: bool) -> list[str]:
    """Return lines that explain a forest's prediction for one row.

    `votes` holds each tree's prediction, and `mean` the average of their class probabilities or of
    their numbers. With `is_hard`, the votes decide the class and the average does not.
    """
    trees = counted(len(votes), "tree")
    if text.classes is None:
        low, high = number_text(min(votes)), number_text(max(votes))
        return [
            f"The predictions of {trees} range from {low} to {high}.",
            f"The forest predicts their mean, {mean[0]:.7g}.",
        ]
    tally = [f"{printable(label)} {count:,}" for label, count in Counter(votes).most_common()]
    return [
        f"Votes of {trees}{', which decide' if is_hard else ''}: {_abridged(tally)}.",
        f"Averaged class shares{'' if is_hard else ', which decide'}: {shares_text(text, mean)}.",
    ]


def shares_text(text: TreeText, shares: Floats) -> str:
    """Return class probabilities with the largest first, as in `yes 80.0%, no 20.0%`."""
    order = np.argsort(-shares, kind="stable")[: np.count_nonzero(shares)]
    return _abridged([f"{text.labels[each]} {shares[each]:.1%}" for each in order])


def _abridged(parts: list[str]) -> str:
    """Join the first few parts with commas, and say how many were left out."""
    more = f" and {len(parts) - _MAX_LISTED:,} more" if len(parts) > _MAX_LISTED else ""
    return ", ".join(parts[:_MAX_LISTED]) + more
