"""The best response to a fixed policy, by expectimax: the most that anyone can win against it.

The responder knows the policy, and chooses their own card. They may make any split, so their state
is just a count n, and that is all that the policy is told. With C the policy's candidates and s the
responder's card, count how many of the n possible secrets the responder wins against:

    moving(n, C, s)  = the best waiting(k, C, s) + waiting(n − k, C, s) over k, or a guess
    waiting(n, C, s) = the mean, over the policy's moves, of moving(n, what is left of C, s)

`textbook/best_response.py` is the plain version. Here each set C keeps its values for every count
and card in one array, as whole numbers over one denominator, and there is an estimate for policies
that reach too many sets.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Mapping
from contextlib import suppress
from fractions import Fraction
from math import inf, lcm
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from guesswho.board.sets import Character, CharacterSet, contains, members
from guesswho.rules import GUESS, Outcome, Rules
from guesswho.solver.budget import Budget, OutOfBudget
from guesswho.solver.duel.moves import MixedStrategy, WinChance, branches_of
from guesswho.solver.duel.value_table import approximate_chance, move_value, small_table

# The responder's wins, indexed by their count (from 0) and then by their card within a set.
Wins: TypeAlias = NDArray[Any]
# The probability of reaching each position: the responder's count and the policy's candidates.
Reach: TypeAlias = Mapping[tuple[int, CharacterSet], float]

_ESTIMATE_SCALE = 2**30  # The denominator of values that are only estimates.
_MAX_KEPT = 5_000_000  # This limits the numbers held in memory, at up to 100 bytes each.


class Policy(NamedTuple):
    """A player's fixed way of choosing moves.

    `strategy_in(candidates, count)` gives the probability of each move when the player has these
    candidates and the opponent has `count` cards left.
    """

    strategy_in: Callable[[CharacterSet, int], MixedStrategy]
    # The policy plays alike at all counts with the same key, so it is asked only once for them.
    observation_key: Callable[[int], Hashable] = lambda count: count


class Gamble(NamedTuple):
    """A position in which the best response is a guess or an uneven split, rather than halving."""

    cards_left: int  # The responder's number of candidates.
    theirs_left: int  # The policy's number of candidates.
    split: int  # The size of the smaller side to ask about, or GUESS.
    reach: float  # The probability of meeting this position in a game.


class _SetValues(NamedTuple):
    """How often the best opponent wins against a fixed policy that has one given set of candidates.

    Each array is indexed by that opponent's number of candidates, and then by their own card. An
    entry divided by `scale` is their probability of winning times their number of candidates.
    """

    moving: Wins  # With the responder to move.
    waiting: Wins  # With the policy to move.
    scale: int
    is_exact: bool


class _Transitions(NamedTuple):
    """What can follow a player's randomly chosen move: the candidates left, or a certain loss.

    Each weight divided by `total` is a probability.
    """

    total: int
    continuing: dict[CharacterSet, int]  # The weight of each set with which play goes on.
    # For each card that the responder may hold, the weight of the moves after which the responder
    # is sure to win. The list is empty if there is no such move.
    lost: list[int]


class BestResponse:
    """The play that wins most against a known policy. Its player is called the responder.

    It is computed for each secret card that the responder may hold. The result is exact if there is
    time to solve every set of candidates that the policy can reach. If not, a growing sample of the
    sets is solved until the budget is spent, and each other set gets the mean for its size.
    """

    def __init__(self, policy: Policy, size: int, rules: Rules, budget: Budget) -> None:
        self._policy, self._size, self._rules = policy, size, rules
        self._everyone = (1 << size) - 1
        self._known_transitions: dict[Hashable, _Transitions] = {}
        self._solved: dict[CharacterSet, _SetValues] = {}
        self.is_complete = False  # Whether every set that the policy reaches was solved.
        self.is_settled = True  # This is false if the policy's own moves are in doubt.
        with suppress(OutOfBudget):
            # Get a rough answer first, then try for the exact one, and failing that refine.
            self._solve(0, budget)
            with suppress(OutOfBudget):
                self._solve(inf, budget.share(0.7))
            quota = 1
            while not self.is_complete:
                self._solve(quota, budget)
                quota *= 4

    @property
    def sets_solved(self) -> int:
        """The number of the policy's sets of candidates for which values were computed."""
        return len(self._solved)

    def chances(self, moving_first: bool) -> list[WinChance]:
        """Return the responder's probability of winning with each card on the board as their own.

        If there was no time to solve anything, estimate it as against a perfect player.
        """
        size, table = self._size, self._solved.get(self._everyone)
        if table is None:
            first = Fraction(approximate_chance(small_table(self._rules), size, size))
            return [WinChance(first if moving_first else 1 - first, proven=False)] * size
        wins = (table.moving if moving_first else table.waiting)[size].tolist()
        is_exact = self.is_complete and self.is_settled
        return [WinChance(Fraction(each, size * table.scale), is_exact) for each in wins]

    def best_split(self, count: int, theirs: CharacterSet, card: Character) -> int:
        """Return how many cards the policy's opponent does best to ask about, or else `GUESS`.

        That opponent has `count` candidates, and `card` is their secret. The policy's candidates
        are `theirs`. A tie goes to the most even split.
        """
        table, rules = self._solved[theirs], self._rules
        waiting = table.waiting[:, members(theirs).index(card)]
        # Where a guess is at least as good as a question about one card, only the guess is listed.
        smallest = 2 if rules.guess_beats_singling_out else 1
        moves = list(range(count // 2, smallest - 1, -1))
        if rules.allows_guess(can_ask=count > 1):
            moves.append(GUESS)
        return max(
            moves, key=lambda move: move_value(rules, count, move, waiting.item, table.scale)
        )

    def gambles(self, card: Character, moving_first: bool) -> list[Gamble]:
        """Return the positions in which the policy's best opponent guesses or splits unevenly.

        `card` is that opponent's secret. The positions that are likeliest to arise come first.
        """
        found = defaultdict[tuple[int, int, int], float](float)
        start = {(self._size, self._everyone): 1.0}
        moving = start if moving_first else self._after_policy_move(start, card)
        while moving:
            waiting = defaultdict[tuple[int, CharacterSet], float](float)
            for (count, theirs), reach in moving.items():
                split = self.best_split(count, theirs, card)
                if split != count // 2:
                    found[count, theirs.bit_count(), split] += reach
                for left, outcome in self._rules.branches(count, split):
                    if outcome is Outcome.PLAY_ON:
                        waiting[left, theirs] += reach * left / count
            moving = self._after_policy_move(waiting, card)
        gambles = [Gamble(*position, reach) for position, reach in found.items()]
        return sorted(gambles, key=lambda gamble: -gamble.reach)

    def _after_policy_move(self, waiting: Reach, card: Character) -> Reach:
        """Advance a probability distribution over positions by one move of the fixed policy.

        `waiting` gives the probability of each position before the move, and `card` is the secret
        that the policy is seeking. Games that the move decides are left out of the result.
        """
        moving = defaultdict[tuple[int, CharacterSet], float](float)
        for (count, theirs), reach in waiting.items():
            step = self._transitions(theirs, count)
            for left, weight in step.continuing.items():
                if contains(left, card):
                    moving[count, left] += reach * (weight / step.total)
        return moving

    def _solve(self, quota: float, budget: Budget) -> None:
        """Compute and store the best play against the policy, from the start of the game.

        Only about `quota` of the policy's sets of candidates are solved for each size and number of
        moves made, and the others are estimated. An infinite quota gives the exact result. If the
        budget runs out, the result of the previous call is kept.
        """
        self._quota, self._budget = quota, budget
        self._sets_started = Counter[tuple[int, int]]()
        self._means = defaultdict[int, _MeanValues](lambda: _MeanValues(self._size + 1))
        self._tables: dict[CharacterSet, _SetValues] = {}
        self._kept = sum(
            len(step.continuing) + len(step.lost) for step in self._known_transitions.values()
        )
        if self._kept > _MAX_KEPT / 2:
            self._known_transitions, self._kept = {}, 0
        self.is_complete = self._table(self._everyone, self._size + 1, depth=0).is_exact
        self._solved = self._tables

    def _table(self, candidates: CharacterSet, top: int, depth: int) -> _SetValues:
        """Return how often the best opponent wins when the fixed policy has these candidates.

        There is a value for each number of cards, up to `top`, that the opponent may have left.
        `depth` is the number of moves that the policy has made. If enough sets of this size and
        depth have been solved already, the mean for the size is returned as an estimate.
        """
        known, size = self._tables.get(candidates), candidates.bit_count()
        if known and len(known.moving) > top:
            return known
        mean = self._means[size]
        if self._sets_started[size, depth] >= self._quota and mean.reaches(top):
            return mean.table()
        if self._kept > _MAX_KEPT or (self._quota and self._budget.is_spent):
            raise OutOfBudget
        self._budget.check_grace()
        self._sets_started[size, depth] += 1
        waiting, scale, is_exact = self._waiting(candidates, top, depth)
        table = _SetValues(self._moving(waiting, scale), waiting, scale, is_exact)
        self._tables[candidates] = table
        self._kept += 2 * waiting.size
        if self._quota < inf:
            mean.add(table)
        return table

    def _waiting(self, candidates: CharacterSet, top: int, depth: int) -> tuple[Wins, int, bool]:
        """Return the best opponent's wins when the fixed policy is to move with these candidates.

        The result is an array of numerators, their denominator, and whether they are exact. The
        array is indexed by the opponent's number of candidates, below `top`, and then by their
        card.
        """
        counts = range(self._rules.min_cards_in_play, top)
        steps = {count: self._transitions(candidates, count) for count in counts}
        total = lcm(*(step.total for step in steps.values()))
        # The weight with which the policy moves to each set, at each of the responder's counts.
        weights: dict[CharacterSet, list[int]] = {}
        for count, step in reversed(steps.items()):
            for left, weight in step.continuing.items():
                if left not in weights:
                    weights[left] = [0] * (count + 1)
                weights[left][count] = weight * (total // step.total)
        below = {left: self._table(left, len(weights[left]) - 1, depth + 1) for left in weights}
        common = lcm(*(table.scale for table in below.values()))
        scale, is_exact = total * common, all(table.is_exact for table in below.values())
        dtype = np.int64 if scale * top < 2**62 else object  # Python's integers cannot overflow.
        column = {card: place for place, card in enumerate(members(candidates))}
        waiting = np.zeros((top, len(column)), dtype)
        for left, table in below.items():
            self._budget.check_grace()
            factors = np.array(weights[left], dtype)[:, None] * (common // table.scale)
            columns = [column[card] for card in members(left)]
            waiting[: len(factors), columns] += factors * table.moving[: len(factors)].astype(dtype)
        for count, step in steps.items():
            if step.lost:
                waiting[count] += np.array(step.lost, dtype) * (count * scale // step.total)
        if self._rules.last_card_wins:  # A responder with one candidate has already won.
            waiting[1:2] = scale
        if is_exact:
            return waiting, scale, True
        return (waiting / scale * _ESTIMATE_SCALE).astype(np.int64), _ESTIMATE_SCALE, False

    def _moving(self, waiting: Wins, scale: int) -> Wins:
        """Return the best opponent's wins when it is their turn, from those on the policy's turn.

        For each number of candidates they take the best split or a guess. This is `move_value`,
        maximised over the moves, for whole arrays at once. `scale` is the value of one win.
        """
        top = len(waiting)
        # Start from a guess, which wins for one secret. Then see whether any split does better.
        moving = np.full((top + 1, waiting.shape[1]), scale, waiting.dtype)
        if not self._rules.allows_guess(can_ask=True):
            moving[2:] = 0
        elif not self._rules.wrong_guess_loses:
            moving[1:] += waiting
        for smaller in range(1, top // 2 + 1):
            best = moving[2 * smaller :]
            np.maximum(best, waiting[smaller] + waiting[smaller : top - smaller + 1], out=best)
        return moving

    def _transitions(self, candidates: CharacterSet, count: int) -> _Transitions:
        """Return what can follow the policy's move when it has these candidates.

        `count` is how many cards its opponent has left. The result is cached, so that the policy is
        asked only once.
        """
        is_last = count == self._rules.min_cards_in_play  # The responder wins on their next turn.
        key = candidates, self._policy.observation_key(count), is_last
        if key not in self._known_transitions:
            self._budget.check_grace()
            strategy = self._policy.strategy_in(candidates, count)
            self.is_settled &= strategy.settled
            step = self._known_transitions[key] = _transitions_of(
                strategy, candidates, self._rules, is_last
            )
            self._kept += len(step.continuing) + len(step.lost)
        return self._known_transitions[key]


def _transitions_of(
    strategy: MixedStrategy, candidates: CharacterSet, rules: Rules, is_last: bool
) -> _Transitions:
    """Return how likely a random choice of moves is to leave each set of candidates, or to lose.

    The chance of losing is given for each card that the opponent may hold. `is_last` says that the
    opponent will win on their next turn, so any move that does not win loses.
    """
    continuing = defaultdict[CharacterSet, int](int)
    # A deciding move loses for most cards, so it is quicker to record the cards that it wins for.
    deciding_weight, found = 0, defaultdict[CharacterSet, int](int)
    for move, weight in strategy.weights.items():
        (yes, if_yes), (no, if_no) = branches_of(move, candidates, rules)
        if is_last or Outcome.LOSS in (if_yes, if_no):
            deciding_weight += weight
            if if_yes is Outcome.WIN:
                found[yes] += weight
            if if_no is Outcome.WIN:
                found[no] += weight
        else:
            if yes and if_yes is Outcome.PLAY_ON:
                continuing[yes] += weight
            if no and if_no is Outcome.PLAY_ON:
                continuing[no] += weight
    lost = dict.fromkeys(members(candidates) if deciding_weight else (), deciding_weight)
    for cards, weight in found.items():
        for card in members(cards):
            lost[card] -= weight
    return _Transitions(sum(strategy.weights.values()), continuing, list(lost.values()))


class _MeanValues:
    """A running mean of the best opponent's wins against sets of candidates of one size.

    It is the estimate for any set of that size that there is no time to solve. It averages over the
    solved sets and their cards, separately for each number of cards that the opponent has left.
    """

    def __init__(self, top: int) -> None:
        self._sums, self._sets = np.zeros(top + 1), np.zeros(top + 1)

    def add(self, table: _SetValues) -> None:
        self._sums[: len(table.moving)] += (table.moving / table.scale).astype(float).mean(axis=1)
        self._sets[: len(table.moving)] += 1

    def reaches(self, top: int) -> bool:
        """Return whether there is a mean yet for an opponent who has `top` cards left."""
        return bool(self._sets[top])

    def table(self) -> _SetValues:
        """Return the mean wins as the estimated values of a set of candidates that is unsolved.

        Every card gets the same value, and the result is marked as inexact.
        """
        wins = (_ESTIMATE_SCALE * self._sums / np.maximum(self._sets, 1)).astype(np.int64)[:, None]
        return _SetValues(wins, wins, _ESTIMATE_SCALE, is_exact=False)
