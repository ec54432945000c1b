"""A question that is still being built, and the ways to go on with it."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain, groupby, islice
from typing import NamedTuple

from guesswho.board.board import NAME
from guesswho.board.questions.grammar import parse
from guesswho.board.questions.question import KEYWORDS, TraitTest, who_says_yes
from guesswho.board.questions.vocabulary import Level, Vocabulary
from guesswho.board.questions.wording import brief
from guesswho.board.sets import CharacterSet, members, only
from guesswho.errors import QuestionError
from guesswho.text import fold

MOST_COMPLETIONS = 300
_MOST_LABELS = 12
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
        self._names_combine = vocabulary.level is Level.ANY
        halves = islice(vocabulary.alphabet_offers(cards), 1)
        tests = chain(vocabulary.tests(cards), ((test, yes) for yes, _, test, _ in halves))
        self._tests = [_Listed(test, yes, brief(self.board, test)) for test, yes in tests]

    def completions(self, draft: str) -> list[Completion]:
        settled, typed = parted(draft)
        wanted = fold(typed).split()
        listed: Iterable[_Listed] = self._tests if wanted else self._shortlist()
        if (wanted or not self._tests) and (self._names_combine or not settled):
            listed = chain(listed, self._names())
        matching = (each for each in listed if all(word in each.key for word in wanted))
        found = list(islice(matching, MOST_COMPLETIONS))
        found.sort(key=lambda each: not each.key.startswith(fold(typed)))
        if not found:
            return []
        if_yes, if_no = self._either_way(settled, found[0])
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

    def _names(self) -> Iterator[_Listed]:
        for card in members(self.cards):
            name = self.board.names[card]
            yield _Listed(TraitTest(NAME, "=", name), only(card), f"guess {name}")

    def _either_way(self, settled: str, sample: _Listed) -> tuple[CharacterSet, CharacterSet]:
        """Who says yes to the whole if they pass its last test, and who if they fail it.

        One test and its opposite show both, which saves parsing a question for each completion.
        """
        try:
            plain, opposite = (
                who_says_yes(self.board, parse(self.board, f"{settled}{no}{sample.test}"))
                for no in ("", "not ")
            )
        except QuestionError:
            return self.cards, 0
        passes, fails = sample.yes, self.cards ^ sample.yes
        return plain & passes | opposite & fails, opposite & passes | plain & fails
