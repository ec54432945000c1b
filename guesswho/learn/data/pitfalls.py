"""Columns and labels are learned as they were given. These say where that may not be meant."""

import math
import re
from collections.abc import Iterator, Sequence

import numpy as np

from guesswho.learn.data.columns import RawColumn
from guesswho.learn.data.dataset import Dataset, labels_in
from guesswho.tables.source import shown
from guesswho.tables.words import narrow
from guesswho.text import fold, listed

_FEWEST_FOR_A_PATTERN = 10  # values; with fewer, a real feature may well differ in every row
_NAME_OF_AN_ID = re.compile(r"(?i:(\b|_)id)$|[a-z]I[Dd]$")


def doubts_about(
    features: Sequence[RawColumn], target: RawColumn, how_to_drop: str = "leave it out"
) -> Iterator[str]:
    for place, column in enumerate(features):
        name = shown(column.name or f"x{place}")
        # A lone feature is all that there is to learn from, and an array's numbers are no ids.
        if how_often := _is_like_an_id(column, judge_numbers=bool(column.name and features[1:])):
            yield (
                f"{name} differs in {how_often} row, so a tree can learn it by heart. "
                f"If it is a name or an id, {how_to_drop}."
            )
        else:
            yield from _near_twins(name, column)
    yield from _near_twins(shown(target.name or "y"), target)


def untyped_text(features: Sequence[RawColumn]) -> Iterator[str]:
    """Gaps and numbers that came as text, where no reader of ours has typed the columns."""
    marked = []
    for place, column in enumerate(features):
        if column.numbers is not None or column.is_declared:
            continue
        name, labels = shown(column.name or f"x{place}"), labels_in(column)
        words = [label for label in labels if not _is_number(label)]
        number_count = len(labels) - len(words)
        if "?" in words:
            marked.append(name)
        elif 0 < len(words) <= 2 < number_count:
            yield (
                f"The numbers in {name} are taken as labels, because of "
                f"{listed(list(map(shown, words)))}. Make such a cell a number or a gap, as "
                "na_values= does in pandas.read_csv; or name the column in categorical_features."
            )
        elif not words and (number_count > _FEWEST_FOR_A_PATTERN or "." in "".join(labels)):
            yield (
                f"The numbers in {name} are text, so they are taken as labels. "
                "Make them numbers, or name the column in categorical_features."
            )
    if marked:
        yield (
            f"'?' is taken as a label in {listed(marked, most=4)}, and so are any numbers beside "
            "it. If it marks a gap, use pandas.read_csv(..., na_values='?') or read_table."
        )


def unseen_categories(data: Dataset) -> Iterator[str]:
    for name, unseen in data.unseen.items():
        yield (
            f"In {shown(name)}, the model never saw {listed(list(map(shown, unseen)), most=6)}."
            " Such a cell is treated as missing."
        )


def _is_like_an_id(column: RawColumn, judge_numbers: bool) -> str:
    """In how many rows it differs, in words; or nothing."""
    if column.numbers is None:
        distinct = len(labels_in(column))
        if distinct < _FEWEST_FOR_A_PATTERN or distinct * 10 < len(column):
            return ""
        known = int(np.count_nonzero(~column.gaps))
        return "every" if distinct == known else "nearly every" * (distinct > known * 0.6)
    numbers, rows = column.numbers, len(column.numbers)
    if not judge_numbers or rows < 2 * _FEWEST_FOR_A_PATTERN or (numbers != numbers.round()).any():
        return ""
    # Row numbers stay close together, even after some rows are held out.
    is_suspect = np.ptp(numbers) < 2 * rows or _NAME_OF_AN_ID.search(column.name or "")
    return "every" if is_suspect and len(np.unique(numbers)) == rows else ""


def _near_twins(name: str, column: RawColumn) -> Iterator[str]:
    first_spelling: dict[str, str] = {}
    for label in labels_in(column) if column.numbers is None else ():
        key = fold(narrow(label).strip().removesuffix("."))
        if (first := first_spelling.setdefault(key, label)) != label:
            yield (
                f"In {name}, {shown(first)} and {shown(label)} are kept apart, as written. "
                "If they mean the same, spell them alike."
            )
            return


def _is_number(label: str) -> bool:
    try:
        return math.isfinite(float(label))
    except ValueError:
        return False
