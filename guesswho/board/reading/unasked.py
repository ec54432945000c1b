"""The two columns that are never asked about: how likely each character is, and its picture."""

import os
import re
from collections.abc import Sequence
from pathlib import Path
from statistics import median

from guesswho.board.board import Trait
from guesswho.board.reading.identifiers import is_file_names
from guesswho.tables.grid import GAPS, Entry, Grid
from guesswho.tables.kinds import typed_column
from guesswho.tables.source import Source, shown
from guesswho.tables.table import Kind
from guesswho.tables.words import words_in
from guesswho.text import listed

_LINK = re.compile(r"(?i)[a-z][a-z+]+://|data:|[/\\]{2}")
_PRIOR_WORDS = {"prior", "probability", "prob", "likelihood", "prevalence", "frequency"}
_LARGEST = 1e200  # so that sums stay finite


def says_prior(heading: str) -> bool:
    return not _PRIOR_WORDS.isdisjoint(words_in(heading)[-1:])


def holds_pictures(entries: Sequence[Entry]) -> bool:
    texts = [each for each in entries if isinstance(each, str) and each not in GAPS]
    return is_file_names(texts) and not all(map(_LINK.match, texts))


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
    if not (positive := list(filter(None, given))):
        raise source.error(f"the prior, {shown(heading)}, needs a number above 0 for somebody.")
    stand_ins = {None: median(positive), 0: min(positive) / 10}
    reasons = {
        None: "is empty, so they get the median",
        0: "is 0; so that they can be found, it is",
    }
    for odd, stand_in in stand_ins.items():
        if who := [name for name, value in zip(names, given, strict=True) if value == odd]:
            source.warn(
                f"For {listed(who, most=8)}, {shown(heading)} {reasons[odd]} {stand_in:g}. "
                "Write a number above 0."
            )
    return Trait(heading, Kind.NUMBER, tuple(v or stand_ins[0 if v == 0 else None] for v in given))


def pictures_from(heading: str, grid: Grid, source: Source) -> Trait:
    """A path starts from the board's own folder. A link is never fetched."""
    cells = [
        each[0] if isinstance(each, tuple) and each else each for each in grid.columns[heading]
    ]
    written = [cell for cell in dict.fromkeys(cells) if isinstance(cell, str) and cell not in GAPS]
    paths: dict[Entry, str] = {
        cell: os.path.normpath(source.path.absolute().parent / Path(cell.replace("\\", "/")))
        for cell in written
        if not _LINK.match(cell)
    }
    if absent := [shown(cell) for cell in written if not os.path.isfile(paths.get(cell, ""))]:  # noqa: PTH113
        source.warn(
            f"{shown(heading)} holds the pictures, but there is no file {listed(absent, 'or', 3)}. "
            "A path starts from the board's folder, and a link is never fetched."
        )
    return Trait(heading, Kind.CATEGORY, tuple(map(paths.get, cells)))
