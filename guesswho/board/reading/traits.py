"""A typed column -> a trait, with the lists, the silent noes and the unknown cells of a board."""

import re
from dataclasses import replace

from guesswho.board.board import Trait
from guesswho.board.sets import set_of
from guesswho.tables.cells import HEDGES
from guesswho.tables.grid import Grid
from guesswho.tables.kinds import typed_column
from guesswho.tables.notices import KindGuess
from guesswho.tables.source import Source, shown
from guesswho.tables.table import BLANK, UNKNOWN, Column, Entry, Kind, Value
from guesswho.text import fold

_DOUBTS = {UNKNOWN, *HEDGES}


def reconsidered(column: Column, grid: Grid, source: Source, *, is_kept: bool) -> Column:
    """Words may be a flag, as hat is under Hat, or lists that were written inside the cells."""
    labels = set(column.meanings.values())
    is_own_word = len(labels) == 1 and fold(str(labels.pop())) == fold(column.name)
    if is_own_word and column.kind != Kind.FLAG:
        return replace(column, kind=Kind.FLAG, meanings=dict.fromkeys(column.meanings, True))
    if column.kind is not Kind.CATEGORY or not (lists := _lists_in(column, source, is_kept)):
        return column
    entries = [lists.get(entry, entry) for entry in column.entries]
    return typed_column(replace(grid, columns={column.name: entries}), column.name, source)


def trait_from(column: Column, *, has_unknowns: bool) -> Trait:
    """To say nothing of a flag or a list is to say no, but not where others spell their no out."""
    if column.kind in (Kind.FLAG, Kind.LIST):
        no: Value = False if column.kind is Kind.FLAG else ()
        silent = [None] if False in column.meanings.values() else [None, BLANK]
        column = replace(column, meanings={**column.meanings, **dict.fromkeys(silent, no)})
    values, entries, numbers = column.values, column.entries, column.numbers
    has_gaps = has_unknowns and (None in values if numbers is None else (numbers != numbers).any())
    gaps = [who for who, value in enumerate(values) if value is None] if has_gaps else []
    doubts = {each for each in {entries[who] for who in gaps} if fold(str(each)) in _DOUBTS}
    unknown = set_of(who for who in gaps if entries[who] in doubts)
    return Trait(column.name, column.kind, values, unknown=unknown)


def _lists_in(column: Column, source: Source, is_kept: bool) -> dict[Entry, tuple[str, ...]]:
    texts = list(column.meanings)
    if all(text == "[]" or text.startswith(("['", '["')) for text in texts):  # as pandas saves them
        return {
            t: tuple(item for _, item in re.findall(r"""(['"]) ?(.*?) ?\1""", t)) for t in texts
        }
    marks = "".join(texts)
    if ";" in marks or "|" in marks:  # believe it if an item turns up in different cells
        lists: dict[Entry, tuple[str, ...]] = {t: tuple(re.split(" ?[;|] ?", t)) for t in texts}
        items = [fold(item) for each in lists.values() for item in set(each)]
        if len(set(items)) < len(items):
            return lists
    if ", " not in marks:
        return {}
    # As a web form saves ticked boxes. `Waco, Texas` is no list, so an item must stand alone.
    lists = {text: tuple(re.split(" ?, ", text)) for text in texts}
    several = [each for each in lists.values() if len(each) > 1]
    if {fold(item) for each in several for item in each}.isdisjoint(map(fold, texts)):
        return {}
    firsts = {fold(each[0]) for each in lists.values()}
    if firsts.isdisjoint(fold(item) for each in several for item in each[1:]):  # Paris, Texas
        if is_kept:
            return {}
        guess = f"In {shown(column.name)}, {shown(', '.join(several[0]))} was read as a list."
        cure = f"If it is one value, use --keep-column {shown(column.name)}; if not, write ; for ,"
        source.warn(KindGuess(f"{guess} {cure} to be sure."))
    return lists
