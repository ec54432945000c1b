"""The result of reading a file: a table of named, typed columns of equal length."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from functools import cached_property
from pathlib import Path
from typing import Any, TypeAlias

from guesswho.text import counted

# A cell as it was written: text, a list of texts, or None if a record leaves the field out.
RawCell: TypeAlias = str | tuple[str, ...] | None
# A cell after it has been read as its column's kind. None is a missing value.
Value: TypeAlias = bool | int | float | str | tuple[str, ...] | None

BLANK, UNKNOWN = "", "?"
NULL = " "  # This stands for a YAML or JSON null. No real cell is a lone space after cleaning.
# Every way in which a cell can lack a value.
MISSING_MARKERS = frozenset({None, BLANK, UNKNOWN, NULL})


class Kind(StrEnum):
    """The type of the values in a column: yes/no, category, list or number."""

    FLAG = "flag"  # Yes or no, as a bool.
    CATEGORY = "category"  # One label, as a str.
    LIST = "list"  # Any number of labels, as a tuple of str.
    NUMBER = "number"  # A finite int or float.


@dataclass(frozen=True)
class Column:
    """One named column of a table, with its type and its cells both as written and as parsed."""

    name: str
    kind: Kind
    entries: Sequence[RawCell] = field(repr=False)  # The cells as they were written.
    meanings: Mapping[Any, Value] = field(repr=False)  # The value of each entry that has one.

    @property
    def numbers(self) -> Any:
        """The values as a numpy array, with NaN where missing, if numpy read this number column.

        That happens only for large CSV files. For any other column this is None.
        """
        return getattr(self.entries, "numbers", None) if self.kind is Kind.NUMBER else None

    @cached_property
    def cells(self) -> tuple[RawCell, ...]:
        """The cells as they were written, without extra spaces, and with None for a missing
        value.
        """
        return tuple([None if entry in MISSING_MARKERS else entry for entry in self.entries])

    @cached_property
    def values(self) -> tuple[Value, ...]:
        """The cells parsed as the column's type, with None for a missing value."""
        if self.numbers is None:
            return tuple(map(self.meanings.get, self.entries))
        values, is_whole = self.numbers.astype(object), self.numbers == self.numbers.round()
        values[is_whole] = self.numbers[is_whole].astype("int64")
        values[self.numbers != self.numbers] = None
        return tuple(values.tolist())


@dataclass(frozen=True)
class Table:
    """Named, typed columns of equal length, with the warnings from reading them."""

    source: str  # The file's name, for use in messages.
    columns: tuple[Column, ...]
    lines: tuple[int | None, ...]  # The line on which each row starts, if that is known.
    warnings: tuple[str, ...] = ()

    def _repr_html_(self) -> str:
        """Return the table as HTML, which a Jupyter notebook shows."""
        from guesswho.drawing.notebooks import html_table  # Only a notebook needs this import.

        rows = zip(*(column.entries for column in self.columns), strict=True)
        caption = f"{Path(self.source).name}: {counted(len(self.lines), 'row')}"
        return html_table(caption, [column.name for column in self.columns], rows, len(self.lines))
