"""Minimax with branch and bound, which finds the move most likely to win a duel on a real board.

The answer is proven if time allows, and is otherwise an estimate. `textbook/duel.py` is memoised
minimax over pairs of sets. This gives the same values, and adds:

- Relaxation: a player who may make any split has just a count for a state (`value_table.py`).
- Bounds: a relaxed player can copy every real move, so relaxing my state gives an upper bound on
  my wins, and relaxing theirs gives a lower bound. Where the two meet there is nothing to search,
  and elsewhere they rule out most moves unseen (`DuelSearch`).
- Symmetry: sets that split alike share one state (`states.py`).
- Tabulation: small states are solved bottom up, all against all (`value_table.py`).
- Abstraction, for an estimate when time runs out (`estimate.py`).
"""

from collections.abc import Callable
from contextlib import suppress
from fractions import Fraction
from operator import itemgetter
from typing import NamedTuple

from guesswho.board.sets import CharacterSet, first_member
from guesswho.board.vocabulary import VocabularyKind
from guesswho.rules import Rules
from guesswho.solver.budget import Budget, OutOfBudget
from guesswho.solver.duel.estimate import estimate, halve_or_guess
from guesswho.solver.duel.moves import (
    Guess,
    Move,
    WinChance,
    legal_moves,
    outcomes,
    pairs_won,
    still_to_find,
)
from guesswho.solver.duel.position import Side
from guesswho.solver.duel.states import State, StateIndex, StateSpace, supports_proofs
from guesswho.solver.duel.value_table import (
    MAX_CANDIDATES,
    MAX_ROWS,
    approximate_chance,
    small_table,
)
from guesswho.solver.greedy import best_split

MAX_POSITIONS = 4_000_000  # This limits the memory that the search's memoised values take.
_MAX_TABULATED = 48  # Larger sets lead to more states than the value table holds.
_MAX_NEVER_RUSHED = 32  # On a board this small, a whole game's estimates take only a moment.
_UNFINISHED = (OutOfBudget, RecursionError)
_BOUND_THEN_EVENNESS = itemgetter(0, 1)


class Evaluation(NamedTuple):
    """The best move in a position, and the probability of winning with it."""

    move: Move
    chance: WinChance


class DuelSolver:
    """Finds the best move in a duel and its probability of winning, under one rule set.

    It remembers what it has solved, so keep one for a whole game. It is not thread-safe.
    """

    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self._search = DuelSearch(StateSpace(rules, largest=1))
        self._too_large_to_tabulate = 2 * _MAX_TABULATED + 1  # This is a sum of the two sizes.

    def best(self, mine: Side, theirs: Side, budget: Budget) -> Evaluation:
        """Return the best move and its probability of winning, proven if time allows."""
        if mine.size == 1:
            return Evaluation(Guess(first_member(mine.candidates)), WinChance(Fraction(1)))
        if not still_to_find(theirs.candidates, self.rules):  # The opponent has already won.
            move = best_split(*mine) or Guess(first_member(mine.candidates))
            return Evaluation(move, WinChance(Fraction(0)))
        if _is_rushed(mine, budget):
            return Evaluation(*halve_or_guess(mine, theirs, self.rules))
        self._prepare(max(mine.size, theirs.size), budget.share(0.7))
        if supports_proofs(self.rules):
            with suppress(*_UNFINISHED):
                return self._prove(mine, theirs, budget.share(0.7))
        return Evaluation(*estimate(mine, theirs, self._search.space.table, budget))

    def chance(self, mine: Side, theirs: Side, budget: Budget) -> WinChance:
        """Return the mover's probability of winning with best play.

        If the budget is overdue, return at once with an estimate from the two players' counts.
        """
        is_open = mine.size > 1 and still_to_find(theirs.candidates, self.rules)
        if is_open and _is_rushed(mine, budget):
            value = approximate_chance(small_table(self.rules), mine.size, theirs.size)
            return WinChance(Fraction(value), proven=False)
        return self.best(mine, theirs, budget).chance

    def chance_with(self, move: Move, mine: Side, theirs: Side, budget: Budget) -> WinChance:
        """Return the probability of winning with a given move, and with best play afterwards.

        The move need not be one that the player's vocabulary allows.
        """
        won, continuing = outcomes(move, mine.candidates, self.rules)
        wins, proven = Fraction(won), True
        for done, left in enumerate(continuing):
            share = budget.share(1 / (len(continuing) - done))
            reply = self.chance(theirs, mine._replace(candidates=left), share)
            wins += left.bit_count() * (1 - reply.value)
            proven &= reply.proven
        return WinChance(wins / mine.size, proven)

    def _prepare(self, largest: int, budget: Budget) -> None:
        """Fill the value table up to `largest` cards, starting afresh if it is full or unsuited."""
        if largest > MAX_CANDIDATES:
            largest = 128  # No proof is possible, and this is enough for an estimate.
        search, table = self._search, self._search.space.table
        is_full = search.positions > MAX_POSITIONS or table.rows == MAX_ROWS
        needs_fewer = largest < table.largest_relaxed and not table.has_relaxed_states
        if is_full or needs_fewer or largest > table.largest_relaxed:
            self._search = DuelSearch(StateSpace(self.rules, largest))
        with suppress(OutOfBudget):
            self._search.space.table.add_relaxed_states(budget)

    def _prove(self, mine: Side, theirs: Side, budget: Budget) -> Evaluation:
        """Return the best move and its exact probability of winning, with no estimating.

        If a quick search fails and play can reach few sets of candidates, all of those sets are
        solved bottom up first. Raise `OutOfBudget` or `RecursionError` if the work cannot be
        finished.
        """
        kinds = {mine.vocabulary.vocabulary_kind, theirs.vocabulary.vocabulary_kind}
        has_few_sets = not self.rules.guess_beats_singling_out and VocabularyKind.PAIRS not in kinds
        if has_few_sets and mine.size + theirs.size < self._too_large_to_tabulate:
            # The search is far quicker where traits are nearly as good as any split.
            with suppress(*_UNFINISHED):
                return self._search_for_move(mine, theirs, Budget(0.1, lambda: budget.is_spent))
            try:
                for side in (mine, theirs):
                    self._index(side, budget).tabulated(side.candidates)
            except _UNFINISHED:
                if self._search.space.table.rows == MAX_ROWS:
                    self._too_large_to_tabulate = mine.size + theirs.size
                    self._prepare(max(mine.size, theirs.size), budget)
        return self._search_for_move(mine, theirs, budget)

    def _search_for_move(self, mine: Side, theirs: Side, budget: Budget) -> Evaluation:
        """Return the first move that attains a position's exact value, along with that value."""
        index, wins = self._index(mine, budget), self._search.wins
        opponent = self._index(theirs, budget)[theirs.candidates]
        best = wins(index[mine.candidates], opponent)

        def attains(move: Move, state_of: Callable[[CharacterSet], State]) -> bool:
            def opponent_wins(left: CharacterSet) -> int:
                return wins(opponent, state_of(left))

            return pairs_won(move, mine, theirs, self.rules, opponent_wins) >= best

        moves = legal_moves(
            mine, self.rules, mine.vocabulary.vocabulary_kind is VocabularyKind.ANY, budget
        )
        # The relaxed states are quick to look up, and rule out most moves.
        unpruned = (move for move in budget.metered(moves) if attains(move, index.relaxed))
        move = next(move for move in unpruned if attains(move, index.__getitem__))
        return Evaluation(move, WinChance(Fraction(best, mine.size * theirs.size)))

    def _index(self, side: Side, budget: Budget) -> StateIndex:
        """Return a player's mapping from sets to states, and make the search use this budget.

        Raise `OutOfBudget` if the value table does not reach the player's number of candidates.
        """
        space = self._search.space
        if side.size > space.table.largest_relaxed or not space.table.has_relaxed_states:
            raise OutOfBudget
        space.budget = budget
        return space.index(side)


class DuelSearch:
    """Memoised minimax over pairs of states, pruned by bounds from the game with any split."""

    def __init__(self, space: StateSpace) -> None:
        self.space = space
        self.positions = 0
        self._tabulated = space.table.wins_against

    def wins(self, mine: State, theirs: State) -> int:
        """Return how many pairs of secrets the mover wins, if both sides play their best."""
        if mine.row is not None and theirs.row is not None:
            return self._tabulated[theirs.row, mine.row]
        known = mine.wins_against.get(theirs)
        if known is None:
            known = mine.wins_against[theirs] = self._search(mine, theirs) if theirs.size else 0
        return known

    def _search(self, mine: State, theirs: State) -> int:
        """Return the mover's wins in an unsolved position, by branch and bound over their moves."""
        self.space.budget.check()
        self.positions += 1
        if self.positions > MAX_POSITIONS:
            raise OutOfBudget
        wins, pairs = self.wins, mine.size * theirs.size
        # Start from a lower bound, and stop at once if it meets the upper bound.
        if theirs is theirs.relaxed:
            best = theirs.size if self._has_final_guess(mine) else 0
        else:
            best = wins(mine, theirs.relaxed)
        upper_bound = pairs if mine is mine.relaxed else wins(mine.relaxed, theirs)
        if best == upper_bound:
            return best
        # Relaxing what a move leaves gives an upper bound for the move. Try the highest first.
        bounds = [
            (pairs - wins(theirs, small) - wins(theirs, large), small.size, large, moves)
            for (small, large), moves in mine.moves.items()
        ]
        bounds.sort(key=_BOUND_THEN_EVENNESS, reverse=True)
        for bound, _, large, moves in bounds:
            for one, other in moves:
                if bound <= best:
                    return best
                value = pairs - wins(theirs, mine.look_up(one))
                if value - wins(theirs, large) > best:
                    best = max(best, value - wins(theirs, mine.look_up(other)))
        return best

    def _has_final_guess(self, state: State) -> bool:
        """Return whether the player in this state may make a guess that ends the game."""
        rules = self.space.rules
        if rules.allows_final_guess(can_ask=True):  # Then the moves need not be listed.
            return True
        return rules.allows_final_guess(can_ask=False) and not state.moves


def _is_rushed(side: Side, budget: Budget) -> bool:
    """Return whether time has run out on a board so large that even an estimate is too slow."""
    return len(side.vocabulary.board.names) > _MAX_NEVER_RUSHED and budget.is_overdue
