"""The player `master`: a mixed strategy that gives little away to someone who knows it.

It reads its own candidates and the opponent's count, and nothing else. A plan is bounded by work
and never by the clock, so the same position always gets the same mix.
"""

from enum import Enum, auto
from functools import lru_cache
from threading import Lock

from guesswho.board.board import Board
from guesswho.board.question import Split
from guesswho.board.sets import CharacterSet, contains, first_member, members, singleton
from guesswho.board.vocabulary import Vocabulary, VocabularyKind, split_from
from guesswho.rules import Rules
from guesswho.solver.budget import UNLIMITED, Budget
from guesswho.solver.duel.mixed.best_response import BestResponse, Policy
from guesswho.solver.duel.mixed.candidate_moves import candidate_moves_for
from guesswho.solver.duel.mixed.equalising import Halving, by_the_alphabet, equally_good
from guesswho.solver.duel.mixed.gradient_descent import ExploitabilityDescent
from guesswho.solver.duel.moves import Guess, MixedStrategy, Move, Shares
from guesswho.solver.duel.position import Position, Side
from guesswho.solver.duel.value_table import ALWAYS_FILLED, odds, small_table

MOST_PLANNED = ALWAYS_FILLED  # cards
_FEWEST_TO_BORROW = 5


class Basis(Enum):
    """What a mix rests on."""

    EVEN_HANDED = auto()
    PLANNED = auto()
    COUNTS = auto()


def prepare(vocabulary: Vocabulary, rules: Rules, budget: Budget) -> None:
    if plan := _plan_for(vocabulary, rules):
        plan.finish(budget)


def master_strategy(position: Position) -> tuple[MixedStrategy, Basis]:
    mine, theirs, rules, one_deck = position
    if mine.size == 1:
        return MixedStrategy.blind_guess(mine.candidates), Basis.EVEN_HANDED
    if (
        mine.vocabulary.vocabulary_kind is VocabularyKind.ANY
        and max(mine.size, theirs.size) <= MOST_PLANNED
    ):
        return by_the_alphabet(mine, theirs.size, rules), Basis.EVEN_HANDED
    if plan := _plan_for(mine.vocabulary, rules):
        shares = plan.shares(mine.candidates, theirs.size, one_deck)
        if shares and (mix := _as_moves(shares, mine, rules)).weights:
            return mix, plan.basis
    return equally_good(mine, theirs.size, rules), Basis.COUNTS


class _Plan:
    """Shares for the sets that its own questions lead to, from the whole board."""

    def __init__(self, board: Board, vocabulary_kind: VocabularyKind, rules: Rules) -> None:
        self._vocabulary, self._rules, self._lock = (
            Vocabulary(board, vocabulary_kind),
            rules,
            Lock(),
        )
        self._source: Halving | ExploitabilityDescent | None = None

    @property
    def basis(self) -> Basis:
        return Basis.EVEN_HANDED if isinstance(self._source, Halving) else Basis.PLANNED

    def finish(self, budget: Budget) -> Halving | ExploitabilityDescent:
        """If the budget runs out, the next call carries on."""
        with self._lock:
            if self._source is None:
                self._source = self._perfect_halving(budget) or ExploitabilityDescent(
                    candidate_moves_for(self._vocabulary, self._rules, budget), self._rules
                )
            if isinstance(self._source, ExploitabilityDescent):
                self._source.finish(budget)
            return self._source

    def shares(self, candidates: CharacterSet, count: int, one_deck: bool) -> Shares | None:
        """With one deck a set may lack our own card. Playing as if it did not hides that card."""
        source, everyone = self.finish(UNLIMITED), self._vocabulary.board.everyone
        planned = [candidates]
        if one_deck and candidates.bit_count() >= _FEWEST_TO_BORROW:
            planned += [candidates | singleton(card) for card in members(everyone ^ candidates)]
            count += count == everyone.bit_count() - 1  # they have not moved
        found = next((each for each in planned if each in source), None)
        return source.shares(found, count) if found else None

    def _perfect_halving(self, budget: Budget) -> Halving | None:
        """If the board allows it, and the best challenger then wins no more than the odds."""
        vocabulary, rules = self._vocabulary, self._rules
        if rules.last_card_wins:  # whoever falls behind in a race must gamble on uneven splits
            return None
        halving = Halving(vocabulary, rules, budget)
        if vocabulary.board.everyone not in halving:
            return None

        def mix(candidates: CharacterSet, count: int) -> MixedStrategy:
            budget.check_grace()
            side = Side(vocabulary, candidates)
            if candidates in halving:
                return _as_moves(halving.shares(candidates, count), side, rules)
            return equally_good(side, count, rules)

        size = len(vocabulary.board)
        challenger = BestResponse(Policy(mix), size, rules, UNLIMITED)
        if not challenger.is_complete:
            budget.check_grace()
            return None
        moving_first, moving_second = (
            max(challenger.chances(seat)).value for seat in (True, False)
        )
        fair = odds(small_table(rules), size, size).chance
        return halving if moving_first == fair == 1 - moving_second else None


_plan = lru_cache(maxsize=8)(_Plan)


def _plan_for(vocabulary: Vocabulary, rules: Rules) -> _Plan | None:
    board, vocabulary_kind = vocabulary.board, vocabulary.vocabulary_kind
    is_planned = vocabulary_kind is not VocabularyKind.ANY and 1 < len(board) <= MOST_PLANNED
    return _plan(board, vocabulary_kind, rules) if is_planned else None


def _as_moves(shares: Shares, side: Side, rules: Rules) -> MixedStrategy:
    """Less those that cannot be made: for a card that is gone, or a question in doubt."""
    weights: dict[Move, int] = {
        Guess(card): share
        for card, share in shares.guesses.items()
        if contains(side.candidates, card)
    }
    for part, share in shares.splits.items():
        sides = part & side.candidates, side.candidates & ~part
        smaller = min(sides, key=int.bit_count)
        is_guess = rules.guess_beats_singling_out and smaller.bit_count() == 1
        move = Guess(first_member(smaller)) if is_guess else _worded(side, smaller)
        if move:
            weights[move] = weights.get(move, 0) + share
    return MixedStrategy(weights)


@lru_cache(maxsize=8192)
def _worded(side: Side, part: CharacterSet) -> Split | None:
    vocabulary, candidates = side
    sides = part, candidates ^ part
    offers = (each for each in vocabulary.offers(candidates) if each[0] in sides)
    offer = next(offers, None) if all(sides) else None
    return split_from(offer, candidates) if offer else None
