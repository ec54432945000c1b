"""Choosing the column that holds the names, and making every name different."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from guesswho.board.reading.identifiers import (
    counts_rows,
    distinct_share,
    is_file_names,
    mostly,
    says_identifier,
)
from guesswho.tables.flags import read_flags
from guesswho.tables.grid import BLANK, GAPS, Entry, Grid, unnamed
from guesswho.tables.limits import LONGEST_LABEL
from guesswho.tables.numbers import is_number
from guesswho.tables.source import Source, shown
from guesswho.tables.words import NAME_WORDS, says_character, says_name, words_in
from guesswho.tables.wrapping import is_own_format
from guesswho.text import fold, listed, nearest

_SAMPLE = 200


class _Likeness(NamedTuple):
    """The signs that a column holds names, the weightiest first."""

    titled: bool
    whole: bool
    distinct: bool
    short: bool
    unheaded: bool
    capitalised: bool


def heading_called(wanted: str, grid: Grid, source: Source) -> str:
    """The column that an option names: by its heading, or by its number."""
    by_number = {str(place): heading for place, heading in enumerate(grid.columns, 1)}
    by_key = {fold(heading): heading for heading in grid.columns}
    if found := by_key.get(fold(wanted)) or by_key.get(f"column {wanted}") or by_number.get(wanted):
        return found
    close = listed(list(map(shown, nearest(wanted, grid.columns))), "or")
    headings = listed(list(map(shown, grid.columns)))
    advice = f"Did you mean {close}?" if close else f"It has {headings}."
    raise source.error(f"it has no column {shown(wanted)}. {advice}")


def name_heading(grid: Grid, source: Source) -> str | None:
    """The column most likely to hold the names. Where there is real doubt, say so."""
    if grid.keys and _keys_are_names(grid):
        return grid.keys
    if titled := list(filter(says_name, grid.columns)):  # in a family, Nom tells less than Prénom
        return max(titled, key=lambda heading: distinct_share(grid.columns[heading]))
    varied = [heading for heading, entries in grid.columns.items() if _is_varied(entries)]
    worded = [heading for heading in varied if _is_worded(heading, grid.columns[heading])]
    if not worded:
        return _stand_in(varied, grid, source)
    likeness = {heading: _likeness_to_names(heading, grid.columns[heading]) for heading in worded}
    best = max(worded, key=likeness.__getitem__)
    # With no heading to go by, an earlier column or one just as good could be the right one.
    level = [each for each in worded if each == worded[0] or likeness[each] == likeness[best]]
    rivals = [shown(each) for each in level if each != best and likeness[each].distinct]
    if rivals and not likeness[best].titled:
        source.warn(
            f"The names were taken from {shown(best)}. "
            f"If they are in {listed(rivals, 'or', most=4)}, say so with --name-column."
        )
    return best


def names_from(heading: str | None, grid: Grid, source: Source) -> tuple[str, ...]:
    if heading is None:
        return tuple(f"row {number}" for number in range(1, len(grid.lines) + 1))
    names: list[str] = []
    for entry, line in zip(grid.columns[heading], grid.lines, strict=True):
        if not isinstance(entry, str) or entry == BLANK or (entry in GAPS and heading != grid.keys):
            raise source.error(
                f"character {len(names) + 1} has no name in {shown(heading)}. "
                "Give it one, or choose another column with --name-column.",
                line,
            )
        if len(entry) > LONGEST_LABEL:
            problem = f"the name {shown(entry)} is longer than {LONGEST_LABEL} letters, the limit."
            raise source.error(f"{problem} Shorten it.", line)
        names.append(entry)
    return _numbered(names, source)


def _keys_are_names(grid: Grid) -> bool:
    """They are, unless they are only ids, or every record has a name of its own."""
    if is_own_format(grid.about):
        return True
    keys, *others = grid.columns
    whole = [each for each in others if set(GAPS).isdisjoint(grid.columns[each])]
    if any(map(says_name, whole)) or counts_rows(grid.columns[keys]):
        return False
    are_coded = all(any(map(str.isdigit, str(key))) for key in grid.columns[keys])
    return not (are_coded and any(map(_hints_at_names, whole)))


def _hints_at_names(heading: str) -> bool:
    words = words_in(heading)
    return says_character(heading) or words in (["title"], ["label"]) or bool(NAME_WORDS & {*words})


def _is_varied(entries: Sequence[Entry]) -> bool:
    return tuple not in set(map(type, entries)) and distinct_share(entries) > 0.5


def _is_worded(heading: str, entries: Sequence[Entry]) -> bool:
    """Not numbers, dates, codes, flags or pictures."""
    texts = [str(entry) for entry in entries[:_SAMPLE] if entry not in GAPS]
    if is_file_names(texts) or read_flags(texts) is not None:
        return False
    if says_identifier(heading):
        return not any(letter.isdigit() for text in texts for letter in text)
    return mostly(any(map(str.isalpha, text)) and not is_number(text) for text in texts)


def _likeness_to_names(heading: str, entries: Sequence[Entry]) -> _Likeness:
    texts = [str(entry) for entry in entries[:_SAMPLE]]
    return _Likeness(
        titled=_hints_at_names(heading),
        whole=set(GAPS).isdisjoint(entries),
        distinct=distinct_share(entries) >= 0.9,
        short=mostly(len(text.split()) <= 4 for text in texts),
        unheaded=heading == unnamed(0),
        capitalised=mostly(text[:1].isupper() and not text.isupper() for text in texts),
    )


def _stand_in(varied: Sequence[str], grid: Grid, source: Source) -> str | None:
    """With no names to be had, an id or a picture's file will do, or else the row's number."""
    for heading in varied:
        entries = grid.columns[heading]
        is_label = says_identifier(heading) or is_file_names(entries) or counts_rows(entries)
        if is_label or heading == unnamed(0):
            if heading != grid.keys:
                source.warn(
                    f"No column looks like names, so {shown(heading)} stands in for them. "
                    "Choose another with --name-column."
                )
            return heading
    source.warn(
        "No column looks like names, so the characters are called row 1, row 2 and so on. "
        "Choose a column with --name-column."
    )
    return None


def _numbered(names: Sequence[str], source: Source) -> tuple[str, ...]:
    """frog, frog -> frog, frog (2)."""
    keys = list(map(fold, names))
    taken, seen = set(keys), Counter[str]()
    numbered, renamed = [], []
    for name, key in zip(names, keys, strict=True):
        seen[key] += 1
        if seen[key] > 1:
            while fold(f"{name} ({seen[key]})") in taken:
                seen[key] += 1
            name = f"{name} ({seen[key]})"
            taken.add(fold(name))
            renamed.append(shown(name))
        numbered.append(name)
    if renamed:
        source.warn(
            f"Where a name is repeated, every row stays, numbered: {listed(renamed, most=8)}."
        )
    return tuple(numbered)
