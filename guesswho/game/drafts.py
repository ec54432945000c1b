"""Autocompletion for a question that is still being typed, which is called a draft.

A draft such as `hat or gla` has a settled part, `hat or `, and an unfinished test, `gla`. Each
completion finishes that test, and counts the cards that would answer yes to the whole question.
"""

import re
from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property
from itertools import chain, dropwhile, groupby, islice
from typing import NamedTuple

from guesswho.board.board import NAME
from guesswho.board.question import KEYWORDS, Question, TraitTest, is_guess, who_says_yes
from guesswho.board.sets import CharacterSet, members, singleton
from guesswho.board.vocabulary import Vocabulary, VocabularyKind
from guesswho.errors import QuestionError
from guesswho.language.parsing import ends_near_colour, parse_question, parse_reading
from guesswho.language.phrasing import phrase_briefly
from guesswho.language.tokens import STOP_WORDS
from guesswho.text import fold

_OPENING_WORDS = STOP_WORDS | {"has", "wears", "person", "character"}
_MAX_COMPLETIONS = 300
_MAX_LABELS = 12  # This limit is for each trait, and applies until something is typed.
_MAX_IN_ENGLISH = 3  # The limit is low because each English completion has to be parsed.
# This matches "(" or an operator, and also quoted text so that operators inside it are skipped.
_QUOTE_OR_OPERATOR = re.compile(
    rf'"(?:[^"\\]|\\.)*"?|(?P<operator>\(\s*|(?<![^\s(])(?:{"|".join(KEYWORDS)})\s+)', re.IGNORECASE
)


class Completion(NamedTuple):
    """One way to finish a partly typed question, with the number of cards that would say yes."""

    text: str  # The whole draft, with this test at its end.
    words: str  # The test alone, in English.
    yes: int  # How many cards would answer yes to the whole question.


class _ListedTest(NamedTuple):
    """A one-trait question, such as `hair=red`, for autocompletion, with the cards that say yes."""

    test: TraitTest
    yes: CharacterSet
    words: str

    @property
    def key(self) -> str:
        """The text to search for typed words: the question in English and in formal syntax."""
        return fold(f"{self.words} {self.test}")


def split_draft(draft: str) -> tuple[str, str]:
    """Split a partly typed question after its last operator or opening bracket.

    For example, `hat or gla` gives the settled part `hat or ` and the unfinished part `gla`.
    """
    operator_ends = [
        found.end() for found in _QUOTE_OR_OPERATOR.finditer(draft) if found["operator"]
    ]
    cut = max(operator_ends, default=0)
    return draft[:cut], draft[cut:]


def toggle_not(draft: str) -> str:
    """Return a partly typed question with `not` added before its next trait, or removed again.

    Any unfinished trait at the end of the text is dropped.
    """
    settled, _ = split_draft(draft)
    return settled.removesuffix("not ") if settled.endswith("not ") else f"{settled}not "


class Completer:
    """Suggests ways to finish a partly typed question, given the cards that are still possible.

    It suggests questions about one trait, such as `hair=red`, to which only some of those cards say
    yes. It also suggests guessing one of the cards by name.
    """

    def __init__(self, vocabulary: Vocabulary, cards: CharacterSet) -> None:
        self.board, self.cards = vocabulary.board, cards
        self._names_combine = vocabulary.vocabulary_kind is VocabularyKind.ANY
        # One question about the alphabetical order of names is offered, if any is allowed.
        alphabetical = islice(vocabulary.alphabet_offers(cards), 1)
        tests = chain(vocabulary.tests(cards), ((test, yes) for yes, _, test, _ in alphabetical))
        self._tests = [
            _ListedTest(test, yes, phrase_briefly(self.board, test)) for test, yes in tests
        ]

    def completions(self, draft: str) -> list[Completion]:
        """Return the ways to finish a partly typed question, with the best matches first."""
        settled, typed = split_draft(draft)
        wanted = fold(typed).replace("?", " ").split()
        # In a sentence such as "does he have a be", the opening words name no trait.
        if not self._has_match(wanted):
            wanted = list(dropwhile(_OPENING_WORDS.__contains__, wanted))
        listed: Iterator[_ListedTest]
        if wanted:
            listed = (self._tests[index] for index in _matching(self._keys, wanted))
        else:
            listed = self._shortlist()
        if (wanted or not self._tests) and (self._names_combine or not settled):
            listed = chain(listed, self._guesses(wanted))
        found = list(islice(listed, _MAX_COMPLETIONS))
        # Those that start with the typed text come before those that only contain it.
        found.sort(key=lambda entry: not entry.key.startswith(" ".join(wanted)))
        if not found:
            return []
        if not (yes_sets := self._yes_sets(settled, found[0])):
            return (
                list(self._english_completions(settled, found))
                if len(found) <= _MAX_IN_ENGLISH
                else []
            )
        if_passed, if_failed = yes_sets
        return [
            Completion(f"{settled}{test}", words, (if_passed & yes | if_failed & ~yes).bit_count())
            for test, yes, words in found
        ]

    def describe(self, question: Question) -> Completion:
        """Return a whole question in the form of a completion, so that it can be listed."""
        yes = who_says_yes(self.board, question) & self.cards
        return Completion(str(question), phrase_briefly(self.board, question), yes.bit_count())

    def _has_match(self, words: list[str]) -> bool:
        """Return whether all the typed words occur in some one-trait question or character's name.

        If the first of several words opens a sentence, as "does" does, they must occur as one
        phrase in a question.
        """
        if (
            len(words) > 1 and words[0] in _OPENING_WORDS
        ):  # Such short words are inside many others.
            return any(" ".join(words) in key for key in self._keys.values())
        return bool(_matching(self._keys, words) or _matching(self._name_keys, words))

    def _shortlist(self) -> Iterator[_ListedTest]:
        """Yield the questions to suggest before anything is typed: only a few for each trait.

        That stops one trait from crowding out the others. A numeric trait gets the thresholds
        nearest its quartiles, and any other trait gets its commonest values.
        """
        size = self.cards.bit_count()
        for _, group in groupby(self._tests, key=lambda entry: entry.test.trait):
            tests = list(group)
            if tests[0].test.relation == ">" and len(tests) > 3:
                kept = [_closest_in_size(tests, size * quarters / 4) for quarters in (1, 2, 3)]
            else:
                kept = sorted(tests, key=lambda entry: -entry.yes.bit_count())[:_MAX_LABELS]
            yield from (entry for entry in tests if entry in kept)

    @cached_property
    def _keys(self) -> dict[int, str]:
        """The search text of each one-trait question that can be suggested, by its index."""
        return {index: entry.key for index, entry in enumerate(self._tests)}

    @cached_property
    def _name_keys(self) -> dict[int, str]:
        """For each card that is still possible, the text in which to search for typed words.

        For example, Bill's is "guess name=bill".
        """
        keys = list(self.board.character_by_key)
        return {card: f"guess name={keys[card]}" for card in members(self.cards)}

    def _guesses(self, wanted: list[str]) -> Iterator[_ListedTest]:
        """Yield a guess at each card, of those still possible, whose name has the typed words."""
        for card in _matching(self._name_keys, [word.replace('"', "") for word in wanted]):
            name = self.board.names[card]
            yield _ListedTest(TraitTest(NAME, "=", name), singleton(card), f"guess {name}")

    def _yes_sets(
        self, settled: str, sample: _ListedTest
    ) -> tuple[CharacterSet, CharacterSet] | None:
        """Return who says yes to a question if its last trait is true of them, and who if not.

        `settled` is the text before that last one-trait test, such as `hat or `. Parsing it with
        one sample test and with that test's negation gives both sets, which saves parsing a
        question for every completion. Returns None for English, where words such as `no hat or` and
        `blue or` change the meaning of what follows.
        """
        if settled.count("(") > settled.count(")"):
            return self.cards, 0
        if settled and ends_near_colour(settled):
            return None
        try:
            readings = [
                parse_reading(self.board, f"{settled}{no}{sample.test}") for no in ("", "not ")
            ]
        except QuestionError:
            return None
        if not all(reading.is_literal for reading in readings):
            return None
        plain, opposite = (who_says_yes(self.board, reading.question) for reading in readings)
        passes, fails = sample.yes, self.cards ^ sample.yes
        return plain & passes | opposite & fails, opposite & passes | plain & fails

    def _english_completions(self, settled: str, found: list[_ListedTest]) -> Iterator[Completion]:
        """Yield completions of an English question, by parsing it with each trait appended."""
        for test, _, words in found:
            text = f"{settled}{test.value if is_guess(test) else words}"
            with suppress(QuestionError):
                yes = who_says_yes(self.board, parse_question(self.board, text)) & self.cards
                yield Completion(text, words, yes.bit_count())


def _closest_in_size(tests: list[_ListedTest], yes: float) -> _ListedTest:
    """Return the question for which the number of cards that answer yes is closest to `yes`."""
    return min(tests, key=lambda entry: abs(entry.yes.bit_count() - yes))


def _matching(keys: dict[int, str], words: list[str]) -> list[int]:
    """Return the indices whose search text contains every one of the words."""
    found = list(keys)
    for word in words:
        found = [index for index in found if word in keys[index]]
    return found
