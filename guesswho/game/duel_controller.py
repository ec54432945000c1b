"""The flow of a duel as one player experiences it, with no user interface attached.

`DuelController` is a state machine. It has a current `Phase`, the set of `Action`s allowed in
that phase, and a method for each action. A front end draws the controller's state and calls
those methods. The controller decides what happens next, and the referee checks every move.

Against the computer, one round of questions passes through these phases:

    ASKING -> (FLIPPING, in the simple mode) -> WAITING -> ANSWERING -> ASKING

Two people who share a screen hand it over behind a curtain:

    ASKING -> (FLIPPING, in the simple mode) -> PASSING -> CURTAINED -> ASKING

If they answer each other's questions, a question crosses the curtain with the screen:

    ASKING -> CURTAINED -> (FLIPPING, for this player's last question) -> ANSWERING -> ASKING

The controller starts no threads. It lists slow work, such as a bot's search, in `jobs`, and the
front end runs that work in the background.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace
from enum import Enum, auto
from functools import partial
from typing import Any, Generic, TypeVar

from guesswho.board.question import Split
from guesswho.board.sets import Character, CharacterSet, contains, singleton
from guesswho.errors import GuessWhoError, IllegalMoveError
from guesswho.game.referee import BaseReferee, Referee, SeatView
from guesswho.game.state import PlayedTurn, Seat, Setup
from guesswho.language.phrasing import phrase_answer
from guesswho.solver.budget import Budget
from guesswho.solver.duel.advice import Advice, Adviser
from guesswho.solver.duel.moves import Guess, Move, WinChance, question_of

_Result = TypeVar("_Result")


class Phase(Enum):
    """What a duel is waiting for, from one player's point of view."""

    INVITING = auto()  # The host is shown how a guest can join.
    CURTAINED = auto()  # The cards are hidden while a shared screen changes hands.
    CHOOSING = auto()  # The player picks their secret card.
    ASKING = auto()  # It is the player's turn to ask or guess.
    HINTING = auto()  # The player is shown a suggested move.
    CONFIRMING = auto()  # The player must confirm a guess that would lose the game if wrong.
    FLIPPING = auto()  # The player flips down by hand the cards that an answer has ruled out.
    PASSING = auto()  # The player reads their answer before handing over a shared screen.
    WAITING = auto()  # The opponent is choosing a card, a move or an answer.
    ANSWERING = auto()  # The player answers the opponent's question.
    OVER = auto()


class Action(Enum):
    """Something that a player can do. Each has a `DuelController` method of the same name."""

    SHOW_INVITATION = auto()
    LIFT_CURTAIN = auto()
    CHOOSE_CARD = auto()
    PLAY = auto()
    SHOW_HINT = auto()
    PLAY_HINT = auto()
    CONFIRM_GUESS = auto()
    CANCEL = auto()
    ANSWER = auto()
    FLIP = auto()
    FLIP_THE_REST = auto()
    END_TURN = auto()
    UNDO = auto()
    NEXT_GAME = auto()


class Change(Enum):
    """The part of a controller's state that has changed, so that a front end can redraw it."""

    STEP = auto()  # The game has moved on. Anything may differ, and `jobs` has been replaced.
    PHASE = auto()  # A hint, a confirmation or the invitation has opened or closed.
    CARDS = auto()  # A card has been flipped down by hand.
    ANALYSIS = auto()  # `chance` has been computed, and on the player's turn so has `advice`.
    BOT_ERROR = auto()
    CONNECTION = auto()  # `connection_problem` has been set or cleared.
    WARNINGS = auto()  # `latest_warnings` has been replaced.


# The phases between the choice of cards and the end of the game, in which the cards are in view.
PHASES_IN_PLAY = frozenset(Phase) - {Phase.INVITING, Phase.CURTAINED, Phase.CHOOSING, Phase.OVER}

# `DuelController.allowed_actions` adds the actions that depend on more than the phase.
_ACTIONS_BY_PHASE: dict[Phase, set[Action]] = {
    Phase.INVITING: {Action.CANCEL},
    Phase.CURTAINED: {Action.LIFT_CURTAIN},
    Phase.CHOOSING: {Action.CHOOSE_CARD},
    Phase.ASKING: {Action.PLAY, Action.SHOW_HINT},
    Phase.HINTING: {Action.PLAY_HINT, Action.CANCEL},
    Phase.CONFIRMING: {Action.CONFIRM_GUESS, Action.CANCEL},
    Phase.FLIPPING: {Action.FLIP, Action.FLIP_THE_REST},
    Phase.PASSING: {Action.END_TURN},
    Phase.WAITING: set(),
    Phase.ANSWERING: {Action.ANSWER},
    Phase.OVER: {Action.NEXT_GAME},
}


@dataclass(frozen=True)
class Job(Generic[_Result]):
    """Slow work that a front end runs in the background on behalf of a controller.

    Call `compute` on a worker thread, and then pass its result to `finish` on the controller's
    thread. Jobs share a solver, so they must run one at a time and in order.
    """

    compute: Callable[[Budget], _Result]
    finish: Callable[[_Result], None]
    has_time_limit: bool = True  # If false, nobody waits for it, and it may run until cancelled.


@dataclass(frozen=True)
class Flipping:
    """A player's progress in flipping down, by hand, the cards that an answer has ruled out."""

    turn: PlayedTurn  # The question and its answer.
    face_up: CharacterSet  # The cards that have not been flipped down yet.

    @property
    def to_flip(self) -> CharacterSet:
        """The cards that the answer rules out but that are still face up."""
        return self.face_up & ~self.turn.left


class DuelController:
    """The state machine that takes a player through a duel, independent of any user interface.

    A front end sets `on_change`, calls `start`, and calls `refresh` whenever the referee reports
    a change. An action that is not allowed, or that the referee rejects, raises
    `IllegalMoveError` and changes nothing.
    """

    def __init__(self, referee: BaseReferee, remote_seat: Seat | None = None) -> None:
        """Control the seats that are played at this computer, or else only `remote_seat`.

        A host passes `remote_seat` to run the controller on behalf of its guest. The view is
        then the one that the guest would have at their own computer, without the host's secrets.
        """
        self.referee = referee
        self._is_remote = remote_seat is not None
        # A solver is not thread-safe, so a guest's jobs cannot share the host's.
        self._adviser = Adviser() if self._is_remote else referee.adviser
        self._guests_setup = referee.setup
        self.view = self._fetch_view(remote_seat or referee.setup.local_seats[0])
        self.phase = Phase.WAITING
        self.on_change: Callable[[Change], object] = lambda _: None
        self.jobs: list[Job[Any]] = []  # The background work for the current step.
        self.advice: Advice | None = None  # The best move, once a job has found it.
        self.chance: WinChance | None = None  # The player's chance of winning, once it is known.
        self.unconfirmed_guess: Guess | None = None
        self.flipping: Flipping | None = None
        self.is_bot_thinking = False
        self.bot_error: GuessWhoError | None = None  # Why the bot could not move, if it failed.
        self.connection_problem = ""  # Why the other computer is out of reach, while it is.
        self.latest_warnings: list[str] = []
        self._warnings_seen = 0
        self._has_seen_hint = False  # Whether `advice` has been shown during this step.
        self._is_seated = not self.is_shared  # Whether the view's owner is the one at the screen.
        self._step = 0  # Counts the calls of `_advance`, so that late results can be dropped.

    # State

    @property
    def setup(self) -> Setup:
        return self.view.setup

    @property
    def is_shared(self) -> bool:
        """Whether both players take turns at the same screen."""
        return len(self.setup.local_seats) > 1

    @property
    def face_up(self) -> CharacterSet:
        """The cards to draw face up: the candidates, and any still to be flipped down by hand."""
        if self.flipping:
            return self.flipping.face_up
        return self.view.standing

    @property
    def allowed_actions(self) -> frozenset[Action]:
        """The actions that the player may take at this moment."""
        actions = set(_ACTIONS_BY_PHASE[self.phase])
        if self.setup.has_bot and self.phase in PHASES_IN_PLAY:
            actions.add(Action.UNDO)
        if not self.setup.allows_hints:
            actions.discard(Action.SHOW_HINT)
        is_guest_away = self.connection_problem and self.referee.invitations
        if is_guest_away and self.phase is not Phase.INVITING:
            actions.add(Action.SHOW_INVITATION)
        return frozenset(actions)

    # The player's actions

    def show_invitation(self) -> None:
        """Show the host how to invite a guest who has lost their connection."""
        self._require(Action.SHOW_INVITATION)
        self._switch_phase(Phase.INVITING)

    def lift_curtain(self) -> None:
        """Reveal the cards to the player who has just taken over a shared screen."""
        self._require(Action.LIFT_CURTAIN)
        self._is_seated = True
        if self.setup.simple and self.view.asked and self.view.turns:
            # This player's last question was answered while the other player had the screen.
            turn = self.view.turns[-1]
            if isinstance(turn.move, Split):
                self.flipping = Flipping(turn, turn.move.yes | turn.move.no)
        self._advance()

    def choose_card(self, card: Character | None) -> None:
        """Choose the player's secret card, or draw one at random if `card` is None."""
        self._require(Action.CHOOSE_CARD)
        self.referee.choose(self.view.seat, card)
        self.refresh()

    def play(self, move: Move) -> None:
        """Ask a question or make a guess. A guess that could lose the game must be confirmed."""
        self._require(Action.PLAY)
        self._play_or_ask_to_confirm(move)

    def show_hint(self) -> None:
        """Show the suggested move, which is in `advice` as soon as it has been computed."""
        self._require(Action.SHOW_HINT)
        self._has_seen_hint = self.advice is not None
        self._switch_phase(Phase.HINTING)

    def play_hint(self) -> None:
        """Play the suggested move. Nothing happens while it is still being computed."""
        self._require(Action.PLAY_HINT)
        if self.advice:
            self._play_or_ask_to_confirm(self.advice.move)

    def confirm_guess(self) -> None:
        """Make the guess that was waiting for the player's confirmation."""
        self._require(Action.CONFIRM_GUESS)
        assert self.unconfirmed_guess
        self._send(self.unconfirmed_guess)

    def cancel(self) -> None:
        """Close the hint, the unconfirmed guess or the invitation, and return to the game."""
        self._require(Action.CANCEL)
        if self.phase is Phase.INVITING:
            self._advance()
        else:
            self.unconfirmed_guess = None
            self._switch_phase(Phase.ASKING)

    def answer(self, said_yes: bool) -> None:
        """Answer the opponent's question. The referee rejects an answer that is not true."""
        self._require(Action.ANSWER)
        self.referee.answer(self.view.seat, said_yes)
        self.refresh()

    def flip(self, card: Character) -> None:
        """Flip a card down by hand, refusing one that could still be the opponent's secret.

        The game moves on when the last of the ruled-out cards is down.
        """
        self._require(Action.FLIP)
        assert self.flipping
        turn = self.flipping.turn
        if contains(turn.left, card):
            board = self.setup.board
            fact = phrase_answer(board, question_of(board, turn.move), turn.answer, card)
            raise IllegalMoveError(f"Nearly! {fact}, so leave that card up.")
        self.flipping = Flipping(turn, self.flipping.face_up & ~singleton(card))
        self.on_change(Change.CARDS)
        if not self.flipping.to_flip:
            self.flip_the_rest()

    def flip_the_rest(self) -> None:
        """Flip down every card that the last answer ruled out, and move on."""
        self._require(Action.FLIP_THE_REST)
        self.flipping = None
        self._advance()

    def end_turn(self) -> None:
        """Hide the cards, so that the other player can take over a shared screen."""
        self._require(Action.END_TURN)
        self._is_seated = False
        self._advance()

    def undo(self) -> None:
        """Take back the player's last move, or just close an open hint or unconfirmed guess."""
        self._require(Action.UNDO)
        if self.phase in (Phase.CONFIRMING, Phase.HINTING):
            self.cancel()
            return
        self.flipping = None
        self._local_referee.undo(self.view.seat)
        self.refresh()

    def next_game(self) -> None:
        """Say that the player is ready for the next game, which starts when both players are."""
        self._require(Action.NEXT_GAME)
        self.referee.next_game(self.view.seat)
        self.refresh()

    def _require(self, action: Action) -> None:
        if action not in self.allowed_actions:
            raise IllegalMoveError("You cannot do that just now.")

    def _play_or_ask_to_confirm(self, move: Move) -> None:
        self.view.check(move)
        if isinstance(move, Guess) and self.setup.rules.wrong_guess_loses:
            self.unconfirmed_guess = move
            self._switch_phase(Phase.CONFIRMING)
        else:
            self._send(move)

    def _send(self, move: Move) -> None:
        """Send the player's move to the referee, and then fetch the updated game.

        The move is marked as hinted if it matches a hint that the player saw, even if they entered
        it by hand.
        """
        is_hint = self._has_seen_hint and self.advice and _is_same_move(move, self.advice.move)
        self.referee.play(self.view.seat, move, bool(is_hint))
        self.refresh()

    @property
    def _local_referee(self) -> Referee:
        """The referee of a game against a bot, which always runs in this process."""
        assert isinstance(self.referee, Referee)
        return self.referee

    # Following the referee

    def start(self) -> None:
        """Enter the phase that the game is in, whether it is a new game or a resumed one."""
        self._advance()

    def refresh(self) -> None:
        """Fetch the player's view from the referee, and move on if the game has changed."""
        before, view = self.view, self._fetch_view(self.view.seat)
        if not self._is_remote:
            self._report_warnings()
            self._report_connection()
        guest_may_have_joined = self.phase is Phase.INVITING and not self.connection_problem
        if view == before and not guest_may_have_joined:
            return
        self.view = view
        if self.setup.simple:
            for turn in view.turns[len(before.turns) :]:
                if turn.seat is view.seat and isinstance(turn.move, Split):
                    self.flipping = Flipping(turn, before.standing)
        # There is nothing new to show until the host replies to a move, and the opponent's choice
        # of a card must not interrupt the player's own.
        is_still_choosing = self.phase is Phase.CHOOSING and view.card is None
        if not (view.in_transit or is_still_choosing):
            self._advance()

    def _fetch_view(self, seat: Seat) -> SeatView:
        """Ask the referee for the game as the player in this seat may see it.

        For a remote guest, the match's settings are replaced by a copy without the host's secrets.
        """
        view = self.referee.view(seat)
        if not self._is_remote:
            return view
        # An unchanged set-up is reused, because it caches the questions that can be asked.
        if (setup := _setup_for_guest(view.setup, seat)) != self._guests_setup:
            self._guests_setup = setup
        finished = replace(view.finished, setup=self._guests_setup) if view.finished else None
        return replace(view, setup=self._guests_setup, finished=finished)

    def _report_warnings(self) -> None:
        if warnings := self.referee.warnings[self._warnings_seen :]:
            self._warnings_seen += len(warnings)
            self.latest_warnings = warnings
            self.on_change(Change.WARNINGS)

    def _report_connection(self) -> None:
        if self.referee.connection_problem != self.connection_problem:
            self.connection_problem = self.referee.connection_problem
            if self.phase is Phase.WAITING:
                self._advance()
            self.on_change(Change.CONNECTION)

    # Deciding what comes next

    def _switch_phase(self, phase: Phase) -> None:
        """Change the phase without moving the game on, so that its background work is kept."""
        self.phase = phase
        self.on_change(Change.PHASE)

    def _advance(self) -> None:
        """Begin the next step of the game: work out its phase and the background work it needs."""
        self._step += 1
        self.advice = self.chance = self.unconfirmed_guess = self.bot_error = None
        self.is_bot_thinking = self._has_seen_hint = False
        self.phase = self._next_phase()
        if self.phase is Phase.OVER:
            self.flipping, self._is_seated = None, not self.is_shared
        elif self.phase is Phase.CURTAINED:
            self.view = next(view for view in map(self._fetch_view, Seat) if _must_act(view))
            self._is_seated = False
        self.jobs = self._plan_jobs()
        self.on_change(Change.STEP)

    def _next_phase(self) -> Phase:
        """Return the phase that the player's view of the game calls for."""
        view = self.view
        if self.referee.is_waiting_for_guest and not self._is_remote:
            return Phase.INVITING
        if view.finished:
            return Phase.OVER
        # If the player has no answer to read, the curtain falls at once.
        has_answer_to_read = view.turns and not view.asked
        must_hand_over = self.is_shared and not has_answer_to_read and not _must_act(view)
        if must_hand_over or not self._is_seated:
            return Phase.CURTAINED
        if view.card is None:
            return Phase.CHOOSING
        if self.flipping:
            return Phase.FLIPPING
        if _must_act(view):
            return Phase.ANSWERING if view.asked else Phase.ASKING
        return Phase.PASSING if self.is_shared else Phase.WAITING

    # Background work

    def _plan_jobs(self) -> list[Job[Any]]:
        """Return the background work for the current phase, with the most urgent job first."""
        view, jobs = self.view, []
        is_opponents_turn = self.phase in (Phase.WAITING, Phase.PASSING, Phase.ANSWERING)
        if self.phase is Phase.ASKING:
            jobs.append(self._job(partial(self._adviser.advice, view.position), self._set_advice))
        elif is_opponents_turn and not view.choosing:
            if self.setup.has_bot and (search := self._local_referee.bot_search()):
                self.is_bot_thinking = True
                jobs.append(self._job(partial(_move_or_error, search), self._play_bots_move))
            elif not self.setup.simple and view.to_move is not view.seat:
                evaluate = partial(self._adviser.chance_while_waiting, view.position)
                jobs.append(self._job(evaluate, self._set_chance))
        if self.setup.has_bot and self.phase in (Phase.CHOOSING, Phase.ASKING):
            jobs.append(Job(self._local_referee.prepare, lambda _: None, has_time_limit=False))
        return jobs

    def _job(
        self, compute: Callable[[Budget], _Result], finish: Callable[[_Result], None]
    ) -> Job[Any]:
        """Wrap background work so that its result is ignored if the game has moved on by then."""
        step = self._step

        def finish_if_current(result: _Result) -> None:
            if step == self._step:
                finish(result)

        return Job(compute, finish_if_current)

    def _set_advice(self, advice: Advice) -> None:
        self.advice = advice
        self._has_seen_hint = self.phase is Phase.HINTING
        self._set_chance(advice.chance)

    def _set_chance(self, chance: WinChance) -> None:
        self.chance = chance
        self.on_change(Change.ANALYSIS)

    def _play_bots_move(self, move: Move | GuessWhoError) -> None:
        """Ask the human player to answer the bot's question or guess, or report the bot's error."""
        self.is_bot_thinking = False
        if isinstance(move, GuessWhoError):
            self.bot_error = move
            self.on_change(Change.BOT_ERROR)
        else:
            self._local_referee.ask(move)
            self.refresh()


def _must_act(view: SeatView) -> bool:
    """Return whether this view's player is the next to choose a card, to answer or to move.

    When both players have yet to choose a card, the first seat chooses first.
    """
    if view.asked:
        return view.seat is not view.to_move
    choosing = [seat for seat in Seat if seat in view.choosing]
    return view.seat is (choosing[0] if choosing else view.to_move)


def _is_same_move(one: Move, other: Move) -> bool:
    """Return whether two moves guess the same card, or split the cards into the same groups."""
    if isinstance(one, Split) and isinstance(other, Split):
        return one.yes in (other.yes, other.no)
    return one == other


def _move_or_error(search: Callable[[Budget], Move], budget: Budget) -> Move | GuessWhoError:
    """Run a bot's search for a move, returning the error if a user-written bot fails."""
    try:
        return search(budget)
    except GuessWhoError as error:
        return error


def _setup_for_guest(setup: Setup, guest: Seat) -> Setup:
    """Return a hosted game's set-up as the guest would have it at their own computer.

    The guest becomes the local player. The join code is removed, and so is the random seed,
    from which the host's card could be worked out.
    """
    one, two = (setup.players[seat]._replace(is_remote=seat is not guest) for seat in Seat)
    return replace(setup, players=(one, two), seed=0, hosting=None)
