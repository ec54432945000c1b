"""Questions as values. `str(question)` is the canonical form, which parses back to itself."""

from __future__ import annotations

import operator
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import reduce
from typing import Any, NamedTuple, TypeAlias

from guesswho.board.board import NAME, Board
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
    """`hat`, `hair=red`, `height>170` or `name<Herman`. A flag has no relation and no value."""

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
    part: Question

    def __str__(self) -> str:
        return f"not {_bracketed(self.part, And | Or)}"


@dataclass(frozen=True)
class And:
    parts: tuple[Question, ...]

    def __str__(self) -> str:
        return " and ".join(_bracketed(part, And | Or) for part in self.parts)


@dataclass(frozen=True)
class Or:
    parts: tuple[Question, ...]

    def __str__(self) -> str:
        return " or ".join(_bracketed(part, Or) for part in self.parts)


Question: TypeAlias = TraitTest | Not | And | Or


def quoted(word: str) -> str:
    """The word as a question has to write it: bare if it is plain, else in quotes."""
    if re.fullmatch(r"\w[\w.-]*", word) and fold(word) not in KEYWORDS:
        return word
    return '"' + word.replace("\\", "\\\\").replace('"', '\\"') + '"'


def unquoted(text: str) -> str:
    if re.fullmatch(r'"(?:[^"\\]|\\.)*"', text):
        return re.sub(r"\\(.)", r"\1", text[1:-1])
    return text[1:-1] if re.fullmatch("'[^']*'|“[^”]*”", text) else text


def _bracketed(question: Question, looser: Any) -> str:
    return f"({question})" if isinstance(question, looser) else str(question)


def tests_in(question: Question) -> Iterator[TraitTest]:
    if isinstance(question, TraitTest):
        yield question
    else:
        for part in (question.part,) if isinstance(question, Not) else question.parts:
            yield from tests_in(part)


def all_of(parts: Sequence[Question]) -> Question:
    flat = [each for part in parts for each in (part.parts if isinstance(part, And) else [part])]
    return And(tuple(flat)) if len(flat) > 1 else flat[0]


def any_of(parts: Sequence[Question]) -> Question:
    flat = [each for part in parts for each in (part.parts if isinstance(part, Or) else [part])]
    return Or(tuple(flat)) if len(flat) > 1 else flat[0]


def negate(question: Question) -> Question:
    return question.part if isinstance(question, Not) else Not(question)


def name_test(board: Board, character: Character) -> TraitTest:
    return TraitTest(NAME, "=", board.names[character])


def is_guess(question: Question) -> bool:
    """A bare name is a guess. To only ask about one card, negate it."""
    return isinstance(question, TraitTest) and (question.trait, question.relation) == (NAME, "=")


def is_compound(question: Question) -> bool:
    return len(list(tests_in(question))) > 1


def who_says_yes(board: Board, question: Question) -> CharacterSet:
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
    if test.trait == NAME:
        related, bound = RELATIONS[test.relation], alphabetical(str(test.value))
        return set_of(who for who, key in enumerate(board.alphabet_keys) if related(key, bound))
    trait = board.trait_named[test.trait]
    values = enumerate(trait.values)
    if trait.kind is Kind.FLAG:
        return set_where(trait.values)
    if trait.kind is Kind.NUMBER:
        related = RELATIONS[test.relation]
        return set_of(
            who for who, value in values if value is not None and related(value, test.value)
        )
    return set_of(trait.holders[str(test.value)])


class Split(NamedTuple):
    """A question, and what it does to a set of candidates."""

    question: Question
    yes: CharacterSet
    no: CharacterSet

    @classmethod
    def of(cls, board: Board, question: Question, candidates: CharacterSet) -> Split:
        yes = who_says_yes(board, question) & candidates
        return cls(question, yes, candidates ^ yes)

    @property
    def sizes(self) -> tuple[int, int]:
        return self.yes.bit_count(), self.no.bit_count()

    @property
    def bits(self) -> float:
        """The entropy of the answer, which is the information that it is expected to give."""
        return entropy(self.sizes)

    def side(self, answer: bool) -> CharacterSet:
        return self.yes if answer else self.no
