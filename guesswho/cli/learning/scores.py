"""Predictions beside the truth: a score, and a confusion matrix."""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np
from rich.cells import cell_len

from guesswho.cli.output import warn
from guesswho.drawing.labels import printable
from guesswho.errors import GuessWhoError
from guesswho.learn.arrays import Array, Ints
from guesswho.learn.data.columns import RawColumn
from guesswho.learn.data.targets import MOST_CLASSES, labels_of, quantities_of
from guesswho.learn.estimator import Classifier, Estimator
from guesswho.learn.metrics import accuracy, confusion, r_squared
from guesswho.tables.source import shown
from guesswho.text import counted, listed

_MOST_IN_MATRIX = 40  # classes; past that, the commonest mistakes are listed
_MOST_MISTAKES = 12
_WIDEST_HEADINGS = 60  # of the matrix; past that, classes go by number


class Score(NamedTuple):
    truth: Array
    answers: Array
    classes: Array | None  # None in regression

    @property
    def value(self) -> float:
        return (r_squared if self.classes is None else accuracy)(self.truth, self.answers)

    def __str__(self) -> str:
        rows = len(self.truth)
        tally = f" ({round(self.value * rows):,} of {rows:,})"
        return worded(self.value, self.classes is not None) + tally * (self.classes is not None)

    def confusion_json(self) -> dict[str, Any] | None:
        if self.classes is None:
            return None
        counts = confusion(self.truth, self.answers, self.classes)
        return {"classes": self.classes.tolist(), "counts": counts.tolist()}

    def confusion_lines(self) -> Iterator[str]:
        if self.classes is not None:
            counts = confusion(self.truth, self.answers, self.classes)
            labels = list(map(printable, self.classes))
            yield ""
            yield from (_matrix if len(labels) <= _MOST_IN_MATRIX else _mistakes)(labels, counts)


def worded(score: float, is_accuracy: bool) -> str:
    return f"accuracy: {score:.2%}" if is_accuracy else f"R²: {score:.4f}"


def score_of(model: Estimator, target: RawColumn, answers: Array) -> Score:
    """On the rows that the model's own classes came from."""
    if isinstance(model, Classifier):
        return Score(labels_of(target), answers, model.classes_)
    return Score(quantities_of(target), answers, None)


def held_out_score(model: Estimator, truth: RawColumn, answers: Array) -> Score | None:
    """On another file's rows, less those with no truth. It warns of whatever is odd."""
    has_truth = ~truth.gaps
    if not has_truth.any():
        return None
    if not has_truth.all():
        gaps = [truth.place(row) for row in np.flatnonzero(~has_truth).tolist()]
        warn(
            f"The score leaves out {counted(len(gaps), 'row')} with no {truth.name!r}: "
            f"{listed(gaps, most=5)}."
        )
    truth, answers = truth.take(np.flatnonzero(has_truth)), answers[has_truth]
    if not isinstance(model, Classifier):
        return score_of(model, truth, answers)

    learned = [str(each) for each in model.classes_]
    alike = {_key(label): label for label in reversed(learned)} | {each: each for each in learned}
    labels = {cell: alike.get(cell, alike.get(_key(cell), cell)) for cell in set(truth.cells)}
    if unseen := sorted(set(labels.values()).difference(learned)):
        warn(
            f"In {truth.name!r}, the model never saw {listed(list(map(shown, unseen)), most=6)}. "
            "Such a row counts as wrong."
        )
    if len(unseen) > MOST_CLASSES:
        raise GuessWhoError(f"{truth.name!r} has more than {MOST_CLASSES:,} classes, the limit.")
    return Score(
        np.array([labels[cell] for cell in truth.cells], object),
        np.array([str(each) for each in answers], object),
        np.array(sorted([*learned, *unseen]), object),
    )


def _key(label: str) -> str:
    """Another file may write `Yes` for `yes`, or `1.0` for `1`."""
    return re.sub(r"(?<=\d)\.0+$", "", label.casefold())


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
    for place in np.argsort(-wrong, axis=None, kind="stable")[:_MOST_MISTAKES].tolist():
        true, predicted = divmod(place, len(labels))
        if wrong[true, predicted]:
            yield f"  {wrong[true, predicted]:,} × {labels[true]} taken for {labels[predicted]}"
