"""The exact value of a duel whose sets are too many to tabulate.

A real hand's free hand can copy its every move. So freeing my hand gives a ceiling on my wins,
and freeing theirs gives a floor. Where the two meet there is nothing to search, and elsewhere
they rule out most moves unseen.
"""

from operator import itemgetter

from guesswho.solver.budget import OutOfBudget
from guesswho.solver.duel.states import Hand, Hands

MOST_POSITIONS = 4_000_000
_HOPE_THEN_EVENNESS = itemgetter(0, 1)


class DuelSearch:
    def __init__(self, hands: Hands) -> None:
        self.hands = hands
        self.positions = 0
        self._tabulated = hands.table.wins_against

    def wins(self, mine: Hand, theirs: Hand) -> int:
        """How many pairs of secrets the mover wins, if both sides play their best."""
        if mine.row is not None and theirs.row is not None:
            return self._tabulated[theirs.row, mine.row]
        known = mine.wins_against.get(theirs)
        if known is None:
            known = mine.wins_against[theirs] = self._search(mine, theirs) if theirs.size else 0
        return known

    def _search(self, mine: Hand, theirs: Hand) -> int:
        self.hands.budget.check()
        self.positions += 1
        if self.positions > MOST_POSITIONS:
            raise OutOfBudget
        wins, pairs = self.wins, mine.size * theirs.size
        if theirs is theirs.free:
            best = theirs.size if self.hands.rules.wrong_guess_loses else 0
        else:
            best = wins(mine, theirs.free)
        if best == (pairs if mine is mine.free else wins(mine.free, theirs)):
            return best
        hopes = [
            (pairs - wins(theirs, small) - wins(theirs, large), small.size, large, moves)
            for (small, large), moves in mine.moves.items()
        ]
        hopes.sort(key=_HOPE_THEN_EVENNESS, reverse=True)
        for hope, _, large, moves in hopes:
            for one, other in moves:
                if hope <= best:
                    return best
                value = pairs - wins(theirs, mine.look_up(one))
                if value - wins(theirs, large) > best:
                    best = max(best, value - wins(theirs, mine.look_up(other)))
        return best
