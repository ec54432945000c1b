"""A recursive descent parser for the formal question grammar, such as `hat and hair=red`.

    question    := conjunction ("or" conjunction)*
    conjunction := factor (("and" | "but") factor)*
    factor      := "not" factor | "(" question ")" | phrase [relation phrase]

A phrase is one or more words, each bare or in quotes. The parser looks each phrase up on the board
as it goes, so it returns only questions that the board can answer. `str(question)` writes this
grammar, and saved games, JSON and network messages use it. Everyday English is handled by
`guesswho.language`.
"""

import math
import re
from collections.abc import Sequence
from contextlib import suppress
from datetime import date
from typing import NamedTuple

from guesswho.board.board import NAME, Board, Day, Trait
from guesswho.board.question import (
    KEYWORDS,
    And,
    Not,
    Or,
    Question,
    TraitTest,
    all_of,
    negate,
    tests_in,
    unquoted,
)
from guesswho.errors import AmbiguousQuestionError, QuestionError
from guesswho.tables.table import Kind
from guesswho.text import close_matches, fold, listed

YES_WORDS = ("yes", "y", "true", "1")
NO_WORDS = ("no", "n", "false", "0")
_MAX_NESTING = 50
_SIGNS = {"+": True, "positive": True, "-": False, "−": False, "negative": False}
_DATE_PATTERN = re.compile(r"([0-9]{4})(?:-([0-9]{2})(?:-([0-9]{2}))?)?")
# A measurement is a number, perhaps followed by a unit such as "cm".
_MEASUREMENT_PATTERN = re.compile(r"(?P<number>[-+]?[0-9.][-0-9.]*) ?(?P<unit>[^\W\d]*|%)")
_TOKEN_PATTERN = re.compile(
    r"""\s*(?:
        (?P<quoted> "(?:[^"\\]|\\.)*" | '[^']*' | “[^”]*” )
      | (?P<bracket> [()] )
      | (?P<relation> [<>!=]= | [<>=] )
      | (?P<word> (?:[^\s()<>=!"]|!(?!=))+ )
      | (?P<stray> \S )
    )""",
    re.VERBOSE,
)


class UnknownWordError(QuestionError):
    """A phrase in a question is not a yes/no trait, a trait's value or a name on the board."""


def parse_formal(board: Board, text: str) -> Question:
    """Parse text in the formal grammar, such as `not hat and hair=red`, into a question.

    Raises `QuestionError` if the text is malformed or does not fit the board.
    """
    return _Parser(board, text).parse()


def parse_single_test(board: Board, text: str) -> Question | None:
    """Read the whole text as a test of one trait, with keywords and brackets as ordinary text.

    People leave out the quotes that the grammar needs in `salt and pepper` and `name=frog (2)`.
    Returns None if the text is not a test of the board.
    """
    trait, equals, value = text.partition("=")
    try:
        if equals:
            return look_up_comparison(board, trait, equals, value)
        return look_up_word(board, text)
    except QuestionError:
        return None


def look_up_word(board: Board, word: str) -> TraitTest | None:
    """Return the question that a bare word stands for: a yes/no trait, a trait's value or a name.

    For example, `female` gives `gender=female`. The word must be spelt as on the board, apart from
    case and separators. Returns None if nothing matches, and raises `AmbiguousQuestionError` if
    several things do.
    """
    trait, key = find_trait(board, word), fold(word)
    if trait and trait.kind is Kind.FLAG:
        # This wins over labels and names, because `str(question)` writes a yes/no trait this way.
        return TraitTest(trait.name)
    traits_with_label = (each for each in board.traits if key in each.label_by_key)
    tests = [TraitTest(each.name, "=", each.label_by_key[key]) for each in traits_with_label]
    if key in board.character_by_key:
        tests.append(TraitTest(NAME, "=", board.names[board.character_by_key[key]]))
    if not tests:  # It may be the text of a cell that was read as something else, such as `4-6`.
        literal = (each.written for each in board.traits if each.written)
        tests = [
            TraitTest(t.name, "=", t.label_by_key[key]) for t in literal if key in t.label_by_key
        ]
    if len(tests) > 1:
        raise ambiguity_error(word, tests)
    return tests[0] if tests else None


def look_up_comparison(board: Board, left: str, relation: str, right: str) -> Question:
    """Return the question for a comparison of a trait (`left`) with a value (`right`).

    For example, `("Hair", "!=", "RED")` gives `not hair=red`. Raises `QuestionError`, suggesting
    close matches, if the board lacks the trait or the value, or if the relation does not suit the
    trait.
    """
    if relation == "!=":
        return Not(look_up_comparison(board, left, "=", right))
    relation = "=" if relation in ("==", ":") else relation
    if fold(left) == NAME:
        if relation == "=" or fold(right) in board.character_by_key:
            right = board.names[board.character(right)]
        return TraitTest(NAME, relation, right)
    trait = find_trait(board, left)
    if trait is None:
        names = [each.name for each in board.traits]
        close = close_matches(left, [*names, NAME])
        advice = f"Did you mean {listed(close, 'or')}?" if close else f"It has {listed(names)}."
        raise QuestionError(f"This board has no trait {left!r}. {advice}")
    if trait.is_date and (days := _parse_days(right)):
        return _date_comparison(trait, relation, *days)
    if relation == "=" and (test := _written_test(trait, right)):
        return test
    if trait.is_date:
        raise QuestionError(f"{trait.name!r} takes a date such as 2021-06-14, not {right!r}.")
    if trait.kind is Kind.NUMBER:
        if (number := parse_number(right)) is None:
            raise QuestionError(f"{trait.name!r} takes a number such as 12 or 1.5, not {right!r}.")
        return TraitTest(trait.name, relation, number)
    if relation != "=":
        raise QuestionError(f"{trait.name!r} is not a number, so {relation} does not apply to it.")
    if trait.kind is Kind.FLAG:
        if fold(right) not in YES_WORDS + NO_WORDS:
            raise QuestionError(f"{trait.name!r} is yes or no, not {right!r}.")
        return TraitTest(trait.name) if fold(right) in YES_WORDS else Not(TraitTest(trait.name))
    if fold(right) not in trait.label_by_key:
        if trait.kind is Kind.LIST and re.fullmatch(r"\[[^\[\]]+\]", right.strip()):
            items = right.strip()[1:-1].split(",")  # `cap=[red, tan]` asks for every item.
            return all_of([look_up_comparison(board, left, "=", item) for item in items])
        close, labels = close_matches(right, trait.holders), list(trait.holders)
        advice = f"Did you mean {listed(close, 'or')}?" if close else f"It has {listed(labels)}."
        raise QuestionError(f"{trait.name!r} has no value {right!r}. {advice}")
    return TraitTest(trait.name, "=", trait.label_by_key[fold(right)])


def _written_test(trait: Trait, text: str) -> Question | None:
    """Return the question for `trait=text`, where `text` is a cell as the board's file spells it.

    If `Positive` was read as yes, `motile=Positive` gives the question `motile`. A cell with
    several values, as in `petals=4-6`, gives a test for the characters whose cell has that very
    text. Return None if the text is an ordinary value of the trait, or is not recognised.
    """
    if not trait.written or fold(text) in trait.label_by_key:
        return None
    if trait.kind is Kind.NUMBER and parse_number(text) is not None:
        return None
    label = trait.written.label_by_key.get(fold(text))
    value = trait.values[trait.written.holders[label][0]] if label else None
    if (
        trait.kind is Kind.FLAG
        and (value := _SIGNS.get(text.strip().casefold(), value)) is not None
    ):
        return TraitTest(trait.name) if value else negate(TraitTest(trait.name))
    return TraitTest(trait.name, "=", label) if label else None


def _parse_days(text: str) -> tuple[Day, Day] | None:
    """Return the first and last days of an ISO year, month or date, or None for other text."""
    if match := _DATE_PATTERN.fullmatch(text.strip()):
        year, month, day = (None if part is None else int(part) for part in match.groups())
        with suppress(ValueError):  # There is no such date.
            first = date(year or 0, 1 if month is None else month, 1 if day is None else day)
            if day:
                last = first.toordinal()
            elif month and month < 12:
                last = first.replace(month=month + 1).toordinal() - 1
            else:
                last = first.replace(month=12, day=31).toordinal()
            return Day(first.toordinal()), Day(last)
    return None


def _date_comparison(trait: Trait, relation: str, first: Day, last: Day) -> Question:
    """Return a comparison with a period of days, so that `>2011` means after all of that year."""
    if relation == "=" and first != last:
        return And((TraitTest(trait.name, ">=", first), TraitTest(trait.name, "<=", last)))
    return TraitTest(trait.name, relation, last if relation in (">", "<=") else first)


def measured_trait(board: Board, question: Question) -> Trait | None:
    """Return the numeric or date trait that a question is about, if there is exactly one."""
    traits = [board.trait_named.get(name) for name in {test.trait for test in tests_in(question)}]
    numeric = [trait for trait in traits if trait and trait.kind is Kind.NUMBER]
    return numeric[0] if len(numeric) == 1 else None


def measurement(board: Board, question: Question, text: str) -> Question | None:
    """Convert a number or date, typed in place of yes or no, to a statement about the secret.

    Replying "20" to `length>15` gives `length=20`. Returns None unless the question is about
    exactly one numeric or date trait and the text is a value for it. Units are never converted, so
    the text may have one only if it is a word of the trait's name.
    """
    if not (trait := measured_trait(board, question)):
        return None
    if trait.is_date:
        days = _parse_days(text)
        return days and _date_comparison(trait, "=", *days)
    match = _MEASUREMENT_PATTERN.fullmatch(text.strip())
    if not match or fold(match["unit"]) not in ["", *re.findall(r"\w+|%", fold(trait.name))]:
        return None
    number = parse_number(match["number"])
    return None if number is None else TraitTest(trait.name, "=", number)


def find_trait(board: Board, words: str) -> Trait | None:
    """Return the board's trait with this name, ignoring case and separators, or None."""
    key = fold(words)
    return next((trait for trait in board.traits if fold(trait.name) == key), None)


def parse_number(text: str) -> float | None:
    """Return the integer or finite float that the text spells, or None if it spells neither."""
    for convert in (int, float):
        try:
            number = convert(text)
        except ValueError:
            continue
        if isinstance(number, int) or math.isfinite(number):
            return number
    return None


def ambiguity_error(phrase: str, questions: Sequence[Question]) -> AmbiguousQuestionError:
    """Return the error for a phrase with several meanings, listing the possible questions."""
    choices = listed(list(map(str, questions)), "or", most=8)
    return AmbiguousQuestionError(f"{phrase!r} could mean {choices}. Say which.")


def check_nesting(depth: int) -> None:
    """Raise `QuestionError` if brackets and negations are nested too deeply to parse safely."""
    if depth > _MAX_NESTING:
        raise QuestionError(f"A question may nest {_MAX_NESTING} deep; this goes deeper.")


class _GrammarToken(NamedTuple):
    """One word, bracket, keyword or comparison sign of a formal question, with its position."""

    kind: str  # It is "word", "relation" or "end", or else the bracket or keyword itself.
    text: str
    column: int  # Columns count from 1.


def _tokenise(text: str) -> list[_GrammarToken]:
    """Split a formal question into tokens, and add a final token of kind "end"."""
    tokens = []
    for match in _TOKEN_PATTERN.finditer(text):
        kind = str(match.lastgroup)
        word, column = match[kind], match.start(kind) + 1
        if kind == "stray":
            raise QuestionError(f"The quote at column {column} of {text!r} is never closed.")
        if kind == "quoted":
            tokens.append(_GrammarToken("word", unquoted(word), column))
        elif kind == "bracket" or word.casefold() in KEYWORDS:
            tokens.append(_GrammarToken(word.casefold(), word, column))
        else:
            tokens.append(_GrammarToken(kind, word, column))
    return [*tokens, _GrammarToken("end", "", len(text) + 1)]


class _Parser:
    """A recursive descent parser for one formal question, with a method for each grammar rule."""

    def __init__(self, board: Board, text: str) -> None:
        self.board, self.text = board, text
        self.unread = _tokenise(text)[::-1]  # The next token is last, so that it can be popped.

    def parse(self) -> Question:
        """Parse the whole text as a question. Leftover text raises `QuestionError`."""
        if not self.text:
            raise QuestionError("The question is empty.")
        question = self.disjunction(depth=0)
        self.expect("end", "'and' or 'or'")
        return question

    def disjunction(self, depth: int) -> Question:
        """Parse one or more questions joined by `or`, inside `depth` brackets and `not`s."""
        parts = [self.conjunction(depth)]
        while self.accept("or"):
            parts.append(self.conjunction(depth))
        return Or(tuple(parts)) if len(parts) > 1 else parts[0]

    def conjunction(self, depth: int) -> Question:
        """Parse questions joined by `and` or `but`, or just one, `depth` levels of nesting in."""
        parts = [self.factor(depth)]
        while self.accept("and") or self.accept("but"):
            parts.append(self.factor(depth))
        return And(tuple(parts)) if len(parts) > 1 else parts[0]

    def factor(self, depth: int) -> Question:
        """Parse a negation, a question in brackets, or a single test such as `hair=red`."""
        check_nesting(depth)
        if self.accept("not"):
            return Not(self.factor(depth + 1))
        if self.accept("("):
            question = self.disjunction(depth + 1)
            self.expect(")", "')'")
            return question
        phrase = self.phrase("a trait")
        if relation := self.accept("relation"):
            return look_up_comparison(self.board, phrase, relation.text, self.phrase("a value"))
        if test := look_up_word(self.board, phrase):
            return test
        raise UnknownWordError(f"This board has no trait or name {phrase!r}.")

    def phrase(self, description: str) -> str:
        """Consume and join one or more words. The error for no word quotes `description`."""
        words = [self.expect("word", description).text]
        while word := self.accept("word"):
            words.append(word.text)
        return " ".join(words)

    def accept(self, kind: str) -> _GrammarToken | None:
        """Consume and return the next token if it is of this kind, or else return None."""
        return self.unread.pop() if self.unread[-1].kind == kind else None

    def expect(self, kind: str, description: str) -> _GrammarToken:
        """Consume and return the next token, which must be of this kind.

        Otherwise, raise a `QuestionError` which says that `description` was expected, and where.
        """
        if token := self.accept(kind):
            return token
        found = self.unread[-1]
        place = "the end" if found.kind == "end" else f"column {found.column}"
        raise QuestionError(f"Expected {description} at {place} of {self.text!r}.")
