"""A position in a duel as one player sees it: both players' candidates and allowed questions.

A player's candidates are the characters that may still be their opponent's secret.
"""

from dataclasses import replace
from typing import NamedTuple

from guesswho.board.board import Board
from guesswho.board.sets import CharacterSet, first_member, singleton
from guesswho.board.vocabulary import Vocabulary, VocabularyKind
from guesswho.errors import ContradictionError
from guesswho.rules import Rules
from guesswho.solver.belief import Belief
from guesswho.text import counted


class Side(NamedTuple):
    """One player's public state in a duel: the questions they may ask, and their candidates."""

    vocabulary: Vocabulary
    candidates: CharacterSet

    @staticmethod
    def counted(board: Board, size: int) -> "Side":
        """Return a player of whom only the number of candidates is known.

        Such a player is assumed to be able to ask about any group of cards.
        """
        return _CountedSide(Vocabulary(board, VocabularyKind.ANY), (1 << size) - 1)

    @property
    def size(self) -> int:
        """The number of candidates that this player has left."""
        return self.candidates.bit_count()

    @property
    def is_counted(self) -> bool:
        """Whether only the number of this player's candidates is known, not which they are."""
        return isinstance(self, _CountedSide)


class _ReportedSide(Side):
    """An opponent whose number of candidates the user counted, in a game with physical cards.

    The count is exact, so with one deck no card is removed to stand in for the opponent's own.
    """


class _CountedSide(_ReportedSide):
    """A player known only by their number of candidates. The cards in the set are placeholders."""


class Position(NamedTuple):
    """Everything that the player to move may know about a duel. It never holds a secret card."""

    mine: Side
    theirs: Side
    rules: Rules
    # With one deck, this is the position as an onlooker sees it, in which neither player has ruled
    # out their own card. Questions are chosen there (see `public_play.py`).
    public: "Position | None" = None

    @property
    def one_deck(self) -> bool:
        """Whether both secrets come from one deck.

        If so, `theirs` only approximates the opponent's candidates, and no probability of winning
        is exact.
        """
        return self.public is not None

    def with_private_candidates(self, candidates: CharacterSet) -> "Position":
        """Return this onlooker's position as the player sees it, with their own card ruled out.

        It is for games in which both secrets come from one deck.
        """
        theirs = self.theirs
        if not isinstance(theirs, _ReportedSide):
            theirs = Side(theirs.vocabulary, _without_their_own_card(theirs.candidates, candidates))
        return Position(Side(self.mine.vocabulary, candidates), theirs, self.rules, public=self)


def _without_their_own_card(theirs: CharacterSet, mine: CharacterSet) -> CharacterSet:
    """Return an approximation of the opponent's candidates when both secrets come from one deck.

    The opponent has also ruled out their own card. I do not know that card, but it is one of my
    candidates. If it is more likely than not to be in `theirs`, one card that both sets share is
    removed to stand in for it.
    """
    shared = theirs & mine
    is_likely = 2 * shared.bit_count() > mine.bit_count() and theirs.bit_count() > 1
    return theirs ^ singleton(first_member(shared)) if is_likely else theirs


def opponent_from(known: Belief, count: int | None, mine: Belief) -> Side:
    """Return the opponent's state in a game with physical cards, from what the user has entered.

    `known` is what the opponent has learnt about my card, `count` is how many cards they are seen
    to have left, and `mine` is what I have learnt about theirs. If their answers do not explain the
    count, only the count is used. The result does not depend on my own card. Raise
    `ContradictionError` if the entries cannot all be true.
    """
    board, theirs = known.board, known.checked().candidates
    if count and count > theirs.bit_count():
        holder = "What the opponent knows leaves" if known.answers else "The opponent starts with"
        raise ContradictionError(
            f"{holder} {counted(theirs.bit_count(), 'card')}, so they cannot have {count:,} left."
        )
    if mine.own_card is not None:
        if conflicts := known.conflicting_answers(mine.own_card):
            name = board.names[mine.own_card]
            raise ContradictionError(f"Your card, {name}, does not answer {conflicts[0]}.")
        shared = theirs & public_belief(mine).support
        if shared and count == theirs.bit_count() - 1:  # They have flipped their own card down.
            theirs ^= singleton(first_member(shared))
    if not count:
        return Side(known.vocabulary, theirs)
    if known.answers and count == theirs.bit_count():
        return _ReportedSide(known.vocabulary, theirs)
    return Side.counted(board, count)


def public_belief(belief: Belief) -> Belief:
    """Return the belief of an onlooker, who has heard the answers but not seen the player's card.

    If the answers fit only the player's own card, one of them is wrong, and `belief` is returned.
    """
    if belief.own_card is None:
        return belief
    public = replace(belief, own_card=None)
    return belief if belief.support & ~public.support else public


def position_from(mine: Belief, theirs: Side, rules: Rules) -> Position:
    """Return the duel position for a player with the given belief about the opponent's card."""
    if mine.own_card is None:
        return Position(Side(mine.vocabulary, mine.support), theirs, rules)
    public, cards = public_belief(mine), len(mine.board)
    # An opponent who is one card short of the whole board has ruled out only their own.
    is_opening = theirs.is_counted and theirs.size == cards - 1
    seen = Side.counted(mine.board, cards) if is_opening else theirs
    position = Position(Side(public.vocabulary, public.support), seen, rules)
    position = position.with_private_candidates(mine.support)
    return position._replace(theirs=theirs) if is_opening else position
