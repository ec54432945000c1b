"""A board in the lexicon's terms, where `Sex: F`, `Man: 0` and `gender: girl` are one thing."""

from collections.abc import Iterator, Mapping

from guesswho.board.board import Board, Trait, per_board
from guesswho.board.question import Not, Question, TraitTest, who_says_yes
from guesswho.board.sets import members
from guesswho.language.lexicon import (
    Meaning,
    features,
    features_called,
    meanings_of,
    words_of_kind,
)
from guesswho.language.spelling import stem, stems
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


def questions_meaning(board: Board, meaning: Meaning) -> list[Question]:
    return [question for question, said in board_meanings(board).items() if meaning in said]


@per_board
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


def label_meanings(trait: Trait, label: str) -> list[Meaning]:
    heading = next(filter(features_called, _words_for(trait, None)), "")
    if fold(label) in NOTHING or not (heading or _is_a_catch_all(trait)):
        return []
    for words in _words_for(trait, label):
        if meanings := meanings_of(f"{words} {heading}") or meanings_of(words):
            return _implied(meanings)
    if fold(label).replace(" ", "-") in words_of_kind("absent"):
        return []
    # Whatever `hat: fez` is, it is a hat.
    things = (each.name for each in features_called(heading) if each.thing)
    return _implied([Meaning(name, fold(label)) for name in things])


def _trait_meanings(trait: Trait) -> Iterator[tuple[TraitTest, list[Meaning]]]:
    headings = _words_for(trait, None)
    if trait.kind is Kind.FLAG:
        yield TraitTest(trait.name), _implied(next(filter(None, map(meanings_of, headings)), []))
    elif any(map(features_called, headings)) or _is_a_catch_all(trait):
        for label in trait.holders:
            yield TraitTest(trait.name, "=", label), label_meanings(trait, label)


def _words_for(trait: Trait, label: str | None) -> list[str]:
    return [label or trait.name, *(each.word for each in trait.also if each.label == label)]


def _is_a_catch_all(trait: Trait) -> bool:
    return stem(fold(trait.name)) in _CATCH_ALLS


def _implied(meanings: list[Meaning]) -> list[Meaning]:
    """Round glasses are glasses."""
    things = [Meaning(name) for name, value in meanings if value and features()[name].thing]
    return meanings + things
