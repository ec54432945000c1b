"""Equalising strategies: random play that finds every secret card equally fast.

An opponent then gains nothing by choosing their card. Suppose that each move is also one that would
be best if any group of cards could be asked about. Then no opponent can win more than in that
simpler game, whose value `odds` gives. Either player can play this way, so that is the value of the
real game too, and the strategy is an equilibrium.

`strategy_by_counts` is the fallback for positions in which `master` has nothing better. It also
picks moves by how many cards each player has left, but it may find some cards sooner than others.
"""

from functools import lru_cache
from itertools import islice
from math import gcd

from guesswho.board.board import NAME, Board
from guesswho.board.question import And, Question, Split, TraitTest
from guesswho.board.sets import Character, CharacterSet, members, set_of
from guesswho.board.vocabulary import Vocabulary
from guesswho.rules import GUESS, Rules
from guesswho.solver.budget import Budget
from guesswho.solver.duel.mixed.candidate_moves import sides_left, smaller_sides
from guesswho.solver.duel.moves import MixedStrategy, MoveWeights, distinct_splits
from guesswho.solver.duel.position import Side
from guesswho.solver.duel.value_table import (
    SMALL_TABLE_SIZE,
    approximate_chance,
    move_value,
    small_table,
)
from guesswho.solver.greedy import rank

_MAX_MIXED = 8  # Without a plan, only this many of the most even splits are considered.
_OPENINGS = 12  # The first move mixes up to this many ways to halve the board.
_LATER_HALVES = 2  # Each later move mixes up to this many.
_MAX_SINGLED_OUT = 4  # In a set this small, a question may be about one card.
_MAX_SETS = 5000  # The search for halves looks at no more than this many sets.


class HalvingStrategy:
    """A way to play that finds every secret card equally fast, by halving the candidates exactly.

    Once four or fewer are left, it may instead guess or ask about one card, chosen uniformly. The
    constructor searches the board for questions that allow this, and `candidates in strategy` says
    whether it found them for that set.
    """

    def __init__(self, vocabulary: Vocabulary, rules: Rules, budget: Budget) -> None:
        self._vocabulary, self._rules, self._budget = vocabulary, rules, budget
        # For each set searched, the smaller sides of its usable splits, or None if it has none.
        self._parts: dict[CharacterSet, list[CharacterSet] | None] = {}
        self._can_equalise(vocabulary.board.everyone)

    def __contains__(self, candidates: CharacterSet) -> bool:
        return self._parts.get(candidates) is not None

    def move_weights(self, candidates: CharacterSet, count: int) -> MoveWeights:
        """Return the moves to pick from uniformly when the opponent has `count` cards left.

        They are the usable splits of the size that wins most, or every guess if guessing wins more.
        """
        parts = self._parts[candidates] or []
        sizes = set(map(int.bit_count, parts))
        if best := best_by_counts(candidates.bit_count(), sizes, count, self._rules):
            return MoveWeights({part: 1 for part in parts if part.bit_count() == best[0]}, {})
        return MoveWeights({}, dict.fromkeys(members(candidates), 1))

    def _can_equalise(self, candidates: CharacterSet) -> bool:
        """Return whether this set can be played so that all its cards fare alike."""
        if candidates not in self._parts and len(self._parts) < _MAX_SETS:
            self._parts[candidates] = self._search(candidates)
        return candidates in self

    def _search(self, candidates: CharacterSet) -> list[CharacterSet] | None:
        """Return the splits of these candidates with which every card can be found equally fast.

        Each is given as its smaller group: an exact half or, in a small set, a single card. Return
        None if there are none, and an empty list if only one candidate is left.
        """
        self._budget.check_grace()
        size = candidates.bit_count()
        if size == 1:
            return []
        if size % 2 and size > _MAX_SINGLED_OUT:
            return None

        def sides_can_equalise(part: CharacterSet) -> bool:
            return all(map(self._can_equalise, sides_left(candidates, part, self._rules)))

        parts = smaller_sides(self._vocabulary, candidates)
        halves = (
            part for part in parts if 2 * part.bit_count() == size and sides_can_equalise(part)
        )
        kept = list(islice(halves, _halves_to_mix(self._vocabulary.board, candidates)))
        if 2 < size <= _MAX_SINGLED_OUT:
            singles = [part for part in parts if part.bit_count() == 1 and sides_can_equalise(part)]
            kept += singles if len(singles) == size else []
        return kept or None


def alphabet_strategy(mine: Side, their_count: int, rules: Rules) -> MixedStrategy:
    """Return a random choice of alphabetical questions that treats every candidate alike.

    The names are put in order, with the last followed by the first, and each question asks about a
    run of them: for five names, AB, BC, CD, DE or EA. Every card is in equally many runs. The
    length is the best for the two players' numbers of cards, unless a guess is better still. For an
    exact half, questions about traits are preferred.
    """
    vocabulary, candidates = mine
    board, size = vocabulary.board, mine.size
    best = best_by_counts(size, set(range(1, size // 2 + 1)), their_count, rules)
    if not best:
        return MixedStrategy.blind_guess(candidates)
    length = max(best, key=lambda length: gcd(length, size))  # This needs the fewest stretches.
    simple = _most_even(mine)
    starts = range(0, size, gcd(length, size))
    if 2 * length == size:
        # Any halving treats all cards alike, so prefer questions about traits to the alphabet.
        limit = _halves_to_mix(board, candidates)
        halves = [split for split in simple if min(split.sizes) == length][:limit]
        if len(halves) > 1:
            return MixedStrategy.evenly(halves)
        starts = range(min(length, limit))
    worded = {side: split for split in simple for side in (split.yes, split.no)}
    ring = sorted(members(candidates), key=board.alphabet_keys.__getitem__)
    stretches = (_stretch(board, ring, start, start + length) for start in starts)
    return MixedStrategy.evenly(worded.get(split.yes, split) for split in stretches)


@lru_cache(maxsize=64)
def _most_even(side: Side) -> list[Split]:
    """Return a player's few most even splits, among which the first move is chosen at random."""
    return rank(*side, top=_OPENINGS)


def _stretch(board: Board, ring: list[Character], start: int, end: int) -> Split:
    """Return a question such as `name>=Bill and name<Eric` that separates `ring[start:end]`.

    `ring` lists the candidates in alphabetical order, and a run that passes its end wraps round to
    its start. If the run includes the last name, the question is about the other cards instead.
    """
    if end >= len(ring):  # The stretch wraps round, so ask about the other cards instead.
        start, end = end - len(ring), start
    question: Question = TraitTest(NAME, "<", board.names[ring[end]])
    if start:
        question = And((TraitTest(NAME, ">=", board.names[ring[start]]), question))
    yes = set_of(ring[start:end])
    return Split(question, yes, set_of(ring) ^ yes)


def _halves_to_mix(board: Board, candidates: CharacterSet) -> int:
    """Return how many ways of halving to choose between at random: more on the first move."""
    return _OPENINGS if candidates == board.everyone else _LATER_HALVES


def strategy_by_counts(mine: Side, their_count: int, rules: Rules) -> MixedStrategy:
    """Return an even mix of the moves that are best, judged only by the players' card counts."""
    splits = rank(*mine, top=_MAX_MIXED)
    if mine.size <= SMALL_TABLE_SIZE:  # Beyond that, the odds are too rough to gamble on.
        listed = {min(split.sizes) for split in splits}
        by_size = distinct_splits(mine, one_of_each_size=True)
        splits += [split for split in by_size if min(split.sizes) not in listed]
    best = best_by_counts(mine.size, {min(split.sizes) for split in splits}, their_count, rules)
    if not best:
        return MixedStrategy.blind_guess(mine.candidates)
    return MixedStrategy.evenly(split for split in splits if min(split.sizes) == best[0])


def best_by_counts(size: int, smaller_sides: set[int], their_count: int, rules: Rules) -> list[int]:
    """Return which of the numbers in `smaller_sides` are the best numbers of cards to ask about.

    The player has `size` candidates and the opponent has `their_count`, and nothing else is taken
    into account. The most even split comes first. The list is empty if a guess wins more.
    """
    table = small_table(rules)

    def waiting(left: int) -> float:
        return left * (1 - approximate_chance(table, their_count, left))

    # Rounding lets moves that are equally good compare as equal.
    asking = {each: round(move_value(rules, size, each, waiting), 9) for each in smaller_sides}
    best = max(asking.values(), default=0)
    guessing = round(move_value(rules, size, GUESS, waiting), 9)
    if rules.allows_guess(can_ask=bool(asking)) and guessing > best:
        return []
    return sorted((each for each in asking if asking[each] == best), reverse=True)
