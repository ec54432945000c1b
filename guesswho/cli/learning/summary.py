"""What `guesswho learn` found, in text and in JSON."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np
from rich.cells import cell_len

from guesswho.drawing.charts import bar
from guesswho.drawing.labels import printable
from guesswho.learn.arrays import Array, Ints
from guesswho.learn.data.columns import RawColumn
from guesswho.learn.estimator import Classifier, Estimator
from guesswho.learn.forest import Forest
from guesswho.learn.metrics import confusion
from guesswho.learn.report.explanation import Explanation
from guesswho.learn.tree import NONE
from guesswho.text import counted

_MOST_LISTED = 12  # prunings or features, unless the working was asked for
_MOST_IN_MATRIX = 40  # classes; past that, the commonest mistakes are listed
_WIDEST_HEADINGS = 60  # of the matrix; past that, classes go by number


@dataclass
class Report:
    model: Estimator
    explanation: Explanation
    target: RawColumn
    training_answers: Array
    fold_count: int | None
    held_out_answers: Array | None

    def json(self) -> dict[str, Any]:
        model, held_out, trace = self.model, self.held_out_answers, self.explanation.trace
        names = [feature.name for feature in model.features_]
        root = NONE if isinstance(model, Forest) else model.trees[0].feature[0]
        result: dict[str, Any] = {
            "root": None if root == NONE else names[root],
            "leaves": self._leaves,
            "nodes": sum(map(len, model.trees)),
            "training_score": model.score_predictions(self.training_answers, self.target),
            "cv_score": None
            if held_out is None
            else model.score_predictions(held_out, self.target),
            "task": "classification" if isinstance(model, Classifier) else "regression",
            "rows": len(self.target.cells),
            "trees": len(model.trees),
            "oob_score": self._out_of_bag,
            "importances": dict(zip(names, model.feature_importances_.tolist(), strict=True)),
            "pruned": list(map(self.explanation.pruning, trace.prunings)),
            "confusion": None,
        }
        if isinstance(model, Classifier) and held_out is not None:
            counts = confusion(self.target.cells, held_out, model.classes_)
            result["confusion"] = {"classes": model.classes_.tolist(), "counts": counts.tolist()}
        if trace.wants_candidates:
            result["working"] = self.explanation.data()
        return result

    def summary(self) -> Iterator[str]:
        yield from self._size()
        yield from self._prunings()
        if isinstance(self.model, Forest):
            yield from self._importances()
        yield ""
        yield f"Training {self._score(self.training_answers)}"
        if (out_of_bag := self._out_of_bag) is not None:
            yield f"Out-of-bag {self._worded(out_of_bag)}"
        if (held_out := self.held_out_answers) is not None:
            yield f"Cross-validated {self._score(held_out)}, in {self.fold_count:,} folds"
            if isinstance(self.model, Classifier):
                counts = confusion(self.target.cells, held_out, self.model.classes_)
                labels = list(map(printable, self.model.classes_))
                yield ""
                yield from (_matrix if len(labels) <= _MOST_IN_MATRIX else _mistakes)(
                    labels, counts
                )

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

    def _size(self) -> Iterator[str]:
        trees = self.model.trees
        size = (
            f"{_leaves(self._leaves)}, {counted(sum(map(len, trees)), 'node')}, "
            f"depth {max(tree.depth for tree in trees):,}"
        )
        if isinstance(self.model, Forest):
            size = f"{counted(len(trees), 'tree')}, with {size}"
        shows = "class (rows/wrong)" if isinstance(self.model, Classifier) else "mean (rows)"
        yield f"{size}. A leaf shows its {shows}."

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

    def _score(self, answers: Array) -> str:
        score, rows = self.model.score_predictions(answers, self.target), len(answers)
        tally = f" ({round(score * rows):,} of {rows:,})"
        return self._worded(score) + tally * isinstance(self.model, Classifier)

    def _worded(self, score: float) -> str:
        return (
            f"accuracy: {score:.2%}" if isinstance(self.model, Classifier) else f"R²: {score:.4f}"
        )


def _leaves(count: int) -> str:
    return "1 leaf" if count == 1 else f"{count:,} leaves"


def _and_more(count: int) -> Iterator[str]:
    if count:
        yield f"  and {count:,} more, which --explain lists."


def _matrix(labels: list[str], counts: Ints) -> Iterator[str]:
    headings = labels
    if cell_len("  ".join(labels)) > _WIDEST_HEADINGS:
        headings = [str(number) for number in range(1, len(labels) + 1)]
        labels = [f"{number:>2} {label}" for number, label in zip(headings, labels, strict=True)]
    rows = [headings, *([str(count) for count in row] for row in counts.tolist())]
    widths = [max(map(cell_len, column)) for column in zip(*rows, strict=True)]
    margin = max(map(cell_len, labels))
    yield "Confusion matrix (true class down, predicted class across):"
    for label, row in zip(["", *labels], rows, strict=True):
        cells = (" " * (width - cell_len(c)) + c for c, width in zip(row, widths, strict=True))
        yield f"  {label}{' ' * (margin - cell_len(label))}  {'  '.join(cells)}"


def _mistakes(labels: list[str], counts: Ints) -> Iterator[str]:
    wrong = counts * ~np.eye(len(labels), dtype=bool)
    yield f"The confusion matrix of {len(labels):,} classes is in --json. The commonest mistakes:"
    for place in np.argsort(-wrong, axis=None, kind="stable")[:_MOST_LISTED].tolist():
        true, predicted = divmod(place, len(labels))
        if wrong[true, predicted]:
            yield f"  {wrong[true, predicted]:,} × {labels[true]} taken for {labels[predicted]}"
