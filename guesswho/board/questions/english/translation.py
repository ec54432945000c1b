"""A phrase that is not in the board's own words, put into them through the lexicon."""

from collections.abc import Sequence

from guesswho.board.board import Board
from guesswho.board.questions.english.phrasebook import Phrasebook
from guesswho.board.questions.english.tokens import FILLER, HAVE, content
from guesswho.board.questions.lexicon import (
    Meaning,
    features,
    features_called,
    meanings_of,
    opposite_of,
)
from guesswho.board.questions.lookup import ambiguous
from guesswho.board.questions.meanings import board_meanings, questions_meaning
from guesswho.board.questions.question import (
    Question,
    TraitTest,
    all_of,
    any_of,
    opposite,
    tests_in,
    who_says_yes,
)
from guesswho.board.questions.spelling import stem


def translated(book: Phrasebook, words: Sequence[str]) -> Question | None:
    needed = ("on", "colour")  # padding elsewhere, but not in `hair on face` or `two colour hair`
    gist = [
        word
        for word in words
        if stem(word) in needed or not (word in FILLER or book.is_a_subject(word))
    ]
    for text in (" ".join(gist), " ".join(content(gist))):
        is_only_a_heading = features_called(text) and HAVE.isdisjoint(
            words
        )  # `hair`, not `has hair`
        if (denied := opposite_of(text)) and not is_only_a_heading:
            question = _question_for(book.board, denied, text)
            return question and opposite(question)
        if meanings := meanings_of(text):
            parts = [part for each in meanings if (part := _question_for(book.board, each, text))]
            has_one_of_each = len(parts) == len(meanings) == len(dict(meanings))
            return all_of(parts) if has_one_of_each else None
    return None


def _question_for(board: Board, meaning: Meaning, typed: str) -> Question | None:
    """The board's question for it; or for its opposite, what it covers, or the nearest value."""
    if questions := _asking(board, meaning):
        if len({test.trait for each in questions for test in tests_in(each)}) == 1:
            return any_of(questions)
        if len({who_says_yes(board, each) for each in questions}) > 1:
            raise ambiguous(typed, questions)
        return questions[0]
    feature = features()[meaning.feature]
    if unlike := feature.unlike.get(meaning.value):
        match _asking(board, Meaning(feature.name, unlike)):
            case [TraitTest(relation="") as flag]:
                return opposite(flag)
    stand_ins = feature.covers.get(meaning.value) or feature.near.get(meaning.value)
    parts = []
    for word in stand_ins.split(", ") if stand_ins else ():
        other = Meaning(feature.name, word) if meaning.value else Meaning(word)
        if _asking(board, other) and (part := _question_for(board, other, typed)):
            parts.append(part)
    return any_of(parts) if parts else None


def _asking(board: Board, meaning: Meaning) -> list[Question]:
    """A flag for red hats does not say who has a hat, though `hat: red` and its fellows do."""
    questions = questions_meaning(board, meaning)
    if exact := [each for each in questions if len(board_meanings(board)[each]) == 1]:
        return exact
    return [each for each in questions if meaning.value or next(tests_in(each)).relation]
