from random import Random

import pytest

from guesswho.board.vocabulary import Vocabulary, VocabularyKind
from guesswho.errors import ContradictionError
from guesswho.language.parsing import parse_question
from guesswho.solver.belief import Answer, Belief
from tests.made_boards import CLASSIC


def answer(text, said_yes=True):
    return Answer(parse_question(CLASSIC, text), said_yes)


def fitting(board, answers):
    return Belief(board, answers=tuple(answers)).candidates


def candidates_after(board, answers, own_card=None):
    return Belief(board, answers=tuple(answers), own_card=own_card).checked().candidates


def test_answers_leave_those_who_fit_them_all():
    left = candidates_after(CLASSIC, [answer("glasses"), answer("bald", False)])
    assert CLASSIC.names_in(left) == ("Claire", "Joe", "Paul")


def test_with_one_deck_your_own_card_is_out():
    left = candidates_after(CLASSIC, [answer("glasses and bald")], CLASSIC.character("Sam"))
    assert CLASSIC.names_in(left) == ("Tom",)


def test_a_question_that_nobody_answers_so_is_named_alone():
    with pytest.raises(ContradictionError, match="answers yes to 'hat and bald'"):
        candidates_after(CLASSIC, [answer("male"), answer("hat and bald")])


def test_the_answers_named_conflict_and_each_of_them_is_needed():
    tests = [test for test, _ in Vocabulary(CLASSIC, VocabularyKind.SINGLE).tests(CLASSIC.everyone)]
    random, conflicts = Random(0), 0
    for _ in range(100):
        answers = [Answer(test, random.random() < 0.4) for test in random.choices(tests, k=8)]
        if fitting(CLASSIC, answers):
            continue
        with pytest.raises(ContradictionError) as caught:
            candidates_after(CLASSIC, answers)
        named = {each for each in answers if str(each) in str(caught.value)}
        assert not fitting(CLASSIC, named)
        assert all(fitting(CLASSIC, named - {each}) for each in named)
        conflicts += 1
    assert conflicts > 50
