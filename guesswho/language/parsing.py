"""Typed text -> a question. What this grammar cannot read is read as English.

question := both ("or" both)*
both     := factor (("and" | "but") factor)*
factor   := "not" factor | "(" question ")" | phrase [relation phrase]
"""

import re
from contextlib import suppress
from typing import NamedTuple

from guesswho.board.board import Board
from guesswho.board.question import KEYWORDS, And, Not, Or, Question, TraitTest, unquoted
from guesswho.errors import AmbiguousQuestionError, QuestionError
from guesswho.language.lookup import (
    Reading,
    check_nesting,
    look_up_comparison,
    look_up_word,
    trait_called,
)
from guesswho.language.phrasing import phrase_question
from guesswho.text import CONTROL_CHARACTER, fold

MOST_LETTERS = 2000

_TOKEN = re.compile(
    r"""\s*(?:
        (?P<quoted> "(?:[^"\\]|\\.)*" | '[^']*' | “[^”]*” )
      | (?P<bracket> [()] )
      | (?P<relation> [<>!=]= | [<>=] )
      | (?P<word> (?:[^\s()<>=!"]|!(?!=))+ )
      | (?P<stray> \S )
    )""",
    re.VERBOSE,
)


class _Token(NamedTuple):
    kind: str  # "word", "relation", "end", or the bracket or keyword itself
    text: str
    column: int


class _NotInTheGrammar(QuestionError):
    pass


def parse_question(
    board: Board, text: str, most_letters: int = MOST_LETTERS, exactly: bool = False
) -> Question:
    """With `exactly`, for what a program wrote: no synonyms, and no mending of slips."""
    question, is_literal = understand(board, text, most_letters)
    if exactly and not is_literal:
        raise QuestionError(f"{text!r} is not in the board's own words. Did you mean {question}?")
    return question


def understand(board: Board, text: str, most_letters: int = MOST_LETTERS) -> Reading:
    if len(text) > most_letters:
        raise QuestionError(
            f"A question may have {most_letters:,} letters; this has {len(text):,}."
        )
    text = re.sub(r"[\t\r\n]", " ", text).strip()
    if CONTROL_CHARACTER.search(text):
        raise QuestionError(f"The question {text!r} holds a control character.")
    try:
        return Reading(_Parser(board, text).whole(), is_literal=True)
    except QuestionError as error:
        if not isinstance(error, AmbiguousQuestionError) and (question := _unquoted(board, text)):
            return Reading(question, is_literal=True)
        if not 0 < len(text) <= MOST_LETTERS:  # only a program writes a longer one
            raise
        return _as_english(board, text, error)


def understand_doubt(board: Board, text: str) -> Reading:
    """A question, or the bare name of a trait, which stands for every test of that trait."""
    trait = trait_called(board, text)
    return Reading(TraitTest(trait.name), is_literal=True) if trait else understand(board, text)


def parse_doubt(board: Board, text: str) -> Question:
    return understand_doubt(board, text).question


def prepare(board: Board) -> None:
    """Index the board's words now, which the first question in English would wait for."""
    with suppress(QuestionError):
        understand(board, "is it unheard-of")


def _unquoted(board: Board, text: str) -> Question | None:
    """People leave out the quotes around `salt and pepper` and `name=frog (2)`."""
    trait, equals, value = text.partition("=")
    try:
        if equals:
            return look_up_comparison(board, trait, equals, value)
        return look_up_word(board, text)
    except QuestionError:
        return None


def _as_english(board: Board, text: str, otherwise: QuestionError) -> Reading:
    from guesswho.language.sentences import read  # most runs do without it

    try:
        question, is_literal = read(board, text)
    except QuestionError:
        if isinstance(otherwise, _NotInTheGrammar):
            raise
        raise otherwise from None
    return Reading(question, is_literal or fold(text) == fold(phrase_question(board, question)))


def _tokens(text: str) -> list[_Token]:
    tokens = []
    for found in _TOKEN.finditer(text):
        kind = str(found.lastgroup)
        word, column = found[kind], found.start(kind) + 1
        if kind == "stray":
            raise QuestionError(f"The quote at column {column} of {text!r} is never closed.")
        if kind == "quoted":
            tokens.append(_Token("word", unquoted(word), column))
        elif kind == "bracket" or word.casefold() in KEYWORDS:
            tokens.append(_Token(word.casefold(), word, column))
        else:
            tokens.append(_Token(kind, word, column))
    return [*tokens, _Token("end", "", len(text) + 1)]


class _Parser:
    def __init__(self, board: Board, text: str) -> None:
        self.board, self.text = board, text
        self.unread = _tokens(text)[::-1]

    def whole(self) -> Question:
        if not self.text:
            raise QuestionError("The question is empty.")
        question = self.either(depth=0)
        self.expect("end", "'and' or 'or'")
        return question

    def either(self, depth: int) -> Question:
        parts = [self.both(depth)]
        while self.take("or"):
            parts.append(self.both(depth))
        return Or(tuple(parts)) if len(parts) > 1 else parts[0]

    def both(self, depth: int) -> Question:
        parts = [self.factor(depth)]
        while self.take("and") or self.take("but"):
            parts.append(self.factor(depth))
        return And(tuple(parts)) if len(parts) > 1 else parts[0]

    def factor(self, depth: int) -> Question:
        check_nesting(depth)
        if self.take("not"):
            return Not(self.factor(depth + 1))
        if self.take("("):
            question = self.either(depth + 1)
            self.expect(")", "')'")
            return question
        phrase = self.phrase("a trait")
        if relation := self.take("relation"):
            return look_up_comparison(self.board, phrase, relation.text, self.phrase("a value"))
        if test := look_up_word(self.board, phrase):
            return test
        raise _NotInTheGrammar(f"This board has no trait or name {phrase!r}.")

    def phrase(self, wanted: str) -> str:
        words = [self.expect("word", wanted).text]
        while word := self.take("word"):
            words.append(word.text)
        return " ".join(words)

    def take(self, kind: str) -> _Token | None:
        return self.unread.pop() if self.unread[-1].kind == kind else None

    def expect(self, kind: str, wanted: str) -> _Token:
        if token := self.take(kind):
            return token
        found = self.unread[-1]
        place = "the end" if found.kind == "end" else f"column {found.column}"
        raise QuestionError(f"Expected {wanted} at {place} of {self.text!r}.")
