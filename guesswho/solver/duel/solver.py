"""MERGED: rewrite as one docstring.

The textbook's memoised minimax, pruned by bounds from a relaxation.

A relaxed state may ask any split, so it can copy every move of the real one. Relaxing my state
gives an upper bound on my wins, and relaxing theirs a lower bound. Where the two meet there is
nothing to search, and elsewhere they rule out most moves unseen.

The move most likely to win a duel on a real board: proven if time allows, else estimated.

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
from guesswho.solver.duel.states import State, StateIndex, StateSpace
from guesswho.solver.duel.value_table import MOST_CANDIDATES, MOST_ROWS, rough_chance, small_table
from guesswho.solver.greedy import best_split

MOST_POSITIONS = 4_000_000
_BOUND_THEN_EVENNESS = itemgetter(0, 1)


class DuelSearch:
    def __init__(self, space: StateSpace) -> None:
        self.space = space
        self.positions = 0
        self._tabulated = space.table.wins_against

    def wins(self, mine: State, theirs: State) -> int:
        """How many pairs of secrets the mover wins, if both sides play their best."""
        if mine.row is not None and theirs.row is not None:
            return self._tabulated[theirs.row, mine.row]
        known = mine.wins_against.get(theirs)
        if known is None:
            known = mine.wins_against[theirs] = self._search(mine, theirs) if theirs.size else 0
        return known

    def _search(self, mine: State, theirs: State) -> int:
        self.space.budget.check()
        self.positions += 1
        if self.positions > MOST_POSITIONS:
            raise OutOfBudget
        wins, pairs = self.wins, mine.size * theirs.size
        if theirs is theirs.relaxed:
            best = theirs.size if self.space.rules.wrong_guess_loses else 0
        else:
            best = wins(mine, theirs.relaxed)
        if best == (pairs if mine is mine.relaxed else wins(mine.relaxed, theirs)):
            return best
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


_UNFINISHED = (OutOfBudget, RecursionError)
_MOST_TABULATED = 48  # larger sets lead to more states than the table holds
_NEVER_RUSHED = 32  # on a board this small, a whole game's estimates take a moment


class Evaluation(NamedTuple):
    move: Move
    chance: WinChance


class DuelSolver:
    """Remembers what it has solved, so keep one for a whole game. Not for two threads at once."""

    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self._search = DuelSearch(StateSpace(rules, largest=1))
        self._too_large_to_tabulate = 2 * _MOST_TABULATED + 1  # the two sizes together

    def best(self, mine: Side, theirs: Side, budget: Budget) -> Evaluation:
        if mine.size == 1:
            return Evaluation(Guess(first_member(mine.candidates)), WinChance(Fraction(1)))
        if not still_to_find(theirs.candidates, self.rules):  # the race is lost already
            move = best_split(*mine) or Guess(first_member(mine.candidates))
            return Evaluation(move, WinChance(Fraction(0)))
        if _is_rushed(mine, budget):
            return Evaluation(*halve_or_guess(mine, theirs, self.rules))
        self._prepare(max(mine.size, theirs.size), budget.share(0.7))
        with suppress(*_UNFINISHED):
            return self._prove(mine, theirs, budget.share(0.7))
        return Evaluation(*estimate(mine, theirs, self._search.space.table, budget))

    def chance(self, mine: Side, theirs: Side, budget: Budget) -> WinChance:
        """That of the best move. An overdue budget gets one from the two counts, at once."""
        is_open = mine.size > 1 and still_to_find(theirs.candidates, self.rules)
        if is_open and _is_rushed(mine, budget):
            value = rough_chance(small_table(self.rules), mine.size, theirs.size)
            return WinChance(Fraction(value), proven=False)
        return self.best(mine, theirs, budget).chance

    def chance_with(self, move: Move, mine: Side, theirs: Side, budget: Budget) -> WinChance:
        """The chance of a given move, in the vocabulary or not, with best play afterwards."""
        won, going_on = outcomes(move, mine.candidates, self.rules)
        wins, proven = Fraction(won), True
        for done, left in enumerate(going_on):
            share = budget.share(1 / (len(going_on) - done))
            reply = self.chance(theirs, mine._replace(candidates=left), share)
            wins += left.bit_count() * (1 - reply.value)
            proven &= reply.proven
        return WinChance(wins / mine.size, proven)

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

    def _prove(self, mine: Side, theirs: Side, budget: Budget) -> Evaluation:
        levels = {mine.vocabulary.vocabulary_kind, theirs.vocabulary.vocabulary_kind}
        has_few_sets = (
            not self.rules.guess_beats_singling_out and VocabularyKind.PAIRS not in levels
        )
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

    def _exact(self, mine: Side, theirs: Side, budget: Budget) -> Evaluation:
        index, wins = self._index(mine, budget), self._search.wins
        opponent = self._index(theirs, budget)[theirs.candidates]
        best = wins(index[mine.candidates], opponent)

        def attains(move: Move, state_of: Callable[[CharacterSet], State]) -> bool:
            def conceded(left: CharacterSet) -> int:
                return wins(opponent, state_of(left))

            return pairs_won(move, mine, theirs, self.rules, conceded) >= best

        moves = legal_moves(
            mine, self.rules, mine.vocabulary.vocabulary_kind is VocabularyKind.ANY, budget
        )
        unpruned = (move for move in budget.metered(moves) if attains(move, index.relaxed))
        move = next(move for move in unpruned if attains(move, index.__getitem__))
        return Evaluation(move, WinChance(Fraction(best, mine.size * theirs.size)))

    def _index(self, side: Side, budget: Budget) -> StateIndex:
        space = self._search.space
        if side.size > space.table.largest_relaxed or not space.table.has_relaxed_states:
            raise OutOfBudget
        space.budget = budget
        return space.index(side)


def _is_rushed(side: Side, budget: Budget) -> bool:
    return len(side.vocabulary.board.names) > _NEVER_RUSHED and budget.is_overdue
