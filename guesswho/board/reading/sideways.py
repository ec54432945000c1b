"""A table on its side: a column for each character, and a row for each trait."""

from collections.abc import Iterable, Sequence

from guesswho.board.board import NAME
from guesswho.tables.flags import is_flag
from guesswho.tables.grid import GAPS, Entry, Grid, check_size, unnamed
from guesswho.tables.numbers import is_number
from guesswho.tables.source import Source, shown
from guesswho.tables.words import says_name, says_traits
from guesswho.tables.wrapping import is_own_format
from guesswho.text import fold

_SAMPLE_ROWS = 30
_FEWEST_TO_TELL = 10  # columns; a smaller table has no telling shape


def upright(grid: Grid, source: Source) -> Grid:
    """The grid with a row for each character."""
    if not _is_sideways(grid):
        return grid
    corner, *names = grid.columns
    check_size(len(names), len(grid.lines), None, source)
    source.warn(
        "Each column was read as a character. If the rows are the characters, "
        f"use --name-column {shown(corner)}."
    )
    rows = zip(*grid.columns.values(), strict=True)
    columns = {NAME: names} | {trait: entries for trait, *entries in rows}
    return Grid(columns, [None] * len(names), about=grid.about, decimal_comma=grid.decimal_comma)


def _is_sideways(grid: Grid) -> bool:
    """The corner says "trait", or the kinds of cell or the capitals run along the rows."""
    corner, *headings = grid.columns
    labels = [entry for entry in grid.columns[corner] if isinstance(entry, str)]
    usable = {fold(label) for label in labels if label not in GAPS} - {NAME}
    if len(usable) < len(grid.lines) or any(map(says_name, headings)) or is_own_format(grid.about):
        return False
    if says_traits(corner):
        return len(headings) > 1
    if _kinds_run_along_rows([grid.columns[heading][:_SAMPLE_ROWS] for heading in headings]):
        return True
    return (
        corner in (grid.keys, unnamed(0))
        and len(headings) > max(len(labels), _FEWEST_TO_TELL)
        and all(heading.istitle() for heading in headings)
        and all(label.islower() for label in labels)
    )


def _kinds_run_along_rows(columns: Sequence[Sequence[Entry]]) -> bool:
    """Every column mixes words with flags or numbers, and hardly a row does."""
    if len(columns) < 3 or not all(map(_is_mixed, columns)):
        return False
    return 4 * sum(map(_is_mixed, zip(*columns, strict=True))) < len(columns[0])


def _is_mixed(entries: Iterable[Entry]) -> bool:
    texts = {entry for entry in entries if isinstance(entry, str) and entry not in GAPS}
    unworded = {text for text in texts if is_number(text) or is_flag(text)}
    # M and F are words of one letter, though F alone could be false.
    return any(len(text) > 1 for text in texts - unworded) and bool(unworded - {"f", "F"})
