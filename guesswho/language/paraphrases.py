"""Understands other ways of saying a board's phrases, such as `carnivorous` or `a type of fish`.

The phrases are in `paraphrases.toml`, whose opening comment explains the format.
"""

import tomllib
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cache
from pathlib import Path

from guesswho.board.board import Board, per_board
from guesswho.board.question import Not, Question, TraitTest, all_of, any_of
from guesswho.language.lexicon import keys_of
from guesswho.language.tokens import STOP_WORDS, Words, words_of
from guesswho.tables.table import Kind
from guesswho.text import fold

_IGNORED_WORDS = STOP_WORDS - {"you"}


def paraphrased_question(board: Board, words: Sequence[str]) -> Question | None:
    """Return the question that the words are a listed paraphrase of, or None.

    For example, `can you ride it` gives `ridden`, on a board that has that trait.
    """
    questions = _questions_by_phrase(board)
    without_you = [word for word in words if word != "you"]
    return questions.get(_phrase_key(words)) or questions.get(_phrase_key(without_you))


def paraphrases_for(board: Board) -> Iterator[Words]:
    """Yield the words of every paraphrase that applies to the board."""
    return (phrase for _, phrases in _applicable(board) for phrase in phrases)


def rewordings(words: Words, is_meaningful: Callable[[str], bool]) -> Iterator[Words]:
    """Yield ever simpler forms of a phrase, by applying one rewrite after another.

    For example, `is it normally found in Africa` gives `is it found in Africa` and then
    `is it live in Africa`. A result need not be good English, since only its keys are compared.
    A single word is left alone if `is_meaningful` says that it asks something on this board.
    """
    for replacement, phrase in _rewrites():
        keys = keys_of(words)
        starts = (n for n in range(len(keys)) if keys[n : n + len(phrase)] == phrase)
        start = next(starts, None)
        if start is not None and not (len(phrase) == 1 and is_meaningful(words[start])):
            words = (*words[:start], *replacement, *words[start + len(phrase) :])
            yield words


@cache
def rewritten_words() -> frozenset[str]:
    """Return the words that the phrase-simplifying rules look for, which are not typos."""
    phrases = _tables()["rewrites"].values()
    return frozenset(word for each in phrases for phrase in each for word in phrase)


@cache
def _rewrites() -> list[tuple[Words, Words]]:
    """Return each phrase-simplifying rule, in order, as its replacement and the words it replaces.

    The words to replace are given as their comparison keys, which are stems with synonyms merged.
    """
    return [
        (words_of(replacement), keys_of(phrase))
        for replacement, phrases in _tables()["rewrites"].items()
        for phrase in sorted(phrases, key=len, reverse=True)
    ]


@per_board
def _questions_by_phrase(board: Board) -> dict[Words, Question]:
    """Map each paraphrase that applies to the board, in normalised form, to its question."""
    applicable = _applicable(board)
    return {_phrase_key(each): question for question, phrases in applicable for each in phrases}


@per_board
def _applicable(board: Board) -> list[tuple[Question, list[Words]]]:
    """Return the questions in `paraphrases.toml` that fit the board, each with its paraphrases."""
    flags = {fold(each.name): each.name for each in board.traits if each.kind is Kind.FLAG}
    return [
        (question, phrases)
        for text, phrases in _tables()["questions"].items()
        if (question := _question_about(flags, text))
    ]


def _question_about(flags: Mapping[str, str], text: str) -> Question | None:
    """Parse a question from `paraphrases.toml`, such as `tail and not long_tail`.

    Return None if the board lacks one of its traits. `flags` maps the normalised name of each of
    the board's yes/no traits to its exact name.
    """
    join, separator = (any_of, " or ") if " or " in text else (all_of, " and ")
    parts: list[Question] = []
    for part in text.split(separator):
        if not (name := flags.get(fold(part.removeprefix("not ")))):
            return None
        parts.append(Not(TraitTest(name)) if part.startswith("not ") else TraitTest(name))
    return join(parts)


def _phrase_key(words: Sequence[str]) -> Words:
    """Return a phrase's normalised words in order, without stop words other than `you`."""
    return keys_of([word for word in words if word not in _IGNORED_WORDS])


@cache
def _tables() -> dict[str, dict[str, list[Words]]]:
    """Load `paraphrases.toml`, and split each entry into phrases and each phrase into words."""
    tables = tomllib.loads(Path(__file__).with_suffix(".toml").read_text("utf-8"))
    return {
        name: {
            key: [tuple(phrase.split()) for phrase in text.split(",")]
            for key, text in table.items()
        }
        for name, table in tables.items()
    }
