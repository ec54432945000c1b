"""A question that is still being built, and the ways to go on with it."""

import re
from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property
from itertools import chain, groupby, islice
from typing import NamedTuple

from guesswho.board.board import NAME
from guesswho.board.question import KEYWORDS, TraitTest, is_guess, who_says_yes
from guesswho.board.sets import CharacterSet, members, singleton
from guesswho.board.vocabulary import Vocabulary, VocabularyKind
from guesswho.errors import QuestionError
from guesswho.language.lexicon import words_of_kind
from guesswho.language.parsing import parse_question, understand
from guesswho.language.phrasing import phrase_briefly
from guesswho.text import fold

MOST_COMPLETIONS = 300
_MOST_LABELS = 12
_MOST_IN_ENGLISH = 3  # each of these has to be parsed
_QUOTE_OR_JOINT = re.compile(
    rf'"(?:[^"\\]|\\.)*"?|(?P<joint>\(\s*|(?<![^\s(])(?:{"|".join(KEYWORDS)})\s+)', re.IGNORECASE
)


class Completion(NamedTuple):
    text: str  # the whole draft, with this test at its end
    words: str
    yes: int  # how many cards would say yes to the whole


class _Listed(NamedTuple):
    test: TraitTest
    yes: CharacterSet
    words: str

    @property
    def key(self) -> str:
        return fold(f"{self.words} {self.test}")


def _nearest(tests: list[_Listed], yes: float) -> _Listed:
    return min(tests, key=lambda each: abs(each.yes.bit_count() - yes))


def _holding(keys: dict[int, str], words: list[str]) -> list[int]:
    found = list(keys)
    for word in words:
        found = [each for each in found if word in keys[each]]
    return found


def parted(draft: str) -> tuple[str, str]:
    """`hat or gla` is what is settled, `hat or `, and what is being typed, `gla`."""
    joints = [found.end() for found in _QUOTE_OR_JOINT.finditer(draft) if found["joint"]]
    cut = max(joints, default=0)
    return draft[:cut], draft[cut:]


def negated(draft: str) -> str:
    """With `not` put before the next test, or taken away again."""
    settled, _ = parted(draft)
    return settled.removesuffix("not ") if settled.endswith("not ") else f"{settled}not "


class Completer:
    """The tests that split some cards, and those cards' names."""

    def __init__(self, vocabulary: Vocabulary, cards: CharacterSet) -> None:
        self.board, self.cards = vocabulary.board, cards
        self._names_combine = vocabulary.vocabulary_kind is VocabularyKind.ANY
        halves = islice(vocabulary.alphabet_offers(cards), 1)
        tests = chain(vocabulary.tests(cards), ((test, yes) for yes, _, test, _ in halves))
        self._tests = [_Listed(test, yes, phrase_briefly(self.board, test)) for test, yes in tests]

    def completions(self, draft: str) -> list[Completion]:
        settled, typed = parted(draft)
        wanted = fold(typed).split()
        listed = (
            (self._tests[place] for place in _holding(self._keys, wanted))
            if wanted
            else self._shortlist()
        )
        if (wanted or not self._tests) and (self._names_combine or not settled):
            listed = chain(listed, self._names(wanted))
        found = list(islice(listed, MOST_COMPLETIONS))
        found.sort(key=lambda each: not each.key.startswith(fold(typed)))
        if not found:
            return []
        if not (either_way := self._either_way(settled, found[0])):
            return list(self._in_english(settled, found)) if len(found) <= _MOST_IN_ENGLISH else []
        if_yes, if_no = either_way
        return [
            Completion(f"{settled}{test}", words, (if_yes & yes | if_no & ~yes).bit_count())
            for test, yes, words in found
        ]

    def _shortlist(self) -> Iterator[_Listed]:
        """Keeps every trait in reach: a number's quartiles, and the commonest labels."""
        size = self.cards.bit_count()
        for _, group in groupby(self._tests, key=lambda each: each.test.trait):
            tests = list(group)
            if tests[0].test.relation == ">" and len(tests) > 3:
                kept = [_nearest(tests, size * quarters / 4) for quarters in (1, 2, 3)]
            else:
                kept = sorted(tests, key=lambda each: -each.yes.bit_count())[:_MOST_LABELS]
            yield from (each for each in tests if each in kept)

    @cached_property
    def _keys(self) -> dict[int, str]:
        return {place: each.key for place, each in enumerate(self._tests)}

    @cached_property
    def _name_keys(self) -> dict[int, str]:
        keys = list(self.board.character_by_key)
        return {card: f"guess name={keys[card]}" for card in members(self.cards)}

    def _names(self, wanted: list[str]) -> Iterator[_Listed]:
        for card in _holding(self._name_keys, [word.replace('"', "") for word in wanted]):
            name = self.board.names[card]
            yield _Listed(TraitTest(NAME, "=", name), singleton(card), f"guess {name}")

    def _either_way(
        self, settled: str, sample: _Listed
    ) -> tuple[CharacterSet, CharacterSet] | None:
        """Who says yes to the whole if they pass its last test, and who if they fail it.

        One test and its opposite show both, which saves parsing a question for each completion.
        That fails in English, where `no hat or` and `blue or` bear on what comes next.
        """
        if settled.count("(") > settled.count(")"):
            return self.cards, 0
        if settled and not words_of_kind("colours").isdisjoint(fold(settled).split()[-2:]):
            return None
        try:
            readings = [
                understand(self.board, f"{settled}{no}{sample.test}") for no in ("", "not ")
            ]
        except QuestionError:
            return None
        if not all(reading.is_literal for reading in readings):
            return None
        plain, opposite = (who_says_yes(self.board, reading.question) for reading in readings)
        passes, fails = sample.yes, self.cards ^ sample.yes
        return plain & passes | opposite & fails, opposite & passes | plain & fails

    def _in_english(self, settled: str, found: list[_Listed]) -> Iterator[Completion]:
        for test, _, words in found:
            text = f"{settled}{test.value if is_guess(test) else words}"
            with suppress(QuestionError):
                yes = who_says_yes(self.board, parse_question(self.board, text)) & self.cards
                yield Completion(text, words, yes.bit_count())
