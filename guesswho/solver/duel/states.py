"""MERGED: rewrite as one docstring.

Symmetry: telling that two sets of characters pose the same problem under other names.

On a sparse board most sets differ only in which cards stand alone, so this shrinks a search from
every subset to a few hundred signatures.

A tighter relaxation for a board with twins: any split that keeps each group together.

Such a state is a size and the sizes of its groups. It bounds a real state far more closely than
one that could part twins.

The states of a duel. Where the textbook memoises on sets, we merge those that split alike.
"""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Iterator
from functools import partial
from itertools import product
from typing import NamedTuple, TypeAlias

from guesswho.board.board import Board
from guesswho.board.sets import CharacterSet, members, set_of, singleton
from guesswho.board.vocabulary import Vocabulary, VocabularyKind
from guesswho.rules import Rules
from guesswho.solver.budget import Budget, OutOfBudget
from guesswho.solver.duel.moves import plays_on_after_guess, still_to_find
from guesswho.solver.duel.position import Side
from guesswho.solver.duel.value_table import WON, DuelTable, Outcomes, relaxed_moves

_MOST_SIGNATURE_GROUPS = 8  # sets that more tests cut across are seldom alike


def signature_of(vocabulary: Vocabulary, characters: CharacterSet) -> Hashable:
    """Sets with one signature split in the same ways. The converse need not hold."""
    if not vocabulary.pairs_every_test:
        return characters
    size, singletons, groups = characters.bit_count(), 0, []
    for part in vocabulary.plain_parts(characters):
        smaller = part if 2 * part.bit_count() <= size else characters ^ part
        if smaller & (smaller - 1):
            groups.append(smaller)
        else:
            singletons |= smaller
    if len(groups) > _MOST_SIGNATURE_GROUPS:
        return characters

    def likeness(group: CharacterSet) -> tuple[int, int, int]:
        overlaps = sum([(group & other).bit_count() * other.bit_count() ** 2 for other in groups])
        return group.bit_count(), overlaps, (group & singletons).bit_count()

    # Put the tests in an order that owes little to names, and count who gives each row of answers.
    cells = {1: characters}
    for group in [*sorted(groups, key=likeness), singletons]:
        parted = {2 * answers: cell & ~group for answers, cell in cells.items() if cell & ~group}
        parted |= {2 * answers + 1: cell & group for answers, cell in cells.items() if cell & group}
        cells = parted
    return tuple([(answers, cell.bit_count()) for answers, cell in cells.items()])


_MOST_STATES = 600  # each takes a row of the table
_MOST_GROUPS = 8


class Counts(NamedTuple):
    size: int
    twins: tuple[int, ...] = ()  # the size of each group, ascending

    @classmethod
    def of(cls, size: int, groups: Iterable[int]) -> Counts:
        return cls(size, tuple(sorted(count for count in groups if count > 1)))


def groups_worth_keeping(board: Board, among: CharacterSet, rules: Rules) -> list[CharacterSet]:
    """The largest groups of twins, as many as leave the relaxed states few enough to tabulate."""
    groups = (set_of(map(board.character, names)) & among for names in board.twins)
    kept: list[CharacterSet] = []
    remains: set[tuple[int, ...]] = {()}  # what play can leave of the groups kept
    singletons = among.bit_count()
    for group in sorted(groups, key=int.bit_count, reverse=True)[:_MOST_GROUPS]:
        size = group.bit_count()
        singletons -= size
        sizes = range(size + 1) if rules.guess_beats_singling_out else (0, size)
        remains = {Counts.of(0, (*others, left)).twins for others in remains for left in sizes}
        if size < 2 or len(remains) * (singletons + 1) > _MOST_STATES:
            break
        kept.append(group)
    return kept


def splits_of(state: Counts) -> Iterator[tuple[Counts, Counts]]:
    """Each split that parts no twins, the smaller side first."""
    size, twins = state
    sharings = {
        tuple(
            tuple(group for group, side in zip(twins, sides, strict=True) if side == taken)
            for taken in (0, 1)
        )
        for sides in product((0, 1), repeat=len(twins))
    }
    for smaller in range(size // 2, 0, -1):
        for some, others in sharings:
            if sum(some) <= smaller and sum(others) <= size - smaller:
                yield Counts(smaller, some), Counts(size - smaller, others)


def misses_of(state: Counts) -> Iterator[Counts]:
    """What each kind of wrong guess leaves."""
    size, twins = state
    if size > sum(twins):
        yield Counts(size - 1, twins)
    for place, group in enumerate(twins):
        yield Counts.of(size - 1, (*twins[:place], group - 1, *twins[place + 1 :]))


ALWAYS_TABULATED = 5  # sets this small have few signatures, and turn up everywhere
MOST_SETS = 400_000

# Moves, filed under the two relaxed states that are at least as good as what they leave.
GroupedMoves: TypeAlias = dict[tuple["State", "State"], list[Outcomes]]


class State:
    """What one player has still to find out: a size, and moves.

    A move's outcomes are keys for `look_up`: rows if the state is in the table, else sets.
    `relaxed` is a state in the table that can copy every move, and so wins at least as often.
    If none is given, this state is already a relaxation, and serves as its own bound.
    """

    __slots__ = ("_list_moves", "_moves", "look_up", "relaxed", "row", "size", "wins_against")

    def __init__(
        self,
        size: int,
        row: int | None,
        list_moves: Callable[[], GroupedMoves],
        look_up: Callable[[int], State],
        relaxed: State | None = None,
    ) -> None:
        self.size, self.row, self.look_up = size, row, look_up
        self.relaxed: State = relaxed or self
        self.wins_against: dict[State, int] = {}
        self._list_moves = list_moves
        self._moves: GroupedMoves | None = None

    @property
    def moves(self) -> GroupedMoves:
        if self._moves is None:
            self._moves = self._list_moves()
        return self._moves


class StateSpace:
    """Every state met so far, in any vocabulary."""

    def __init__(self, rules: Rules, largest: int) -> None:
        self.rules, self.budget = rules, Budget()
        self.table = DuelTable(rules, largest)
        self.by_row: list[State] = []  # the relaxed states without twins come first, by size
        for size in range(largest + 1):
            moves = partial(self._relaxed_moves, size)
            self.by_row.append(State(size, size, moves, self.by_row.__getitem__))
        self._by_moves: dict[tuple[int, frozenset[Outcomes]], State] = {}
        self._with_twins: dict[Counts, State] = {}
        self._indexes: dict[Vocabulary, StateIndex] = {}

    def index(self, side: Side) -> StateIndex:
        if side.vocabulary not in self._indexes:
            self._indexes[side.vocabulary] = StateIndex(self, side)
        return self._indexes[side.vocabulary]

    def relaxed(self, counts: Counts) -> State:
        """The state that can make any split but between its twins."""
        if not counts.twins:
            is_won = self.rules.last_card_wins and counts.size == 1
            return self.by_row[WON if is_won else counts.size]
        if counts not in self._with_twins:
            self.budget.check()
            splits = list(splits_of(counts))
            if plays_on_after_guess(self.rules, can_ask=bool(splits)):
                splits = [split for split in splits if split[0].size > 1]
                splits += [(Counts(WON), left) for left in misses_of(counts)]
            moves = [(self.relaxed(one), self.relaxed(other)) for one, other in splits]
            self._with_twins[counts] = self.in_table(counts.size, moves)
        return self._with_twins[counts]

    def in_table(
        self, size: int, moves: Iterable[tuple[State, State]], relaxed: State | None = None
    ) -> State:
        """The state that has these moves, or ones just as good. Their outcomes are in the table."""
        by_sizes: dict[Outcomes, set[Outcomes]] = {}
        for one, other in moves:
            assert one.row is not None and other.row is not None
            swap = one.size == other.size and one.row > other.row
            rows = (other.row, one.row) if swap else (one.row, other.row)
            by_sizes.setdefault((one.size, other.size), set()).add(rows)
        # A move that leaves wholly relaxed states is as good as any other with the same sizes.
        kept = frozenset(
            [
                move
                for sizes, rows in by_sizes.items()
                for move in ([sizes] if sizes in rows else rows)
            ]
        )
        if (size, kept) not in self._by_moves:
            state = self.by_row[size]
            if kept != set(relaxed_moves(size, self.rules)):
                row = self.table.add(size, kept)
                state = State(size, row, partial(self._grouped, kept), state.look_up, relaxed)
                self.by_row.append(state)
            self._by_moves[size, kept] = state
        return self._by_moves[size, kept]

    def _relaxed_moves(self, size: int) -> GroupedMoves:
        return self._grouped(relaxed_moves(size, self.rules))

    def _grouped(self, moves: Iterable[Outcomes]) -> GroupedMoves:
        grouped: GroupedMoves = {}
        for move in moves:
            key = self.by_row[move[0]].relaxed, self.by_row[move[1]].relaxed
            grouped.setdefault(key, []).append(move)
        return grouped


class StateIndex(dict[CharacterSet, State]):
    """The state that each set is, in one vocabulary."""

    def __init__(self, space: StateSpace, first_seen: Side) -> None:
        self.space, self.vocabulary = space, first_seen.vocabulary
        self._is_relaxed = self.vocabulary.vocabulary_kind is VocabularyKind.ANY
        board, among = self.vocabulary.board, first_seen.candidates
        self._groups = [] if self._is_relaxed else groups_worth_keeping(board, among, space.rules)
        self._twins = sum(self._groups)
        self._relaxed_by_twins: dict[tuple[int, CharacterSet], State] = {}
        self._by_signature: dict[Hashable, State] = {}
        self[WON] = space.by_row[WON]

    def __missing__(self, characters: CharacterSet) -> State:
        size = characters.bit_count()
        if size <= ALWAYS_TABULATED or self._is_relaxed:
            return self.tabulated(characters)
        signature = self._signature(characters)
        if signature not in self._by_signature:
            moves = partial(self._grouped, characters)
            self._by_signature[signature] = State(
                size, None, moves, self.__getitem__, self.relaxed(characters)
            )
        state = self[characters] = self._by_signature[signature]
        return state

    def relaxed(self, characters: CharacterSet) -> State:
        size, twins = key = characters.bit_count(), characters & self._twins
        if not twins:
            return self.space.by_row[size]
        if key not in self._relaxed_by_twins:
            counts = Counts.of(size, ((group & twins).bit_count() for group in self._groups))
            self._relaxed_by_twins[key] = self.space.relaxed(counts)
        return self._relaxed_by_twins[key]

    def tabulated(self, characters: CharacterSet) -> State:
        """Put a set in the table, after every set that it can lead to."""
        state = self.relaxed(characters) if self._is_relaxed else self.get(characters)
        if state is None or state.row is None:
            self._make_room(characters)
            moves = [
                (self.tabulated(one), self.tabulated(other))
                for one, other in self._moves(characters)
            ]
            state = self.space.in_table(characters.bit_count(), moves, self.relaxed(characters))
            self[characters] = state
        return state

    def _signature(self, characters: CharacterSet) -> Hashable:
        self._make_room(characters)
        return signature_of(self.vocabulary, characters)

    def _make_room(self, characters: CharacterSet) -> None:
        self.space.budget.check()
        # A capped vocabulary leaves some questions out, so nothing could be proven.
        if len(self) > MOST_SETS or self.vocabulary.is_capped(characters):
            raise OutOfBudget

    def _moves(self, characters: CharacterSet) -> list[Outcomes]:
        size, rules = characters.bit_count(), self.space.rules
        moves = [
            (part, characters ^ part) if 2 * part.bit_count() <= size else (characters ^ part, part)
            for part in self.space.budget.metered(self.vocabulary.parts(characters))
        ]
        if rules.wrong_guess_loses:
            return moves
        if rules.allows_guess(can_ask=bool(moves)):
            guesses = [(WON, characters ^ singleton(each)) for each in members(characters)]
            moves = [move for move in moves if move[0].bit_count() > 1] + guesses
        return [(still_to_find(one, rules), still_to_find(other, rules)) for one, other in moves]

    def _grouped(self, characters: CharacterSet) -> GroupedMoves:
        grouped: GroupedMoves = {}
        for move in self.space.budget.metered(self._moves(characters)):
            grouped.setdefault((self.relaxed(move[0]), self.relaxed(move[1])), []).append(move)
        return grouped
