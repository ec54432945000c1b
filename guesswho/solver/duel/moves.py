"""The moves of a duel: questions and guesses, what they lead to, and mixed strategies over them."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from random import Random
from typing import NamedTuple, TypeAlias

from guesswho.board.board import NAME, Board
from guesswho.board.question import Question, Split, TraitTest
from guesswho.board.sets import Character, CharacterSet, first_member, members, singleton
from guesswho.board.vocabulary import Offer, split_from
from guesswho.language.phrasing import phrase_briefly, phrase_question
from guesswho.rules import Outcome, Rules
from guesswho.solver.budget import UNLIMITED, Budget
from guesswho.solver.duel.position import Side


@dataclass(frozen=True)
class Guess:
    """The move of naming one character as the opponent's secret."""

    character: Character


Move: TypeAlias = Split | Guess


class WinChance(NamedTuple):
    """A probability of winning, and whether it is proven exact or is only an estimate."""

    value: Fraction
    proven: bool = True  # This is false for an estimate.

    @property
    def opposite(self) -> "WinChance":
        """The other player's probability of winning."""
        return WinChance(1 - self.value, self.proven)

    @property
    def percent(self) -> str:
        """The probability as short text: '55.6%' if proven, or '~56%' if it is an estimate."""
        return f"{'' if self.proven else '~'}{float(self.value):.{int(self.proven)}%}"

    def __str__(self) -> str:
        if not self.proven:
            return f"about {float(self.value):.1%} (an estimate)"
        return self.percent if self.value.denominator == 1 else f"{self.percent} ({self.value})"


def question_of(board: Board, move: Move) -> Question:
    """Return a move as a question. A guess becomes a question about the character's name."""
    if isinstance(move, Guess):
        return TraitTest(NAME, "=", board.names[move.character])
    return move.question


def move_sentence(board: Board, move: Move) -> str:
    """Return a move as the full English question that a player would say."""
    return phrase_question(board, question_of(board, move))


def move_label(board: Board, move: Move) -> str:
    """Return a move as a short label, such as 'hat' or 'guess Maria'."""
    words = phrase_briefly(board, question_of(board, move))
    return f"guess {words}" if isinstance(move, Guess) else words


def still_to_find(candidates: CharacterSet, rules: Rules) -> CharacterSet:
    """Return the candidates, or the empty set if a player who is left with them has already won."""
    return 0 if candidates.bit_count() < rules.min_cards_in_play else candidates


def branches_of(
    move: Move, candidates: CharacterSet, rules: Rules
) -> tuple[tuple[CharacterSet, Outcome], tuple[CharacterSet, Outcome]]:
    """Return the candidates that answer yes to a move and those that answer no, with the outcomes.

    This applies the transition model in `rules.py` to sets of cards. A set may be empty.
    """
    if isinstance(move, Split):
        yes, no = move.yes, move.no
        return (
            (yes, rules.after_question(yes.bit_count())),
            (no, rules.after_question(no.bit_count())),
        )
    right = candidates & singleton(move.character)
    wrong = candidates ^ right
    return (right, rules.after_guess(True, 1)), (wrong, rules.after_guess(False, wrong.bit_count()))


def outcomes(move: Move, candidates: CharacterSet, rules: Rules) -> tuple[int, list[CharacterSet]]:
    """Return for how many candidates a move wins at once, and the sets with which play goes on.

    The move loses at once if the secret is any other candidate.
    """
    won, continuing = 0, []
    for cards, outcome in branches_of(move, candidates, rules):
        if outcome is Outcome.PLAY_ON and cards:
            continuing.append(cards)
        elif outcome is Outcome.WIN:
            won += cards.bit_count()
    return won, continuing


def pairs_won(
    move: Move,
    mine: Side,
    theirs: Side,
    rules: Rules,
    opponent_wins: Callable[[CharacterSet], float],
) -> float:
    """Return how many of the possible pairs of secrets a move wins for the player who makes it.

    `opponent_wins` says how many pairs the opponent wins, moving next, against each set of
    candidates that the move can leave.
    """
    won, continuing = outcomes(move, mine.candidates, rules)
    not_lost = won + sum(map(int.bit_count, continuing))
    return not_lost * theirs.size - sum(map(opponent_wins, continuing))


def distinct_splits(
    side: Side, one_of_each_size: bool = False, budget: Budget = UNLIMITED
) -> list[Split]:
    """Return the simplest question for each way in which a player can split their candidates.

    With `one_of_each_size`, return only one question for each pair of sizes, such as 5 and 7.
    """
    vocabulary, candidates = side
    if one_of_each_size:
        return _splits_by_size(side, budget)
    offers: dict[CharacterSet, Offer] = {}
    for offer in budget.metered(vocabulary.offers(candidates)):
        offers.setdefault(min(offer[0], candidates ^ offer[0]), offer)
    return [split_from(offer, candidates) for part, offer in budget.metered(offers.items()) if part]


def _splits_by_size(side: Side, budget: Budget) -> list[Split]:
    """Return one split of the candidates for each size of smaller group, preferring simple ones."""
    vocabulary, candidates = side
    size, found = side.size, {}

    def collect_new_sizes(offers: Iterable[Offer], largest: int) -> None:
        for offer in budget.metered(offers):
            count = offer[0].bit_count()
            smaller = count if 2 * count < size else size - count
            if smaller and smaller not in found:
                found[smaller] = offer
            if len(found) == largest:
                return

    collect_new_sizes(vocabulary.single_test_offers(candidates), size // 2)
    # Two tests together cannot split off more than twice what the best one does alone.
    collect_new_sizes(vocabulary.pair_offers(candidates), min(size // 2, 2 * max(found, default=0)))
    collect_new_sizes(vocabulary.alphabet_offers(candidates), size // 2)
    return [split_from(offer, candidates) for offer in found.values()]


def legal_moves(
    side: Side, rules: Rules, one_of_each_size: bool = False, budget: Budget = UNLIMITED
) -> list[Move]:
    """Return the legal moves that a search must compare: splits, most even first, then guesses.

    Where it cannot matter which card is guessed, only one guess is listed. A question about one
    card is left out where a guess is at least as good. Of two moves that win equally often, the
    earlier is the more natural to play.
    """
    splits = distinct_splits(side, one_of_each_size, budget)
    splits.sort(key=lambda split: -min(split.sizes))
    if not rules.allows_guess(can_ask=bool(splits)):
        return [*splits]
    if not rules.guess_beats_singling_out:
        return [*splits, Guess(first_member(side.candidates))]
    guessed = [first_member(side.candidates)] if one_of_each_size else members(side.candidates)
    return [*(split for split in splits if min(split.sizes) > 1), *map(Guess, guessed)]


class MixedStrategy(NamedTuple):
    """A random choice of move in one position, with probabilities proportional to the weights.

    The weights are whole numbers, so that probabilities computed from them stay exact.
    """

    weights: Mapping[Move, int]
    settled: bool = True  # This is false if more time might have changed the weights.
    # If given, these are the weights in the order of drawing, in which a move may appear twice.
    shares: Sequence[tuple[Move, int]] = ()

    @classmethod
    def from_shares(cls, shares: Sequence[tuple[Move, int]], settled: bool) -> "MixedStrategy":
        """Return the strategy that draws from these weighted moves, adding up any that repeat."""
        weights = Counter[Move]()
        for move, weight in shares:
            weights[move] += weight
        return cls(weights, settled, shares)

    @classmethod
    def evenly(cls, moves: Iterable[Move], settled: bool = True) -> "MixedStrategy":
        """Return the strategy that makes each of these moves with the same probability."""
        return cls(dict.fromkeys(moves, 1), settled)

    @classmethod
    def blind_guess(cls, candidates: CharacterSet, settled: bool = True) -> "MixedStrategy":
        """Return the strategy that guesses one of the candidates uniformly at random."""
        return cls.evenly(map(Guess, members(candidates)), settled)

    def draw(self, random: Random) -> Move:
        """Return one move, sampled according to the weights."""
        shares = self.shares or self.weights.items()
        moves, weights = [move for move, _ in shares], [weight for _, weight in shares]
        return random.sample(moves, 1, counts=weights)[0]


class MoveWeights(NamedTuple):
    """The weights of a mixed strategy, before a question has been found for each of its splits.

    A split is given as one of the two groups of cards that it makes, and a guess as the card
    guessed.
    """

    splits: Mapping[CharacterSet, int]
    guesses: Mapping[Character, int]
