"""MERGED: rewrite as one docstring.

The textbook's recursion as bottom-up dynamic programming: every pair of states at once.

A state is what one player has still to find out. All that matters about it is its size and its
moves, and a move is the pair of states that it can leave. Of the n × m pairs of secrets, the mover
wins those that the opponent does not win afterwards:

    wins(mine, theirs) = n × m − the least wins(theirs, one) + wins(theirs, other) over my moves

The duel's relaxation: both players can make any split, so a position is just two counts.
"""

from collections.abc import Collection
from fractions import Fraction
from functools import cache
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from guesswho.errors import GuessWhoError
from guesswho.rules import Rules
from guesswho.solver.budget import Budget, OutOfBudget

Outcomes: TypeAlias = tuple[int, int]  # what a move can leave, the smaller first
WON = 0  # the outcome that ends the game: nobody is left to find
MOST_CANDIDATES = 2000  # the work grows with the cube of this
MOST_ROWS = 6000  # 144 MB when full
ALWAYS_FILLED = 64  # a few milliseconds' work, and enough to estimate the rest


def relaxed_moves(size: int, rules: Rules) -> list[Outcomes]:
    """The moves of a relaxed state, one that can make any split. Outcomes are sizes.

    A casual guess is better than the question that it replaces. An official guess ends the game
    either way, so it is a lower bound on the value and not a move.
    """
    moves = [(smaller, size - smaller) for smaller in range(size // 2, 1, -1)]
    if rules.wrong_guess_loses:
        return [*moves, (1, size - 1)] if size > 1 else []
    return [*moves, (WON, WON if rules.last_card_wins and size == 2 else size - 1)]


class DuelTable:
    """A row for each state, added after its outcomes. Row n is the relaxed state of size n."""

    def __init__(self, rules: Rules, largest_relaxed: int) -> None:
        self.rules, self.largest_relaxed = rules, largest_relaxed
        self.rows = 0
        self._conceded = np.zeros((MOST_ROWS, MOST_ROWS), np.int32)  # [theirs, mine]: my wins
        self._sizes = np.zeros(MOST_ROWS, np.int32)
        self._can_ask = np.zeros(MOST_ROWS, bool)
        self._first_move = np.zeros(MOST_ROWS + 1, np.intp)
        self._moves = np.zeros((2, 1024), np.intp)
        self.wins_against = self._conceded.data  # read as [theirs, mine], in plain ints
        self.add(0, [])

    @property
    def has_relaxed_states(self) -> bool:
        return self.rows > self.largest_relaxed

    def add_relaxed_states(self, budget: Budget) -> None:
        while not self.has_relaxed_states:
            if self.rows > ALWAYS_FILLED:
                budget.check()
            self.add(self.rows, relaxed_moves(self.rows, self.rules))

    def add(self, size: int, moves: Collection[Outcomes]) -> int:
        """Play a new state, whose outcomes are rows, against every state so far from both seats."""
        new = self.rows
        if new == MOST_ROWS:
            raise OutOfBudget
        self._sizes[new], self._can_ask[new] = size, bool(moves)
        start, end = self._store(moves or [(WON, WON)])
        one, other = self._moves[:, start:end]
        lost = self._conceded[one, :new]
        lost += self._conceded[other, :new]
        moving = self._best(lost.min(axis=0), slice(new, new + 1), slice(new))
        self._conceded[:new, new] = moving
        if new:
            one, other = self._moves[:, :end]
            lost = moving.take(one) + moving.take(other)
            least = np.minimum.reduceat(lost, self._first_move[: new + 1])
            self._conceded[new, : new + 1] = self._best(least, slice(new + 1), slice(new, new + 1))
        self.rows += 1
        return new

    def _best(self, lost: NDArray[np.int32], mine: slice, theirs: slice) -> NDArray[np.int32]:
        wins: NDArray[np.int32] = self._sizes[mine] * self._sizes[theirs] - lost
        if self.rules.wrong_guess_loses:  # a guess is right for one of my candidates
            wins = np.maximum(wins * self._can_ask[mine], self._sizes[theirs])
        return wins

    def _store(self, moves: Collection[Outcomes]) -> tuple[int, int]:
        start = int(self._first_move[self.rows])
        end = self._first_move[self.rows + 1] = start + len(moves)
        if end > self._moves.shape[1]:
            self._moves = np.pad(self._moves, [(0, 0), (0, end)])
        self._moves[:, start:end] = tuple(zip(*moves, strict=True))
        return start, end


class Odds(NamedTuple):
    chance: Fraction
    best_splits: list[int]  # the size of the smaller side
    guess_is_best: bool  # or as good as the best split


def solve_counts(rules: Rules, largest: int) -> DuelTable:
    if largest > MOST_CANDIDATES:
        raise GuessWhoError(
            f"Exact odds go up to {MOST_CANDIDATES:,} candidates a side; {largest:,} is too many."
        )
    table = DuelTable(rules, largest)
    table.add_relaxed_states(Budget())
    return table


@cache
def small_table(rules: Rules) -> DuelTable:
    return solve_counts(rules, ALWAYS_FILLED)


def odds(table: DuelTable, mine: int, theirs: int) -> Odds:
    """The mover's chance, and every move that attains it."""
    rules, pairs = table.rules, mine * theirs
    if rules.last_card_wins and 1 in (mine, theirs):
        return Odds(Fraction(mine == 1), [], False)  # the race is over

    def conceded(left: int) -> int:
        return 0 if rules.last_card_wins and left == 1 else table.wins_against[left, theirs]

    best = table.wins_against[theirs, mine]
    splits = [
        smaller
        for smaller in range(1, mine // 2 + 1)
        if pairs - conceded(smaller) - conceded(mine - smaller) == best
    ]
    guess = theirs if rules.wrong_guess_loses else pairs - conceded(mine - 1)
    return Odds(Fraction(best, pairs), splits, rules.allows_guess(can_ask=True) and guess == best)


def rough_chance(table: DuelTable, mine: int, theirs: int) -> float:
    """Exact where the table reaches. Beyond it, the game looks much the same at half the size."""
    if max(mine, theirs) <= min(table.rows - 1, table.largest_relaxed):
        return table.wins_against[theirs, mine] / (mine * theirs)
    if min(mine, theirs) >= 16:
        return rough_chance(table, (mine + 1) // 2, (theirs + 1) // 2)
    # Far behind, a player can only gamble, and twice the cards halve the chance.
    if mine > theirs:
        return rough_chance(table, (mine + 1) // 2, theirs) / 2
    return 1 - (1 - rough_chance(table, mine, (theirs + 1) // 2)) / 2
