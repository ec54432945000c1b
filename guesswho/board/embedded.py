"""A board as JSON-ready data, and back: how a saved game holds its own board.

Every value is typed, so reading guesses nothing. For files that people edit, see `export`.
"""

import math
from collections.abc import Iterable, Mapping
from os import PathLike
from typing import Any

from guesswho.board.board import NAME, Board, Trait
from guesswho.errors import FileError
from guesswho.stored import Format, require
from guesswho.tables.table import Kind
from guesswho.text import CONTROL_CHARACTER, fold

FORMAT = Format("board in it", None, version=1, most_bytes=0)  # it is never a file of its own


def board_to_data(board: Board) -> dict[str, Any]:
    return {
        "version": FORMAT.version,
        "name": board.name,
        "characters": list(board.names),
        "traits": [_trait_to_data(trait) for trait in board.traits],
    }


def board_from_data(data: object, source: str | PathLike[str]) -> Board:
    """The inverse of `board_to_data`. `source` is the file to blame for any damage."""
    FORMAT.check_version(data, source)
    try:
        return _board(data)
    except ValueError as damage:
        raise FileError(source, f"its board cannot be read: {damage}.") from None


def _trait_to_data(trait: Trait) -> dict[str, Any]:
    values = [list(value) if isinstance(value, tuple) else value for value in trait.values]
    ask = dict(trait.ask) if isinstance(trait.ask, Mapping) else trait.ask
    return {"name": trait.name, "kind": trait.kind.value, "ask": ask, "values": values}


def _board(data: Any) -> Board:
    names, listed_traits = data.get("characters"), data.get("traits")
    require(_is_text(data.get("name")), "it has no name")
    require(names and _are_distinct_texts(names), "its characters need a different name each")
    require(isinstance(listed_traits, list), "it has no list of traits")
    traits = tuple(_trait(each, len(names)) for each in listed_traits)
    require(_are_distinct([NAME, *(trait.name for trait in traits)]), "a trait is repeated")
    return Board(data["name"], tuple(names), traits)


def _trait(data: Any, size: int) -> Trait:
    require(isinstance(data, dict) and _is_text(data.get("name")), "a trait has no name")
    name, kind, values, ask = map(data.get, ("name", "kind", "values", "ask"))
    require(kind in list(Kind), f"{name!r} is of no known kind")
    require(isinstance(values, list) and len(values) == size, f"{name!r} needs {size} values")
    require(all(_fits(value, kind) for value in values), f"a value of {name!r} is not a {kind}")
    require(_is_wording(ask), f"the question for {name!r} is not text")
    frozen = tuple(tuple(value) if isinstance(value, list) else value for value in values)
    trait = Trait(name, Kind(kind), frozen, ask)
    require(_are_distinct(trait.holders), f"{name!r} has one value in two spellings")
    return trait


def _fits(value: object, kind: str) -> bool:
    if value is None:
        return True
    if kind == Kind.FLAG:
        return isinstance(value, bool)
    if kind == Kind.NUMBER:
        return type(value) is int or (type(value) is float and math.isfinite(value))
    return _are_distinct_texts(value) if kind == Kind.LIST else _is_text(value)


def _is_wording(ask: object) -> bool:
    if isinstance(ask, dict):
        return all(map(_is_text, [*ask, *ask.values()]))
    return ask is None or _is_text(ask)


def _is_text(value: object) -> bool:
    return isinstance(value, str) and bool(value.strip()) and not CONTROL_CHARACTER.search(value)


def _are_distinct_texts(values: object) -> bool:
    return isinstance(values, list) and all(map(_is_text, values)) and _are_distinct(values)


def _are_distinct(words: Iterable[str]) -> bool:
    keys = list(map(fold, words))
    return len(set(keys)) == len(keys)
