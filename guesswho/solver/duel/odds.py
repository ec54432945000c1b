"""The duel's relaxation: both players can make any split, so a position is just two counts."""

from fractions import Fraction
from functools import cache
from typing import NamedTuple

from guesswho.errors import GuessWhoError
from guesswho.rules import Rules
from guesswho.solver.budget import Budget
from guesswho.solver.duel.tabulation import ALWAYS_FILLED, MOST_CANDIDATES, DuelTable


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
