from guesswho.board.vocabulary import Vocabulary, VocabularyKind
from guesswho.game.solver_run import run_solver
from guesswho.solver.belief import Belief
from guesswho.solver.budget import Budget
from guesswho.solver.optimal_tree import find_optimal_tree
from guesswho.teach import story
from guesswho.teach.ranking import rank_questions
from tests.made_boards import CLASSIC, flag_board, random_flags

BILL = CLASSIC.character("Bill")


def reason(step):
    return story.explain_choice(step, rank_questions(step.before, step.choice, 1)[0])


def test_a_step_is_told_with_its_numbers():
    told = run_solver(Belief(CLASSIC, VocabularyKind.SINGLE), BILL)
    step = told.steps[0]
    assert reason(step) == "The solver picks the most even split that it may ask."
    assert story.explain_outcome(told, step).lines == [
        "It leaves 14 of the 24 cards.",
        "Expected gain:     0.980 bits",
        "Actual gain:       0.778 bits = log₂(24/14)",
        "Uncertainty left:  3.807 bits = log₂ 14, from 4.585",
        "That was unlucky: the likelier answer rules out fewer.",
    ]
    assert "the entropy was 0.1732 nats" in story.blog_measure(told, step)
    assert story.ending(told).startswith("It is Bill")


def test_ties_are_counted():
    told = run_solver(Belief(CLASSIC, VocabularyKind.PAIRS), BILL)
    assert "6 other questions also split 12 and 12" in reason(told.steps[0])
    assert "other" not in reason(told.steps[-1])


def test_the_optimum_says_where_it_leaves_entropy():
    board = random_flags(1, 60, 20, 0.2)
    vocabulary = Vocabulary(board, VocabularyKind.SINGLE)
    solution = find_optimal_tree(vocabulary, board.everyone, Budget())
    hunts = [
        run_solver(Belief(board, VocabularyKind.SINGLE), secret, solution) for secret in range(60)
    ]
    departs = {
        (
            step.asked.yes in step.greedy_choice[1:3],
            "Going by gain alone" in reason(step),
        )
        for told in hunts
        for step in told.steps
    }
    assert departs == {(True, False), (False, True)}


def test_twins_end_a_hunt():
    told = run_solver(Belief(flag_board(4, [{0, 1}]), VocabularyKind.PAIRS), 0)
    assert story.ending(told).startswith("After 1 question and 1.000 bits, c0 and c1 are left.")
