"""What a word or a comparison of the grammar means on a board, and what to say if nothing."""

import math
from collections.abc import Collection, Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from guesswho.board.board import NAME, Board, Trait, per_board
from guesswho.board.question import Not, Question, TraitTest
from guesswho.errors import AmbiguousQuestionError, QuestionError
from guesswho.language.phrasing import phrase_briefly
from guesswho.tables.table import Kind
from guesswho.text import fold, listed, nearest

MOST_NESTING = 50
YES, NO = ("yes", "y", "true", "1"), ("no", "n", "false", "0")
_LABELS_TO_SUGGEST = 200  # for each trait
_MOST_TO_COMPARE = 250  # comparing a slip with more words would be slow


class Reading(NamedTuple):
    question: Question
    is_literal: bool  # if not, show how it was understood


def check_nesting(depth: int) -> None:
    if depth > MOST_NESTING:
        raise QuestionError(f"A question may nest {MOST_NESTING} deep; this goes deeper.")


def trait_called(board: Board, words: str) -> Trait | None:
    key = fold(words)
    return next((trait for trait in board.traits if fold(trait.name) == key), None)


def look_up_word(board: Board, word: str) -> TraitTest | None:
    """A flag, a label or a name, spelt as the board spells it."""
    trait, key = trait_called(board, word), fold(word)
    if trait and trait.kind is Kind.FLAG:
        return TraitTest(trait.name)  # before all else, since this is a canonical form
    having = (each for each in board.traits if key in each.label_by_key)
    found = [TraitTest(each.name, "=", each.label_by_key[key]) for each in having]
    if key in board.character_by_key:
        found.append(TraitTest(NAME, "=", board.names[board.character_by_key[key]]))
    if len(found) > 1:
        raise ambiguous(word, found)
    return found[0] if found else None


def look_up_comparison(board: Board, left: str, relation: str, right: str) -> Question:
    if relation == "!=":
        return Not(look_up_comparison(board, left, "=", right))
    relation = "=" if relation in ("==", ":") else relation
    if fold(left) == NAME:
        if relation == "=" or fold(right) in board.character_by_key:
            right = board.names[board.character(right)]
        return TraitTest(NAME, relation, right)
    trait = trait_called(board, left)
    if trait is None:
        names = [each.name for each in board.traits]
        close = nearest(left, [*names, NAME])
        advice = f"Did you mean {listed(close, 'or')}?" if close else f"It has {listed(names)}."
        raise QuestionError(f"This board has no trait {left!r}. {advice}")
    if trait.kind is Kind.NUMBER:
        if (number := number_in(right)) is None:
            raise QuestionError(f"{trait.name!r} takes a number such as 12 or 1.5, not {right!r}.")
        return TraitTest(trait.name, relation, number)
    if relation != "=":
        raise QuestionError(f"{trait.name!r} is not a number, so {relation} does not apply to it.")
    if trait.kind is Kind.FLAG:
        if fold(right) not in YES + NO:
            raise QuestionError(f"{trait.name!r} is yes or no, not {right!r}.")
        return TraitTest(trait.name) if fold(right) in YES else Not(TraitTest(trait.name))
    if fold(right) not in trait.label_by_key:
        close, labels = nearest(right, trait.holders), list(trait.holders)
        advice = f"Did you mean {listed(close, 'or')}?" if close else f"It has {listed(labels)}."
        raise QuestionError(f"{trait.name!r} has no value {right!r}. {advice}")
    return TraitTest(trait.name, "=", trait.label_by_key[fold(right)])


def number_in(text: str) -> float | None:
    for read in (int, float):
        try:
            number = read(text)
        except ValueError:
            continue
        if isinstance(number, int) or math.isfinite(number):
            return number
    return None


def ambiguous(phrase: str, questions: Sequence[Question]) -> AmbiguousQuestionError:
    choices = listed(list(map(str, questions)), "or", most=8)
    return AmbiguousQuestionError(f"{phrase!r} could mean {choices}. Say which.")


def unknown(board: Board, phrase: str, gist: str) -> QuestionError:
    return QuestionError(f"This board has no trait or name {phrase!r}.{_advice(board, gist)}")


def examples(trait: Trait) -> Iterator[TraitTest]:
    if trait.kind is Kind.FLAG:
        yield TraitTest(trait.name)
    elif trait.kind is Kind.NUMBER:
        numbers = sorted(value for value in trait.values if isinstance(value, int | float))
        yield TraitTest(trait.name, ">", numbers[len(numbers) // 2] if numbers else 0)
    for label in islice(trait.holders, _LABELS_TO_SUGGEST):
        yield TraitTest(trait.name, "=", label)


def _advice(board: Board, gist: str) -> str:
    meant = _suggestions(board)
    words: Collection[str] = meant
    if len(words) > _MOST_TO_COMPARE:
        words = [word for word in words if word.startswith(gist[:2])][:_MOST_TO_COMPARE]
    if close := list(dict.fromkeys(str(meant[word]) for word in nearest(gist, words))):
        return f" Did you mean {listed(close, 'or')}?"
    traits = [trait.name for trait in board.traits]
    return f" Its traits are {listed(traits)}." if traits else ""


@per_board
def _suggestions(board: Board) -> dict[str, TraitTest]:
    names = board.character_by_key.items()
    meant = {key: TraitTest(NAME, "=", board.names[character]) for key, character in names}
    for test in (test for trait in board.traits for test in examples(trait)):
        label = test.value if test.relation == "=" else test.trait
        meant |= dict.fromkeys([fold(str(label)), fold(phrase_briefly(board, test))], test)
    return meant
