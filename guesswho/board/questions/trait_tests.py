"""The tests that one trait offers, each with the characters who pass it."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from functools import cached_property, lru_cache, partial
from itertools import accumulate, chain, compress, count
from typing import Any, NamedTuple

from guesswho.board.board import NAME, Board, Trait, labels_in
from guesswho.board.questions.question import TraitTest
from guesswho.board.sets import Character, CharacterSet, members, only, set_of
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
        self._label_test = lru_cache(4 * MOST_VALUES)(partial(_label_test, trait))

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
        values = map(trait.values.__getitem__, members(among))
        return chain.from_iterable(map(labels_in, values)) if trait.kind is Kind.LIST else values

    def _list(self, among: CharacterSet) -> Iterable[Tested]:
        trait, size = self._trait, among.bit_count()
        if trait.kind is Kind.NUMBER:
            return _threshold_tests(trait, among)
        if trait.kind is Kind.FLAG:
            return [Tested(TraitTest(trait.name), set_of(compress(count(), trait.values)))]
        counts = Counter(self._values(among))
        del counts[None]
        labels, unevenness = list(counts), [abs(2 * each - size) for each in counts.values()]
        kept = sorted(range(len(labels)), key=unevenness.__getitem__)[:MOST_VALUES]
        return [self._label_test(labels[place]) for place in sorted(kept)]


def _label_test(trait: Trait, label: str) -> Tested:
    return Tested(TraitTest(trait.name, "=", label), set_of(trait.holders[label]))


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
    holders: dict[float, list[Character]] = {}
    for who in members(among):
        if isinstance(value := trait.values[who], (int, float)):
            holders.setdefault(value, []).append(who)
    numbers = sorted(holders)
    known = set_of(who for each in holders.values() for who in each)
    kept = _thresholds(numbers, [len(holders[number]) for number in numbers], among.bit_count())
    above, at_most, low, passed = [], [], 0, []
    for number in numbers:
        passed += holders[number]
        if number in kept:
            low, passed = low | set_of(passed), []
            above.append(Tested(TraitTest(trait.name, ">", number), known ^ low))
            if known != among:  # a gap fails both ways, so <= is not > turned round
                at_most.append(Tested(TraitTest(trait.name, "<=", number), low))
    return above + at_most


def _thresholds(numbers: list[float], counts: list[int], total: int) -> set[float]:
    """Every number; or, of too many, an even spread and the best for each kind of test."""
    if len(numbers) <= MOST_VALUES:
        return set(numbers)
    at_most = dict(zip(numbers, accumulate(counts), strict=True))
    known = sum(counts)
    return {
        *numbers[:: len(numbers) // MOST_VALUES + 1],
        min(numbers, key=lambda number: abs(2 * at_most[number] - total)),
        min(numbers, key=lambda number: abs(2 * (known - at_most[number]) - total)),
    }
