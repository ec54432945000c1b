"""The bot `master`: an approximate equilibrium strategy, found by minimising exploitability.

The minimax solver assumes that the opponent's secret was drawn at random. But a bot that always
asks the same questions finds some cards later than others, and an opponent who knows this picks
such a card and times their guesses to suit. The most that such an opponent can win is the value of
their best response (`best_response.py`), and its excess over the fair value is the bot's
exploitability. `master` keeps that small by choosing its moves at random, with suitable weights.

It sees only its own candidates and the opponent's count. `master_strategy` uses the first of these
methods that applies:

1. If any split may be asked, it uses an equalising strategy, under which every card fares alike,
   so that choosing one gains nothing (`alphabet_strategy` in `equalising.py`). This is an exact
   equilibrium.
2. If the traits can halve the board again and again, it tries another equalising strategy
   (`HalvingStrategy` in `equalising.py`). It computes the best response, and keeps the strategy
   only if that wins no more than the fair value.
3. Otherwise it picks a few candidate moves for each set of cards that play may reach
   (`candidate_moves.py`), and tunes their probabilities by gradient descent on the best
   response's wins (`gradient_descent.py`). This is approximate: `guesswho exploit master`
   measures what is left.
4. With more than 64 cards, in a position that the plan does not reach, or under rules that the
   descent does not support, it mixes evenly over the moves that are best by the two counts
   (`strategy_by_counts` in `equalising.py`). Nothing is claimed for this.

Methods 2 and 3 make a plan, once for each board, vocabulary and rule set. The plan is bounded by
work and never by the clock, so the same position always gets the same mixed strategy.

With one deck, it takes the strategy of the public position, which hides its own card.
"""

from enum import Enum, auto
from functools import lru_cache
from threading import Lock

from guesswho.board.board import Board
from guesswho.board.question import Split
from guesswho.board.sets import CharacterSet, contains, first_member
from guesswho.board.vocabulary import Vocabulary, VocabularyKind, split_from
from guesswho.rules import Rules
from guesswho.solver.budget import UNLIMITED, Budget
from guesswho.solver.duel.mixed.best_response import BestResponse, Policy
from guesswho.solver.duel.mixed.candidate_moves import candidate_moves_for
from guesswho.solver.duel.mixed.equalising import (
    HalvingStrategy,
    alphabet_strategy,
    strategy_by_counts,
)
from guesswho.solver.duel.mixed.gradient_descent import ExploitabilityDescent, supports_descent
from guesswho.solver.duel.moves import Guess, MixedStrategy, Move, MoveWeights
from guesswho.solver.duel.position import Position, Side
from guesswho.solver.duel.public_play import adapt_strategy
from guesswho.solver.duel.value_table import SMALL_TABLE_SIZE, odds, small_table

MAX_PLANNED = SMALL_TABLE_SIZE  # Boards with more cards than this get no plan.


class Basis(Enum):
    """The method that produced one of `master`'s mixed strategies."""

    EQUALISING = auto()  # An equalising strategy, which is proven unexploitable.
    PLANNED = auto()  # The result of gradient descent on exploitability.
    COUNTS = auto()  # The fallback: an even mix of the moves that are best by the two counts.


def prepare(vocabulary: Vocabulary, rules: Rules, budget: Budget) -> None:
    """Compute the bot `master`'s move probabilities for a board, ahead of its first move.

    This does nothing for a board on which they are not computed in advance. If the budget runs out,
    raise `OutOfBudget`. The next call carries on from there.
    """
    if plan := _plan_for(vocabulary, rules):
        plan.finish(budget)


def master_strategy(position: Position) -> tuple[MixedStrategy, Basis]:
    """Return the mixed strategy that `master` plays in a position, and the method behind it."""
    mine, theirs, rules, public = position
    if mine.size == 1:
        return MixedStrategy.blind_guess(mine.candidates), Basis.EQUALISING
    if public:
        strategy, basis = master_strategy(public)
        return adapt_strategy(strategy, position), basis
    can_make_any_split = mine.vocabulary.vocabulary_kind is VocabularyKind.ANY
    if can_make_any_split and max(mine.size, theirs.size) <= MAX_PLANNED:
        return alphabet_strategy(mine, theirs.size, rules), Basis.EQUALISING
    if plan := _plan_for(mine.vocabulary, rules):
        move_weights = plan.move_weights(mine.candidates, theirs.size)
        if move_weights and (strategy := _as_moves(move_weights, mine, rules)).weights:
            return strategy, plan.basis
    return strategy_by_counts(mine, theirs.size, rules), Basis.COUNTS


class _MasterPlan:
    """The bot `master`'s move weights on one board, for each set of cards that it can reach."""

    def __init__(self, board: Board, vocabulary_kind: VocabularyKind, rules: Rules) -> None:
        self._vocabulary, self._rules = Vocabulary(board, vocabulary_kind), rules
        self._lock = Lock()
        self._source: HalvingStrategy | ExploitabilityDescent | None = None

    @property
    def basis(self) -> Basis:
        return Basis.EQUALISING if isinstance(self._source, HalvingStrategy) else Basis.PLANNED

    def finish(self, budget: Budget) -> HalvingStrategy | ExploitabilityDescent:
        """Finish computing `master`'s move weights for the board, and return the object with them.

        If the budget runs out, raise `OutOfBudget`. The next call carries on from there.
        """
        with self._lock:
            if self._source is None:
                self._source = self._perfect_halving(budget) or ExploitabilityDescent(
                    candidate_moves_for(self._vocabulary, self._rules, budget), self._rules
                )
            if isinstance(self._source, ExploitabilityDescent):
                self._source.finish(budget)
            return self._source

    def move_weights(self, candidates: CharacterSet, count: int) -> MoveWeights | None:
        """Return the weights of `master`'s moves when the opponent has `count` cards left.

        Return None if no moves were computed for this set of candidates.
        """
        source = self.finish(UNLIMITED)
        return source.move_weights(candidates, count) if candidates in source else None

    def _perfect_halving(self, budget: Budget) -> HalvingStrategy | None:
        """Return the strategy of repeated halving, or None if it is impossible or exploitable.

        It is exploitable if an opponent who knows it can win more often than they would against
        perfect play, moving either first or second.
        """
        vocabulary, rules = self._vocabulary, self._rules
        if rules.last_card_wins:  # Whoever falls behind in a race must gamble on uneven splits.
            return None
        halving = HalvingStrategy(vocabulary, rules, budget)
        if vocabulary.board.everyone not in halving:
            return None

        def strategy_in(candidates: CharacterSet, count: int) -> MixedStrategy:
            budget.check_grace()
            side = Side(vocabulary, candidates)
            if candidates in halving:
                return _as_moves(halving.move_weights(candidates, count), side, rules)
            return strategy_by_counts(side, count, rules)

        size = len(vocabulary.board)
        response = BestResponse(Policy(strategy_in), size, rules, UNLIMITED)
        if not response.is_complete:
            budget.check_grace()
            return None
        moving_first, moving_second = (max(response.chances(seat)).value for seat in (True, False))
        game_value = odds(small_table(rules), size, size).chance
        return halving if moving_first == game_value == 1 - moving_second else None


_plan = lru_cache(maxsize=8)(_MasterPlan)


def _plan_for(vocabulary: Vocabulary, rules: Rules) -> _MasterPlan | None:
    """Return the cached move weights of the bot `master` for this board, vocabulary and rule set.

    Return None if it does not compute its moves in advance for such a game.
    """
    board, vocabulary_kind = vocabulary.board, vocabulary.vocabulary_kind
    is_planned = vocabulary_kind is not VocabularyKind.ANY and 1 < len(board) <= MAX_PLANNED
    return _plan(board, vocabulary_kind, rules) if is_planned and supports_descent(rules) else None


def _as_moves(move_weights: MoveWeights, side: Side, rules: Rules) -> MixedStrategy:
    """Turn weights on sets of cards into a mixed strategy over real questions and guesses.

    Moves that cannot be made are dropped: a guess of a card that is already out, or a split for
    which the player has no allowed question.
    """
    result: dict[Move, int] = {
        Guess(card): weight
        for card, weight in move_weights.guesses.items()
        if contains(side.candidates, card)
    }
    for part, weight in move_weights.splits.items():
        sides = part & side.candidates, side.candidates & ~part
        smaller = min(sides, key=int.bit_count)
        is_guess = rules.guess_beats_singling_out and smaller.bit_count() == 1
        move = Guess(first_member(smaller)) if is_guess else _question_for(side, smaller)
        if move:
            result[move] = result.get(move, 0) + weight
    return MixedStrategy(result)


@lru_cache(maxsize=8192)
def _question_for(side: Side, part: CharacterSet) -> Split | None:
    """Return the simplest allowed question that splits `part` from the other candidates, if any."""
    vocabulary, candidates = side
    sides = part, candidates ^ part
    offers = (each for each in vocabulary.offers(candidates) if each[0] in sides)
    offer = next(offers, None) if all(sides) else None
    return split_from(offer, candidates) if offer else None
