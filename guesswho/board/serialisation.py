"""Converting a board to JSON-ready data and back, for saved games and network messages.

Every trait's kind is stored, so reading infers nothing. For files that people edit, see `export`.
"""

import math
from collections.abc import Iterable, Mapping
from dataclasses import replace
from datetime import date
from os import PathLike
from typing import Any

from guesswho.board.board import NAME, Alternatives, Board, Day, Range, Synonym, Trait
from guesswho.board.sets import contains, members, set_of
from guesswho.errors import FileError
from guesswho.stored import Format, field, require
from guesswho.tables.table import Kind
from guesswho.text import CONTROL_CHARACTER, fold

# A board in this form is always part of another file or message, so only its version is checked.
FORMAT = Format("board in it", None, version=3, max_bytes=0)


def board_to_data(board: Board) -> dict[str, Any]:
    """Return the board as dicts and lists that can be written as JSON."""
    return {
        "version": board.version,
        "name": board.name,
        "characters": list(board.names),
        "traits": [_trait_to_data(trait) for trait in board.traits],
        **{
            role: _trait_to_data(column)
            for role, column in _special_columns(board).items()
            if column
        },
    }


def board_from_data(data: object, source: str | PathLike[str]) -> Board:
    """Rebuild a board from the result of `board_to_data`, which may have been damaged since.

    Invalid data raises a `FileError` that names `source`.
    """
    FORMAT.check_version(data, source)
    try:
        return _board_from(data)
    except ValueError as damage:
        raise FileError(source, f"its board cannot be read: {damage}.") from None


def _trait_to_data(trait: Trait) -> dict[str, Any]:
    """Return a trait as JSON-ready data. Optional entries appear only if the trait uses them.

    A date is stored as its day number, which is 1 for the first day of the year 1.
    """
    values = [list(value) if isinstance(value, tuple) else value for value in trait.values]
    ask = dict(trait.ask) if isinstance(trait.ask, Mapping) else trait.ask
    data = {"name": trait.name, "kind": trait.kind.value, "ask": ask, "values": values}
    possible = [
        [who, [list(each) if isinstance(each, Range) else each for each in alternatives]]
        for who, alternatives in sorted(trait.possible.items())
    ]
    optional = {
        "also": list(map(list, trait.also)),
        "unknown": members(trait.unknown),
        "possible": possible,
        "written": trait.written and _trait_to_data(trait.written),
        "is_date": trait.is_date,
        "sources": list(trait.sources),
    }
    optional = {key: value for key, value in optional.items() if value}
    return data | optional | ({} if trait.cost == 1 else {"cost": trait.cost})


def _special_columns(board: Board) -> dict[str, Trait | None]:
    """Return the two columns that no question can ask about, or None for any the board lacks.

    "prior" says how likely each character is to be the secret, and "picture" holds image paths.
    """
    return {"prior": board.prior, "picture": board.picture}


def _board_from(data: Any) -> Board:
    """Validate a board's JSON data and build the board, or raise `ValueError`."""
    names, listed_traits = data.get("characters"), data.get("traits")
    require(_is_text(data.get("name")), "it has no name")
    require(names and _are_distinct_texts(names), "its characters need a different name each")
    require(isinstance(listed_traits, list), "it has no list of traits")
    traits = tuple(_trait_from(each, len(names)) for each in listed_traits)
    require(_are_distinct([NAME, *(trait.name for trait in traits)]), "a trait is repeated")
    for trait in traits:
        require(_are_distinct(trait.holders), f"{trait.name!r} has one value in two spellings")
        others = {each.name for each in traits if not each.sources}
        require(others.issuperset(trait.sources), f"{trait.name!r} comes from a missing trait")
    prior, picture = (
        _trait_from(data[role], len(names)) if role in data else None
        for role in ("prior", "picture")
    )
    require(not prior or all(map(_is_positive, prior.values)), "a prior is not above 0")
    require(not picture or picture.kind is Kind.CATEGORY, "its pictures are not file names")
    return Board(data["name"], tuple(names), traits, prior=prior, picture=picture)


def _trait_from(data: Any, size: int) -> Trait:
    """Validate a trait's JSON data for a board of `size` characters, and build the trait."""
    require(isinstance(data, dict) and _is_text(data.get("name")), "a trait has no name")
    name, kind, values, ask = map(data.get, ("name", "kind", "values", "ask"))
    require(kind in list(Kind), f"{name!r} is of no known kind")
    require(isinstance(values, list) and len(values) == size, f"{name!r} needs {size} values")
    require(
        all(_is_valid_value(value, kind) for value in values),
        f"a value of {name!r} is not a {kind}",
    )
    require(_is_wording(ask), f"the question for {name!r} is not text")
    frozen = tuple(tuple(value) if isinstance(value, list) else value for value in values)
    also, unknown = field(data, "also", list, []), field(data, "unknown", list, [])
    require(all(map(_is_synonym, also)), f"another word for {name!r} is not text")
    empty_cells = [row for row, value in enumerate(values) if value is None] if unknown else []
    are_empty = all(type(row) is int for row in unknown) and set(unknown) <= set(empty_cells)
    require(are_empty, f"{name!r} has a value that is both known and unknown")
    require(_is_positive(cost := data.get("cost", 1)), f"the cost of {name!r} is not above 0")
    synonyms = tuple(Synonym(*each) for each in also)
    trait = Trait(name, Kind(kind), frozen, ask, synonyms, cost, set_of(unknown))
    return _with_version_3_entries(trait, data)


def _with_version_3_entries(trait: Trait, data: dict[str, Any]) -> Trait:
    """Return the trait with the optional JSON fields that version 3 of the format added.

    They record cells with several possible values, the cells' original text, whether the numbers
    are dates, and the columns that a range was made from. Invalid data raises `ValueError`.
    """
    name, size = trait.name, len(trait.values)
    is_date, sources = field(data, "is_date", bool, False), field(data, "sources", list, [])
    require(_are_distinct_texts(sources), f"the sources of {name!r} are not text")
    require(trait.kind is Kind.NUMBER or not is_date, f"{name!r} cannot hold dates")
    possible = {}
    for entry in field(data, "possible", list, []):
        is_pair = isinstance(entry, list) and len(entry) == 2 and type(entry[0]) is int
        require(is_pair and 0 <= entry[0] < size, f"a cell of {name!r} belongs to nobody")
        who, alternatives = entry
        is_empty = trait.values[who] is None and not contains(trait.unknown, who)
        is_valid = is_empty and _are_alternatives(alternatives, trait.kind)
        require(is_valid, f"a cell of {name!r} has invalid possible values")
        possible[who] = _alternatives_from(alternatives, is_date)
    written = None
    if "written" in data:
        require("written" not in field(data, "written", dict), f"{name!r} is written twice")
        written = _trait_from(data["written"], size)
        require(written.name == name, f"{name!r} has two names")
    values = trait.values
    if is_date:
        values = tuple(None if each is None else _day_from(each) for each in values)
    return replace(
        trait,
        values=values,
        possible=possible,
        written=written,
        is_date=is_date,
        sources=tuple(sources),
    )


def _are_alternatives(items: Any, kind: Kind) -> bool:
    """Return whether the JSON lists the possible values of one cell of a trait of this kind."""
    if not isinstance(items, list) or not items or kind is Kind.LIST:
        return False
    if kind is Kind.NUMBER:
        return all(map(_is_range, items))
    if kind is Kind.FLAG:
        return all(isinstance(each, bool) for each in items) and len(set(items)) == 2
    return len(items) > 1 and _are_distinct_texts(items)


def _is_range(ends: Any) -> bool:
    """Return whether the JSON is a pair of numbers in ascending order."""
    if not isinstance(ends, list) or len(ends) != 2 or None in ends:
        return False
    return all(_is_valid_value(end, Kind.NUMBER) for end in ends) and bool(ends[0] <= ends[1])


def _alternatives_from(items: list[Any], is_date: bool) -> Alternatives:
    """Convert the validated JSON list of one cell's possible values to a tuple.

    A pair such as `[4, 6]` becomes a `Range`, whose ends are dates if `is_date` is true.
    """
    if not isinstance(items[0], list):
        return tuple(items)
    return tuple(Range(*(map(_day_from, ends) if is_date else ends)) for ends in items)


def _day_from(number: object) -> Day:
    """Convert a stored day number to a date, or raise `ValueError`."""
    if not isinstance(number, int) or not 1 <= number <= date.max.toordinal():
        raise ValueError(f"{number!r} is not the number of a day")
    return Day(number)


def _is_valid_value(value: object, kind: str) -> bool:
    """Return whether a JSON value is valid for a trait of this kind. None is always valid."""
    if value is None:
        return True
    if kind == Kind.FLAG:
        return isinstance(value, bool)
    if kind == Kind.NUMBER:
        return type(value) is int or (type(value) is float and math.isfinite(value))
    return _are_distinct_texts(value) if kind == Kind.LIST else _is_text(value)


def _is_positive(value: Any) -> bool:
    """Return whether the value is a number above 0, and small enough to add up safely."""
    return value is not None and _is_valid_value(value, Kind.NUMBER) and 0 < value < 1e300


def _is_synonym(pair: Any) -> bool:
    """Return whether the JSON is a valid synonym: a word, paired with a trait's value or None."""
    is_pair = isinstance(pair, list) and len(pair) == 2
    return is_pair and _is_text(pair[0]) and (pair[1] is None or _is_text(pair[1]))


def _is_wording(ask: object) -> bool:
    """Return whether a JSON value is valid as the English wording of a trait's question.

    It may be None, one text such as "Does it fly?", or a dict with a text for each of some values.
    """
    if isinstance(ask, dict):
        return all(map(_is_text, [*ask, *ask.values()]))
    return ask is None or _is_text(ask)


def _is_text(value: object) -> bool:
    """Return whether the value is a string that is not blank and has no control characters."""
    return isinstance(value, str) and bool(value.strip()) and not CONTROL_CHARACTER.search(value)


def _are_distinct_texts(values: object) -> bool:
    """Return whether the value is a list of valid strings, no two of which count as one word."""
    return isinstance(values, list) and all(map(_is_text, values)) and _are_distinct(values)


def _are_distinct(words: Iterable[str]) -> bool:
    """Return whether the words all differ, ignoring differences such as case."""
    keys = list(map(fold, words))
    return len(set(keys)) == len(keys)
