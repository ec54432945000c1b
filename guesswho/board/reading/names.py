"""Choosing the column that holds the names, and making every name different."""

from collections import Counter
from collections.abc import Sequence

from guesswho.board.reading.identifiers import (
    counts_rows,
    distinct_share,
    is_file_names,
    mostly,
    says_identifier,
)
from guesswho.tables.cells import is_flag, is_number, read_flags
from guesswho.tables.detect.wrapping import is_own_format
from guesswho.tables.grid import SAMPLE, Grid, quoted, unnamed
from guesswho.tables.limits import LONGEST_LABEL
from guesswho.tables.notices import Flaw, RoleGuess
from guesswho.tables.source import Source, shown
from guesswho.tables.table import BLANK, GAPS, NULL, Entry
from guesswho.tables.words import hints_at_names, says_character, says_name
from guesswho.text import fold


def name_heading(grid: Grid, source: Source) -> str | None:
    """The column most likely to hold the names. Where there is real doubt, say so."""
    columns = grid.columns
    if grid.keys and _keys_are_names(grid):
        return grid.keys
    if titled := list(filter(says_name, columns)):  # in a family, Nom tells less than Prénom
        return max(titled, key=lambda heading: distinct_share(columns[heading]))
    worded = [heading for heading in columns if _is_worded(heading, columns[heading])]
    if varied := [heading for heading in worded if _is_varied(columns[heading])]:
        signs = {heading: _signs_of_names(heading, columns[heading]) for heading in varied}
        best = max(varied, key=lambda heading: list(signs[heading].values()))
        # With no heading to go by, an earlier column or one just as good could be the right one.
        level = [each for each in varied if each == varied[0] or signs[each] == signs[best]]
        rivals = [each for each in level if each != best and signs[each]["distinct"]]
        if (first := next(iter(columns))) not in worded and _may_name(first, grid):
            rivals.append(first)
        if rivals and not signs[best]["titled"]:
            cure = f"If they are in {quoted(rivals, 'or', 4)}, say so with --name-column."
            source.warn(RoleGuess(f"The names were taken from {shown(best)}. {cure}"))
        return best
    stand_ins = (
        each for each in columns if _is_label(each, columns[each]) and _is_varied(columns[each])
    )
    found = next(filter(says_character, worded), None) or next(stand_ins, None)
    if found is None or found != grid.keys:
        guess = f"{shown(found)} stands in for them" if found else "they are row 1, row 2 and so on"
        cure = "Choose a column with --name-column."
        source.warn(RoleGuess(f"No column gives each row a name of its own, so {guess}. {cure}"))
    return found


def names_from(heading: str | None, grid: Grid, source: Source) -> tuple[str, ...]:
    if heading is None:
        return tuple(f"row {number}" for number in range(1, len(grid.lines) + 1))
    names: list[str] = []
    no_names = {BLANK, NULL} if heading == grid.keys else GAPS
    for entry, line in zip(grid.columns[heading], grid.lines, strict=True):
        if not isinstance(entry, str) or entry in no_names:
            problem = f"character {len(names) + 1} has no name in {shown(heading)}. Give it one,"
            raise source.error(f"{problem} or choose another column with --name-column.", line)
        if len(entry) > LONGEST_LABEL:
            problem = f"the name {shown(entry)} is longer than {LONGEST_LABEL} letters, the limit."
            raise source.error(f"{problem} Shorten it.", line)
        names.append(entry)
    if {"true", "false"} >= set(names) and heading != grid.keys and not source.options.name_column:
        problem = f"{shown(heading)} holds true and false, which are no names."
        raise source.error(f"{problem} Choose another column with --name-column.", grid.lines[0])
    return _numbered(names, source)


def _keys_are_names(grid: Grid) -> bool:
    """They are, unless they are only ids, or every record has a name of its own."""
    keys, *others = grid.columns
    whole = [
        each for each in others if hints_at_names(each) and GAPS.isdisjoint(grid.columns[each])
    ]
    are_coded = all(any(map(str.isdigit, str(key))) for key in grid.columns[keys])
    are_ids = any(map(says_name, whole)) or counts_rows(grid.columns[keys]) or (are_coded and whole)
    return is_own_format(grid.about) or not are_ids


def _may_name(heading: str, grid: Grid) -> bool:
    """Whether a column that is mostly not words has some, as Owl, 007 and 2024 do."""
    entries = grid.columns[heading]
    has_words = any(_is_word(entry) and not is_flag(str(entry)) for entry in entries[:SAMPLE])
    return has_words and not _is_code(heading, entries) and _is_varied(entries)


def _is_varied(entries: Sequence[Entry]) -> bool:
    return tuple not in set(map(type, entries)) and distinct_share(entries) > 0.5


def _is_label(heading: str, entries: Sequence[Entry]) -> bool:
    """With no names to be had, an id or a picture's file will do."""
    return heading == unnamed(0) or _is_code(heading, entries) or counts_rows(entries)


def _is_code(heading: str, entries: Sequence[Entry]) -> bool:
    return says_identifier(heading) or is_file_names(entries)


def _is_worded(heading: str, entries: Sequence[Entry]) -> bool:
    """Not numbers, dates, codes, flags, lists or pictures."""
    texts = [entry for entry in entries[:SAMPLE] if isinstance(entry, str) and entry not in GAPS]
    has_letters = any(map(str.isalpha, set("".join(texts))))
    if not has_letters or is_file_names(texts) or read_flags(set(texts)) is not None:
        return False
    if says_identifier(heading):
        return not any(letter.isdigit() for text in texts for letter in text)
    return mostly(map(_is_word, texts))


def _is_word(entry: Entry) -> bool:
    return isinstance(entry, str) and any(map(str.isalpha, entry)) and not is_number(entry)


def _signs_of_names(heading: str, entries: Sequence[Entry]) -> dict[str, bool]:
    """The weightiest first."""
    texts = [str(entry) for entry in entries[:SAMPLE]]
    return {
        "titled": hints_at_names(heading),
        "whole": GAPS.isdisjoint(entries),
        "distinct": distinct_share(entries) >= 0.9,
        "short": mostly(len(text.split()) <= 4 for text in texts),
        "unheaded": heading == unnamed(0),
        "capitalised": mostly(text[:1].isupper() and not text.isupper() for text in texts),
    }


def _numbered(names: list[str], source: Source) -> tuple[str, ...]:
    """frog, frog -> frog, frog (2)."""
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
        flaw = f"Where a name is repeated, every row stays, numbered: {quoted(renamed)}."
        source.warn(Flaw(f"{flaw} Rename them, or use --name-column."))
    return tuple(names)
