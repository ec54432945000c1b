"""A table as something to learn from: which column is predicted, from which, and as what."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass

import numpy as np

from guesswho.errors import GuessWhoError
from guesswho.learn.arrays import Bools
from guesswho.learn.data.columns import RawColumn, find_column, read_columns
from guesswho.learn.data.pitfalls import doubts_about
from guesswho.tables.table import Table
from guesswho.text import counted, listed

MOST_NUMBERED_CLASSES = 10  # more whole numbers than this are taken for amounts


@dataclass(frozen=True)
class Problem:
    features: list[RawColumn]
    target: RawColumn
    left_out: list[str]  # where the rows are that have no target

    @property
    def could_be_classes(self) -> bool:
        """Words are classes. Numbers may be, if they are whole and few."""
        if self.target.numbers is None:
            return True
        values = np.unique(self.target.numbers[~np.isnan(self.target.numbers)])
        return len(values) <= MOST_NUMBERED_CLASSES and bool(np.all(values == values.round()))

    @property
    def looks_like_classes(self) -> bool:
        """Numbers must also repeat, or a short column of prices would be classes."""
        if self.target.numbers is None or not self.could_be_classes:
            return self.could_be_classes
        return len(set(self.target.cells)) <= max(2, len(self.target) / 2)

    def with_amounts_only(self) -> "Problem":
        """Among numbers, a word such as NA stands for a gap; among classes it is a class."""
        if self.target.numbers is None:
            return self
        return _keeping(self, ~np.isnan(self.target.numbers))

    def warnings(self) -> Iterator[str]:
        if self.left_out:
            yield (
                f"Left out {counted(len(self.left_out), 'row')} with no {self.target.name!r}: "
                f"{listed(self.left_out, most=5)}."
            )
        yield from doubts_about(self.features, self.target, "leave it out with --ignore")


def problem_of(table: Table, target_name: str, ignored: Collection[str] = ()) -> Problem:
    """Every column is a feature but the target and those ignored. Rows need a target."""
    columns = read_columns(table)
    names = [column.name for column in columns]
    target = find_column(target_name, names)
    unused = {target, *(find_column(name, names) for name in ignored)}
    features = [column for place, column in enumerate(columns) if place not in unused]
    has_target = ~columns[target].gaps
    if not has_target.all():  # NA may yet be a class
        has_target = np.array([cell is not None for cell in columns[target].cells], bool)
    return _keeping(Problem(features, columns[target], []), has_target)


def _keeping(problem: Problem, kept: Bools) -> Problem:
    if kept.all():
        return problem
    if not kept.any():
        raise GuessWhoError(f"The target {problem.target.name!r} is empty in every row.")
    rows = np.flatnonzero(kept)
    return Problem(
        [column.take(rows) for column in problem.features],
        problem.target.take(rows),
        problem.left_out + [problem.target.place(row) for row in np.flatnonzero(~kept).tolist()],
    )
