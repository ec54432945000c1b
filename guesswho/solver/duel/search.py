"""The textbook's memoised minimax, pruned by bounds from a relaxation.

A relaxed state may ask any split, so it can copy every move of the real one. Relaxing my state
gives an upper bound on my wins, and relaxing theirs a lower bound. Where the two meet there is
nothing to search, and elsewhere they rule out most moves unseen.
"""

from operator import itemgetter

from guesswho.solver.budget import OutOfBudget
from guesswho.solver.duel.states import State, StateSpace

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
