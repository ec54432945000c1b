"""Arrays, data frames and tables, taken apart into columns."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from numbers import Number
from typing import Any

import numpy as np

from guesswho.errors import GuessWhoError
from guesswho.learn import parameters
from guesswho.learn.arrays import Array, Bools, Floats, Ints
from guesswho.tables.table import Column, Kind, Table
from guesswho.text import fold, listed, nearest

_DIGITS = {"0", "1", "0.0", "1.0"}


@dataclass(frozen=True)
class RawColumn:
    name: str | None
    given: Array | Callable[[], Array]  # a large table's numbers are read as text only on demand
    numbers: Floats | None  # the cells, if each is a number or a gap (NaN)
    lines: Sequence[int | None] = ()  # where each cell is in a file
    is_declared: bool = False  # to hold labels, whatever its cells look like

    def __len__(self) -> int:
        return len(self.cells if self.numbers is None else self.numbers)

    @cached_property
    def cells(self) -> Array:
        return self.given() if callable(self.given) else self.given

    @property
    def gaps(self) -> Bools:
        if self.numbers is None:
            return np.array([is_gap(cell) for cell in self.cells.tolist()], bool)
        return np.isnan(self.numbers)

    def place(self, row: int) -> str:
        return (
            f"on line {self.lines[row]}" if self.lines and self.lines[row] else f"in row {row + 1}"
        )

    def take(self, rows: Ints) -> RawColumn:
        numbers = None if self.numbers is None else self.numbers[rows]
        lines = [self.lines[row] for row in rows.tolist()] if self.lines else ()
        return replace(self, given=lambda: self.cells[rows], numbers=numbers, lines=lines)


def is_gap(cell: object) -> bool:
    # pandas is never imported, so its two kinds of gap are known by name.
    return cell is None or type(cell).__name__ in ("NAType", "NaTType") or cell != cell


def read_columns(X: Any) -> list[RawColumn]:
    if isinstance(X, Table):
        return [read_column(each, lines=X.lines) for each in X.columns]
    if hasattr(X, "columns"):  # a data frame
        if repeated := [repr(name) for name, times in Counter(X.columns).items() if times > 1]:
            raise GuessWhoError(f"More than one column is called {listed(repeated)}.")
        named = all(isinstance(name, str) for name in X.columns)
        return [read_column(X[name], name if named else None) for name in X.columns]
    grid = X.toarray() if hasattr(X, "toarray") else _as_array(X)
    if grid.ndim != 2:
        raise GuessWhoError(
            f"X must be a list of rows of equal length, but its shape is {grid.shape}. "
            "Reshape your data: [X] for one row, or X.reshape(-1, 1) for one feature."
        )
    if not grid.shape[1]:  # in the words that scikit-learn's checks look for
        raise GuessWhoError(
            f"X has 0 feature(s) (shape={grid.shape}) while a minimum of 1 is required."
        )
    return [read_column(cells) for cells in grid.T]


def read_column(cells: Any, name: str | None = None, lines: Sequence[int | None] = ()) -> RawColumn:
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
    """The place of the column with this name, in whatever letter case."""
    if name in names:
        return names.index(name)
    known = [each for each in names if each is not None]
    alike = [each for each in known if fold(each) == fold(name)]
    if len(alike) == 1:
        return names.index(alike[0])
    if likely := alike or nearest(name, known):
        hint = f"Did you mean {listed([repr(each) for each in likely], 'or')}?"
    else:
        hint = f"The columns are {listed(known)}." if known else "The columns have no names."
    raise GuessWhoError(f"There is no column called {name!r}. {hint}")


def column_place(chosen: str | int, names: Sequence[str | None], parameter: str) -> int:
    """The place of a column that a parameter gives by its name or its position."""
    if isinstance(chosen, str):
        return find_column(chosen, names)
    if parameters.whole(f"A place in {parameter}", chosen, 0) >= len(names):
        parameters.refuse(f"A place in {parameter}", chosen, f"below {len(names)}")
    return chosen


def match_columns(wanted: Sequence[str], names: Sequence[str]) -> list[int]:
    """The place of each column that a model needs, among those that it was given."""
    places = {name: place for place, name in enumerate(names)}
    # A column that is one feature's own must not also stand in for a near namesake.
    spare = sorted(set(names).difference(wanted), key=places.__getitem__)
    alike = {fold(name): places[name] for name in reversed(spare)}
    found = {name: places.get(name, alike.get(fold(name))) for name in wanted}
    if missing := [name for name, place in found.items() if place is None]:
        likely = listed([repr(name) for name in nearest(missing[0], spare)], "or")
        raise GuessWhoError(
            f"There is no column called {listed([repr(name) for name in missing], 'or')}, which "
            "the model needs." + (f" Should {likely} be renamed?" if likely else "")
        )
    return [place for place in found.values() if place is not None]


def _from_table(column: Column, lines: Sequence[int | None]) -> RawColumn:
    def cells() -> Array:
        texts = [", ".join(cell) if isinstance(cell, tuple) else cell for cell in column.cells]
        return np.array(texts, object)

    # To a board, 0 and 1 are no and yes. To a learner they are still numbers.
    is_digits = column.kind is Kind.FLAG and set() < set(column.meanings) <= _DIGITS
    numbers = column.numbers
    if numbers is None and (column.kind is Kind.NUMBER or is_digits):
        numbers = np.array(column.values, float)
    return RawColumn(column.name, cells, numbers, lines, is_declared=numbers is None)


def _as_array(cells: Any) -> Array:
    # Left to itself, numpy would turn the numbers of a mixed list into text.
    return np.asarray(cells, None if hasattr(cells, "__array__") else object)


def _numbers(cells: Array) -> Floats | None:
    if cells.dtype.kind in "iuf":
        return cells.astype(float)
    if cells.dtype != object or not all(_is_number(cell) or is_gap(cell) for cell in cells):
        return None
    return np.array([np.nan if is_gap(cell) else cell for cell in cells], float)


def _is_number(cell: object) -> bool:
    return isinstance(cell, Number) and not isinstance(cell, bool | complex)
