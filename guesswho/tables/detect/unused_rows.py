"""Drops the rows at the end of a prepared sheet that nobody filled in.

Such rows look empty to their author, but a spreadsheet saves something in them:

    25,,FALSE,FALSE     a row number and unticked boxes
    ,,2026,             the result of a formula that was filled down too far

Boards and the learners' tables both pass through `without_unused_rows`.
"""

from collections.abc import Sequence
from dataclasses import replace

from guesswho.tables.cells import are_row_numbers, is_figure, is_flag, is_number, read_flags
from guesswho.tables.grid import SAMPLE_ROWS, Grid
from guesswho.tables.layout import Notice, RoutineNotice, RowGuess
from guesswho.tables.source import TableSource
from guesswho.tables.table import BLANK, RawCell
from guesswho.tables.words import is_name_word
from guesswho.text import counted, fold


def without_unused_rows(grid: Grid, source: TableSource) -> Grid:
    """Return a table without the rows at its end that nobody filled in, and warn of any."""
    if grid.keys or all(entries[-1] != BLANK for entries in grid.columns.values()):
        return grid
    columns = dict(grid.columns)
    if are_row_numbers(columns[first := next(iter(columns))]):
        del columns[first]
    size = len(grid.lines)
    unticked = _first_unticked_row(list(columns.values()), size)
    used = min(unticked, _first_formula_row(columns, size, source.options.name_column))
    if used == size:
        return grid
    source.layout.skipped += filter(None, grid.lines[used:])
    rows = "row was" if size - used == 1 else f"{counted(size - used, 'row')} were"
    notice: type[Notice]
    if used == unticked:
        notice, content = RoutineNotice, "unticked boxes or a row number"
    else:
        notice, content = RowGuess, "what looks like the result of a formula"
    advice = "If such a row is data, fill in its name or its other blank cells."
    source.warn(notice(f"The last {rows} skipped as blank, apart from {content}. {advice}"))
    shortened = {heading: entries[:used] for heading, entries in grid.columns.items()}
    return replace(grid, columns=shortened, lines=grid.lines[:used])


def _first_unticked_row(columns: Sequence[Sequence[RawCell]], size: int) -> int:
    """Return the index from which all rows hold only blanks and unticked boxes, or else `size`."""
    used = size
    while used and all(_is_blank_or_no(entries[used - 1]) for entries in columns):
        used -= 1
    # A row of noes may well be data, unless a column that is otherwise filled in ends above it.
    is_unused = 1 < used < size and any(_ends_at(used, entries) for entries in columns)
    return used if is_unused else size


def _ends_at(used: int, entries: Sequence[RawCell]) -> bool:
    """Return whether a column that should have a value in every row is blank from index `used` on.

    A column should have one if its earlier cells mostly differ, as names do, or if they are all
    filled in and are not yes/no values.
    """
    if set(entries[used:]) != {BLANK}:
        return False
    above = set(entries[:used])
    is_full = BLANK not in above and read_flags(set(map(str, above))) is None
    return is_full or len(above - {BLANK}) > 0.8 * used


def _first_formula_row(
    columns: dict[str, Sequence[RawCell]], size: int, name_column: str | None
) -> int:
    """Return the index of the first of the final rows that hold only leftover formula results.

    Return `size`, the number of rows, if there are none. Such rows have no name: they are blank in
    the column of names, or failing that in the first column. So that a character whose name was
    forgotten is not dropped, two of three signs are also needed: that column's cells look like
    names, the rows are identical, and most of their cells are blank.
    """
    named = [heading for heading in columns if fold(heading) == fold(name_column or "")]
    key = next(iter([*named, *filter(is_name_word, columns), *columns]), None)
    if key is None:
        return size
    names, used = columns[key], size
    while used and names[used - 1] == BLANK:
        used -= 1
    if not 1 < used < size or BLANK in names[:used]:
        return size
    tails = [set(entries[used:]) for heading, entries in columns.items() if heading != key]
    filled = [tail for tail in tails if not all(map(_is_blank_or_no, tail))]
    are_identical = size - used > 1 and all(len(tail) == 1 for tail in tails)
    are_figures = all(is_figure(str(entry)) for tail in filled for entry in tail - {BLANK})
    are_sparse = 2 * len(filled) < len(tails) and (are_identical or are_figures)
    signs = _are_names(names[: min(used, SAMPLE_ROWS)]), are_identical, are_sparse
    return used if sum(signs) >= 2 else size


def _is_blank_or_no(entry: RawCell) -> bool:
    return entry == BLANK or read_flags([str(entry)]) == {entry: False}


def _are_names(entries: Sequence[RawCell]) -> bool:
    """Return whether the cells are mostly distinct words, and not numbers or yes/no values."""
    words = {text for text in map(str, entries) if not is_number(text) and not is_flag(text)}
    return len(words) > 0.8 * len(entries)
