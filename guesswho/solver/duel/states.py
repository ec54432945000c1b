"""Sets of characters as hands in a duel. Sets that split in the same ways are one hand."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable
from functools import partial
from typing import TypeAlias

from guesswho.board.questions.vocabulary import Level, Vocabulary
from guesswho.board.sets import CharacterSet, members, only
from guesswho.rules import Rules
from guesswho.solver.budget import Budget, OutOfBudget
from guesswho.solver.duel.moves import plays_on_after_guess, still_to_find
from guesswho.solver.duel.sides import Side
from guesswho.solver.duel.symmetry import shape_of
from guesswho.solver.duel.tabulation import WON, DuelTable, Outcomes, free_moves
from guesswho.solver.duel.twins import Counts, groups_worth_keeping, misses_of, splits_of

ALWAYS_TABULATED = 5  # sets this small have few shapes, and turn up everywhere
MOST_SETS = 400_000

# Moves, filed under the two free hands that are at least as good as what they leave.
GroupedMoves: TypeAlias = dict[tuple["Hand", "Hand"], list[Outcomes]]


class Hand:
    """Its outcomes are keys for `look_up`: rows if it is in the table, else sets.

    `free` is a hand in the table that can copy its every move. A free hand's is itself.
    """

    __slots__ = ("_list_moves", "_moves", "free", "look_up", "row", "size", "wins_against")

    def __init__(
        self,
        size: int,
        row: int | None,
        list_moves: Callable[[], GroupedMoves],
        look_up: Callable[[int], Hand],
        free: Hand | None = None,
    ) -> None:
        self.size, self.row, self.look_up = size, row, look_up
        self.free: Hand = free or self
        self.wins_against: dict[Hand, int] = {}
        self._list_moves = list_moves
        self._moves: GroupedMoves | None = None

    @property
    def moves(self) -> GroupedMoves:
        if self._moves is None:
            self._moves = self._list_moves()
        return self._moves


class Hands:
    """Every hand met so far, in any vocabulary."""

    def __init__(self, rules: Rules, largest: int) -> None:
        self.rules, self.budget = rules, Budget()
        self.table = DuelTable(rules, largest)
        self.by_row: list[Hand] = []  # the free hands without twins come first, by size
        for size in range(largest + 1):
            moves = partial(self._free_moves, size)
            self.by_row.append(Hand(size, size, moves, self.by_row.__getitem__))
        self._by_moves: dict[tuple[int, frozenset[Outcomes]], Hand] = {}
        self._with_twins: dict[Counts, Hand] = {}
        self._decks: dict[Vocabulary, Deck] = {}

    def deck(self, side: Side) -> Deck:
        if side.vocabulary not in self._decks:
            self._decks[side.vocabulary] = Deck(self, side)
        return self._decks[side.vocabulary]

    def free(self, counts: Counts) -> Hand:
        """The hand that can make any split but between its twins."""
        if not counts.twins:
            is_won = self.rules.last_card_wins and counts.size == 1
            return self.by_row[WON if is_won else counts.size]
        if counts not in self._with_twins:
            self.budget.check()
            splits = list(splits_of(counts))
            if plays_on_after_guess(self.rules, can_ask=bool(splits)):
                splits = [split for split in splits if split[0].size > 1]
                splits += [(Counts(WON), left) for left in misses_of(counts)]
            moves = [(self.free(one), self.free(other)) for one, other in splits]
            self._with_twins[counts] = self.in_table(counts.size, moves)
        return self._with_twins[counts]

    def in_table(
        self, size: int, moves: Iterable[tuple[Hand, Hand]], free: Hand | None = None
    ) -> Hand:
        """The hand that has these moves, or ones just as good. Their outcomes are in the table."""
        by_sizes: dict[Outcomes, set[Outcomes]] = {}
        for one, other in moves:
            assert one.row is not None and other.row is not None
            swap = one.size == other.size and one.row > other.row
            rows = (other.row, one.row) if swap else (one.row, other.row)
            by_sizes.setdefault((one.size, other.size), set()).add(rows)
        # A move that leaves wholly free hands is as good as any other with the same sizes.
        kept = frozenset(
            [
                move
                for sizes, rows in by_sizes.items()
                for move in ([sizes] if sizes in rows else rows)
            ]
        )
        if (size, kept) not in self._by_moves:
            hand = self.by_row[size]
            if kept != set(free_moves(size, self.rules)):
                row = self.table.add(size, kept)
                hand = Hand(size, row, partial(self._grouped, kept), hand.look_up, free)
                self.by_row.append(hand)
            self._by_moves[size, kept] = hand
        return self._by_moves[size, kept]

    def _free_moves(self, size: int) -> GroupedMoves:
        return self._grouped(free_moves(size, self.rules))

    def _grouped(self, moves: Iterable[Outcomes]) -> GroupedMoves:
        grouped: GroupedMoves = {}
        for move in moves:
            key = self.by_row[move[0]].free, self.by_row[move[1]].free
            grouped.setdefault(key, []).append(move)
        return grouped


class Deck(dict[CharacterSet, Hand]):
    """The hand that each set is, in one vocabulary."""

    def __init__(self, hands: Hands, first_seen: Side) -> None:
        self.hands, self.vocabulary = hands, first_seen.vocabulary
        self._is_free = self.vocabulary.level is Level.ANY
        board, among = self.vocabulary.board, first_seen.candidates
        self._groups = [] if self._is_free else groups_worth_keeping(board, among, hands.rules)
        self._twins = sum(self._groups)
        self._free_by_twins: dict[tuple[int, CharacterSet], Hand] = {}
        self._by_shape: dict[Hashable, Hand] = {}
        self[WON] = hands.by_row[WON]

    def __missing__(self, characters: CharacterSet) -> Hand:
        size = characters.bit_count()
        if size <= ALWAYS_TABULATED or self._is_free:
            return self.tabulated(characters)
        shape = self._shape(characters)
        if shape not in self._by_shape:
            moves = partial(self._grouped, characters)
            self._by_shape[shape] = Hand(size, None, moves, self.__getitem__, self.free(characters))
        hand = self[characters] = self._by_shape[shape]
        return hand

    def free(self, characters: CharacterSet) -> Hand:
        size, twins = key = characters.bit_count(), characters & self._twins
        if not twins:
            return self.hands.by_row[size]
        if key not in self._free_by_twins:
            counts = Counts.of(size, ((group & twins).bit_count() for group in self._groups))
            self._free_by_twins[key] = self.hands.free(counts)
        return self._free_by_twins[key]

    def tabulated(self, characters: CharacterSet) -> Hand:
        """Put a set in the table, after every set that it can lead to."""
        hand = self.free(characters) if self._is_free else self.get(characters)
        if hand is None or hand.row is None:
            self._make_room(characters)
            moves = [
                (self.tabulated(one), self.tabulated(other))
                for one, other in self._moves(characters)
            ]
            hand = self.hands.in_table(characters.bit_count(), moves, self.free(characters))
            self[characters] = hand
        return hand

    def _shape(self, characters: CharacterSet) -> Hashable:
        self._make_room(characters)
        return shape_of(self.vocabulary, characters)

    def _make_room(self, characters: CharacterSet) -> None:
        self.hands.budget.check()
        # A capped vocabulary leaves some questions out, so nothing could be proven.
        if len(self) > MOST_SETS or self.vocabulary.is_capped(characters):
            raise OutOfBudget

    def _moves(self, characters: CharacterSet) -> list[Outcomes]:
        size, rules = characters.bit_count(), self.hands.rules
        moves = [
            (part, characters ^ part) if 2 * part.bit_count() <= size else (characters ^ part, part)
            for part in self.hands.budget.metered(self.vocabulary.parts(characters))
        ]
        if rules.wrong_guess_loses:
            return moves
        if rules.allows_guess(can_ask=bool(moves)):
            guesses = [(WON, characters ^ only(each)) for each in members(characters)]
            moves = [move for move in moves if move[0].bit_count() > 1] + guesses
        return [(still_to_find(one, rules), still_to_find(other, rules)) for one, other in moves]

    def _grouped(self, characters: CharacterSet) -> GroupedMoves:
        grouped: GroupedMoves = {}
        for move in self.hands.budget.metered(self._moves(characters)):
            grouped.setdefault((self.free(move[0]), self.free(move[1])), []).append(move)
        return grouped
