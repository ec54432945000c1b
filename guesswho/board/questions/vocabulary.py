"""Which questions may be asked, listed from the simplest to say."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from dataclasses import replace
from enum import StrEnum
from functools import cached_property, lru_cache, partial
from itertools import chain, combinations
from typing import TypeAlias

from guesswho.board.board import NAME, Board
from guesswho.board.questions.question import (
    And,
    Not,
    Or,
    Question,
    Split,
    TraitTest,
    is_compound,
    tests_in,
    who_says_yes,
)
from guesswho.board.questions.trait_tests import Tested, TraitTests, alphabet_tests
from guesswho.board.sets import CharacterSet
from guesswho.board.weights import Weights
from guesswho.errors import IllegalMoveError
from guesswho.tables.table import Kind

MOST_PAIRED = 256  # pairs are built from this many tests at most: the most even
_TURNED = {">": "<=", "<=": ">", "<": ">=", ">=": "<"}

# Who says yes, and how to build the question from two tests. Most offers are never built.
Offer: TypeAlias = tuple[
    CharacterSet, Callable[[TraitTest, TraitTest], Question], TraitTest, TraitTest
]


class Level(StrEnum):
    SINGLE = "single"
    PAIRS = "pairs"
    ANY = "any"

    @property
    def summary(self) -> str:
        return {
            Level.SINGLE: "one trait a question, as in the box",
            Level.PAIRS: "up to two traits, joined by and or or",
            Level.ANY: "any group of cards, by traits or by the alphabet",
        }[self]


def _alone(test: TraitTest, _: TraitTest) -> Question:
    return test


def _either(one: TraitTest, other: TraitTest) -> Question:
    return Or((one, other))


def _both(one: TraitTest, other: TraitTest) -> Question:
    return And((one, other))


def _but_not(one: TraitTest, other: TraitTest) -> Question:
    return And((one, Not(other)))


def split_from(offer: Offer, candidates: CharacterSet) -> Split:
    yes, build, one, other = offer
    return Split(build(one, other), yes, candidates ^ yes)


class Vocabulary:
    """The questions of one level on one board, less those that somebody is unsure of.

    An unsure test is never asked, alone or in a pair. The tests of an unsure compound may be
    asked alone, which is how we learn which of them was the trouble. No test of a `spent`
    question is asked again at all.

    Given the candidates' weights, the offers are for a questioner that also heeds costs and unknown
    cells: questions that split the cards alike may differ in those.
    """

    def __init__(
        self,
        board: Board,
        level: Level,
        unsure: Iterable[Question] = (),
        spent: Iterable[Question] = (),
    ) -> None:
        doubts = list(unsure)
        self.board = board
        self._unpaired = {test for doubt in doubts for test in tests_in(doubt)}
        self._unasked = {next(tests_in(doubt)) for doubt in doubts if not is_compound(doubt)}
        names_in_doubt = any(test.trait == NAME for test in self._unpaired)
        self.level = Level.PAIRS if level is Level.ANY and names_in_doubt else level
        asked = {test for each in spent for test in tests_in(each)}
        # Gaps keep `<= 7` from being `> 7` turned round, but to a person it is the same question.
        turned = {
            replace(each, relation=_TURNED.get(each.relation, each.relation)) for each in asked
        }
        self._barred = self._unasked | asked | turned
        touched = {test.trait for test in self._barred}
        self._traits = [
            TraitTests(
                trait,
                lambda tested, among: (
                    not (
                        tested.test.trait in touched and self._is_like(self._barred, *tested, among)
                    )
                ),
            )
            for trait in board.traits
        ]

    def barring(self, unsure: Sequence[Question], spent: Sequence[Question]) -> "Vocabulary":
        """The same with these bars in place of none. Traits that they spare are not listed anew."""
        if not unsure and not spent:
            return self
        barred = Vocabulary(self.board, self.level, unsure, spent)
        touched = {test.trait for test in barred._barred}
        for place, trait in enumerate(self.board.traits):
            if trait.name not in touched:
                barred._traits[place] = self._traits[place]
        return barred

    def check(self, question: Question) -> None:
        """Refuse a question that is outside this vocabulary."""
        if self.level is Level.ANY:
            return
        tests = list(tests_in(question))
        if any(test.trait == NAME for test in tests):
            raise IllegalMoveError("Only the vocabulary 'any' allows questions about names.")
        exact = [
            test
            for test in tests
            if test.relation == "=" and self.board.trait_named[test.trait].kind is Kind.NUMBER
        ]
        if len(tests) + len(exact) > (1 if self.level is Level.SINGLE else 2):
            why = " An exact number counts as two: use > or <." if exact else ""
            raise IllegalMoveError(f"The vocabulary '{self.level}' is {self.level.summary}.{why}")

    def tests(self, candidates: CharacterSet) -> Iterator[Tested]:
        """The single tests that some candidates pass and some fail, in board order."""
        return (Tested(test, yes) for yes, _, test, _ in self.plain_offers(candidates))

    def plain_offers(
        self, candidates: CharacterSet, weights: Weights | None = None
    ) -> Iterator[Offer]:
        for trait in self._traits:
            may_say_yes = weights and trait.unknown & candidates
            for test, passing in trait.among(candidates, weights):
                if 0 != (yes := passing & candidates) != candidates or may_say_yes:
                    yield yes, _alone, test, test

    def pair_offers(
        self,
        candidates: CharacterSet,
        to_beat: Callable[[], int] = lambda: 0,
        weights: Weights | None = None,
    ) -> Iterator[Offer]:
        """Two tests cut a set in four; these four forms take each part against the rest.

        Pairs whose smaller side cannot be larger than `to_beat()` may be left out.
        """
        if self.level is Level.SINGLE:
            return
        weigh = weights.of if weights else int.bit_count
        size = weigh(candidates)
        tests = [
            (count if 2 * (count := weigh(yes)) < size else size - count, test, yes)
            for yes, _, test, _ in self._pairable(candidates, weights)
        ]
        kept = sorted(range(len(tests)), key=lambda place: -tests[place][0])[:MOST_PAIRED]
        most = tests[kept[0]][0] if kept else 0
        tests = [tests[place] for place in sorted(kept)]
        for is_positive in (True, False):
            for place, (smaller, one, first) in enumerate(tests, start=1):
                lacking = to_beat() - smaller
                for adds, other, second in tests[place:] if most > lacking else ():
                    if adds > lacking and is_positive:
                        yield first | second, _either, one, other
                        yield first & second, _both, one, other
                    elif adds > lacking:
                        yield first ^ (both := first & second), _but_not, one, other
                        yield second ^ both, _but_not, other, one

    def alphabet_offers(
        self, candidates: CharacterSet, weights: Weights | None = None
    ) -> Iterator[Offer]:
        """A split of every size, from the most even."""
        if self.level is Level.ANY:
            for test, yes in alphabet_tests(self.board, candidates, weights):
                if test not in self._barred:
                    yield yes, _alone, test, test

    def offers(self, candidates: CharacterSet, weights: Weights | None = None) -> Iterator[Offer]:
        """Every question, the simplest first. Some pairs split nothing, and many split alike."""
        kinds = (self.plain_offers, self.pair_offers, self.alphabet_offers)
        return chain.from_iterable(kind(candidates, weights=weights) for kind in kinds)

    @property
    def pairs_every_test(self) -> bool:
        """Whether the single tests' splits are enough to know every other split by."""
        return self.level is Level.SINGLE or self._unpaired == self._unasked

    def plain_parts(self, candidates: CharacterSet) -> set[CharacterSet]:
        """One side of each distinct split by a single test: that without the first candidate."""
        lowest = candidates & -candidates
        known = self._every_yes
        sides = {yes for _, yes in self.tests(candidates)} if known is None else known
        parts = {candidates & (~yes if yes & lowest else yes) for yes in sides}
        parts.discard(0)
        return parts

    def parts(self, candidates: CharacterSet) -> set[CharacterSet]:
        """One side of each distinct split by traits, without words: what the searches need."""
        parts = self.plain_parts(candidates)
        if self.level is not Level.SINGLE:
            paired = parts
            if self._unpaired:
                lowest, pairable = candidates & -candidates, self._pairable(candidates)
                paired = {candidates ^ yes if yes & lowest else yes for yes, *_ in pairable}
            pairs = list(combinations(paired, 2))
            parts = parts.union(
                [first | second for first, second in pairs],
                [first & second for first, second in pairs],
                [first & ~second for first, second in pairs],
                [second & ~first for first, second in pairs],
            )
        parts.discard(0)
        return parts

    def worded(self, candidates: CharacterSet, part: CharacterSet) -> Split:
        """The simplest question that takes `part` from the rest."""
        sides = (part, candidates ^ part)
        return split_from(
            next(each for each in self.offers(candidates) if each[0] in sides), candidates
        )

    def is_capped(self, candidates: CharacterSet, weights: Weights | None = None) -> bool:
        """Whether there are too many questions about these candidates to list them all."""
        if self._every_yes is None:
            if any(each.is_wide and each.has_many_values(candidates) for each in self._traits):
                return True
        elif not weights and len(self._every_yes) <= MOST_PAIRED:
            return False
        if self.level is Level.SINGLE:
            return False
        weights = weights and weights.among(candidates)
        return len(self._pairable(candidates, weights)) > MOST_PAIRED

    def _pairable(self, candidates: CharacterSet, weights: Weights | None = None) -> list[Offer]:
        distinct: dict[Hashable, Offer] = {}
        for offer in self.plain_offers(candidates, weights):
            yes, _, test, _ = offer
            if not (self._unpaired and self._is_like(self._unpaired, test, yes, candidates)):
                if weights:
                    trait = self.board.trait_named[test.trait]
                    distinct.setdefault((yes, trait.cost, trait.unknown & candidates), offer)
                else:
                    distinct.setdefault(yes, offer)
        return list(distinct.values())

    @cached_property
    def _every_yes(self) -> set[CharacterSet] | None:
        if any(trait.is_wide for trait in self._traits):
            return None
        return {yes for trait in self._traits for _, yes in trait.among(self.board.everyone)}

    def _is_like(
        self, doubts: set[TraitTest], test: TraitTest, yes: CharacterSet, among: CharacterSet
    ) -> bool:
        """To doubt `gender=male` is to doubt `gender=female`: the same trait, the same split.

        Who says `yes` is known `among` some, and that settles most cases without a new count.
        """
        for doubt in doubts:
            if doubt.trait == test.trait:
                if not doubt.relation:
                    return True
                known = self.board.everyone ^ self.board.trait_named[test.trait].unknown
                theirs = self._who_passes(doubt)
                is_alike_here = (theirs ^ yes) & among in (0, known & among)
                if is_alike_here and theirs ^ self._who_passes(test) in (0, known):
                    return True
        return False

    @cached_property
    def _who_passes(self) -> Callable[[TraitTest], CharacterSet]:
        return lru_cache(maxsize=1024)(partial(who_says_yes, self.board))
