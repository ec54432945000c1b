"""Explains how a tree was fitted, in the manner of a worked exercise."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from guesswho.drawing.labels import printable
from guesswho.learn.report.tree_text import (
    TreeText,
    categories_text,
    threshold_text,
    weight_text,
)
from guesswho.learn.trace import (
    MAX_EXPLAINED_NODES,
    AlternativeSplit,
    CandidateSplit,
    FitTrace,
    PruningStep,
)
from guesswho.learn.tree import NONE, Tree
from guesswho.text import listed

_MAX_BRANCHES_SHOWN = 12  # A candidate split with more branches than this is abbreviated.
_LEAST_WEIGHT = 0.005  # A smaller fraction of a row would be printed as 0.
_MAX_SEPARATE_TERMS = 3  # A longer formula collects its equal terms.
_MAX_CLASSES_SHOWN = 10  # A node with more classes than this shows only how many it has.
# Each impurity measure is introduced with one of these texts.
_DEFINITIONS = {
    "entropy": "Entropy measures how mixed the classes at a node are, in bits. It is the sum of\n"
    "−p log₂ p over the classes, where p is a class's share of the rows.",
    "Gini": "Gini impurity measures how mixed the classes at a node are. It is 1 minus the sum\n"
    "of p² over the classes, where p is a class's share of the rows.",
    "misclassification": "Misclassification error measures how mixed the classes at a node are. "
    "It is the\nshare of the rows that are not in the commonest class.",
    "variance": "Variance measures how spread out the targets at a node are. It is the sum of\n"
    "their squared deviations from the mean, divided by the number of rows.",
}
_GAIN_DEFINITION = (
    "The gain of a split is that value at the node, minus its average over the\n"
    "branches, weighted by their rows. A star marks the split that was chosen."
)
_RATIO_DEFINITION = (
    "C4.5 divides each gain by the split information, which is the entropy of the\n"
    "branch sizes. Among splits of at least average gain, the best gain ratio wins."
)


@dataclass
class FitExplanation:
    """Presents a fit's candidate splits, their gains and its pruning steps as text or JSON."""

    trace: FitTrace
    tree_text: Callable[[Tree], TreeText]  # This describes a tree with the model's names.
    levels: float  # Only this many levels of tests are explained.
    cost_name: str  # This is what the algorithm's pruning minimises.
    is_forest: bool

    def lines(self) -> Iterator[str]:
        """Yield lines that give each node's candidate splits and gains, starring the winner."""
        yield from self._introduction()
        for node in self._nodes:
            tree = self._grown.tree
            yield f"At {self._grown.location(node)}: {self._contents(tree, node)}"
            yield f"  {self._impurity(tree, node)}"
            for candidate in self.trace.candidates[node]:
                yield from self._candidate(node, candidate)
            yield from self._remarks(node)
            yield ""
        if not self._nodes:
            yield from ("No split was tried: the rows are all alike, or too few.", "")
        if len(self._nodes) == MAX_EXPLAINED_NODES:
            yield from (f"The explanation stops at the limit of {MAX_EXPLAINED_NODES:,} nodes.", "")

    def data(self) -> list[dict[str, Any]]:
        """Return each node's candidate splits and their gains, ready to be written as JSON."""
        tree = self._grown.tree
        return [
            {
                "place": self._grown.location(node),
                "rows": float(tree.weight[node]),
                "impurity": float(tree.impurity[node]),
                "chosen": self._name(tree.feature[node]) if tree.feature[node] != NONE else None,
                "candidates": list(map(self._candidate_data, self.trace.candidates[node])),
            }
            for node in self._nodes
        ]

    def pruning(self, pruning: PruningStep) -> str:
        """Return a sentence that says what a pruning step removed, and the change in cost."""
        outcome = "became a leaf"
        if pruning.raised is not None:
            outcome = (
                f"was replaced by its largest branch, which tests {self._name(pruning.raised)}"
            )
        return (
            f"At {self._grown.location(pruning.node)}: the test of {self._name(pruning.feature)} "
            f"{outcome} (leaves −{pruning.leaves_removed:,}; {self.cost_name} "
            f"from {self._number(pruning.cost_before)} to {self._number(pruning.cost_after)})"
        )

    @cached_property
    def _grown(self) -> TreeText:
        """The tree as it was before pruning, wrapped so that it can be described in words."""
        assert self.trace.grown is not None
        return self.tree_text(self.trace.grown)

    @cached_property
    def _nodes(self) -> list[int]:
        """The nodes to explain: those with recorded candidate splits, within the depth limit."""
        shown = self._grown.tree.count_top_nodes(self.levels - 1)
        return [node for node in sorted(self.trace.candidates) if node < shown][
            :MAX_EXPLAINED_NODES
        ]

    def _introduction(self) -> Iterator[str]:
        """Yield the opening lines of the explanation of a fit, which define the terms it uses."""
        if self._nodes:
            yield from _DEFINITIONS[self._grown.measure].splitlines()
            yield from _GAIN_DEFINITION.splitlines()
            if any(each.split_information for each in self.trace.candidates[self._nodes[0]]):
                yield from _RATIO_DEFINITION.splitlines()
            yield ""

    def _impurity(self, tree: Tree, node: int) -> str:
        """Return a node's impurity with its calculation, as in `Gini 0.4800 = 1 − (3/5)² − …`."""
        measure, weight, impurity = self._grown.measure, tree.weight[node], tree.impurity[node]
        result = f"{measure} {self._number(impurity)}"
        if self._grown.classes is None:
            squares = self._number(impurity * weight)
            return f"{result} = squared deviations {squares} / {weight_text(weight)}"
        counts = weight * tree.value[node]
        return f"{result} = {impurity_formula(measure, counts.tolist())}"

    def _candidate(self, node: int, candidate: CandidateSplit) -> Iterator[str]:
        """Yield the lines that explain one candidate split: its gain, branches and alternatives."""
        mark = "*" if self._grown.tree.feature[node] == candidate.feature else " "
        heading, stump = f"  {mark} {self._name(candidate.feature)}", candidate.stump
        if stump is None:
            yield f"{heading}: {candidate.ruled_out}"
            return
        calculation = self._gain_calculation(node, candidate)
        yield f"{heading}: gain {self._number(candidate.gain)} = {calculation}"
        if candidate.ruled_out:
            yield f"        ruled out: {candidate.ruled_out}"
        elif candidate.split_information is not None:
            yield (
                f"        gain ratio {candidate.ratio:.4f} = {candidate.gain:.4f} / "
                f"split information {candidate.split_information:.4f}"
            )
        tree_text, branches = self.tree_text(stump), _branches(stump)
        missing = self._grown.tree.weight[node] - stump.weight[0]
        if candidate.split_information is not None and not candidate.ruled_out:
            sizes = impurity_formula("entropy", [*stump.weight[branches].tolist(), missing])
            yield f"        split information {candidate.split_information:.4f} = {sizes}"
        if missing >= _LEAST_WEIGHT:  # C4.5 computes the gain from the other rows.
            yield f"        rows with a known value: {self._contents(stump, 0)}"
            yield f"          {self._impurity(stump, 0)}"
        for child in branches[:_MAX_BRANCHES_SHOWN]:
            yield f"        {tree_text.branch(child)}: {self._contents(stump, child)}"
            yield f"          {self._impurity(stump, child)}"
        if len(branches) > _MAX_BRANCHES_SHOWN:
            yield f"        and {len(branches) - _MAX_BRANCHES_SHOWN:,} more"
        if len(candidate.alternatives) > 1:
            alternatives = (
                f"{self._left(candidate, each)} gives {self._number(each.gain)}"
                for each in candidate.alternatives
            )
            yield f"        tried: {'; '.join(alternatives)}"

    def _gain_calculation(self, node: int, candidate: CandidateSplit) -> str:
        """Return the formula for a split's gain with its numbers filled in.

        It is the node's impurity minus the weighted impurity of each branch.
        """
        stump = candidate.stump
        assert stump is not None
        known, total = weight_text(stump.weight[0]), weight_text(self._grown.tree.weight[node])
        terms = [
            f"{weight_text(stump.weight[child])}/{known} × {self._number(stump.impurity[child])}"
            for child in _branches(stump)
        ]
        if len(terms) > _MAX_BRANCHES_SHOWN:
            terms[_MAX_BRANCHES_SHOWN:] = ["…"]
        text = f"{self._number(stump.impurity[0])} − ({' + '.join(terms)})"
        if known != total:
            text = f"{known}/{total} known × ({text})"
        return f"{text} − penalty {candidate.penalty:.4f}" if candidate.penalty else text

    def _remarks(self, node: int) -> Iterator[str]:
        """Yield a line that says why a node's best-looking split was not made, if it was not."""
        candidates, chosen = self.trace.candidates[node], self._grown.tree.feature[node]
        if chosen == NONE:
            if any(each.ratio > 0 and not each.ruled_out for each in candidates):
                yield "  It stays a leaf: the subtree that grew here made no fewer errors."
            else:
                yield "  It stays a leaf: no test is good enough."
        elif self.is_forest:
            won = next(each.gain for each in candidates if each.feature == chosen)
            if better := [self._name(c.feature) for c in candidates if c.gain > won * (1 + 1e-6)]:
                yield f"  Better, but not among the features drawn here: {listed(better)}."

    def _candidate_data(self, candidate: CandidateSplit) -> dict[str, Any]:
        """Return one candidate split's feature, gain and branches as a JSON object."""
        stump = candidate.stump
        return {
            "feature": self._name(candidate.feature),
            "gain": candidate.gain,
            "gain_ratio": None if candidate.split_information is None else candidate.ratio,
            "branches": list(map(self.tree_text(stump).branch, _branches(stump))) if stump else [],
            "ruled_out": candidate.ruled_out or None,
        }

    def _contents(self, tree: Tree, node: int) -> str:
        """Summarise a node's training rows, as in `no 5, yes 9` or `rows 14, mean 2.5`."""
        classes, weight = self._grown.classes, tree.weight[node]
        if classes is None:
            return f"rows {weight_text(weight)}, mean {self._number(tree.value[node, 0])}"
        counts = weight * tree.value[node]
        present = np.flatnonzero(counts >= _LEAST_WEIGHT)
        if len(present) > _MAX_CLASSES_SHOWN:
            return f"rows {weight_text(weight)}, classes {len(present):,}"
        parts = [f"{printable(classes[each])} {weight_text(counts[each])}" for each in present]
        return ", ".join(parts) or "almost no rows"

    def _left(self, candidate: CandidateSplit, alternative: AlternativeSplit) -> str:
        """Return the condition that sends a row left, such as `≤ 75` or `red or blue`."""
        if isinstance(alternative.left, tuple):
            return categories_text(self._grown.features[candidate.feature], alternative.left)
        return f"≤ {threshold_text(alternative.left)}"

    def _name(self, feature: int) -> str:
        """Return the printable name of the feature with this index."""
        return printable(self._grown.features[feature].name)

    def _number(self, number: float) -> str:
        """Format an impurity or a gain to four decimals, or to six digits in regression."""
        # A variance is in the target's units, which may be of any size.
        return f"{number:z.6g}" if self._grown.classes is None else f"{number:z.4f}"


def impurity_formula(measure: str, counts: Sequence[float]) -> str:
    """Return the formula for the `entropy`, `Gini` or `misclassification` of these class counts.

    If there are many classes, equal terms are collected, and the formula may end in an ellipsis.
    """
    total = weight_text(sum(counts))
    shares = [f"{weight_text(count)}/{total}" for count in counts if count >= _LEAST_WEIGHT]
    if not shares:
        return "…"
    if measure == "misclassification":
        return f"1 − {weight_text(max(counts))}/{total}"
    terms = [f"({share})²" if measure == "Gini" else f"{share} log₂({share})" for share in shares]
    if len(terms) > _MAX_SEPARATE_TERMS:
        terms = [f"{n} × {term}" if n > 1 else term for term, n in Counter(terms).items()]
    if len(terms) > _MAX_CLASSES_SHOWN:
        terms[_MAX_CLASSES_SHOWN:] = ["…"]
    return ("1 − " if measure == "Gini" else "−") + " − ".join(terms)


def _branches(stump: Tree) -> list[int]:
    """Return the children of a one-split tree's root that received any training rows."""
    return [child for child in stump.children(0) if stump.weight[child] > 0]
