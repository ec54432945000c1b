"""The tests that one trait offers, each with the characters who pass it."""

from bisect import bisect
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from functools import cached_property, lru_cache
from itertools import accumulate, chain
from typing import Any, NamedTuple

from guesswho.board.board import NAME, Board, Trait, labels_in
from guesswho.board.questions.question import TraitTest
from guesswho.board.sets import CharacterSet, members, set_of, set_where
from guesswho.board.weights import Weights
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
