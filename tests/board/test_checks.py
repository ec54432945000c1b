import pytest

from guesswho.board.board import Board, Trait
from guesswho.board.checks import advice_for_twins, findings
from guesswho.board.load import load_board
from guesswho.tables.table import Kind


def board_of(*traits):
    return Board("Test", tuple(f"card {n}" for n in range(len(traits[0].values))), traits)


def test_the_classic_board_has_no_findings():
    assert findings(load_board()) == []


@pytest.mark.parametrize(
    ("usual", "rare", "is_typo"),
    [
        ("blond", "blonde", True),
        ("grey", "gray", True),
        ("brown", "borwn", True),
        ("male", "male.", True),
        ("male", "female", False),
        ("cat", "bat", False),
        ("year 1", "year 2", False),
        ("AB", "A", False),
    ],
)
def test_a_rare_label_one_slip_from_a_usual_one_is_a_likely_typo(usual, rare, is_typo):
    found = findings(board_of(Trait("coat", Kind.CATEGORY, (usual, usual, usual, rare))))
    expected = f"In 'coat', only card 3 has {rare!r}, and 3 have {usual!r}. Is it a typo?"
    assert found == [expected] * is_typo


def test_a_mistyped_flag_is_a_likely_typo():
    usual = Trait("whiskers", Kind.FLAG, (True, True, True, False))
    rare = Trait("wiskers", Kind.FLAG, (False, False, False, True))
    assert "'wiskers', and 3 have 'whiskers'" in findings(board_of(usual, rare))[0]


@pytest.mark.parametrize(
    ("kind", "values", "is_idle"),
    [
        (Kind.FLAG, (False, None), True),
        (Kind.FLAG, (True, None), False),
        (Kind.NUMBER, (2, 2), True),
        (Kind.NUMBER, (2, None), False),
        (Kind.CATEGORY, ("red", "red"), True),
        (Kind.LIST, (("a", "b"), ("b", "a")), True),
        (Kind.LIST, (("a",), ()), False),
    ],
)
def test_a_trait_that_splits_nothing_is_reported(kind, values, is_idle):
    found = findings(board_of(Trait("it", kind, values)))
    assert any("tells nobody apart" in finding for finding in found) == is_idle


def test_gaps_are_listed_and_offered_as_a_way_to_part_twins():
    board = board_of(Trait("legs", Kind.NUMBER, (2, None, None, None)))
    assert "'legs' has no value for card 1, card 2 and card 3" in findings(board)[0]
    advice = advice_for_twins(board, board.twins[0])
    assert advice == "Add 2 yes/no traits on which they differ, or fill in their legs."
