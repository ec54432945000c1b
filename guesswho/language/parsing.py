"""Text to question: the entry point for parsing anything that a person or a program types.

The text is tried first in the formal grammar (`guesswho.board.grammar`), then as a single test
whose quotes were left out, and last as everyday English (`sentence_parser`). If all of those
fail, it may be about the text of cells that were read as something else, such as `Positive`.
"""

import re
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from guesswho.board.board import NAME, Board, Range, Synonym, Trait, per_board
from guesswho.board.grammar import (
    UnknownWordError,
    find_trait,
    look_up_comparison,
    parse_formal,
    parse_single_test,
)
from guesswho.board.question import And, Not, Or, Question, TraitTest, negate
from guesswho.errors import AmbiguousQuestionError, QuestionError
from guesswho.language.lexicon import word_class
from guesswho.language.phrasing import phrase_question
from guesswho.tables.table import Kind
from guesswho.text import CONTROL_CHARACTER, fold

MAX_QUESTION_LENGTH = 2000  # This is the length limit for a question that a person types.


class Reading(NamedTuple):
    """A parsed question, and whether the text stated it literally, in the board's own words.

    A reading that relied on a synonym, a corrected typo or a choice of grouping is not literal,
    and should be shown to the user so that they can check it.
    """

    question: Question
    is_literal: bool


def parse_question(
    board: Board, text: str, max_length: int = MAX_QUESTION_LENGTH, exactly: bool = False
) -> Question:
    """Parse text, in the formal grammar or in everyday English, into a question about the board.

    For example, `is it a girl` gives `gender=female`. Set `exactly` for text that a program wrote:
    it refuses any reading that needs a synonym or a corrected typo. Raises `QuestionError` if the
    text cannot be parsed or is too long.
    """
    question, is_literal = parse_reading(board, text, max_length)
    if exactly and not is_literal:
        raise QuestionError(f"{text!r} is not in the board's own words. Did you mean {question}?")
    return question


def parse_reading(board: Board, text: str, max_length: int = MAX_QUESTION_LENGTH) -> Reading:
    """Parse text into a question, and report whether it was stated in the board's own words.

    For example, `glases` gives the question `glasses`, marked as not literal. Raises
    `QuestionError` if the text cannot be parsed or is too long. The error's `suggestions` are the
    nearest questions that the board can answer.
    """
    if len(text) > max_length:
        raise QuestionError(
            f"That question has {len(text):,} letters, and the limit is {max_length:,}."
        )
    text = re.sub(r"[\t\r\n]", " ", text).strip()
    if CONTROL_CHARACTER.search(text):
        raise QuestionError(f"The question {text!r} contains a control character.")
    try:
        return _parse(board, text)
    except AmbiguousQuestionError:
        raise
    except QuestionError:
        for literal in _literal_boards(board):
            with suppress(QuestionError):
                question, _ = _parse(literal, text)
                return Reading(_translated(board, question), is_literal=False)
        raise


@per_board
def _literal_boards(board: Board) -> list[Board]:
    """Return copies of the board whose cells keep the text that was written in its file.

    Loading reads `Positive` as yes and `4-6` as a range, but a question may quote the original
    text. The first copy has that text as ordinary labels. The second also accepts "catalase
    negative" for a column of `+` and `-`. A copy that would add nothing is left out.
    """
    if not any(trait.written for trait in board.traits):
        return []
    literal = replace(board, traits=tuple(trait.as_written for trait in board.columns))
    signed = replace(board, traits=tuple(map(_with_sign_words, board.columns)))
    return [literal] if signed == literal else [literal, signed]


def _with_sign_words(trait: Trait) -> Trait:
    """Return a trait with its cells' original text, plus synonyms if it is a yes/no trait.

    For a column written as `+` and `-`, "positive" then means `+` and "negative" means `-`.
    """
    literal = trait.as_written
    if trait.kind is not Kind.FLAG or not trait.written:
        return literal
    labels = {trait.values[who]: label for label, (who, *_) in literal.holders.items()}
    signs = ((True, "positive"), (False, "negative"))
    words = (Synonym(word, labels[answer]) for answer, word in signs if answer in labels)
    return replace(literal, also=(*literal.also, *words))


def _translated(board: Board, question: Question) -> Question:
    """Convert a question about the text written in cells into one about the values read from it.

    For example, if `Positive` was read as yes, `motile=Positive` becomes `motile`.
    """
    match question:
        case Not(part):
            return negate(_translated(board, part))
        case And(parts) | Or(parts):
            return replace(question, parts=tuple(_translated(board, part) for part in parts))
        case TraitTest(name, "=", str(label)) if name != NAME:
            return _test_of_label(board, board.trait_named[name], label)
    return question


def _test_of_label(board: Board, trait: Trait, label: str) -> Question:
    """Return the question meant by someone who quotes a cell's text, `label`, as a trait's value.

    A range asks about any number within it: `4-6` under `petals` gives `petals>=4 and petals<=6`.
    """
    cell = trait.possible.get(trait.as_written.holders[label][0], ())
    if len(cell) == 1 and isinstance(span := cell[0], Range):
        return And((TraitTest(trait.name, ">=", span.low), TraitTest(trait.name, "<=", span.high)))
    return look_up_comparison(board, trait.name, "=", label)


def _parse(board: Board, text: str) -> Reading:
    """Parse tidied text in the formal grammar, as one unquoted one-trait test, or as English."""
    try:
        return Reading(parse_formal(board, text), is_literal=True)
    except QuestionError as error:
        is_ambiguous = isinstance(error, AmbiguousQuestionError)
        if not is_ambiguous and (question := parse_single_test(board, text)):
            return Reading(question, is_literal=True)
        if not 0 < len(text) <= MAX_QUESTION_LENGTH:  # Only a program writes a longer question.
            raise
        return _parse_english(board, text, error)


def parse_unanswered_reading(board: Board, text: str) -> Reading:
    """Parse a question that a player could not answer, and report if it used the board's words.

    Besides any question, the text may be just a trait's name, such as `hair`, which stands for
    every question about that trait.
    """
    trait = find_trait(board, text)
    return Reading(TraitTest(trait.name), is_literal=True) if trait else parse_reading(board, text)


def parse_unanswered(board: Board, text: str) -> Question:
    """Parse the question that a player could not answer, which may be just the name of a trait.

    A name such as `hair` stands for every question about that trait.
    """
    return parse_unanswered_reading(board, text).question


def prepare_parser(board: Board) -> None:
    """Index the board's words ahead of time, so that the first English question parses quickly."""
    with suppress(QuestionError):
        parse_reading(board, "is it unheard-of")


def ends_near_colour(text: str) -> bool:
    """Return whether either of the last two words of an unfinished question is a colour.

    Such a colour may take its noun from words that are still to come: `blue or` can go on to
    become `blue or brown hair`.
    """
    return not word_class("colours").isdisjoint(fold(text).split()[-2:])


def _parse_english(board: Board, text: str, grammar_error: QuestionError) -> Reading:
    """Parse text as everyday English, after the formal grammar has refused it with `grammar_error`.

    If English fails too, the grammar's error is raised because it is the more precise, unless it
    only says that a word is unknown or ambiguous.
    """
    # Most runs never parse English, so they should not pay for this import.
    from guesswho.language.sentence_parser import parse_sentence
    from guesswho.language.suggestions import with_suggestions_in_words

    try:
        parsed = parse_sentence(board, text)
    except QuestionError as english_error:
        are_both_ambiguous = all(
            isinstance(each, AmbiguousQuestionError) for each in (english_error, grammar_error)
        )
        is_about_words = are_both_ambiguous or isinstance(grammar_error, UnknownWordError)
        error = english_error if is_about_words else grammar_error
        raise with_suggestions_in_words(board, error) from None
    # A sentence that we would print ourselves counts as literal.
    is_literal = parsed.is_literal or fold(text) == fold(phrase_question(board, parsed.question))
    return Reading(parsed.question, is_literal)
