"""Two bots against each other, over every pair of secrets at once.

The games go forward together, a turn at a time, as a weight on each position that some of them
have reached. Following every move that a bot may make gives the exact result. Where that is too
much, each round draws one move for each position, and the rounds are averaged.
"""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator
from contextlib import suppress
from fractions import Fraction
from math import lcm
from random import Random
from statistics import mean, stdev
from typing import NamedTuple

from guesswho.board.sets import CharacterSet
from guesswho.board.vocabulary import Vocabulary
from guesswho.errors import GuessWhoError
from guesswho.game.bots import Bot
from guesswho.rules import Rules
from guesswho.solver.budget import Budget, OutOfBudget
from guesswho.solver.duel.moves import MixedStrategy, WinChance, outcomes, still_to_find
from guesswho.solver.duel.position import Position, Side

MOST_CHARACTERS = 1000  # the work grows with the square of this
MOST_FOR_OPTIMAL = 200  # who has to think about every pair of sets
_SAMPLED_GAMES = 240_000  # from each seat
_FEWEST_ROUNDS, _MOST_ROUNDS = 8, 400
_MOST_POSITIONS = 1_500_000  # on one turn
_USUAL_GROWTH = 8
_MOST_MOVES_KEPT = 200_000  # from one round to the next
_LARGEST_DENOMINATOR = 10**1000  # of a fraction that is still fit to print


class Entrant(NamedTuple):
    bot: Bot
    vocabulary: Vocabulary

    def __str__(self) -> str:
        return f"{self.bot.name}:{self.vocabulary.vocabulary_kind}"


class MatchResult(NamedTuple):
    """The chances are the first entrant's."""

    moving_first: WinChance
    moving_second: WinChance
    rounds: int = 0  # that were sampled: each plays every pair of secrets from both seats
    margin: float | None = None  # two standard errors of the overall rate, if it was sampled
    unfinished: float = 0  # the share of games that time cut short, scored by the cards left

    @property
    def overall(self) -> WinChance:
        first, second = self.moving_first, self.moving_second
        return WinChance((first.value + second.value) / 2, first.proven and second.proven)


def play_match(
    one: Entrant,
    other: Entrant,
    rules: Rules,
    budget: Budget,
    seed: int = 0,
    report: Callable[[int, int], None] = lambda done, rounds: None,
) -> MatchResult:
    size = len(one.vocabulary.board.names)
    if size > (
        MOST_FOR_OPTIMAL if "optimal" in (one.bot.name, other.bot.name) else MOST_CHARACTERS
    ):
        raise GuessWhoError(
            f"A match plays every pair of secrets, so it takes up to {MOST_CHARACTERS:,} "
            f"characters, or {MOST_FOR_OPTIMAL} with the optimal player. This board has {size:,}."
        )
    thinking = budget.share(0.8)
    seats = (
        _Seat(one, other.vocabulary, rules, thinking),
        _Seat(other, one.vocabulary, rules, thinking),
    )
    with suppress(_TooManyMoves):
        return _round(*seats, budget.share(0.5))
    random, rounds = Random(seed), min(_MOST_ROUNDS, max(_FEWEST_ROUNDS, _SAMPLED_GAMES // size**2))
    results: list[MatchResult] = []
    while len(results) < rounds and not (results and budget.is_spent):
        report(len(results), rounds)
        for seat in seats:
            seat.start_drawing(random)
        results.append(_round(*seats, budget))
    results = [each for each in results if not each.unfinished] or results
    if len(results) == 1:
        return results[0]._replace(rounds=1)
    return MatchResult(
        WinChance(mean(each.moving_first.value for each in results), proven=False),
        WinChance(mean(each.moving_second.value for each in results), proven=False),
        len(results),
        2 * stdev(float(each.overall.value) for each in results) / len(results) ** 0.5,
    )


class _TooManyMoves(Exception):
    """Following every move would not fit the budget."""


class _Outcomes(NamedTuple):
    """What a mix does with a set of candidates, each count weighted by the move's own weight."""

    total: int
    won: int
    lost: int
    going_on: list[tuple[CharacterSet, int]]


class _Seat:
    """An entrant, with the outcomes of the moves that it has chosen so far."""

    def __init__(self, entrant: Entrant, theirs: Vocabulary, rules: Rules, budget: Budget) -> None:
        self.bot, self.vocabulary = entrant
        self.their_vocabulary, self.rules, self.budget = theirs, rules, budget
        self.is_settled, self.has_mixed = True, False
        self._random: Random | None = None
        self._known: dict[Hashable, _Outcomes] = {}
        self._mixed: list[Hashable] = []
        self._mixes: dict[Hashable, MixedStrategy] = {}
        self._moves_kept = 0

    def start_drawing(self, random: Random) -> None:
        """From here on it makes one move in each position, drawn afresh for each round."""
        self._random, self.has_mixed, self.is_settled = random, False, False
        while self._mixed:
            del self._known[self._mixed.pop()]

    def outcomes(self, mine: CharacterSet, theirs: CharacterSet) -> _Outcomes:
        key = mine, self.bot.observation_key(theirs)
        if key not in self._known:
            sides = Side(self.vocabulary, mine), Side(self.their_vocabulary, theirs)
            mix = self._mixes.get(key) or self._mix(Position(*sides, self.rules))
            if len(mix.weights) > 1 or not self.bot.is_trusted:
                self._mixed.append(key)
                self._keep(key, mix)
            weights = {mix.draw(self._random): 1} if self._random else mix.weights
            won, going_on = 0, defaultdict[CharacterSet, int](int)
            for move, weight in weights.items():
                cards_won, sets = outcomes(move, mine, self.rules)
                won += weight * cards_won
                for left in sets:
                    going_on[left] += weight
            self.has_mixed |= len(going_on) > 2
            total = sum(weights.values())
            lost = total * mine.bit_count() - won
            lost -= sum(weight * left.bit_count() for left, weight in going_on.items())
            self._known[key] = _Outcomes(total, won, lost, list(going_on.items()))
        return self._known[key]

    def _keep(self, key: Hashable, mix: MixedStrategy) -> None:
        if self.bot.is_trusted and key not in self._mixes and self._moves_kept < _MOST_MOVES_KEPT:
            self._mixes[key] = mix
            self._moves_kept += len(mix.weights)

    def _mix(self, position: Position) -> MixedStrategy:
        self.budget.check_grace()
        if not self._known:
            self.bot.prepare(self.vocabulary, self.rules, self.budget)
        mix = self.bot.policy(position, self.budget.share(0.2))
        self.is_settled &= mix.settled
        is_suspect = not (self.bot.is_trusted or self._random)
        if is_suspect and mix != self.bot.policy(position, self.budget.share(0.2)):
            raise _TooManyMoves  # it throws dice of its own, so we cannot know its mix
        return mix


class _Games:
    """Every game that one seat starts. Weights and wins are whole numbers, out of `total`."""

    def __init__(self, starter: _Seat, other: _Seat) -> None:
        self.starter, self.mover, self.waiter = starter, starter, other
        everyone = starter.vocabulary.board.everyone
        self.positions = {(everyone, everyone): 1}  # the mover's candidates come first
        self.wins, self.total = 0, everyone.bit_count() ** 2
        if not still_to_find(everyone, starter.rules):
            self.positions, self.wins = {}, self.total

    def take_turn(self, budget: Budget) -> None:
        moves = list(self._moves(budget))
        scale = lcm(*{each.total for each in moves})
        wins, is_starter = self.wins * scale, self.mover is self.starter
        reached = defaultdict[tuple[CharacterSet, CharacterSet], int](int)
        for ((_, theirs), weight), each in zip(
            budget.metered(self.positions.items()), moves, strict=True
        ):
            weight *= scale // each.total
            wins += weight * (each.won if is_starter else each.lost) * theirs.bit_count()
            for left, share in each.going_on:
                reached[theirs, left] += weight * share
        self.positions, self.wins, self.total = reached, wins, self.total * scale
        self.mover, self.waiter = self.waiter, self.mover

    def score(self) -> tuple[Fraction, float]:
        """The starter's chance, and the share of games that are unfinished and so estimated."""
        unfinished, by_cards_left = 0.0, 0.0
        for (mine, theirs), weight in self.positions.items():
            size, their_size = mine.bit_count(), theirs.bit_count()
            unfinished += (share := weight * size * their_size / self.total)
            ahead_by = their_size if self.mover is self.starter else size
            by_cards_left += share * ahead_by / (size + their_size)
        return Fraction(self.wins, self.total) + Fraction(by_cards_left), unfinished

    def _moves(self, budget: Budget) -> Iterator[_Outcomes]:
        reached = 0
        for done, (mine, theirs) in enumerate(self.positions, start=1):
            yield (each := self.mover.outcomes(mine, theirs))
            if self.mover.has_mixed or self.waiter.has_mixed:
                reached += len(each.going_on)
                foreseen = reached * len(self.positions) // max(done, 100)
                growth = max(1, reached // done // _USUAL_GROWTH)  # it will go on at much this rate
                if foreseen * growth > _MOST_POSITIONS or budget.is_spent:
                    raise _TooManyMoves
            if not done % 1024:
                budget.check_grace()


def _round(one: _Seat, other: _Seat, budget: Budget) -> MatchResult:
    seatings = _Games(one, other), _Games(other, one)
    with suppress(OutOfBudget):
        while going := [games for games in seatings if games.positions]:
            for games in going:
                games.take_turn(budget)
    (first, cut_first), (second, cut_second) = (games.score() for games in seatings)
    unfinished = (cut_first + cut_second) / 2
    is_short = max(first.denominator, second.denominator) < _LARGEST_DENOMINATOR
    exact = one.is_settled and other.is_settled and is_short and not unfinished
    return MatchResult(WinChance(first, exact), WinChance(1 - second, exact), unfinished=unfinished)
