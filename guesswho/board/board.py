"""MERGED: rewrite as one docstring.

The feature table: a row for each character, a column for each trait.

A cache for what is worked out once for a board.
"""

from collections import deque
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property, wraps
from importlib import import_module
from typing import Any, NamedTuple, TypeVar

from guesswho.board.sets import Character, CharacterSet, members
from guesswho.errors import GuessWhoError, QuestionError
from guesswho.tables.table import UNKNOWN, Kind, Value
from guesswho.text import alphabetical, counted, fold, listed, nearest

NAME = "name"  # what questions call the name; no trait may be called this


class Synonym(NamedTuple):
    """A board's own word for a trait, or for one of its labels."""

    word: str
    label: str | None = None


@dataclass(frozen=True)
class Trait:
    """A column. No two of its labels are alike under `fold`."""

    name: str
    kind: Kind
    values: tuple[Value, ...] = field(repr=False)  # None is a gap: it answers no to every test
    ask: str | Mapping[str, str] | None = field(default=None, hash=False)  # or one for each label
    also: tuple[Synonym, ...] = field(default=(), repr=False)
    cost: float = field(default=1, repr=False)  # the trouble of asking about it
    unknown: CharacterSet = field(default=0, repr=False)  # gaps for which a person may say yes

    @property
    def cells(self) -> list[Value]:
        """The values as a table shows them, in which an unknown one is told from a gap."""
        unknown = set(members(self.unknown))
        return [UNKNOWN if who in unknown else value for who, value in enumerate(self.values)]

    @cached_property
    def holders(self) -> dict[str, list[Character]]:
        """Who has each label of a category or a list, in board order."""
        holders: dict[str, list[Character]] = {}
        for character, value in enumerate(self.values):
            for label in labels_in(value):
                holders.setdefault(label, []).append(character)
        return holders

    @cached_property
    def label_by_key(self) -> dict[str, str]:
        return {fold(label): label for label in self.holders}


def labels_in(value: Value) -> tuple[str, ...]:
    return (value,) if isinstance(value, str) else value if isinstance(value, tuple) else ()


@dataclass(frozen=True)
class Board:
    """Characters and their traits. No two names, and no two traits, are alike under `fold`."""

    name: str
    names: tuple[str, ...]
    traits: tuple[Trait, ...] = field(repr=False)
    warnings: tuple[str, ...] = field(default=(), compare=False, repr=False)
    # Two columns that are never asked about.
    prior: Trait | None = field(default=None, repr=False)  # numbers above 0: how likely each is
    picture: Trait | None = field(default=None, repr=False)  # absolute paths, or gaps

    def __len__(self) -> int:
        return len(self.names)

    def __iter__(self) -> Iterator[str]:
        return iter(self.names)

    def __contains__(self, name: object) -> bool:
        return isinstance(name, str) and fold(name) in self.character_by_key

    def __getitem__(self, name: str) -> dict[str, Value]:
        """One character's traits."""
        character = self.character(name)
        return {trait.name: trait.values[character] for trait in self.traits}

    def to_frame(self) -> Any:
        """The traits alone as a pandas data frame, with the names as its index."""
        try:
            pandas = import_module("pandas")
        except ImportError:
            raise GuessWhoError("A data frame needs pandas: pip install pandas.") from None
        columns = {trait.name: trait.cells for trait in self.traits}
        return pandas.DataFrame(columns, index=pandas.Index(self.names, name=NAME))

    def _repr_html_(self) -> str:
        from guesswho.drawing.notebooks import html_table  # only a notebook pays for the import

        columns = [*self.traits, *filter(None, [self.prior])]
        rows = zip(self.names, *(each.cells for each in columns), strict=True)
        caption = f"{self.name}: {counted(len(self), 'character')}"
        return html_table(caption, [NAME, *(each.name for each in columns)], rows, len(self))

    @property
    def everyone(self) -> CharacterSet:
        return (1 << len(self.names)) - 1

    @property
    def version(self) -> int:
        """The oldest format that can store this board."""
        is_plain = all(
            not each.also and each.cost == 1 and not each.unknown for each in self.traits
        )
        return 1 if is_plain and not self.prior and not self.picture else 2

    @cached_property
    def trait_named(self) -> dict[str, Trait]:
        return {trait.name: trait for trait in self.traits}

    @cached_property
    def character_by_key(self) -> dict[str, Character]:
        return {fold(name): character for character, name in enumerate(self.names)}

    @cached_property
    def alphabet_keys(self) -> tuple[tuple[str, str], ...]:
        return tuple(map(alphabetical, self.names))

    @cached_property
    def twins(self) -> tuple[tuple[str, ...], ...]:
        """The groups of characters that answer every test of a trait alike."""
        groups: dict[tuple[object, ...], list[str]] = {}
        for name, *answers in zip(self.names, *map(_as_answered, self.traits), strict=True):
            groups.setdefault(tuple(answers), []).append(name)
        return tuple(tuple(group) for group in groups.values() if len(group) > 1)

    def names_in(self, characters: CharacterSet) -> tuple[str, ...]:
        return tuple(self.names[character] for character in members(characters))

    def character(self, name: str) -> Character:
        """The character with this name, however it is spaced or capitalised."""
        if name in self:
            return self.character_by_key[fold(name)]
        if not isinstance(name, str):
            raise QuestionError(f"A character goes by name, such as {self.names[0]!r}.")
        close = nearest(name, self.names)
        advice = f"Did you mean {listed(close, 'or')}?" if close else f"Try {self.names[0]}."
        raise QuestionError(f"Nobody on this board is called {name!r}. {advice}")


def _as_answered(trait: Trait) -> tuple[object, ...]:
    """The values, less the differences that no question can see."""
    if trait.kind is Kind.FLAG:
        return tuple(map(bool, trait.values))
    if trait.kind is Kind.LIST:
        return tuple(frozenset(labels_in(value)) for value in trait.values)
    return trait.values


_Result = TypeVar("_Result")


def per_board(work: Callable[[Board], _Result]) -> Callable[[Board], _Result]:
    """Like `lru_cache`, which would hash every cell of the board on each call."""
    latest: deque[tuple[Board, _Result]] = deque(maxlen=4)

    @wraps(work)
    def cached(board: Board) -> _Result:
        for known, result in tuple(latest):
            if known is board:
                return result
        latest.appendleft((board, result := work(board)))
        return result

    return cached
