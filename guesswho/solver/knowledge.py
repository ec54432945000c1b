"""What is known of one secret: the answers so far, the doubts, and so who is left."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from guesswho.board.board import Board
from guesswho.board.questions.question import Question, is_guess, naming, who_says_yes
from guesswho.board.questions.vocabulary import Level, Vocabulary
from guesswho.board.sets import Character, CharacterSet, holds, only
from guesswho.errors import ContradictionError
from guesswho.text import listed


class Answer(NamedTuple):
    question: Question
    said_yes: bool

    def fits(self, board: Board) -> CharacterSet:
        yes = who_says_yes(board, self.question)
        return yes if self.said_yes else board.everyone ^ yes

    def __str__(self) -> str:
        return f"{'yes' if self.said_yes else 'no'} to '{self.question}'"


@dataclass(frozen=True)
class Knowledge:
    board: Board
    level: Level = Level.PAIRS
    answers: tuple[Answer, ...] = ()
    doubts: tuple[Question, ...] = ()  # answered "don't know", and so never asked again
    own_card: Character | None = None  # with one deck, the secret is not this one

    def told(self, question: Question, said_yes: bool | None) -> Knowledge:
        if said_yes is None:
            return replace(self, doubts=(*self.doubts, question))
        return replace(self, answers=(*self.answers, Answer(question, said_yes)))

    @cached_property
    def candidates(self) -> CharacterSet:
        """Who fits every answer."""
        return self._possible & self._fitting(self.answers)

    @cached_property
    def nearest(self) -> CharacterSet:
        """The candidates; or, if there are none, those who need the fewest answers changed."""
        by_misfits = [self._possible]
        for answer in () if self.candidates else self.answers:
            fits = answer.fits(self.board)
            by_misfits = [
                (same & fits) | (one_fewer & ~fits)
                for same, one_fewer in zip([*by_misfits, 0], [0, *by_misfits], strict=True)
            ]
        return self.candidates or next(filter(None, by_misfits), 0)

    @cached_property
    def vocabulary(self) -> Vocabulary:
        """While nobody fits, old questions split the nearest again, so they are barred too."""
        asked = (each.question for each in self.answers if not is_guess(each.question))
        return Vocabulary(
            self.board, self.level, [*self.doubts, *(() if self.candidates else asked)]
        )

    def misfits(self, character: Character) -> list[Answer]:
        """The answers that would have to change for this to be the secret."""
        return [each for each in self.answers if not holds(each.fits(self.board), character)]

    def checked(self) -> Knowledge:
        """The same, if somebody fits. If not, the error names answers that conflict."""
        if self.candidates:
            return self
        conflict = list(self.answers)
        if self.own_card is not None:
            conflict.append(Answer(naming(self.board, self.own_card), False))
        for answer in conflict[::-1]:
            others = list(conflict)
            others.remove(answer)
            if not self._fitting(others):
                conflict = others
        if len(conflict) == 1:
            raise ContradictionError(f"Nobody on this board answers {conflict[0]}.")
        raise ContradictionError(
            f"Nobody fits. These answers conflict: {listed(list(map(str, conflict)))}. "
            "One of them is wrong, or your printing differs from this board."
        )

    @property
    def _possible(self) -> CharacterSet:
        """Any answer may be a slip, but not your own card, and not how a guess came out."""
        own = 0 if self.own_card is None else only(self.own_card)
        return self._fitting(each for each in self.answers if is_guess(each.question)) & ~own

    def _fitting(self, answers: Iterable[Answer]) -> CharacterSet:
        left = self.board.everyone
        for answer in answers:
            left &= answer.fits(self.board)
        return left
