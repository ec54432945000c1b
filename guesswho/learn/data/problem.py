"""Turns the tables of `guesswho learn` and `guesswho predict` into features and targets."""

from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from guesswho.errors import GuessWhoError
from guesswho.learn.arrays import Bools
from guesswho.learn.data.columns import (
    RawColumn,
    find_column,
    match_columns,
    read_column,
    read_columns,
)
from guesswho.learn.data.dataset import Dataset, Feature, encode_new
from guesswho.learn.data.pitfalls import column_warnings
from guesswho.tables.grid import Grid
from guesswho.tables.kinds import typed_column
from guesswho.tables.source import TableSource
from guesswho.tables.table import Kind, Table
from guesswho.text import counted, listed

MAX_NUMERIC_CLASSES = 10  # A target with more distinct whole numbers than this means regression.


class LearningProblem(NamedTuple):
    """A table divided into its feature columns and the target column that is to be predicted."""

    features: list[RawColumn]
    target: RawColumn
    # This gives the location of each row that was dropped for having no target.
    left_out: list[str]

    @property
    def could_be_classes(self) -> bool:
        """Whether the target could be class labels: it is text, or has only a few whole numbers."""
        if self.target.numbers is None:
            return True
        values = np.unique(self.target.numbers[~np.isnan(self.target.numbers)])
        return len(values) <= MAX_NUMERIC_CLASSES and bool(np.all(values == values.round()))

    @property
    def looks_like_classes(self) -> bool:
        """Whether the target should be treated as class labels when the user has not said.

        Numbers must also repeat, or else a short column of prices would be taken for classes.
        """
        if self.target.numbers is None or not self.could_be_classes:
            return self.could_be_classes
        return len(set(self.target.cells)) <= max(2, len(self.target) / 2)

    def without_missing_numbers(self) -> "LearningProblem":
        """Return a copy without the rows whose numeric target is missing, for regression.

        In regression a word such as NA means a missing value, whereas in classification it is a
        class.
        """
        if self.target.numbers is None:
            return self
        return _keep_rows(self, ~np.isnan(self.target.numbers))

    def warnings(self) -> Iterator[str]:
        """Yield warnings about rows dropped for having no target, and about suspicious columns."""
        if self.left_out:
            yield (
                f"Left out {counted(len(self.left_out), 'row')} with no {self.target.name!r}: "
                f"{listed(self.left_out, most=5)}."
            )
        yield from column_warnings(self.features, self.target, "leave it out with --ignore")


def problem_of(table: Table, target_name: str, ignored: Collection[str] = ()) -> LearningProblem:
    """Divide a table into the named target and the features, which are all the other columns.

    The `ignored` columns, and the rows that have no target, are left out.
    """
    columns = read_columns(table)
    names = [column.name for column in columns]
    target = find_column(target_name, names)
    unused = {target, *(find_column(name, names) for name in ignored)}
    features = [column for index, column in enumerate(columns) if index not in unused]
    has_target = ~columns[target].missing
    if not has_target.all():  # A word such as NA is kept, because it may turn out to be a class.
        has_target = np.array([cell is not None for cell in columns[target].cells], bool)
    return _keep_rows(LearningProblem(features, columns[target], []), has_target)


def _keep_rows(problem: LearningProblem, kept: Bools) -> LearningProblem:
    """Return the problem with only the rows marked in `kept`, of which there must be some.

    The location of each dropped row, such as "on line 5", is added to `left_out`.
    """
    if kept.all():
        return problem
    if not kept.any():
        raise GuessWhoError(f"The target {problem.target.name!r} is empty in every row.")
    rows = np.flatnonzero(kept)
    return LearningProblem(
        [column.take(rows) for column in problem.features],
        problem.target.take(rows),
        problem.left_out + [problem.target.location(row) for row in np.flatnonzero(~kept).tolist()],
    )


def features_in(
    grid: Grid, source: TableSource, features: Sequence[Feature], by_name: bool, target: str | None
) -> Dataset:
    """Pick from a new table the columns that a fitted model needs, and convert them to floats.

    The model decides which columns are numeric, because a few new rows may not show it. Without
    `by_name`, columns are matched by position, skipping `target` if there is one too many.
    """
    if by_name:
        try:
            indices = match_columns([feature.name for feature in features], list(grid.columns))
        except GuessWhoError as error:
            raise source.error(str(error)) from None
        headings = [list(grid.columns)[index] for index in indices]
    elif len(grid.columns) == len(features):
        headings = list(grid.columns)
    elif len(headings := [each for each in grid.columns if each != target]) != len(features):
        raise source.error(
            f"it has {len(grid.columns):,} columns. The model's features have no names, so it "
            f"needs exactly {len(features):,}, in their order."
        )
    columns = [
        column_in(grid, source, heading, of_numbers=feature.categories is None)
        for heading, feature in zip(headings, features, strict=True)
    ]
    return encode_new(columns, features, by_name=False)


def column_in(grid: Grid, source: TableSource, heading: str, of_numbers: bool) -> RawColumn:
    """Read one column of a file as numbers or as categories, whatever its cells look like."""
    kind: Kind | None = Kind.NUMBER
    if not of_numbers:
        kind = None if tuple in set(map(type, grid.columns[heading])) else Kind.CATEGORY
    return read_column(typed_column(grid, heading, source, kind), lines=grid.lines)
