import pytest

from guesswho import load_board
from guesswho.board.question import who_says_yes
from guesswho.board.sets import contains
from guesswho.language.lexicon import Meaning, meanings_of
from guesswho.language.meanings import board_meanings


def truths(heading, first, second):
    board = load_board([{"name": "Ann", heading: first}, {"name": "Bo", heading: second}])
    return {
        meaning
        for question, meanings in board_meanings(board).items()
        if contains(who_says_yes(board, question), 0)
        for meaning in meanings
    }


@pytest.mark.parametrize(
    "column", [("Sex", "F", "M"), ("Man", 0, 1), ("gender", "girl", "boy"), ("is_female", 1, 0)]
)
def test_a_woman_is_one_thing_however_she_is_written(column):
    assert truths(*column) == {Meaning("gender", "female")}


@pytest.mark.parametrize(
    "column", [("Blonde_Hair", 1, 0), ("hair", "blond", "red"), ("hairColor", "FAIR", "RED")]
)
def test_a_flag_and_a_label_can_be_one_thing(column):
    assert truths(*column) == {Meaning("hair colour", "blond")}


def test_a_label_speaks_for_itself_only_under_a_heading_about_looks():
    assert truths("accessories", "specs", "hat") == {Meaning("glasses")}
    assert truths("likes", "specs", "hat") == set()


def test_any_kind_of_hat_is_a_hat_but_none():
    assert Meaning("hat") in truths("hat type", "fez", "bowler")
    assert truths("hat type", "none", "bowler") == set()


def test_a_phrase_means_all_its_words_or_nothing():
    assert meanings_of("long fair hair") == [("hair style", "long"), ("hair colour", "blond")]
    assert meanings_of("long greasy hair") == []
