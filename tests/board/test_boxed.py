import json
from dataclasses import replace
from functools import cache
from importlib.resources import files
from itertools import combinations, compress
from zlib import crc32

import pytest

from guesswho import load_board
from guesswho.board.question import TraitTest
from guesswho.game.added_characters import add_character, with_added_characters
from guesswho.solver.belief import Answer, Belief
from guesswho.tables.table import Kind

BOX = files("guesswho.board") / "boxed"


@cache
def boxed(name):
    return load_board(BOX / f"{name}.yaml")


def animals_with(trait):
    board = boxed("animals")
    return set(compress(board.names, board.trait_named[trait].values))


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
        *[("bird", each) for each in ("beak", "two_legs", "warm_blooded", "tail", "backbone")],
        *[("fish", each) for each in ("gills", "underwater", "tail", "backbone")],
        *[("mammal", each) for each in ("warm_blooded", "backbone", "eyes")],
        *[(each, "mammal") for each in ("paws", "primate", "rodent", "marsupial", "mane", "ears")],
        *[(each, "tail") for each in ("long_tail", "bushy_tail", "curly_tail")],
        *[(each, "legs") for each in ("two_legs", "many_legs", "long_legs", "walks", "paws")],
        *[(each, "eats_animals") for each in ("eats_fish", "hunts", "bird_of_prey")],
        *[(each, "eats_plants") for each in ("eats_leaves", "eats_fruit", "eats_seeds")],
        *[(each, "bright") for each in ("red", "orange")],
        ("reptile", "scales"),
        ("insect", "six_legs"),
        ("arachnid", "eight_legs"),
        ("marsupial", "pouch"),
        ("ape", "primate"),
        ("big_cat", "cat_family"),
        ("big_ears", "ears"),
        ("sharp_teeth", "teeth"),
        ("big_teeth", "teeth"),
        ("stings", "venomous"),
        ("runs", "walks"),
        ("underwater", "swims"),
        ("safari", "in Africa"),
        ("in Britain", "in Europe"),
        ("in Antarctica", "cold_places"),
        ("bigger than a car", "bigger than a horse"),
        ("bigger than a horse", "bigger than a person"),
        ("bigger than a person", "bigger than a dog"),
        ("bigger than a dog", "big"),
        ("big", "bigger than a mouse"),
    ],
)
def test_the_animals_answers_agree_with_one_another(trait, implied):
    assert animals_with(trait) - animals_with(implied) == set()


@pytest.mark.parametrize(
    "traits",
    [
        ("mammal", "bird", "reptile", "fish", "amphibian", "insect", "arachnid", "crustacean"),
        ("cat_family", "dog_family", "bear_family", "horse_family", "primate", "rodent", "whale"),
        ("two_legs", "four_legs", "six_legs", "eight_legs"),
        ("fish", "furry"),
        ("beak", "teeth"),
        ("paws", "hooves", "hands"),
        ("fast", "slow"),
        ("herbivore", "omnivore"),
        ("herbivore", "eats_animals"),
        ("herbivore", "eats_insects"),
        ("gills", "warm_blooded"),
        ("insect", "backbone"),
    ],
)
def test_no_animal_has_two_traits_that_exclude_each_other(traits):
    for one, other in combinations(traits, 2):
        assert animals_with(one) & animals_with(other) == set()


def test_every_animal_eats_something_and_lives_somewhere():
    everyone = set(boxed("animals"))
    assert animals_with("eats_plants") | animals_with("eats_animals") == everyone
    assert animals_with("on land") | animals_with("underwater") == everyone


def test_the_released_animals_and_traits_are_unchanged():
    board = boxed("animals")
    released = [
        board.names,
        [(each.name, each.ask, each.also, each.values) for each in board.traits[:47]],
    ]
    assert crc32(json.dumps(released).encode()) == 1861396057


def test_a_stored_copy_from_before_the_new_traits_keeps_its_added_animal():
    board = boxed("animals")
    released = replace(board, traits=board.traits[:47])
    add_character(
        released, "Unicorn", Belief(released, answers=(Answer(TraitTest("horns"), True),))
    )
    extended = with_added_characters(board)
    assert extended.names == (*board.names, "Unicorn")
    assert extended["Unicorn"]["horns"]
    assert extended["Elephant"]["trunk"]
    assert extended.trait_named["trunk"].cells[-1] == "?"
    add_character(board, "Dodo", Belief(board, answers=(Answer(TraitTest("in Africa"), True),)))
    extended = with_added_characters(board)
    assert extended.names[-2:] == ("Unicorn", "Dodo")
    assert extended["Dodo"]["in Africa"]


def test_the_boards_say_where_their_facts_come_from():
    assert "model-labelled" in (BOX / "animals.yaml").read_text()
    credit = (BOX / "2018.yaml").read_text()
    assert "Lefteris Souflas" in credit
    assert "not checked against the cards" in credit
