"""The two sides of a duel, from what is known of them."""

from collections.abc import Sequence
from typing import NamedTuple

from guesswho.board.board import Board
from guesswho.board.questions.vocabulary import Level, Vocabulary
from guesswho.board.sets import Character, CharacterSet, first, holds, only
from guesswho.errors import ContradictionError
from guesswho.solver.knowledge import Answer, candidates_after
from guesswho.text import counted


class Side(NamedTuple):
    """One player, as far as the other can see: what they may ask, and whom they still suspect."""

    vocabulary: Vocabulary
    candidates: CharacterSet

    @classmethod
    def counted(cls, board: Board, size: int) -> "Side":
        """A player of whom only a count is known, and who may be able to make any split."""
        return cls(Vocabulary(board, Level.ANY), (1 << size) - 1)

    @property
    def size(self) -> int:
        return self.candidates.bit_count()


def less_their_own_card(theirs: CharacterSet, mine: CharacterSet) -> CharacterSet:
    """With one deck they rule out their own card, which is one of my candidates.

    If it is more likely than not among theirs, take out a stand-in for it.
    """
    shared = theirs & mine
    is_likely = 2 * shared.bit_count() > mine.bit_count() and theirs.bit_count() > 1
    return theirs ^ only(first(shared)) if is_likely else theirs


def opponent_from(
    vocabulary: Vocabulary,
    they_know: Sequence[Answer],
    count: int | None,
    own_card: Character | None,
    mine: CharacterSet,
) -> Side:
    """The opponent at a real table. A count that their answers do not explain stands alone."""
    board = vocabulary.board
    theirs = candidates_after(board, they_know)
    if count and count > theirs.bit_count():
        holder = "What the opponent knows leaves" if they_know else "The opponent starts with"
        raise ContradictionError(
            f"{holder} {counted(theirs.bit_count(), 'card')}, so they cannot have {count:,} left."
        )
    if own_card is not None:
        for answer in they_know:
            if not holds(answer.fits(board), own_card):
                raise ContradictionError(
                    f"Your card, {board.names[own_card]}, does not answer {answer}."
                )
        if count != theirs.bit_count():
            theirs = less_their_own_card(theirs, mine)
    if count and not (they_know and count == theirs.bit_count()):
        return Side.counted(board, count)
    return Side(vocabulary, theirs)
