"""What reading has to report. Each is a sentence that ends in the option or edit that cures it."""

from collections.abc import Iterable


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
