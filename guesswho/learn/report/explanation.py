"""The trace of a fit, written out as in a worked exercise."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from guesswho.drawing.labels import printable
from guesswho.learn.c45 import C45Classifier
from guesswho.learn.estimator import Estimator, Regressor
from guesswho.learn.forest import Forest
from guesswho.learn.report.tree_text import (
    TreeText,
    categories_text,
    threshold_text,
    weight_text,
)
from guesswho.learn.trace import MOST_EXPLAINED, Alternative, Candidate, Pruning, Trace
from guesswho.learn.tree import NONE, Tree
from guesswho.text import listed

_MOST_BRANCHES = 12  # of one candidate, written out
_MOST_CLASSES = 10  # of one branch


@dataclass
class Explanation:
    model: Estimator
    trace: Trace
    levels: float

    def lines(self) -> Iterator[str]:
        """Node by node from the top, every candidate with its gain. A star marks the winner."""
        for node in self._nodes:
            tree = self._grown.tree
            yield (
                f"At {self._grown.place(node)}: {self._contents(tree, node)}; "
                f"{self._grown.measure} {self._number(tree.impurity[node])}"
            )
            for candidate in self.trace.candidates[node]:
                yield from self._candidate(node, candidate)
            yield from self._remarks(node)
            yield ""
        if not self._nodes:
            yield from ("No split was tried: the rows are all alike, or too few.", "")
        if len(self._nodes) == MOST_EXPLAINED:
            yield from (f"The working stops at the limit of {MOST_EXPLAINED:,} nodes.", "")

    def data(self) -> list[dict[str, Any]]:
        """The same working, ready for JSON."""
        tree = self._grown.tree
        return [
            {
                "place": self._grown.place(node),
                "rows": float(tree.weight[node]),
                "impurity": float(tree.impurity[node]),
                "chosen": self._name(tree.feature[node]) if tree.feature[node] != NONE else None,
                "candidates": list(map(self._candidate_data, self.trace.candidates[node])),
            }
            for node in self._nodes
        ]

    def pruning(self, pruning: Pruning) -> str:
        """What one step of pruning removed, and why."""
        outcome = "became a leaf"
        if pruning.raised is not None:
            outcome = f"gave way to its largest branch, on {self._name(pruning.raised)}"
        cost = "expected errors" if isinstance(self.model, C45Classifier) else "cost"
        return (
            f"At {self._grown.place(pruning.node)}: the test of {self._name(pruning.feature)} "
            f"{outcome} (leaves −{pruning.leaves_removed:,}; {cost} "
            f"from {self._number(pruning.cost_before)} to {self._number(pruning.cost_after)})"
        )

    @cached_property
    def _grown(self) -> TreeText:
        assert self.trace.grown is not None
        return self.model.tree_text(self.trace.grown)

    @cached_property
    def _nodes(self) -> list[int]:
        shown = self._grown.tree.top(self.levels - 1)
        return [node for node in sorted(self.trace.candidates) if node < shown][:MOST_EXPLAINED]

    def _candidate(self, node: int, candidate: Candidate) -> Iterator[str]:
        mark = "*" if self._grown.tree.feature[node] == candidate.feature else " "
        heading, stump = f"  {mark} {self._name(candidate.feature)}", candidate.stump
        if stump is None:
            yield f"{heading}: {candidate.ruled_out}"
            return
        yield f"{heading}: gain {self._number(candidate.gain)} = {self._sum(node, candidate)}"
        if candidate.ruled_out:
            yield f"        ruled out: {candidate.ruled_out}"
        elif candidate.split_information is not None:
            yield (
                f"        gain ratio {candidate.ratio:.4f} = {candidate.gain:.4f} / "
                f"split information {candidate.split_information:.4f}"
            )
        tree_text, branches = self.model.tree_text(stump), _branches(stump)
        for child in branches[:_MOST_BRANCHES]:
            yield f"        {tree_text.branch(child)}: {self._contents(stump, child)}"
        if len(branches) > _MOST_BRANCHES:
            yield f"        and {len(branches) - _MOST_BRANCHES:,} more"
        if len(candidate.alternatives) > 1:
            alternatives = (
                f"{self._left(candidate, each)} gives {self._number(each.gain)}"
                for each in candidate.alternatives
            )
            yield f"        tried: {'; '.join(alternatives)}"

    def _sum(self, node: int, candidate: Candidate) -> str:
        """The gain with its numbers filled in: what there was, less what each branch keeps."""
        stump = candidate.stump
        assert stump is not None
        known, everyone = weight_text(stump.weight[0]), weight_text(self._grown.tree.weight[node])
        terms = [
            f"{weight_text(stump.weight[child])}/{known} × {self._number(stump.impurity[child])}"
            for child in _branches(stump)
        ]
        if len(terms) > _MOST_BRANCHES:
            terms[_MOST_BRANCHES:] = ["…"]
        text = f"{self._number(stump.impurity[0])} − ({' + '.join(terms)})"
        if known != everyone:
            text = f"{known}/{everyone} known × ({text})"
        return f"{text} − penalty {candidate.penalty:.4f}" if candidate.penalty else text

    def _remarks(self, node: int) -> Iterator[str]:
        """Why the candidate that looks best did not win."""
        candidates, chosen = self.trace.candidates[node], self._grown.tree.feature[node]
        if chosen == NONE:
            if any(each.ratio > 0 and not each.ruled_out for each in candidates):
                yield "  It stays a leaf: the subtree that grew here made no fewer errors."
            else:
                yield "  It stays a leaf: no test is good enough."
        elif isinstance(self.model, Forest):
            won = next(each.gain for each in candidates if each.feature == chosen)
            if better := [self._name(c.feature) for c in candidates if c.gain > won * (1 + 1e-6)]:
                yield f"  Better, but not among the features drawn here: {listed(better)}."

    def _candidate_data(self, candidate: Candidate) -> dict[str, Any]:
        stump = candidate.stump
        return {
            "feature": self._name(candidate.feature),
            "gain": candidate.gain,
            "gain_ratio": None if candidate.split_information is None else candidate.ratio,
            "branches": list(map(self.model.tree_text(stump).branch, _branches(stump)))
            if stump
            else [],
            "ruled_out": candidate.ruled_out or None,
        }

    def _contents(self, tree: Tree, node: int) -> str:
        """`no 5, yes 9`, or `rows 14, mean 2.5`."""
        classes, weight = self._grown.classes, tree.weight[node]
        if classes is None:
            return f"rows {weight_text(weight)}, mean {self._number(tree.value[node, 0])}"
        counts = weight * tree.value[node]
        present = np.flatnonzero(counts >= 0.005)
        if len(present) > _MOST_CLASSES:
            return f"rows {weight_text(weight)}, classes {len(present):,}"
        parts = [f"{printable(classes[each])} {weight_text(counts[each])}" for each in present]
        return ", ".join(parts) or "almost no rows"

    def _left(self, candidate: Candidate, alternative: Alternative) -> str:
        if isinstance(alternative.left, tuple):
            return categories_text(self.model.features_[candidate.feature], alternative.left)
        return f"≤ {threshold_text(alternative.left)}"

    def _name(self, feature: int) -> str:
        return printable(self.model.features_[feature].name)

    def _number(self, number: float) -> str:
        # A variance is in the target's units, which may be of any size.
        return f"{number:z.6g}" if isinstance(self.model, Regressor) else f"{number:z.4f}"


def _branches(stump: Tree) -> list[int]:
    return [child for child in stump.children(0) if stump.weight[child] > 0]
