"""The board: an immutable table with a row for each character and a column for each trait.

A cell holds the set of values that are possible. Usually there is just one. A cell that varies,
such as `purple or white` or `4-6`, has several, and an unknown cell (`?`) may hold any value at
all. A missing value (an empty cell) is different: it answers no to every test.
"""

from collections import deque
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date
from functools import cached_property, wraps
from importlib import import_module
from typing import Any, NamedTuple, TypeAlias, TypeVar

from guesswho.board.ranges import RangeIndex
from guesswho.board.sets import Character, CharacterSet, members, set_of
from guesswho.errors import GuessWhoError, QuestionError
from guesswho.tables.table import UNKNOWN, Kind, Value
from guesswho.text import alphabetical, close_matches, counted, fold, listed

NAME = "name"  # Questions use this word for the name, so no trait may be called this.

_Result = TypeVar("_Result")


class Synonym(NamedTuple):
    """Another word that a board accepts for a trait, or for one of its values if `label` is set."""

    word: str
    label: str | None = None


class Day(int):
    """A date that compares as a number, which is its `date.toordinal()`, and prints in ISO form."""

    def __repr__(self) -> str:
        return date.fromordinal(self).isoformat()

    def __format__(self, _: str) -> str:
        return repr(self)


class Range(NamedTuple):
    """All the numbers from `low` to `high`, including both."""

    low: float
    high: float


# The values that one cell allows: (False, True), two or more labels, or one or more ranges.
Alternatives: TypeAlias = tuple[bool, ...] | tuple[str, ...] | tuple[Range, ...]


@dataclass(frozen=True)
class Trait:
    """One column of a board, such as hair colour, with a value for each character.

    A label is a text value of a category or a list. No two labels differ only in case or spacing.
    """

    name: str
    kind: Kind
    values: tuple[Value, ...] = field(repr=False)  # None if missing, unknown or varying.
    # The board's own wording of the question about this trait, or a wording for each label.
    ask: str | Mapping[str, str] | None = field(default=None, hash=False)
    also: tuple[Synonym, ...] = field(default=(), repr=False)  # Other words that players may type.
    cost: float = field(default=1, repr=False)  # How much trouble it is to ask about this trait.
    unknown: CharacterSet = field(default=0, repr=False)  # The characters whose value is `?`.
    # The possible values of each character whose cell varies. A list trait has none.
    possible: Mapping[Character, Alternatives] = field(default_factory=dict, hash=False, repr=False)
    # The column with its cells taken literally, such as "Positive" or "4-6", if they were read as
    # something else. These are the cells that are displayed.
    written: "Trait | None" = field(default=None, repr=False)
    is_date: bool = field(default=False, repr=False)  # If so, every number in it is a `Day`.
    # The traits from which this one was derived, such as `length_min` and `length_max`.
    sources: tuple[str, ...] = field(default=(), repr=False)

    @property
    def as_written(self) -> "Trait":
        """The trait with its cells taken literally, so that `4-6` is text and not a range.

        This is how `board[name]` gives the cells.
        """
        return self.written or self

    @cached_property
    def varying(self) -> CharacterSet:
        """The characters whose cell lists several possible values."""
        return set_of(self.possible)

    @cached_property
    def indefinite(self) -> CharacterSet:
        """The characters who have more than one possible value: their cell varies or is unknown."""
        return self.varying | self.unknown

    @cached_property
    def has_empty_cells(self) -> bool:
        """Whether some character has no value, and so says no to any question about the trait."""
        return self.values.count(None) > self.indefinite.bit_count()

    @cached_property
    def varying_by_label(self) -> dict[str, CharacterSet]:
        """For each text value, the characters whose cell lists it among several possibilities."""
        found: dict[str, list[Character]] = {}
        for character, labels in self.possible.items():
            for label in labels:
                found.setdefault(str(label), []).append(character)
        return {label: set_of(characters) for label, characters in found.items()}

    @cached_property
    def ranges(self) -> RangeIndex:
        """An index of a numeric trait's values, in which one number is a range of no width."""
        exact = {who: [(each, each)] for who, each in enumerate(self.values) if each is not None}
        ranges: dict[Character, Any] = {**exact, **self.possible}
        return RangeIndex(ranges)

    @property
    def cells(self) -> list[Value]:
        """The trait's values for display, with "?" if unknown and None if missing."""
        if self.written:
            return self.written.cells
        unknown = set(members(self.unknown))
        return [UNKNOWN if who in unknown else value for who, value in enumerate(self.values)]

    @cached_property
    def holders(self) -> dict[str, list[Character]]:
        """For each text value of the trait, who has or may have it, in board order."""
        holders: dict[str, list[Character]] = {}
        if self.kind in (Kind.FLAG, Kind.NUMBER):
            return holders
        values: Sequence[Any] = self.values
        if self.possible and self.kind is Kind.CATEGORY:
            values = [self.possible.get(who, value) for who, value in enumerate(values)]
        for character, value in enumerate(values):
            for label in labels_in(value):
                holders.setdefault(label, []).append(character)
        return holders

    @cached_property
    def label_by_key(self) -> dict[str, str]:
        """The trait's text values, looked up by their form with case and spacing normalised."""
        return {fold(label): label for label in self.holders}


def labels_in(value: Value) -> tuple[str, ...]:
    """Return the text values in a cell: one for a category, any number for a list, or else none."""
    return (value,) if isinstance(value, str) else value if isinstance(value, tuple) else ()


@dataclass(frozen=True)
class Board:
    """A table of characters and their traits, on which a game is played.

    Make one with `load_board`. Iterating over a board gives the characters' names, and
    `board[name]` gives one character's traits. No two names, and no two traits, differ only in case
    or spacing. `warnings` holds a message for each guess that was made in reading the board.

    >>> board = load_board()
    >>> len(board), list(board)[:3], board["Bill"]["hair"]
    (24, ['Alex', 'Alfred', 'Anita'], 'red')
    """

    name: str
    names: tuple[str, ...]
    traits: tuple[Trait, ...] = field(repr=False)
    warnings: tuple[str, ...] = field(default=(), compare=False, repr=False)
    # These two columns are never asked about. The prior holds a number above 0 for each character,
    # in proportion to how likely they are. The picture holds an absolute path, or None.
    prior: Trait | None = field(default=None, repr=False)
    picture: Trait | None = field(default=None, repr=False)

    def __len__(self) -> int:
        return len(self.names)

    def __iter__(self) -> Iterator[str]:
        return iter(self.names)

    def __contains__(self, name: object) -> bool:
        return isinstance(name, str) and fold(name) in self.character_by_key

    def __getitem__(self, name: str) -> dict[str, Value]:
        """Return the named character's values, as a dictionary keyed by trait."""
        character = self.character(name)
        return {trait.name: trait.as_written.values[character] for trait in self.columns}

    def to_frame(self) -> Any:
        """Return the traits as a pandas data frame indexed by name, with "?" for an unknown cell.

        The frame has no priors, costs or pictures. This needs pandas.

        >>> load_board().to_frame().shape
        (24, 13)
        """
        try:
            pandas = import_module("pandas")
        except ImportError:
            raise GuessWhoError("A data frame needs pandas: pip install pandas.") from None
        columns = {trait.name: trait.cells for trait in self.columns}
        return pandas.DataFrame(columns, index=pandas.Index(self.names, name=NAME))

    def _repr_html_(self) -> str:
        """Return the board as an HTML table, for display in a notebook."""
        from guesswho.drawing.notebooks import html_table  # Only a notebook needs this import.

        columns = [*self.columns, *filter(None, [self.prior])]
        rows = zip(self.names, *(each.cells for each in columns), strict=True)
        caption = f"{self.name}: {counted(len(self), 'character')}"
        return html_table(caption, [NAME, *(each.name for each in columns)], rows, len(self))

    @property
    def everyone(self) -> CharacterSet:
        """The set of all the characters on the board."""
        return (1 << len(self.names)) - 1

    @cached_property
    def columns(self) -> tuple[Trait, ...]:
        """The traits that are columns of the board's file, which leaves out the derived ones."""
        return tuple(trait for trait in self.traits if not trait.sources)

    @cached_property
    def suggested_traits(self) -> tuple[Trait, ...]:
        """The traits that the solver asks about, which are all but the source columns of a range.

        If `length_min` and `length_max` were combined into the range `length`, only `length` is
        included.
        """
        sources = {name for trait in self.traits for name in trait.sources}
        return tuple(trait for trait in self.traits if trait.name not in sources)

    @cached_property
    def is_definite(self) -> bool:
        """Whether every character has a definite answer to every question."""
        return not any(trait.indefinite for trait in self.traits)

    @property
    def version(self) -> int:
        """The oldest version of the file format that can store this board."""
        if any(t.possible or t.written or t.is_date or t.sources for t in self.traits):
            return 3
        is_plain = all(
            not each.also and each.cost == 1 and not each.unknown for each in self.traits
        )
        return 1 if is_plain and not self.prior and not self.picture else 2

    @cached_property
    def trait_named(self) -> dict[str, Trait]:
        """The board's traits, looked up by their exact names."""
        return {trait.name: trait for trait in self.traits}

    @cached_property
    def character_by_key(self) -> dict[str, Character]:
        """Each character's index, looked up by their name with case and spacing normalised."""
        return {fold(name): character for character, name in enumerate(self.names)}

    @cached_property
    def alphabet_keys(self) -> tuple[tuple[str, str], ...]:
        """The key by which each character's name sorts alphabetically, in board order."""
        return tuple(map(alphabetical, self.names))

    @cached_property
    def twins(self) -> tuple[tuple[str, ...], ...]:
        """The names in each group of twins, which are characters that no trait tells apart."""
        groups: dict[tuple[object, ...], list[str]] = {}
        columns = map(_comparable_values, self.suggested_traits)
        for name, *answers in zip(self.names, *columns, strict=True):
            groups.setdefault(tuple(answers), []).append(name)
        return tuple(tuple(group) for group in groups.values() if len(group) > 1)

    def names_in(self, characters: CharacterSet) -> tuple[str, ...]:
        """Return the names of the characters in a set, in board order."""
        return tuple(self.names[character] for character in members(characters))

    def character(self, name: str) -> Character:
        """Return the index of the character with this name, ignoring case and spacing.

        Raises `QuestionError`, with similar names as suggestions, if there is no such character.
        """
        if name in self:
            return self.character_by_key[fold(name)]
        if not isinstance(name, str):
            raise QuestionError(f"A character goes by name, such as {self.names[0]!r}.")
        close = close_matches(name, self.names)
        advice = f"Did you mean {listed(close, 'or')}?" if close else f"Try {self.names[0]}."
        raise QuestionError(f"Nobody on this board is called {name!r}. {advice}")


def _comparable_values(trait: Trait) -> tuple[object, ...]:
    """Return each character's value for a trait, simplified for finding identical characters.

    Values that answer every question alike become equal. A missing yes/no value becomes no, and a
    list loses its order. Several ranges are reduced to their lowest and highest ends, because, as
    in a duel, an answer that could go either way counts as no.
    """
    if trait.possible and trait.kind is Kind.NUMBER:
        ranges: Mapping[Character, Any] = trait.possible
        return tuple(
            (min(ranges[who]).low, max(high for _, high in ranges[who])) if who in ranges else value
            for who, value in enumerate(trait.values)
        )
    if trait.kind is Kind.FLAG:
        return tuple(map(bool, trait.values))
    if trait.kind is Kind.LIST:
        return tuple(frozenset(labels_in(value)) for value in trait.values)
    return trait.values


def per_board(function: Callable[[Board], _Result]) -> Callable[[Board], _Result]:
    """Decorate a function of a board so that it caches its results for the last four boards.

    Boards are compared by identity, because `lru_cache` would hash every cell on each call.
    """
    latest: deque[tuple[Board, _Result]] = deque(maxlen=4)

    @wraps(function)
    def cached(board: Board) -> _Result:
        for known, result in tuple(latest):
            if known is board:
                return result
        latest.appendleft((board, result := function(board)))
        return result

    return cached
