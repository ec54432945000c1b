"""Finds the column of names, and the identifier columns that should not be asked about.

An identifier points at a character without describing it. "Is your id over 12?" halves any board,
but no player could answer it from a card. `why_identifier` recognises such columns, `name_heading`
chooses the names, and `names_from` makes them unique.
"""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import islice

from guesswho.tables.cells import are_row_numbers, is_flag, is_number, read_flags
from guesswho.tables.detect.documents import is_own_format
from guesswho.tables.grid import SAMPLE_ROWS, Grid, default_heading, quoted_list
from guesswho.tables.layout import FlawNotice, RoleGuess
from guesswho.tables.limits import MAX_LABEL_LENGTH
from guesswho.tables.source import TableSource, quote_text
from guesswho.tables.table import BLANK, MISSING_MARKERS, NULL, Column, Kind, RawCell
from guesswho.tables.words import (
    NAME_WORDS,
    hints_at_names,
    is_character_word,
    is_name_word,
    words_in,
)
from guesswho.text import fold

_ID_WORDS = frozenset(
    {"id", "ids", "uid", "uuid", "pk", "index", "idx", "#", "№", "code", "dex", "pokedex"}
)
# These mark an identifier only when alone or after a counted word, as in "card number". A shirt
# number can be seen, so it is a trait.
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
# The reasons for leaving a column out that may be mistaken, so that they need a full warning.
DOUBTFUL_REASONS = {"more names", "remarks", _PROSE}

_MIN_ROWS_FOR_PATTERN = 10  # With fewer rows, a real trait may well differ in every row.


def why_identifier(column: Column, *, before_names: bool) -> str | None:
    """Return what a column holds, such as "ids", if it identifies rows. Return None if it is a
    trait.

    It looks for empty columns, file names, row numbers, mostly distinct values under a heading such
    as "id", "surname" or "notes", and text that differs in nearly every row. `before_names` says
    that the column is to the left of the names, where row numbers usually are.
    """
    entries = column.entries
    if all(map(MISSING_MARKERS.__contains__, entries)):
        return "empty"
    if column.kind is not Kind.NUMBER and is_file_names(entries):
        return "file names or links"
    if len(entries) >= (2 if before_names else _MIN_ROWS_FOR_PATTERN) and are_row_numbers(entries):
        return "row numbers"
    is_id = is_identifier_heading(column.name) or (before_names and _is_row_index(column))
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
    all_differ = len(cells) >= _MIN_ROWS_FOR_PATTERN and share >= 0.95
    return _PROSE if all_differ and mostly(map(_is_name_or_prose, cells)) else None


def is_identifier_heading(heading: str) -> bool:
    """Return whether the heading is that of an identifier, such as "id", "#" or "card number"."""
    words = words_in(heading)
    if not words or heading.startswith("Unnamed: "):  # pandas gives its index this heading.
        return bool(words)
    if words[-1] == "index":  # "Row index" is an identifier, but "body mass index" is not.
        return _COUNTED_WORDS.issuperset(words[:-1])
    if words[0] == "id" or words[-1] in _ID_WORDS:
        return True
    return words[-1] in _NUMBER_WORDS and (_COUNTED_WORDS | _ID_WORDS).issuperset(words[:-1])


def is_file_names(entries: Sequence[RawCell]) -> bool:
    """Return whether most of the first 50 filled cells are image file names or web links."""
    sample = islice((entry for entry in entries if entry and entry not in MISSING_MARKERS), 50)
    texts = [entry[0] if isinstance(entry, tuple) else entry for entry in sample]
    is_file = re.compile(_FILE_OR_LINK).fullmatch
    return 2 * sum(map(bool, map(is_file, texts))) > len(texts)


def distinct_share(entries: Sequence[RawCell]) -> float:
    """Return the number of distinct values, ignoring case and missing ones, divided by the number
    of cells.
    """
    return len({str(entry).casefold() for entry in set(entries).difference(MISSING_MARKERS)}) / len(
        entries
    )


def mostly(facts: Iterable[bool]) -> bool:
    """Return whether more than half of the values are true."""
    return sum(1 if fact else -1 for fact in facts) > 0


def _is_row_index(column: Column) -> bool:
    """Return whether this is a first column with no heading that holds increasing integers.

    Those are row numbers from which some rows have been deleted, such as 0, 2, 3, 7.
    """
    numbers = (value for value in column.values if type(value) is int)
    return column.name == default_heading(0) and tuple(sorted(set(numbers))) == column.values


def _is_name_or_prose(cell: RawCell) -> bool:
    """Return whether a cell looks like a name (not lower case, and no digits) or has over four
    words.
    """
    text = str(cell)
    return len(text.split()) > 4 or not (text.islower() or any(map(str.isdigit, text)))


def name_heading(grid: Grid, source: TableSource) -> str | None:
    """Return the heading of the column most likely to hold the characters' names, or None.

    These are tried in order, and a doubtful choice causes a warning:

    1. The keys of a mapping, such as owl in `owl: {legs: 2}`.
    2. A column with a heading that means "name".
    3. The column of mostly distinct words that looks most like names.
    4. A column with a heading such as "person", or one of ids, row numbers or file names.
    """
    columns = grid.columns
    if grid.keys and _keys_are_names(grid):
        return grid.keys
    if titled := list(filter(is_name_word, columns)):  # In a family, Prénom varies more than Nom.
        return max(titled, key=lambda heading: distinct_share(columns[heading]))
    worded = [heading for heading in columns if _holds_words(heading, columns[heading])]
    if varied := [heading for heading in worded if _is_varied(columns[heading])]:
        signs = {heading: _signs_of_names(heading, columns[heading]) for heading in varied}
        best = max(varied, key=lambda heading: list(signs[heading].values()))
        # With no heading to go by, an earlier column or one just as good could be the right one.
        contenders = [each for each in varied if each == varied[0] or signs[each] == signs[best]]
        rivals = [each for each in contenders if each != best and signs[each]["distinct"]]
        if (first := next(iter(columns))) not in worded and _may_hold_names(first, grid):
            rivals.append(first)
        if rivals and not signs[best]["titled"]:
            advice = f"If they are in {quoted_list(rivals, 'or', 4)}, say so with --name-column."
            source.warn(RoleGuess(f"The names were taken from {quote_text(best)}. {advice}"))
        return best
    substitutes = (
        each
        for each in columns
        if _can_replace_names(each, columns[each]) and _is_varied(columns[each])
    )
    found = next(filter(is_character_word, worded), None) or next(substitutes, None)
    if found is None or found != grid.keys:
        guess = (
            f"{quote_text(found)} stands in for them"
            if found
            else "they are row 1, row 2 and so on"
        )
        advice = "Choose a column with --name-column."
        source.warn(RoleGuess(f"No column gives each row a name of its own, so {guess}. {advice}"))
    return found


def names_from(heading: str | None, grid: Grid, source: TableSource) -> tuple[str, ...]:
    """Return a unique name for each row, from the given column, or "row 1" and so on if there is
    none.

    Repeated names are numbered. A name that is missing or too long is an error.
    """
    if heading is None:
        return tuple(f"row {number}" for number in range(1, len(grid.lines) + 1))
    names: list[str] = []
    no_names = {BLANK, NULL} if heading == grid.keys else MISSING_MARKERS
    for entry, line in zip(grid.columns[heading], grid.lines, strict=True):
        if not isinstance(entry, str) or entry in no_names:
            problem = (
                f"character {len(names) + 1} has no name in {quote_text(heading)}. Give it one,"
            )
            raise source.error(f"{problem} or choose another column with --name-column.", line)
        if len(entry) > MAX_LABEL_LENGTH:
            problem = (
                f"the name {quote_text(entry)} is longer than "
                f"{MAX_LABEL_LENGTH} letters, the limit."
            )
            raise source.error(f"{problem} Shorten it.", line)
        names.append(entry)
    if {"true", "false"} >= set(names) and heading != grid.keys and not source.options.name_column:
        problem = f"{quote_text(heading)} holds true and false, which are not names."
        raise source.error(f"{problem} Choose another column with --name-column.", grid.lines[0])
    return _numbered(names, source)


def _keys_are_names(grid: Grid) -> bool:
    """Return whether the keys of a mapping of records are the characters' names.

    They are, unless every record has a name field or the keys are only ids, as in `{1: {name:
    owl}}`.
    """
    keys, *others = grid.columns
    whole = [
        each
        for each in others
        if hints_at_names(each) and MISSING_MARKERS.isdisjoint(grid.columns[each])
    ]
    are_coded = all(any(map(str.isdigit, str(key))) for key in grid.columns[keys])
    are_ids = (
        any(map(is_name_word, whole))
        or are_row_numbers(grid.columns[keys])
        or (are_coded and whole)
    )
    return is_own_format(grid.metadata) or not are_ids


def _may_hold_names(heading: str, grid: Grid) -> bool:
    """Return whether a column of mostly numbers could still be the characters' names.

    An example is the cells Owl, 007 and 2024. The column must have at least one word, mostly
    distinct cells, and no sign of holding ids or file names.
    """
    entries = grid.columns[heading]
    has_words = any(_is_word(entry) and not is_flag(str(entry)) for entry in entries[:SAMPLE_ROWS])
    return has_words and not _is_code(heading, entries) and _is_varied(entries)


def _is_varied(entries: Sequence[RawCell]) -> bool:
    """Return whether a column has no lists, and has more than half as many distinct values as
    cells.
    """
    return tuple not in set(map(type, entries)) and distinct_share(entries) > 0.5


def _can_replace_names(heading: str, entries: Sequence[RawCell]) -> bool:
    """Return whether a column could label the characters of a table that has no column of names.

    It could if it holds ids, image file names or row numbers, or is first and has no heading.
    """
    return heading == default_heading(0) or _is_code(heading, entries) or are_row_numbers(entries)


def _is_code(heading: str, entries: Sequence[RawCell]) -> bool:
    """Return whether a column has an identifier's heading, such as "id", or holds image file
    names.
    """
    return is_identifier_heading(heading) or is_file_names(entries)


def _holds_words(heading: str, entries: Sequence[RawCell]) -> bool:
    """Return whether a column holds words, and not numbers, dates, codes, yes/no, lists or file
    names.
    """
    texts = [
        entry
        for entry in entries[:SAMPLE_ROWS]
        if isinstance(entry, str) and entry not in MISSING_MARKERS
    ]
    has_letters = any(map(str.isalpha, set("".join(texts))))
    if not has_letters or is_file_names(texts) or read_flags(set(texts)) is not None:
        return False
    if is_identifier_heading(heading):
        return not any(letter.isdigit() for text in texts for letter in text)
    return mostly(map(_is_word, texts))


def _is_word(entry: RawCell) -> bool:
    """Return whether the cell is text that has a letter in it and is not a number such as "3
    kg".
    """
    return isinstance(entry, str) and any(map(str.isalpha, entry)) and not is_number(entry)


def _signs_of_names(heading: str, entries: Sequence[RawCell]) -> dict[str, bool]:
    """Return which signs of being the column of names this column shows, the most important first.

    The signs are a heading such as "common name", no missing cells, distinct cells, short cells,
    being first with no heading, and capital letters.
    """
    texts = [str(entry) for entry in entries[:SAMPLE_ROWS]]
    return {
        "titled": hints_at_names(heading),
        "whole": MISSING_MARKERS.isdisjoint(entries),
        "distinct": distinct_share(entries) >= 0.9,
        "short": mostly(len(text.split()) <= 4 for text in texts),
        "unheaded": heading == default_heading(0),
        "capitalised": mostly(text[:1].isupper() and not text.isupper() for text in texts),
    }


def _numbered(names: list[str], source: TableSource) -> tuple[str, ...]:
    """Make repeated names unique, with a warning: "frog" and "frog" become "frog" and "frog
    (2)".
    """
    keys = list(map(fold, names))
    taken, seen, renamed = set(keys), Counter[str](), []
    for place, key in enumerate(keys if len(taken) < len(keys) else ()):
        seen[key] += 1
        if seen[key] > 1:
            while fold(name := f"{names[place]} ({seen[key]})") in taken:
                seen[key] += 1
            names[place] = name
            taken.add(fold(name))
            renamed.append(name)
    if renamed:
        flaw = f"Some names are repeated, so the later ones were numbered: {quoted_list(renamed)}."
        source.warn(FlawNotice(f"{flaw} Rename them, or use --name-column."))
    return tuple(names)
