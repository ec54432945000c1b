"""Help at a real table: answers that may be unsure, wrong, or changed later."""

from __future__ import annotations

from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cached_property
from typing import NamedTuple

from guesswho.board.board import NAME, Board
from guesswho.board.question import (
    Or,
    Question,
    TraitTest,
    is_guess,
    tests_in,
    who_says_yes,
)
from guesswho.board.sets import Character, CharacterSet, contains, first_member, members
from guesswho.board.vocabulary import VocabularyKind
from guesswho.errors import ContradictionError
from guesswho.solver.belief import Belief
from guesswho.solver.duel.moves import Guess, Move
from guesswho.solver.duel.position import Side, opponent_from


class Reply(StrEnum):
    YES = "yes"
    NO = "no"
    UNSURE = "don't know"
    PROBABLY = "probably"
    PROBABLY_NOT = "probably not"

    @property
    def is_hedged(self) -> bool:
        return self in (Reply.PROBABLY, Reply.PROBABLY_NOT)


class Entry(NamedTuple):
    question: Question
    reply: Reply
    theirs: bool = False  # the opponent asked it, about your card


@dataclass(frozen=True)
class Assist:
    """The entries of one game, in an order that can be edited, and what each side knows by them."""

    board: Board
    vocabulary_kind: VocabularyKind = VocabularyKind.PAIRS
    mine: Character | None = None
    entries: tuple[Entry, ...] = ()
    opponent_left: int | None = None
    mistakes: float = 0.0

    def told(self, entry: Entry) -> Assist:
        """A question asked again changes its earlier answer. A new one of theirs dates a count."""
        count = None if entry.theirs else self.opponent_left
        for place, earlier in enumerate(self.entries):
            if (earlier.question, earlier.theirs) == (entry.question, entry.theirs):
                return replace(self.changed(place, entry.reply), opponent_left=count)
        return replace(self, entries=(*self.entries, entry), opponent_left=count)

    def changed(self, place: int, reply: Reply | None) -> Assist:
        """With one reply changed, or with its entry taken out."""
        kept = () if reply is None else (self.entries[place]._replace(reply=reply),)
        return replace(self, entries=(*self.entries[:place], *kept, *self.entries[place + 1 :]))

    def counted(self, opponent_left: int | None) -> Assist:
        """With the opponent's count, unless their answers rule it out."""
        if opponent_left:
            opponent_from(self.their_knowledge, opponent_left, self.at_face_value)
        return replace(self, opponent_left=opponent_left)

    @cached_property
    def knowledge(self) -> Belief:
        known = Belief(self.board, self.vocabulary_kind, own_card=self.mine, mistakes=self.mistakes)
        for question, reply, _ in self._ours:
            if reply is Reply.UNSURE:
                known = known.told(_traits_in(question), None)
            else:
                known = known.told(question, reply in (Reply.YES, Reply.PROBABLY), reply.is_hedged)
        return known

    @cached_property
    def at_face_value(self) -> Belief:
        """For the duel, in which a card is in or out."""
        return replace(self.knowledge, mistakes=0.0) if self.mistakes else self.knowledge

    @cached_property
    def their_knowledge(self) -> Belief:
        known = Belief(self.board, self.vocabulary_kind)
        for question, reply, theirs in self.entries:
            if theirs and reply in (Reply.YES, Reply.NO):
                known = known.told(question, reply is Reply.YES)
        return known

    @cached_property
    def opponent(self) -> Side | ContradictionError | None:
        """None if nothing is known of them; an error if what is known fits no card."""
        if not (self.opponent_left or any(each.theirs for each in self.entries)):
            return None
        try:
            return opponent_from(self.their_knowledge, self.opponent_left, self.at_face_value)
        except ContradictionError as error:
            return error

    @property
    def found(self) -> Character | None:
        right = self._guessed(Reply.YES) & self.knowledge.nearest
        return first_member(right) if right else None

    @property
    def asked(self) -> int:
        return sum(not is_guess(each.question) for each in self._ours)

    @property
    def misses(self) -> int:
        return self._guessed(Reply.NO).bit_count()

    def wrongly_guessed_twins(self, character: Character) -> list[str]:
        wrong = self.board.names_in(self._guessed(Reply.NO))
        group = next((each for each in self.board.twins if self.board.names[character] in each), ())
        return [name for name in group if name in wrong]

    def may_propose(self, move: Move) -> bool:
        return not isinstance(move, Guess) or contains(self._unguessed, move.character)

    @cached_property
    def halving_move(self) -> Move | None:
        """None when the secret is found, or when nothing new is left to ask or to guess."""
        known = self.knowledge
        if self.found is not None or not known.nearest:
            return None
        if best := known.best():
            return best.split
        weights = known.weights.each
        unguessed = members(self._unguessed)
        return Guess(max(unguessed, key=weights.__getitem__)) if unguessed else None

    @property
    def _ours(self) -> list[Entry]:
        return [each for each in self.entries if not each.theirs]

    @property
    def _unguessed(self) -> CharacterSet:
        undecided = self._guessed(Reply.UNSURE, Reply.PROBABLY, Reply.PROBABLY_NOT)
        return self.knowledge.nearest & ~undecided

    def _guessed(self, *replies: Reply) -> CharacterSet:
        ours = (each.question for each in self._ours if each.reply in replies)
        return sum(who_says_yes(self.board, question) for question in ours if is_guess(question))


def _traits_in(question: Question) -> Question:
    """Whoever does not know if a height is over 7 will not know if it is over 8."""
    tests = (each if each.trait == NAME else TraitTest(each.trait) for each in tests_in(question))
    traits = tuple(dict.fromkeys(tests))
    return traits[0] if len(traits) == 1 else Or(traits)
