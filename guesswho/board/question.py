"""Questions as immutable expression trees, and their evaluation on a board.

A question is a test of one trait, or a combination of tests with not, and, and or. `str(question)`
gives its canonical form, such as `hat and not hair=red`, which parses back to the same question.
"""

from __future__ import annotations

import operator
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import reduce
from typing import Any, NamedTuple, TypeAlias, cast

from guesswho.board.board import NAME, Board, Trait
from guesswho.board.sets import Character, CharacterSet, set_of, set_where
from guesswho.information import entropy
from guesswho.tables.table import Kind
from guesswho.text import alphabetical, fold

KEYWORDS = ("not", "and", "but", "or")
RELATIONS: dict[str, Callable[[Any, Any], bool]] = {
    "=": operator.eq,
    ">": operator.gt,
    "<": operator.lt,
    ">=": operator.ge,
    "<=": operator.le,
}


@dataclass(frozen=True)
class TraitTest:
    """One comparison of one trait, such as `hat`, `hair=red`, `height>170` or `name<Herman`.

    A test of a yes/no trait has no relation and no value.
    """

    trait: str
    relation: str = ""
    value: str | float = ""

    def __str__(self) -> str:
        joined = self.trait.replace(" ", "_")
        trait = joined if quoted(joined) == joined else quoted(self.trait)
        if not self.relation:
            return trait
        value = quoted(self.value) if isinstance(self.value, str) else self.value
        return f"{trait}{self.relation}{value}"


@dataclass(frozen=True)
class Not:
    """A question whose answer is the opposite of another question's."""

    part: Question

    def __str__(self) -> str:
        return f"not {_bracketed(self.part, And | Or)}"


@dataclass(frozen=True)
class And:
    """A question whose answer is yes when all the questions that it joins get a yes."""

    parts: tuple[Question, ...]

    def __str__(self) -> str:
        return " and ".join(_bracketed(part, And | Or) for part in self.parts)


@dataclass(frozen=True)
class Or:
    """A question whose answer is yes when any of the questions that it joins gets a yes."""

    parts: tuple[Question, ...]

    def __str__(self) -> str:
        return " or ".join(_bracketed(part, Or) for part in self.parts)


Question: TypeAlias = TraitTest | Not | And | Or


def quoted(word: str) -> str:
    """Return a word as it is written in a question: in quotes if it is a keyword or has symbols."""
    if re.fullmatch(r"\w[\w.-]*", word) and fold(word) not in KEYWORDS:
        return word
    return '"' + word.replace("\\", "\\\\").replace('"', '\\"') + '"'


def unquoted(text: str) -> str:
    """Return text without any surrounding quotes, and undo the escapes inside double quotes."""
    if re.fullmatch(r'"(?:[^"\\]|\\.)*"', text):
        return re.sub(r"\\(.)", r"\1", text[1:-1])
    return text[1:-1] if re.fullmatch("'[^']*'|“[^”]*”", text) else text


def _bracketed(question: Question, looser: Any) -> str:
    """Return a question as text, in brackets if its class is among `looser`, such as `And | Or`.

    The caller passes the operators that need brackets when they are nested inside its own.
    """
    return f"({question})" if isinstance(question, looser) else str(question)


def tests_in(question: Question) -> Iterator[TraitTest]:
    """Yield the single-trait tests that a question is made of, from left to right."""
    if isinstance(question, TraitTest):
        yield question
    else:
        for part in (question.part,) if isinstance(question, Not) else question.parts:
            yield from tests_in(part)


def all_of(parts: Sequence[Question]) -> Question:
    """Join questions with "and", flattening nested ones. A single question is returned as it is."""
    flat = [each for part in parts for each in (part.parts if isinstance(part, And) else [part])]
    return And(tuple(flat)) if len(flat) > 1 else flat[0]


def any_of(parts: Sequence[Question]) -> Question:
    """Join questions with "or", flattening nested ones. A single question is returned as it is."""
    flat = [each for part in parts for each in (part.parts if isinstance(part, Or) else [part])]
    return Or(tuple(flat)) if len(flat) > 1 else flat[0]


def negate(question: Question) -> Question:
    """Return the question with the opposite answer, without making a double negative."""
    return question.part if isinstance(question, Not) else Not(question)


def name_test(board: Board, character: Character) -> TraitTest:
    """Return the question "Is it this character?", which is written `name=...`."""
    return TraitTest(NAME, "=", board.names[character])


def is_guess(question: Question) -> bool:
    """Return whether a question is a guess at the secret, which is a bare `name=...` test.

    The negated form is an ordinary question, and is the way to ask about one card without guessing.
    """
    return isinstance(question, TraitTest) and (question.trait, question.relation) == (NAME, "=")


def is_compound(question: Question) -> bool:
    """Return whether a question combines several one-trait tests, as `hat or hair=red` does."""
    return len(list(tests_in(question))) > 1


def trait_tested(board: Board, test: TraitTest) -> Trait:
    """Return the trait that a test such as `hair=red` is about. Do not pass a test of the name.

    A test such as `motile=Variable` or `petals=4-6` asks whether a cell has that very text. For
    such a test, the result is the version of the trait whose cells are plain text, as in the
    board's file.
    """
    trait = board.trait_named[test.trait]
    if trait.written and test.relation and isinstance(test.value, str):
        return trait if test.value in trait.holders else trait.written
    return trait


def who_says_yes(board: Board, question: Question) -> CharacterSet:
    """Return the set of characters for whom the answer to a question is yes.

    This is how a card answers in a duel: a test that could go either way counts as no, and so does
    any test of a missing value. `evidence.py` gives the three-valued answer.
    """
    match question:
        case Not(part):
            return board.everyone ^ who_says_yes(board, part)
        case And(parts):
            return reduce(operator.and_, (who_says_yes(board, part) for part in parts))
        case Or(parts):
            return reduce(operator.or_, (who_says_yes(board, part) for part in parts))
        case TraitTest():
            return _who_passes(board, question)


def _who_passes(board: Board, test: TraitTest) -> CharacterSet:
    """Return the characters who are sure to say yes to one test, such as `hat` or `name<Herman`."""
    if test.trait == NAME:
        related, bound = RELATIONS[test.relation], alphabetical(str(test.value))
        return set_of(who for who, key in enumerate(board.alphabet_keys) if related(key, bound))
    trait = trait_tested(board, test)
    if trait.kind is Kind.FLAG:
        return set_where(trait.values)
    if trait.kind is Kind.NUMBER and trait.possible:
        return trait.ranges.always(test.relation, cast("float", test.value))
    if trait.kind is Kind.NUMBER:
        related, number = RELATIONS[test.relation], test.value
        return set_where([each is not None and related(each, number) for each in trait.values])
    return set_of(trait.holders[str(test.value)]) & ~trait.varying


class Split(NamedTuple):
    """A question, with the candidates who would answer yes to it and those who would answer no."""

    question: Question
    yes: CharacterSet
    no: CharacterSet

    @classmethod
    def of(cls, board: Board, question: Question, candidates: CharacterSet) -> Split:
        """Return the split that a question makes of these candidates."""
        yes = who_says_yes(board, question) & candidates
        return cls(question, yes, candidates ^ yes)

    @property
    def sizes(self) -> tuple[int, int]:
        """The number of candidates who would answer yes, and the number who would answer no."""
        return self.yes.bit_count(), self.no.bit_count()

    @property
    def bits(self) -> float:
        """The question's information gain in bits, if the candidates are equally likely."""
        return entropy(self.sizes)

    def side(self, answer: bool) -> CharacterSet:
        """Return the candidates who remain after this answer."""
        return self.yes if answer else self.no
