"""The few moves of each set that are worth mixing: far fewer than a board offers."""

from collections.abc import Mapping, Sequence
from functools import cache
from heapq import heappop, heappush
from typing import NamedTuple, TypeAlias

import numpy as np

from guesswho.board.sets import CharacterSet, members, singleton
from guesswho.board.vocabulary import Vocabulary, VocabularyKind
from guesswho.rules import Rules
from guesswho.solver.budget import Budget
from guesswho.solver.duel.moves import still_to_find
from guesswho.solver.duel.value_table import small_table
from guesswho.solver.greedy import rank

_MOST_WORK = 3_000_000  # cards, summed over every split, times the square of the board's size
_BREADTH = 4  # even splits of a set
_SHORTLIST = 12  # that they are picked from
_GAMBLING_SIZES = 3
_GAMBLES_OF_A_SIZE = 2
_LEAST_GAIN = 0.03  # of a gamble, summed over the challenger's counts
_NEXT_BEST, _GAMBLE = 0.6, 0.3  # roughly how often they are played, for each time that the best is
_MOST_TESTS_TO_PAIR = 32
_ALWAYS_GUESSED = 3  # if a miss costs only the turn, no question does better with so few cards


class Choices(NamedTuple):
    splits: list[CharacterSet]  # the smaller side of each
    last_tries: CharacterSet  # the cards that can be guessed or, in a race, asked about alone


Repertoire: TypeAlias = Mapping[CharacterSet, Choices]


def candidate_moves_for(vocabulary: Vocabulary, rules: Rules, budget: Budget) -> Repertoire:
    """Each set gets its best split. The likeliest then get more, until the work is spent."""
    board, chooser = vocabulary.board, _Chooser(vocabulary, rules)
    repertoire: dict[CharacterSet, Choices] = {}
    work = 0

    def meet(candidates: CharacterSet) -> None:
        if candidates not in repertoire:
            budget.check_grace()
            repertoire[candidates] = Choices([], chooser.last_tries(candidates))
            for part in chooser.even(candidates)[:1]:
                keep(candidates, part)
            if rules.guess_beats_singling_out and 1 < candidates.bit_count() <= _ALWAYS_GUESSED:
                for card in members(candidates):
                    keep(candidates, singleton(card))

    def keep(candidates: CharacterSet, part: CharacterSet) -> None:
        nonlocal work
        if part not in repertoire[candidates].splits:
            repertoire[candidates].splits.append(part)
            work += candidates.bit_count() * max(len(board), 24) ** 2
            for left in sides_left(candidates, part, rules):
                meet(left)

    meet(board.everyone)
    queue, widened = [(-1.0, board.everyone)], set()
    while queue and work < _MOST_WORK:
        rarity, candidates = heappop(queue)
        if candidates not in widened:
            widened.add(candidates)
            shares = dict.fromkeys(chooser.gambles(candidates), _GAMBLE)
            shares |= {part: _NEXT_BEST**at for at, part in enumerate(chooser.even(candidates))}
            for part, share in shares.items():
                keep(candidates, part)
                for left in sides_left(candidates, part, rules):
                    fraction = left.bit_count() / candidates.bit_count()
                    heappush(queue, (rarity * share * fraction, left))
    return _with_misses_followed(repertoire) if rules.guess_beats_singling_out else repertoire


def sides_left(candidates: CharacterSet, part: CharacterSet, rules: Rules) -> list[CharacterSet]:
    """The sets that play goes on with. Where that is better, a card alone is guessed instead."""
    is_guessed = rules.guess_beats_singling_out and part.bit_count() == 1
    sides = [candidates ^ part] if is_guessed else [part, candidates ^ part]
    return [side for side in sides if still_to_find(side, rules)]


def smaller_sides(vocabulary: Vocabulary, candidates: CharacterSet) -> list[CharacterSet]:
    """Of each split, the most even first. Of too many pairs, only the most even are listed."""
    parts = vocabulary.plain_parts(candidates)
    if vocabulary.vocabulary_kind is not VocabularyKind.SINGLE:
        if len(parts) <= _MOST_TESTS_TO_PAIR:
            parts = vocabulary.parts(candidates)
        else:
            parts = parts | {split.yes for split in rank(vocabulary, candidates, _SHORTLIST)}
    sides = {min(sorted((part, candidates ^ part)), key=int.bit_count) for part in parts}
    return sorted(sorted(sides), key=int.bit_count, reverse=True)


def _with_misses_followed(repertoire: Repertoire) -> Repertoire:
    """A guess whose miss leaves a set of the repertoire is a split like any other."""
    followed = {}
    for candidates, (splits, last_tries) in repertoire.items():
        guesses = [
            card for card in map(singleton, members(candidates)) if candidates ^ card in repertoire
        ]
        splits = list(dict.fromkeys([*splits, *guesses]))
        followed[candidates] = Choices(splits, last_tries ^ sum(guesses))
    return followed


class _Chooser:
    def __init__(self, vocabulary: Vocabulary, rules: Rules) -> None:
        self._vocabulary, self._rules = vocabulary, rules
        self._parts = cache(lambda candidates: smaller_sides(vocabulary, candidates))
        self._questions = cache(self._count_questions)
        self._gambling_sizes = cache(self._find_gambling_sizes)
        self.even = cache(self._even)

    def last_tries(self, candidates: CharacterSet) -> CharacterSet:
        parts = self._parts(candidates)
        if self._rules.allows_guess(can_ask=bool(parts)):
            return candidates
        return sum(part for part in parts if part.bit_count() == 1)

    def gambles(self, candidates: CharacterSet) -> list[CharacterSet]:
        parts = self._parts(candidates)
        sizes = self._gambling_sizes(candidates.bit_count(), frozenset(map(int.bit_count, parts)))
        of_each_size = ([part for part in parts if part.bit_count() == size] for size in sizes)
        return [part for alike in of_each_size for part in _spread(alike, _GAMBLES_OF_A_SIZE)]

    def _even(self, candidates: CharacterSet) -> list[CharacterSet]:
        def cost(part: CharacterSet) -> tuple[int, int]:
            return self._questions(part) + self._questions(candidates ^ part), -part.bit_count()

        shortlist = _spread(self._parts(candidates), _SHORTLIST)
        return sorted(shortlist, key=cost)[: _BREADTH + (candidates.bit_count() > 7)]

    def _find_gambling_sizes(self, size: int, available: frozenset[int]) -> list[int]:
        """The sizes of split that beat the most even one, for a player who is behind."""
        table = np.asarray(small_table(self._rules).wins_against)
        counts = np.arange(3, len(self._vocabulary.board) + 1)  # against fewer there is a last try
        conceded = {
            smaller: (table[smaller, counts] + table[size - smaller, counts]) / (size * counts)
            for smaller in sorted(available, reverse=True)
        }
        sizes: list[int] = []
        while conceded and len(sizes) < _GAMBLING_SIZES:
            least = np.min([conceded[each] for each in (max(available), *sizes)], axis=0)
            gains = {each: np.maximum(least - conceded[each], 0).sum() for each in conceded}
            if gains[best := max(gains, key=gains.__getitem__)] < _LEAST_GAIN:
                break
            sizes.append(best)
        return sizes

    def _count_questions(self, candidates: CharacterSet) -> int:
        """How many single questions it takes to find every card, by halving."""
        size, parts = candidates.bit_count(), self._vocabulary.plain_parts(candidates)
        if not parts:
            return size * (size - 1).bit_length()
        part = min(parts, key=lambda part: (abs(2 * part.bit_count() - size), part))
        return size + self._questions(part) + self._questions(candidates ^ part)


def _spread(parts: Sequence[CharacterSet], most: int) -> list[CharacterSet]:
    """The most even splits; of equals, those that share the fewest cards with the ones taken."""
    shared = dict.fromkeys(parts[: 4 * _SHORTLIST], 0)
    taken: list[CharacterSet] = []
    while shared and len(taken) < most:
        taken.append(latest := min(shared, key=lambda part: (-part.bit_count(), shared[part])))
        del shared[latest]
        for part in shared:
            shared[part] += (part & latest).bit_count()
    return taken
