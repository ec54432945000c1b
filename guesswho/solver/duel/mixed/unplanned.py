"""Where there is no plan: an even mix of the moves that are best by the two counts."""

from guesswho.rules import Rules
from guesswho.solver.duel.mixed.mix import Mix
from guesswho.solver.duel.moves import distinct_splits
from guesswho.solver.duel.odds import rough_chance, small_table
from guesswho.solver.duel.sides import Side
from guesswho.solver.duel.tabulation import ALWAYS_FILLED
from guesswho.solver.questioner import rank

_MOST_MIXED = 8


def equally_good(mine: Side, their_count: int, rules: Rules) -> Mix:
    splits = rank(*mine, top=_MOST_MIXED)
    if mine.size <= ALWAYS_FILLED:  # beyond that the odds are too rough to gamble on
        listed = {min(split.sizes) for split in splits}
        by_size = distinct_splits(mine, one_of_each_size=True)
        splits += [split for split in by_size if min(split.sizes) not in listed]
    best = best_by_counts(mine.size, {min(split.sizes) for split in splits}, their_count, rules)
    if not best:
        return Mix.blind_guess(mine.candidates)
    return Mix.evenly(split for split in splits if min(split.sizes) == best[0])


def best_by_counts(size: int, smaller_sides: set[int], their_count: int, rules: Rules) -> list[int]:
    """Which of these sizes of split win most, the most even first. None, if a guess wins more."""
    table = small_table(rules)

    def wins(left: int) -> float:
        if not left or (left == 1 and rules.last_card_wins):
            return left
        return left * (1 - rough_chance(table, their_count, left))

    asking = {each: round(wins(each) + wins(size - each), 9) for each in smaller_sides}
    best = max(asking.values(), default=0)
    guessing = round(1 + (0 if rules.wrong_guess_loses else wins(size - 1)), 9)
    if rules.allows_guess(can_ask=bool(asking)) and guessing > best:
        return []
    return sorted((each for each in asking if asking[each] == best), reverse=True)
