"""Features as the learners see them: one matrix of floats, with categories numbered."""

from __future__ import annotations

import math
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

import numpy as np

from guesswho.errors import GuessWhoError
from guesswho.learn.arrays import Bools, Floats, Ints
from guesswho.learn.data.columns import RawColumn, is_gap, match_columns

MOST_ROWS = 10_000_000  # a row's number must fit in the kernel's sort key


class Feature(NamedTuple):
    name: str
    categories: tuple[str, ...] | None = None  # in order of first appearance; None for numbers
    has_gaps: bool = False


@dataclass(frozen=True, eq=False)
class Dataset:
    features: tuple[Feature, ...]
    cells: Floats  # a number, the place of a category in its list, or NaN for a gap
    has_names: bool = True  # if not, the features are called x0, x1 and so on
    unseen: dict[str, list[str]] = field(default_factory=dict)  # categories that became gaps
    weights: Floats | None = None  # of each row, if they differ

    def __len__(self) -> int:
        return len(self.cells)

    def take(self, rows: Ints | Bools) -> Dataset:
        weights = None if self.weights is None else self.weights[rows]
        return replace(self, cells=self.cells[rows], weights=weights)


def encode_training(columns: Sequence[RawColumn], categorical: Collection[int] = ()) -> Dataset:
    """Training data. A column holds categories if it has any text, or is named as `categorical`."""
    if not columns:
        raise GuessWhoError("There are no features to learn from.")
    if not 0 < len(columns[0]) <= MOST_ROWS:
        raise GuessWhoError(
            f"Learning takes from 1 to {MOST_ROWS:,} rows, not {len(columns[0]):,}."
        )
    features = []
    for place, column in enumerate(columns):
        categories = None
        if column.numbers is None or place in categorical:
            categories = labels_in(column)
        features.append(Feature(f"x{place}" if column.name is None else column.name, categories))
    data = _encoded(columns, features)
    gaps = (bool(np.isnan(column).any()) for column in data.cells.T)
    marked = (each._replace(has_gaps=gap) for each, gap in zip(features, gaps, strict=True))
    return replace(data, features=tuple(marked))


def encode_new(
    columns: Sequence[RawColumn],
    features: Sequence[Feature],
    by_name: bool,
    model: str = "the model",
) -> Dataset:
    """New data, read as the training data was. Columns match by name if both sides have names."""
    names = [column.name for column in columns if column.name is not None]
    if by_name and len(names) == len(columns):
        columns = [columns[place] for place in match_columns([f.name for f in features], names)]
    elif len(columns) != len(features):
        raise GuessWhoError(  # in the words that scikit-learn's checks look for
            f"X has {len(columns)} features, but {model} is expecting {len(features)} features "
            "as input."
        )
    return _encoded(columns, features)


def numbers_of(column: RawColumn, name: str) -> Floats:
    """The cells as finite numbers, with NaN for gaps."""
    numbers = column.numbers
    if numbers is None:
        numbers = np.array([_number(cell) for cell in column.cells], float)
    for row in np.flatnonzero(np.isinf(numbers))[:1]:
        raise GuessWhoError(
            f"{name!r} must hold finite numbers, but has {str(column.cells[row])!r} "
            f"{column.place(int(row))}."
        )
    return numbers


def labels_in(column: RawColumn) -> tuple[str, ...]:
    """The cells as categories, in order of first appearance."""
    texts = dict.fromkeys(map(_text, dict.fromkeys(column.cells.tolist())))
    return tuple(text for text in texts if text is not None)


def _encoded(columns: Sequence[RawColumn], features: Sequence[Feature]) -> Dataset:
    cells = np.empty((len(features), len(columns[0])))
    unseen = {}
    for place, (column, (name, categories, _)) in enumerate(zip(columns, features, strict=True)):
        if categories is None:
            cells[place] = numbers_of(column, name)
        else:
            cells[place], texts = _codes(column, categories)
            if texts:
                unseen[name] = texts
    return Dataset(tuple(features), cells.T, columns[0].name is not None, unseen)


def _codes(column: RawColumn, categories: Sequence[str]) -> tuple[list[float], list[str]]:
    """Each cell's place among the categories, and the texts that have none."""
    exact = {text: code for code, text in enumerate(categories)}
    caseless = {text.casefold(): code for text, code in reversed(exact.items())}
    cells = column.cells.tolist()
    codes, unseen = dict.fromkeys(cells, math.nan), []
    for cell in codes:
        if (text := _text(cell)) is not None:
            codes[cell] = exact.get(text, caseless.get(text.casefold(), math.nan))
            if math.isnan(codes[cell]):
                unseen.append(text)
    return [codes[cell] for cell in cells], unseen


def _text(cell: object) -> str | None:
    if is_gap(cell):
        return None
    # One gap turns a column of integers into floats, and 4 must stay the same category.
    return str(int(cell) if isinstance(cell, float) and cell.is_integer() else cell)


def _number(cell: object) -> float:
    """What is no number at all is refused along with the infinities."""
    try:
        return math.nan if is_gap(cell) else float(cell)  # type: ignore[arg-type]
    except (TypeError, ValueError):
        return math.inf
