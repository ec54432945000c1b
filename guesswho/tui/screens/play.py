"""The screen for a duel, against the computer, a friend at this keyboard or one elsewhere.

The screen is a view of a `DuelController`. It turns keys and clicks into the controller's
actions, draws the controller's state, and runs its background jobs. The order of play is decided
by the controller and not here.
"""

import math
from collections.abc import Callable
from functools import partial
from time import monotonic
from typing import TYPE_CHECKING, ClassVar

from textual import events, on
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal
from textual.content import Content
from textual.message import Message

from guesswho.board.question import Question
from guesswho.board.sets import contains, first_member
from guesswho.board.vocabulary import VocabularyKind
from guesswho.errors import IllegalMoveError
from guesswho.game.duel_controller import PHASES_IN_PLAY, Action, Change, DuelController, Phase
from guesswho.game.referee import BaseReferee, SeatView
from guesswho.game.state import GameState, Seat, Setup
from guesswho.solver.answer_log import Reply
from guesswho.solver.caveats import caveats
from guesswho.solver.duel.moves import Guess, Move, move_label
from guesswho.teach import narration
from guesswho.text import fold
from guesswho.tui import keys
from guesswho.tui.narration import (
    chance_bar,
    is_tight,
    last_move_line,
    result_line,
    short_name,
    status_line,
)
from guesswho.tui.palette import GOLD, GREY, RED, SKY
from guesswho.tui.replies import ReplyLine, reply_buttons
from guesswho.tui.screens.help import QUESTION_HELP, HelpScreen, help_section, rules_help
from guesswho.tui.screens.page import Page
from guesswho.tui.widgets.card_table import CardTable
from guesswho.tui.widgets.controls import Button
from guesswho.tui.widgets.grid import CardGrid
from guesswho.tui.widgets.lists import NO_QUESTIONS_YET, Trail
from guesswho.tui.widgets.question_box import GUESSING_HINT, QuestionBox
from guesswho.tui.widgets.scenery import Curtain, Finale
from guesswho.tui.worker import SECONDS_TO_THINK

if TYPE_CHECKING:
    from guesswho.tui.widgets.invitation import PhoneInvitation

# Enter is ignored for this long after a game ends, so that one press too many does not dismiss
# the result before it has been seen.
_MIN_SECONDS_OF_ENDING = 0.4

# Letters that follow each other within this time are taken to be one typed sentence.
_MAX_SECONDS_BETWEEN_LETTERS = 2.0

_BACK = Button("esc", "Back", "back")
_YES_OR_NO = reply_buttons(Reply.YES, Reply.NO)
_PROMPT_BUTTONS = {
    Phase.CONFIRMING: _YES_OR_NO,
    Phase.FLIPPING: (Button("F2", "Hint", "hint"), Button("F7", "Flip all", "flip_the_rest")),
    Phase.PASSING: (Button("⏎", "End my turn", "pass"),),
    Phase.WAITING: (),
    Phase.ANSWERING: _YES_OR_NO,
}

# What to tell a player who types when it is not their turn to ask.
_NOT_YET_ASKING = {
    Phase.CHOOSING: "Choose your secret card first. Enter takes the one that is selected.",
    Phase.CONFIRMING: "Press y to make this guess, or n to go back.",
    Phase.FLIPPING: "Flip your cards down first. Click one, or move to it and press Space.",
    Phase.ANSWERING: "Answer the question first: press y for yes, or n for no.",
}

# A screen action listed here is enabled when the controller allows any of its actions.
_CONTROLLER_ACTIONS = {
    "invite": {Action.SHOW_INVITATION},
    "lift": {Action.LIFT_CURTAIN},
    "take": {Action.CHOOSE_CARD},
    "draw": {Action.CHOOSE_CARD},
    "guess": {Action.PLAY},
    "hint": {Action.SHOW_HINT, Action.FLIP},
    "confirm": {Action.PLAY_HINT},
    "back": {Action.CANCEL},
    "reply": {Action.ANSWER, Action.CONFIRM_GUESS},
    "flip": {Action.FLIP},
    "flip_the_rest": {Action.FLIP_THE_REST},
    "pass": {Action.END_TURN},
    "undo": {Action.UNDO},
    "again": {Action.NEXT_GAME},
}


class PlayScreen(Page):
    """The screen on which a duel is played. It shows one player's view of a referee's game."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("c", "copy", "Copy the invitation"),
        # Enter ends a turn, so it must not also lift the curtain: one press too many would show
        # the other player's card. For the same reason the key bar does not list this key, which
        # would appear just where "End my turn" was clicked.
        Binding("space", "lift", "Show my cards", show=False),
        Binding("enter", "take", "Take this card", key_display="⏎"),
        keys.function_key(7, "draw", "Random"),
        Binding("enter", "confirm", "Play it", key_display="⏎"),
        Binding("space,enter", "flip", "Flip", key_display="space"),
        keys.function_key(7, "flip_the_rest", "Flip all"),
        Binding("enter", "pass", "End my turn", key_display="⏎"),
        Binding("enter", "again", "Next game", key_display="⏎"),
        Binding("r", "review", "Review"),
        keys.HINT,
        keys.GUESS,
        Binding("enter", "guess", "Guess this card", show=False),
        keys.UNDO,
        keys.ZOOM,
        keys.CHANCE,
        keys.function_key(8, "invite", "Invite"),
        Binding("escape", "back", "Back"),
        Binding("escape", "ask_to_leave", "Leave"),
        Binding("q", "leave_if_over", "Leave", show=False),  # In play, q may begin a sentence.
        *keys.HELP_AND_QUIT,
    ]
    MORE_COMMANDS = (Button("chance", "Show or hide my chance of winning", "chance"),)

    class ReviewRequested(Message):
        """Asks the app to open the review of a finished game.

        The play screen cannot open it directly, because the review screen depends on the play
        screen to let a move be tried again.
        """

        def __init__(self, game: GameState, text_cards: bool) -> None:
            super().__init__()
            self.game, self.text_cards = game, text_cards

    def __init__(
        self,
        referee: BaseReferee,
        text_cards: bool = False,
        phone_invitation: "PhoneInvitation | None" = None,
    ) -> None:
        """Show a referee's game. A host whose guest uses a browser passes `phone_invitation`."""
        super().__init__()
        self.phone_invitation = phone_invitation
        self.referee = referee
        self.controller = DuelController(referee)
        self.table = CardTable(self, self.setup.board, text_cards)
        self.box = QuestionBox(
            self.table,
            lambda question: self._play(self.view.move_for(question)),
            check=self._check_question,
            on_preview=self._keep_news_in_view,
            browsing_hint=GUESSING_HINT,
        )
        self._reply_line = ReplyLine(self, self._remind, self._start_question, is_final=True)
        self.trail = Trail("")
        self.curtain = Curtain()
        self.finale = Finale(self.table.deck)
        self.box.picker.shows_counts = self._shows_chance = not self.setup.simple
        self._text_cards = text_cards
        self._news: Content | None = None  # The opponent's move, shown until a key is pressed.
        self._typed = ""  # What has been typed while the question box is closed.
        self._typed_at = 0.0
        self._ended_at = 0.0
        self._is_card_picked = False  # Whether the player put the cursor where it is.

    @property
    def view(self) -> SeatView:
        return self.controller.view

    @property
    def setup(self) -> Setup:
        return self.controller.setup

    @property
    def phase(self) -> Phase:
        return self.controller.phase

    def compose_page(self) -> ComposeResult:
        entry = Horizontal(self._reply_line, self.box.line, self.box.figures, id="entry")
        yield from self.table.compose([self.box.prompt, self.box, self.trail], [entry])
        yield self.phone_invitation or self.curtain
        yield self.finale

    def on_mount(self) -> None:
        self.controller.on_change = self._redraw
        self.referee.on_change = partial(self.call_later, self.controller.refresh)
        self.run_worker(self.referee.run_connection())
        if not self.setup.simple and (warnings := caveats(self.setup.board)):
            self.notify(" ".join(warnings), severity="warning", timeout=10, markup=False)
        self.controller.start()

    # Keys and clicks

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        """Return whether a key's action is enabled, and so listed in the key bar."""
        if action in ("back", "ask_to_leave") and self.referee.is_waiting_for_guest:
            return action == "ask_to_leave"  # There is no game to go back to yet.
        if action == "undo" and self.phase is Phase.CONFIRMING:
            return False  # The guess has not been made, and "No" already withdraws it.
        if action in _CONTROLLER_ACTIONS:
            return not _CONTROLLER_ACTIONS[action].isdisjoint(self.controller.allowed_actions)
        is_enabled = {
            "copy": self.phase is Phase.INVITING,
            "zoom": self.phase in PHASES_IN_PLAY or self.phase is Phase.CHOOSING,
            "ask_to_leave": Action.CANCEL not in self.controller.allowed_actions,
            "chance": self.phase in PHASES_IN_PLAY and not self.setup.simple,
            "review": self.phase is Phase.OVER,
            "leave_if_over": self.phase is Phase.OVER,
        }
        return is_enabled.get(action, True)

    async def on_key(self, event: events.Key) -> None:
        """Collect text typed while the question box is closed, so its letters trigger no shortcuts.

        The text starts with a character that is not a shortcut, and ends at Enter or a pause. Enter
        runs it if it names a command, such as "undo". If the box opens while the player is still
        typing, the text becomes the start of their question. While a card is being chosen, a typed
        name selects that card.
        """
        self._news = None
        typed, self._typed = self._recent_typing(), ""
        if event.key == keys.UNDO.key and self.phase in PHASES_IN_PLAY and not self.setup.has_bot:
            self.table.say("You cannot undo against a friend, because you have seen the answer.")
        if self.phase is Phase.ASKING:
            return
        starts_sentence = (
            keys.starts_text(event.character) and event.key not in self.active_bindings
        )
        if typed and event.key == "enter":
            event.stop()
            if self._select_card_named(typed):
                self.action_take()
            elif command := self.typed_command(typed):
                await self.app.run_action(command.action, self)
        elif starts_sentence or (typed and (event.is_printable or event.key == "backspace")):
            event.stop()
            self._typed = typed + str(event.character) if event.is_printable else typed[:-1]
            self._typed_at = monotonic()
            if self.phase is Phase.HINTING:
                self._act(self.controller.cancel)
            elif not self._select_card_named(self._typed):
                self._remind()
        elif event.key in (keys.HINT.key, keys.GUESS.key) and event.key not in self.active_bindings:
            self._remind()

    def _remind(self, _: str = "") -> None:
        """Say what the game is waiting for, in reply to a key or a sentence that it cannot use."""
        if reminder := _NOT_YET_ASKING.get(self.phase):
            self.table.say(Content.styled(reminder, GOLD))

    def _select_card_named(self, typed: str) -> bool:
        """Move the cursor to the card whose name starts with `typed`, if a card is being chosen.

        Return whether there is such a card. A whole name comes before a longer one.
        """
        if self.phase is not Phase.CHOOSING or not (start := fold(typed)):
            return False
        names = self.setup.board.names
        cards = [card for card, name in enumerate(names) if fold(name).startswith(start)]
        if cards:
            self.table.grid.move_cursor_to(min(cards, key=lambda card: fold(names[card]) != start))
            self._draw_own_card()
            self._offer_card("Press Enter")
        return bool(cards)

    def _offer_card(self, how: str) -> None:
        """Say how to take the card under the cursor as the player's secret."""
        self._is_card_picked = True
        name = self.setup.board.names[self.table.grid.cursor]
        self.table.say(Content.styled(f"{how} to take {name}, or choose another card.", GOLD))

    def _recent_typing(self) -> str:
        """Return the sentence that is being typed with the question box closed, or ""."""
        return self._typed if monotonic() < self._typed_at + _MAX_SECONDS_BETWEEN_LETTERS else ""

    def _start_question(self, typed: str) -> None:
        """Put text that was typed a moment too early into the question box, if that is open."""
        if self.phase is Phase.ASKING:
            self.box.focus_line()
            self.box.line.insert_text_at_cursor(typed.removeprefix("/"))

    def on_mouse_down(self) -> None:
        self._news, self._typed = None, ""
        self._is_card_picked = True

    def on_card_grid_moved(self) -> None:
        self._is_card_picked = True

    def action_invite(self) -> None:
        self._act(self.controller.show_invitation)

    def action_copy(self) -> None:
        self.app.copy_to_clipboard(self.referee.invitations[0])
        self.notify("Copied, if your terminal allows it. If not, hold Shift and select it.")

    def action_lift(self) -> None:
        self._act(self.controller.lift_curtain)

    def action_take(self) -> None:
        """Take the card under the cursor as the player's secret.

        On a shared screen the card is hidden at once, so a stray Enter must not take it unseen.
        """
        if self.controller.is_shared and not self._is_card_picked:
            self._offer_card("Press Enter again")
        else:
            self._act(self.controller.choose_card, self.table.grid.cursor)

    def action_draw(self) -> None:
        self._act(self.controller.choose_card, None)

    def action_guess(self) -> None:
        """Guess the opponent's card: the only one still standing, or else the one under the cursor.

        If several are standing and the cards lack the focus, only move the focus to them.
        """
        grid = self.table.grid
        if grid.standing.bit_count() == 1:
            self._play(Guess(first_member(grid.standing)))
        elif grid.has_focus:
            self._play(Guess(grid.cursor))
        else:
            self.set_focus(grid)

    def action_hint(self) -> None:
        """Suggest a move, or point to one of the cards that still have to be flipped down."""
        if flipping := self.controller.flipping:
            card = first_member(flipping.to_flip)
            self.table.grid.move_cursor_to(card)
            self.table.detail.show(card)
            self.table.say(narration.flipping_clue(self.setup, flipping.turn, card))
        else:
            self._act(self.controller.show_hint)

    def action_confirm(self) -> None:
        self._act(self.controller.play_hint)

    def action_back(self) -> None:
        """Close a hint, a confirmation or the invitation."""
        self._act(self.controller.cancel)

    def action_leave_if_over(self) -> None:
        self.action_leave()

    def action_ask_to_leave(self) -> None:
        """Leave the screen, but ask first if that would interrupt a game."""
        if self.view.finished or (self.setup.has_bot and not self.view.turns):
            self.action_leave()
        else:
            choices = (
                Button("", "Keep playing", ""),
                Button("", "Leave, and finish later", "leave"),
            )
            self.offer_choices("Leave this game?", choices)

    def action_reply(self, name: str) -> None:
        """Answer the opponent's question, or else confirm or cancel the player's own guess."""
        said_yes = Reply[name] is Reply.YES
        if self.phase is Phase.ANSWERING:
            self._draw_own_card()  # If the answer is wrong, the player is told to look at it.
            self._act(self.controller.answer, said_yes)
        else:
            self._act(self.controller.confirm_guess if said_yes else self.controller.cancel)

    def action_flip(self) -> None:
        card = self.table.grid.cursor
        was_face_up = contains(self.controller.face_up, card)
        if self._act(self.controller.flip, card):
            self.table.say(narration.flipping_feedback(self.controller, card, was_face_up))

    def action_flip_the_rest(self) -> None:
        self._act(self.controller.flip_the_rest)

    def action_pass(self) -> None:
        self._act(self.controller.end_turn)

    def action_undo(self) -> None:
        self._act(self.controller.undo)

    def action_again(self) -> None:
        """Start the next game, unless this one ended only a moment ago."""
        has_been_seen = monotonic() > self._ended_at + _MIN_SECONDS_OF_ENDING
        if has_been_seen or self.app.animation_level == "none":
            self._act(self.controller.next_game)

    def action_review(self) -> None:
        if self.view.finished:
            self.post_message(self.ReviewRequested(self.view.finished, self._text_cards))

    def action_chance(self) -> None:
        """Hide or show the player's chance of winning."""
        self._shows_chance = not self._shows_chance
        self._draw_heading()
        self.table.say(
            "Your chance of winning is shown at the top right. F6 hides it."
            if self._shows_chance
            else "Your chance of winning is hidden. F6 shows it again."
        )

    def action_zoom(self) -> None:
        self.table.zoom()

    def action_help(self) -> None:
        self.app.push_screen(HelpScreen(_help_text(self.setup), rules_help(self.setup)))

    @on(CardGrid.Clicked)
    def _flip_clicked_card(self) -> None:
        if self.phase is Phase.FLIPPING:
            self.action_flip()

    @on(CardGrid.Chosen)
    def _take_or_guess_chosen_card(self) -> None:
        if self.phase is Phase.CHOOSING:
            self.action_take()
        elif self.phase is Phase.ASKING:
            self._play(Guess(self.table.grid.cursor))

    def _play(self, move: Move) -> None:
        """Play a question or a guess, or show why it is illegal."""
        try:
            self.view.check(move)
        except IllegalMoveError as error:
            self.table.show_error(error)
        else:
            self._act(self.controller.play, move)

    def _act(self, action: Callable[..., None], *arguments: object) -> bool:
        """Call a method of the game's controller, and return whether the rules allowed the action.

        If they did not, the reason is shown under the cards: in red, or in gold in a child's game.
        """
        try:
            action(*arguments)
        except IllegalMoveError as error:
            self.table.say(Content.styled(str(error), GOLD if self.setup.simple else RED))
            return False
        return True

    # Callbacks from the question box

    def _check_question(self, question: Question) -> None:
        self.view.check(self.view.move_for(question))

    def _keep_news_in_view(self, _: Move | None) -> None:
        """Put the opponent's last move back on the message line, unless a question is being typed.

        The question box calls this after it has used that line to describe a highlighted question.
        """
        if self._news and not self.box.line.value:
            self.table.say(self._news)

    # Drawing the controller's state

    def _redraw(self, change: Change) -> None:
        """Redraw the part of the screen that a change in the controller affects."""
        controller = self.controller
        match change:
            case Change.STEP:
                self.worker.cancel_all()
                self._draw_step()
                self._start_jobs()
            case Change.PHASE:
                self.show_phase()
            case Change.CARDS:
                self.table.grid.show(controller.face_up, by_hand=True)
            case Change.ANALYSIS:
                self._draw_heading()
                if self.phase is Phase.HINTING:
                    self.show_phase()
                self.release_frame()
            case Change.BOT_ERROR:
                self.show_phase()
                remedy = "Correct the bot's file and run play --resume, or undo your move."
                self.table.show_error(remedy)
                self.release_frame()
            case Change.CONNECTION:
                self._draw_connection()
            case Change.WARNINGS:
                self.warn(*controller.latest_warnings)

    def _start_jobs(self) -> None:
        """Start any slow work that the game now needs, such as a bot's move, in the background."""
        # A bot usually replies at once, so painting pauses briefly to show the player's move, the
        # bot's reply and the new chance of winning in a single frame.
        if self.controller.is_bot_thinking:
            self.hold_frame()
        elif not self.controller.jobs:
            self.release_frame()
        for job in self.controller.jobs:
            seconds = SECONDS_TO_THINK if job.has_time_limit else math.inf
            self.worker.submit(job.compute, job.finish, seconds)

    def _draw_step(self) -> None:
        """Draw everything that changes when the game moves on: the cards, phase and message."""
        view, phase, table = self.view, self.phase, self.table
        self._news, self._is_card_picked = None, False
        if phase is Phase.ASKING and not self.setup.has_bot:
            self._news = last_move_line(view) + Content.styled(" Your turn.", "bold")
        if phase in PHASES_IN_PLAY or phase is Phase.CHOOSING:
            self._draw_table()
        self.show_phase()
        if phase is Phase.CHOOSING:
            table.say(narration.rules(self.setup))
        elif phase is Phase.FLIPPING:
            table.detail.show(table.grid.cursor)
            table.say("Click a card, or move to it with the arrows and press Space.")
        elif phase in (Phase.WAITING, Phase.PASSING):
            table.say("" if view.choosing else last_move_line(view))
        elif phase is Phase.ANSWERING and not self.setup.has_bot:
            table.say(last_move_line(view) if view.turns else "")

    def show_phase(self) -> None:
        """Show the widgets for whatever the game is now waiting for.

        That may be the question box, instructions, an invitation, the notice that hides the cards
        while two people swap places, or the result.
        """
        phase, was_over = self.phase, self.has_class("-over")
        is_curtained = phase in (Phase.INVITING, Phase.CURTAINED)
        self.set_class(is_curtained, "-curtained")
        if self.phone_invitation:
            self.phone_invitation.show(phase is Phase.INVITING)
        self.set_class(phase is Phase.OVER, "-over")
        self.set_class(phase is Phase.HINTING, "-crowded")  # A hint needs most of the panel.
        needs_reply = phase in (Phase.ANSWERING, Phase.CONFIRMING)
        self.box.line.display = not needs_reply
        if phase is Phase.ASKING:
            joins = self.setup.vocabulary_kind is not VocabularyKind.SINGLE
            self.box.open(self.setup.vocabulary, self.view.standing, joins)
            if typed := self._recent_typing():
                self._typed = ""
                self._start_question(typed)
        else:
            self.box.close()
        if needs_reply:
            typed, self._typed = self._recent_typing(), ""
            self._reply_line.open("Press y for yes or n for no", typed)
        else:
            self._reply_line.close()
        if is_curtained or phase is Phase.OVER:
            self.set_focus(None)
        self.refresh_bindings()

        match phase:
            case Phase.ASKING:
                pass
            case Phase.INVITING:
                if not self.phone_invitation:
                    self._draw_invitation()
            case Phase.CURTAINED:
                self._draw_curtain()
            case Phase.OVER:
                self._draw_ending(is_new=not was_over)
            case _:
                self._draw_prompt()

    def _draw_table(self) -> None:
        """Draw the player's cards, the list of moves so far, their own card and the heading."""
        view, setup = self.view, self.setup
        self.table.grid.show(self.controller.face_up)
        opponent = "computer" if setup.has_bot else short_name(setup, view.seat.other)
        title = Content(f"› you  ‹ {opponent}" if view.turns else NO_QUESTIONS_YET)
        if self.trail.border_title != title.markup:
            self.trail.border_title = title
        self.trail.show(
            (mover is not view.seat, move_label(setup.board, move), "yes" if answer else "no")
            for mover, move, answer, _ in view.turns
        )
        self._draw_own_card()
        self._draw_heading()

    def _draw_own_card(self) -> None:
        """Show the player's card in the side panel, or the cursor's card until one is chosen."""
        if self.view.card is None:
            self.table.detail.show(self.table.grid.cursor)
        else:
            self.table.detail.show(self.view.card, "is your card")

    def _draw_heading(self) -> None:
        view, aside, width = self.view, None, self.app.size.width
        if self.controller.connection_problem:
            away = f"{short_name(self.setup, view.seat.other)} is away"
            aside = Content.styled(away, f"bold {RED}")
        elif self._shows_chance and not (view.choosing or view.finished):
            aside = chance_bar(self.controller.chance, width, is_tight(self.setup, width))
        if view.finished:
            status = result_line(view, view.finished)
        elif view.card is None:
            status = Content(narration.introduction(view))
        else:
            status = status_line(view, width)
        self.table.show_heading(status, aside)

    def _draw_prompt(self) -> None:
        """Tell the player what to do next, in the side panel.

        If a hint is on show or a guess awaits confirmation, also highlight the cards concerned.
        """
        controller, prompt = self.controller, self.box.prompt
        if self.phase is Phase.CHOOSING:
            buttons = (Button("⏎", "Take", "take"), Button("F7", "Random", "draw"))
            how = "Click one or use the arrows, then take it."
            prompt.show("New game", "Choose your secret card.", how, buttons)
            return
        words = narration.prompt(controller, self.table.deck.shows)
        if self.phase is not Phase.HINTING:
            prompt.show(*words, _PROMPT_BUTTONS[self.phase])
            if controller.unconfirmed_guess:
                self.box.preview(controller.unconfirmed_guess)
        elif controller.advice:
            prompt.show(*words, (Button("⏎", "Play it", "confirm"), _BACK))
            self.box.preview(controller.advice.move)
        else:
            prompt.show(*words, (_BACK,))

    def _draw_connection(self) -> None:
        """Say that the other computer has lost its connection, or has come back."""
        if problem := self.controller.connection_problem:
            self.table.show_error(problem)
        else:
            self.table.say(f"{narration.player_name(self.setup, self.view.seat.other)} is back.")
        self._draw_heading()
        self.refresh_bindings()

    def _draw_invitation(self) -> None:
        """Show a host the command that joins their game, and up to four other addresses."""
        command, *alternatives = self.referee.invitations
        # Each command has the form "guesswho join ADDRESS --code CODE".
        addresses = " or ".join(alternative.split()[2] for alternative in alternatives[:4])
        copy = Button("c", "Copy", "copy")
        self.curtain.show(
            "Waiting for your friend",
            "Send them this command. The game opens when they run it.",
            Content.styled(command, f"bold {SKY}"),
            addresses and Content.styled(f"If that address fails, try {addresses}.", GREY),
            Content.styled("You must share a network, and your firewall must let them in.", GREY),
            buttons=[copy] if self.referee.is_waiting_for_guest else [copy, _BACK],
        )

    def _draw_curtain(self) -> None:
        """Show a "look away" notice while two people who share a screen swap places.

        The next player's cards are laid out behind it, ready for when it is dismissed.
        """
        view, grid = self.view, self.table.grid
        whose = narration.possessive(self.setup, view.seat)
        grid.show(view.standing)
        # The cursor could otherwise still be on the card that the other player chose.
        grid.move_cursor_to(first_member(view.standing))
        self.curtain.show(
            f"{whose} turn to choose a card" if view.card is None else f"{whose} turn",
            last_move_line(view) if view.turns else "",
            narration.handover(view),
            f"{narration.player_name(self.setup, view.seat.other)}, look away!",
            buttons=[Button("space", f"Show {whose} cards", "lift")],
        )

    def _draw_ending(self, is_new: bool) -> None:
        """Show the result and both secret cards. The confetti starts only if `is_new`."""
        view, setup, game = self.view, self.setup, self.view.finished
        assert game
        if is_new:
            self._ended_at = monotonic()
            self.finale.banner.show(narration.banner(game), game.winner in setup.local_seats)
        seats = tuple(Seat) if self.controller.is_shared else (view.seat, view.seat.other)
        for card, seat in zip(self.finale.cards, seats, strict=True):
            caption = f"{narration.possessive(setup, seat)} card"
            card.show(game.cards[seat], caption, has_won=seat is game.winner)
        buttons = (Button("⏎", "Next game", "again"), Button("r", "Review", "review"))
        self.finale.show_result(*narration.outcome(game), buttons)
        self._draw_heading()
        self.table.say(narration.afterword(view, game))


def _help_text(setup: Setup) -> str:
    """Return the markup of the play screen's help, listing only the keys that this game uses."""
    intro = (
        "Find your opponent's secret card before they find yours. The game is saved after every "
        "move. The top line shows how many cards each of you has left."
    )
    if not setup.simple:
        intro += (
            " It also shows your chance of winning if you both play perfectly from now on. "
            "A ~ means that this is an estimate."
        )
    # Each row says whether this game uses the key.
    rows = [
        ("y n", "Answer your opponent's question.", setup.has_bot or setup.people_answer),
        ("F2", "Get a hint: a good move, and why it is good.", setup.allows_hints),
        ("F3", "Guess a card: move to it, and press Enter.", True),
        ("F4", "Undo your last move.", setup.has_bot),
        ("F5", "Enlarge the selected card.", True),
        ("F6", "Hide or show your chance of winning.", not setup.simple),
        ("Space", "Flip the selected card down. A click does too.", setup.simple),
        ("F7", "Flip down all the right cards for me.", setup.simple),
        ("F8", "Show the invitation again, if your friend has left.", bool(setup.hosting)),
        ("Enter", "End your turn. The next player presses Space.", len(setup.local_seats) > 1),
        ("Esc", "Leave the game. You can resume it later.", True),
    ]
    used = {key: meaning for key, meaning, is_used in rows if is_used}
    if setup.simple:
        used = {"↑ ↓ Enter": "Pick a question and ask it. You can also type one.", **used}
    return help_section("Play", intro, used) + ("" if setup.simple else QUESTION_HELP)
