"""The flow of Think of something, a game of twenty questions in which the program asks.

The program allows for wrong answers, and guesses when it is sure enough. If it loses, it asks
what the player was thinking of, and offers to add that to a copy of the board. The controller has
no screen: a front end draws its state and calls its methods.
"""

from enum import Enum, auto
from pathlib import Path

from guesswho.board.board import Board
from guesswho.board.question import Split, tests_in
from guesswho.board.vocabulary import VocabularyKind
from guesswho.errors import GuessWhoError
from guesswho.game import added_characters
from guesswho.game.assist import Assist
from guesswho.solver.answer_log import Entry, Reply
from guesswho.solver.belief import DEFAULT_ERROR_RATE
from guesswho.solver.duel.moves import Guess, Move, question_of
from guesswho.solver.scoring import ScoredQuestion
from guesswho.text import close_matches

MAX_GUESSES = 3
MAX_QUESTIONS = 20
# When even the likeliest character contradicts more answers than this, the secret is almost
# certainly not on the board, and a guess would only look silly.
_MAX_CONFLICTS = 4
# These traits of the animals board need geography or biology that a child may not know. They are
# not given a `cost` in the board's file, since that would change the advice of every other command.
HARD_TRAITS = frozenset({
    "in Africa", "in Asia", "in Europe", "in Britain", "in North America", "in South America",
    "in Australia", "in Antarctica", "warm_blooded", "backbone", "omnivore", "grassland",
    "marsupial", "primate", "arachnid", "crustacean",
})  # fmt: skip
_WORTH_OF_HARD_QUESTION = 0.4  # Its information gain is multiplied by this.


class ThinkPhase(Enum):
    """What is happening in a game of Think of something. The last four phases end the game."""

    ASKING = auto()  # The program has asked about a trait.
    GUESSING = auto()  # The program has guessed a character.
    GIVING_UP = auto()  # The program has lost, and asks for the name.
    NAMING = auto()  # The player has chosen to give the name, or is giving it again.
    OFFERING = auto()  # The program offers to add the named character to the board.
    FOUND = auto()  # The program guessed correctly.
    RECOGNISED = auto()  # The named character was on the board all along.
    LEARNED = auto()  # The named character has been added to the board.
    SKIPPED = auto()  # The player gave no name, or declined to add it.


_REPLIES_BY_PHASE = {
    ThinkPhase.ASKING: (Reply.YES, Reply.PROBABLY, Reply.UNSURE, Reply.PROBABLY_NOT, Reply.NO),
    ThinkPhase.GUESSING: (Reply.YES, Reply.NO),
    ThinkPhase.OFFERING: (Reply.YES, Reply.NO),
}
# The phases in which each action is allowed. An action is named after its method.
_PHASES_BY_ACTION = {
    "reply": set(_REPLIES_BY_PHASE),
    "start_naming": {ThinkPhase.ASKING, ThinkPhase.GUESSING},
    "enter_name": {ThinkPhase.GIVING_UP, ThinkPhase.NAMING},
    "skip": {ThinkPhase.GIVING_UP, ThinkPhase.NAMING, ThinkPhase.OFFERING},
}


class ThinkController:
    """The current phase of Think of something, with a method for each thing the player can do.

    Its attributes are all immutable values, so `copy.copy` takes a snapshot of it.
    """

    def __init__(self, board: Board) -> None:
        self.original_board = board
        self.history: tuple[Assist, ...] = ()
        self.phase = ThinkPhase.ASKING
        self.move: Move | None = None  # The question or guess that awaits a reply.
        self.name = ""  # What the player says that they were thinking of.
        self.saved_path: Path | None = None  # The file to which that name was added.
        # Why the last action did not fully work. The next action clears it.
        self.error: GuessWhoError | None = None
        self.restart()

    @property
    def assist(self) -> Assist:
        """The answers so far, and the belief about the secret that follows from them."""
        return self.history[-1]

    @property
    def board(self) -> Board:
        """The board in play: the original one, plus any characters that the player has added."""
        return self.assist.board

    @property
    def replies(self) -> tuple[Reply, ...]:
        """The replies that the player can give in the current phase."""
        return _REPLIES_BY_PHASE.get(self.phase, ())

    @property
    def similar_names(self) -> list[str]:
        """The names on the board of which the name that the player typed may be a misspelling."""
        return list(close_matches(self.name, self.board.names))

    def allows(self, action: str) -> bool:
        """Return whether the named action may be taken in the current phase.

        A name that the controller does not know, such as a screen's "help", is always allowed.
        """
        return self.phase in _PHASES_BY_ACTION.get(action, ThinkPhase)

    def reply(self, reply: Reply) -> None:
        """Answer the program's question, its guess, or its offer to add a new character.

        A reply that does not fit is ignored.
        """
        if reply not in self.replies:
            return
        if self.phase is ThinkPhase.OFFERING:
            self._answer_offer(reply is Reply.YES)
        elif self.move:
            entry = Entry(question_of(self.board, self.move), reply)
            self.history = (*self.history, self.assist.add_or_replace(entry))
            self._next_move()

    def start_naming(self) -> None:
        """Stop the questions, so that the player can say what they were thinking of."""
        self._enter(ThinkPhase.NAMING)

    def enter_name(self, typed: str) -> None:
        """Accept the name of what the player was thinking of, and offer to add it if it is new.

        If the text cannot be a name, `error` says why and the name is asked for again.
        """
        try:
            self.name = added_characters.checked_character_name(typed, self.board)
        except GuessWhoError as error:
            self._enter(ThinkPhase.NAMING, error)
        else:
            self._enter(ThinkPhase.RECOGNISED if self.name in self.board else ThinkPhase.OFFERING)

    def skip(self) -> None:
        """End the game without adding anything to the board."""
        self._enter(ThinkPhase.SKIPPED)

    def undo(self) -> None:
        """Take back the last answer, if there is one, and ask that question again."""
        if len(self.history) > 1:
            self.history = self.history[:-1]
        self._next_move()

    def restart(self) -> None:
        """Start a new game, on the original board plus the characters added in earlier games.

        If those characters cannot be read, they are left out and `error` says why.
        """
        board, problem = self.original_board, None
        try:
            board = added_characters.with_added_characters(board)
        except GuessWhoError as error:
            problem = error
        self.history = (Assist(board, VocabularyKind.SINGLE, mistakes=DEFAULT_ERROR_RATE),)
        self._next_move()
        self.error = problem

    def _next_move(self) -> None:
        """Enter the phase that follows from the answers so far: ask, guess, win or give up."""
        assist = self.assist
        self.move = _choose_move(assist)
        if assist.found is not None:
            self._enter(ThinkPhase.FOUND)
        elif self.move is None:
            self._enter(ThinkPhase.GIVING_UP)
        elif isinstance(self.move, Guess):
            self._enter(ThinkPhase.GUESSING)
        else:
            self._enter(ThinkPhase.ASKING)

    def _answer_offer(self, accepted: bool) -> None:
        """Add the new character to the board's copy if the player accepted the offer to do so.

        A player who declines may have misspelt a name on the board, and is then asked again.
        """
        if not accepted:
            self._enter(ThinkPhase.NAMING if self.similar_names else ThinkPhase.SKIPPED)
            return
        try:
            self.saved_path = added_characters.add_character(
                self.original_board, self.name, self.assist.belief
            )
        except GuessWhoError as error:
            self._enter(ThinkPhase.OFFERING, error)
        else:
            self._enter(ThinkPhase.LEARNED)

    def _enter(self, phase: ThinkPhase, error: GuessWhoError | None = None) -> None:
        self.phase, self.error = phase, error


def _choose_move(assist: Assist) -> Move | None:
    """Return the program's next question or guess, or None if it gives up."""
    if assist.misses == MAX_GUESSES or not assist.greedy_move:
        return None
    if len(assist.belief.conflicting_answers(assist.belief.likeliest)) > _MAX_CONFLICTS:
        return None
    if assist.asked >= MAX_QUESTIONS:
        return Guess(assist.belief.likeliest)
    if isinstance(assist.greedy_move, Split) and _is_hard(assist.greedy_move):
        return max(assist.belief.ranking(len(HARD_TRAITS) + 1), key=_worth).split
    return assist.greedy_move


def _is_hard(split: Split) -> bool:
    """Return whether a child may well not know the answer to a question."""
    return any(test.trait in HARD_TRAITS for test in tests_in(split.question))


def _worth(scored: ScoredQuestion) -> float:
    """Return a question's information gain, reduced if it is hard to answer."""
    return scored.bits * (_WORTH_OF_HARD_QUESTION if _is_hard(scored.split) else 1)
