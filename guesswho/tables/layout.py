"""The decisions made in reading a file, the warnings about them, and the options to overrule them.

Each warning ends with the option or the edit that would resolve it.
"""

from collections import Counter
from collections.abc import Collection, Iterable
from dataclasses import dataclass, field
from enum import StrEnum

from guesswho.tables.table import Kind
from guesswho.text import counted, listed


class Notice(str):
    """A warning from reading a file. It is a string, and its subclass says what kind of warning."""


class RoutineNotice(Notice):
    """A warning that something which is clearly not data was skipped. It cannot affect a result."""


class HeaderGuess(Notice):
    """A warning that the first row could be either the headings or data."""


class RowGuess(Notice):
    """A warning that a row could be either data or a title, a total or a note."""


class ShapeGuess(Notice):
    """A warning that the characters could be a file's rows or columns, or its keys or lists."""


class RoleGuess(Notice):
    """A warning that a column's purpose was guessed, and the guess may be wrong.

    The column could be the names, a trait, an identifier, or how likely each character is.
    """


class KindGuess(Notice):
    """A warning that a column's cells could be parsed in another way, as 1,250 can."""


class UnreadNotice(Notice):
    """A warning that part of the file, such as a sheet, a list or a declaration, was not used."""


class FlawNotice(Notice):
    """A warning that something in the file is missing or repeated, and was worked around."""


def significant_warnings(warnings: Iterable[str]) -> list[str]:
    """Return the warnings that may affect a result, omitting those about skipped non-data."""
    return [warning for warning in warnings if not isinstance(warning, RoutineNotice)]


class NamesIn(StrEnum):
    """Where the characters' names are in a mapping of lists: in its keys, or inside its lists."""

    KEYS = "keys"  # owl: [flies, hunts]
    LISTS = "lists"  # flies: [owl, bat]


class ColumnRole(StrEnum):
    """The purpose of a column that is not a trait, worded to go before its heading in a report."""

    NAMES = "names in"
    PRIOR = "priors in"
    PICTURE = "pictures in"
    LEFT_OUT = "left out"


@dataclass(frozen=True)
class ReadOptions:
    """The user's options for reading a file, which overrule what is detected. See `load_board`."""

    header: bool | None = None
    ignore: Collection[str] = ()
    sheet: str | None = None
    encoding: str | None = None
    expected: Collection[str] = ()  # A first row that holds all of these headings is the header.
    names_in: str | None = None
    name_column: str | None = None
    keep_columns: Collection[str] = ()
    one_of: Collection[str] = ()
    prior_column: str | None = None
    picture_column: str | None = None


@dataclass
class FileLayout:
    """A record of how a file was read. As a string, it is the summary that `guesswho board`
    prints.
    """

    format: str = ""  # The file format, with its separator or the name of its sheet.
    shape: str = ""  # How a document is arranged, or where a sheet's header is.
    skipped: list[int] = field(default_factory=list)  # The numbers of the skipped lines.
    is_sideways: bool = False  # Whether each column, and not each row, was a character.
    decimal_comma: bool = False  # Whether 1,250 means one and a quarter.
    is_decimal_mark_unknown: bool = False  # Whether nothing in the file shows what 1.250 means.
    roles: dict[str, ColumnRole] = field(default_factory=dict)  # The columns that are not traits.
    kinds: list[Kind] = field(default_factory=list)  # The kind of each trait.

    def __str__(self) -> str:
        turned = "a column for each character" if self.is_sideways else ""
        skipped = f"skipped {lines_text(self.skipped, most=6)}" if self.skipped else ""
        rows = (self.format, self.shape, skipped, turned)
        found = {
            role: [repr(h) for h in self.roles if self.roles[h] is role] for role in ColumnRole
        }
        columns = [f"{role} {listed(each, most=6)}" for role, each in found.items() if each]
        columns += [counted(n, k).replace("rys", "ries") for k, n in Counter(self.kinds).items()]
        return f"Read as {'; '.join(filter(None, rows))}.\nColumns: {'; '.join(columns)}."


def lines_text(lines: Collection[int], most: int = 8) -> str:
    """Format line numbers for a message, as in "line 3" or "lines 3, 5 and 8"."""
    return f"line{'s' * (len(lines) > 1)} {listed(list(map(str, sorted(lines))), most=most)}"
