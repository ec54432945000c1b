"""Columns that point at a character instead of describing it.

"Is your id over 12?" halves any board, and nobody at the table can answer it.
"""

import re
from collections.abc import Iterable, Sequence
from itertools import islice

from guesswho.tables.grid import unnamed
from guesswho.tables.table import GAPS, Column, Entry, Kind
from guesswho.tables.words import NAME_WORDS, words_in

_ID_WORDS = frozenset(
    {"id", "ids", "uid", "uuid", "pk", "index", "idx", "#", "№", "code", "dex", "pokedex"}
)
# Only alone, or after a word for what is counted: a shirt number can be seen.
_NUMBER_WORDS = frozenset({"no", "nr", "n", "num", "number", "numero", "nummer", "row", "key"})
_COUNTED_WORDS = frozenset({"row", "card", "serial", "roll", "student", "national", "lfd", "s"})
_OTHER_NAME_WORDS = NAME_WORDS | (
    {"surname", "lastname", "nachname", "apellido", "nickname", "alias", "username", "email"}
    | {"slug", "identifier"}
)
_PICTURE_WORDS = frozenset(
    {"image", "img", "picture", "photo", "avatar", "sprite", "icon", "file", "filename", "url"}
    | {"src", "alt", "emoji"}
)
_REMARK_WORDS = frozenset({"timestamp", "phone", "notes", "comments", "remarks", "description"})
_FILE_OR_LINK = r"(?i)(https?://|data:image/).*|.+\.(png|jpe?g|gif|svg|webp|bmp|avif|tiff?|heic)"
_PROSE = "a different name or remark in each row"
GUESSES = {"more names", "remarks", _PROSE}  # such a column could be a trait after all

_FEWEST_FOR_A_PATTERN = 10  # with fewer rows, a real trait may well differ in every one


def why_identifier(column: Column, *, before_names: bool) -> str | None:
    """What the column holds, if it is no trait."""
    entries = column.entries
    if all(map(GAPS.__contains__, entries)):
        return "empty"
    if column.kind is not Kind.NUMBER and is_file_names(entries):
        return "file names or links"
    if len(entries) >= (2 if before_names else _FEWEST_FOR_A_PATTERN) and counts_rows(entries):
        return "row numbers"
    is_id = says_identifier(column.name) or (before_names and _is_row_index(column))
    if column.kind is Kind.LIST or not (is_id or column.kind is Kind.CATEGORY):
        return None
    cells = [cell for cell in column.cells if cell]
    share = distinct_share(cells) if len(cells) > 1 else 0
    if is_id or share < 0.8:
        return "ids" if is_id and share > 0.5 else None
    words = words_in(column.name)
    if _PICTURE_WORDS.intersection(words[-1:]):
        return "file names or links"
    if _OTHER_NAME_WORDS.intersection(words):
        return "more names"
    if _REMARK_WORDS.intersection(words):
        return "remarks"
    all_differ = len(cells) >= _FEWEST_FOR_A_PATTERN and share >= 0.95
    return _PROSE if all_differ and mostly(map(_is_name_or_prose, cells)) else None


def says_identifier(heading: str) -> bool:
    words = words_in(heading)
    if not words or heading.startswith("Unnamed: "):  # what pandas calls its index
        return bool(words)
    if words[-1] == "index":  # but not a body mass index
        return _COUNTED_WORDS.issuperset(words[:-1])
    if words[0] == "id" or words[-1] in _ID_WORDS:
        return True
    return words[-1] in _NUMBER_WORDS and (_COUNTED_WORDS | _ID_WORDS).issuperset(words[:-1])


def counts_rows(entries: Sequence[Entry]) -> bool:
    """0, 1, 2... or 1, 2, 3..., perhaps written as 001, #1 or 1."""
    return any(
        all(
            str(entry).removesuffix(".").lstrip("#0") == str(row).lstrip("0") and entry not in GAPS
            for row, entry in enumerate(entries, first)
        )
        for first in (0, 1)
    )


def is_file_names(entries: Sequence[Entry]) -> bool:
    sample = islice((entry for entry in entries if entry and entry not in GAPS), 50)
    texts = [entry[0] if isinstance(entry, tuple) else entry for entry in sample]
    is_file = re.compile(_FILE_OR_LINK).fullmatch
    return 2 * sum(map(bool, map(is_file, texts))) > len(texts)


def distinct_share(entries: Sequence[Entry]) -> float:
    return len({str(entry).casefold() for entry in set(entries).difference(GAPS)}) / len(entries)


def mostly(facts: Iterable[bool]) -> bool:
    return sum(1 if fact else -1 for fact in facts) > 0


def _is_row_index(column: Column) -> bool:
    """Rising whole numbers under no heading: row numbers, after some rows were deleted."""
    numbers = (value for value in column.values if type(value) is int)
    return column.name == unnamed(0) and tuple(sorted(set(numbers))) == column.values


def _is_name_or_prose(cell: Entry) -> bool:
    text = str(cell)
    return len(text.split()) > 4 or not (text.islower() or any(map(str.isdigit, text)))
