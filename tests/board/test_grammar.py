"""The formal grammar alone. tests/language/test_parsing.py tests it together with English."""

import pytest

from guesswho.board.grammar import UnknownWordError, parse_formal, parse_single_test
from guesswho.board.question import And, Not, Or, TraitTest
from guesswho.tables.table import Kind
from tests.made_boards import CLASSIC, board_of


def test_the_grammar_builds_a_question_in_the_boards_own_spelling():
    question = parse_formal(CLASSIC, "not HAT and (Hair = RED or bill)")
    choice = Or((TraitTest("hair", "=", "red"), TraitTest("name", "=", "Bill")))
    assert question == And((Not(TraitTest("hat")), choice))


@pytest.mark.parametrize("text", ["specs", "glases", "red hair", "is he bald"])
def test_the_grammar_knows_no_english(text):
    with pytest.raises(UnknownWordError):
        parse_formal(CLASSIC, text)


def test_a_single_test_needs_no_quotes():
    board = board_of(["Rex", "frog (2)"], coat=(Kind.CATEGORY, ["salt and pepper", "green"]))
    assert parse_single_test(board, "salt and pepper") == TraitTest("coat", "=", "salt and pepper")
    assert parse_single_test(board, "name=frog (2)") == TraitTest("name", "=", "frog (2)")
    assert parse_single_test(board, "green or Rex") is None
