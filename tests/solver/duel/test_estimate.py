import pytest

from guesswho.board.vocabulary import Vocabulary, VocabularyKind
from guesswho.rules import Rules
from guesswho.solver.budget import Budget
from guesswho.solver.duel.estimate import estimate
from guesswho.solver.duel.position import Side
from guesswho.solver.duel.solver import DuelSolver
from guesswho.solver.duel.value_table import odds, solve_relaxed_game
from tests.budgets import budget_of
from tests.made_boards import CLASSIC, lopsided, random_flags


@pytest.mark.parametrize("rules", Rules)
@pytest.mark.parametrize("vocabulary_kind", [VocabularyKind.SINGLE, VocabularyKind.PAIRS])
@pytest.mark.parametrize(
    "board",
    [CLASSIC, random_flags(0, 16, 10, 0.15), random_flags(1, 16, 4, 0.4), lopsided(14)],
    ids=["classic", "sparse", "twins", "lopsided"],
)
def test_an_estimate_is_near_the_truth_and_its_move_nearly_best(rules, vocabulary_kind, board):
    side, duel = Side(Vocabulary(board, vocabulary_kind), board.everyone), DuelSolver(rules)
    move, chance = estimate(side, side, solve_relaxed_game(rules, 24), Budget())
    exact = duel.best(side, side, Budget()).chance.value
    assert not chance.proven
    assert chance.value == pytest.approx(exact, abs=0.015)
    assert duel.chance_with(move, side, side, Budget()).value == pytest.approx(exact, abs=0.015)


@pytest.mark.parametrize("rules", Rules)
@pytest.mark.parametrize("checks", [0, 10_000])
def test_on_bare_counts_an_estimate_is_the_odds_even_with_no_time(rules, checks):
    table, sides = solve_relaxed_game(rules, 24), (Side.counted(CLASSIC, size) for size in (24, 5))
    assert estimate(*sides, table, budget_of(checks))[1].value == odds(table, 24, 5).chance
