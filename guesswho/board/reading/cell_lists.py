"""Lists written inside a sheet's cells: `red; blue`, `red, blue` or `['red', 'blue']`."""

import re

from guesswho.tables.grid import Entry
from guesswho.tables.table import Column, Kind
from guesswho.text import fold


def split_lists(column: Column) -> list[Entry] | None:
    """The cells as lists, if that is what they hold."""
    if column.kind is not Kind.CATEGORY:
        return None
    texts = {cell for cell in column.cells if isinstance(cell, str)}
    lists = _bracketed(texts) or _by_semicolons(texts) or _by_commas(texts)
    return [lists.get(cell) for cell in column.cells] if lists else None


def _bracketed(texts: set[str]) -> dict[Entry, tuple[str, ...]]:
    """As pandas saves a column of lists."""
    if not all(text == "[]" or text.startswith(("['", '["')) for text in texts):
        return {}
    quoted = re.compile(r"""(['"]) ?(.*?) ?\1""")
    return {text: tuple(item for _, item in quoted.findall(text)) for text in texts}


def _by_semicolons(texts: set[str]) -> dict[Entry, tuple[str, ...]]:
    """Believe it if an item turns up in different cells."""
    if not any(";" in text or "|" in text for text in texts):
        return {}
    lists: dict[Entry, tuple[str, ...]] = {t: tuple(re.split(" ?[;|] ?", t)) for t in texts}
    items = [fold(item) for each in lists.values() for item in set(each)]
    return lists if len(set(items)) < len(items) else {}


def _by_commas(texts: set[str]) -> dict[Entry, tuple[str, ...]]:
    """As a web form saves ticked boxes. `Paris, Texas` is no list, so an item must stand alone."""
    lists: dict[Entry, tuple[str, ...]] = {text: tuple(re.split(" ?, ", text)) for text in texts}
    items = {fold(item) for each in lists.values() if len(each) > 1 for item in each}
    return lists if items and not items.isdisjoint(map(fold, texts)) else {}
