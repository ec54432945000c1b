"""The states of the duel search, reduced by symmetry and bounded by relaxation.

The textbook's minimax memoises on sets of candidates. Here a set is replaced by a `State`, which
records only its size and its moves, and two ideas keep the states few:

- Symmetry. Sets that split in the same ways, under other names, share one state (`signature_of`).
  On a sparse board most sets differ only in which cards stand alone, so this shrinks a search
  from every subset to a few hundred signatures.
- Relaxation. Each state points to a relaxed one, whose player may make any split, and so wins at
  least as often. Twins are characters that no trait tells apart. On a board with twins, the
  relaxed player must keep each group together (`TwinCounts`), which gives a far tighter bound.

The relaxation is not valid under every conceivable rule set: see `supports_proofs`.
"""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Iterator
from functools import partial
from itertools import combinations, product
from typing import NamedTuple, TypeAlias

from guesswho.board.board import Board
from guesswho.board.sets import CharacterSet, members, set_of, singleton
from guesswho.board.vocabulary import Vocabulary, VocabularyKind
from guesswho.rules import Rules
from guesswho.solver.budget import Budget, OutOfBudget
from guesswho.solver.duel.moves import still_to_find
from guesswho.solver.duel.position import Side
from guesswho.solver.duel.value_table import WON, Successors, ValueTable, relaxed_moves

ALWAYS_TABULATED = 5  # Sets this small have few signatures, and turn up everywhere.
MAX_SETS = 400_000  # The search gives up once it has met this many sets in one vocabulary.
_MAX_SIGNATURE_GROUPS = 8  # Sets that more tests cut across are seldom alike.
_MAX_TWIN_STATES = 600  # Each relaxed state with twins takes a row of the value table.
_MAX_TWIN_GROUPS = 8

# A state's moves, grouped by the relaxations of the two states that each move leaves.
GroupedMoves: TypeAlias = dict[tuple["State", "State"], list[Successors]]


def supports_proofs(rules: Rules) -> bool:
    """Return whether a player who may make any split can match every real move under these rules.

    The bounds of the exact search rest on this. It fails only if guessing is reserved for players
    who cannot ask, and the last card must still be guessed: then it can be an advantage to have no
    question to ask.
    """
    return rules.allows_guess(can_ask=True) or rules.last_card_wins


class State:
    """One player's progress in a duel, reduced to a number of candidates and the moves available.

    A move is a pair of keys, one for each answer, and `look_up` turns a key into the next state.
    The keys are row numbers if this state is in the value table, and sets of candidates otherwise.

    `relaxed` is the state of an imaginary player with as many candidates and a freer choice of
    questions. That player wins at least as often, which gives the search an upper bound. It is
    always in the table. If none is given, this state is such a player, and is its own bound.
    """

    __slots__ = ("_list_moves", "_moves", "look_up", "relaxed", "row", "size", "wins_against")

    def __init__(
        self,
        size: int,
        row: int | None,
        list_moves: Callable[[], GroupedMoves],
        look_up: Callable[[int], State],
        relaxed: State | None = None,
    ) -> None:
        self.size, self.row, self.look_up = size, row, look_up
        self.relaxed: State = relaxed or self
        self.wins_against: dict[State, int] = {}  # The search memoises its results here.
        self._list_moves = list_moves
        self._moves: GroupedMoves | None = None

    @property
    def moves(self) -> GroupedMoves:
        """This state's moves, in groups that share an upper bound, so a search can skip a group.

        A group's key is the pair of states that its moves would leave if the player could from then
        on ask about any group of cards. The moves are listed on first use.
        """
        if self._moves is None:
            self._moves = self._list_moves()
        return self._moves


class StateSpace:
    """Every state that the duel search has met, and the value table that the states share."""

    def __init__(self, rules: Rules, largest: int) -> None:
        self.rules, self.budget = rules, Budget()
        self.table = ValueTable(rules, largest)
        # The tabulated states. The relaxed states without twins come first, in order of size.
        self.by_row: list[State] = []
        for size in range(largest + 1):
            moves = partial(self._relaxed_moves, size)
            self.by_row.append(State(size, size, moves, self.by_row.__getitem__))
        self._by_moves: dict[tuple[int, frozenset[Successors]], State] = {}
        self._with_twins: dict[TwinCounts, State] = {}
        self._indexes: dict[Vocabulary, StateIndex] = {}

    def index(self, side: Side) -> StateIndex:
        """Return the mapping from sets of candidates to states, for this player's vocabulary.

        Raise `ValueError` under rules for which the search's bounds would be wrong.
        """
        if not supports_proofs(self.rules):
            raise ValueError(f"The exact search does not support the {self.rules} rules.")
        if side.vocabulary not in self._indexes:
            self._indexes[side.vocabulary] = StateIndex(self, side)
        return self._indexes[side.vocabulary]

    def relaxed(self, counts: TwinCounts) -> State:
        """Return the search state of an imaginary player whose candidates have these counts.

        The player may ask about any group of cards that does not separate identical ones, so they
        win at least as often as a real player with the same candidates.
        """
        if not counts.twins:
            is_won = counts.size < self.rules.min_cards_in_play
            return self.by_row[WON if is_won else counts.size]
        if counts not in self._with_twins:
            self.budget.check()
            splits = list(splits_of(counts))
            if self.rules.allows_safe_guess(can_ask=bool(splits)):
                splits = [split for split in splits if split[0].size > 1]
                splits += [(TwinCounts(WON), left) for left in wrong_guesses_of(counts)]
            moves = [(self.relaxed(one), self.relaxed(other)) for one, other in splits]
            self._with_twins[counts] = self.in_table(counts.size, moves)
        return self._with_twins[counts]

    def in_table(
        self, size: int, moves: Iterable[tuple[State, State]], relaxed: State | None = None
    ) -> State:
        """Return the solved state in the value table that has `size` candidates and these moves.

        Each move is the pair of states that its answers lead to, and both must be in the table
        already. A state with equally good moves is reused, and otherwise a new one is added.
        """
        by_sizes: dict[Successors, set[Successors]] = {}
        for one, other in moves:
            assert one.row is not None and other.row is not None
            swap = one.size == other.size and one.row > other.row
            rows = (other.row, one.row) if swap else (one.row, other.row)
            by_sizes.setdefault((one.size, other.size), set()).add(rows)
        # A move that leaves wholly relaxed states is as good as any other with the same sizes.
        # The row of such a state equals its size.
        best_moves: list[Successors] = []
        for sizes, row_pairs in by_sizes.items():
            best_moves += [sizes] if sizes in row_pairs else row_pairs
        kept = frozenset(best_moves)
        if (size, kept) not in self._by_moves:
            state = self.by_row[size]
            if kept != set(relaxed_moves(size, self.rules)):
                row = self.table.add(size, kept)
                state = State(size, row, partial(self._grouped, kept), state.look_up, relaxed)
                self.by_row.append(state)
            self._by_moves[size, kept] = state
        return self._by_moves[size, kept]

    def _relaxed_moves(self, size: int) -> GroupedMoves:
        return self._grouped(relaxed_moves(size, self.rules))

    def _grouped(self, moves: Iterable[Successors]) -> GroupedMoves:
        """Group moves that share an upper bound on their wins, so a search can skip them together.

        A move is the two table rows that its answers lead to. Its group's key is the `relaxed` form
        of those two states, in which the player may ask about any group of cards.
        """
        grouped: GroupedMoves = {}
        for move in moves:
            key = self.by_row[move[0]].relaxed, self.by_row[move[1]].relaxed
            grouped.setdefault(key, []).append(move)
        return grouped


class StateIndex(dict[CharacterSet, State]):
    """A mapping from each set of candidates to the `State` that stands for it in the duel search.

    Sets that the allowed questions split in the same ways may share a state. A state is created
    when its set is first looked up.
    """

    def __init__(self, space: StateSpace, first_seen: Side) -> None:
        self.space, self.vocabulary = space, first_seen.vocabulary
        self._is_relaxed = self.vocabulary.vocabulary_kind is VocabularyKind.ANY
        board, among = self.vocabulary.board, first_seen.candidates
        self._groups = [] if self._is_relaxed else groups_worth_keeping(board, among, space.rules)
        if not space.rules.allows_guess(can_ask=True) and self._has_inseparable_groups():
            # A player left with two such groups cannot ask, and so may guess. The relaxed player
            # could not copy that guess, so fall back on the relaxation that ignores twins.
            self._groups = []
        self._twins = sum(self._groups)
        self._relaxed_by_twins: dict[tuple[int, CharacterSet], State] = {}
        self._by_signature: dict[Hashable, State] = {}
        self[WON] = space.by_row[WON]

    def __missing__(self, characters: CharacterSet) -> State:
        size = characters.bit_count()
        if size <= ALWAYS_TABULATED or self._is_relaxed:
            return self.tabulated(characters)
        signature = self._signature(characters)
        if signature not in self._by_signature:
            moves = partial(self._grouped, characters)
            self._by_signature[signature] = State(
                size, None, moves, self.__getitem__, self.relaxed(characters)
            )
        state = self[characters] = self._by_signature[signature]
        return state

    def relaxed(self, characters: CharacterSet) -> State:
        """Return the state of an imaginary player who has these candidates and freer questions.

        That player may ask about any group of cards that keeps the larger groups of identical cards
        together. Their wins are an upper bound on the real player's.
        """
        size, twins = key = characters.bit_count(), characters & self._twins
        if not twins:
            return self.space.by_row[size]
        if key not in self._relaxed_by_twins:
            counts = TwinCounts.of(size, ((group & twins).bit_count() for group in self._groups))
            self._relaxed_by_twins[key] = self.space.relaxed(counts)
        return self._relaxed_by_twins[key]

    def tabulated(self, characters: CharacterSet) -> State:
        """Return the state for a set of candidates, first solving it in the value table if need be.

        Every smaller set that play can lead to is added to the table before it.
        """
        state = self.relaxed(characters) if self._is_relaxed else self.get(characters)
        if state is None or state.row is None:
            self._check_limits(characters)
            moves = [
                (self.tabulated(one), self.tabulated(other))
                for one, other in self._moves(characters)
            ]
            state = self.space.in_table(characters.bit_count(), moves, self.relaxed(characters))
            self[characters] = state
        return state

    def _has_inseparable_groups(self) -> bool:
        """Return whether two different groups of identical cards answer every allowed test alike.

        This can happen when the questions that tell them apart have been excluded.
        """
        pairs = combinations(self._groups, 2)
        return not all(self.vocabulary.single_test_parts(one | other) for one, other in pairs)

    def _signature(self, characters: CharacterSet) -> Hashable:
        self._check_limits(characters)
        return signature_of(self.vocabulary, characters)

    def _check_limits(self, characters: CharacterSet) -> None:
        """Raise `OutOfBudget` if time or memory is spent, or this set has too many questions."""
        self.space.budget.check()
        # A capped vocabulary leaves some questions out, so nothing could be proven.
        if len(self) > MAX_SETS or self.vocabulary.is_capped(characters):
            raise OutOfBudget

    def _moves(self, characters: CharacterSet) -> list[Successors]:
        """Return each move for these candidates as a pair: the cards left after either answer.

        An answer that wins the game is given as `WON`. A guess that ends the game whether it is
        right or wrong leaves nothing to play, and is not listed.
        """
        size, rules = characters.bit_count(), self.space.rules
        moves = [
            (part, characters ^ part) if 2 * part.bit_count() <= size else (characters ^ part, part)
            for part in self.space.budget.metered(self.vocabulary.parts(characters))
        ]
        if rules.allows_safe_guess(can_ask=bool(moves)):
            # Guessing a card is at least as good as a question about that card alone.
            guesses = [(WON, characters ^ singleton(each)) for each in members(characters)]
            moves = [move for move in moves if move[0].bit_count() > 1] + guesses
        if not rules.last_card_wins:
            return moves
        return [(still_to_find(one, rules), still_to_find(other, rules)) for one, other in moves]

    def _grouped(self, characters: CharacterSet) -> GroupedMoves:
        """Return the moves for these candidates, in groups that share an upper bound on their wins.

        A group's key is the pair of states that its moves would leave if the player could from then
        on ask about any group of cards.
        """
        grouped: GroupedMoves = {}
        for move in self.space.budget.metered(self._moves(characters)):
            grouped.setdefault((self.relaxed(move[0]), self.relaxed(move[1])), []).append(move)
        return grouped


def signature_of(vocabulary: Vocabulary, characters: CharacterSet) -> Hashable:
    """Return a key that two sets of cards share only if questions split them in the same ways.

    Such sets are the same problem under other names. The converse need not hold: sets that are
    alike may get different keys.
    """
    if not vocabulary.pairs_every_test:
        return characters
    size, singletons, groups = characters.bit_count(), 0, []
    for part in vocabulary.single_test_parts(characters):
        smaller = part if 2 * part.bit_count() <= size else characters ^ part
        if smaller & (smaller - 1):
            groups.append(smaller)
        else:
            singletons |= smaller
    if len(groups) > _MAX_SIGNATURE_GROUPS:
        return characters

    def sort_key(group: CharacterSet) -> tuple[int, int, int]:
        overlaps = sum([(group & other).bit_count() * other.bit_count() ** 2 for other in groups])
        return group.bit_count(), overlaps, (group & singletons).bit_count()

    # Sort the tests by properties that do not depend on the cards' names. Then count the cards that
    # give each pattern of answers, which is written as the bits of an integer.
    cells = {1: characters}
    for group in [*sorted(groups, key=sort_key), singletons]:
        refined = {2 * answers: cell & ~group for answers, cell in cells.items() if cell & ~group}
        refined |= {
            2 * answers + 1: cell & group for answers, cell in cells.items() if cell & group
        }
        cells = refined
    return tuple([(answers, cell.bit_count()) for answers, cell in cells.items()])


class TwinCounts(NamedTuple):
    """A set of candidates reduced to its size and the sizes of its groups of identical cards."""

    size: int
    twins: tuple[int, ...] = ()  # The size of each group of twins, in ascending order.

    @classmethod
    def of(cls, size: int, groups: Iterable[int]) -> TwinCounts:
        """Return the counts for `size` cards that include groups of identical cards of these sizes.

        The sizes are sorted and groups of one are left out, so `of(9, [3, 1, 2])` is `(9, (2, 3))`.
        """
        return cls(size, tuple(sorted(count for count in groups if count > 1)))


def groups_worth_keeping(board: Board, among: CharacterSet, rules: Rules) -> list[CharacterSet]:
    """Return the groups of identical cards in `among` that the search's bounds will allow for.

    The search bounds a player's wins by imagining that they may ask about any group of cards. The
    bound is tighter if that player still cannot separate identical cards, but each such group
    multiplies the rows needed in the value table. So the largest groups are taken first, until
    `_MAX_TWIN_GROUPS` or `_MAX_TWIN_STATES` would be exceeded.
    """
    groups = (set_of(map(board.character, names)) & among for names in board.twins)
    kept: list[CharacterSet] = []
    remains: set[tuple[int, ...]] = {()}  # The group sizes that play can leave of those kept.
    singletons = among.bit_count()
    for group in sorted(groups, key=int.bit_count, reverse=True)[:_MAX_TWIN_GROUPS]:
        size = group.bit_count()
        singletons -= size
        sizes = range(size + 1) if rules.guess_beats_singling_out else (0, size)
        remains = {TwinCounts.of(0, (*others, left)).twins for others in remains for left in sizes}
        if size < 2 or len(remains) * (singletons + 1) > _MAX_TWIN_STATES:
            break
        kept.append(group)
    return kept


def splits_of(state: TwinCounts) -> Iterator[tuple[TwinCounts, TwinCounts]]:
    """Yield each way to divide the candidates in two without separating identical cards.

    Each result gives the counts of the two groups, with the smaller first.
    """
    size, twins = state
    divisions = set()  # The ways to divide the groups between the two sides.
    for sides in product((0, 1), repeat=len(twins)):
        some = tuple(group for group, side in zip(twins, sides, strict=True) if side == 0)
        others = tuple(group for group, side in zip(twins, sides, strict=True) if side == 1)
        divisions.add((some, others))
    for smaller in range(size // 2, 0, -1):
        for some, others in divisions:
            if sum(some) <= smaller and sum(others) <= size - smaller:
                yield TwinCounts(smaller, some), TwinCounts(size - smaller, others)


def wrong_guesses_of(state: TwinCounts) -> Iterator[TwinCounts]:
    """Yield the counts of the candidates that can remain after one wrong guess.

    There is one result for guessing a card that is like no other, if there is such a card, and one
    for guessing from each group of identical cards.
    """
    size, twins = state
    if size > sum(twins):
        yield TwinCounts(size - 1, twins)
    for place, group in enumerate(twins):
        yield TwinCounts.of(size - 1, (*twins[:place], group - 1, *twins[place + 1 :]))
