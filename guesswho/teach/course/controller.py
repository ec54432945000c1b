"""The controller that takes a student through the course. It has no user interface."""

from dataclasses import dataclass
from enum import Enum, auto
from itertools import pairwise
from random import Random

from guesswho.board.board import Board
from guesswho.teach.course.hands import Dealer
from guesswho.teach.course.lessons import LESSONS, Lesson
from guesswho.teach.course.marking import Verdict, mark_typed
from guesswho.teach.course.steps import Exercise, Exhibit, LessonStep, Materials


class CoursePhase(Enum):
    """The kind of input that the course expects next from the student, such as a typed number."""

    CONTENTS = auto()  # The student chooses a lesson.
    READING = auto()  # The step has nothing to answer.
    CALCULATING = auto()  # The student types a number, and may try again.
    CHOOSING = auto()  # The student makes a decision, or a prediction that may be retried.
    SOLVED = auto()  # The worked answer is shown.


@dataclass
class _Attempt:
    """How the student has got on with one exercise."""

    verdict: Verdict | None = None  # This is the verdict on the latest answer.
    is_over: bool = False


class CourseController:
    """The state of the course: the open lesson, its current step, and the answers so far.

    The same board and seed always give the same exercises. A lesson that is opened again after it
    was finished has new numbers.
    """

    def __init__(self, board: Board, seed: int, lesson: Lesson | None = None) -> None:
        self.dealer, self.seed = Dealer(board), seed
        self.lesson: Lesson | None = None
        self.steps: list[LessonStep] = []
        self.index = 0
        # For each finished lesson, how many exercises the student solved, and how many it had.
        self.scores: dict[Lesson, tuple[int, int]] = {}
        self.suggested = LESSONS[0]  # This is the lesson that the contents should select.
        self._times_finished = dict.fromkeys(LESSONS, 0)
        self._attempts: dict[int, _Attempt] = {}  # These two are keyed by the step's index.
        self._decisions: dict[int, int] = {}
        self._last_opened: Lesson | None = None
        if lesson:
            self.open(lesson)

    @property
    def phase(self) -> CoursePhase:
        if not self.lesson:
            return CoursePhase.CONTENTS
        if self._attempt.is_over:
            return CoursePhase.SOLVED
        if self.choices:
            return CoursePhase.CHOOSING
        return CoursePhase.CALCULATING if self.step.exercise else CoursePhase.READING

    @property
    def step(self) -> LessonStep:
        return self.steps[self.index]

    @property
    def progress(self) -> str:
        """Where the student is in the lesson, as in "step 2 of 5" or "step 6 of 8, split 2"."""
        is_new = [True, *(not (one.part and other.part) for one, other in pairwise(self.steps))]
        place = f"step {sum(is_new[: self.index + 1])} of {sum(is_new)}"
        return f"{place}, {self.step.part}" if self.step.part else place

    @property
    def choices(self) -> list[str]:
        """The options that the student can pick from on this page of the lesson, if there are any.

        They are the answers to a multiple-choice exercise, or else the alternatives of a free
        decision, such as which feature to split on.
        """
        return list(self.step.exercise.choices if self.step.exercise else self.step.options)

    @property
    def exhibit(self) -> Exhibit:
        """The cards, curve or table to show above the text of the lesson's current page.

        Some pages show a different one once their exercise is solved.
        """
        after = self.step.exhibit_after
        return (
            after if self.phase is CoursePhase.SOLVED and after is not None else self.step.exhibit
        )

    @property
    def verdict(self) -> Verdict | None:
        """The verdict on the latest answer to this step, or None if there has been no answer."""
        return self._attempt.verdict

    @property
    def _attempt(self) -> _Attempt:
        return self._attempts.setdefault(self.index, _Attempt())

    @property
    def _exercise(self) -> Exercise:
        assert self.step.exercise
        return self.step.exercise

    def allows(self, action: str) -> bool:
        """Return whether the named action can be taken at present. Unknown names are allowed."""
        phase = self.phase
        is_waiting = phase in (CoursePhase.CALCULATING, CoursePhase.CHOOSING)
        has_open_exercise = is_waiting and bool(self.step.exercise)
        return {
            "answer": phase is CoursePhase.CALCULATING,
            "hint": has_open_exercise,
            "choose": phase is CoursePhase.CHOOSING,
            "reveal": has_open_exercise,
            "next": phase in (CoursePhase.READING, CoursePhase.SOLVED),
            "previous": phase is not CoursePhase.CONTENTS and self.index > 0,
        }.get(action, True)

    def open(self, lesson: Lesson) -> None:
        """Start a lesson, or carry on with it if it is the one that was left unfinished."""
        if lesson != self._last_opened:
            self.index, self._attempts, self._decisions = 0, {}, {}
        self.lesson = self.suggested = self._last_opened = lesson
        self._make_steps()

    def close(self) -> None:
        """Return to the contents."""
        self.lesson = None

    def answer(self, text: str) -> None:
        """Mark a typed answer. Raises `GuessWhoError` if the text is not a number or a sum."""
        verdict = mark_typed(self._exercise, text)
        self._attempts[self.index] = _Attempt(verdict, verdict.is_right)

    def choose(self, place: int) -> None:
        """Pick the option at index `place` in `choices`.

        In a multiple-choice exercise, it is marked right or wrong. In a free decision, such as
        which feature to split on, the lesson moves straight on to the page that shows the result.
        """
        if exercise := self.step.exercise:
            is_right = exercise.choices[place] == exercise.answer
            message = f"Right: {exercise.answer}" if is_right else f"Not yet. {exercise.hint}"
            self._attempts[self.index] = _Attempt(Verdict(is_right, message), is_right)
            return
        earlier = {index: each for index, each in self._decisions.items() if index < self.index}
        self._decisions = earlier | {self.index: place}
        self._make_steps()
        self.index += 1

    def reveal(self) -> None:
        """Give up on the exercise, and show its worked answer."""
        verdict = Verdict(False, f"The answer is: {self._exercise.answer_text}")
        self._attempts[self.index] = _Attempt(verdict, is_over=True)

    def next(self) -> None:
        """Go to the next step. After the last, record the score and return to the contents."""
        assert self.lesson
        if self.index + 1 < len(self.steps):
            self.index += 1
            return
        solved = sum(each.verdict.is_right for each in self._attempts.values() if each.verdict)
        self.scores[self.lesson] = solved, sum(bool(step.exercise) for step in self.steps)
        self._times_finished[self.lesson] += 1
        self.suggested = LESSONS[self.lesson.number % len(LESSONS)]
        self.lesson = self._last_opened = None

    def previous(self) -> None:
        """Go back one page of the lesson.

        Answers to exercises are kept, but a free decision, such as which feature to split on, can
        be made again.
        """
        self.index -= 1

    def _make_steps(self) -> None:
        assert self.lesson
        random = Random(f"{self.seed} {self.lesson.name} {self._times_finished[self.lesson]}")
        materials = Materials(self.dealer, random, list(self._decisions.values()))
        self.steps = list(self.lesson.steps(materials))
