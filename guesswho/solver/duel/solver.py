"""The move most likely to win a duel on a real board: proven if time allows, else estimated."""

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
from guesswho.solver.duel.states import Deck, Hand, Hands
from guesswho.solver.duel.tabulation import MOST_CANDIDATES, MOST_ROWS
from guesswho.solver.questioner import best_split

_UNFINISHED = (OutOfBudget, RecursionError)
_MOST_TABULATED = 48  # larger sets lead to more shapes than the table holds
_NEVER_RUSHED = 32  # on a board this small, a whole game's estimates take a moment


class Appraisal(NamedTuple):
    move: Move
    chance: Chance


class Duel:
    """Remembers what it has solved, so keep one for a whole game. Not for two threads at once."""

    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self._search = DuelSearch(Hands(rules, largest=1))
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
        return Appraisal(*estimate(mine, theirs, self._search.hands.table, budget))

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
        """Have the free hands up to `largest` in the table, and room to search."""
        if largest > MOST_CANDIDATES:
            largest = 128  # only to estimate from
        search, table = self._search, self._search.hands.table
        is_full = search.positions > MOST_POSITIONS or table.rows == MOST_ROWS
        needs_fewer = largest < table.largest_free and not table.has_free_hands
        if is_full or needs_fewer or largest > table.largest_free:
            self._search = DuelSearch(Hands(self.rules, largest))
        with suppress(OutOfBudget):
            self._search.hands.table.add_free_hands(budget)

    def _prove(self, mine: Side, theirs: Side, budget: Budget) -> Appraisal:
        levels = {mine.vocabulary.level, theirs.vocabulary.level}
        has_few_sets = not self.rules.guess_beats_singling_out and Level.PAIRS not in levels
        if has_few_sets and mine.size + theirs.size < self._too_large_to_tabulate:
            # The search is far quicker where traits are nearly as good as any split.
            with suppress(*_UNFINISHED):
                return self._exact(mine, theirs, Budget(0.1, lambda: budget.is_spent))
            try:
                for side in (mine, theirs):
                    self._deck(side, budget).tabulated(side.candidates)
            except _UNFINISHED:
                if self._search.hands.table.rows == MOST_ROWS:
                    self._too_large_to_tabulate = mine.size + theirs.size
                    self._prepare(max(mine.size, theirs.size), budget)
        return self._exact(mine, theirs, budget)

    def _exact(self, mine: Side, theirs: Side, budget: Budget) -> Appraisal:
        deck, wins = self._deck(mine, budget), self._search.wins
        opponent = self._deck(theirs, budget)[theirs.candidates]
        best = wins(deck[mine.candidates], opponent)

        def attains(move: Move, hand_of: Callable[[CharacterSet], Hand]) -> bool:
            def conceded(left: CharacterSet) -> int:
                return wins(opponent, hand_of(left))

            return pairs_won(move, mine, theirs, self.rules, conceded) >= best

        moves = legal_moves(mine, self.rules, mine.vocabulary.level is Level.ANY, budget)
        hopeful = (move for move in budget.metered(moves) if attains(move, deck.free))
        move = next(move for move in hopeful if attains(move, deck.__getitem__))
        return Appraisal(move, Chance(Fraction(best, mine.size * theirs.size)))

    def _deck(self, side: Side, budget: Budget) -> Deck:
        hands = self._search.hands
        if side.size > hands.table.largest_free or not hands.table.has_free_hands:
            raise OutOfBudget
        hands.budget = budget
        return hands.deck(side)


def _is_rushed(side: Side, budget: Budget) -> bool:
    return len(side.vocabulary.board.names) > _NEVER_RUSHED and budget.is_overdue
