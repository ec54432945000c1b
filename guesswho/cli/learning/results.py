"""The scores, confusion matrices and summaries that `learn` and `predict` print."""

import math
import textwrap
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

import numpy as np
from rich.cells import cell_len

from guesswho.cli.output import warn
from guesswho.drawing.charts import bar
from guesswho.drawing.labels import printable
from guesswho.errors import GuessWhoError
from guesswho.learn.arrays import Array, Ints
from guesswho.learn.data.columns import RawColumn
from guesswho.learn.data.dataset import MAX_CLASSES, labels_of, numeric_targets
from guesswho.learn.data.pitfalls import normalised_label
from guesswho.learn.depth_curve import DepthCurve
from guesswho.learn.estimator import Classifier, Estimator
from guesswho.learn.forest import Forest
from guesswho.learn.metrics import accuracy, confusion, r_squared
from guesswho.learn.report.explanation import FitExplanation
from guesswho.learn.tree import NONE
from guesswho.tables.source import quote_text
from guesswho.text import counted, listed

_MAX_LISTED = 12  # Without --explain, only this many pruning steps or features are listed.
_MAX_MATRIX_CLASSES = 40  # With more classes, the commonest mistakes are listed instead.
_MAX_MISTAKES = 12
_NOTABLE_DROP = 0.01  # A smaller fall in the validation score is not called overfitting.
_MAX_HEADINGS_WIDTH = 60  # If the matrix's headings are wider than this, the classes are numbered.


class ModelScore(NamedTuple):
    """A model's predictions and the true targets, which give a score and a confusion matrix."""

    truth: Array
    predictions: Array
    classes: Array | None  # This is None in regression.

    @property
    def value(self) -> float:
        """The accuracy of a classifier, or the R² of a regressor."""
        return (r_squared if self.classes is None else accuracy)(self.truth, self.predictions)

    def __str__(self) -> str:
        if self.classes is None:
            return score_text(self.value, is_accuracy=False)
        rows = len(self.truth)
        correct = round(self.value * rows)
        return f"{score_text(self.value, is_accuracy=True)} ({correct:,} of {rows:,})"

    def confusion_json(self) -> dict[str, Any] | None:
        """Return the confusion matrix and its classes as a JSON object, or None in regression."""
        if self.classes is None:
            return None
        counts = confusion(self.truth, self.predictions, self.classes)
        return {"classes": self.classes.tolist(), "counts": counts.tolist()}

    def confusion_lines(self) -> Iterator[str]:
        """Yield the confusion matrix as text, or the commonest mistakes if it is too large."""
        if self.classes is not None:
            counts = confusion(self.truth, self.predictions, self.classes)
            labels = list(map(printable, self.classes))
            yield ""
            yield from (_matrix if len(labels) <= _MAX_MATRIX_CLASSES else _mistakes)(
                labels, counts
            )


class TrainingReport(NamedTuple):
    """The results of `guesswho learn`: the model's size, pruning and scores, as text or JSON."""

    model: Estimator
    explanation: FitExplanation
    training: ModelScore
    fold_count: int | None
    cross_validated: ModelScore | None
    tested: ModelScore | None
    curve: DepthCurve | None

    def json(self) -> dict[str, Any]:
        """Return the object that `guesswho learn --json` prints."""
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
        if self.curve:
            result["depth_curve"] = [each._asdict() for each in self.curve]
        return result

    def summary(self, tree_format: str) -> Iterator[str]:
        """Yield the lines printed below the tree: its size, pruning, importances and scores."""
        yield self._size(tree_format)
        yield from self._prunings()
        if isinstance(self.model, Forest):
            yield from self._importances()
        yield ""
        yield f"Training {self.training}"
        if (out_of_bag := self._out_of_bag) is not None:
            yield f"Out-of-bag {score_text(out_of_bag, isinstance(self.model, Classifier))}"
            yield "  (Each row is predicted by only the trees whose samples left it out.)"
        if self.cross_validated:
            yield f"Cross-validated {self.cross_validated}, in {self.fold_count:,} folds"
            yield from self.cross_validated.confusion_lines()
        if self.tested:
            if self.cross_validated and self.tested.classes is not None:
                yield ""
            yield f"Test {self.tested}"
            yield from self.tested.confusion_lines()
        if self.curve:
            yield from self._depth_curve(self.curve)

    def _depth_curve(self, curve: DepthCurve) -> Iterator[str]:
        """Yield a chart of the model's scores at each depth limit, with a legend and a verdict."""
        is_accuracy = isinstance(self.model, Classifier)
        source = "the test table" if self.tested else f"cross-validation in {self.fold_count} folds"
        yield ""
        yield f"{'Accuracy' if is_accuracy else 'R²'} at each depth limit, validated by {source}:"
        yield curve.chart()
        yield "T is the training score, V is the score on unseen rows, and * is both."
        best, deepest = curve.best, curve[-1]
        score = score_text(best.validation, is_accuracy)
        verdict = f"Depth {best.depth} has the best validation {score}."
        if best.validation - deepest.validation >= _NOTABLE_DROP and deepest.train > best.train:
            verdict += (
                f" Depth {deepest.depth} does better on the training rows but worse on unseen "
                "rows, which is called overfitting."
            )
        yield from textwrap.wrap(verdict, 80)

    @property
    def _leaves(self) -> int:
        """The total number of leaves in all the model's trees."""
        return sum(tree.leaf_count for tree in self.model.trees)

    @property
    def _out_of_bag(self) -> float | None:
        """A forest's score on rows that each tree was not trained on, or None if it has none."""
        score = getattr(self.model, "oob_score_", math.nan)
        return None if math.isnan(score) else score

    @property
    def _max_listed(self) -> int | None:
        """How many pruning steps or features to list, or None for all of them under `--explain`."""
        return None if self.explanation.trace.wants_candidates else _MAX_LISTED

    def _size(self, tree_format: str) -> str:
        """Return a line with the model's size and, for a text tree, how to read a leaf."""
        trees = self.model.trees
        size = (
            f"{_leaves(self._leaves)}, {counted(sum(map(len, trees)), 'node')}, "
            f"depth {max(tree.depth for tree in trees):,}"
        )
        if isinstance(self.model, Forest):
            size = f"{counted(len(trees), 'tree')}, with {size}"
        if tree_format not in ("text", "mermaid"):
            return f"{size}."
        shows = "mean and (training rows)"
        if isinstance(self.model, Classifier):
            shows = "class and (training rows/rows that it gets wrong)"
        return f"{size}.\nEach leaf shows its {shows}."

    def _prunings(self) -> Iterator[str]:
        """Yield lines that describe the largest pruning steps, if the tree was pruned."""
        prunings, grown = self.explanation.trace.prunings, self.explanation.trace.grown
        if not prunings or grown is None:
            return
        yield ""
        yield f"Pruning took the tree from {_leaves(grown.leaf_count)} to {self._leaves:,}:"
        largest = set(sorted(prunings, key=lambda each: -each.leaves_removed)[: self._max_listed])
        shown = [each for each in prunings if each in largest]
        yield from (f"  {self.explanation.pruning(each)}" for each in shown)
        yield from _and_more(len(prunings) - len(shown))

    def _importances(self) -> Iterator[str]:
        """Yield the lines of a bar chart of the most important features."""
        shares = self.model.feature_importances_
        shown = np.argsort(-shares, kind="stable")[: self._max_listed]
        yield ""
        yield "Feature importance (each feature's share of the total gain):"
        for index in shown:
            name = printable(self.model.features_[index].name)
            yield f"  {shares[index]:6.1%} {bar(shares[index] / (shares.max() or 1), 16)} {name}"
        yield from _and_more(len(shares) - len(shown))


def _leaves(count: int) -> str:
    """Return a count of leaves in words, such as "1 leaf" or "12 leaves"."""
    return "1 leaf" if count == 1 else f"{count:,} leaves"


def _and_more(count: int) -> Iterator[str]:
    """Yield a line that says how many items were left off a list, unless none were."""
    if count:
        yield f"  and {count:,} more, which --explain lists."


def score_text(score: float, is_accuracy: bool) -> str:
    """Format a score with its name, such as `accuracy: 92.86%` or `R²: 0.8100`."""
    return f"accuracy: {score:.2%}" if is_accuracy else f"R²: {score:.4f}"


def score_of(model: Estimator, target: RawColumn, predictions: Array) -> ModelScore:
    """Pair a model's predictions with the true values in `target`, so that they can be scored.

    For a classifier, `target` must be the column that it was trained on.
    """
    if isinstance(model, Classifier):
        return ModelScore(labels_of(target), predictions, model.classes_)
    return ModelScore(numeric_targets(target), predictions, None)


def held_out_score(
    model: Estimator, truth: RawColumn, predictions: Array, warn: Callable[[str], None] = warn
) -> ModelScore | None:
    """Score predictions against the true column of another file, or return None if it is empty.

    Rows with no true value are left out, and classes that the model never saw count as wrong. Both
    cause a warning. Labels match even if the file writes `Yes` for `yes`, or `1.0` for `1`.
    """
    has_truth = ~truth.missing
    if not has_truth.any():
        return None
    if not has_truth.all():
        missing = [truth.location(row) for row in np.flatnonzero(~has_truth).tolist()]
        warn(
            f"The score leaves out {counted(len(missing), 'row')} with no {truth.name!r}: "
            f"{listed(missing, most=5)}."
        )
    truth, predictions = truth.take(np.flatnonzero(has_truth)), predictions[has_truth]
    if not isinstance(model, Classifier):
        return score_of(model, truth, predictions)

    learned = [str(each) for each in model.classes_]
    alike = {normalised_label(label): label for label in reversed(learned)} | {
        each: each for each in learned
    }
    labels = {
        cell: alike.get(cell, alike.get(normalised_label(cell), cell)) for cell in set(truth.cells)
    }
    if unseen := sorted(set(labels.values()).difference(learned)):
        warn(
            f"In {truth.name!r}, the model never saw "
            f"{listed(list(map(quote_text, unseen)), most=6)}. "
            "Such a row counts as wrong."
        )
    if len(unseen) > MAX_CLASSES:
        raise GuessWhoError(f"{truth.name!r} has more than {MAX_CLASSES:,} classes, the limit.")
    return ModelScore(
        np.array([labels[cell] for cell in truth.cells], object),
        np.array([str(each) for each in predictions], object),
        np.array(sorted([*learned, *unseen]), object),
    )


def _matrix(labels: list[str], counts: Ints) -> Iterator[str]:
    """Yield a confusion matrix as aligned lines of text."""
    headings = labels
    if cell_len("  ".join(labels)) > _MAX_HEADINGS_WIDTH:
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
    """Yield lines that list the commonest errors in a confusion matrix too large to print."""
    wrong = counts * ~np.eye(len(labels), dtype=bool)
    yield f"The confusion matrix of {len(labels):,} classes is in --json. The commonest mistakes:"
    for index in np.argsort(-wrong, axis=None, kind="stable")[:_MAX_MISTAKES].tolist():
        true, predicted = divmod(index, len(labels))
        if wrong[true, predicted]:
            yield f"  {wrong[true, predicted]:,} × {labels[true]} taken for {labels[predicted]}"
