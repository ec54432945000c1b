"""What a phrase, such as `red hair` or `height > 170`, means on a board."""

import math
from collections.abc import Iterator
from itertools import islice

from guesswho.board.board import NAME, Board, Trait
from guesswho.board.questions.question import Not, Question, TraitTest
from guesswho.board.questions.wording import brief, sentence
from guesswho.errors import AmbiguousQuestionError, QuestionError
from guesswho.tables.table import Kind
from guesswho.text import fold, listed, nearest

# Dropped from a phrase that means nothing as it stands, so "Do they have a hat?" is `hat`.
_FILLER = {
    "a", "an", "the", "is", "are", "does", "do", "has", "have", "got", "wear", "wears", "wearing",
    "with", "it", "he", "she", "they", "your", "character", "person",
}  # fmt: skip
_YES, _NO = ("yes", "y", "true", "1"), ("no", "n", "false", "0")
_LABELS_TO_SUGGEST = 200  # for each trait; comparing a slip with more would be slow


def trait_called(board: Board, words: str) -> Trait | None:
    key = fold(words)
    return next((trait for trait in board.traits if fold(trait.name) == key), None)


def look_up_phrase(board: Board, phrase: str) -> Question:
    """A flag, a label or a name, if the phrase can mean only one."""
    trait = trait_called(board, phrase)
    if trait and trait.kind is Kind.FLAG:
        return TraitTest(trait.name)  # before all else, since this is a canonical form
    gist = _gist(phrase)
    for meanings in (_meanings(board, fold(phrase)), _meanings(board, gist), _asks(board, gist)):
        found = list(dict.fromkeys(meanings))
        if len(found) > 1:
            choices = listed(list(map(str, found)), "or", most=8)
            raise AmbiguousQuestionError(f"{phrase!r} could mean {choices}. Say which.")
        if found:
            return found[0]
    if trait:
        choices = listed([str(test) for test in islice(_examples(trait), 8)], "or")
        raise QuestionError(f"{trait.name!r} needs a value, as in {choices}.")
    negation, _, rest = gist.partition(" ")
    if negation in ("no", "without") and rest and rest.split(" ")[0] not in ("no", "without"):
        return Not(look_up_phrase(board, rest))
    raise QuestionError(f"This board has no trait or name {phrase!r}.{_advice(board, gist)}")


def look_up_comparison(board: Board, left: str, relation: str, right: str) -> Question:
    if relation == "!=":
        return Not(look_up_comparison(board, left, "=", right))
    relation = "=" if relation == "==" else relation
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
        return TraitTest(trait.name, relation, _number(trait, right))
    if relation != "=":
        raise QuestionError(f"{trait.name!r} is not a number, so {relation} does not apply to it.")
    if trait.kind is Kind.FLAG:
        if fold(right) not in _YES + _NO:
            raise QuestionError(f"{trait.name!r} is yes or no, not {right!r}.")
        return TraitTest(trait.name) if fold(right) in _YES else Not(TraitTest(trait.name))
    if fold(right) not in trait.label_by_key:
        close, labels = nearest(right, trait.holders), list(trait.holders)
        advice = f"Did you mean {listed(close, 'or')}?" if close else f"It has {listed(labels)}."
        raise QuestionError(f"{trait.name!r} has no value {right!r}. {advice}")
    return TraitTest(trait.name, "=", trait.label_by_key[fold(right)])


def _number(trait: Trait, text: str) -> float:
    for read in (int, float):
        try:
            number = read(text)
        except ValueError:
            continue
        if isinstance(number, int) or math.isfinite(number):
            return number
    raise QuestionError(f"{trait.name!r} takes a number such as 12 or 1.5, not {text!r}.")


def _gist(phrase: str) -> str:
    words = (word.strip("?,") for word in fold(phrase).split(" "))
    return " ".join(word for word in words if word and word not in _FILLER)


def _meanings(board: Board, key: str) -> Iterator[TraitTest]:
    words = key.split(" ")
    # A label may come with words of its trait's name on either side: `red hair`, `hair red`.
    cuts = [(words[:cut], words[cut:]) for cut in range(1, len(words))]
    readings = [(words, []), *cuts, *((after, before) for before, after in cuts)]
    for trait in board.traits:
        if trait.kind is Kind.FLAG and key in (fold(trait.name), _gist(trait.name) or None):
            yield TraitTest(trait.name)
        trait_words = set(fold(trait.name).split(" "))
        for label, beside in readings:
            if trait_words.issuperset(beside) and " ".join(label) in trait.label_by_key:
                yield TraitTest(trait.name, "=", trait.label_by_key[" ".join(label)])
    if key in board.character_by_key:
        yield TraitTest(NAME, "=", board.names[board.character_by_key[key]])


def _asks(board: Board, gist: str) -> Iterator[TraitTest]:
    """The tests that the board's own wording puts this way: `man` for `gender=male`."""
    for trait in board.traits:
        if trait.ask and gist and trait.kind is not Kind.NUMBER:
            yield from (test for test in _examples(trait) if _gist(sentence(board, test)) == gist)


def _examples(trait: Trait) -> Iterator[TraitTest]:
    if trait.kind is Kind.FLAG:
        yield TraitTest(trait.name)
    elif trait.kind is Kind.NUMBER:
        numbers = sorted(value for value in trait.values if isinstance(value, int | float))
        yield TraitTest(trait.name, ">", numbers[len(numbers) // 2] if numbers else 0)
    for label in islice(trait.holders, _LABELS_TO_SUGGEST):
        yield TraitTest(trait.name, "=", label)


def _advice(board: Board, gist: str) -> str:
    meant = {name: str(TraitTest(NAME, "=", name)) for name in board.names}
    tests = [test for trait in board.traits for test in _examples(trait)]
    for test in tests:
        label = test.value if test.relation == "=" else test.trait
        meant |= dict.fromkeys([str(label), brief(board, test)], str(test))
    if close := list(dict.fromkeys(meant[word] for word in nearest(gist, meant))):
        return f" Did you mean {listed(close, 'or')}?"
    traits = [trait.name for trait in board.traits]
    return f" Its traits are {listed(traits)}." if traits else ""
