"""MERGED: rewrite as one docstring.

The tests that one trait offers, each with the characters who pass it.

Which questions may be asked, listed from the simplest to say.
"""

from bisect import bisect
from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from dataclasses import replace
from enum import StrEnum
from functools import cached_property, lru_cache, partial
from itertools import accumulate, chain, combinations
from typing import Any, NamedTuple, TypeAlias

from guesswho.board.board import NAME, Board, Trait, labels_in
from guesswho.board.question import (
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
from guesswho.board.sets import CharacterSet, members, set_of, set_where
from guesswho.board.weights import Weights
from guesswho.errors import IllegalMoveError
from guesswho.tables.table import Kind

# A set for each of n values would take n² bits, so a trait with more values offers only so many.
MOST_VALUES = 256


class Tested(NamedTuple):
    test: TraitTest
    yes: CharacterSet


class TraitTests:
    """Listed once and kept, unless the trait is wide: then each set needs a list of its own."""

    def __init__(self, trait: Trait, is_askable: Callable[[Tested, CharacterSet], bool]) -> None:
        self._trait, self._is_askable = trait, is_askable
        self.unknown = trait.unknown
        self._everyone = (1 << len(trait.values)) - 1
        self._latest: tuple[CharacterSet, CharacterSet, list[Tested]] = (0, 0, [])

    @cached_property
    def is_wide(self) -> bool:
        return self._trait.kind is not Kind.FLAG and self.has_many_values(self._everyone)

    def has_many_values(self, among: CharacterSet) -> bool:
        return len(set(self._values(among))) > MOST_VALUES

    def among(self, candidates: CharacterSet, weights: Weights | None = None) -> list[Tested]:
        """In board order. Others may say yes too.

        Of too many, the most even is always kept, and so are those about the likeliest characters.
        """
        among, leaders, latest = self._everyone, 0, self._latest
        if self.is_wide:
            among, leaders = candidates, weights.leaders if weights else 0
        if latest[0] != among or latest[1] != leaders:
            askable = [each for each in self._list(among, leaders) if self._is_askable(each, among)]
            latest = self._latest = among, leaders, askable
        return latest[2]

    def _values(self, among: CharacterSet) -> Iterable[Any]:
        trait = self._trait
        values = (
            trait.values
            if among == self._everyone
            else map(trait.values.__getitem__, members(among))
        )
        return chain.from_iterable(map(labels_in, values)) if trait.kind is Kind.LIST else values

    def _list(self, among: CharacterSet, leaders: CharacterSet) -> Iterable[Tested]:
        trait, size = self._trait, among.bit_count()
        wanted = set(self._values(leaders))
        if trait.kind is Kind.NUMBER:
            return _threshold_tests(trait, among, wanted)
        if trait.kind is Kind.FLAG:
            return [Tested(TraitTest(trait.name), set_where(trait.values))]
        counts = Counter(self._values(among))
        del counts[None]
        labels, evenness = list(counts), list(counts.values())
        if 2 * max(evenness, default=0) > size:
            evenness = [min(each, size - each) for each in evenness]
        kept = sorted(range(len(labels)), key=evenness.__getitem__, reverse=True)[:MOST_VALUES]
        if wanted:
            kept = list({*kept, *(place for place, each in enumerate(labels) if each in wanted)})
        return [self._label_test(labels[place]) for place in sorted(kept)]

    @cached_property
    def _label_test(self) -> Callable[[str], Tested]:
        name, holders = self._trait.name, self._trait.holders
        return lru_cache(4 * MOST_VALUES)(
            lambda label: Tested(TraitTest(name, "=", label), set_of(holders[label]))
        )


def alphabet_tests(
    board: Board, among: CharacterSet, weights: Weights | None = None
) -> Iterator[Tested]:
    """A test of the name for each size of split, from the most even."""
    ordered = sorted(members(among), key=board.alphabet_keys.__getitem__)
    sizes: Iterable[int] = range(len(ordered) // 2, 0, -1)
    if weights:
        ahead = [0, *accumulate(map(weights.each.__getitem__, ordered))]
        sizes = sorted(range(1, len(ordered)), key=lambda size: abs(2 * ahead[size] - ahead[-1]))
    yes, done = 0, 0
    for size in sizes:
        yes, done = yes ^ set_of(ordered[min(size, done) : max(size, done)]), size
        # `name=` is a guess, whose answer cannot be wrong, so it would be scored amiss.
        relation, named = ("=", ordered[0]) if size == 1 and not weights else ("<", ordered[size])
        yield Tested(TraitTest(NAME, relation, board.names[named]), yes)


def _threshold_tests(trait: Trait, among: CharacterSet, wanted: set[Any]) -> list[Tested]:
    values: tuple[Any, ...] = trait.values
    ordered = sorted(
        [who for who in members(among) if values[who] is not None], key=values.__getitem__
    )
    counts = Counter(map(values.__getitem__, ordered))
    size, numbers, at_most = among.bit_count(), list(counts), list(accumulate(counts.values()))
    kept: Iterable[int] = range(len(numbers))
    if len(numbers) > MOST_VALUES:  # an even spread, and the best for each kind of test
        spread = range(0, len(numbers), len(numbers) // MOST_VALUES + 1)
        best = (_nearest(at_most, half) for half in (size / 2, len(ordered) - size / 2))
        theirs = (bisect(numbers, each) - 1 for each in wanted - {None})
        kept = sorted({*spread, *best, *theirs})
    known = among if len(ordered) == size else set_of(ordered)
    above, below, low, done = [], [], 0, 0
    for place in kept:
        low, done = low | set_of(ordered[done : at_most[place]]), at_most[place]
        above.append(Tested(TraitTest(trait.name, ">", numbers[place]), known ^ low))
        if known != among:  # a gap fails both ways, so <= is not > turned round
            below.append(Tested(TraitTest(trait.name, "<=", numbers[place]), low))
    return above + below


def _nearest(rising: list[int], target: float) -> int:
    place = bisect(rising, target, lo=1, hi=len(rising) - 1)
    return min(place - 1, place, key=lambda each: abs(rising[each] - target))


MOST_PAIRED = 256  # pairs are built from this many tests at most: the most even
_TURNED = {">": "<=", "<=": ">", "<": ">=", ">=": "<"}

# Who says yes, and how to build the question from two tests. Most offers are never built.
Offer: TypeAlias = tuple[
    CharacterSet, Callable[[TraitTest, TraitTest], Question], TraitTest, TraitTest
]


class VocabularyKind(StrEnum):
    SINGLE = "single"
    PAIRS = "pairs"
    ANY = "any"

    @property
    def summary(self) -> str:
        return {
            VocabularyKind.SINGLE: "one trait a question, as in the box",
            VocabularyKind.PAIRS: "up to two traits, joined by and or or",
            VocabularyKind.ANY: "any group of cards, by traits or by the alphabet",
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
        vocabulary_kind: VocabularyKind,
        unsure: Iterable[Question] = (),
        spent: Iterable[Question] = (),
    ) -> None:
        doubts = list(unsure)
        self.board = board
        self._unpaired = {test for doubt in doubts for test in tests_in(doubt)}
        self._unasked = {next(tests_in(doubt)) for doubt in doubts if not is_compound(doubt)}
        names_in_doubt = any(test.trait == NAME for test in self._unpaired)
        self.vocabulary_kind = (
            VocabularyKind.PAIRS
            if vocabulary_kind is VocabularyKind.ANY and names_in_doubt
            else vocabulary_kind
        )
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

    def excluding(self, unsure: Sequence[Question], spent: Sequence[Question]) -> "Vocabulary":
        """The same with these bars in place of none. Traits that they spare are not listed anew."""
        if not unsure and not spent:
            return self
        barred = Vocabulary(self.board, self.vocabulary_kind, unsure, spent)
        touched = {test.trait for test in barred._barred}
        for place, trait in enumerate(self.board.traits):
            if trait.name not in touched:
                barred._traits[place] = self._traits[place]
        return barred

    def check(self, question: Question) -> None:
        """Refuse a question that is outside this vocabulary."""
        if self.vocabulary_kind is VocabularyKind.ANY:
            return
        tests = list(tests_in(question))
        if any(test.trait == NAME for test in tests):
            raise IllegalMoveError("Only the vocabulary 'any' allows questions about names.")
        exact = [
            test
            for test in tests
            if test.relation == "=" and self.board.trait_named[test.trait].kind is Kind.NUMBER
        ]
        if len(tests) + len(exact) > (1 if self.vocabulary_kind is VocabularyKind.SINGLE else 2):
            why = " An exact number counts as two: use > or <." if exact else ""
            raise IllegalMoveError(
                f"The vocabulary '{self.vocabulary_kind}' is {self.vocabulary_kind.summary}.{why}"
            )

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
        if self.vocabulary_kind is VocabularyKind.SINGLE:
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
        if self.vocabulary_kind is VocabularyKind.ANY:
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
        return self.vocabulary_kind is VocabularyKind.SINGLE or self._unpaired == self._unasked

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
        if self.vocabulary_kind is not VocabularyKind.SINGLE:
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
        if self.vocabulary_kind is VocabularyKind.SINGLE:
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
