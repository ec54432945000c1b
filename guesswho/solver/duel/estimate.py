"""The best move in a duel that is too large to prove.

The moves are ranked by the relaxation to counts, and then by ever finer abstractions of the game.
Unlike the other additions to the textbook's minimax, these give up exactness.
"""

from collections.abc import Callable, Hashable, Sequence
from contextlib import suppress
from fractions import Fraction
from functools import cache, partial

from guesswho.board.sets import CharacterSet, first_member, set_of, singleton
from guesswho.board.vocabulary import Vocabulary, VocabularyKind
from guesswho.rules import Rules
from guesswho.solver.budget import Budget, OutOfBudget
from guesswho.solver.duel.moves import (
    Guess,
    Move,
    WinChance,
    distinct_splits,
    legal_moves,
    pairs_won,
    plays_on_after_guess,
    still_to_find,
)
from guesswho.solver.duel.position import Side
from guesswho.solver.duel.value_table import WON, DuelTable, Outcomes, rough_chance, small_table
from guesswho.solver.greedy import best_split

_EVERY_SPLIT_UP_TO = 48  # of more candidates, one split of each size is weighed
_WORTH_LEAVING_HALVES = 1.01  # a coarse estimate must beat the most even move by this factor
# For each abstraction in turn: its detail, and how many of the best moves so far it weighs.
_ROUNDS = ((0, None), (1, 24), (2, 8), (3, 4))
_TWIN_BUCKETS = 12
_TWINS_WEIGHED_UP_TO = 16  # in sets this small, splits of one size differ by where the twins go
_MOST_MOVES = 1_000_000  # in all of an abstraction's space


def estimate(mine: Side, theirs: Side, counts: DuelTable, budget: Budget) -> tuple[Move, WinChance]:
    """`counts` holds some relaxed states, which give an answer even when there is no time."""
    rules = counts.rules
    is_large = (
        mine.size > _EVERY_SPLIT_UP_TO or mine.vocabulary.vocabulary_kind is VocabularyKind.ANY
    )

    def ranked(
        places: Sequence[int], conceded: Callable[[CharacterSet], float], is_coarse: bool
    ) -> dict[int, float]:
        wins = {
            place: pairs_won(moves[place], mine, theirs, rules, conceded)
            for place in budget.metered(places)
        }
        merits = {**wins, 0: wins[0] * (_WORTH_LEAVING_HALVES if is_coarse else 1)}
        order = sorted(places, key=lambda place: (-round(merits[place], 6), place))
        return {place: wins[place] for place in order}

    try:
        moves = legal_moves(mine, rules, is_large, budget)
        ranking = ranked(
            range(len(moves)), partial(_by_counts, counts, theirs.size), is_coarse=True
        )
    except OutOfBudget:
        return halve_or_guess(mine, theirs, rules)
    with suppress(OutOfBudget):
        abstraction = _Abstraction(rules, budget)
        for detail, most in _ROUNDS:
            places = sorted({0, *list(ranking)[:most]})
            ranking = ranked(
                places, abstraction.conceded(mine, theirs, detail), is_coarse=not detail
            )
    place, wins = next(iter(ranking.items()))
    return moves[place], WinChance(Fraction(wins) / (mine.size * theirs.size), proven=False)


def halve_or_guess(mine: Side, theirs: Side, rules: Rules) -> tuple[Move, WinChance]:
    """With no time even to list the moves, weigh just these two."""
    halving = best_split(*mine)
    moves: list[Move] = [halving] if halving else []
    if rules.allows_guess(can_ask=bool(moves)):
        moves.append(Guess(first_member(mine.candidates)))
    conceded = partial(_by_counts, small_table(rules), theirs.size)
    wins = {move: pairs_won(move, mine, theirs, rules, conceded) for move in moves}
    move = max(moves, key=wins.__getitem__)
    return move, WinChance(Fraction(wins[move]) / (mine.size * theirs.size), proven=False)


def _by_counts(counts: DuelTable, theirs: int, left: CharacterSet) -> float:
    size = left.bit_count()
    return size * theirs * rough_chance(counts, theirs, size)


class _Abstraction:
    """A smaller game, much like the real one, solved exactly.

    Each set keeps one split of each size, and a small set one for each share of its twins too.
    Any but the most even costs a unit of detail, and a set with no detail left is replaced by the
    first one met with its size and about as many twins.
    """

    def __init__(self, rules: Rules, budget: Budget) -> None:
        self.rules, self.budget = rules, budget
        self._table = DuelTable(rules, largest_relaxed=0)
        self._rows: dict[Hashable, int] = {WON: WON}
        self._row_by_moves: dict[tuple[int, frozenset[Outcomes]], int] = {}
        self._spares = cache(_spare_twins)
        self._moves_listed = 0

    def conceded(self, mine: Side, theirs: Side, detail: int) -> Callable[[CharacterSet], float]:
        """The pairs of secrets that the opponent wins, moving against each set of mine."""
        opponent = self._row(theirs, detail)

        def against(left: CharacterSet) -> float:
            return self._table.wins_against[
                self._row(Side(mine.vocabulary, left), detail), opponent
            ]

        return against

    def _row(self, side: Side, detail: int) -> int:
        """List the new states that this one leads to, and then add them from the smallest."""
        root = self._key(side, detail)
        queue = [] if root in self._rows else [(root, side, detail)]
        new: dict[Hashable, list[tuple[Hashable, ...]]] = {root: []}
        for key, state, detail in queue:  # the queue grows as it is read
            for place, sets in enumerate(self._moves(state)):
                left = detail - (place > 0)
                outcomes = [Side(state.vocabulary, each) for each in sets]
                new[key].append(keys := tuple([self._key(each, left) for each in outcomes]))
                for outcome_key, outcome in zip(keys, outcomes, strict=True):
                    if outcome_key not in self._rows and outcome_key not in new:
                        new[outcome_key] = []
                        queue.append((outcome_key, outcome, left))
        for key, state, _ in sorted(queue, key=lambda each: each[1].size):
            self.budget.check()
            moves = frozenset((self._rows[one], self._rows[other]) for one, other in new[key])
            if (state.size, moves) not in self._row_by_moves:
                self._row_by_moves[state.size, moves] = self._table.add(state.size, moves)
            self._rows[key] = self._row_by_moves[state.size, moves]
        return self._rows[root]

    def _key(self, side: Side, detail: int) -> Hashable:
        vocabulary, candidates = side
        if not still_to_find(candidates, self.rules):
            return WON
        if vocabulary.vocabulary_kind is VocabularyKind.ANY:
            return side.size
        if detail > 0:
            return vocabulary, candidates, detail
        spare = (candidates & self._spares(vocabulary)).bit_count()
        return vocabulary, (side.size, _TWIN_BUCKETS * spare // side.size)

    def _moves(self, side: Side) -> list[Outcomes]:
        """The sets that each move leaves, the most even first."""
        self.budget.check()
        if self._moves_listed > _MOST_MOVES:
            raise OutOfBudget
        vocabulary, candidates = side
        if vocabulary.vocabulary_kind is VocabularyKind.ANY:
            candidates = (1 << side.size) - 1
            parts = [(1 << size) - 1 for size in range(side.size // 2, 0, -1)]
        else:
            spares = candidates & self._spares(vocabulary)
            weighs_twins = bool(spares) and side.size <= _TWINS_WEIGHED_UP_TO
            kinds: dict[tuple[int, int], CharacterSet] = {}
            for split in distinct_splits(side, not weighs_twins, self.budget):
                part = min(split.yes, split.no, key=int.bit_count)
                kinds.setdefault((part.bit_count(), (part & spares).bit_count()), part)
            parts = sorted(kinds.values(), key=int.bit_count, reverse=True)
        self._moves_listed += len(parts)
        moves = [(part, candidates ^ part) for part in parts]
        if plays_on_after_guess(self.rules, can_ask=bool(moves)):
            # A guess replaces the question about one card, if there is one.
            has_singleton = parts and parts[-1].bit_count() == 1
            guessed = moves.pop()[0] if has_singleton else singleton(first_member(candidates))
            moves.append((WON, candidates ^ guessed))
        return moves


def _spare_twins(vocabulary: Vocabulary) -> CharacterSet:
    """Every twin but the first of its group."""
    board = vocabulary.board
    return set_of(board.character(name) for names in board.twins for name in names[1:])
