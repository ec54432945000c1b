"""Warnings about data that a learner accepts but that the user may not have meant.

The data itself is never changed.
"""

import math
import re
from collections.abc import Iterator, Sequence

import numpy as np

from guesswho.learn.arrays import Array
from guesswho.learn.data.columns import RawColumn
from guesswho.learn.data.dataset import Dataset, labels_in
from guesswho.tables.source import quote_text
from guesswho.tables.words import to_half_width
from guesswho.text import fold, listed

_MIN_VALUES_FOR_A_PATTERN = 10  # With fewer values, a real feature may well differ in every row.
_NAME_OF_AN_ID = re.compile(r"(?i:(\b|_)id)$|[a-z]I[Dd]$")


def column_warnings(
    features: Sequence[RawColumn], target: RawColumn, how_to_drop: str = "leave it out"
) -> Iterator[str]:
    """Yield warnings about features that look like ids, and about labels spelt in two ways."""
    for index, column in enumerate(features):
        name = quote_text(column.name or f"x{index}")
        # Numbers are not suspected of being ids if they are the only feature or come from an
        # unnamed array.
        if how_often := _how_often_unique(column, judge_numbers=bool(column.name and features[1:])):
            yield (
                f"{name} differs in {how_often} row, so a tree can simply memorise it. "
                f"If it is a name or an id, {how_to_drop}."
            )
        else:
            yield from _spelling_warnings(name, column)
    yield from _spelling_warnings(quote_text(target.name or "y"), target)


def untyped_text_warnings(features: Sequence[RawColumn]) -> Iterator[str]:
    """Yield warnings about text columns that seem to hold numbers, or `?` for a missing value.

    Columns from `read_table`, and those declared to be categorical, are not checked.
    """
    marked = []
    for index, column in enumerate(features):
        if column.numbers is not None or column.is_declared:
            continue
        name, labels = quote_text(column.name or f"x{index}"), labels_in(column)
        words = [label for label in labels if not _is_number(label)]
        number_count = len(labels) - len(words)
        if "?" in words:
            marked.append(name)
        elif 0 < len(words) <= 2 < number_count:
            yield (
                f"The numbers in {name} are taken as labels, because of "
                f"{listed(list(map(quote_text, words)))}. Make such a cell a number or a missing "
                "value, as na_values= does in pandas.read_csv; or name the column in "
                "categorical_features."
            )
        elif not words and (number_count > _MIN_VALUES_FOR_A_PATTERN or "." in "".join(labels)):
            yield (
                f"The numbers in {name} are text, so they are taken as labels. "
                "Make them numbers, or name the column in categorical_features."
            )
    if marked:
        yield (
            f"'?' is taken as a label in {listed(marked, most=4)}, and so are any numbers beside "
            "it. If it marks a missing value, use pandas.read_csv(..., na_values='?') or "
            "read_table."
        )


def unseen_category_warnings(data: Dataset) -> Iterator[str]:
    """Yield a warning for each feature of new rows that has categories not seen in training."""
    for name, unseen in data.unseen.items():
        yield (
            f"In {quote_text(name)}, the model never saw "
            f"{listed(list(map(quote_text, unseen)), most=6)}."
            " Such a cell is treated as missing."
        )


def unmatched_label_warnings(labels: Array, classes: Array) -> Iterator[str]:
    """Yield a warning if the true labels given to `score` are not written as the classes are.

    That is so if no label is a class, or if one differs from a class only in type, letter case or
    spacing. Any other unknown label may be a rare class that the training rows happened to lack.
    """
    known = dict.fromkeys(classes.tolist())
    given = dict.fromkeys(labels.tolist())
    unmatched = [label for label in given if label not in known]
    if not unmatched:
        return
    if len(unmatched) == len(given):
        problem = "No label in y matches a class of the model, so every row counts as wrong."
    else:
        spellings = {normalised_label(str(each).strip()) for each in known}
        unmatched = [each for each in unmatched if normalised_label(str(each).strip()) in spellings]
        problem = "Some labels in y only resemble a class of the model, so they count as wrong."
    if unmatched:
        yield (
            f"{problem} y has {listed(list(map(repr, unmatched)), most=6)}, but the classes are "
            f"{listed(list(map(repr, known)), most=6)}. Use the same type and spelling as in fit."
        )


def normalised_label(label: str) -> str:
    """Return a label in a form in which `Yes` equals `yes`, and `1.0` equals `1`."""
    return re.sub(r"(?<=\d)\.0+$", "", label.casefold())


def _how_often_unique(column: RawColumn, judge_numbers: bool) -> str:
    """Return "every" or "nearly every" if that many rows have their own value, as ids do.

    Otherwise return "". A numeric column is considered only if `judge_numbers` is set.
    """
    if column.numbers is None:
        distinct = len(labels_in(column))
        if distinct < _MIN_VALUES_FOR_A_PATTERN or distinct * 10 < len(column):
            return ""
        known = int(np.count_nonzero(~column.missing))
        if distinct == known:
            return "every"
        return "nearly every" if distinct > known * 0.6 else ""
    numbers, rows = column.numbers, len(column.numbers)
    if (
        not judge_numbers
        or rows < 2 * _MIN_VALUES_FOR_A_PATTERN
        or (numbers != numbers.round()).any()
    ):
        return ""
    # Row numbers stay close together, even after some rows are held out.
    is_suspect = np.ptp(numbers) < 2 * rows or _NAME_OF_AN_ID.search(column.name or "")
    return "every" if is_suspect and len(np.unique(numbers)) == rows else ""


def _spelling_warnings(name: str, column: RawColumn) -> Iterator[str]:
    """Yield a warning if two labels differ only in case, spacing, width or a final full stop."""
    first_spelling: dict[str, str] = {}
    for label in labels_in(column) if column.numbers is None else ():
        key = fold(to_half_width(label).strip().removesuffix("."))
        if (first := first_spelling.setdefault(key, label)) != label:
            yield (
                f"In {name}, {quote_text(first)} and {quote_text(label)} are kept "
                "apart, as written. "
                "If they mean the same, spell them alike."
            )
            return


def _is_number(label: str) -> bool:
    try:
        return math.isfinite(float(label))
    except ValueError:
        return False
