"""The most that anyone can win against a strategy, if they choose their card and know it.

The challenger may make any split, so they are just a count n, and that is all that the strategy
is told. With C its candidates and s the challenger's card, count how many of their n secrets the
challenger wins against:

    moving(n, C, s)  = the best waiting(k, C, s) + waiting(n − k, C, s) over k, or a guess
    waiting(n, C, s) = the mean, over the strategy's moves, of moving(n, what is left of C, s)

Each set keeps these for every count and card, as whole numbers over one denominator.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Mapping
from contextlib import suppress
from fractions import Fraction
from math import inf, lcm
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from guesswho.board.sets import Character, CharacterSet, contains, members, singleton
from guesswho.rules import Rules
from guesswho.solver.budget import Budget, OutOfBudget
from guesswho.solver.duel.moves import Guess, MixedStrategy, WinChance, outcomes
from guesswho.solver.duel.value_table import rough_chance, small_table

Wins: TypeAlias = NDArray[Any]  # by count, from 0, and by card of the set
Reach: TypeAlias = Mapping[tuple[int, CharacterSet], float]  # the chance of each position

GUESS = 0  # as the size of a split
_ROUGH_SCALE = 2**30  # the denominator of an estimate
_MOST_KEPT = 5_000_000  # numbers, at up to 100 bytes each


class Policy(NamedTuple):
    mix: Callable[
        [CharacterSet, int], MixedStrategy
    ]  # for its candidates and the challenger's count
    observation_key: Callable[[int], Hashable] = lambda count: count


class Gamble(NamedTuple):
    """A position in which the challenger does better than to halve."""

    cards_left: int
    theirs_left: int
    split: int  # the size of the smaller side, or GUESS
    reach: float  # the chance of meeting it in a game


class _Table(NamedTuple):
    moving: Wins
    waiting: Wins
    scale: int  # the denominator
    is_exact: bool


class _Step(NamedTuple):
    """A mix by what it leads to, in weights out of `total`."""

    total: int
    going_on: dict[CharacterSet, int]
    lost: list[int]  # for each card, if there is a move after which the challenger is sure to win


class BestResponse:
    """Exact, if it can solve every set that the strategy reaches. If not, it solves ever more sets
    of each size and depth until the budget is spent, and their mean stands in for the others."""

    def __init__(self, strategy: Policy, size: int, rules: Rules, budget: Budget) -> None:
        self._strategy, self._size, self._rules = strategy, size, rules
        self._everyone = (1 << size) - 1
        self._steps: dict[Hashable, _Step] = {}
        self._solved: dict[CharacterSet, _Table] = {}
        self.is_complete = False
        self.is_settled = True  # false if the strategy's own moves are in doubt
        with suppress(OutOfBudget):
            self._solve(0, budget)
            with suppress(OutOfBudget):
                self._solve(inf, budget.share(0.7))
            quota = 1
            while not self.is_complete:
                self._solve(quota, budget)
                quota *= 4

    @property
    def sets_solved(self) -> int:
        return len(self._solved)

    def chances(self, moving_first: bool) -> list[WinChance]:
        """For each card. With nothing solved, those against a perfect player."""
        size, table = self._size, self._solved.get(self._everyone)
        if table is None:
            first = Fraction(rough_chance(small_table(self._rules), size, size))
            return [WinChance(first if moving_first else 1 - first, proven=False)] * size
        wins = (table.moving if moving_first else table.waiting)[size].tolist()
        is_exact = self.is_complete and self.is_settled
        return [WinChance(Fraction(each, size * table.scale), is_exact) for each in wins]

    def best_split(self, count: int, theirs: CharacterSet, card: Character) -> int:
        """The size of the smaller side to ask about, or GUESS. Of equals, the most even."""
        table, rules = self._solved[theirs], self._rules
        waiting = table.waiting[:, members(theirs).index(card)]
        wins = {each: waiting[each] + waiting[count - each] for each in range(count // 2, 0, -1)}
        if rules.guess_beats_singling_out:
            wins.pop(1, None)
        if rules.allows_guess(can_ask=count > 1):
            wins[GUESS] = table.scale + (0 if rules.wrong_guess_loses else waiting[count - 1])
        return max(wins, key=wins.__getitem__)

    def gambles(self, card: Character, moving_first: bool) -> list[Gamble]:
        """Where the best play with this card does not halve, the likeliest first."""
        found = defaultdict[tuple[int, int, int], float](float)
        start = {(self._size, self._everyone): 1.0}
        moving = start if moving_first else self._after_their_move(start, card)
        while moving:
            waiting = defaultdict[tuple[int, CharacterSet], float](float)
            for (count, theirs), reach in moving.items():
                split = self.best_split(count, theirs, card)
                if split != count // 2:
                    found[count, theirs.bit_count(), split] += reach
                after_miss = [] if self._rules.wrong_guess_loses else [count - 1]
                for left in [split, count - split] if split else after_miss:
                    if left > self._rules.last_card_wins:
                        waiting[left, theirs] += reach * left / count
            moving = self._after_their_move(waiting, card)
        gambles = [Gamble(*position, reach) for position, reach in found.items()]
        return sorted(gambles, key=lambda gamble: -gamble.reach)

    def _after_their_move(self, waiting: Reach, card: Character) -> Reach:
        moving = defaultdict[tuple[int, CharacterSet], float](float)
        for (count, theirs), reach in waiting.items():
            step = self._step(theirs, count)
            for left, weight in step.going_on.items():
                if contains(left, card):
                    moving[count, left] += reach * (weight / step.total)
        return moving

    def _solve(self, quota: float, budget: Budget) -> None:
        self._quota, self._budget = quota, budget
        self._begun = Counter[tuple[int, int]]()
        self._means = defaultdict[int, _Mean](lambda: _Mean(self._size + 1))
        self._tables: dict[CharacterSet, _Table] = {}
        self._kept = sum(len(step.going_on) + len(step.lost) for step in self._steps.values())
        if self._kept > _MOST_KEPT / 2:
            self._steps, self._kept = {}, 0
        self.is_complete = self._table(self._everyone, self._size + 1, depth=0).is_exact
        self._solved = self._tables

    def _table(self, candidates: CharacterSet, top: int, depth: int) -> _Table:
        """With the challenger to move at every count up to `top`."""
        known, size = self._tables.get(candidates), candidates.bit_count()
        if known and len(known.moving) > top:
            return known
        mean = self._means[size]
        if self._begun[size, depth] >= self._quota and mean.reaches(top):
            return mean.table()
        if self._kept > _MOST_KEPT or (self._quota and self._budget.is_spent):
            raise OutOfBudget
        self._budget.check_grace()
        self._begun[size, depth] += 1
        waiting, scale, is_exact = self._waiting(candidates, top, depth)
        table = _Table(self._moving(waiting, scale), waiting, scale, is_exact)
        self._tables[candidates] = table
        self._kept += 2 * waiting.size
        if self._quota < inf:
            mean.add(table)
        return table

    def _waiting(self, candidates: CharacterSet, top: int, depth: int) -> tuple[Wins, int, bool]:
        """For the counts below `top`; then their denominator, and whether they are exact."""
        counts = range(1 + self._rules.last_card_wins, top)
        steps = {count: self._step(candidates, count) for count in counts}
        total = lcm(*(step.total for step in steps.values()))
        weights: dict[CharacterSet, list[int]] = {}
        for count, step in reversed(steps.items()):
            for left, weight in step.going_on.items():
                if left not in weights:
                    weights[left] = [0] * (count + 1)
                weights[left][count] = weight * (total // step.total)
        below = {left: self._table(left, len(weights[left]) - 1, depth + 1) for left in weights}
        common = lcm(*(table.scale for table in below.values()))
        scale, is_exact = total * common, all(table.is_exact for table in below.values())
        kind = np.int64 if scale * top < 2**62 else object
        column = {card: place for place, card in enumerate(members(candidates))}
        waiting = np.zeros((top, len(column)), kind)
        for left, table in below.items():
            self._budget.check_grace()
            factors = np.array(weights[left], kind)[:, None] * (common // table.scale)
            columns = [column[card] for card in members(left)]
            waiting[: len(factors), columns] += factors * table.moving[: len(factors)].astype(kind)
        for count, step in steps.items():
            if step.lost:
                waiting[count] += np.array(step.lost, kind) * (count * scale // step.total)
        if self._rules.last_card_wins:
            waiting[1:2] = scale
        if is_exact:
            return waiting, scale, True
        return (waiting / scale * _ROUGH_SCALE).astype(np.int64), _ROUGH_SCALE, False

    def _moving(self, waiting: Wins, scale: int) -> Wins:
        top = len(waiting)
        moving = np.full((top + 1, waiting.shape[1]), scale, waiting.dtype)  # a guess wins one
        if self._rules.guess_beats_singling_out:
            moving[1:] += waiting
        for smaller in range(1, top // 2 + 1):
            best = moving[2 * smaller :]
            np.maximum(best, waiting[smaller] + waiting[smaller : top - smaller + 1], out=best)
        return moving

    def _step(self, candidates: CharacterSet, count: int) -> _Step:
        is_last = count == 1 + self._rules.last_card_wins  # the challenger wins on their next turn
        key = candidates, self._strategy.observation_key(count), is_last
        if key not in self._steps:
            self._budget.check_grace()
            mix = self._strategy.mix(candidates, count)
            self.is_settled &= mix.settled
            step = self._steps[key] = _step_of(mix, candidates, self._rules, is_last)
            self._kept += len(step.going_on) + len(step.lost)
        return self._steps[key]


def _step_of(mix: MixedStrategy, candidates: CharacterSet, rules: Rules, is_last: bool) -> _Step:
    going_on, found = defaultdict[CharacterSet, int](int), defaultdict[CharacterSet, int](int)
    final = 0  # the weight of the moves that decide the game
    for move, weight in mix.weights.items():
        sides = outcomes(move, candidates, rules)[1]
        if isinstance(move, Guess) and rules.wrong_guess_loses:
            final += weight
            found[singleton(move.character)] += weight
        elif is_last:
            final += weight
            found[candidates ^ sum(sides)] += weight
        else:
            for left in sides:
                going_on[left] += weight
    lost = dict.fromkeys(members(candidates) if final else (), final)
    for cards, weight in found.items():
        for card in members(cards):
            lost[card] -= weight
    return _Step(sum(mix.weights.values()), going_on, list(lost.values()))


class _Mean:
    """Of the wins at each count, over the cards of the sets of one size."""

    def __init__(self, top: int) -> None:
        self._sums, self._sets = np.zeros(top + 1), np.zeros(top + 1)

    def add(self, table: _Table) -> None:
        self._sums[: len(table.moving)] += (table.moving / table.scale).astype(float).mean(axis=1)
        self._sets[: len(table.moving)] += 1

    def reaches(self, top: int) -> bool:
        return bool(self._sets[top])

    def table(self) -> _Table:
        wins = (_ROUGH_SCALE * self._sums / np.maximum(self._sets, 1)).astype(np.int64)[:, None]
        return _Table(wins, wins, _ROUGH_SCALE, is_exact=False)
