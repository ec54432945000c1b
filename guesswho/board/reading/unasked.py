"""The two columns that are never asked about: how likely each character is, and its picture."""

import os
import re
from collections.abc import Sequence
from pathlib import Path

from guesswho.board.board import Trait
from guesswho.board.reading.identifiers import is_file_names
from guesswho.tables.grid import Grid, quoted
from guesswho.tables.kinds import typed_column
from guesswho.tables.notices import Flaw, Routine
from guesswho.tables.source import Source, shown
from guesswho.tables.table import GAPS, Entry, Kind
from guesswho.tables.words import words_in
from guesswho.text import listed

_LINK = re.compile(r"(?i)[a-z][a-z+]+://|data:|[/\\]{2}")
_PRIOR_WORDS = {"prior", "probability", "prob", "likelihood", "prevalence", "frequency"}
_LARGEST = 1e200  # so that sums stay finite


def says_prior(heading: str) -> bool:
    return not _PRIOR_WORDS.isdisjoint(words_in(heading)[-1:])


def holds_pictures(entries: Sequence[Entry]) -> bool:
    files = (each for each in entries if isinstance(each, str) and each not in GAPS)
    return is_file_names(entries) and not all(map(_LINK.match, files))


def prior_from(heading: str, names: Sequence[str], grid: Grid, source: Source) -> Trait:
    """Every number is above 0, since anyone on the board can be the secret."""
    values = typed_column(grid, heading, source, Kind.NUMBER).values
    given = [value if isinstance(value, int | float) else None for value in values]
    for name, value, line in zip(names, given, grid.lines, strict=True):
        if value and not 1 / _LARGEST < value < _LARGEST:
            problem = "negative" if value < 0 else "out of range"
            raise source.error(
                f"the prior of {shown(name)} in {shown(heading)} is {problem}: {value:g}. "
                "Say how likely each character is, by a count or a share above 0.",
                line,
            )
    if not (positive := sorted(filter(None, given))):
        raise source.error(f"the prior, {shown(heading)}, needs a number above 0 for somebody.")
    usual, rare = positive[(len(positive) - 1) // 2], positive[0] / 10
    for odd, said in (
        (None, f"is empty, so they get the median, {usual:g}"),
        (0, f"is 0, so they get {rare:g}"),
    ):
        if who := [name for name, value in zip(names, given, strict=True) if value == odd]:
            source.warn(
                Flaw(f"For {listed(who, most=8)}, {shown(heading)} {said}. Write a number above 0.")
            )
    return Trait(heading, Kind.NUMBER, tuple(usual if n is None else n or rare for n in given))


def pictures_from(heading: str, grid: Grid, source: Source) -> Trait:
    """A path starts from the board's own folder. A link is never fetched."""
    cells = [
        each[0] if isinstance(each, tuple) and each else each for each in grid.columns[heading]
    ]
    written = [cell for cell in dict.fromkeys(cells) if isinstance(cell, str) and cell not in GAPS]
    folder = source.path.absolute().parent if source.path else Path.cwd()
    local = (cell for cell in written if not _LINK.match(cell))
    paths: dict[Entry, str] = {
        each: os.path.normpath(folder / each.replace("\\", "/")) for each in local
    }
    if absent := [cell for cell in written if not os.path.isfile(paths.get(cell, ""))]:  # noqa: PTH113
        flaw = f"{shown(heading)} holds the pictures, but there is no file"
        cure = "Give a path from the board's folder; a link is never fetched."
        source.warn(Routine(f"{flaw} {quoted(absent, 'or', 3)}. {cure}"))
    return Trait(heading, Kind.CATEGORY, tuple(map(paths.get, cells)))
