from dataclasses import replace

import pytest

from guesswho.board.load import load_board
from guesswho.board.question import who_says_yes
from guesswho.board.sets import contains
from guesswho.game.assist import Assist
from guesswho.game.assist_controller import AssistController
from guesswho.language.parsing import parse_question
from guesswho.rules import Rules
from guesswho.solver.answer_log import Reply
from guesswho.solver.duel.moves import Guess

CLASSIC = load_board()
MARIA = Guess(CLASSIC.character("Maria"))


def answer(controller, question, said_yes):
    controller.enter_question(question)
    controller.reply(Reply.of(said_yes))


def down_to_maria(rules=Rules.OFFICIAL):
    controller = AssistController(Assist(CLASSIC), rules)
    for text, said_yes in (("hat", True), ("bald", False), ("earrings", True)):
        answer(controller, parse_question(CLASSIC, text), said_yes)
    return controller


def test_a_guess_depends_on_the_answers_that_alone_ruled_somebody_out():
    check = down_to_maria().check(MARIA)
    assert [str(each.question) for each in check.decisive_answers] == ["hat", "earrings"]


@pytest.mark.parametrize("agrees", [True, False])
def test_one_confirming_question_comes_before_the_guess(agrees):
    controller = down_to_maria()
    question = controller.check(MARIA).question.question
    marias_answer = contains(who_says_yes(CLASSIC, question), MARIA.character)
    answer(controller, question, marias_answer == agrees)
    assert (controller.assist.greedy_move == MARIA) == agrees
    assert controller.check(MARIA).question is None


@pytest.mark.parametrize(("their_count", "confirms"), [(1, False), (2, False), (3, True)])
def test_there_is_no_confirming_when_the_opponent_is_about_to_win(their_count, confirms):
    controller = down_to_maria()
    controller.history = (replace(controller.assist, opponent_left=their_count),)
    assert bool(controller.check(MARIA).question) == confirms


def test_a_guess_that_cannot_lose_is_not_checked():
    assert down_to_maria(Rules.CASUAL).check(MARIA) is None
