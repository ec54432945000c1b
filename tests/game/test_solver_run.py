import math

import pytest

from guesswho.board.vocabulary import Vocabulary, VocabularyKind
from guesswho.game.solver_run import run_solver
from guesswho.solver.belief import Belief
from guesswho.solver.budget import Budget
from guesswho.solver.optimal_tree import find_optimal_tree
from tests.made_boards import CLASSIC, flag_board


@pytest.mark.parametrize("vocabulary_kind", VocabularyKind)
def test_the_bits_gained_add_up_to_all_there_was_to_learn(vocabulary_kind):
    for secret in range(24):
        told = run_solver(Belief(CLASSIC, vocabulary_kind), secret)
        assert told.found == 1 << secret
        assert sum(map(told.bits_gained, told.steps)) == pytest.approx(math.log2(24))
        assert [step.before for step in told.steps] == [
            *map(told.belief_after, range(len(told.steps)))
        ]


def test_following_the_optimum_takes_its_total():
    vocabulary = Vocabulary(CLASSIC, VocabularyKind.SINGLE)
    solution = find_optimal_tree(vocabulary, CLASSIC.everyone, Budget())
    assert (
        sum(
            len(run_solver(Belief(CLASSIC, VocabularyKind.SINGLE), secret, solution).steps)
            for secret in range(24)
        )
        == 114
    )


def test_a_hunt_ends_at_twins_unless_names_may_be_asked():
    board = flag_board(3, [{2}])
    assert run_solver(Belief(board, VocabularyKind.PAIRS), 0).found == 0b011
    assert run_solver(Belief(board, VocabularyKind.ANY), 0).found == 0b001
