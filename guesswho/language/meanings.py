"""Maps a board's traits and labels onto the lexicon's meanings, which do not depend on wording.

For example, `Sex: F`, `Man: 0` and `gender: girl` all mean `Meaning("gender", "female")`.
"""

from collections.abc import Iterator, Mapping

from guesswho.board.board import Board, Trait, per_board
from guesswho.board.question import Not, Question, TraitTest
from guesswho.language.lexicon import (
    Meaning,
    attributes,
    attributes_named,
    meanings_of,
    word_class,
)
from guesswho.language.spelling import stem, stems
from guesswho.tables.table import Kind
from guesswho.text import fold

NONE_LABELS = ("none", "no", "nothing")
# Under these headings, a label describes the character by itself. `accessories: glasses` means that
# they wear glasses, whereas `likes: hats` says nothing about their looks.
_CATCH_ALL_HEADINGS = frozenset(
    stems("accessories features traits tags attributes extras looks wears has")
)
_OTHER_GENDER = {
    Meaning("gender", "male"): Meaning("gender", "female"),
    Meaning("gender", "female"): Meaning("gender", "male"),
}


def questions_with_meaning(board: Board, meaning: Meaning) -> list[Question]:
    """Return the board's questions to which a yes implies the given fact, such as blue eyes."""
    return [question for question, meant in board_meanings(board).items() if meaning in meant]


@per_board
def board_meanings(board: Board) -> Mapping[Question, tuple[Meaning, ...]]:
    """Map the board's one-trait tests to the facts about a person's looks that a yes implies.

    For example, the test `Sex=F` maps to `Meaning("gender", "female")`. Only the tests that the
    lexicon recognises are included.
    """
    known: dict[Question, tuple[Meaning, ...]] = {
        test: tuple(meanings)
        for trait in board.traits
        for test, meanings in _trait_meanings(trait)
        if meanings
    }
    # If the only gender on the board is one yes/no trait, then a no means the other gender.
    genders = [
        (test, each) for test, meant in known.items() for each in meant if each in _OTHER_GENDER
    ]
    match genders:
        case [(TraitTest(relation="") as flag, gender)]:
            known[Not(flag)] = (_OTHER_GENDER[gender],)
    return known


def label_meanings(trait: Trait, label: str) -> list[Meaning]:
    """Return the facts implied by having a label: `fair`, under `hair`, means blond hair.

    The list is empty if the trait is not about looks, or if the label is a word like `none`.
    """
    heading = next(filter(attributes_named, _names_for(trait, None)), "")
    if fold(label) in NONE_LABELS or not (heading or _is_catch_all(trait)):
        return []
    for words in _names_for(trait, label):
        if meanings := meanings_of(f"{words} {heading}") or meanings_of(words):
            return _with_entailments(meanings)
    if fold(label).replace(" ", "-") in word_class("absent"):
        return []
    # An unfamiliar label still shows that the thing is there: `hat: fez` means a hat.
    things = (each.name for each in attributes_named(heading) if each.bare_phrase)
    return _with_entailments([Meaning(name, fold(label)) for name in things])


def _trait_meanings(trait: Trait) -> Iterator[tuple[TraitTest, list[Meaning]]]:
    """Yield each question about a trait, with the facts about looks that a yes implies."""
    headings = _names_for(trait, None)
    if trait.kind is Kind.FLAG:
        meanings: list[Meaning] = next(filter(None, map(meanings_of, headings)), [])
        yield TraitTest(trait.name), _with_entailments(meanings)
    elif any(map(attributes_named, headings)) or _is_catch_all(trait):
        for label in trait.holders:
            yield TraitTest(trait.name, "=", label), label_meanings(trait, label)


def _names_for(trait: Trait, label: str | None) -> list[str]:
    """Return a trait's value with its synonyms. If `label` is None, do so for the trait's name."""
    return [label or trait.name, *(each.word for each in trait.also if each.label == label)]


def _is_catch_all(trait: Trait) -> bool:
    """Return whether a trait has a general heading like `accessories`, whose labels stand alone."""
    return stem(fold(trait.name)) in _CATCH_ALL_HEADINGS


def _with_entailments(meanings: list[Meaning]) -> list[Meaning]:
    """Return the facts and the more general facts that they imply: round glasses imply glasses."""
    things = [Meaning(name) for name, value in meanings if value and attributes()[name].bare_phrase]
    return meanings + things
