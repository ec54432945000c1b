"""Answers in, the best question out."""

from __future__ import annotations

import sys
from dataclasses import dataclass, field, replace
from functools import cached_property

from guesswho.api.arguments import checked_board, one_of
from guesswho.board.board import Board
from guesswho.board.question import Question
from guesswho.board.vocabulary import Vocabulary, VocabularyKind
from guesswho.errors import GuessWhoError
from guesswho.language.parsing import parse_doubt, parse_question
from guesswho.language.phrasing import phrase_question
from guesswho.solver.belief import Belief, checked_rate
from guesswho.solver.scoring import ScoredQuestion


@dataclass(frozen=True)
class Suggestion:
    """A question, and how it splits the candidates."""

    question: str  # the canonical form, which `Questioner.answer` accepts
    text: str  # in English
    yes: tuple[str, ...]
    no: tuple[str, ...]
    bits: float  # the information that the answer is expected to give
    unknown: tuple[str, ...] = field(default=(), repr=False)  # who may answer either way
    cost: float = field(default=1, repr=False)

    def __str__(self) -> str:
        return self.question


class Ranking(list[Suggestion]):
    """A list, which a notebook shows as a table."""

    def _repr_html_(self) -> str:
        from guesswho.drawing.notebooks import html_table  # `suggest` has no use for it

        headings = ["in English", "question", "yes", "no", "bits"]
        rows = (
            (each.text, each.question, len(each.yes), len(each.no), f"{each.bits:.4f}")
            for each in self
        )
        return html_table("The best questions first", headings, rows, len(self))


def suggestion_of(board: Board, forecast: ScoredQuestion) -> Suggestion:
    question, yes, no, unknown, _, bits, cost = forecast
    text, names = phrase_question(board, question), board.names_in
    return Suggestion(str(question), text, names(yes), names(no), bits, names(unknown), cost)


@dataclass(frozen=True)
class Questioner:
    """What is known of one secret. It never changes: `answer` returns a new questioner."""

    board: Board
    vocabulary: str = "pairs"
    mistakes: float = 0.0  # the chance that an answer is wrong
    _replies: tuple[tuple[Question, bool | None], ...] = field(default=(), repr=False, kw_only=True)
    _hedged: frozenset[int] = field(default=frozenset(), repr=False, kw_only=True)  # their places
    _inherited: Vocabulary | None = field(default=None, repr=False, compare=False, kw_only=True)

    def __post_init__(self) -> None:
        object.__setattr__(self, "board", checked_board(self.board))
        self._knowledge.checked()

    def answer(
        self, question: str | Suggestion, yes: bool | None, *, probably: bool = False
    ) -> Questioner:
        """Take in an answer. None is "don't know": that question is never suggested again.

        An answer that is only `probably` so counts for less, and rules nobody out.
        """
        if not isinstance(question, str | Suggestion):
            raise GuessWhoError(f"A question is a string or a Suggestion, not {question!r}.")
        if yes not in (True, False, None):  # the word "no" would pass for true
            raise GuessWhoError(f"An answer is True, False or None, not {yes!r}.")
        asked = (parse_doubt if yes is None else parse_question)(self.board, str(question))
        reply = None if yes is None else bool(yes)
        hedged = self._hedged | {len(self._replies)} if probably else self._hedged
        replies, tests = (*self._replies, (asked, reply)), self._knowledge.unbarred
        return replace(self, _replies=replies, _hedged=hedged, _inherited=tests)

    @property
    def candidates(self) -> tuple[str, ...]:
        return self.board.names_in(self._knowledge.candidates)

    @property
    def chances(self) -> dict[str, float]:
        """Each candidate's chance of being the secret, the likeliest first."""
        leaders = self._knowledge.leaders(len(self.board))
        return {self.board.names[who]: chance for who, chance in leaders.items()}

    def misfits(self, name: str) -> tuple[str, ...]:
        """The questions that this character would not have answered so."""
        answers = self._knowledge.misfits(self.board.character(name))
        return tuple(str(each.question) for each in answers)

    def ranking(self, top: int = 5) -> list[Suggestion]:
        """The questions that bring the most information for their cost, the best first."""
        if not hasattr(top, "__float__"):
            raise GuessWhoError(f"top is how many questions to rank, not {top!r}.")
        forecasts = self._knowledge.ranking(int(min(top, sys.maxsize))) if top >= 1 else []
        return Ranking(suggestion_of(self.board, each) for each in forecasts)

    def best(self) -> Suggestion | None:
        """None when it is time to guess the likeliest."""
        best = self._knowledge.best()
        return best and suggestion_of(self.board, best)

    def explain(self, question: str | Suggestion, secret: str | None = None) -> str:
        """What a question is worth, step by step; with a `secret`, also it against the rest."""
        from guesswho.teach.calculation import explanation  # `suggest` has no use for it

        return explanation(self._knowledge, str(question), secret)

    def __getstate__(self) -> dict[str, object]:
        """A pickle holds the replies, and nothing that was worked out from them."""
        derived = ("_knowledge", "_inherited")
        return {name: value for name, value in vars(self).items() if name not in derived}

    @cached_property
    def _knowledge(self) -> Belief:
        vocabulary_kind = one_of(VocabularyKind, self.vocabulary, "The vocabulary")
        known = Belief(
            self.board,
            vocabulary_kind,
            mistakes=checked_rate(self.mistakes),
            inherited=self._inherited,
        )
        for place, (question, reply) in enumerate(self._replies):
            known = known.told(question, reply, place in self._hedged)
        return known
