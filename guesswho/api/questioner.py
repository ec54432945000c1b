"""The library's front door: answers in, the best question out."""

from __future__ import annotations

from dataclasses import dataclass, field, replace

from guesswho.board.board import Board
from guesswho.board.questions.grammar import parse, parse_doubt
from guesswho.board.questions.question import Question, Split
from guesswho.board.questions.vocabulary import Level, Vocabulary
from guesswho.board.questions.wording import sentence
from guesswho.board.sets import CharacterSet
from guesswho.errors import GuessWhoError
from guesswho.solver.knowledge import Answer, candidates_after
from guesswho.solver.questioner import rank
from guesswho.text import listed


@dataclass(frozen=True)
class Suggestion:
    """A question, and how it splits the candidates."""

    question: str  # the canonical form, which `Questioner.answer` accepts
    text: str  # in English
    yes: tuple[str, ...]
    no: tuple[str, ...]
    bits: float  # the information that the answer is expected to give

    def __str__(self) -> str:
        return self.question


def suggestion_of(board: Board, split: Split) -> Suggestion:
    yes, no = board.names_in(split.yes), board.names_in(split.no)
    return Suggestion(str(split.question), sentence(board, split.question), yes, no, split.bits)


@dataclass(frozen=True)
class Questioner:
    """What is known of one secret. It never changes: `answer` returns a new questioner."""

    board: Board
    vocabulary: str = "pairs"
    _answers: tuple[Answer, ...] = field(default=(), repr=False, kw_only=True)
    _doubts: tuple[Question, ...] = field(default=(), repr=False, kw_only=True)

    def __post_init__(self) -> None:
        if self.vocabulary not in list(Level):
            choices = listed(list(Level), "or")
            raise GuessWhoError(f"The vocabulary is {choices}, not {self.vocabulary!r}.")
        self._left()

    def answer(self, question: str | Suggestion, yes: bool | None) -> Questioner:
        """Take in an answer. None is "don't know": that question is never suggested again."""
        if yes is None:
            return replace(self, _doubts=(*self._doubts, parse_doubt(self.board, str(question))))
        if yes not in (True, False):  # the word "no" would pass for true
            raise GuessWhoError(f"An answer is True, False or None, not {yes!r}.")
        answer = Answer(parse(self.board, str(question)), bool(yes))
        return replace(self, _answers=(*self._answers, answer))

    @property
    def candidates(self) -> tuple[str, ...]:
        return self.board.names_in(self._left())

    def ranking(self, top: int = 5) -> list[Suggestion]:
        """The questions that best halve the candidates, the best first."""
        vocabulary = Vocabulary(self.board, Level(self.vocabulary), self._doubts)
        splits = rank(vocabulary, self._left(), top) if top > 0 else []
        return [suggestion_of(self.board, split) for split in splits]

    def best(self) -> Suggestion | None:
        """None when no question parts the candidates: it is time to guess."""
        return next(iter(self.ranking(1)), None)

    def _left(self) -> CharacterSet:
        return candidates_after(self.board, self._answers)
