"""Which rows are characters: not the unused end of a prepared sheet, and perhaps the columns."""

from collections.abc import Iterable
from dataclasses import replace

from guesswho.board.board import NAME
from guesswho.board.reading.identifiers import counts_rows
from guesswho.tables.cells import is_flag, is_number, read_flags
from guesswho.tables.detect.wrapping import is_own_format
from guesswho.tables.grid import SAMPLE, Grid, check_size, unnamed
from guesswho.tables.notices import Routine, ShapeGuess
from guesswho.tables.source import Source, shown
from guesswho.tables.table import BLANK, GAPS, Entry
from guesswho.tables.words import says_name, says_traits
from guesswho.text import counted, fold


def without_unused_rows(grid: Grid, source: Source) -> Grid:
    """Less the last rows, if they hold only their number, or boxes that nobody ticked."""
    columns = list(grid.columns.values())
    columns = columns[1:] if counts_rows(columns[0]) else columns
    used = len(grid.lines)
    while used and not grid.keys:
        cells = {str(entries[used - 1]) for entries in columns} - {BLANK}
        if read_flags(cells) != dict.fromkeys(cells, False):
            break
        used -= 1
    # Without a column of names that stops here, a row of noes may well be a character.
    if not 1 < used < len(grid.lines) or not any(
        set(entries[used:]) == {BLANK} and len(set(entries) - {BLANK}) > 0.8 * used
        for entries in columns
    ):
        return grid
    source.layout.skipped += filter(None, grid.lines[used:])
    unused = f"The last {counted(len(grid.lines) - used, 'row')} had no name and no trait"
    source.warn(Routine(f"{unused}, and went unread. To use one, give it a name."))
    shortened = {heading: entries[:used] for heading, entries in grid.columns.items()}
    return replace(grid, columns=shortened, lines=grid.lines[:used])


def upright(grid: Grid, source: Source) -> Grid:
    """The grid with a row for each character."""
    if source.options.name_column is not None or grid.kinds or not _is_sideways(grid):
        return grid
    corner, *names = grid.columns
    check_size(len(names), len(grid.lines), None, source)
    source.layout.is_sideways = True
    cure = f"If the rows are the characters, use --name-column {shown(corner)}."
    source.warn(ShapeGuess(f"Each column was read as a character. {cure}"))
    rows = zip(*grid.columns.values(), strict=True)
    columns = {NAME: names} | {trait: entries for trait, *entries in rows}
    return Grid(columns, [None] * len(names), about=grid.about)


def _is_sideways(grid: Grid) -> bool:
    """The corner says "trait", or the kinds of cell or the capitals run along the rows."""
    corner, *headings = grid.columns
    if any(map(says_name, headings)) or is_own_format(grid.about):
        return False
    columns = [grid.columns[heading][:30] for heading in headings]
    # Every column mixes words with flags or numbers, and hardly a row does.
    by_kinds = len(columns) > 2 and all(map(_is_mixed, columns))
    by_kinds = by_kinds and 4 * sum(map(_is_mixed, zip(*columns, strict=True))) < len(columns[0])
    by_capitals = (
        corner in (grid.keys, unnamed(0))
        and len(headings) > max(len(grid.lines), 10)  # a smaller table has no telling shape
        and all(heading.istitle() for heading in headings)
        and all(str(label).islower() for label in grid.columns[corner][:SAMPLE])
    )
    if not (len(headings) > 1 if says_traits(corner) else by_kinds or by_capitals):
        return False
    labels = {fold(each) for each in set(grid.columns[corner]) - GAPS if isinstance(each, str)}
    return len(labels - {NAME}) == len(grid.lines)


def _is_mixed(entries: Iterable[Entry]) -> bool:
    texts = {entry for entry in entries if isinstance(entry, str) and entry not in GAPS}
    unworded = {text for text in texts if is_number(text) or is_flag(text)}
    if any(map(is_number, texts)) and not texts.isdisjoint(("true", "false")):
        return True
    # M and F are words of one letter, though F alone could be false.
    return any(len(text) > 1 for text in texts - unworded) and bool(unworded - {"f", "F"})
