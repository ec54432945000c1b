"""A match between two bots, which computes their win rates over every pair of secret cards at once.

All the games advance together, one turn at a time. Games in which the players have the same cards
left are merged into one position, with a weight for how likely it is. Following every move that a
bot may make gives the exact result. Where that is too much work, the result is averaged over
several rounds, each of which draws one random move for each position.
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

MAX_CHARACTERS = 1000  # The work grows with the square of this.
MAX_CHARACTERS_FOR_OPTIMAL = 200  # The optimal bot has to solve every pair of sets that it meets.
_SAMPLED_GAMES = 240_000  # A sampled match aims to play this many games from each seat.
_MIN_ROUNDS, _MAX_ROUNDS = 8, 400
_MAX_POSITIONS = 1_500_000  # An exact match follows at most this many positions on one turn.
_USUAL_GROWTH = 8  # If a turn multiplies the positions by more, later turns are expected to too.
_MAX_MOVES_KEPT = 200_000  # This limits the bots' moves that are cached between sampled rounds.
_MAX_DENOMINATOR = 10**1000  # A longer fraction is unfit to print, so it is given as an estimate.


class Entrant(NamedTuple):
    """A competitor in a match: a bot, and the questions that it may ask."""

    bot: Bot
    vocabulary: Vocabulary

    def __str__(self) -> str:
        return f"{self.bot.name}:{self.vocabulary.vocabulary_kind}"


class MatchResult(NamedTuple):
    """The first entrant's probability of winning from each seat, and how it was measured."""

    moving_first: WinChance
    moving_second: WinChance
    rounds: int = 0  # The rounds sampled. Each plays every pair of secrets from both seats.
    margin: float | None = None  # Two standard errors of the overall rate, if it was sampled.
    unfinished: float = 0  # The share of games that time cut short, scored by the cards left.

    @property
    def overall(self) -> WinChance:
        """The probability that the first bot wins, averaged over moving first and second."""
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
    """Return how often one bot beats another, over every pair of secrets and from both seats.

    The result is exact if the budget allows, and is otherwise sampled using `seed`. Before each
    sampled round, `report` is called with the rounds done and the rounds planned.
    """
    size = len(one.vocabulary.board.names)
    has_optimal = "optimal" in (one.bot.name, other.bot.name)
    if size > (MAX_CHARACTERS_FOR_OPTIMAL if has_optimal else MAX_CHARACTERS):
        raise GuessWhoError(
            f"A match plays every pair of secrets, so it takes up to {MAX_CHARACTERS:,} "
            f"characters, or {MAX_CHARACTERS_FOR_OPTIMAL} with the optimal player. "
            f"This board has {size:,}."
        )
    thinking = budget.share(0.8)
    seats = (
        _SeatedBot(one, other.vocabulary, rules, thinking),
        _SeatedBot(other, one.vocabulary, rules, thinking),
    )
    with suppress(_TooManyMoves):
        return _play_round(*seats, budget.share(0.5))
    random = Random(seed)
    rounds = min(_MAX_ROUNDS, max(_MIN_ROUNDS, _SAMPLED_GAMES // size**2))
    results: list[MatchResult] = []
    while len(results) < rounds and not (results and budget.is_spent):
        report(len(results), rounds)
        for seat in seats:
            seat.start_sampling(random)
        results.append(_play_round(*seats, budget))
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
    """Raised when a match cannot follow every move that the bots may make, and must be sampled."""


class _WeightedOutcomes(NamedTuple):
    """The results of a bot's turn in one position, summed over the moves that it may make.

    Each move wins at once for some of the opponent's possible secrets, loses at once for some, and
    otherwise leaves a smaller set of them. It counts in proportion to its probability.
    """

    total: int  # The sum of the moves' weights.
    won: int  # The candidates for which a move wins at once, times its weight, summed.
    lost: int  # The same for the candidates for which a move loses at once.
    continuing: list[tuple[CharacterSet, int]]  # Each set with which play goes on, and its weight.


class _SeatedBot:
    """A bot in a match, with a cache of the results of its turn in each position seen so far."""

    def __init__(self, entrant: Entrant, theirs: Vocabulary, rules: Rules, budget: Budget) -> None:
        self.bot, self.vocabulary = entrant
        self.their_vocabulary, self.rules, self.budget = theirs, rules, budget
        self.is_settled = True  # This turns false once a move is sampled or is in doubt.
        self.has_mixed = False  # This turns true once a position leads to more than two sets.
        self._random: Random | None = None
        self._known: dict[Hashable, _WeightedOutcomes] = {}
        self._to_redraw: list[Hashable] = []  # The positions whose move may vary between rounds.
        self._strategies: dict[Hashable, MixedStrategy] = {}
        self._moves_kept = 0

    def start_sampling(self, random: Random) -> None:
        """Begin a sampled round, in which the bot makes one newly drawn move in each position."""
        self._random, self.has_mixed, self.is_settled = random, False, False
        while self._to_redraw:
            del self._known[self._to_redraw.pop()]

    def outcomes(self, mine: CharacterSet, theirs: CharacterSet) -> _WeightedOutcomes:
        """Return how often the bot's turn wins, loses, or leaves each set of possible cards.

        `mine` is the cards that the bot still thinks possible, and `theirs` is its opponent's.
        """
        key = mine, self.bot.observation_key(theirs)
        if key not in self._known:
            sides = Side(self.vocabulary, mine), Side(self.their_vocabulary, theirs)
            strategy = self._strategies.get(key) or self._ask_bot(Position(*sides, self.rules))
            if len(strategy.weights) > 1 or not self.bot.is_trusted:
                self._to_redraw.append(key)
                self._keep(key, strategy)
            weights = {strategy.draw(self._random): 1} if self._random else strategy.weights
            won, continuing = 0, defaultdict[CharacterSet, int](int)
            for move, weight in weights.items():
                cards_won, sets = outcomes(move, mine, self.rules)
                won += weight * cards_won
                for left in sets:
                    continuing[left] += weight
            self.has_mixed |= len(continuing) > 2
            total = sum(weights.values())
            lost = total * mine.bit_count() - won
            lost -= sum(weight * left.bit_count() for left, weight in continuing.items())
            self._known[key] = _WeightedOutcomes(total, won, lost, list(continuing.items()))
        return self._known[key]

    def _keep(self, key: Hashable, strategy: MixedStrategy) -> None:
        """Cache the bot's move probabilities in one position, for later rounds, if there is room.

        Only a built-in bot's are cached, since a user's bot may give different ones next time.
        """
        if (
            self.bot.is_trusted
            and key not in self._strategies
            and self._moves_kept < _MAX_MOVES_KEPT
        ):
            self._strategies[key] = strategy
            self._moves_kept += len(strategy.weights)

    def _ask_bot(self, position: Position) -> MixedStrategy:
        """Return the bot's mixed strategy in a position.

        In an exact match a user's bot is asked twice, and `_TooManyMoves` is raised if the answers
        differ.
        """
        self.budget.check_grace()
        if not self._known:
            self.bot.prepare(self.vocabulary, self.rules, self.budget)
        strategy = self.bot.policy(position, self.budget.share(0.2))
        self.is_settled &= strategy.settled
        may_be_random = not (self.bot.is_trusted or self._random)
        if may_be_random and strategy != self.bot.policy(position, self.budget.share(0.2)):
            raise _TooManyMoves  # The bot has its own randomness, so its policy is unknown.
        return strategy


class _ParallelGames:
    """The games between two bots for every pair of secret cards, all played a turn at a time.

    The bot `starter` moves first in all of them. To keep probabilities exact, `wins` (the
    starter's) and the weights in `positions` are whole numbers, to be divided by `total`.
    """

    def __init__(self, starter: _SeatedBot, other: _SeatedBot) -> None:
        self.starter, self.mover, self.waiter = starter, starter, other
        everyone = starter.vocabulary.board.everyone
        # The weight of each position, which is the mover's candidates and then the other's.
        self.positions = {(everyone, everyone): 1}
        self.wins, self.total = 0, everyone.bit_count() ** 2
        if not still_to_find(everyone, starter.rules):
            self.positions, self.wins = {}, self.total

    def take_turn(self, budget: Budget) -> None:
        """Play one move in every unfinished game, and tally the wins of the bot that began them."""
        moves = list(self._moves(budget))
        scale = lcm(*{each.total for each in moves})
        wins, is_starter = self.wins * scale, self.mover is self.starter
        reached = defaultdict[tuple[CharacterSet, CharacterSet], int](int)
        for ((_, theirs), weight), each in zip(
            budget.metered(self.positions.items()), moves, strict=True
        ):
            weight *= scale // each.total
            wins += weight * (each.won if is_starter else each.lost) * theirs.bit_count()
            for left, share in each.continuing:
                reached[theirs, left] += weight * share
        self.positions, self.wins, self.total = reached, wins, self.total * scale
        self.mover, self.waiter = self.waiter, self.mover

    def score(self) -> tuple[Fraction, float]:
        """Return the first mover's probability of winning, and the share of games unfinished.

        The result of an unfinished game is estimated from how many cards each player has left.
        """
        unfinished, by_cards_left = 0.0, 0.0
        for (mine, theirs), weight in self.positions.items():
            size, their_size = mine.bit_count(), theirs.bit_count()
            share = weight * size * their_size / self.total
            unfinished += share
            ahead_by = their_size if self.mover is self.starter else size
            by_cards_left += share * ahead_by / (size + their_size)
        return Fraction(self.wins, self.total) + Fraction(by_cards_left), unfinished

    def _moves(self, budget: Budget) -> Iterator[_WeightedOutcomes]:
        """Yield the wins, losses and remaining cards after the next bot's turn in each position.

        Raise `_TooManyMoves` if the bots' random choices are making the positions too many to
        follow.
        """
        reached = 0
        for done, (mine, theirs) in enumerate(self.positions, start=1):
            each = self.mover.outcomes(mine, theirs)
            yield each
            if self.mover.has_mixed or self.waiter.has_mixed:
                reached += len(each.continuing)
                projected = reached * len(self.positions) // max(done, 100)
                # The positions will go on multiplying at much the same rate on later turns.
                growth = max(1, reached // done // _USUAL_GROWTH)
                if projected * growth > _MAX_POSITIONS or budget.is_spent:
                    raise _TooManyMoves
            if not done % 1024:
                budget.check_grace()


def _play_round(one: _SeatedBot, other: _SeatedBot, budget: Budget) -> MatchResult:
    """Play every pair of secrets from both seats, and return the first bot's win rates."""
    seatings = _ParallelGames(one, other), _ParallelGames(other, one)
    with suppress(OutOfBudget):
        while going := [games for games in seatings if games.positions]:
            for games in going:
                games.take_turn(budget)
    (first, cut_first), (second, cut_second) = (games.score() for games in seatings)
    unfinished = (cut_first + cut_second) / 2
    is_short = max(first.denominator, second.denominator) < _MAX_DENOMINATOR
    exact = one.is_settled and other.is_settled and is_short and not unfinished
    return MatchResult(WinChance(first, exact), WinChance(1 - second, exact), unfinished=unfinished)
