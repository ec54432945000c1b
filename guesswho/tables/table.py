"""What every file is read into: named, typed columns of equal length."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from functools import cached_property
from pathlib import Path
from typing import Any, TypeAlias

from guesswho.text import counted

# Text, a list of texts, or None where a record leaves the field out.
Entry: TypeAlias = str | tuple[str, ...] | None
Value: TypeAlias = bool | int | float | str | tuple[str, ...] | None

BLANK, UNKNOWN = "", "?"
NULL = " "  # a document's null. No cell is a lone space, once it is tidied
GAPS = frozenset({None, BLANK, UNKNOWN, NULL})


class Kind(StrEnum):
    FLAG = "flag"  # values are bool
    CATEGORY = "category"  # str
    LIST = "list"  # tuple of str
    NUMBER = "number"  # finite int or float


@dataclass(frozen=True)
class Column:
    name: str
    kind: Kind
    entries: Sequence[Entry] = field(repr=False)
    meanings: Mapping[Any, Value] = field(repr=False)  # of each entry that is no gap

    @property
    def numbers(self) -> Any:
        """For numbers in a large sheet, an array with NaN for a gap. Otherwise None."""
        return getattr(self.entries, "numbers", None) if self.kind is Kind.NUMBER else None

    @cached_property
    def cells(self) -> tuple[Entry, ...]:
        """As written, less stray spaces. None is a gap."""
        return tuple([None if entry in GAPS else entry for entry in self.entries])

    @cached_property
    def values(self) -> tuple[Value, ...]:
        """The cells, read as `kind`. None is a gap."""
        if self.numbers is None:
            return tuple(map(self.meanings.get, self.entries))
        values, is_whole = self.numbers.astype(object), self.numbers == self.numbers.round()
        values[is_whole] = self.numbers[is_whole].astype("int64")
        values[self.numbers != self.numbers] = None
        return tuple(values.tolist())


@dataclass(frozen=True)
class Table:
    source: str  # the file's name, for messages
    columns: tuple[Column, ...]
    lines: tuple[int | None, ...]  # where each row starts in the file, if that is known
    warnings: tuple[str, ...] = ()

    def _repr_html_(self) -> str:
        from guesswho.drawing.notebooks import html_table  # only a notebook pays for the import

        rows = zip(*(column.entries for column in self.columns), strict=True)
        caption = f"{Path(self.source).name}: {counted(len(self.lines), 'row')}"
        return html_table(caption, [column.name for column in self.columns], rows, len(self.lines))
