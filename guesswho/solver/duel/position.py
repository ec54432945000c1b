"""The two sides of a duel, from what is known of them."""

from typing import NamedTuple

from guesswho.board.board import Board
from guesswho.board.sets import CharacterSet, first_member, singleton
from guesswho.board.vocabulary import Vocabulary, VocabularyKind
from guesswho.errors import ContradictionError
from guesswho.rules import Rules
from guesswho.solver.belief import Belief
from guesswho.text import counted


class Side(NamedTuple):
    """One player, as far as the other can see: what they may ask, and whom they still suspect."""

    vocabulary: Vocabulary
    candidates: CharacterSet

    @staticmethod
    def counted(board: Board, size: int) -> "Side":
        """A player of whom only a count is known, and who may be able to make any split."""
        return _Counted(Vocabulary(board, VocabularyKind.ANY), (1 << size) - 1)

    @property
    def size(self) -> int:
        return self.candidates.bit_count()

    @property
    def is_counted(self) -> bool:
        return isinstance(self, _Counted)


class _Counted(Side):
    """Its candidates are only placeholders."""


class Position(NamedTuple):
    """All that the player to move may know. It cannot hold a secret."""

    mine: Side
    theirs: Side
    rules: Rules
    one_deck: bool = False  # then `theirs` is only a model, and no chance is exact


def less_their_own_card(theirs: CharacterSet, mine: CharacterSet) -> CharacterSet:
    """With one deck they rule out their own card, which is one of my candidates.

    If it is more likely than not among theirs, take out a stand-in for it.
    """
    shared = theirs & mine
    is_likely = 2 * shared.bit_count() > mine.bit_count() and theirs.bit_count() > 1
    return theirs ^ singleton(first_member(shared)) if is_likely else theirs


def opponent_from(known: Belief, count: int | None, mine: Belief) -> Side:
    """The opponent at a real table, from what they know of my card and how many cards they have.

    A count that their answers do not explain stands alone.
    """
    board, theirs = known.board, known.checked().candidates
    if count and count > theirs.bit_count():
        holder = "What the opponent knows leaves" if known.answers else "The opponent starts with"
        raise ContradictionError(
            f"{holder} {counted(theirs.bit_count(), 'card')}, so they cannot have {count:,} left."
        )
    if mine.own_card is not None:
        if misfits := known.misfits(mine.own_card):
            name = board.names[mine.own_card]
            raise ContradictionError(f"Your card, {name}, does not answer {misfits[0]}.")
        if count != theirs.bit_count():
            theirs = less_their_own_card(theirs, mine.nearest)
    if count and not (known.answers and count == theirs.bit_count()):
        return Side.counted(board, count)
    return Side(known.vocabulary, theirs)


def position_from(mine: Belief, theirs: Side, rules: Rules) -> Position:
    return Position(Side(mine.vocabulary, mine.nearest), theirs, rules, mine.own_card is not None)
