"""The end of a prepared sheet: rows that hold only their number, or boxes that nobody ticked."""

from dataclasses import replace

from guesswho.board.reading.identifiers import counts_rows
from guesswho.tables.flags import read_flags
from guesswho.tables.grid import BLANK, Grid
from guesswho.tables.source import Source
from guesswho.text import counted


def without_unused_rows(grid: Grid, source: Source) -> Grid:
    if grid.keys:
        return grid
    columns = list(grid.columns.values())
    if counts_rows(columns[0]):
        del columns[0]

    def is_unused(row: int) -> bool:
        cells = {str(entries[row]) for entries in columns} - {BLANK}
        return read_flags(cells) == dict.fromkeys(cells, False)

    used = len(grid.lines)
    while used and is_unused(used - 1):
        used -= 1
    # Without a column of names that stops here, a row of noes may well be a character.
    names_stop = used > 1 and any(
        set(entries[used:]) == {BLANK} and len(set(entries) - {BLANK}) > 0.8 * used
        for entries in columns
    )
    if not names_stop:
        return grid
    unused = counted(len(grid.lines) - used, "row")
    source.warn(f"The last {unused} had no name and no trait, and went unread.")
    shortened = {heading: entries[:used] for heading, entries in grid.columns.items()}
    return replace(grid, columns=shortened, lines=grid.lines[:used])
