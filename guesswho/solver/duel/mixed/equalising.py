"""MERGED: rewrite as one docstring.

Where there is no plan: an even mix of the moves that are best by the two counts.

Strategies under which every card fares alike, so that choosing one gains nothing.

If its moves are also as good as any by the two counts, the challenger wins what `odds` says and
no more. Either seat can play so, and thus that is the value of the whole game.
"""

from functools import lru_cache
from itertools import islice
from math import gcd

from guesswho.board.board import NAME, Board
from guesswho.board.question import And, Question, Split, TraitTest
from guesswho.board.sets import Character, CharacterSet, members, set_of
from guesswho.board.vocabulary import Vocabulary
from guesswho.rules import Rules
from guesswho.solver.budget import Budget
from guesswho.solver.duel.mixed.candidate_moves import sides_left, smaller_sides
from guesswho.solver.duel.moves import MixedStrategy, Shares, distinct_splits
from guesswho.solver.duel.position import Side
from guesswho.solver.duel.value_table import ALWAYS_FILLED, rough_chance, small_table
from guesswho.solver.greedy import rank

_MOST_MIXED = 8


def equally_good(mine: Side, their_count: int, rules: Rules) -> MixedStrategy:
    splits = rank(*mine, top=_MOST_MIXED)
    if mine.size <= ALWAYS_FILLED:  # beyond that the odds are too rough to gamble on
        listed = {min(split.sizes) for split in splits}
        by_size = distinct_splits(mine, one_of_each_size=True)
        splits += [split for split in by_size if min(split.sizes) not in listed]
    best = best_by_counts(mine.size, {min(split.sizes) for split in splits}, their_count, rules)
    if not best:
        return MixedStrategy.blind_guess(mine.candidates)
    return MixedStrategy.evenly(split for split in splits if min(split.sizes) == best[0])


def best_by_counts(size: int, smaller_sides: set[int], their_count: int, rules: Rules) -> list[int]:
    """Which of these sizes of split win most, the most even first. None, if a guess wins more."""
    table = small_table(rules)

    def wins(left: int) -> float:
        if not left or (left == 1 and rules.last_card_wins):
            return left
        return left * (1 - rough_chance(table, their_count, left))

    asking = {each: round(wins(each) + wins(size - each), 9) for each in smaller_sides}
    best = max(asking.values(), default=0)
    guessing = round(1 + (0 if rules.wrong_guess_loses else wins(size - 1)), 9)
    if rules.allows_guess(can_ask=bool(asking)) and guessing > best:
        return []
    return sorted((each for each in asking if asking[each] == best), reverse=True)


_OPENINGS = 12
_LATER_HALVES = 2
_MOST_SINGLED_OUT = 4
_MOST_SETS = 5000  # that the search for halves looks at


class Halving:
    """Halve down to a few cards, and then single out each of those with the same chance."""

    def __init__(self, vocabulary: Vocabulary, rules: Rules, budget: Budget) -> None:
        self._vocabulary, self._rules, self._budget = vocabulary, rules, budget
        self._parts: dict[CharacterSet, list[CharacterSet] | None] = {}
        self._works(vocabulary.board.everyone)

    def __contains__(self, candidates: CharacterSet) -> bool:
        return self._parts.get(candidates) is not None

    def shares(self, candidates: CharacterSet, count: int) -> Shares:
        parts = self._parts[candidates] or []
        sizes = set(map(int.bit_count, parts))
        if best := best_by_counts(candidates.bit_count(), sizes, count, self._rules):
            return Shares({part: 1 for part in parts if part.bit_count() == best[0]}, {})
        return Shares({}, dict.fromkeys(members(candidates), 1))

    def _works(self, candidates: CharacterSet) -> bool:
        if candidates not in self._parts and len(self._parts) < _MOST_SETS:
            self._parts[candidates] = self._search(candidates)
        return candidates in self

    def _search(self, candidates: CharacterSet) -> list[CharacterSet] | None:
        self._budget.check_grace()
        size = candidates.bit_count()
        if size == 1:
            return []
        if size % 2 and size > _MOST_SINGLED_OUT:
            return None

        def leads_on(part: CharacterSet) -> bool:
            return all(map(self._works, sides_left(candidates, part, self._rules)))

        parts = smaller_sides(self._vocabulary, candidates)
        halves = (part for part in parts if 2 * part.bit_count() == size and leads_on(part))
        kept = list(islice(halves, _halves_to_mix(self._vocabulary.board, candidates)))
        if 2 < size <= _MOST_SINGLED_OUT:
            singles = [part for part in parts if part.bit_count() == 1 and leads_on(part)]
            kept += singles if len(singles) == size else []
        return kept or None


def by_the_alphabet(mine: Side, their_count: int, rules: Rules) -> MixedStrategy:
    """For the vocabulary `any`. Set the cards in a ring, and ask about a stretch of it.

    The stretch is as long as the counts ask for, and holds each card equally often.
    """
    vocabulary, candidates = mine
    board, size = vocabulary.board, mine.size
    best = best_by_counts(size, set(range(1, size // 2 + 1)), their_count, rules)
    if not best:
        return MixedStrategy.blind_guess(candidates)
    length = max(best, key=lambda length: gcd(length, size))  # which needs the fewest stretches
    simple = _most_even(mine)
    starts = range(0, size, gcd(length, size))
    if 2 * length == size:
        most = _halves_to_mix(board, candidates)
        if len(halves := [split for split in simple if min(split.sizes) == length][:most]) > 1:
            return MixedStrategy.evenly(halves)
        starts = range(min(length, most))
    worded = {side: split for split in simple for side in (split.yes, split.no)}
    ring = sorted(members(candidates), key=board.alphabet_keys.__getitem__)
    stretches = (_stretch(board, ring, start, start + length) for start in starts)
    return MixedStrategy.evenly(worded.get(split.yes, split) for split in stretches)


@lru_cache(maxsize=64)
def _most_even(side: Side) -> list[Split]:
    return rank(*side, top=_OPENINGS)


def _stretch(board: Board, ring: list[Character], start: int, end: int) -> Split:
    if end >= len(ring):  # ask about the rest instead
        start, end = end - len(ring), start
    question: Question = TraitTest(NAME, "<", board.names[ring[end]])
    if start:
        question = And((TraitTest(NAME, ">=", board.names[ring[start]]), question))
    yes = set_of(ring[start:end])
    return Split(question, yes, set_of(ring) ^ yes)


def _halves_to_mix(board: Board, candidates: CharacterSet) -> int:
    return _OPENINGS if candidates == board.everyone else _LATER_HALVES
