from guesswho.board.vocabulary import Vocabulary, VocabularyKind
from guesswho.game.solver_run import run_solver
from guesswho.solver.belief import Belief
from guesswho.solver.budget import Budget
from guesswho.solver.optimal_tree import find_optimal_tree
from guesswho.teach import story
from tests.made_boards import CLASSIC, flag_board, random_flags

BILL = CLASSIC.character("Bill")


def test_a_step_is_told_with_its_numbers():
    told = run_solver(Belief(CLASSIC, VocabularyKind.SINGLE), BILL)
    step = told.steps[0]
    assert story.explain_choice(told, step) == (
        "It splits 10 and 14, the most even on offer. The next best gives 0.811 bits."
    )
    assert story.explain_outcome(told, step).endswith("0.778 bits against 0.980 expected: unlucky.")
    assert story.aside(told, step).startswith("Bill against the rest: 0.1732 nats")
    assert story.ending(told).startswith("It is Bill")


def test_a_tie_is_told_by_what_broke_it():
    told = run_solver(Belief(CLASSIC, VocabularyKind.PAIRS), BILL)
    reasons = [story.explain_choice(told, step) for step in told.steps]
    assert reasons[0].endswith("it comes first on the board.")
    assert reasons[2].endswith("it is the simplest to say.")
    assert reasons[-1].endswith("No other question splits them differently.")


def test_the_optimum_says_where_it_leaves_entropy():
    board = random_flags(1, 60, 20, 0.2)
    vocabulary = Vocabulary(board, VocabularyKind.SINGLE)
    solution = find_optimal_tree(vocabulary, board.everyone, Budget())
    hunts = [
        run_solver(Belief(board, VocabularyKind.SINGLE), secret, solution) for secret in range(60)
    ]
    departs = {
        (
            step.asked.yes in step.ranking[0][1:3],
            "Entropy would ask" in story.explain_choice(told, step),
        )
        for told in hunts
        for step in told.steps
    }
    assert departs == {(True, False), (False, True)}


def test_twins_end_a_hunt():
    told = run_solver(Belief(flag_board(4, [{0, 1}]), VocabularyKind.PAIRS), 0)
    assert story.ending(told).startswith("After 1 question and 1.000 bits, c0 and c1 are left.")
