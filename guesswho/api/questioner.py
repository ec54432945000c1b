"""The public `Questioner`, which takes the answers so far and suggests the next question.

It works with names and text, and leaves the inference to `solver/belief.py`.
"""

from __future__ import annotations

import sys
from dataclasses import dataclass, field, replace
from functools import cached_property

from guesswho.api.arguments import checked_board, one_of
from guesswho.board.board import Board
from guesswho.board.vocabulary import Vocabulary, VocabularyKind
from guesswho.errors import GuessWhoError
from guesswho.language.parsing import parse_question, parse_unanswered
from guesswho.language.phrasing import phrase_question
from guesswho.solver.answer_log import AnswerLog, Entry, Reply
from guesswho.solver.belief import Belief, checked_error_rate
from guesswho.solver.scoring import ScoredQuestion


@dataclass(frozen=True)
class Suggestion:
    """A suggested question, with the names of the candidates who would answer yes and no."""

    question: str  # The canonical form, which `Questioner.answer` accepts.
    text: str  # The question in English.
    yes: tuple[str, ...]
    no: tuple[str, ...]
    bits: float  # The information gain: how much the answer is expected to reveal.
    unknown: tuple[str, ...] = field(default=(), repr=False)  # These may answer either way.
    cost: float = field(default=1, repr=False)

    def __str__(self) -> str:
        return self.question


class Ranking(list[Suggestion]):
    """A list of suggested questions with the best first, which a notebook shows as a table."""

    def _repr_html_(self) -> str:
        from guesswho.drawing.notebooks import html_table  # A late import keeps start-up quick.

        headings = ["in English", "question", "yes", "no", "bits"]
        rows = (
            (each.text, each.question, len(each.yes), len(each.no), f"{each.bits:.4f}")
            for each in self
        )
        return html_table("The best questions first", headings, rows, len(self))


def suggestion_of(board: Board, scored: ScoredQuestion) -> Suggestion:
    """Convert the solver's scored question into its public form, with names and English text."""
    question, yes, no, unknown, _, bits, cost = scored
    text, names = phrase_question(board, question), board.names_in
    return Suggestion(str(question), text, names(yes), names(no), bits, names(unknown), cost)


@dataclass(frozen=True)
class Questioner:
    """Tracks who the secret character may be, and suggests the most informative question to ask.

    A questioner is immutable: `answer` returns a new one. `vocabulary` says which questions it may
    suggest: "single" (one trait), "pairs" (up to two traits) or "any" (any group of cards).

    >>> from guesswho import load_board
    >>> Questioner(load_board()).answer("glasses", True).answer("bald", True).candidates
    ('Sam', 'Tom')
    """

    board: Board
    vocabulary: str = "pairs"
    mistakes: float = 0.0  # The probability that any one answer is wrong.
    _log: AnswerLog = field(default=AnswerLog(), repr=False, kw_only=True)
    # The board's tests are listed once, and handed on from each questioner to the next.
    _cached_vocabulary: Vocabulary | None = field(
        default=None, repr=False, compare=False, kw_only=True
    )

    def __post_init__(self) -> None:
        object.__setattr__(self, "board", checked_board(self.board))
        self._belief.checked()

    def answer(
        self, question: str | Suggestion, yes: bool | None, *, probably: bool = False
    ) -> Questioner:
        """Return a new questioner that also knows this answer.

        None means "don't know", and the question is then never suggested again. An answer given
        with `probably` counts for less, and rules nobody out. A second answer to the same question
        is further evidence, and does not replace the first. Raises `GuessWhoError` if the answers
        fit nobody.
        """
        if not isinstance(question, str | Suggestion):
            raise GuessWhoError(f"A question is a string or a Suggestion, not {question!r}.")
        if yes not in (True, False, None):  # The string "no" would otherwise count as true.
            raise GuessWhoError(f"An answer is True, False or None, not {yes!r}.")
        asked = (parse_unanswered if yes is None else parse_question)(self.board, str(question))
        log = self._log.add(Entry(asked, Reply.of(yes, probably)))
        return replace(self, _log=log, _cached_vocabulary=self._belief.full_vocabulary)

    @property
    def candidates(self) -> tuple[str, ...]:
        """The names of the characters who may still be the secret, in board order."""
        return self.board.names_in(self._belief.candidates)

    @property
    def chances(self) -> dict[str, float]:
        """Each candidate's probability of being the secret, by name, with the likeliest first."""
        leaders = self._belief.most_probable(len(self.board))
        return {self.board.names[who]: chance for who, chance in leaders.items()}

    def misfits(self, name: str) -> tuple[str, ...]:
        """Return the questions whose answers were wrong if the named character is the secret."""
        answers = self._belief.conflicting_answers(self.board.character(name))
        return tuple(str(each.question) for each in answers)

    def ranking(self, top: int = 5) -> list[Suggestion]:
        """Return the `top` questions by information gain per unit of cost, with the best first."""
        if not hasattr(top, "__float__"):
            raise GuessWhoError(f"top is how many questions to rank, not {top!r}.")
        ranked = self._belief.ranking(int(min(top, sys.maxsize))) if top >= 1 else []
        return Ranking(suggestion_of(self.board, each) for each in ranked)

    def best(self) -> Suggestion | None:
        """Return the best question to ask next, or None if it is time to guess the likeliest."""
        best = self._belief.best()
        return best and suggestion_of(self.board, best)

    def explain(self, question: str | Suggestion, secret: str | None = None) -> str:
        """Return the calculation of a question's information gain, written out step by step.

        Given a `secret`, it adds the gain for two classes: that character, and everyone else.
        """
        from guesswho.teach.calculation import explanation  # A late import keeps start-up quick.

        return explanation(self._belief, str(question), secret)

    def __getstate__(self) -> dict[str, object]:
        """Return the state to pickle, which holds the answers and nothing computed from them."""
        derived = ("_belief", "_cached_vocabulary")
        return {name: value for name, value in vars(self).items() if name not in derived}

    @cached_property
    def _belief(self) -> Belief:
        """The probability of each character being the secret, computed from the log of answers."""
        vocabulary_kind = one_of(VocabularyKind, self.vocabulary, "The vocabulary")
        prior = Belief(
            self.board,
            vocabulary_kind,
            mistakes=checked_error_rate(self.mistakes),
            cached_vocabulary=self._cached_vocabulary,
        )
        return self._log.posterior(prior)
