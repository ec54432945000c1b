"""Converts typed columns to a board's traits, its prior probabilities and its pictures.

A board reads more into its cells than a plain table does. A cell may hold a list, a blank may mean
no, and "?" is an unknown value.
"""

import os
import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import islice
from pathlib import Path
from typing import cast

from guesswho.board.board import Trait, labels_in
from guesswho.board.reading.names import is_file_names
from guesswho.board.sets import set_of
from guesswho.tables.cells import UNCERTAIN_WORDS
from guesswho.tables.grid import SAMPLE_ROWS, Grid, quoted_list
from guesswho.tables.kinds import typed_column
from guesswho.tables.layout import FlawNotice, KindGuess, RoutineNotice
from guesswho.tables.source import TableSource, quote_text
from guesswho.tables.table import BLANK, MISSING_MARKERS, UNKNOWN, Column, Kind, RawCell, Value
from guesswho.tables.words import words_in
from guesswho.text import alphabetical, fold, listed

# These cells mean that the value is unknown, and not just missing.
_UNKNOWN_MARKERS = {UNKNOWN, *UNCERTAIN_WORDS}
_LINK = re.compile(r"(?i)[a-z][a-z+]+://|data:|[/\\]{2}")
_PRIOR_WORDS = {"prior", "probability", "prob", "likelihood", "prevalence", "frequency"}
_SPELLINGS = {"grey": "gray", "colour": "color", "moust": "must", "ised": "ized", "tre": "ter"}
_MAX_PRIOR = 1e200  # This keeps sums of priors finite.


def refine_kind(column: Column, grid: Grid, source: TableSource, *, is_kept: bool) -> Column:
    """Retype a column of words as a yes/no column or a list column, if its cells suggest that.

    A column headed Hat whose only value is "hat" is yes/no. Cells such as "mice; fish" are lists.
    `is_kept` means that the user named the column in `--keep-column`, so a cell that may or may not
    be a list, such as "Paris, Texas", is not split.
    """
    labels = set(column.meanings.values())
    is_own_word = len(labels) == 1 and fold(str(labels.pop())) == fold(column.name)
    if is_own_word and column.kind != Kind.FLAG:
        return replace(column, kind=Kind.FLAG, meanings=dict.fromkeys(column.meanings, True))
    if column.kind is not Kind.CATEGORY or not (lists := _lists_in(column, source, is_kept)):
        return column
    entries = [lists.get(entry, entry) for entry in column.entries]
    return typed_column(replace(grid, columns={column.name: entries}), column.name, source)


def with_bracketed_lists(column: Column, grid: Grid, source: TableSource) -> Column:
    """Retype a column of words as a list column if it has cells such as `[red, tan]`.

    Some cell must have a comma in its brackets, because `[sic]` by itself is only a word.
    """
    texts = list(column.meanings) if column.kind is Kind.CATEGORY else []
    inside = {text: text[1:-1] for text in texts if text[0] == "[" and text[-1] == "]"}
    are_quoted = all(text.startswith(("['", '["', "[]")) for text in texts)  # See `_lists_in`.
    if are_quoted or not any("," in text for text in inside.values()):
        return column
    lists: dict[RawCell, RawCell] = {
        text: tuple(item.strip(" '\"") for item in inside[text].split(",")) for text in inside
    }
    entries = [lists.get(entry, entry) for entry in column.entries]
    return typed_column(replace(grid, columns={column.name: entries}), column.name, source)


def warn_of_spellings(trait: Trait, source: TableSource) -> None:
    """Warn if two values of a column look like spellings of one word, such as blond and blonde."""
    cells = dict.fromkeys([*trait.values, *trait.possible.values()])
    labels = dict.fromkeys(
        label for cell in islice(cells, SAMPLE_ROWS) for label in labels_in(cast("Value", cell))
    )
    first_spellings: dict[str, str] = {}
    for label in labels:
        if (other := first_spellings.setdefault(_spelling_key(label), label)) != label:
            name = quote_text(trait.name)
            both = quoted_list([other, label])
            guess = f"In {name}, {both} were read as different values."
            advice = f"If they are one, spell them alike; if not, use --keep-column {name}."
            source.warn(KindGuess(f"{guess} {advice}"))


def _spelling_key(label: str) -> str:
    """Return a form of a label that is the same for its usual alternative spellings.

    It ignores accents, spaces, a plural s, a final e, and the common differences between British
    and American English. Short words and text with digits are left alone, since pin is not pine.
    """
    if len(label) < 4 or any(map(str.isdigit, label)):
        return label
    key = alphabetical(label)[0].replace(" ", "")
    for british, american in _SPELLINGS.items():
        key = key.replace(british, american)
    key = key.removesuffix("s") if len(key) > 4 else key
    return key.removesuffix("e") if len(key) > 5 else key


def trait_from(column: Column, *, has_unknowns: bool) -> Trait:
    """Convert a typed column to a trait, deciding what its empty cells mean.

    In a yes/no or list column, a field that a YAML or JSON record leaves out means no, or the empty
    list. A blank cell means the same, unless other cells say "no" explicitly. If `has_unknowns` is
    true, "?" and words such as "maybe" are marked as unknown values.
    """
    if column.kind in (Kind.FLAG, Kind.LIST):
        no: Value = False if column.kind is Kind.FLAG else ()
        silent = [None] if False in column.meanings.values() else [None, BLANK]
        column = replace(column, meanings={**column.meanings, **dict.fromkeys(silent, no)})
    values, entries, numbers = column.values, column.entries, column.numbers
    has_missing = has_unknowns and (
        None in values if numbers is None else (numbers != numbers).any()
    )
    missing = [who for who, value in enumerate(values) if value is None] if has_missing else []
    doubts = {
        each for each in {entries[who] for who in missing} if fold(str(each)) in _UNKNOWN_MARKERS
    }
    unknown = set_of(who for who in missing if entries[who] in doubts)
    return Trait(column.name, column.kind, values, unknown=unknown)


def _lists_in(column: Column, source: TableSource, is_kept: bool) -> dict[RawCell, tuple[str, ...]]:
    """Map each cell to its items if the column's cells are lists written as text, or else return
    {}.

    Three styles are recognised: `['mice', 'fish']`, `mice; fish` (or with `|`), and `mice, fish`.
    """
    texts = list(column.meanings)
    if all(text == "[]" or text.startswith(("['", '["')) for text in texts):  # pandas writes these.
        return {
            t: tuple(item for _, item in re.findall(r"""(['"]) ?(.*?) ?\1""", t)) for t in texts
        }
    marks = "".join(texts)
    if ";" in marks or "|" in marks:  # These are lists if some item occurs in different cells.
        lists: dict[RawCell, tuple[str, ...]] = {t: tuple(re.split(" ?[;|] ?", t)) for t in texts}
        items = [fold(item) for each in lists.values() for item in set(each)]
        if len(set(items)) < len(items):
            return lists
    if ", " not in marks:
        return {}
    # Web forms join ticked boxes with commas. `Waco, Texas` is not a list, so we require that
    # some item also fills a cell by itself.
    lists = {text: tuple(re.split(" ?, ", text)) for text in texts}
    several = [each for each in lists.values() if len(each) > 1]
    if {fold(item) for each in several for item in each}.isdisjoint(map(fold, texts)):
        return {}
    firsts = {fold(each[0]) for each in lists.values()}
    # If later items never come first, as with `Paris` and `Paris, Texas`, there is still doubt.
    if firsts.isdisjoint(fold(item) for each in several for item in each[1:]):
        if is_kept:
            return {}
        guess = (
            f"In {quote_text(column.name)}, {quote_text(', '.join(several[0]))} was read as a list."
        )
        advice = (
            f"If it is one value, use --keep-column {quote_text(column.name)}; if not, separate"
        )
        source.warn(KindGuess(f"{guess} {advice} the items with semicolons."))
    return lists


def is_prior_heading(heading: str) -> bool:
    """Return whether the heading ends in a word such as "probability" or "frequency"."""
    return not _PRIOR_WORDS.isdisjoint(words_in(heading)[-1:])


def holds_pictures(entries: Sequence[RawCell]) -> bool:
    """Return whether the cells are mostly image file names or links, and not all of them are
    links.
    """
    files = (each for each in entries if isinstance(each, str) and each not in MISSING_MARKERS)
    return is_file_names(entries) and not all(map(_LINK.match, files))


def prior_from(heading: str, names: Sequence[str], grid: Grid, source: TableSource) -> Trait:
    """Read the column that says how likely each character is to be the secret, as positive weights.

    Anyone on the board can be the secret, so an empty cell gets the median and a 0 gets a tenth of
    the smallest weight, each with a warning. A negative number is an error.
    """
    values = typed_column(grid, heading, source, Kind.NUMBER).values
    given = [value if isinstance(value, int | float) else None for value in values]
    for name, value, line in zip(names, given, grid.lines, strict=True):
        if value and not 1 / _MAX_PRIOR < value < _MAX_PRIOR:
            problem = "negative" if value < 0 else "out of range"
            raise source.error(
                f"the prior of {quote_text(name)} in {quote_text(heading)} is "
                f"{problem}: {value:g}. "
                "Say how likely each character is, by a count or a share above 0.",
                line,
            )
    if not (positive := sorted(filter(None, given))):
        raise source.error(
            f"the prior, {quote_text(heading)}, needs a number above 0 for somebody."
        )
    usual, rare = positive[(len(positive) - 1) // 2], positive[0] / 10
    for odd, said in (
        (None, f"is empty, so they get the median, {usual:g}"),
        (0, f"is 0, so they get {rare:g}"),
    ):
        if who := [name for name, value in zip(names, given, strict=True) if value == odd]:
            source.warn(
                FlawNotice(
                    f"For {listed(who, most=8)}, {quote_text(heading)} {said}. Write a "
                    "number above 0."
                )
            )
    return Trait(heading, Kind.NUMBER, tuple(usual if n is None else n or rare for n in given))


def pictures_from(heading: str, grid: Grid, source: TableSource) -> Trait:
    """Read a column of picture paths, resolving them from the folder of the board's file.

    A link is never fetched. Links and missing files cause a warning.
    """
    cells = [
        each[0] if isinstance(each, tuple) and each else each for each in grid.columns[heading]
    ]
    written = [
        cell
        for cell in dict.fromkeys(cells)
        if isinstance(cell, str) and cell not in MISSING_MARKERS
    ]
    folder = source.path.absolute().parent if source.path else Path.cwd()
    local = (cell for cell in written if not _LINK.match(cell))
    paths: dict[RawCell, str] = {
        each: os.path.normpath(folder / each.replace("\\", "/")) for each in local
    }
    if absent := [cell for cell in written if not os.path.isfile(paths.get(cell, ""))]:  # noqa: PTH113
        flaw = f"{quote_text(heading)} holds the pictures, but there is no file"
        advice = "Give a path from the board's folder. Web links are not downloaded."
        source.warn(RoutineNotice(f"{flaw} {quoted_list(absent, 'or', 3)}. {advice}"))
    return Trait(heading, Kind.CATEGORY, tuple(map(paths.get, cells)))
