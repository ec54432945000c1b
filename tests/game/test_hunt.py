import math

import pytest

from guesswho.board.questions.vocabulary import Level, Vocabulary
from guesswho.game.hunt import hunt
from guesswho.solver.budget import Budget
from guesswho.solver.fewest import fewest_questions
from guesswho.solver.knowledge import Knowledge
from tests.made_boards import CLASSIC, flag_board


@pytest.mark.parametrize("level", Level)
def test_the_bits_gained_add_up_to_all_there_was_to_learn(level):
    for secret in range(24):
        told = hunt(Knowledge(CLASSIC, level), secret)
        assert told.found == 1 << secret
        assert sum(map(told.bits_gained, told.steps)) == pytest.approx(math.log2(24))
        assert [step.before for step in told.steps] == [
            *map(told.known_after, range(len(told.steps)))
        ]


def test_following_the_optimum_takes_its_total():
    vocabulary = Vocabulary(CLASSIC, Level.SINGLE)
    solution = fewest_questions(vocabulary, CLASSIC.everyone, Budget())
    assert (
        sum(
            len(hunt(Knowledge(CLASSIC, Level.SINGLE), secret, solution).steps)
            for secret in range(24)
        )
        == 114
    )


def test_a_hunt_ends_at_twins_unless_names_may_be_asked():
    board = flag_board(3, [{2}])
    assert hunt(Knowledge(board, Level.PAIRS), 0).found == 0b011
    assert hunt(Knowledge(board, Level.ANY), 0).found == 0b001
