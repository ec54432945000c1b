import pytest

from guesswho.board.load import load_board
from guesswho.errors import IllegalMoveError
from guesswho.game.history.puzzles import PracticeSession, Puzzle
from guesswho.game.practice_controller import PracticeController, PracticePhase
from guesswho.game.state import GameState, MatchRound, Setup
from guesswho.language.parsing import parse_question
from guesswho.solver.budget import Budget
from guesswho.solver.duel.moves import Guess

SETUP = Setup(load_board())


@pytest.fixture
def controller():
    """A puzzle in which each side has only the five cards with hats."""
    game = GameState(SETUP, MatchRound(), tuple(map(SETUP.board.character, ("Claire", "Maria"))))
    for _ in range(2):
        game = game.after(game.move_for(parse_question(SETUP.board, "hat")))
    controller = PracticeController(PracticeSession(SETUP))
    controller.start(Puzzle(game, Guess(0), 0.1))
    return controller


def test_a_poor_move_is_compared_with_a_better_one_and_only_the_first_try_counts(controller):
    guess = Guess(SETUP.board.character("Eric"))
    grade = controller.play(guess)
    assert not any(map(controller.allows, ("play", "retry", "compare", "next_puzzle")))
    controller.finish_grading(grade(Budget()))
    better = controller.shown_move
    assert better == controller.graded.better != guess
    controller.compare()
    assert controller.shown_move == guess

    controller.retry()
    assert (controller.phase, controller.shown_move) == (PracticePhase.ASKING, None)
    controller.finish_grading(controller.play(better)(Budget()))
    assert controller.shown_move == better
    assert not controller.allows("compare")
    assert (controller.course.solved, controller.course.tried) == (0, 1)


def test_an_illegal_move_leaves_the_puzzle_open(controller):
    asked_before = controller.puzzle.game.move_for(parse_question(SETUP.board, "hat"))
    with pytest.raises(IllegalMoveError):
        controller.play(asked_before)
    assert controller.phase is PracticePhase.ASKING


def test_switching_asks_for_the_other_kind_of_puzzle(controller):
    controller.switch_source()
    assert (controller.phase, controller.puzzle) == (PracticePhase.SEARCHING, None)
    assert controller.course.wants_own
    controller.switch_source()
    assert not controller.course.wants_own
