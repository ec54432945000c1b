"""The tests that one trait offers, each with the characters who pass it."""

from collections.abc import Iterator
from itertools import accumulate
from typing import NamedTuple

from guesswho.board.board import NAME, Board, Trait, labels_in
from guesswho.board.questions.question import TraitTest
from guesswho.board.sets import Character, CharacterSet, members, only, set_of
from guesswho.tables.table import Kind

# A set for each of n values would take n² bits, so a trait with more values offers only so many.
MOST_VALUES = 256


class Tested(NamedTuple):
    test: TraitTest
    yes: CharacterSet


def has_many_values(trait: Trait, among: CharacterSet) -> bool:
    values = {trait.values[character] for character in members(among)}
    if trait.kind is Kind.LIST:
        values = {label for value in values for label in labels_in(value)}
    return len(values) > MOST_VALUES


def tests_of(trait: Trait, among: CharacterSet) -> list[Tested]:
    """In board order. Where a trait has too many values, the most even test is always kept."""
    if trait.kind is Kind.NUMBER:
        return _threshold_tests(trait, among)
    values = [(character, trait.values[character]) for character in members(among)]
    if trait.kind is Kind.FLAG:
        return [Tested(TraitTest(trait.name), set_of(who for who, value in values if value))]
    holders: dict[str, list[Character]] = {}
    for who, value in values:
        for label in labels_in(value):
            holders.setdefault(label, []).append(who)
    by_evenness = sorted(holders, key=lambda label: abs(2 * len(holders[label]) - len(values)))
    kept = set(by_evenness[:MOST_VALUES])
    return [
        Tested(TraitTest(trait.name, "=", label), set_of(who))
        for label, who in holders.items()
        if label in kept
    ]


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
        if isinstance(value := trait.values[who], int | float):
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
            at_most.append(Tested(TraitTest(trait.name, "<=", number), low))
    # A gap fails both ways, so with gaps the second kind is not the first turned round.
    return above if known == among else above + at_most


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
