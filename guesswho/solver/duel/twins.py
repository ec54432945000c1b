"""A tighter relaxation for a board with twins: any split that keeps each group together.

Such a state is a size and the sizes of its groups. It bounds a real state far more closely than
one that could part twins.
"""

from collections.abc import Iterable, Iterator
from itertools import product
from typing import NamedTuple

from guesswho.board.board import Board
from guesswho.board.sets import CharacterSet, set_of
from guesswho.rules import Rules

_MOST_STATES = 600  # each takes a row of the table
_MOST_GROUPS = 8


class Counts(NamedTuple):
    size: int
    twins: tuple[int, ...] = ()  # the size of each group, ascending

    @classmethod
    def of(cls, size: int, groups: Iterable[int]) -> "Counts":
        return cls(size, tuple(sorted(count for count in groups if count > 1)))


def groups_worth_keeping(board: Board, among: CharacterSet, rules: Rules) -> list[CharacterSet]:
    """The largest groups of twins, as many as leave the relaxed states few enough to tabulate."""
    groups = (set_of(map(board.character, names)) & among for names in board.twins)
    kept: list[CharacterSet] = []
    remains: set[tuple[int, ...]] = {()}  # what play can leave of the groups kept
    singletons = among.bit_count()
    for group in sorted(groups, key=int.bit_count, reverse=True)[:_MOST_GROUPS]:
        size = group.bit_count()
        singletons -= size
        sizes = range(size + 1) if rules.guess_beats_singling_out else (0, size)
        remains = {Counts.of(0, (*others, left)).twins for others in remains for left in sizes}
        if size < 2 or len(remains) * (singletons + 1) > _MOST_STATES:
            break
        kept.append(group)
    return kept


def splits_of(state: Counts) -> Iterator[tuple[Counts, Counts]]:
    """Each split that parts no twins, the smaller side first."""
    size, twins = state
    sharings = {
        tuple(
            tuple(group for group, side in zip(twins, sides, strict=True) if side == taken)
            for taken in (0, 1)
        )
        for sides in product((0, 1), repeat=len(twins))
    }
    for smaller in range(size // 2, 0, -1):
        for some, others in sharings:
            if sum(some) <= smaller and sum(others) <= size - smaller:
                yield Counts(smaller, some), Counts(size - smaller, others)


def misses_of(state: Counts) -> Iterator[Counts]:
    """What each kind of wrong guess leaves."""
    size, twins = state
    if size > sum(twins):
        yield Counts(size - 1, twins)
    for place, group in enumerate(twins):
        yield Counts.of(size - 1, (*twins[:place], group - 1, *twins[place + 1 :]))
