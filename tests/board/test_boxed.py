from importlib.resources import files
from itertools import combinations

import pytest

from guesswho import load_board
from guesswho.tables.table import Kind

BOX = files("guesswho.board") / "boxed"


def boxed(name):
    return load_board(BOX / f"{name}.yaml")


@pytest.mark.parametrize("name", ["2018", "animals"])
def test_a_boxed_board_is_clean_and_words_its_own_questions(name):
    board = boxed(name)
    assert not board.warnings
    assert not board.twins
    assert all(trait.ask and len(set(trait.values)) > 1 for trait in board.traits)


def test_the_2018_board_has_the_counts_of_its_source():
    board = boxed("2018")
    counts = {
        trait.name: {label: len(holders) for label, holders in trait.holders.items()}
        or sum(map(bool, trait.values))
        for trait in board.traits
    }
    assert counts == {
        "gender": {"male": 12, "female": 12},
        "hair": {"white": 4, "blond": 3, "brown": 6, "black": 8, "blue": 1, "purple": 1},
        "eyes": {"blue": 5, "green": 6, "brown": 13},
        "bald": 1,
        "two_colour_hair": 4,
        "glasses": 6,
        "hat": 5,
        "beard": 3,
        "moustache": 3,
        "earrings": 7,
        "freckles": 7,
    }


def test_one_wrong_answer_never_makes_another_animal_likelier():
    board = boxed("animals")
    assert len(board) == 100
    assert all(trait.kind is Kind.FLAG for trait in board.traits)
    answers = zip(*(map(bool, trait.values) for trait in board.traits), strict=True)
    distances = (
        sum(a != b for a, b in zip(one, other, strict=True))
        for one, other in combinations(answers, 2)
    )
    assert min(distances) >= 3


@pytest.mark.parametrize(
    ("trait", "implied"),
    [
        ("giant", "huge"),
        ("huge", "big"),
        ("four_legs", "legs"),
        ("hooves", "mammal"),
        ("bird", "lays_eggs"),
        ("insect", "feelers"),
        ("fish", "fins"),
        ("fins", "swims"),
    ],
)
def test_the_animals_answers_agree_with_one_another(trait, implied):
    board = boxed("animals")
    assert [name for name in board if board[name][trait] and not board[name][implied]] == []


def test_the_boards_say_where_their_facts_come_from():
    assert "model-labelled" in (BOX / "animals.yaml").read_text()
    credit = (BOX / "2018.yaml").read_text()
    assert "Lefteris Souflas" in credit
    assert "not checked against the cards" in credit
