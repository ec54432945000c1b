import pickle

import pytest

from guesswho import load_board
from guesswho.errors import QuestionError
from guesswho.language.parsing import parse_question
from guesswho.tables.table import Kind
from tests.made_boards import CLASSIC, board_of

ANIMALS = load_board("animals")


def refusal(board, typed):
    with pytest.raises(QuestionError) as caught:
        parse_question(board, typed)
    return caught.value


def test_a_refusal_offers_the_nearest_question_in_words_and_as_data():
    error = refusal(ANIMALS, "does it have big wings")
    assert error.problem == "I can't answer that on this board."
    assert str(error).startswith(f"{error.problem} You could ask: Does it have wings?")
    assert str(error.suggestions[0]) == "wings"
    assert pickle.loads(pickle.dumps(error)).suggestions == error.suggestions


def test_a_suggestion_that_drops_an_unknown_word_says_so():
    board = board_of(["Luc", "Zoé"], lunettes=(Kind.FLAG, [True, False]))
    error = refusal(board, "sans lunettes")
    assert "I don't know the word “sans”." in error.problem
    assert list(map(str, error.suggestions)) == ["lunettes"]


def test_a_value_that_no_card_has_is_refused_in_a_proper_sentence():
    board = board_of(["Ann", "Bob"], gender=(Kind.CATEGORY, ["female", None]))
    error = refusal(board, "is it a man")
    assert error.problem == "This board does not say that anyone is male."
    assert list(map(str, error.suggestions)) == ["gender=female"]


def test_a_guess_is_offered_only_for_something_like_a_name():
    assert str(refusal(CLASSIC, "is it Hermann").suggestions[0]) == "name=Herman"
    offered = refusal(ANIMALS, "is it bigger than a lion").suggestions
    assert offered
    assert all(test.trait != "name" for test in offered)


def test_with_nothing_near_the_first_traits_serve_as_examples():
    offered = refusal(ANIMALS, "qqq").suggestions
    assert list(map(str, offered)) == ["mammal", "bird", "reptile"]


@pytest.mark.parametrize("typed", ["where does it live", "how many legs does it have?"])
def test_an_open_question_is_told_that_it_needs_a_yes_or_a_no(typed):
    assert refusal(ANIMALS, typed).problem == "That is not a yes-or-no question."
