"""MERGED: rewrite as one docstring.

What a player can do in a duel, and how likely it is to win.

A mixed strategy's choice in one position.
"""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from random import Random
from typing import NamedTuple, TypeAlias

from guesswho.board.board import NAME, Board
from guesswho.board.question import Question, Split, TraitTest
from guesswho.board.sets import Character, CharacterSet, first_member, members, singleton
from guesswho.board.vocabulary import Offer, split_from
from guesswho.language.phrasing import phrase_briefly, phrase_question
from guesswho.rules import Rules
from guesswho.solver.budget import UNLIMITED, Budget
from guesswho.solver.duel.position import Side


@dataclass(frozen=True)
class Guess:
    character: Character


Move: TypeAlias = Split | Guess


class WinChance(NamedTuple):
    value: Fraction
    proven: bool = True

    @property
    def opposite(self) -> "WinChance":
        return WinChance(1 - self.value, self.proven)

    @property
    def percent(self) -> str:
        return f"{'' if self.proven else '~'}{float(self.value):.{int(self.proven)}%}"

    def __str__(self) -> str:
        if not self.proven:
            return f"about {float(self.value):.1%} (an estimate)"
        return self.percent if self.value.denominator == 1 else f"{self.percent} ({self.value})"


def question_of(board: Board, move: Move) -> Question:
    if isinstance(move, Guess):
        return TraitTest(NAME, "=", board.names[move.character])
    return move.question


def move_sentence(board: Board, move: Move) -> str:
    return phrase_question(board, question_of(board, move))


def move_brief(board: Board, move: Move) -> str:
    words = phrase_briefly(board, question_of(board, move))
    return f"guess {words}" if isinstance(move, Guess) else words


def still_to_find(candidates: CharacterSet, rules: Rules) -> CharacterSet:
    """In a race, one candidate is a win: nobody is left to find."""
    return 0 if rules.last_card_wins and candidates.bit_count() == 1 else candidates


def outcomes(move: Move, candidates: CharacterSet, rules: Rules) -> tuple[int, list[CharacterSet]]:
    """For how many of the candidates a move wins at once, and the sets with which play goes on."""
    if isinstance(move, Split):
        won, sides = 0, [move.yes, move.no]
    else:
        won = (candidates & singleton(move.character)).bit_count()
        sides = [] if rules.wrong_guess_loses else [candidates & ~singleton(move.character)]
    going_on = [side for side in sides if still_to_find(side, rules)]
    return won + sum(side.bit_count() for side in sides if side not in going_on), going_on


def pairs_won(
    move: Move, mine: Side, theirs: Side, rules: Rules, conceded: Callable[[CharacterSet], float]
) -> float:
    """The pairs of secrets that a move wins, given those conceded from each set that it leaves."""
    won, going_on = outcomes(move, mine.candidates, rules)
    return (won + sum(map(int.bit_count, going_on))) * theirs.size - sum(map(conceded, going_on))


def distinct_splits(
    side: Side, one_of_each_size: bool = False, budget: Budget = UNLIMITED
) -> list[Split]:
    """The simplest question for each split of the candidates."""
    vocabulary, candidates = side
    if one_of_each_size:
        return _splits_by_size(side, budget)
    offers: dict[CharacterSet, Offer] = {}
    for offer in budget.metered(vocabulary.offers(candidates)):
        offers.setdefault(min(offer[0], candidates ^ offer[0]), offer)
    return [split_from(offer, candidates) for part, offer in budget.metered(offers.items()) if part]


def _splits_by_size(side: Side, budget: Budget) -> list[Split]:
    vocabulary, candidates = side
    size, found = side.size, {}

    def look_through(offers: Iterable[Offer], largest: int) -> None:
        for offer in budget.metered(offers):
            count = offer[0].bit_count()
            smaller = count if 2 * count < size else size - count
            if smaller and smaller not in found:
                found[smaller] = offer
            if len(found) == largest:
                return

    look_through(vocabulary.plain_offers(candidates), size // 2)
    # Two tests together cannot split off more than twice what the best one does alone.
    look_through(vocabulary.pair_offers(candidates), min(size // 2, 2 * max(found, default=0)))
    look_through(vocabulary.alphabet_offers(candidates), size // 2)
    return [split_from(offer, candidates) for offer in found.values()]


def legal_moves(
    side: Side, rules: Rules, one_of_each_size: bool = False, budget: Budget = UNLIMITED
) -> list[Move]:
    """The moves worth weighing. Of two that win equally often, the earlier is the more natural."""
    splits = distinct_splits(side, one_of_each_size, budget)
    splits.sort(key=lambda split: -min(split.sizes))
    if not rules.allows_guess(can_ask=bool(splits)):
        return [*splits]
    if not rules.guess_beats_singling_out:
        return [*splits, Guess(first_member(side.candidates))]
    guessed = [first_member(side.candidates)] if one_of_each_size else members(side.candidates)
    return [*(split for split in splits if min(split.sizes) > 1), *map(Guess, guessed)]


def plays_on_after_guess(rules: Rules, can_ask: bool) -> bool:
    """Whether a guess is a move like a question, with a set of candidates left after it."""
    return not rules.wrong_guess_loses and rules.allows_guess(can_ask=can_ask)


class MixedStrategy(NamedTuple):
    """Moves, each as likely as its weight. Whole weights keep every chance exact."""

    weights: Mapping[Move, int]
    settled: bool = True  # false if more time might have changed it

    @classmethod
    def evenly(cls, moves: Iterable[Move], settled: bool = True) -> "MixedStrategy":
        return cls(dict.fromkeys(moves, 1), settled)

    @classmethod
    def blind_guess(cls, candidates: CharacterSet, settled: bool = True) -> "MixedStrategy":
        return cls.evenly(map(Guess, members(candidates)), settled)

    def draw(self, random: Random) -> Move:
        return random.sample(list(self.weights), 1, counts=self.weights.values())[0]


class Shares(NamedTuple):
    """A mix before it is put in words. A split is one of its sides."""

    splits: Mapping[CharacterSet, int]
    guesses: Mapping[Character, int]
