"""Answers in, the best question out."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from functools import cached_property

from guesswho.api.arguments import checked_board, one_of
from guesswho.board.board import Board
from guesswho.board.questions.grammar import parse, parse_doubt
from guesswho.board.questions.question import Question, Split
from guesswho.board.questions.vocabulary import Level
from guesswho.board.questions.wording import sentence
from guesswho.errors import GuessWhoError
from guesswho.solver.knowledge import Knowledge
from guesswho.solver.questioner import rank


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
    _replies: tuple[tuple[Question, bool | None], ...] = field(default=(), repr=False, kw_only=True)

    def __post_init__(self) -> None:
        object.__setattr__(self, "board", checked_board(self.board))
        self._knowledge.checked()

    def answer(self, question: str | Suggestion, yes: bool | None) -> Questioner:
        """Take in an answer. None is "don't know": that question is never suggested again."""
        if not isinstance(question, str | Suggestion):
            raise GuessWhoError(f"A question is a string or a Suggestion, not {question!r}.")
        if yes not in (True, False, None):  # the word "no" would pass for true
            raise GuessWhoError(f"An answer is True, False or None, not {yes!r}.")
        asked = (parse_doubt if yes is None else parse)(self.board, str(question))
        reply = None if yes is None else bool(yes)
        return replace(self, _replies=(*self._replies, (asked, reply)))

    @property
    def candidates(self) -> tuple[str, ...]:
        return self.board.names_in(self._knowledge.candidates)

    def ranking(self, top: int = 5) -> list[Suggestion]:
        """The questions that best halve the candidates, the best first."""
        if not hasattr(top, "__float__"):
            raise GuessWhoError(f"top is how many questions to rank, not {top!r}.")
        known = self._knowledge
        splits = rank(known.vocabulary, known.candidates, top) if top > 0 else []
        return [suggestion_of(self.board, split) for split in splits]

    def best(self) -> Suggestion | None:
        """None when no question parts the candidates: it is time to guess."""
        return next(iter(self.ranking(1)), None)

    def __getstate__(self) -> dict[str, object]:
        """A pickle holds the replies, and nothing that was worked out from them."""
        return {name: value for name, value in vars(self).items() if name != "_knowledge"}

    @cached_property
    def _knowledge(self) -> Knowledge:
        known = Knowledge(self.board, one_of(Level, self.vocabulary, "The vocabulary"))
        for question, reply in self._replies:
            known = known.told(question, reply)
        return known
