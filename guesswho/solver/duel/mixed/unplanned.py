"""Where there is no plan: an even mix of the moves that are best by the two counts."""

from guesswho.board.sets import first
from guesswho.rules import Rules
from guesswho.solver.duel.mixed.mix import Mix
from guesswho.solver.duel.moves import Guess, Move, distinct_splits, outcomes
from guesswho.solver.duel.odds import rough_chance, small_table
from guesswho.solver.duel.sides import Side
from guesswho.solver.duel.tabulation import ALWAYS_FILLED
from guesswho.solver.questioner import rank

_MOST_MIXED = 8


def equally_good(mine: Side, their_count: int, rules: Rules) -> Mix:
    table, guess = small_table(rules), Guess(first(mine.candidates))

    def chance(move: Move) -> float:
        won, going_on = outcomes(move, mine.candidates, rules)
        sizes = [left.bit_count() for left in going_on]
        wins = won + sum(size * (1 - rough_chance(table, their_count, size)) for size in sizes)
        return round(wins / mine.size, 9)

    splits = rank(*mine, top=_MOST_MIXED)
    if mine.size <= ALWAYS_FILLED:  # beyond that the odds are too rough to gamble on
        splits += distinct_splits(mine, one_of_each_size=True)
    splits = list({min(each.yes, each.no): each for each in reversed(splits)}.values())[::-1]
    if not splits:
        return Mix.blind_guess(mine.candidates)
    best = max(map(chance, splits))
    if rules.allows_guess(can_ask=True) and chance(guess) > best:
        return Mix.blind_guess(mine.candidates)
    return Mix.evenly([split for split in splits if chance(split) == best][:_MOST_MIXED])
