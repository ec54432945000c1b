"""Reads arrays, lists, dicts, data frames and tables as columns, and finds columns by name."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from numbers import Number
from typing import Any

import numpy as np

from guesswho.errors import GuessWhoError
from guesswho.learn import parameters
from guesswho.learn.arrays import Array, Bools, Floats, Ints
from guesswho.tables.table import Column, Kind, Table
from guesswho.text import close_matches, fold, listed

_DIGITS = {"0", "1", "0.0", "1.0"}


@dataclass(frozen=True)
class RawColumn:
    """One column of a learner's input as the user gave it, before it is encoded as numbers."""

    name: str | None
    # This holds the cells, or a function that makes them, so that a large table's numbers are
    # turned into text only on demand.
    given: Array | Callable[[], Array]
    # These are the cells as floats, if every one is a number or missing (NaN).
    numbers: Floats | None
    # If the column came from a file, this is the line of each cell.
    lines: Sequence[int | None] = ()
    # The column is declared to be categorical, whatever its cells look like.
    is_declared: bool = False

    def __len__(self) -> int:
        return len(self.cells if self.numbers is None else self.numbers)

    @cached_property
    def cells(self) -> Array:
        """The column's original values, as an array."""
        return self.given() if callable(self.given) else self.given

    @property
    def missing(self) -> Bools:
        """A mask of the rows whose value is missing."""
        if self.numbers is None:
            return np.array([is_missing(cell) for cell in self.cells.tolist()], bool)
        return np.isnan(self.numbers)

    def location(self, row: int) -> str:
        """Return where a row is, for a message: "on line 5" of a file, or else "in row 4"."""
        return (
            f"on line {self.lines[row]}" if self.lines and self.lines[row] else f"in row {row + 1}"
        )

    def take(self, rows: Ints) -> RawColumn:
        """Return a column that has only the rows with these indices."""
        numbers = None if self.numbers is None else self.numbers[rows]
        lines = [self.lines[row] for row in rows.tolist()] if self.lines else ()
        return replace(self, given=lambda: self.cells[rows], numbers=numbers, lines=lines)


def is_missing(cell: object) -> bool:
    """Return whether a cell is a missing value: None, NaN, or pandas' NA or NaT."""
    # pandas is never imported, so its two types of missing value are recognised by name.
    return cell is None or type(cell).__name__ in ("NAType", "NaTType") or cell != cell


def read_columns(X: Any) -> list[RawColumn]:
    """Split the `X` given to an estimator into its columns.

    It may be a table, a data frame, a dense or sparse array, a list of rows, a list of dicts, or a
    dict of columns.
    """
    if isinstance(X, Table):
        return [read_column(each, lines=X.lines) for each in X.columns]
    if hasattr(X, "columns"):  # It is a data frame.
        if repeated := [repr(name) for name, times in Counter(X.columns).items() if times > 1]:
            raise GuessWhoError(f"More than one column is called {listed(repeated)}.")
        return _from_named_columns({name: X[name] for name in X.columns})
    if isinstance(X, Mapping) and not hasattr(X, "toarray"):  # A sparse matrix may be a dict.
        return _from_dict(X)
    grid = X.toarray() if hasattr(X, "toarray") else _as_array(X)
    if grid.ndim == 1 and any(isinstance(row, Mapping) for row in grid):
        return _from_records(grid.tolist())
    if grid.ndim != 2:
        raise GuessWhoError(
            f"X must be a list of rows of equal length, but its shape is {grid.shape}. "
            "Reshape your data: [X] for one row, or X.reshape(-1, 1) for one feature."
        )
    if not grid.shape[1]:  # scikit-learn's estimator checks look for these words.
        raise GuessWhoError(
            f"X has 0 feature(s) (shape={grid.shape}) while a minimum of 1 is required."
        )
    return [read_column(cells) for cells in grid.T]


def read_column(cells: Any, name: str | None = None, lines: Sequence[int | None] = ()) -> RawColumn:
    """Read a sequence of values, or a column of a table, as a `RawColumn`.

    A shape or a type that no learner can use is refused.
    """
    if isinstance(cells, Column):
        return _from_table(cells, lines)
    array = _as_array(cells)
    if array.ndim == 2 and array.shape[1] == 1:
        array = array[:, 0]
    if array.ndim != 1:
        raise GuessWhoError(f"Expected one value for each row, but the shape is {array.shape}.")
    if array.dtype.kind == "c":
        raise GuessWhoError("Complex data not supported: make the cells real numbers or text.")
    if array.dtype.kind in "mMV":
        raise GuessWhoError(f"Cells of type {array.dtype} must first be made numbers or text.")
    if str(getattr(cells, "dtype", "")) == "category":
        return RawColumn(name, array, None, is_declared=True)
    return RawColumn(name, array, _numbers(array))


def find_column(name: str, names: Sequence[str | None]) -> int:
    """Return the index of the column with this name, ignoring letter case if that is unambiguous.

    If there is none, the error suggests similar names.
    """
    if name in names:
        return names.index(name)
    known = [each for each in names if each is not None]
    alike = [each for each in known if fold(each) == fold(name)]
    if len(alike) == 1:
        return names.index(alike[0])
    if likely := alike or close_matches(name, known):
        hint = f"Did you mean {listed([repr(each) for each in likely], 'or')}?"
    else:
        hint = f"The columns are {listed(known)}." if known else "The columns have no names."
    raise GuessWhoError(f"There is no column called {name!r}. {hint}")


def column_index(chosen: str | int, names: Sequence[str | None], parameter: str) -> int:
    """Return the index of a column that the user chose by name or by position in `parameter`."""
    if isinstance(chosen, str):
        return find_column(chosen, names)
    if parameters.integer(f"A place in {parameter}", chosen, 0) >= len(names):
        parameters.refuse(f"A place in {parameter}", chosen, f"below {len(names)}")
    return chosen


def match_columns(wanted: Sequence[str], names: Sequence[str]) -> list[int]:
    """Return the index in `names` of each column that a model needs, ignoring case if necessary.

    If any is absent, the error suggests a column that may need renaming.
    """
    indices = {name: index for index, name in enumerate(names)}
    # A column that matches one feature exactly must not also match another by ignoring case.
    spare = sorted(set(names).difference(wanted), key=indices.__getitem__)
    alike = {fold(name): indices[name] for name in reversed(spare)}
    found = {name: indices.get(name, alike.get(fold(name))) for name in wanted}
    if missing := [name for name, index in found.items() if index is None]:
        likely = listed([repr(name) for name in close_matches(missing[0], spare)], "or")
        raise GuessWhoError(
            f"There is no column called {listed([repr(name) for name in missing], 'or')}, which "
            "the model needs." + (f" Should {likely} be renamed?" if likely else "")
        )
    return [index for index in found.values() if index is not None]


def _from_named_columns(columns: Mapping[Any, Any]) -> list[RawColumn]:
    """Read a mapping from headings to cells. The headings are kept only if all are strings."""
    named = all(isinstance(name, str) for name in columns)
    return [read_column(cells, name if named else None) for name, cells in columns.items()]


def _from_records(rows: Sequence[Any]) -> list[RawColumn]:
    """Read a list of dicts, one for each row. A key that a row lacks is a missing value."""
    for number, row in enumerate(rows, 1):
        if not isinstance(row, Mapping):
            raise GuessWhoError(f"Some rows of X are dicts, but row {number} is not. Use one form.")
    names = dict.fromkeys(name for row in rows for name in row)
    return _from_dict({name: [row.get(name) for row in rows] for name in names})


def _from_dict(X: Mapping[Any, Any]) -> list[RawColumn]:
    """Read a dict of columns, refusing it if it is empty, ragged, or really a single row."""
    if not X:
        raise GuessWhoError("X has no features, because it has no keys.")
    if any(_as_array(cells).ndim == 0 for cells in X.values()):
        raise GuessWhoError(
            "A dict given as X must hold a list of cells for each column. For one row, pass [X]."
        )
    columns = _from_named_columns(X)
    for name, column in zip(X, columns, strict=True):
        if len(column) != len(columns[0]):
            raise GuessWhoError(
                f"The columns of X differ in length: the first has {len(columns[0]):,}, "
                f"but {name!r} has {len(column):,}."
            )
    return columns


def _from_table(column: Column, lines: Sequence[int | None]) -> RawColumn:
    """Convert a table's column to a `RawColumn`, keeping its numeric or categorical type."""

    def cells() -> Array:
        texts = [", ".join(cell) if isinstance(cell, tuple) else cell for cell in column.cells]
        return np.array(texts, object)

    # A board reads 0 and 1 as no and yes, but to a learner they are still numbers.
    is_digits = column.kind is Kind.FLAG and set() < set(column.meanings) <= _DIGITS
    numbers = column.numbers
    if numbers is None and (column.kind is Kind.NUMBER or is_digits):
        numbers = np.array(column.values, float)
    return RawColumn(column.name, cells, numbers, lines, is_declared=numbers is None)


def _as_array(cells: Any) -> Array:
    """Convert to a NumPy array, keeping the Python type of each item of a plain list."""
    # Left to itself, numpy would turn the numbers of a mixed list into text.
    return np.asarray(cells, None if hasattr(cells, "__array__") else object)


def _numbers(cells: Array) -> Floats | None:
    """Return the cells as floats with NaN for missing values, or None if any is not a number."""
    if cells.dtype.kind in "iuf":
        return cells.astype(float)
    if cells.dtype != object or not all(_is_number(cell) or is_missing(cell) for cell in cells):
        return None
    return np.array([np.nan if is_missing(cell) else cell for cell in cells], float)


def _is_number(cell: object) -> bool:
    return isinstance(cell, Number) and not isinstance(cell, bool | complex)
