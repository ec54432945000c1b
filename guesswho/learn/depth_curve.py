"""The depth curve, which compares a model's training and validation scores at each depth limit.

It is the usual picture of overfitting. A deeper tree fits its training rows better, but beyond some
depth it is learning their noise, and its score on other rows stops rising or falls.
`Estimator.depth_curve` computes the scores.
"""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np

from guesswho.drawing.notebooks import Lines

DEFAULT_FOLDS = 5
MAX_DEPTHS = 64  # This many depths fit across an 80-column terminal.
_MARGIN = 12  # The chart's row labels take this many columns.
_NUMBER_WIDTH = 6  # A depth needs this many columns for its scores to be written below it.


class DepthScore(NamedTuple):
    """The accuracy or R² of a model with one depth limit, on its training rows and on others."""

    depth: int
    train: float
    validation: float


class DepthCurve(list[DepthScore]):
    """A list of a model's training and validation scores, from its lowest depth limit upwards."""

    def __init__(self, scores: Iterable[DepthScore], is_accuracy: bool = True) -> None:
        super().__init__(scores)
        self._is_accuracy = is_accuracy

    @property
    def best(self) -> DepthScore:
        """The depth limit that validates best, with its scores. The shallowest wins a tie."""
        return max(self, key=lambda each: round(each.validation, 12))

    def chart(self, width: int = 80, height: int = 9) -> str:
        """Plot the scores against the depth limit, as text.

        T marks a training score, V a validation score and * both.

        `height` is the number of lines above the horizontal axis.
        """
        column_width = max(1, min(_NUMBER_WIDTH + 1, (width - _MARGIN) // len(self)))
        lines = [*self._plot(column_width, max(2, height)), *self._axis(column_width)]
        return Lines("\n".join(line.rstrip() for line in lines))

    def _plot(self, column_width: int, height: int) -> Iterator[str]:
        """Yield the lines above the axis in the chart of score against depth, top first."""
        scores = [score for each in self for score in (each.train, each.validation)]
        high = max(scores)
        # A small range is widened, so that a tiny difference does not look like a large one.
        low = min(*scores, high - 0.1)
        step = (high - low) / (height - 1)
        for row in range(height):
            marks = []
            for each in self:
                is_train = round((high - each.train) / step) == row
                is_validation = round((high - each.validation) / step) == row
                marks.append(" TV*"[is_train + 2 * is_validation].rjust(column_width))
            is_labelled = row in (0, (height - 1) // 2, height - 1)
            label = f"{self._score_text(high - row * step)} ┤" if is_labelled else "│"
            yield label.rjust(_MARGIN) + "".join(marks)

    def _axis(self, column_width: int) -> Iterator[str]:
        """Yield the chart's horizontal axis, its depth limits, and the scores if there is room."""
        yield "└".rjust(_MARGIN) + "─" * column_width * len(self)
        # In a crowded chart, only some of the depths are labelled.
        every = -(-(len(str(self[-1].depth)) + 1) // column_width)
        labels = (str(each.depth).rjust(column_width * every) for each in self[every - 1 :: every])
        yield "depth".ljust(_MARGIN) + "".join(labels)
        if column_width >= _NUMBER_WIDTH:
            _, train, validation = zip(*self, strict=True)
            for name, scores in (("T training", train), ("V validation", validation)):
                texts = (f" {self._score_text(each)}".rjust(column_width) for each in scores)
                yield name.ljust(_MARGIN) + "".join(texts)

    def _score_text(self, score: float) -> str:
        """Format an accuracy as a whole percentage, or R² to two decimal places."""
        return f"{score:z.0%}" if self._is_accuracy else f"{score:z.2f}"


def depths_up_to(deepest: int) -> list[int]:
    """Return the tree depth limits at which to score a model, from 1 to `deepest`.

    If there are more than `MAX_DEPTHS`, the shallow ones are all kept, since the scores change
    fastest there, and the rest are evenly spaced.
    """
    if deepest <= MAX_DEPTHS:
        return list(range(1, max(1, deepest) + 1))
    half = MAX_DEPTHS // 2
    return [*range(1, half + 1), *np.linspace(half + 1, deepest, half).astype(int).tolist()]
