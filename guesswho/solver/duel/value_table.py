"""Minimax as bottom-up dynamic programming: a table of the duel's value for every pair of states.

A state is what one player has still to find out. All that matters about it is its size and its
moves, and a move is the pair of states that it can leave. Of the n × m pairs of secrets, the mover
wins those that the opponent does not win afterwards:

    wins(mine, theirs) = n × m − the least wins(theirs, one) + wins(theirs, other) over my moves

`textbook/duel.py` computes this recursively. Here NumPy solves each new state against all the
earlier ones at once.

The first rows are the relaxed states. A relaxed player may ask about any group of cards, so their
state is just a count. The `odds` command reports this game, and the exact solver takes its bounds
from it.
"""

from collections.abc import Callable, Collection
from fractions import Fraction
from functools import cache
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from guesswho.errors import GuessWhoError
from guesswho.rules import GUESS, Outcome, Rules
from guesswho.solver.budget import Budget, OutOfBudget

# The two states that a move can leave, the smaller first. Depending on the caller, each is given
# as a size, as a row of the table, or as a set of candidates.
Successors: TypeAlias = tuple[int, int]

WON = 0  # The successor of an answer that wins the game: size 0, row 0 and the empty set.
MAX_CANDIDATES = 2000  # The work of filling the table grows with the cube of this.
MAX_ROWS = 6000  # A full table takes 144 MB.
SMALL_TABLE_SIZE = 64  # This takes a few milliseconds, and is enough to estimate larger games.


def relaxed_moves(size: int, rules: Rules) -> list[Successors]:
    """Return the moves of a player who has `size` candidates and may ask about any group of them.

    Each move is the two numbers of candidates that its answers can leave, such as (2, 4) from 6. If
    a wrong guess does not lose, a guess replaces the question about one card, since it is at least
    as good. A guess that ends the game whether right or wrong is not listed: the solvers use its
    wins separately, as a lower bound.
    """
    moves = [(smaller, size - smaller) for smaller in range(size // 2, 1, -1)]
    can_ask = size > 1
    if rules.allows_safe_guess(can_ask=can_ask):
        branches = rules.branches(size, GUESS)
    elif can_ask:
        branches = rules.branches(size, 1)
    else:
        return []
    left = [cards if outcome is Outcome.PLAY_ON else WON for cards, outcome in branches]
    return [*moves, (left[0], left[1] if can_ask else WON)]


def move_value(
    rules: Rules, size: int, asked: int, waiting: Callable[[int], float], per_win: int = 1
) -> float:
    """Return the worth of a move to its player, summed over the `size` cards they may be seeking.

    The move is a question about `asked` of those cards, or a guess if `asked` is `GUESS`. Each card
    for which it wins at once adds `per_win`. Each answer that leaves n cards in play adds
    `waiting(n)`, the total worth of those cards with the opponent to move.
    """
    total: float = 0
    for cards, outcome in rules.branches(size, asked):
        if outcome is Outcome.PLAY_ON:
            total += waiting(cards)
        elif outcome is Outcome.WIN:
            total += cards * per_win
    return total


class ValueTable:
    """A table of how many pairs of secrets the mover wins, for every pair of states added to it.

    Each state has a row, and must be added after the states that its moves lead to. Up to
    `largest_relaxed`, row n is the player who has n candidates and may make any split.
    """

    def __init__(self, rules: Rules, largest_relaxed: int) -> None:
        self.rules, self.largest_relaxed = rules, largest_relaxed
        self.rows = 0
        # The entry [theirs, mine] is how many pairs of secrets I win if it is my move.
        self._wins = np.zeros((MAX_ROWS, MAX_ROWS), np.int32)
        self._sizes = np.zeros(MAX_ROWS, np.int32)
        self._has_moves = np.zeros(MAX_ROWS, bool)
        self._has_final_guess = np.zeros(MAX_ROWS, bool)
        # The moves of all the rows lie end to end in `_moves`, and this says where each starts.
        self._first_move = np.zeros(MAX_ROWS + 1, np.intp)
        self._moves = np.zeros((2, 1024), np.intp)
        self.wins_against = self._wins.data  # This view of the array gives plain ints quickly.
        self.add(0, [])

    @property
    def has_relaxed_states(self) -> bool:
        """Whether the table has solved every duel in which any group of cards may be asked about.

        That covers up to `largest_relaxed` candidates for each player.
        """
        return self.rows > self.largest_relaxed

    def add_relaxed_states(self, budget: Budget) -> None:
        """Fill in the rows for players who may make any split, from the fewest cards up.

        If the budget runs out, raise `OutOfBudget`. The next call carries on from where this one
        stopped.
        """
        while not self.has_relaxed_states:
            if self.rows > SMALL_TABLE_SIZE:
                budget.check()
            self.add(self.rows, relaxed_moves(self.rows, self.rules))

    def add(self, size: int, moves: Collection[Successors]) -> int:
        """Add a state, solve it against every state so far from both seats, and return its row.

        Each move is the pair of rows that it can lead to. Raise `OutOfBudget` if the table is full.
        """
        new = self.rows
        if new == MAX_ROWS:
            raise OutOfBudget
        self._sizes[new], self._has_moves[new] = size, bool(moves)
        self._has_final_guess[new] = self.rules.allows_final_guess(can_ask=bool(moves))
        start, end = self._store(moves or [(WON, WON)])
        # First the new state moves against each earlier state.
        one, other = self._moves[:, start:end]
        lost = self._wins[one, :new]
        lost += self._wins[other, :new]
        moving = self._mover_wins(lost.min(axis=0), slice(new, new + 1), slice(new))
        self._wins[:new, new] = moving
        if new:
            # Then every state, including the new one, moves against the new state.
            one, other = self._moves[:, :end]
            lost = moving.take(one) + moving.take(other)
            least = np.minimum.reduceat(lost, self._first_move[: new + 1])
            self._wins[new, : new + 1] = self._mover_wins(
                least, slice(new + 1), slice(new, new + 1)
            )
        self.rows += 1
        return new

    def _mover_wins(self, lost: NDArray[np.int32], mine: slice, theirs: slice) -> NDArray[np.int32]:
        """Return how many pairs of secrets the player to move wins, for some pairs of table rows.

        `mine` and `theirs` select the two players' rows, and `lost` is how many pairs the opponent
        wins after the best listed move. A guess that ends the game is taken instead wherever it is
        allowed and wins more.
        """
        wins: NDArray[np.int32] = self._sizes[mine] * self._sizes[theirs] - lost
        if self.rules.wrong_guess_loses:
            # A final guess is right for one of my candidates, paired with each of theirs.
            guessing = self._has_final_guess[mine] * self._sizes[theirs]
            wins = np.maximum(wins * self._has_moves[mine], guessing)
        return wins

    def _store(self, moves: Collection[Successors]) -> tuple[int, int]:
        """Append a new state's moves to `_moves`, and return their start and end indices there."""
        start = int(self._first_move[self.rows])
        end = self._first_move[self.rows + 1] = start + len(moves)
        if end > self._moves.shape[1]:
            self._moves = np.pad(self._moves, [(0, 0), (0, end)])
        self._moves[:, start:end] = tuple(zip(*moves, strict=True))
        return start, end


class Odds(NamedTuple):
    """The mover's exact probability of winning when any split is allowed, and the best moves."""

    chance: Fraction
    best_splits: list[int]  # Each is the size of the smaller side of a best split.
    guess_is_best: bool  # This is also true if a guess ties with the best split.


def solve_relaxed_game(rules: Rules, largest: int) -> ValueTable:
    """Return the solved table of duels with any split allowed, up to `largest` cards per player."""
    if largest > MAX_CANDIDATES:
        raise GuessWhoError(
            f"Exact odds go up to {MAX_CANDIDATES:,} candidates a side; {largest:,} is too many."
        )
    table = ValueTable(rules, largest)
    table.add_relaxed_states(Budget())
    return table


@cache
def small_table(rules: Rules) -> ValueTable:
    """Return a cached table of the duels in which any split is allowed, up to 64 cards each."""
    return solve_relaxed_game(rules, SMALL_TABLE_SIZE)


def odds(table: ValueTable, mine: int, theirs: int) -> Odds:
    """Return the probability of winning with `mine` cards against `theirs`, and every best move.

    Both players may ask about any group of cards.
    """
    rules = table.rules
    if min(mine, theirs) < rules.min_cards_in_play:  # The game is already over.
        return Odds(Fraction(mine < rules.min_cards_in_play), [], False)
    best = table.wins_against[theirs, mine]

    def waiting(left: int) -> int:
        return left * theirs - table.wins_against[left, theirs]

    def is_best(asked: int) -> bool:
        return move_value(rules, mine, asked, waiting, per_win=theirs) == best

    splits = [smaller for smaller in range(1, mine // 2 + 1) if is_best(smaller)]
    guess_is_best = rules.allows_guess(can_ask=mine > 1) and is_best(GUESS)
    return Odds(Fraction(best, mine * theirs), splits, guess_is_best)


def approximate_chance(table: ValueTable, mine: int, theirs: int) -> float:
    """Return the mover's probability of winning from the two counts, if any split is allowed.

    It is exact where the table reaches. Larger games are estimated by halving the counts, since the
    game looks much the same at half the size.
    """
    if max(mine, theirs) <= min(table.rows - 1, table.largest_relaxed):
        return table.wins_against[theirs, mine] / (mine * theirs)
    if min(mine, theirs) >= 16:
        return approximate_chance(table, (mine + 1) // 2, (theirs + 1) // 2)
    # A player who is far behind can only gamble, so twice the cards give half the probability.
    if mine > theirs:
        return approximate_chance(table, (mine + 1) // 2, theirs) / 2
    return 1 - (1 - approximate_chance(table, mine, (theirs + 1) // 2)) / 2
