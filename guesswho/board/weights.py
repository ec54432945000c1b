"""Whole-number weights for characters, stored so that any set of them can be summed quickly.

A weight is a probability that has not been scaled to sum to 1. Whole numbers are used so that two
sets of equal probability compare as exactly equal.

Counting a bit set takes one `bit_count()`. Weighing one takes a few, by bit slicing: the weights
are broken into layers, and each layer is an amount together with the set of characters who have it.
"""

import heapq
import math
from collections import defaultdict
from collections.abc import Iterable, Mapping
from functools import cached_property
from typing import Any

from guesswho.board.sets import Character, CharacterSet, members, set_of

_MAX_BITS = 64  # This is more precision than a float has.
_LEADER_COUNT = 64


class Weights:
    """Positive whole numbers in proportion to how likely each character is.

    A character who is left out has a weight of zero. Very large weights are scaled down to about 64
    bits, and rounded up so that none becomes zero.
    """

    def __init__(self, each: Mapping[Character, int]) -> None:
        excess = max(0, max(each.values(), default=0).bit_length() - _MAX_BITS)
        # Shifting the negated weight makes the division round up.
        self.each = {who: -(-weight >> excess) for who, weight in each.items()}
        self.total = sum(self.each.values())

    def of(self, characters: CharacterSet) -> int:
        """Return the total weight of a set of characters."""
        total = 0
        for amount, layer in self._layers:
            total += amount * (characters & layer).bit_count()
        return total

    def among(self, characters: CharacterSet) -> "Weights":
        """Return the weights of these characters alone, all of whom must have a weight here."""
        if characters.bit_count() == len(self.each):
            return self
        return Weights({who: self.each[who] for who in members(characters)})

    def heaviest(self, count: int) -> list[Character]:
        """Return the `count` characters with the largest weights. Ties go by board order."""
        return heapq.nlargest(count, self.each, key=self.each.__getitem__)

    @cached_property
    def leaders(self) -> CharacterSet:
        """The set of the 64 likeliest characters, or of all who have a weight if they are fewer.

        When a trait has too many values to ask about each, these characters' values still get a
        question.
        """
        return set_of(self.heaviest(_LEADER_COUNT))

    @cached_property
    def _layers(self) -> list[tuple[int, CharacterSet]]:
        """The weights as (amount, set of characters) pairs, for summing them by counting bits.

        A character's weight is the sum of the amounts whose sets include them. There is one pair
        for each distinct weight, or one for each binary digit if that makes fewer pairs.
        """
        alike = defaultdict(list)
        for who, weight in self.each.items():
            alike[weight].append(who)
        width = max(alike, default=0).bit_length()
        if len(alike) <= width:
            return [(weight, set_of(group)) for weight, group in alike.items()]
        # Write all the weights in binary, end to end. Every `width`-th digit is then one bit set.
        last_first = range(max(self.each, default=0), -1, -1)
        digits = "".join(f"{self.each.get(who, 0):0{width}b}" for who in last_first)
        return [(1 << (width - 1 - place), int(digits[place::width], 2)) for place in range(width)]


def whole_numbers(numbers: Iterable[Any]) -> list[int]:
    """Scale numbers to whole numbers in the same proportions, so 0.5 and 1.2 become 5 and 12.

    A float is taken as the decimal that it prints as, and not as its binary approximation.
    """
    listed = list(numbers)
    if all(isinstance(number, int) for number in listed):
        return listed
    from fractions import Fraction  # It is slow to import, and most boards do not need it.

    exact = {number: Fraction(str(number)) for number in set(listed)}
    unit = math.lcm(*(each.denominator for each in exact.values()))
    whole = {number: int(each * unit) for number, each in exact.items()}
    return [whole[number] for number in listed]
