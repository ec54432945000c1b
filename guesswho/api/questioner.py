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
    """A suggested question, with the names of the candidates who would answer yes and no.

    Args:
        question: The question in the formal grammar, which `Questioner.answer` accepts.
        text: The question in English.
        yes: The candidates who would answer yes.
        no: The candidates who would answer no.
        bits: The information gain, which is how much the answer is expected to reveal.
        unknown: The candidates who may answer either way.
        cost: How much trouble it is to ask the question, by the board's costs.

    >>> best = Questioner(load_board()).answer("hat", False).answer("red hair", True).best()
    >>> best.text, best.yes, best.bits
    ('Is your character bald?', ('Bill', 'Herman'), 1.0)
    """

    question: str
    text: str
    yes: tuple[str, ...]
    no: tuple[str, ...]
    bits: float
    unknown: tuple[str, ...] = field(default=(), repr=False)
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

    A questioner is immutable: `answer` returns a new one. Unlike the commands, it accepts synonyms
    and corrects typos without saying so.

    Args:
        board: The board.
        vocabulary: Which questions it may suggest: "single", "pairs" or "any".
        mistakes: The probability that any one answer is wrong.

    >>> Questioner(load_board()).answer("glasses", True).answer("bald", True).candidates
    ('Sam', 'Tom')
    """

    board: Board
    vocabulary: str = "pairs"
    mistakes: float = 0.0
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

        A second answer to the same question is further evidence, and does not replace the first. It
        raises `GuessWhoError` if the answers fit nobody.

        Args:
            question: A question in English or in the formal grammar, or a `Suggestion`.
            yes: True, False, or None for "don't know", after which it is not suggested again.
            probably: Whether the answer is unsure. It then counts for less, and rules nobody out.

        >>> Questioner(load_board()).answer("Do they wear a hat?", True).candidates
        ('Bernard', 'Claire', 'Eric', 'George', 'Maria')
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
        """Return the questions whose answers were wrong if the named character is the secret.

        Args:
            name: The name of a character.

        >>> forgiving = Questioner(load_board(), mistakes=0.1)
        >>> forgiving = forgiving.answer("hat", True).answer("bald", True)
        >>> round(forgiving.chances["Bill"], 3), forgiving.misfits("Bill")
        (0.087, ('hat',))
        """
        answers = self._belief.conflicting_answers(self.board.character(name))
        return tuple(str(each.question) for each in answers)

    def ranking(self, top: int = 5) -> list[Suggestion]:
        """Return a list of `Suggestion`s, with the highest information gain per unit of cost first.

        Args:
            top: The most questions to return.

        >>> [each.question for each in Questioner(load_board(), "single").ranking(2)]
        ['big_mouth', 'big_nose']
        """
        if not hasattr(top, "__float__"):
            raise GuessWhoError(f"top is how many questions to rank, not {top!r}.")
        ranked = self._belief.ranking(int(min(top, sys.maxsize))) if top >= 1 else []
        return Ranking(suggestion_of(self.board, each) for each in ranked)

    def best(self) -> Suggestion | None:
        """Return the best question to ask next, or None if it is time to guess the likeliest.

        >>> Questioner(load_board(), "single").best().text
        'Does your character have a big mouth?'
        """
        best = self._belief.best()
        return best and suggestion_of(self.board, best)

    def explain(self, question: str | Suggestion, secret: str | None = None) -> str:
        """Return the calculation of a question's information gain, written out step by step.

        Args:
            question: A question in English or in the formal grammar, or a `Suggestion`.
            secret: A name. If it is given, the text adds the gain for two classes: that character,
                and everyone else.

        >>> "0.009970 nats" in Questioner(load_board()).explain("gender=male", secret="Bill")
        True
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
