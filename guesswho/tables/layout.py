"""MERGED: rewrite as one docstring.

What reading has to report. Each is a sentence that ends in the option or edit that cures it.

Every decision about a file, and the options that overrule them.
"""

from collections import Counter
from collections.abc import Collection, Iterable
from dataclasses import dataclass, field
from enum import StrEnum

from guesswho.tables.table import Kind
from guesswho.text import counted, listed


class Notice(str):
    """A warning. It is a string, with a type."""


class Routine(Notice):
    """Something was passed over that is plainly not data. It changes no answer."""


class HeaderGuess(Notice):
    """The first row could be headings or data."""


class RowGuess(Notice):
    """A row could be data, or a title, a total or a note."""


class ShapeGuess(Notice):
    """The characters could be the rows or the columns, the keys or the items."""


class RoleGuess(Notice):
    """A column could be the names, a trait, an identifier or a prior."""


class KindGuess(Notice):
    """A column's cells could be read in another way."""


class Unread(Notice):
    """A sheet, a list or a declaration went unused."""


class Flaw(Notice):
    """Something is missing or repeated, and reading made do."""


def weighty(warnings: Iterable[str]) -> list[str]:
    """Those that may change an answer."""
    return [warning for warning in warnings if not isinstance(warning, Routine)]


class NamesIn(StrEnum):
    KEYS = "keys"  # owl: [flies, hunts]
    LISTS = "lists"  # flies: [owl, bat]


class Role(StrEnum):
    """What a column is, if it is no trait. Each value reads well before a heading."""

    NAMES = "names in"
    PRIOR = "priors in"
    PICTURE = "pictures in"
    LEFT_OUT = "left out"


@dataclass(frozen=True)
class Options:
    header: bool | None = None
    ignore: Collection[str] = ()
    sheet: str | None = None
    encoding: str | None = None
    expected: Collection[str] = ()  # a first row that holds all these headings is the header
    names_in: str | None = None
    name_column: str | None = None
    keep_columns: Collection[str] = ()
    prior_column: str | None = None
    picture_column: str | None = None


@dataclass
class Layout:
    format: str = ""  # with its separator or its sheet
    shape: str = ""  # of a document; of a sheet, where its header is
    skipped: list[int] = field(default_factory=list)  # lines
    is_sideways: bool = False
    decimal_comma: bool = False  # whether 1,250 is less than two
    roles: dict[str, Role] = field(default_factory=dict)
    kinds: list[Kind] = field(default_factory=list)  # of the traits

    def __str__(self) -> str:
        turned = "a column for each character" if self.is_sideways else ""
        skipped = f"skipped {lines_text(self.skipped, most=6)}" if self.skipped else ""
        rows = (self.format, self.shape, skipped, turned)
        found = {role: [repr(h) for h in self.roles if self.roles[h] is role] for role in Role}
        columns = [f"{role} {listed(each, most=6)}" for role, each in found.items() if each]
        columns += [counted(n, k).replace("rys", "ries") for k, n in Counter(self.kinds).items()]
        return f"Read as {'; '.join(filter(None, rows))}.\nColumns: {'; '.join(columns)}."


def lines_text(lines: Collection[int], most: int = 8) -> str:
    return f"line{'s' * (len(lines) > 1)} {listed(list(map(str, sorted(lines))), most=most)}"
