"""What `guesswho learn` found, in text and in JSON."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np

from guesswho.cli.learning.scores import Score, worded
from guesswho.drawing.charts import bar
from guesswho.drawing.labels import printable
from guesswho.learn.estimator import Classifier, Estimator
from guesswho.learn.forest import Forest
from guesswho.learn.report.explanation import Explanation
from guesswho.learn.tree import NONE
from guesswho.text import counted

_MOST_LISTED = 12  # prunings or features, unless the working was asked for


@dataclass
class Report:
    model: Estimator
    explanation: Explanation
    training: Score
    fold_count: int | None
    cross_validated: Score | None
    tested: Score | None

    def json(self) -> dict[str, Any]:
        model, trace = self.model, self.explanation.trace
        folds, tested = self.cross_validated, self.tested
        held_out = folds or tested
        names = [feature.name for feature in model.features_]
        root = NONE if isinstance(model, Forest) else model.trees[0].feature[0]
        result: dict[str, Any] = {
            "root": None if root == NONE else names[root],
            "leaves": self._leaves,
            "nodes": sum(map(len, model.trees)),
            "training_score": self.training.value,
            "cv_score": folds.value if folds else None,
            "test_score": tested.value if tested else None,
            "task": "classification" if isinstance(model, Classifier) else "regression",
            "rows": len(self.training.truth),
            "trees": len(model.trees),
            "oob_score": self._out_of_bag,
            "importances": dict(zip(names, model.feature_importances_.tolist(), strict=True)),
            "pruned": list(map(self.explanation.pruning, trace.prunings)),
            "confusion": held_out.confusion_json() if held_out else None,
            "test_confusion": tested.confusion_json() if tested else None,
        }
        if trace.wants_candidates:
            result["working"] = self.explanation.data()
        return result

    def summary(self, is_picture: bool) -> Iterator[str]:
        yield self._size(is_picture)
        yield from self._prunings()
        if isinstance(self.model, Forest):
            yield from self._importances()
        yield ""
        yield f"Training {self.training}"
        if (out_of_bag := self._out_of_bag) is not None:
            yield f"Out-of-bag {worded(out_of_bag, isinstance(self.model, Classifier))}"
        if self.cross_validated:
            yield f"Cross-validated {self.cross_validated}, in {self.fold_count:,} folds"
            yield from self.cross_validated.confusion_lines()
        if self.tested:
            if self.cross_validated and self.tested.classes is not None:
                yield ""
            yield f"Test {self.tested}"
            yield from self.tested.confusion_lines()

    @property
    def _leaves(self) -> int:
        return sum(tree.leaf_count for tree in self.model.trees)

    @property
    def _out_of_bag(self) -> float | None:
        score = getattr(self.model, "oob_score_", math.nan)
        return None if math.isnan(score) else score

    @property
    def _most_listed(self) -> int | None:
        return None if self.explanation.trace.wants_candidates else _MOST_LISTED

    def _size(self, is_picture: bool) -> str:
        trees = self.model.trees
        size = (
            f"{_leaves(self._leaves)}, {counted(sum(map(len, trees)), 'node')}, "
            f"depth {max(tree.depth for tree in trees):,}"
        )
        if isinstance(self.model, Forest):
            size = f"{counted(len(trees), 'tree')}, with {size}"
        shows = "class (rows/wrong)" if isinstance(self.model, Classifier) else "mean (rows)"
        return f"{size}." if is_picture else f"{size}. A leaf shows its {shows}."

    def _prunings(self) -> Iterator[str]:
        prunings, grown = self.explanation.trace.prunings, self.explanation.trace.grown
        if not prunings or grown is None:
            return
        yield ""
        yield f"Pruning took the tree from {_leaves(grown.leaf_count)} to {self._leaves:,}:"
        largest = set(sorted(prunings, key=lambda each: -each.leaves_removed)[: self._most_listed])
        shown = [each for each in prunings if each in largest]
        yield from (f"  {self.explanation.pruning(each)}" for each in shown)
        yield from _and_more(len(prunings) - len(shown))

    def _importances(self) -> Iterator[str]:
        shares = self.model.feature_importances_
        shown = np.argsort(-shares, kind="stable")[: self._most_listed]
        yield ""
        yield "Each feature's share of the impurity removed:"
        for place in shown:
            name = printable(self.model.features_[place].name)
            yield f"  {shares[place]:6.1%} {bar(shares[place] / (shares.max() or 1), 16)} {name}"
        yield from _and_more(len(shares) - len(shown))


def _leaves(count: int) -> str:
    return "1 leaf" if count == 1 else f"{count:,} leaves"


def _and_more(count: int) -> Iterator[str]:
    if count:
        yield f"  and {count:,} more, which --explain lists."
