from copy import copy

import pytest

from guesswho.board.load import load_board
from guesswho.board.question import who_says_yes
from guesswho.board.sets import contains
from guesswho.errors import GuessWhoError
from guesswho.game.assist import Assist
from guesswho.game.assist_controller import AdviceSource, AssistController, AssistPhase
from guesswho.language.parsing import parse_question
from guesswho.rules import Rules
from guesswho.solver.answer_log import Reply
from guesswho.solver.duel.moves import Guess

BOARD = load_board()


@pytest.fixture
def controller():
    return AssistController(Assist(BOARD), Rules.OFFICIAL)


def enter(controller, text, reply=None, theirs=False):
    controller.start_question(theirs)
    controller.enter_question(parse_question(BOARD, text))
    if reply:
        assert controller.phase is AssistPhase.REPLYING
        controller.reply(reply)


def standing(controller):
    return controller.assist.belief.candidates.bit_count()


def test_true_answers_find_the_secret_and_a_restart_can_be_undone(controller):
    herman = BOARD.character("Herman")
    assert not controller.undo()
    while controller.advice_source is AdviceSource.GREEDY:
        controller.propose(controller.assist.greedy_move)
        says_yes = contains(who_says_yes(BOARD, controller.question), herman)
        controller.reply(Reply.YES if says_yes else Reply.NO)
    assert (controller.advice_source, controller.assist.found) == (AdviceSource.NONE, herman)
    controller.restart()
    assert standing(controller) == 24
    assert controller.undo()
    assert controller.assist.found == herman


def test_an_earlier_answer_can_be_changed_or_removed(controller):
    assert not controller.start_changing()
    enter(controller, "hat", Reply.YES)
    assert standing(controller) == 5
    assert controller.start_changing()
    controller.selected = 0
    controller.reply(Reply.NO)
    assert standing(controller) == 19
    controller.start_changing()
    controller.selected = 0
    controller.remove_answer()
    assert (controller.phase, standing(controller)) == (AssistPhase.PROPOSING, 24)


@pytest.mark.parametrize("typed", ["0", "99", "-1", "two", "²"])
def test_an_impossible_count_is_refused_and_changes_nothing(controller, typed):
    controller.start_count()
    with pytest.raises(GuessWhoError, match="from 1 to 24"):
        controller.enter_count(typed)
    assert (controller.phase, len(controller.history)) == (AssistPhase.COUNTING, 1)


def test_the_source_of_advice_follows_what_is_known_of_the_opponent(controller):
    controller.start_count()
    controller.enter_count(" 1 ")
    assert controller.advice_source is AdviceSource.DUEL
    controller.toggle_master()
    assert controller.advice_source is AdviceSource.MASTER
    controller.propose(Guess(0))
    controller.reply(Reply.NO)
    assert controller.advice_source is AdviceSource.AFTER_LOSS
    controller.toggle_master()
    controller.start_count()
    controller.enter_count("")
    assert controller.advice_source is AdviceSource.GREEDY


def test_the_players_own_card_answers_the_opponent(controller):
    controller.start_picking()
    controller.pick_own_card(BOARD.character("Alfred"))
    enter(controller, "moustache", theirs=True)
    (entry,) = controller.assist.entries
    assert (entry.reply, entry.theirs, standing(controller)) == (Reply.YES, True, 23)
    assert (controller.phase, controller.is_theirs) == (AssistPhase.PROPOSING, False)
    controller.start_picking()
    controller.forget_own_card()
    enter(controller, "hat", Reply.NO, theirs=True)
    assert standing(controller) == 24


def test_a_reply_is_not_recorded_for_a_proposal_that_was_abandoned(controller):
    controller.propose(controller.assist.greedy_move)
    controller.start_count()
    assert controller.allows("back")
    assert not controller.allows("reply")
    controller.back()
    controller.reply(Reply.YES)
    assert not controller.assist.entries


def test_a_copy_is_a_snapshot(controller):
    snapshot = copy(controller)
    enter(controller, "hat", Reply.YES)
    assert (standing(snapshot), standing(controller)) == (24, 5)
