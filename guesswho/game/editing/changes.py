"""The edits that can be made to a board. Each returns a new board, or raises `GuessWhoError`.

A trait's edited values are parsed by the same code that reads board files. Whatever can be typed
into a file, such as `?` or `4-6`, can therefore be typed into the editor, and means the same there.
"""

import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from statistics import median_low
from typing import Any, NamedTuple

from guesswho.board.board import NAME, Board, Trait
from guesswho.board.export import as_cells, declared_kind
from guesswho.board.load import load_board
from guesswho.board.reading.declarations import PICTURE, VERSION
from guesswho.board.reading.ranges import range_between
from guesswho.board.sets import Character
from guesswho.errors import GuessWhoError
from guesswho.tables.limits import MAX_LABEL_LENGTH
from guesswho.tables.source import TableSource
from guesswho.tables.table import Kind, Value
from guesswho.text import CONTROL_CHARACTER, counted, fold

MAX_CARDS, MAX_TRAITS = 500, 200
_NUMBER_AND_UNIT = re.compile(r"(?P<number>[0-9]+(?:[.,][0-9]+)?) ?(?P<unit>[^\W\d]+)[a-z .]*$")
_EXPECTED = {
    "flag": "Type yes or no.",
    "number": "Type a number such as 7, or a range such as 4-6.",
    "date": "Type a date such as 2021-06-14.",
}


class NewCard(NamedTuple):
    """A card to add to a board: a name, and the absolute path of its photo if it has one."""

    name: str
    photo: str | None = None


def check_size(cards: int, traits: int) -> None:
    """Raise an error that suggests a spreadsheet if a board of this size is too large to edit."""
    if cards > MAX_CARDS or traits > MAX_TRAITS:
        size = counted(cards, "card") if cards > MAX_CARDS else counted(traits, "trait")
        raise GuessWhoError(
            f"A board with {size} is too large for the editor, which takes up to {MAX_CARDS} cards "
            f"and {MAX_TRAITS} traits. Use a spreadsheet, with a row for each card and a column "
            "for each trait."
        )


def checked_name(typed: str, taken: Collection[str] = ()) -> str:
    """Tidy a typed name, and refuse it if it is empty, too long, or one of those already taken."""
    name = " ".join(CONTROL_CHARACTER.sub(" ", typed).split())
    if not fold(name).strip(" ?"):
        raise GuessWhoError("Type a name first.")
    if len(name) > MAX_LABEL_LENGTH:
        raise GuessWhoError(f"A name can have at most {MAX_LABEL_LENGTH} letters.")
    if fold(name) in map(fold, taken):
        raise GuessWhoError(f"The name “{name}” is already in use. Choose another.")
    return name


# Cards


def with_cards(board: Board, cards: Sequence[NewCard]) -> Board:
    """Add cards whose names are new. They answer no to everything, and get the median prior."""
    check_size(len(board) + len(cards), len(board.columns))
    picture, prior = board.picture, board.prior
    if not picture and any(card.photo for card in cards):
        heading = PICTURE
        while fold(heading) in map(fold, _headings(board)):
            heading += " file"
        picture = Trait(heading, Kind.CATEGORY, (None,) * len(board))
    if picture:
        picture = replace(picture, values=(*picture.values, *(card.photo for card in cards)))
    if prior:
        weights: tuple[Any, ...] = prior.values
        prior = replace(prior, values=(*weights, *[median_low(weights)] * len(cards)))
    names = (*board.names, *(card.name for card in cards))
    columns = {
        trait.name: _cells(trait) + [_empty_value(trait.kind)] * len(cards)
        for trait in board.columns
    }
    return _with_columns(replace(board, names=names, prior=prior, picture=picture), columns)


def without_card(board: Board, card: Character) -> Board:
    """Remove a card, unless it is the only one."""
    if len(board) == 1:
        raise GuessWhoError("A board needs at least one card. Add another before you remove this.")

    def others(items: Sequence[Any]) -> tuple[Any, ...]:
        return (*items[:card], *items[card + 1 :])

    prior, picture = (
        column and replace(column, values=others(column.values))
        for column in (board.prior, board.picture)
    )
    columns = {trait.name: others(_cells(trait)) for trait in board.columns}
    smaller = replace(board, names=others(board.names), prior=prior, picture=picture)
    return _with_columns(smaller, columns)


def with_card_renamed(board: Board, card: Character, typed: str) -> Board:
    before, after = board.names[:card], board.names[card + 1 :]
    return replace(board, names=(*before, checked_name(typed, before + after), *after))


# Traits


def with_trait(board: Board, typed: str, kind: Kind, ask: str | None = None) -> Board:
    """Add a trait that no card has yet. `ask` is the wording of its question, if it has its own."""
    check_size(len(board), len(board.columns) + 1)
    name = checked_name(typed, _headings(board))
    trait = Trait(name, kind, (_empty_value(kind),) * len(board), ask)
    return replace(board, traits=(*board.traits, trait))


def without_trait(board: Board, name: str) -> Board:
    """Return the board without the named trait, and without any trait derived from it.

    For example, removing `length_min` also removes `length`, the range up to `length_max`.
    """
    kept = (trait for trait in board.traits if name not in (trait.name, *trait.sources))
    return replace(board, traits=tuple(kept))


def with_trait_renamed(board: Board, name: str, typed: str, ask: str | None = None) -> Board:
    """Return the board with the trait `name` renamed to `typed`.

    `ask` is new wording for the trait's question. Without it, any existing wording is kept, with
    the new name substituted. A trait derived from this one, as `length` is from `length_min`, is
    removed.
    """
    new_name = checked_name(typed, [each for each in _headings(board) if each != name])
    if new_name == name and not ask:
        return board
    old = board.trait_named[name]
    written = old.written and replace(old.written, name=new_name)

    def reworded(sentence: str) -> str:
        pattern = rf"(?i)(?<!\w){re.escape(name.replace('_', ' '))}(?!\w)"
        # Braces in a sentence mark the place of a value, so a name must not bring in any more.
        return re.sub(pattern, lambda _: re.sub("[{}]", "", new_name), sentence)

    wording = old.ask
    if isinstance(wording, str):
        wording = reworded(wording)
    elif wording:
        wording = {label: reworded(sentence) for label, sentence in wording.items()}
    new = replace(old, name=new_name, ask=ask or wording, written=written)
    kept = (new if each is old else each for each in board.traits if name not in each.sources)
    return replace(board, traits=tuple(kept))


# Cells


def with_values(board: Board, name: str, values: Mapping[Character, Value]) -> Board:
    """Set some cards' values for one trait. A value may be text as it would be typed in a file."""
    cells = _cells(board.trait_named[name])
    return _with_columns(board, {name: [values.get(who, cell) for who, cell in enumerate(cells)]})


def with_typed_value(board: Board, name: str, card: Character, typed: str) -> Board:
    """Set one cell from typed text. Semicolons separate a list's items, and no text empties it."""
    trait = board.trait_named[name]
    text = " ".join(CONTROL_CHARACTER.sub(" ", typed).split())
    value: Value = text or _empty_value(trait.kind)
    if trait.kind is Kind.LIST and text != "?":
        value = tuple(filter(None, map(str.strip, text.split(";"))))
    if declared_kind(trait) == "number":
        _check_unit(name, text)
    try:
        return with_values(board, name, {card: value})
    except GuessWhoError:
        advice = _EXPECTED.get(declared_kind(trait), "Type something shorter.")
        raise GuessWhoError(f"“{text}” does not fit “{name}”. {advice}") from None


def _check_unit(name: str, text: str) -> None:
    """Refuse a number with a unit, unless the trait's name implies that unit.

    Units are not stored or converted, so "120 cm" would otherwise count as more than "1.5 m".
    """
    if not (match := _NUMBER_AND_UNIT.search(text)):
        return
    unit, words = fold(match["unit"]), re.findall(r"\w+", fold(name))
    if unit in words or (words == ["age"] and unit in ("year", "years")):
        return
    if words == ["age"] and unit.startswith("month"):
        years = round(float(match["number"].replace(",", ".")) / 12, 2)
        raise GuessWhoError(f"Type the age in years. For {match[0]}, type {years:g}.")
    raise GuessWhoError(
        f"Type just the number, without “{match['unit']}”. Use the same unit for every card."
    )


def value_text(trait: Trait, card: Character) -> str:
    """Return a card's value as it would be typed, such as "yes", "4-6" or "mice; fish"."""
    return "" if trait.cells[card] is None else str(as_cells(trait)[card])


def _empty_value(kind: Kind) -> Value:
    return False if kind is Kind.FLAG else () if kind is Kind.LIST else None


def _headings(board: Board) -> list[str]:
    """Return the names that a new trait cannot have."""
    columns = filter(None, (*board.traits, board.prior, board.picture))
    return [NAME, *(column.name for column in columns)]


def _cells(trait: Trait) -> list[Value]:
    """Return each card's value for a trait, as it was written in the board's file.

    An empty cell that was read as "no" is returned as False.
    """
    pairs = zip(trait.cells, trait.values, strict=True)
    return [False if cell is None and value is False else cell for cell, value in pairs]


def _with_columns(board: Board, columns: Mapping[str, Sequence[Value]]) -> Board:
    """Return the board with new values for some traits, given as one value for each card.

    A trait derived from one of them, as `length` is from `length_min`, is computed again.
    """
    if not columns:
        return board
    document = {
        "version": VERSION,
        "traits": {name: {"kind": declared_kind(board.trait_named[name])} for name in columns},
        "characters": {
            name: {heading: cells[who] for heading, cells in columns.items()}
            for who, name in enumerate(board.names)
        },
    }
    read: dict[str, Trait | None] = dict(load_board(document).trait_named)  # type: ignore[arg-type]
    if lost := columns.keys() - read.keys():
        raise GuessWhoError(f"A value of “{lost.pop()}” is too long.")
    traits = []
    for old in board.traits:
        new = read.get(old.name, old)
        if old.sources and not columns.keys().isdisjoint(old.sources):
            lower, upper = (read.get(end) or board.trait_named[end] for end in old.sources)
            new = range_between(old.name, lower, upper, board.names, TableSource(None))
        if new:
            traits.append(replace(new, ask=old.ask, also=old.also, cost=old.cost))
    return replace(board, traits=tuple(traits))
