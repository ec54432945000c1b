"""A board in the lexicon's terms, where `Sex: F`, `Man: 0` and `gender: girl` are one thing."""

from collections.abc import Iterator, Mapping
from functools import lru_cache

from guesswho.board.board import Board, Trait
from guesswho.board.questions.lexicon import Meaning, features, features_called, meanings_of
from guesswho.board.questions.question import Not, Question, TraitTest, who_says_yes
from guesswho.board.questions.spelling import spaced, stem, stems
from guesswho.board.sets import members
from guesswho.tables.table import Kind
from guesswho.text import fold

NOTHING = ("none", "no", "nothing")
# Headings under which a label speaks for itself: `accessories: glasses`, but not `likes: hats`.
_CATCH_ALLS = frozenset(stems("accessories features traits tags attributes extras looks wears has"))
_OTHER_GENDER = {
    Meaning("gender", "male"): Meaning("gender", "female"),
    Meaning("gender", "female"): Meaning("gender", "male"),
}


def described(board: Board) -> list[set[Meaning]]:
    """What is true of each character."""
    truths: list[set[Meaning]] = [set() for _ in board.names]
    for question, meanings in board_meanings(board).items():
        for character in members(who_says_yes(board, question)):
            truths[character].update(meanings)
    return truths


@lru_cache(maxsize=4)
def board_meanings(board: Board) -> Mapping[Question, tuple[Meaning, ...]]:
    """What a yes means, for each flag and label that the lexicon knows."""
    known: dict[Question, tuple[Meaning, ...]] = {
        test: tuple(meanings)
        for trait in board.traits
        for test, meanings in _trait_meanings(trait)
        if meanings
    }
    genders = [
        (test, each) for test, said in known.items() for each in said if each in _OTHER_GENDER
    ]
    match genders:
        case [(TraitTest(relation="") as flag, gender)]:
            known[Not(flag)] = (_OTHER_GENDER[gender],)
    return known


def _trait_meanings(trait: Trait) -> Iterator[tuple[TraitTest, list[Meaning]]]:
    headings = [spaced(trait.name), *(each.word for each in trait.also if each.label is None)]
    if trait.kind is Kind.FLAG:
        yield TraitTest(trait.name), _implied(next(filter(None, map(meanings_of, headings)), []))
        return
    heading = next(filter(features_called, headings), "")
    if not heading and stem(fold(trait.name)) not in _CATCH_ALLS:
        return
    for label in trait.holders:
        words = [spaced(label), *(each.word for each in trait.also if each.label == label)]
        meanings = next(filter(None, (_label_meanings(heading, each) for each in words)), [])
        yield TraitTest(trait.name, "=", label), _implied(meanings)


def _label_meanings(heading: str, label: str) -> list[Meaning]:
    if fold(label) in NOTHING:
        return []
    if meanings := meanings_of(f"{label} {heading}") or meanings_of(label):
        return meanings
    # Whatever `hat: fez` is, it is a hat.
    return [Meaning(each.name, fold(label)) for each in features_called(heading) if each.thing]


def _implied(meanings: list[Meaning]) -> list[Meaning]:
    """Round glasses are glasses."""
    things = [Meaning(name) for name, value in meanings if value and features()[name].thing]
    return meanings + things
