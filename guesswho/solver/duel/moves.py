"""What a player can do in a duel, and how likely it is to win."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple, TypeAlias

from guesswho.board.board import NAME, Board
from guesswho.board.questions.question import Question, Split, TraitTest
from guesswho.board.questions.vocabulary import Offer, split_from
from guesswho.board.questions.wording import brief, sentence
from guesswho.board.sets import Character, CharacterSet, first, members, only
from guesswho.rules import Rules
from guesswho.solver.duel.sides import Side


@dataclass(frozen=True)
class Guess:
    character: Character


Move: TypeAlias = Split | Guess


class Chance(NamedTuple):
    value: Fraction
    proven: bool = True

    @property
    def opposite(self) -> "Chance":
        return Chance(1 - self.value, self.proven)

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
    return sentence(board, question_of(board, move))


def move_brief(board: Board, move: Move) -> str:
    return f"{'guess ' if isinstance(move, Guess) else ''}{brief(board, question_of(board, move))}"


def still_to_find(candidates: CharacterSet, rules: Rules) -> CharacterSet:
    """In a race, one candidate is a win: nobody is left to find."""
    return 0 if rules is Rules.RACE and candidates.bit_count() == 1 else candidates


def outcomes(move: Move, candidates: CharacterSet, rules: Rules) -> tuple[int, list[CharacterSet]]:
    """For how many of the candidates a move wins at once, and the sets with which play goes on."""
    if isinstance(move, Split):
        won, sides = 0, [move.yes, move.no]
    else:
        won = (candidates & only(move.character)).bit_count()
        sides = [] if rules is Rules.OFFICIAL else [candidates & ~only(move.character)]
    going_on = [side for side in sides if still_to_find(side, rules)]
    return won + sum(side.bit_count() for side in sides if side not in going_on), going_on


def pairs_won(
    move: Move, mine: Side, theirs: Side, rules: Rules, conceded: Callable[[CharacterSet], float]
) -> float:
    """The pairs of secrets that a move wins, given those conceded from each set that it leaves."""
    won, going_on = outcomes(move, mine.candidates, rules)
    return (won + sum(map(int.bit_count, going_on))) * theirs.size - sum(map(conceded, going_on))


def distinct_splits(side: Side, one_of_each_size: bool = False) -> list[Split]:
    """The simplest question for each split of the candidates."""
    vocabulary, candidates = side
    if one_of_each_size:
        return _splits_by_size(side)
    offers: dict[CharacterSet, Offer] = {}
    for offer in vocabulary.offers(candidates):
        offers.setdefault(min(offer[0], candidates ^ offer[0]), offer)
    return [split_from(offer, candidates) for part, offer in offers.items() if part]


def _splits_by_size(side: Side) -> list[Split]:
    vocabulary, candidates = side
    size, found = side.size, {}

    def look_through(offers: Iterable[Offer], largest: int) -> None:
        for offer in offers:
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


def legal_moves(side: Side, rules: Rules, one_of_each_size: bool = False) -> list[Move]:
    """The moves worth weighing. Of two that win equally often, the earlier is the more natural."""
    splits = sorted(distinct_splits(side, one_of_each_size), key=lambda split: -min(split.sizes))
    if rules is Rules.RACE and splits:
        return [*splits]
    if rules is not Rules.CASUAL or one_of_each_size:
        guesses = [Guess(first(side.candidates))]
    else:
        guesses = [Guess(each) for each in members(side.candidates)]
    if rules is Rules.CASUAL:  # a guess does all that a question about one card does, and may win
        splits = [split for split in splits if min(split.sizes) > 1]
    return [*splits, *guesses]
