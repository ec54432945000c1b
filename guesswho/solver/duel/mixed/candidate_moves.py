"""Action abstraction for `master`: a few candidate moves for each set of cards that play may reach.

A board offers far too many questions to tune a probability for each. So a set keeps some even
splits, which find cards quickly, and some uneven ones ("gambles"), which a player needs when
behind. The sets that play is likeliest to reach keep the most.
"""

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

# The work is the number of cards, summed over every split kept, times the board's size squared.
_MAX_WORK = 3_000_000
_EVEN_SPLITS_KEPT = 4  # A set keeps this many even splits, or one more if it is large.
_SHORTLIST = 12  # The even splits are picked from a shortlist of this length.
_GAMBLING_SIZES = 3  # A set keeps uneven splits of at most this many sizes.
_GAMBLES_OF_A_SIZE = 2
_MIN_GAIN = 0.03  # An uneven split must gain this probability, summed over the opponent's counts.
# Roughly how often the next best split and an uneven one are played, relative to the best split.
_NEXT_BEST_RATE, _GAMBLE_RATE = 0.6, 0.3
_MAX_TESTS_TO_PAIR = 32
_MAX_ALWAYS_GUESSED = 3  # If a wrong guess is safe, no question beats a guess with so few cards.


class CandidateMoves(NamedTuple):
    """The moves that `master` considers for one set of candidates."""

    splits: list[CharacterSet]  # The smaller side of each split.
    last_tries: CharacterSet  # The cards that can be guessed or, in a race, asked about alone.


ActionAbstraction: TypeAlias = Mapping[CharacterSet, CandidateMoves]


def candidate_moves_for(vocabulary: Vocabulary, rules: Rules, budget: Budget) -> ActionAbstraction:
    """Return the moves that `master` will mix, for every set of cards that they can reach.

    Each set gets its best split. The likeliest sets then get more, until a fixed amount of work is
    spent.
    """
    board, chooser = vocabulary.board, _MoveChooser(vocabulary, rules)
    moves: dict[CharacterSet, CandidateMoves] = {}
    work = 0

    def add_set(candidates: CharacterSet) -> None:
        """Add a new set of candidates to `moves`, with its guesses and its best even split."""
        if candidates not in moves:
            budget.check_grace()
            moves[candidates] = CandidateMoves([], chooser.last_tries(candidates))
            for part in chooser.even(candidates)[:1]:
                keep(candidates, part)
            if rules.guess_beats_singling_out and 1 < candidates.bit_count() <= _MAX_ALWAYS_GUESSED:
                for card in members(candidates):
                    keep(candidates, singleton(card))

    def keep(candidates: CharacterSet, part: CharacterSet) -> None:
        """Add the question that separates `part` to the moves for `candidates`.

        The sets of candidates that its answers leave are given moves too.
        """
        nonlocal work
        if part not in moves[candidates].splits:
            moves[candidates].splits.append(part)
            work += candidates.bit_count() * max(len(board), 24) ** 2
            for left in sides_left(candidates, part, rules):
                add_set(left)

    add_set(board.everyone)
    # The queue holds each set with minus its rough probability, so the likeliest comes out first.
    queue, widened = [(-1.0, board.everyone)], set()
    while queue and work < _MAX_WORK:
        priority, candidates = heappop(queue)
        if candidates not in widened:
            widened.add(candidates)
            rates = dict.fromkeys(chooser.gambles(candidates), _GAMBLE_RATE)
            rates |= {part: _NEXT_BEST_RATE**at for at, part in enumerate(chooser.even(candidates))}
            for part, rate in rates.items():
                keep(candidates, part)
                for left in sides_left(candidates, part, rules):
                    fraction = left.bit_count() / candidates.bit_count()
                    heappush(queue, (priority * rate * fraction, left))
    return _with_guesses_as_splits(moves) if rules.guess_beats_singling_out else moves


def sides_left(candidates: CharacterSet, part: CharacterSet, rules: Rules) -> list[CharacterSet]:
    """Return the sets of candidates that may be left to play on with after asking about `part`.

    These are normally `part` and the other candidates, less any set that has won the game. If
    `part` is one card and a guess is at least as good as the question, the card is taken to be
    guessed, so only the other candidates can be left.
    """
    is_guessed = rules.guess_beats_singling_out and part.bit_count() == 1
    sides = [candidates ^ part] if is_guessed else [part, candidates ^ part]
    return [side for side in sides if still_to_find(side, rules)]


def smaller_sides(vocabulary: Vocabulary, candidates: CharacterSet) -> list[CharacterSet]:
    """Return the smaller group of each split that a question can make, the most even split first.

    If there are too many two-trait questions to list, only the most even of them are included.
    """
    parts = vocabulary.single_test_parts(candidates)
    if vocabulary.vocabulary_kind is not VocabularyKind.SINGLE:
        if len(parts) <= _MAX_TESTS_TO_PAIR:
            parts = vocabulary.parts(candidates)
        else:
            parts = parts | {split.yes for split in rank(vocabulary, candidates, _SHORTLIST)}
    sides = {min(sorted((part, candidates ^ part)), key=int.bit_count) for part in parts}
    return sorted(sorted(sides), key=int.bit_count, reverse=True)


def _with_guesses_as_splits(moves: ActionAbstraction) -> ActionAbstraction:
    """Return a copy of `moves` in which some guesses are listed as one-card splits instead.

    A guess is moved if `moves` has an entry for the candidates that a miss would leave. Play after
    such a guess can then be followed just like play after a question.
    """
    followed = {}
    for candidates, (splits, last_tries) in moves.items():
        guesses = [
            card for card in map(singleton, members(candidates)) if candidates ^ card in moves
        ]
        splits = list(dict.fromkeys([*splits, *guesses]))
        followed[candidates] = CandidateMoves(splits, last_tries ^ sum(guesses))
    return followed


class _MoveChooser:
    """Picks the few even and uneven splits of a set of candidates that are most worth playing."""

    def __init__(self, vocabulary: Vocabulary, rules: Rules) -> None:
        self._vocabulary, self._rules = vocabulary, rules
        self._parts = cache(lambda candidates: smaller_sides(vocabulary, candidates))
        self._questions = cache(self._count_questions)
        self._gambling_sizes = cache(self._find_gambling_sizes)
        self.even = cache(self._even)

    def last_tries(self, candidates: CharacterSet) -> CharacterSet:
        """Return the candidates that the player could go for in one move, to win at once if right.

        If a guess is allowed, that is all of them. Under the race rules, where being left with one
        card wins, it is otherwise those that some question separates from all the rest.
        """
        parts = self._parts(candidates)
        if self._rules.allows_guess(can_ask=bool(parts)):
            return candidates
        return sum(part for part in parts if part.bit_count() == 1)

    def gambles(self, candidates: CharacterSet) -> list[CharacterSet]:
        """Return the smaller sides of a few uneven splits, which are worth risking when behind.

        Asking about a small group usually gains little, but a lucky yes lets the player catch up.
        """
        parts = self._parts(candidates)
        sizes = self._gambling_sizes(candidates.bit_count(), frozenset(map(int.bit_count, parts)))
        of_each_size = ([part for part in parts if part.bit_count() == size] for size in sizes)
        return [
            part for alike in of_each_size for part in _diverse_splits(alike, _GAMBLES_OF_A_SIZE)
        ]

    def _even(self, candidates: CharacterSet) -> list[CharacterSet]:
        """Return the smaller sides of a few of the most even splits of the candidates.

        The split that leaves the fewest questions still to ask comes first.
        """

        def cost(part: CharacterSet) -> tuple[int, int]:
            return self._questions(part) + self._questions(candidates ^ part), -part.bit_count()

        shortlist = _diverse_splits(self._parts(candidates), _SHORTLIST)
        return sorted(shortlist, key=cost)[: _EVEN_SPLITS_KEPT + (candidates.bit_count() > 7)]

    def _find_gambling_sizes(self, size: int, available: frozenset[int]) -> list[int]:
        """Return how many cards a player who is behind should ask about, as a few alternatives.

        The player has `size` candidates, and `available` lists the numbers that their questions can
        split off. Each number chosen adds the most to their chance of winning, compared with the
        most even split and the numbers already chosen.
        """
        table = np.asarray(small_table(self._rules).wins_against)
        counts = np.arange(3, len(self._vocabulary.board) + 1)  # Against fewer, a last try is best.
        opponent_chances = {
            smaller: (table[smaller, counts] + table[size - smaller, counts]) / (size * counts)
            for smaller in sorted(available, reverse=True)
        }
        sizes: list[int] = []
        while opponent_chances and len(sizes) < _GAMBLING_SIZES:
            least = np.min([opponent_chances[each] for each in (max(available), *sizes)], axis=0)
            gains = {
                each: np.maximum(least - opponent_chances[each], 0).sum()
                for each in opponent_chances
            }
            best = max(gains, key=gains.__getitem__)
            if gains[best] < _MIN_GAIN:
                break
            sizes.append(best)
        return sizes

    def _count_questions(self, candidates: CharacterSet) -> int:
        """Return how many questions it takes to find each candidate, added up over all of them.

        Each question is the one-trait test that splits the remaining candidates most evenly.
        """
        size, parts = candidates.bit_count(), self._vocabulary.single_test_parts(candidates)
        if not parts:
            return size * (size - 1).bit_length()
        part = min(parts, key=lambda part: (abs(2 * part.bit_count() - size), part))
        return size + self._questions(part) + self._questions(candidates ^ part)


def _diverse_splits(parts: Sequence[CharacterSet], limit: int) -> list[CharacterSet]:
    """Choose up to `limit` splits that are as even as possible and unlike one another.

    Each split is given as its smaller group of cards, and `parts` lists the most even first. Among
    equally even splits, the one that shares the fewest cards with those already chosen is next.
    """
    shared = dict.fromkeys(parts[: 4 * _SHORTLIST], 0)
    taken: list[CharacterSet] = []
    while shared and len(taken) < limit:
        latest = min(shared, key=lambda part: (-part.bit_count(), shared[part]))
        taken.append(latest)
        del shared[latest]
        for part in shared:
            shared[part] += (part & latest).bit_count()
    return taken
