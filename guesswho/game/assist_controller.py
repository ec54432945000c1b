"""The flow of the assist mode, which advises someone who is playing with real cards.

`Assist` holds what is known about the game. The controller adds what the player is doing at the
moment, and the history that undo needs. It has no screen: a front end draws its state and calls
its methods.
"""

from dataclasses import replace
from enum import Enum, auto
from random import getrandbits

from guesswho.board.grammar import measurement
from guesswho.board.question import Question
from guesswho.board.sets import Character, CharacterSet, contains
from guesswho.errors import GuessWhoError
from guesswho.game.assist import Assist
from guesswho.game.confirmation import GuessCheck, check_guess
from guesswho.rules import Rules
from guesswho.solver.answer_log import Entry, Reply
from guesswho.solver.duel.moves import Guess, Move, question_of
from guesswho.solver.duel.position import Side
from guesswho.solver.scoring import yes_and_no

# An opponent with this many cards or fewer has at least an even chance of winning with one guess.
_CARDS_WHEN_ABOUT_TO_WIN = 2


class AssistPhase(Enum):
    """What the player is doing in the assist mode."""

    PROPOSING = auto()  # The program suggests a move, and waits for the answer to it.
    ENTERING = auto()  # The player is entering a question that they or the opponent asked.
    REPLYING = auto()  # The player is giving the answer to the question that they entered.
    CHANGING = auto()  # The player is changing or removing an earlier answer.
    COUNTING = auto()  # The player is entering how many cards the opponent has left.
    PICKING = auto()  # The player is saying which card is their own.


class AdviceSource(Enum):
    """Where the move that the assist mode suggests should come from."""

    NONE = auto()  # The secret has been found, or nothing is left to ask.
    GREEDY = auto()  # The question with the highest information gain.
    AFTER_LOSS = auto()  # The same question, although a wrong guess has already lost the game.
    DUEL = auto()  # The move that is most likely to beat the opponent.
    MASTER = auto()  # A move drawn at random from the mixed strategy of the master bot.


# The phases in which each action is allowed. An action is named after its method.
_PHASES_BY_ACTION = {
    "reply": {AssistPhase.PROPOSING, AssistPhase.REPLYING, AssistPhase.CHANGING},
    "start_question": {AssistPhase.PROPOSING},
    "enter_question": {AssistPhase.ENTERING},
    "start_count": {AssistPhase.PROPOSING},
    "enter_count": {AssistPhase.COUNTING},
    "start_picking": {AssistPhase.PROPOSING},
    "pick_own_card": {AssistPhase.PICKING},
    "forget_own_card": {AssistPhase.PICKING},
    "start_changing": {AssistPhase.PROPOSING},
    "remove_answer": {AssistPhase.CHANGING},
    "guess": {AssistPhase.PROPOSING},
    "toggle_master": {AssistPhase.PROPOSING},
    "undo": {AssistPhase.PROPOSING, AssistPhase.REPLYING},
    "restart": {AssistPhase.PROPOSING},
    "back": set(AssistPhase) - {AssistPhase.PROPOSING},
}


class AssistController:
    """The current phase of the assist mode, with a method for each thing that the player can do.

    Its attributes are all immutable values, so `copy.copy` takes a snapshot of it.
    """

    def __init__(self, assist: Assist, rules: Rules, as_master: bool = False) -> None:
        self.board, self.rules = assist.board, rules
        self.history: tuple[Assist, ...] = (assist,)
        # For each change in the history: the answer that made it, if the player entered the
        # question as well. Undo asks for that answer again.
        self._entered: tuple[Entry | None, ...] = ()
        self.phase = AssistPhase.PROPOSING
        self.question: Question | None = None  # The next reply answers this question.
        self.is_theirs = False  # Whether the question being entered is the opponent's.
        self.selected: int | None = None  # The index of the answer that is being changed.
        self.as_master = as_master
        self.seed = getrandbits(32)  # It makes the master's advice the same after an undo.

    @property
    def assist(self) -> Assist:
        """What is known about the game at present."""
        return self.history[-1]

    def allows(self, action: str) -> bool:
        """Return whether the named action may be taken in the current phase.

        A name that the controller does not know, such as a screen's "help", is always allowed.
        """
        return self.phase in _PHASES_BY_ACTION.get(action, AssistPhase)

    # The suggested move

    @property
    def opponent(self) -> Side | None:
        """The cards that the opponent has left, or None if that is unknown or contradictory."""
        return self.assist.opponent if isinstance(self.assist.opponent, Side) else None

    @property
    def advice_source(self) -> AdviceSource:
        """Which method should choose the move to suggest, given what is known about the game.

        Some of the methods are slow, so the front end runs the search and then calls `propose`.
        """
        assist = self.assist
        if not assist.greedy_move:
            return AdviceSource.NONE
        if self.opponent and assist.misses and self.rules.wrong_guess_loses:
            return AdviceSource.AFTER_LOSS
        if self.as_master and assist.error_free_belief.candidates:
            return AdviceSource.MASTER
        if self.opponent and assist.error_free_belief.candidates:
            return AdviceSource.DUEL
        return AdviceSource.GREEDY

    def propose(self, move: Move) -> None:
        """Record the move that is being suggested, so that the player's next reply answers it."""
        self.question = question_of(self.board, move)

    def check(self, move: Move) -> GuessCheck | None:
        """For a guess that could lose the game, return the earlier answers that it relies on.

        The result also has a question that would confirm the guess, if one should be asked first.
        Return None for any other move.
        """
        assist = self.assist
        if not isinstance(move, Guess) or not self.rules.wrong_guess_loses or assist.misses:
            return None
        check = check_guess(assist.belief, move.character)
        return check if self._has_time_to_confirm else check._replace(question=None)

    @property
    def _has_time_to_confirm(self) -> bool:
        """Whether the player can spare a turn to double-check their last card before guessing it.

        They can if one card is left, their last question was not already such a check, and the
        opponent is far from winning. No check is needed if wrong answers are allowed for, since the
        questions then go on until the program is sure enough.
        """
        assist, belief = self.assist, self.assist.belief
        if not belief.is_unweighted or belief.support.bit_count() > 1:
            return False
        if self.opponent and self.opponent.size <= _CARDS_WHEN_ABOUT_TO_WIN:
            return False
        own = [index for index, entry in enumerate(assist.entries) if not entry.theirs]
        # If the last answer changed nothing, then it was itself a confirmation.
        return bool(own) and assist.changed(own[-1], None).belief.support != belief.support

    def toggle_master(self) -> None:
        """Switch between suggesting the best move and suggesting what the `master` bot would play.

        That bot picks at random among its moves, so that an opponent cannot predict it.
        """
        self.as_master = not self.as_master
        self.back()

    # Questions and answers

    def reply(self, reply: Reply) -> None:
        """Record the answer to the open question, if there is one.

        While an earlier answer is being changed, `selected` says which one the reply replaces.
        """
        if self.phase is AssistPhase.CHANGING and self.selected is not None:
            self._record(self.assist.changed(self.selected, reply))
        elif self.question:
            entry = Entry(self.question, reply, self.is_theirs)
            was_entered = self.phase is AssistPhase.REPLYING
            self._record(self.assist.add_or_replace(entry), entry if was_entered else None)
        else:
            self.back()

    def enter_measurement(self, typed: str) -> bool:
        """Answer a question about a number with the number itself, such as "20" or "20 cm".

        Returns False, and does nothing, if the text is no measurement for the open question.
        """
        exact = self.question and measurement(self.board, self.question, typed)
        if exact:
            self._record(self.assist.add_or_replace(Entry(exact, Reply.YES, self.is_theirs)))
        return bool(exact)

    def start_question(self, theirs: bool) -> None:
        """Begin entering a question that the player asked, or with `theirs`, the opponent."""
        self._enter(AssistPhase.ENTERING)
        self.is_theirs = theirs

    @property
    def askers_cards(self) -> CharacterSet:
        """The cards still face up for the player who asked the question that is being entered."""
        if self.is_theirs:
            return self.assist.opponents_belief.candidates
        return self.assist.belief.contenders

    def enter_question(self, question: Question) -> None:
        """Accept a question that was asked at the table, and wait for its answer.

        The opponent's question is answered at once if the player's own card settles it.
        """
        own_card = self.assist.mine
        yes, no = yes_and_no(self.board, question)
        self._enter(AssistPhase.REPLYING)
        self.question = question
        if self.is_theirs and own_card is not None and contains(yes | no, own_card):
            reply = Reply.YES if contains(yes, own_card) else Reply.NO
            self._record(self.assist.add_or_replace(Entry(question, reply, theirs=True)))

    def start_changing(self) -> bool:
        """Begin changing an earlier answer. Return False, and do nothing, if there is none."""
        if not self.assist.entries:
            return False
        self._enter(AssistPhase.CHANGING)
        self.selected = len(self.assist.entries) - 1
        return True

    def remove_answer(self) -> None:
        """Delete the selected question and its answer from the game."""
        if self.selected is not None:
            self._record(self.assist.changed(self.selected, None))

    # The opponent's count, and the player's own card

    def start_count(self) -> None:
        """Begin entering how many cards the opponent has left."""
        self._enter(AssistPhase.COUNTING)

    def enter_count(self, typed: str) -> None:
        """Record how many cards the opponent has left, or forget the count if `typed` is blank.

        Raises `GuessWhoError` if the text is not a possible count, and then nothing changes.
        """
        typed, card_count = typed.strip(), len(self.board.names)
        if typed and not (typed.isdecimal() and 1 <= int(typed) <= card_count):
            raise GuessWhoError(f"Type a number from 1 to {card_count:,}.")
        self._record(self.assist.with_opponent_count(int(typed) if typed else None))

    def start_picking(self) -> None:
        """Begin choosing which card is the player's own."""
        self._enter(AssistPhase.PICKING)

    def pick_own_card(self, card: Character) -> None:
        """Record the player's own card, which then cannot be the opponent's secret."""
        self._record(replace(self.assist, mine=card))

    def forget_own_card(self) -> None:
        self._record(replace(self.assist, mine=None))

    # Going back

    def back(self) -> None:
        """Abandon whatever is being entered, and return to suggesting a move."""
        self._enter(AssistPhase.PROPOSING)
        self.is_theirs = False

    def undo(self) -> bool:
        """Take back the last step. Return False if there is nothing to undo.

        Entering a question and answering it are two steps. So after one undo, a "yes" answers the
        question that the player entered, and not the one that the program would suggest.
        """
        if self.phase is AssistPhase.REPLYING:
            self.back()
            return True
        if len(self.history) == 1:
            return False
        entry = self._entered[-1]
        self.history, self._entered = self.history[:-1], self._entered[:-1]
        self.back()
        if entry:
            self._enter(AssistPhase.REPLYING)
            self.question, self.is_theirs = entry.question, entry.theirs
        return True

    def restart(self) -> None:
        """Start a new game on the same board. This can be undone like any other change."""
        self.seed = getrandbits(32)
        self._record(Assist(self.board, self.assist.vocabulary_kind, mistakes=self.assist.mistakes))

    def _enter(self, phase: AssistPhase) -> None:
        self.phase, self.question = phase, None

    def _record(self, assist: Assist, entered: Entry | None = None) -> None:
        """Add a new state of the game to the undo history, and return to suggesting a move.

        `entered` is the answer that led to it, if the player entered that question themselves.
        """
        if assist != self.assist:
            self.history, self._entered = (*self.history, assist), (*self._entered, entered)
        self.back()
