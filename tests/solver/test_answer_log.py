import pytest

from guesswho import Questioner, load_board
from guesswho.game.assist import Assist
from guesswho.language.parsing import parse_question
from guesswho.solver.answer_log import AnswerLog, Entry, Reply
from guesswho.solver.belief import Belief

BOARD = load_board()
HAT = Entry(parse_question(BOARD, "hat"), Reply.YES)
BALD = Entry(parse_question(BOARD, "bald"), Reply.NO)


def test_a_repeated_answer_is_more_evidence_unless_it_replaces_the_first():
    once, prior = AnswerLog().add(HAT), Belief(BOARD, mistakes=0.1)
    maria = 1 << BOARD.character("Maria")  # Five of the 24 wear a hat, and she is one.
    twice = 0.9**2 / (5 * 0.9**2 + 19 * 0.1**2)
    replaced = 0.9 / (5 * 0.9 + 19 * 0.1)
    assert once.add(HAT).posterior(prior).probability(maria) == pytest.approx(twice)
    assert once.add_or_replace(HAT).posterior(prior).probability(maria) == pytest.approx(replaced)

    questioner = Questioner(BOARD, mistakes=0.1).answer("hat", True).answer("hat", True)
    assist = Assist(BOARD, mistakes=0.1).add_or_replace(HAT).add_or_replace(HAT)
    assert questioner.chances["Maria"] == pytest.approx(twice)
    assert assist.belief.probability(maria) == pytest.approx(replaced)


def test_a_replacement_keeps_its_place_and_leaves_the_opponents_question_alone():
    theirs, corrected = HAT._replace(theirs=True), HAT._replace(reply=Reply.NO)
    log = AnswerLog((theirs, HAT, BALD)).add_or_replace(corrected)
    assert log.entries == (theirs, corrected, BALD)
    assert log.with_reply(1, None).entries == (theirs, BALD)
    assert log.opponents_posterior(Belief(BOARD)).candidates.bit_count() == 5


@pytest.mark.parametrize("reply", Reply)
def test_a_reply_is_rebuilt_from_its_parts(reply):
    assert Reply.of(reply.said_yes, reply.is_hedged) is reply
