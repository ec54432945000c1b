"""The move most likely to win a duel on a real board: proven if time allows, else estimated.

`textbook/duel.py` is memoised minimax over pairs of sets. This gives the same values, and adds:

- relaxation: a player who may ask any split has just a count for a state (`odds.py`, `twins.py`);
- bounds from that relaxation, which prune the search (`search.py`);
- symmetry: sets that split alike share one state (`states.py`, `symmetry.py`);
- tabulation: small states are solved bottom up, all against all (`tabulation.py`);
- abstraction, for an estimate when time runs out (`estimate.py`).
"""

from collections.abc import Callable
from contextlib import suppress
from fractions import Fraction
from typing import NamedTuple

from guesswho.board.questions.vocabulary import Level
from guesswho.board.sets import CharacterSet, first
from guesswho.rules import Rules
from guesswho.solver.budget import Budget, OutOfBudget
from guesswho.solver.duel.estimate import estimate, halve_or_guess
from guesswho.solver.duel.moves import (
    Chance,
    Guess,
    Move,
    legal_moves,
    outcomes,
    pairs_won,
    still_to_find,
)
from guesswho.solver.duel.odds import rough_chance, small_table
from guesswho.solver.duel.search import MOST_POSITIONS, DuelSearch
from guesswho.solver.duel.sides import Side
from guesswho.solver.duel.states import State, StateIndex, StateSpace
from guesswho.solver.duel.tabulation import MOST_CANDIDATES, MOST_ROWS
from guesswho.solver.questioner import best_split

_UNFINISHED = (OutOfBudget, RecursionError)
_MOST_TABULATED = 48  # larger sets lead to more states than the table holds
_NEVER_RUSHED = 32  # on a board this small, a whole game's estimates take a moment


class Appraisal(NamedTuple):
    move: Move
    chance: Chance


class Duel:
    """Remembers what it has solved, so keep one for a whole game. Not for two threads at once."""

    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self._search = DuelSearch(StateSpace(rules, largest=1))
        self._too_large_to_tabulate = 2 * _MOST_TABULATED + 1  # the two sizes together

    def best(self, mine: Side, theirs: Side, budget: Budget) -> Appraisal:
        if mine.size == 1:
            return Appraisal(Guess(first(mine.candidates)), Chance(Fraction(1)))
        if not still_to_find(theirs.candidates, self.rules):  # the race is lost already
            move = best_split(*mine) or Guess(first(mine.candidates))
            return Appraisal(move, Chance(Fraction(0)))
        if _is_rushed(mine, budget):
            return Appraisal(*halve_or_guess(mine, theirs, self.rules))
        self._prepare(max(mine.size, theirs.size), budget.share(0.7))
        with suppress(*_UNFINISHED):
            return self._prove(mine, theirs, budget.share(0.7))
        return Appraisal(*estimate(mine, theirs, self._search.space.table, budget))

    def chance(self, mine: Side, theirs: Side, budget: Budget) -> Chance:
        """That of the best move. An overdue budget gets one from the two counts, at once."""
        is_open = mine.size > 1 and still_to_find(theirs.candidates, self.rules)
        if is_open and _is_rushed(mine, budget):
            value = rough_chance(small_table(self.rules), mine.size, theirs.size)
            return Chance(Fraction(value), proven=False)
        return self.best(mine, theirs, budget).chance

    def chance_with(self, move: Move, mine: Side, theirs: Side, budget: Budget) -> Chance:
        """The chance of a given move, in the vocabulary or not, with best play afterwards."""
        won, going_on = outcomes(move, mine.candidates, self.rules)
        wins, proven = Fraction(won), True
        for done, left in enumerate(going_on):
            share = budget.share(1 / (len(going_on) - done))
            reply = self.chance(theirs, mine._replace(candidates=left), share)
            wins += left.bit_count() * (1 - reply.value)
            proven &= reply.proven
        return Chance(wins / mine.size, proven)

    def _prepare(self, largest: int, budget: Budget) -> None:
        """Have the relaxed states up to `largest` in the table, and room to search."""
        if largest > MOST_CANDIDATES:
            largest = 128  # only to estimate from
        search, table = self._search, self._search.space.table
        is_full = search.positions > MOST_POSITIONS or table.rows == MOST_ROWS
        needs_fewer = largest < table.largest_relaxed and not table.has_relaxed_states
        if is_full or needs_fewer or largest > table.largest_relaxed:
            self._search = DuelSearch(StateSpace(self.rules, largest))
        with suppress(OutOfBudget):
            self._search.space.table.add_relaxed_states(budget)

    def _prove(self, mine: Side, theirs: Side, budget: Budget) -> Appraisal:
        levels = {mine.vocabulary.level, theirs.vocabulary.level}
        has_few_sets = not self.rules.guess_beats_singling_out and Level.PAIRS not in levels
        if has_few_sets and mine.size + theirs.size < self._too_large_to_tabulate:
            # The search is far quicker where traits are nearly as good as any split.
            with suppress(*_UNFINISHED):
                return self._exact(mine, theirs, Budget(0.1, lambda: budget.is_spent))
            try:
                for side in (mine, theirs):
                    self._index(side, budget).tabulated(side.candidates)
            except _UNFINISHED:
                if self._search.space.table.rows == MOST_ROWS:
                    self._too_large_to_tabulate = mine.size + theirs.size
                    self._prepare(max(mine.size, theirs.size), budget)
        return self._exact(mine, theirs, budget)

    def _exact(self, mine: Side, theirs: Side, budget: Budget) -> Appraisal:
        index, wins = self._index(mine, budget), self._search.wins
        opponent = self._index(theirs, budget)[theirs.candidates]
        best = wins(index[mine.candidates], opponent)

        def attains(move: Move, state_of: Callable[[CharacterSet], State]) -> bool:
            def conceded(left: CharacterSet) -> int:
                return wins(opponent, state_of(left))

            return pairs_won(move, mine, theirs, self.rules, conceded) >= best

        moves = legal_moves(mine, self.rules, mine.vocabulary.level is Level.ANY, budget)
        unpruned = (move for move in budget.metered(moves) if attains(move, index.relaxed))
        move = next(move for move in unpruned if attains(move, index.__getitem__))
        return Appraisal(move, Chance(Fraction(best, mine.size * theirs.size)))

    def _index(self, side: Side, budget: Budget) -> StateIndex:
        space = self._search.space
        if side.size > space.table.largest_relaxed or not space.table.has_relaxed_states:
            raise OutOfBudget
        space.budget = budget
        return space.index(side)


def _is_rushed(side: Side, budget: Budget) -> bool:
    return len(side.vocabulary.board.names) > _NEVER_RUSHED and budget.is_overdue
