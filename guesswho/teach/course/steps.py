"""The parts of a lesson: its steps, the things that they show, and the exercises that they set."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from random import Random
from typing import NamedTuple, TypeAlias

from guesswho.board.sets import CharacterSet
from guesswho.teach.course.hands import Dealer


class Cards(NamedTuple):
    """A few cards of the board, of which some may be ticked and some flipped down."""

    cards: CharacterSet
    ticked: CharacterSet = 0
    down: CharacterSet = 0


class Curve(NamedTuple):
    """The binary entropy curve, with a mark at one probability of yes."""

    probability: float


# What a step shows above its text. A string is a table or a chart, whose lines must not be wrapped.
Exhibit: TypeAlias = Cards | Curve | str


class Mistake(NamedTuple):
    """The number that a common mistake leads to, and what to tell a student who made it."""

    value: float
    advice: str


@dataclass(frozen=True)
class Exercise:
    """A problem for a student, with its answer and the worked calculation.

    Its strings may quote names from a user's own board, so they must not be read as markup.
    """

    topic: str
    text: str
    # This is a number, or else one of the `choices`. An `int` is a count, which must be exact.
    answer: float | str
    working: Sequence[str]
    hint: str = ""
    mistakes: Sequence[Mistake] = ()
    choices: Sequence[str] = ()
    table: str = ""  # Any rows that are needed to solve the exercise and are not in its text.
    data: Mapping[str, object] = field(default_factory=dict)  # Further keys for its JSON.

    @property
    def answer_text(self) -> str:
        """The answer as it is printed, with a decimal rounded to four digits."""
        return f"{self.answer:.4g}" if isinstance(self.answer, float) else str(self.answer)


@dataclass(frozen=True)
class LessonStep:
    """One page of a lesson: an explanation, and perhaps something for the student to do.

    That is either an `exercise` with a right answer, or a free decision among `options`.
    """

    # A new term is written *like this*, so the text must never contain users' text.
    text: str
    exhibit: Exhibit = ""
    exercise: Exercise | None = None
    exhibit_after: Exhibit | None = None  # If set, it replaces `exhibit` beside the worked answer.
    moral: str = ""  # What to take from the worked answer. It is written like `text`.
    # The alternatives of a decision, which has no wrong answer and shapes the steps that follow.
    options: Sequence[str] = ()
    # A name such as "split 2". Neighbouring steps that have one share a step number, so that the
    # lesson's total does not depend on the student's decisions.
    part: str = ""


class Materials(NamedTuple):
    """The inputs from which a lesson's pages are generated: cards, randomness and past decisions.

    A lesson depends on nothing else, so the same inputs always give the same pages.
    """

    dealer: Dealer
    random: Random
    decisions: Sequence[int] = ()  # The option that the student took at each decision so far.


def aligned(rows: Sequence[Sequence[object]]) -> str:
    """Return rows of cells as the text of a table, with each column padded to one width."""
    cells = [list(map(str, row)) for row in rows]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    return "\n".join("  ".join(map(str.ljust, row, widths)).rstrip() for row in cells)
