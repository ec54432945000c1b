"""Two players against each other, over every pair of secrets at once."""

from collections.abc import Callable
from fractions import Fraction
from functools import cache
from random import Random
from statistics import stdev
from typing import NamedTuple

from guesswho.board.questions.vocabulary import Vocabulary
from guesswho.board.sets import CharacterSet
from guesswho.errors import GuessWhoError
from guesswho.game.bots import Choice, Player, View, chooser, is_cornered
from guesswho.rules import Rules
from guesswho.solver.budget import Budget
from guesswho.solver.duel.moves import Chance, outcomes, still_to_find
from guesswho.solver.duel.sides import Side
from guesswho.solver.duel.solver import Duel

MOST_CHARACTERS = 1000  # the work grows with the square of this
MOST_FOR_OPTIMAL = 200  # who has to think about every pair of sets
_SAMPLED_GAMES = 60_000  # from each seat, at least, when a player is random


class Entrant(NamedTuple):
    player: Player
    vocabulary: Vocabulary

    def __str__(self) -> str:
        return f"{self.player}:{self.vocabulary.level}"


class MatchResult(NamedTuple):
    """The chances are the first entrant's."""

    moving_first: Chance
    moving_second: Chance
    rounds: int  # each round plays every pair of secrets from both seats
    margin: float | None  # two standard errors of the overall rate, if it was sampled

    @property
    def overall(self) -> Chance:
        first, second = self.moving_first, self.moving_second
        return Chance((first.value + second.value) / 2, first.proven and second.proven)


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
        MOST_FOR_OPTIMAL if Player.OPTIMAL in (one.player, other.player) else MOST_CHARACTERS
    ):
        raise GuessWhoError(
            f"A match plays every pair of secrets, so it takes up to {MOST_CHARACTERS:,} "
            f"characters, or {MOST_FOR_OPTIMAL} with the optimal player. This board has {size:,}."
        )
    is_sampled = Player.RANDOM in (one.player, other.player)
    rounds = min(200, max(3, _SAMPLED_GAMES // size**2)) if is_sampled else 1
    duel, random = cache(lambda: Duel(rules)), Random(seed)
    seats = [_Seat(entrant, duel, random, budget) for entrant in (one, other)]
    firsts, seconds = [], []
    for done in range(rounds):
        report(done, rounds)
        firsts.append(_first_mover_wins(seats[0], seats[1], rules))
        seconds.append(1 - _first_mover_wins(seats[1], seats[0], rules))
        for seat in seats:
            seat.end_round()
    exact = not is_sampled and all(seat.is_settled for seat in seats)
    overall = [float(first + second) / 2 for first, second in zip(firsts, seconds, strict=True)]
    return MatchResult(
        Chance(sum(firsts, Fraction()) / rounds, exact),
        Chance(sum(seconds, Fraction()) / rounds, exact),
        rounds,
        2 * stdev(overall) / rounds**0.5 if is_sampled else None,
    )


class _Seat:
    """An entrant, with the outcomes of the moves that it has chosen so far."""

    def __init__(
        self, entrant: Entrant, duel: Callable[[], Duel], random: Random, budget: Budget
    ) -> None:
        self.player, self.vocabulary = entrant
        self.is_settled = True
        choose = chooser(self.player, duel)
        self._choose: Callable[[View], Choice] = lambda view: choose(
            view, random, budget.share(0.2)
        )
        self._known: dict[tuple[int, int], tuple[int, list[CharacterSet]]] = {}

    def move(self, view: View) -> tuple[int, list[CharacterSet]]:
        watches = {Player.OPTIMAL: view.theirs.candidates, Player.GAMBLER: is_cornered(view)}
        key = view.mine.candidates, watches.get(self.player, 0)
        if key not in self._known:
            move, settled = self._choose(view)
            self.is_settled &= settled
            self._known[key] = outcomes(move, view.mine.candidates, view.rules)
        return self._known[key]

    def end_round(self) -> None:
        if self.player is Player.RANDOM:
            self._known.clear()


def _first_mover_wins(first: _Seat, second: _Seat, rules: Rules) -> Fraction:
    """Follow both answers to every move, counting the pairs of secrets that end each way."""
    everyone = first.vocabulary.board.everyone
    if not still_to_find(everyone, rules):
        return Fraction(1)
    wins, waiting = 0, [(first, second, everyone, everyone)]
    while waiting:
        mover, waiter, mine, theirs = waiting.pop()
        view = View(Side(mover.vocabulary, mine), Side(waiter.vocabulary, theirs), rules)
        won, going_on = mover.move(view)
        lost = mine.bit_count() - won - sum(map(int.bit_count, going_on))
        wins += (won if mover is first else lost) * theirs.bit_count()
        waiting += [(waiter, mover, theirs, left) for left in going_on]
    return Fraction(wins, everyone.bit_count() ** 2)
