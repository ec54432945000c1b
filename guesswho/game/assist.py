"""Help at a real table: answers that may be unsure, wrong, or changed later."""

from __future__ import annotations

from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cached_property
from typing import NamedTuple

from guesswho.board.board import NAME, Board
from guesswho.board.questions.question import Question, TraitTest, who_says_yes
from guesswho.board.questions.vocabulary import Level, Vocabulary
from guesswho.board.sets import Character, CharacterSet, first, holds, only
from guesswho.solver.duel.moves import Guess, Move
from guesswho.solver.duel.sides import Side, less_their_own_card
from guesswho.solver.knowledge import Answer, fitting
from guesswho.solver.questioner import best_split


class Reply(StrEnum):
    YES = "yes"
    NO = "no"
    UNSURE = "don't know"


class Entry(NamedTuple):
    question: Question
    reply: Reply
    theirs: bool = False  # the opponent asked it, about your card

    @property
    def is_guess(self) -> bool:
        asked = self.question
        return isinstance(asked, TraitTest) and (asked.trait, asked.relation) == (NAME, "=")

    @property
    def answer(self) -> Answer:
        return Answer(self.question, self.reply is Reply.YES)


@dataclass(frozen=True)
class Assist:
    board: Board
    level: Level = Level.PAIRS
    mine: Character | None = None
    entries: tuple[Entry, ...] = ()
    opponent_left: int | None = None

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

    @cached_property
    def candidates(self) -> CharacterSet:
        """Who fits every answer."""
        return self._possible & fitting(self.board, (entry.answer for entry in self._answered))

    @cached_property
    def suspects(self) -> CharacterSet:
        """The candidates; or, if there are none, those who need the fewest answers changed."""
        by_misfits = [self._possible]
        for entry in self._answered:
            fits = entry.answer.fits(self.board)
            by_misfits = [
                (same & fits) | (one_fewer & ~fits)
                for same, one_fewer in zip([*by_misfits, 0], [0, *by_misfits], strict=True)
            ]
        return next(filter(None, by_misfits), 0)

    def misfits(self, character: Character) -> list[Entry]:
        """The answers that would have to change for this to be the secret."""
        return [
            each for each in self._answered if not holds(each.answer.fits(self.board), character)
        ]

    @property
    def found(self) -> Character | None:
        right = self._guessed(Reply.YES) & self._possible
        return first(right) if right else None

    def wrongly_guessed_twins(self, character: Character) -> list[str]:
        wrong = self.board.names_in(self._guessed(Reply.NO))
        group = next((each for each in self.board.twins if self.board.names[character] in each), ())
        return [name for name in group if name in wrong]

    @cached_property
    def side(self) -> Side:
        """While nobody fits, old questions split the suspects again, so they are barred too."""
        barred = [
            entry.question
            for entry in self._ours
            if not entry.is_guess and (entry.reply is Reply.UNSURE or not self.candidates)
        ]
        passed = self._guessed(Reply.UNSURE)  # `any` would ask about that one name again
        level = Level.PAIRS if passed and self.level is Level.ANY else self.level
        return Side(Vocabulary(self.board, level, barred), self.suspects)

    @property
    def their_cards(self) -> CharacterSet:
        """Who fits the answers that the opponent got."""
        known = (each for each in self.entries if each.theirs and each.reply is not Reply.UNSURE)
        return fitting(self.board, (each.answer for each in known))

    @property
    def has_missed(self) -> bool:
        return bool(self._guessed(Reply.NO))

    @cached_property
    def opponent(self) -> Side | None:
        """None if nothing is known of them, or if their answers fit no card."""
        if self.opponent_left:
            return Side.counted(self.board, self.opponent_left)
        theirs = self.their_cards if any(each.theirs for each in self.entries) else 0
        if theirs and self.mine is not None:
            theirs = less_their_own_card(theirs, self.suspects)
        return Side(Vocabulary(self.board, self.level), theirs) if theirs else None

    def may_propose(self, move: Move) -> bool:
        return not isinstance(move, Guess) or holds(self._unguessed, move.character)

    @cached_property
    def halving_move(self) -> Move | None:
        """None when the secret is found, or when nothing new is left to ask or to guess."""
        if self.found is not None or not self.suspects:
            return None
        return best_split(*self.side) or (
            Guess(first(self._unguessed)) if self._unguessed else None
        )

    @property
    def _ours(self) -> list[Entry]:
        return [entry for entry in self.entries if not entry.theirs]

    @property
    def _answered(self) -> list[Entry]:
        return [entry for entry in self._ours if entry.reply is not Reply.UNSURE]

    @property
    def _possible(self) -> CharacterSet:
        """Any answer may be a slip, but not your own card, and not how a guess came out."""
        own = 0 if self.mine is None else only(self.mine)
        return (self._guessed(Reply.YES) or self.board.everyone) & ~own & ~self._guessed(Reply.NO)

    @property
    def _unguessed(self) -> CharacterSet:
        return self.suspects & ~self._guessed(Reply.UNSURE)

    def _guessed(self, reply: Reply) -> CharacterSet:
        guesses = (each for each in self._ours if each.is_guess and each.reply is reply)
        return sum(who_says_yes(self.board, each.question) for each in guesses)
