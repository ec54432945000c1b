"""The flow of `watch`, without a screen: stepping through a solver's run, and changing its course.

A run is shown as slides. Each step has two, its question and then its answer, and a last slide
shows the ending. Computing a run may be slow, so the methods that change it return a job. A front
end runs the job, in the background if it likes, and passes the result to `WatchController.show`.
"""

from collections.abc import Callable
from dataclasses import replace
from enum import Enum, auto
from random import randrange
from typing import NamedTuple, TypeAlias

from guesswho.board.question import Question
from guesswho.board.sets import Character, CharacterSet
from guesswho.board.vocabulary import VocabularyKind
from guesswho.game.solver_run import SolverRun, Step, ask_instead, run_solver
from guesswho.solver.belief import DEFAULT_ERROR_RATE, Belief
from guesswho.solver.budget import Budget, OutOfBudget
from guesswho.solver.key_tree import TreeTooLargeError, best_tree
from guesswho.solver.optimal_tree import Solution
from guesswho.solver.question_tree import Objective
from guesswho.solver.scoring import ScoredQuestion


class WatchPhase(Enum):
    """What a person who watches the solver is looking at."""

    THINKING = auto()  # A job is computing the run.
    QUESTION = auto()
    ANSWER = auto()
    ENDING = auto()


class ComputedRun(NamedTuple):
    """A simulated game that was computed in the background, and the slide at which to open it."""

    run: SolverRun
    slide: int


WatchJob: TypeAlias = Callable[[Budget], ComputedRun]


class WatchController:
    """The state of a session in which a person watches the solver find `secret`.

    `start` gives the board, the vocabulary and the error rate, and `seed` fixes which answers are
    wrong. Call `restart` to get the function that computes the first simulated game.
    """

    def __init__(
        self, start: Belief, secret: Character, objective: Objective, seed: int | None = None
    ) -> None:
        self.start, self.secret, self.objective = start, secret, objective
        self.run: SolverRun | None = None  # It is None while a job is computing it.
        self.slide = 0
        self._seed = seed
        self._selected: ScoredQuestion | None = None
        self._typed: ScoredQuestion | None = None

    # What to show

    @property
    def phase(self) -> WatchPhase:
        if not self.run:
            return WatchPhase.THINKING
        if self.slide == 2 * len(self.run.steps):
            return WatchPhase.ENDING
        return WatchPhase.ANSWER if self.slide % 2 else WatchPhase.QUESTION

    @property
    def step_index(self) -> int:
        """The index, from 0, of the question on show in the simulated game."""
        return self.slide // 2

    @property
    def answer_count(self) -> int:
        """The number of answers in the simulated game that have been shown up to this point."""
        return (self.slide + 1) // 2

    @property
    def step(self) -> Step:
        """The step of the simulated game that is on the screen: one question and its answer.

        It is valid only in the `QUESTION` and `ANSWER` phases.
        """
        assert self.run
        return self.run.steps[self.step_index]

    @property
    def selected(self) -> ScoredQuestion:
        """The question whose score is explained on the screen, which `ask_selected` would ask.

        It is the one that the simulated game asks at this step, unless the person selects another.
        """
        return self._selected or self.step.asked

    @property
    def own_question(self) -> ScoredQuestion | None:
        """The question that the person watching has proposed for this step, or None.

        They have either just typed it, or used it earlier to replace the solver's question.
        """
        return self._typed or (self.step.asked if self.step.is_overridden else None)

    @property
    def cards(self) -> tuple[CharacterSet, CharacterSet]:
        """The cards to draw face up, and the ones among them to highlight.

        Before an answer, the highlighted cards are those that say yes to the selected question. At
        the end of the game, they are the cards that the solver found.
        """
        if not self.run:
            return self.start.board.everyone, 0
        if self.phase is WatchPhase.ENDING:
            return self.run.found, self.run.found
        standing = self.run.belief_after(self.answer_count).contenders
        return standing, self.selected.yes & standing if self.phase is WatchPhase.QUESTION else 0

    # Moving and selecting

    def move(self, slides: int) -> None:
        """Go forwards by this many slides, or back if it is negative, and stop at either end.

        Each question of the simulated game has two slides: one before its answer, and one after.
        """
        if self.run:
            index = self.step_index
            self.slide = min(max(self.slide + slides, 0), 2 * len(self.run.steps))
            self._selected = None
            if self.step_index != index:
                self._typed = None

    def select(self, scored: ScoredQuestion) -> None:
        """Select one of this step's questions. If the answer is on show, go back to before it."""
        self.slide, self._selected = 2 * self.step_index, scored

    def compare(self, question: Question | None) -> None:
        """Score and select a question that the person has typed, or with None, forget it.

        If an answer is on show, the question belongs to the next step. It is ignored if there is
        no step left.
        """
        if question and self.phase is WatchPhase.ANSWER:
            self.move(1)
        if self.phase is WatchPhase.QUESTION:
            self._typed = self.step.before.score_question(question) if question else None
            self._selected = self._typed

    def ask_selected(self) -> WatchJob | None:
        """Ask the selected question, or go to the next slide if no question is waiting.

        If the simulated game asks a different question here, the rest of it must be computed again,
        and a slow function that does so is returned.
        """
        run, index = self.run, self.step_index
        if not run or self.phase is not WatchPhase.QUESTION or self.selected == self.step.asked:
            self.move(1)
            return None
        question, plan = self.selected.question, self._planner()
        self.run = None
        return lambda budget: ComputedRun(
            ask_instead(run, index, question, lambda belief: plan(belief, budget), self._seed),
            slide=2 * index + 1,
        )

    # Starting again

    def restart(self) -> WatchJob:
        """Discard the simulated game, and return a slow function that computes a new one.

        The new game uses the present settings.
        """
        start, secret, plan = self.start, self.secret, self._planner()
        self.run = None
        return lambda budget: ComputedRun(
            run_solver(start, secret, plan(start, budget), self._seed), slide=0
        )

    def show(self, computed: ComputedRun) -> None:
        """Start showing a simulated game that has been computed in the background."""
        self.run, self.slide = computed
        self._selected = self._typed = None

    def change_secret(self, secret: Character | None = None) -> WatchJob:
        """Restart the simulated game with `secret` as the card to find, or a new random card."""
        card_count = len(self.start.board)
        drawn = (self.secret + 1 + randrange(max(1, card_count - 1))) % card_count
        self.secret = drawn if secret is None else secret
        return self.restart()

    def switch_strategy(self) -> WatchJob:
        """Restart the simulated game, switching between greedy questions and the optimal tree.

        This also turns wrong answers off, because the optimal tree of questions assumes true ones.
        """
        is_greedy = self.objective is Objective.ENTROPY
        self.objective = Objective.OPTIMAL if is_greedy else Objective.ENTROPY
        self.start = replace(self.start, mistakes=0)
        return self.restart()

    def switch_mistakes(self) -> WatchJob:
        """Restart the simulated game, switching whether some of its answers are wrong at random.

        The solver goes back to choosing each question greedily.
        """
        self.objective = Objective.ENTROPY
        self.start = replace(self.start, mistakes=0 if self.start.mistakes else DEFAULT_ERROR_RATE)
        return self.restart()

    def switch_vocabulary(self) -> WatchJob:
        """Restart the simulated game with the next setting for which questions the solver may ask.

        The settings are one trait in a question, up to two traits, and any group of cards.
        """
        kinds = list(VocabularyKind)
        next_kind = kinds[(kinds.index(self.start.vocabulary_kind) + 1) % len(kinds)]
        self.start = replace(self.start, vocabulary_kind=next_kind)
        return self.restart()

    def _planner(self) -> Callable[[Belief, Budget], Solution | None]:
        """Return a function that computes the tree of questions for the solver to follow.

        If the solver is set to choose each question greedily, that function just returns None.
        """
        return _optimal_tree if self.objective is Objective.OPTIMAL else lambda *_: None


def _optimal_tree(belief: Belief, budget: Budget) -> Solution | None:
    """Return the best question tree for a belief's candidates, or None if none could be built."""
    try:
        return best_tree(belief, budget)
    except (OutOfBudget, TreeTooLargeError):
        return None
