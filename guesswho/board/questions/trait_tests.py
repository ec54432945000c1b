"""The tests that one trait offers, each with the characters who pass it."""

from bisect import bisect
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from functools import cached_property, lru_cache
from itertools import accumulate, chain, compress, count
from typing import Any, NamedTuple

from guesswho.board.board import NAME, Board, Trait, labels_in
from guesswho.board.questions.question import TraitTest
from guesswho.board.sets import CharacterSet, members, only, set_of
from guesswho.tables.table import Kind

# A set for each of n values would take n² bits, so a trait with more values offers only so many.
MOST_VALUES = 256


class Tested(NamedTuple):
    test: TraitTest
    yes: CharacterSet


class TraitTests:
    """Listed once and kept, unless the trait is wide: then each set needs a list of its own."""

    def __init__(self, trait: Trait, is_askable: Callable[[TraitTest], bool]) -> None:
        self._trait, self._is_askable = trait, is_askable
        self._everyone = (1 << len(trait.values)) - 1
        self._latest: tuple[CharacterSet, list[Tested]] = (0, [])

    @cached_property
    def is_wide(self) -> bool:
        return self._trait.kind is not Kind.FLAG and self.has_many_values(self._everyone)

    def has_many_values(self, among: CharacterSet) -> bool:
        return len(set(self._values(among))) > MOST_VALUES

    def among(self, candidates: CharacterSet) -> list[Tested]:
        """In board order. Of too many, the most even is always kept. Others may say yes too."""
        among, latest = candidates if self.is_wide else self._everyone, self._latest
        if latest[0] != among:
            askable = [each for each in self._list(among) if self._is_askable(each.test)]
            latest = self._latest = among, askable
        return latest[1]

    def _values(self, among: CharacterSet) -> Iterable[Any]:
        trait = self._trait
        values = (
            trait.values
            if among == self._everyone
            else map(trait.values.__getitem__, members(among))
        )
        return chain.from_iterable(map(labels_in, values)) if trait.kind is Kind.LIST else values

    def _list(self, among: CharacterSet) -> Iterable[Tested]:
        trait, size = self._trait, among.bit_count()
        if trait.kind is Kind.NUMBER:
            return _threshold_tests(trait, among)
        if trait.kind is Kind.FLAG:
            return [Tested(TraitTest(trait.name), set_of(compress(count(), trait.values)))]
        counts = Counter(self._values(among))
        del counts[None]
        labels, evenness = list(counts), list(counts.values())
        if 2 * max(evenness, default=0) > size:
            evenness = [min(each, size - each) for each in evenness]
        kept = sorted(range(len(labels)), key=evenness.__getitem__, reverse=True)[:MOST_VALUES]
        return [self._label_test(labels[place]) for place in sorted(kept)]

    @cached_property
    def _label_test(self) -> Callable[[str], Tested]:
        name, holders = self._trait.name, self._trait.holders
        return lru_cache(4 * MOST_VALUES)(
            lambda label: Tested(TraitTest(name, "=", label), set_of(holders[label]))
        )


def alphabet_tests(board: Board, among: CharacterSet) -> Iterator[Tested]:
    """A test of the name for each size of split, from the most even."""
    ordered = sorted(members(among), key=board.alphabet_keys.__getitem__)
    half = len(ordered) // 2
    yes = set_of(ordered[:half])
    for size in range(half, 0, -1):
        relation, named = ("=", ordered[0]) if size == 1 else ("<", ordered[size])
        yield Tested(TraitTest(NAME, relation, board.names[named]), yes)
        yes ^= only(ordered[size - 1])


def _threshold_tests(trait: Trait, among: CharacterSet) -> list[Tested]:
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
        kept = sorted({*spread, *best})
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
