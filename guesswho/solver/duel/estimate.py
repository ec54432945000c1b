"""Game abstraction, which estimates the best move in a duel that is too large to solve exactly.

The moves are first ranked by the game in which any split is allowed, where only the counts matter.
The best of them are then ranked again by ever finer abstractions of the real game. Unlike the other
additions to the textbook's minimax, this gives up exactness, and it has no error bound.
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
    still_to_find,
)
from guesswho.solver.duel.position import Side
from guesswho.solver.duel.value_table import (
    WON,
    Successors,
    ValueTable,
    approximate_chance,
    small_table,
)
from guesswho.solver.greedy import best_split

_MAX_SIZE_FOR_EVERY_SPLIT = 48  # With more candidates, only one split of each size is considered.
_EVEN_MOVE_BONUS = 1.01  # A coarse estimate must beat the most even move by this factor.
# For each abstraction in turn: its detail, and how many of the best moves so far it ranks again.
_ROUNDS = ((0, None), (1, 24), (2, 8), (3, 4))
_TWIN_BUCKETS = 12  # The share of twins in a set is rounded down to one of this many steps.
_MAX_SIZE_FOR_TWIN_DETAIL = (
    16  # In sets this small, splits of one size differ by where the twins go.
)
_MAX_MOVES = 1_000_000  # This is the limit for all the states of an abstraction together.


def estimate(
    mine: Side, theirs: Side, counts: ValueTable, budget: Budget
) -> tuple[Move, WinChance]:
    """Return a good move and its estimated probability of winning, refined while time lasts.

    `counts` is a table of the game in which any split is allowed. It gives an answer even when
    there is no time to refine one.
    """
    rules = counts.rules
    is_large = (
        mine.size > _MAX_SIZE_FOR_EVERY_SPLIT
        or mine.vocabulary.vocabulary_kind is VocabularyKind.ANY
    )

    def ranked(
        indices: Sequence[int], opponent_wins: Callable[[CharacterSet], float], is_coarse: bool
    ) -> dict[int, float]:
        """Map the moves at these indices to how many pairs of secrets they win, the best first.

        Index 0 is the most even question.
        """
        wins = {
            index: pairs_won(moves[index], mine, theirs, rules, opponent_wins)
            for index in budget.metered(indices)
        }
        scores = {**wins, 0: wins[0] * (_EVEN_MOVE_BONUS if is_coarse else 1)}
        order = sorted(indices, key=lambda index: (-round(scores[index], 6), index))
        return {index: wins[index] for index in order}

    try:
        moves = legal_moves(mine, rules, is_large, budget)
        ranking = ranked(
            range(len(moves)),
            partial(_opponent_wins_by_counts, counts, theirs.size),
            is_coarse=True,
        )
    except OutOfBudget:
        return halve_or_guess(mine, theirs, rules)
    with suppress(OutOfBudget):
        abstraction = _Abstraction(rules, budget)
        for detail, limit in _ROUNDS:
            indices = sorted({0, *list(ranking)[:limit]})
            ranking = ranked(
                indices, abstraction.opponent_wins(mine, theirs, detail), is_coarse=not detail
            )
    index, wins = next(iter(ranking.items()))
    return moves[index], WinChance(Fraction(wins) / (mine.size * theirs.size), proven=False)


def halve_or_guess(mine: Side, theirs: Side, rules: Rules) -> tuple[Move, WinChance]:
    """Return the better of the most even question and a guess, judged only by numbers of cards.

    This is the last resort, for when there is no time even to list the moves.
    """
    halving = best_split(*mine)
    moves: list[Move] = [halving] if halving else []
    if rules.allows_guess(can_ask=bool(moves)):
        moves.append(Guess(first_member(mine.candidates)))
    opponent_wins = partial(_opponent_wins_by_counts, small_table(rules), theirs.size)
    wins = {move: pairs_won(move, mine, theirs, rules, opponent_wins) for move in moves}
    move = max(moves, key=wins.__getitem__)
    return move, WinChance(Fraction(wins[move]) / (mine.size * theirs.size), proven=False)


def _opponent_wins_by_counts(counts: ValueTable, theirs: int, left: CharacterSet) -> float:
    """Estimate how many pairs of secrets the opponent wins, moving next, from card counts alone.

    The opponent has `theirs` candidates, and my candidates are the set `left`.
    """
    size = left.bit_count()
    return size * theirs * approximate_chance(counts, theirs, size)


class _Abstraction:
    """A simplified duel, with fewer moves and states than the real one, that can be solved exactly.

    It is simplified in two ways:

    - Of the questions that split off the same number of cards, only one is kept. A small set of
      candidates keeps one for each way to share out its twins (cards that no trait tells apart).
    - A player's exact candidates are followed only until they have made `detail` moves other than
      the most even split. After that, all sets with the same size and about as many twins are
      treated as one, and the first that was met stands for them all.
    """

    def __init__(self, rules: Rules, budget: Budget) -> None:
        self.rules, self.budget = rules, budget
        self._table = ValueTable(rules, largest_relaxed=0)
        self._rows: dict[Hashable, int] = {WON: WON}
        self._row_by_moves: dict[tuple[int, frozenset[Successors]], int] = {}
        self._spares = cache(_spare_twins)
        self._moves_listed = 0

    def opponent_wins(
        self, mine: Side, theirs: Side, detail: int
    ) -> Callable[[CharacterSet], float]:
        """Return a function that estimates the opponent's wins after a move of mine.

        It takes the candidates that my move leaves me, and gives how many pairs of secrets the
        opponent wins, moving next. A higher `detail` keeps the simplified game closer to the real
        one.
        """
        opponent = self._row(theirs, detail)

        def against(left: CharacterSet) -> float:
            return self._table.wins_against[
                self._row(Side(mine.vocabulary, left), detail), opponent
            ]

        return against

    def _row(self, side: Side, detail: int) -> int:
        """Solve a player's candidates in the simplified duel, and return their row in its table.

        Any unsolved sets that play can lead to are listed first, and then solved from the smallest
        up.
        """
        root = self._key(side, detail)
        queue = [] if root in self._rows else [(root, side, detail)]
        new: dict[Hashable, list[tuple[Hashable, ...]]] = {root: []}
        for key, state, detail in queue:  # The queue grows as it is read.
            for index, sets in enumerate(self._moves(state)):
                detail_left = detail - (index > 0)
                successors = [Side(state.vocabulary, each) for each in sets]
                keys = tuple([self._key(each, detail_left) for each in successors])
                new[key].append(keys)
                for successor_key, successor in zip(keys, successors, strict=True):
                    if successor_key not in self._rows and successor_key not in new:
                        new[successor_key] = []
                        queue.append((successor_key, successor, detail_left))
        for key, state, _ in sorted(queue, key=lambda each: each[1].size):
            self.budget.check()
            moves = frozenset((self._rows[one], self._rows[other]) for one, other in new[key])
            if (state.size, moves) not in self._row_by_moves:
                self._row_by_moves[state.size, moves] = self._table.add(state.size, moves)
            self._rows[key] = self._row_by_moves[state.size, moves]
        return self._rows[root]

    def _key(self, side: Side, detail: int) -> Hashable:
        """Return a key that is equal for sets of candidates that the simplified duel treats as one.

        While `detail` is above 0, each set has its own key. After that, only its size and its rough
        share of identical cards count. If any group may be asked about, only its size ever counts.
        """
        vocabulary, candidates = side
        if not still_to_find(candidates, self.rules):
            return WON
        if vocabulary.vocabulary_kind is VocabularyKind.ANY:
            return side.size
        if detail > 0:
            return vocabulary, candidates, detail
        spare = (candidates & self._spares(vocabulary)).bit_count()
        return vocabulary, (side.size, _TWIN_BUCKETS * spare // side.size)

    def _moves(self, side: Side) -> list[Successors]:
        """Return a player's moves in the simplified duel, with the most even split first.

        Each move is a pair of sets: the candidates that are left after either answer.
        """
        self.budget.check()
        if self._moves_listed > _MAX_MOVES:
            raise OutOfBudget
        vocabulary, candidates = side
        if vocabulary.vocabulary_kind is VocabularyKind.ANY:
            candidates = (1 << side.size) - 1
            parts = [(1 << size) - 1 for size in range(side.size // 2, 0, -1)]
        else:
            spares = candidates & self._spares(vocabulary)
            tracks_twins = bool(spares) and side.size <= _MAX_SIZE_FOR_TWIN_DETAIL
            kinds: dict[tuple[int, int], CharacterSet] = {}
            for split in distinct_splits(side, not tracks_twins, self.budget):
                part = min(split.yes, split.no, key=int.bit_count)
                kinds.setdefault((part.bit_count(), (part & spares).bit_count()), part)
            parts = sorted(kinds.values(), key=int.bit_count, reverse=True)
        self._moves_listed += len(parts)
        moves = [(part, candidates ^ part) for part in parts]
        if self.rules.allows_safe_guess(can_ask=bool(moves)):
            # A guess replaces the question about one card, if there is one.
            has_singleton = parts and parts[-1].bit_count() == 1
            guessed = moves.pop()[0] if has_singleton else singleton(first_member(candidates))
            moves.append((WON, candidates ^ guessed))
        return moves


def _spare_twins(vocabulary: Vocabulary) -> CharacterSet:
    """Return every character that no trait tells apart from an earlier character on the board."""
    board = vocabulary.board
    return set_of(board.character(name) for names in board.twins for name in names[1:])
