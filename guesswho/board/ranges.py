"""An index of numeric ranges, which finds the characters whose range meets a given interval.

The ends of the ranges are kept in sorted order. A query is then a binary search and a few
operations on bit sets, where a plain loop would visit every character for every test.
"""

import math
import operator
from bisect import bisect_left, bisect_right
from collections.abc import Mapping, Sequence
from functools import lru_cache
from itertools import accumulate

from guesswho.board.sets import Character, CharacterSet, set_of

_MAX_STORED_SETS = 256  # A set for each of n characters would take n² bits.


class RangeIndex:
    """The ranges of one numeric trait. A character may have several, as in `4 or 6-8`."""

    def __init__(self, ranges: Mapping[Character, Sequence[tuple[float, float]]]) -> None:
        self._characters = set_of(ranges)
        # Layer n holds the lower and upper ends of the n-th range of every character who has one.
        self._layers = []
        for layer in range(max(map(len, ranges.values()), default=0)):
            pairs = {who: each[layer] for who, each in ranges.items() if layer < len(each)}
            lows = _SortedNumbers({who: pair[0] for who, pair in pairs.items()})
            highs = _SortedNumbers({who: pair[1] for who, pair in pairs.items()})
            self._layers.append((lows, highs))

    def meeting(self, low: float, high: float, *, inclusive: bool) -> CharacterSet:
        """Return the characters who may have a value between `low` and `high`."""
        found = 0
        for lows, highs in self._layers:
            found |= lows.below(high, inclusive) & ~highs.below(low, not inclusive)
        return found

    def always(self, relation: str, number: float) -> CharacterSet:
        """Return the characters whose every possible value passes a comparison, such as `> 5`."""
        is_strict, may_fail = "=" not in relation, 0
        if "<" not in relation:
            may_fail |= self.meeting(-math.inf, number, inclusive=is_strict)
        if ">" not in relation:
            may_fail |= self.meeting(number, math.inf, inclusive=is_strict)
        return self._characters & ~may_fail


class _SortedNumbers:
    """Characters sorted by a number, such as height, for quickly finding those below a bound."""

    def __init__(self, numbers: Mapping[Character, float]) -> None:
        self._order = order = sorted(numbers, key=numbers.__getitem__)
        self._numbers = list(map(numbers.__getitem__, order))
        self._step = step = len(order) // _MAX_STORED_SETS + 1
        blocks = (set_of(order[start : start + step]) for start in range(0, len(order), step))
        # Item n is the set of the first n × `step` characters in sorted order.
        self._prefixes = [0, *accumulate(blocks, operator.or_)]
        # Neighbouring tests ask for the same sets, so the latest are kept.
        self._smallest = lru_cache(4 * _MAX_STORED_SETS)(self._build_smallest)

    def below(self, bound: float, inclusive: bool) -> CharacterSet:
        """Return the characters whose number is less than the bound, or equal if `inclusive`."""
        return self._smallest((bisect_right if inclusive else bisect_left)(self._numbers, bound))

    def _build_smallest(self, count: int) -> CharacterSet:
        """Return the `count` characters whose numbers are smallest."""
        blocks, rest = divmod(count, self._step)
        prefix = self._prefixes[blocks]
        return prefix | set_of(self._order[count - rest : count]) if rest else prefix
