from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from threading import Barrier

import pytest

from guesswho.board.board import Trait
from guesswho.board.load import load_board
from guesswho.board.sets import contains
from guesswho.errors import GuessWhoError
from guesswho.game.added_characters import (
    add_character,
    checked_character_name,
    copy_path,
    with_added_characters,
)
from guesswho.language.parsing import parse_question
from guesswho.solver.belief import Belief
from guesswho.tables.table import Kind
from tests.made_boards import ODD_NAMES, board_of

PETS = board_of(
    ["Dog", "Hen", "Ant"],
    furry=(Kind.FLAG, [True, False, False]),
    loud=(Kind.FLAG, [True, True, False]),
    legs=(Kind.NUMBER, [4, 2, 6]),
    home=(Kind.CATEGORY, ["house", "farm", "soil"]),
    eats=(Kind.LIST, [("meat",), ("seed", "meat"), ("seed",)]),
)


def knowing(board, yes=(), no=()):
    known = Belief(board, mistakes=0.1)
    for text in (*yes, *no):
        known = known.update(parse_question(board, text), text in yes)
    return known


def test_a_newcomer_gives_the_answers_given_and_the_rest_is_unknown():
    known = knowing(PETS, ["legs>2", "eats=seed"], ["furry", "legs>4", "home=house", "home=soil"])
    add_character(PETS, "Newt", known.update(parse_question(PETS, "name=Dog"), False))
    board = with_added_characters(PETS)
    assert board["Newt"] == {
        "furry": False,
        "loud": None,
        "legs": 4,
        "home": "farm",
        "eats": ("seed",),
    }
    assert [trait.name for trait in board.traits if contains(trait.unknown, 3)] == ["loud"]
    assert load_board(copy_path(PETS)) == board


def test_newcomers_add_up_under_any_name_and_outlast_an_edit_of_the_board():
    board = replace(PETS, prior=Trait("seen", Kind.NUMBER, (5, 2, 1)))
    for name in ODD_NAMES:
        add_character(board, name, knowing(board, ["furry"]))
    edited = replace(board, traits=(board.traits[0], Trait("new", Kind.FLAG, (True,) * 3)))
    joined = with_added_characters(edited)
    assert joined.names == (*PETS.names, *ODD_NAMES)
    assert (joined["007"], joined.prior.values[-1]) == ({"furry": True, "new": None}, 2)
    assert len(with_added_characters(replace(PETS, name="Other"))) == 3


def test_a_damaged_copy_is_not_written_over():
    path = add_character(PETS, "Newt", knowing(PETS))
    path.write_text("{[", encoding="utf-8")
    with pytest.raises(GuessWhoError):
        add_character(PETS, "Toad", knowing(PETS))
    assert path.read_text(encoding="utf-8") == "{["


def test_a_typed_name_is_matched_to_the_board():
    typed = ["dog", " a  Hen", "ants", "sea  horse"]
    assert [checked_character_name(each, PETS) for each in typed] == [
        "Dog",
        "Hen",
        "Ant",
        "sea horse",
    ]
    with pytest.raises(GuessWhoError):
        checked_character_name(" - ", PETS)


def test_characters_added_at_the_same_moment_are_all_kept():
    names = [f"Newt {number}" for number in range(6)]
    together = Barrier(len(names))

    def add(name):
        together.wait()
        add_character(PETS, name, knowing(PETS, ["furry"]))

    with ThreadPoolExecutor(len(names)) as windows:
        list(windows.map(add, names))
    assert sorted(with_added_characters(PETS).names[len(PETS) :]) == names
