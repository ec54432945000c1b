"""The flow of Practise, in which a player looks for the best move in a series of puzzles.

The controller has no screen: a front end draws its state and calls its methods. Finding a puzzle
and grading a move are slow, so those methods return a job for the front end to run in the
background. The front end then hands the job's result back to the controller.
"""

from collections.abc import Callable
from enum import Enum, auto
from functools import partial

from guesswho.errors import GuessWhoError
from guesswho.game.history.puzzles import PracticeSession, Puzzle
from guesswho.game.review import GradedMove
from guesswho.solver.budget import Budget
from guesswho.solver.duel.moves import Move


class PracticePhase(Enum):
    """What is happening in a session of practice puzzles."""

    SEARCHING = auto()  # There is no puzzle yet.
    ASKING = auto()  # The player is choosing a move.
    GRADING = auto()  # The player's move is being compared with the best one.
    GRADED = auto()  # The verdict on the player's move is ready.


# The phases in which each action is allowed. An action is named after its method.
_PHASES_BY_ACTION = {
    "play": {PracticePhase.ASKING},
    "next_puzzle": {PracticePhase.GRADED},
    "retry": {PracticePhase.GRADED},
}


class PracticeController:
    """The current phase of a practice session, with a method for each thing the player can do."""

    def __init__(self, course: PracticeSession) -> None:
        self.course = course
        self.phase = PracticePhase.SEARCHING
        self.puzzle: Puzzle | None = None
        self.graded: GradedMove | None = None
        self._shows_better = False

    def allows(self, action: str) -> bool:
        """Return whether the named action may be taken in the current phase.

        A name that the controller does not know, such as a screen's "help", is always allowed.
        """
        if action == "compare":
            return bool(self.graded and self.graded.better)
        return self.phase in _PHASES_BY_ACTION.get(action, PracticePhase)

    def next_puzzle(self) -> Callable[[Budget], Puzzle | GuessWhoError]:
        """Put the puzzle away, and return a slow function that finds another to pass to `start`."""
        self.phase, self.puzzle, self.graded = PracticePhase.SEARCHING, None, None
        return self.course.next_puzzle

    def switch_source(self) -> Callable[[Budget], Puzzle | GuessWhoError]:
        """Switch between puzzles from the player's own games and newly made ones.

        Returns a slow function that finds the next puzzle, as `next_puzzle` does.
        """
        was_own = self.puzzle.blunder is not None if self.puzzle else self.course.wants_own
        self.course.wants_own = not was_own
        return self.next_puzzle()

    def start(self, puzzle: Puzzle) -> None:
        """Present a puzzle, and wait for the player's move."""
        self.phase, self.puzzle, self.graded = PracticePhase.ASKING, puzzle, None

    def retry(self) -> None:
        """Present the same puzzle again. Only the first attempt counts towards the score."""
        assert self.puzzle
        self.start(self.puzzle)

    def play(self, move: Move) -> Callable[[Budget], GradedMove]:
        """Accept the player's move, and return a slow function that grades it.

        Pass that function's result to `finish_grading`.

        Raises `IllegalMoveError` if the rules do not allow the move, and then nothing changes.
        """
        assert self.puzzle
        self.puzzle.game.check(move)
        self.phase = PracticePhase.GRADING
        return partial(self.course.grade, self.puzzle, move)

    def finish_grading(self, graded: GradedMove) -> None:
        """Record the verdict on the player's move. If a better move exists, it is shown first."""
        self.phase, self.graded, self._shows_better = PracticePhase.GRADED, graded, True

    def compare(self) -> None:
        """Switch between showing the better move and the move that the player made."""
        self._shows_better = not self._shows_better

    @property
    def shown_move(self) -> Move | None:
        """The move to highlight after grading: the better one, or the one that the player made."""
        if not self.graded:
            return None
        if self._shows_better and self.graded.better:
            return self.graded.better
        return self.graded.turn.move
