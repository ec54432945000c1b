"""How likely each character is, held so that any set of them can be weighed quickly.

Counting a set is one `bit_count()`. Weighing it is a few: one for each layer, which is a set of
characters and an amount that each of them has. Weights are whole numbers, so equals stay equal.
"""

import heapq
import math
from collections import defaultdict
from collections.abc import Iterable, Mapping
from functools import cached_property
from typing import Any

from guesswho.board.sets import Character, CharacterSet, members, set_of

MOST_DIGITS = 64  # binary ones: more than a float has
LEADERS = 64


class Weights:
    """In proportion, and all above 0. A character who is left out weighs nothing."""

    def __init__(self, each: Mapping[Character, int]) -> None:
        excess = max(0, max(each.values(), default=0).bit_length() - MOST_DIGITS)
        self.each = {who: -(-weight >> excess) for who, weight in each.items()}  # rounded up
        self.total = sum(self.each.values())

    def of(self, characters: CharacterSet) -> int:
        total = 0
        for amount, layer in self._layers:
            total += amount * (characters & layer).bit_count()
        return total

    def among(self, characters: CharacterSet) -> "Weights":
        if characters.bit_count() == len(self.each):
            return self
        return Weights({who: self.each[who] for who in members(characters)})

    def heaviest(self, count: int) -> list[Character]:
        """Of equals, the first on the board."""
        return heapq.nlargest(count, self.each, key=self.each.__getitem__)

    @cached_property
    def leaders(self) -> CharacterSet:
        return set_of(self.heaviest(LEADERS))

    @cached_property
    def _layers(self) -> list[tuple[int, CharacterSet]]:
        """One for each distinct weight, or for each binary digit if there are fewer of those."""
        alike = defaultdict(list)
        for who, weight in self.each.items():
            alike[weight].append(who)
        width = max(alike, default=0).bit_length()
        if len(alike) <= width:
            return [(weight, set_of(group)) for weight, group in alike.items()]
        last_first = range(max(self.each, default=0), -1, -1)
        digits = "".join(f"{self.each.get(who, 0):0{width}b}" for who in last_first)
        return [(1 << (width - 1 - place), int(digits[place::width], 2)) for place in range(width)]


def whole_numbers(numbers: Iterable[Any]) -> list[int]:
    """In the same proportions as the decimals were written: 0.5 and 1.2 become 5 and 12."""
    listed = list(numbers)
    if all(isinstance(number, int) for number in listed):
        return listed
    from fractions import Fraction  # slow to import, and a plain board has no use for it

    exact = {number: Fraction(str(number)) for number in set(listed)}
    unit = math.lcm(*(each.denominator for each in exact.values()))
    whole = {number: int(each * unit) for number, each in exact.items()}
    return [whole[number] for number in listed]
