from fractions import Fraction

import pytest

from guesswho.errors import GuessWhoError
from guesswho.rules import Rules
from guesswho.solver.duel.value_table import (
    MAX_CANDIDATES,
    approximate_chance,
    odds,
    solve_relaxed_game,
)
from tests.brute_force import chances_on_counts


@pytest.mark.parametrize("rules", Rules)
def test_chances_and_best_moves_are_those_of_brute_force(rules):
    table, sizes = solve_relaxed_game(rules, 26), range(2 if rules is Rules.RACE else 1, 27)
    for mine in sizes:
        for theirs in sizes:
            chances = chances_on_counts(rules, mine, theirs)
            best = [move for move, chance in chances.items() if chance == max(chances.values())]
            expected = (chances[best[0]], [size for size in best if size], 0 in best)
            assert odds(table, mine, theirs) == expected, (mine, theirs)


@pytest.mark.parametrize(
    ("rules", "mine", "theirs", "chance"),
    [
        ("official", 24, 24, "5/9"),
        ("official", 23, 23, "296/529"),
        ("official", 4, 4, "9/16"),
        ("official", 14, 14, "55/98"),
        ("official", 32, 24, "1/2"),
        ("casual", 24, 24, "2/3"),
        ("casual", 23, 23, "349/529"),
        ("race", 24, 24, "91/144"),
        ("race", 23, 23, "333/529"),
    ],
)
def test_published_chances(rules, mine, theirs, chance):
    assert odds(solve_relaxed_game(Rules(rules), 32), mine, theirs).chance == Fraction(chance)


def test_the_best_official_openings_are_8_to_12():
    assert odds(solve_relaxed_game(Rules.OFFICIAL, 24), 24, 24).best_splits == [8, 9, 10, 11, 12]


def nicas_chance(n, m):
    k = (min(n, m) - 1).bit_length() - 1  # 2^k < the smaller count ≤ 2^(k+1)
    if n > 2 ** (k + 1):
        return Fraction(2 ** (k + 1), n) - Fraction(2 * (2 ** (2 * k + 1) + 1), 3 * n * m)
    return 1 - Fraction(2**k, m) + Fraction(2 * (4**k + 2), 3 * n * m)


def test_the_race_matches_nicas_closed_form():
    table = solve_relaxed_game(Rules.RACE, 64)
    for mine in range(2, 65):
        for theirs in range(2, 65):
            assert odds(table, mine, theirs).chance == nicas_chance(mine, theirs), (mine, theirs)


def test_a_race_with_one_card_left_is_over():
    table = solve_relaxed_game(Rules.RACE, 5)
    assert odds(table, 1, 5) == (1, [], False)
    assert odds(table, 5, 1) == (0, [], False)


def test_too_many_candidates_are_refused():
    with pytest.raises(GuessWhoError, match=f"up to {MAX_CANDIDATES:,}"):
        solve_relaxed_game(Rules.OFFICIAL, MAX_CANDIDATES + 1)


@pytest.mark.parametrize("rules", Rules)
def test_a_small_table_estimates_a_large_one(rules):
    small, large = solve_relaxed_game(rules, 64), solve_relaxed_game(rules, 300)
    for mine in range(2, 301, 7):
        for theirs in range(2, 301, 11):
            exact = odds(large, mine, theirs).chance
            assert approximate_chance(small, mine, theirs) == pytest.approx(exact, abs=0.03)
