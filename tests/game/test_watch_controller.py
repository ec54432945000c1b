import math

import pytest

from guesswho.board.vocabulary import VocabularyKind
from guesswho.game.watch_controller import WatchController, WatchPhase
from guesswho.language.parsing import parse_question
from guesswho.solver.belief import Belief
from guesswho.solver.budget import Budget
from guesswho.solver.question_tree import Objective
from tests.made_boards import CLASSIC

BILL = CLASSIC.character("Bill")


def watching(objective=Objective.ENTROPY, mistakes=0):
    start = Belief(CLASSIC, VocabularyKind.SINGLE, mistakes=mistakes)
    controller = WatchController(start, BILL, objective, seed=1)
    controller.show(controller.restart()(Budget()))
    return controller


def ask(controller, text):
    controller.compare(parse_question(CLASSIC, text))
    job = controller.ask_selected()
    assert controller.phase is WatchPhase.THINKING
    controller.show(job(Budget()))


def test_asking_the_solvers_question_only_reveals_its_answer():
    controller = watching()
    assert [cards.bit_count() for cards in controller.cards] == [24, 10]
    assert controller.ask_selected() is None
    assert (controller.phase, controller.cards[0].bit_count()) == (WatchPhase.ANSWER, 14)
    controller.move(100)
    assert (controller.phase, controller.cards[0]) == (WatchPhase.ENDING, 1 << BILL)


@pytest.mark.parametrize("objective", Objective)
def test_the_solver_goes_on_from_a_question_of_ones_own(objective):
    controller = watching(objective)
    ask(controller, "is it a man")
    run = controller.run
    assert (controller.phase, controller.cards[0].bit_count()) == (WatchPhase.ANSWER, 19)
    assert [step.is_overridden for step in run.steps[:2]] == [True, False]
    assert sum(map(run.bits_gained, run.steps)) == pytest.approx(math.log2(24))
    if objective is Objective.OPTIMAL:
        assert run.steps[1].solution.tree.opening.question == run.steps[1].asked.question


def test_a_question_typed_over_an_answer_belongs_to_the_next_step_and_keeps_the_past():
    controller = watching(mistakes=0.3)
    controller.move(5)
    past = controller.run.steps[:3]
    ask(controller, "hat or earrings")
    assert (controller.step_index, controller.run.steps[:3]) == (3, past)


@pytest.mark.parametrize("mistakes", [0, 0.1])
def test_naming_the_secret_ends_the_game(mistakes):
    controller = watching(mistakes=mistakes)
    ask(controller, "Is it Bill?")
    (step,) = controller.run.steps
    assert (step.answer, step.is_wrong_guess, controller.run.found) == (True, False, 1 << BILL)


def test_the_solvers_question_can_be_restored():
    controller = watching()
    original = controller.run.steps
    ask(controller, "hat and not hat")
    assert controller.run.bits_gained(controller.step) == 0
    controller.select(controller.step.choice)
    controller.show(controller.ask_selected()(Budget()))
    assert controller.run.steps == original
