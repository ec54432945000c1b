"""The screen for a duel, against the computer, a friend at this keyboard or one elsewhere.

The screen is a view of a `DuelController`. It turns keys and clicks into the controller's
actions, draws the controller's state, and runs its background jobs. The order of play is decided
by the controller and not here.
"""

import math
from collections.abc import Callable
from functools import partial
from time import monotonic
from typing import ClassVar

from textual import events, on
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.content import Content
from textual.message import Message

from guesswho.board.question import Question
from guesswho.board.sets import contains, first_member
from guesswho.board.vocabulary import VocabularyKind
from guesswho.errors import IllegalMoveError
from guesswho.game.duel_controller import PHASES_IN_PLAY, Action, Change, DuelController, Phase
from guesswho.game.referee import BaseReferee, SeatView
from guesswho.game.state import GameState, Seat, Setup
from guesswho.solver.caveats import caveats
from guesswho.solver.duel.moves import Guess, Move, move_label
from guesswho.teach import narration
from guesswho.tui.narration import chance_bar, last_move_line, short_name, status_line
from guesswho.tui.palette import GOLD, GREY, RED, SKY
from guesswho.tui.screens.help import QUESTION_HELP, HelpScreen, help_section
from guesswho.tui.screens.page import HELP_AND_LEAVE, Page
from guesswho.tui.widgets.card_table import ZOOM, CardTable
from guesswho.tui.widgets.controls import Button
from guesswho.tui.widgets.grid import CardGrid
from guesswho.tui.widgets.lists import Trail
from guesswho.tui.widgets.question_box import GUESSING_HINT, QuestionBox
from guesswho.tui.widgets.scenery import Curtain, Finale
from guesswho.tui.worker import SECONDS_TO_THINK

# Enter is ignored for this long after a game ends, so that one press too many does not dismiss
# the result before it has been seen.
_MIN_SECONDS_OF_ENDING = 0.4

_BACK = Button("esc", "Back", "back")
_YES_OR_NO = (Button("y", "Yes", "answer(True)"), Button("n", "No", "answer(False)"))
_PROMPT_BUTTONS = {
    Phase.CONFIRMING: _YES_OR_NO,
    Phase.FLIPPING: (Button("h", "Help me", "clue"), Button("f", "Do it", "flip_the_rest")),
    Phase.PASSING: (Button("⏎", "End my turn", "pass"),),
    Phase.WAITING: (),
    Phase.ANSWERING: _YES_OR_NO,
}

# A screen action listed here is enabled when the controller allows any of its actions.
_CONTROLLER_ACTIONS = {
    "invite": {Action.SHOW_INVITATION},
    "lift": {Action.LIFT_CURTAIN},
    "take": {Action.CHOOSE_CARD},
    "draw": {Action.CHOOSE_CARD},
    "type": {Action.PLAY},
    "guess": {Action.PLAY},
    "hint": {Action.SHOW_HINT},
    "confirm": {Action.PLAY_HINT},
    "back": {Action.CANCEL, Action.PLAY},
    "answer": {Action.ANSWER, Action.CONFIRM_GUESS},
    "flip": {Action.FLIP},
    "clue": {Action.FLIP},
    "flip_the_rest": {Action.FLIP_THE_REST},
    "pass": {Action.END_TURN},
    "undo": {Action.UNDO},
    "again": {Action.NEXT_GAME},
}


class PlayScreen(Page):
    """The screen on which a duel is played. It shows one player's view of a referee's game."""

    BINDINGS: ClassVar[list[BindingType]] = [
        ZOOM,
        Binding("c", "copy", "Copy the command"),
        # Enter ends a turn, so it must not also lift the curtain: one press too many would show
        # the other player's card.
        Binding("space", "lift", "Show my cards"),
        Binding("enter", "take", "Take this card", key_display="⏎"),
        Binding("d", "draw", "Draw at random"),
        Binding("y", "answer(True)", "Yes"),
        Binding("n", "answer(False)", "No"),
        Binding("enter", "confirm", "Play it", key_display="⏎"),
        Binding("space,enter", "flip", "Flip", key_display="space"),
        Binding("h", "clue", "Show me one"),
        Binding("f", "flip_the_rest", "Flip them for me"),
        Binding("enter", "pass", "End my turn", key_display="⏎"),
        Binding("enter", "again", "Next game", key_display="⏎"),
        Binding("r", "review", "Review"),
        Binding("slash", "type", "Type", priority=True),
        Binding("g", "guess", "Guess"),
        Binding("enter", "guess", "Guess this card", show=False),
        Binding("h", "hint", "Hint"),
        Binding("u", "undo", "Undo"),
        Binding("b", "bar", "Bar"),
        Binding("i", "invite", "Invitation"),
        Binding("escape", "back", "Back", show=False),
        *HELP_AND_LEAVE,
    ]

    class ReviewRequested(Message):
        """Asks the app to open the review of a finished game.

        The play screen cannot open it directly, because the review screen depends on the play
        screen to let a move be tried again.
        """

        def __init__(self, game: GameState, text_cards: bool) -> None:
            super().__init__()
            self.game, self.text_cards = game, text_cards

    def __init__(self, referee: BaseReferee, text_cards: bool = False) -> None:
        super().__init__()
        self.referee = referee
        self.controller = DuelController(referee)
        self.table = CardTable(self, self.setup.board, text_cards)
        self.box = QuestionBox(
            self.table,
            lambda question: self._play(self.view.move_for(question)),
            check=self._check_question,
            on_preview=self._keep_news_in_view,
            may_negate=self._may_negate,
            browsing_hint=GUESSING_HINT,
        )
        self.trail = Trail("")
        self.curtain = Curtain()
        self.finale = Finale(self.table.deck)
        self.box.picker.shows_counts = self._shows_chance = not self.setup.simple
        self._text_cards = text_cards
        self._news: Content | None = None  # The opponent's move, shown until a key is pressed.
        self._has_just_said_no = False
        self._ended_at = 0.0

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
        yield from self.table.compose([self.box.prompt, self.box, self.trail], [self.box.entry])
        yield self.curtain
        yield self.finale

    def on_mount(self) -> None:
        self.controller.on_change = self._redraw
        self.referee.on_change = partial(self.call_later, self.controller.refresh)
        self.run_worker(self.referee.run_connection())
        if not self.setup.simple and (warnings := caveats(self.setup.board, duel=True)):
            self.notify(" ".join(warnings), severity="warning", timeout=10, markup=False)
        self.controller.start()

    # Keys and clicks

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        """Return whether a key's action is enabled, and so listed in the key bar."""
        if action in _CONTROLLER_ACTIONS:
            return not _CONTROLLER_ACTIONS[action].isdisjoint(self.controller.allowed_actions)
        is_enabled = {
            "copy": self.phase is Phase.INVITING,
            "zoom": self.phase in PHASES_IN_PLAY or self.phase is Phase.CHOOSING,
            "bar": self.phase in PHASES_IN_PLAY and not self.setup.simple,
            "review": self.phase is Phase.OVER,
        }
        return is_enabled.get(action, True)

    def on_key(self, event: events.Key) -> None:
        self._news = None
        self._has_just_said_no &= event.key == "n"

    def on_mouse_down(self) -> None:
        self._news, self._has_just_said_no = None, False

    def action_invite(self) -> None:
        self._act(self.controller.show_invitation)

    def action_copy(self) -> None:
        self.app.copy_to_clipboard(self.referee.invitations[0])
        self.notify("Copied, if your terminal allows it. If not, hold Shift and select it.")

    def action_lift(self) -> None:
        self._act(self.controller.lift_curtain)

    def action_take(self) -> None:
        self._act(self.controller.choose_card, self.table.grid.cursor)

    def action_draw(self) -> None:
        self._act(self.controller.choose_card, None)

    def action_type(self) -> None:
        """Move the focus to the line in which a question is typed."""
        # This key's binding has priority, so `on_key` never sees it.
        self._news, self._has_just_said_no = None, False
        self.box.focus_line()

    def action_guess(self) -> None:
        """Guess the last card or the one under the cursor, or else move the focus to the cards."""
        grid = self.table.grid
        if grid.standing.bit_count() == 1:
            self._play(Guess(first_member(grid.standing)))
        elif grid.has_focus:
            self._play(Guess(grid.cursor))
        else:
            self.set_focus(grid)

    def action_hint(self) -> None:
        self._act(self.controller.show_hint)

    def action_confirm(self) -> None:
        self._act(self.controller.play_hint)

    def action_back(self) -> None:
        """Clear the question being built, or close a hint, a confirmation or the invitation."""
        if self.phase is Phase.ASKING:
            self.box.action_clear()
        else:
            self._act(self.controller.cancel)

    def action_answer(self, said_yes: bool) -> None:
        """Answer the computer's question, or else confirm or cancel the player's own guess."""
        self._has_just_said_no = not said_yes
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

    def action_clue(self) -> None:
        """Point to one of the cards that still have to be flipped down."""
        if flipping := self.controller.flipping:
            card = first_member(flipping.to_flip)
            self.table.grid.move_cursor_to(card)
            self.table.detail.show(card)
            self.table.say(narration.flipping_clue(self.setup, flipping.turn, card))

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

    def action_bar(self) -> None:
        """Hide or show the bar that gives the player's chance of winning."""
        self._shows_chance = not self._shows_chance
        self._draw_heading()

    def action_zoom(self) -> None:
        self.table.zoom()

    def action_help(self) -> None:
        self.app.push_screen(HelpScreen(_help_text(self.setup)))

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
        """Call one of the controller's actions, and return whether it was accepted.

        A refusal is shown on the message line, in a gentler colour in the simple mode.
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
        """Show the opponent's last move again, after a preview has overwritten the message."""
        if self._news:
            self.table.say(self._news)

    def _may_negate(self) -> bool:
        """Return whether the N key may put "not" into the question being built.

        The same key answers no, so a press straight after that answer is taken for an accident.
        """
        if self._has_just_said_no:
            self.table.say(Content.styled("You have answered. Now it is your turn to ask.", GREY))
            return False
        return not self.setup.simple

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
                self._draw_phase()
            case Change.CARDS:
                self.table.grid.show(controller.face_up, by_hand=True)
            case Change.ANALYSIS:
                self._draw_heading()
                if self.phase is Phase.HINTING:
                    self._draw_phase()
                self.release_frame()
            case Change.BOT_ERROR:
                self._draw_phase()
                remedy = "Mend the bot, and carry on with play --resume. Or undo your move."
                self.table.show_error(remedy)
                self.release_frame()
            case Change.CONNECTION:
                self._draw_connection()
            case Change.WARNINGS:
                self.warn(*controller.latest_warnings)

    def _start_jobs(self) -> None:
        """Run the controller's background work for the current step."""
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
        self._news = None
        if phase is Phase.ASKING and not self.setup.has_bot:
            self._news = last_move_line(view) + Content.styled(" Your turn.", "bold")
        if phase in PHASES_IN_PLAY or phase is Phase.CHOOSING:
            self._draw_table()
        self._draw_phase()
        if phase is Phase.CHOOSING:
            table.say(narration.rules(self.setup))
        elif phase is Phase.FLIPPING:
            table.detail.show(table.grid.cursor)
            table.say("Click a card, or move to it with the arrows and press Space.")
        elif phase in (Phase.WAITING, Phase.PASSING):
            table.say("" if view.choosing else last_move_line(view))

    def _draw_phase(self) -> None:
        """Draw the question box, prompt, curtain or ending that belongs to the current phase."""
        phase, was_over = self.phase, self.has_class("-over")
        is_curtained = phase in (Phase.INVITING, Phase.CURTAINED)
        self.set_class(is_curtained, "-curtained")
        self.set_class(phase is Phase.OVER, "-over")
        if phase is Phase.ASKING:
            joins = self.setup.vocabulary_kind is not VocabularyKind.SINGLE
            self.box.open(self.setup.vocabulary, self.view.standing, joins)
        else:
            self.box.close()
        if is_curtained or phase is Phase.OVER:
            self.set_focus(None)
        self.refresh_bindings()

        match phase:
            case Phase.ASKING:
                pass
            case Phase.INVITING:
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
        title = Content(f"› you  ‹ {opponent}")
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
        view, aside = self.view, None
        if self.controller.connection_problem:
            away = f"{short_name(self.setup, view.seat.other)} is away"
            aside = Content.styled(away, f"bold {RED}")
        elif self._shows_chance and not (view.choosing or view.finished):
            aside = chance_bar(self.controller.chance)
        if view.card is None:
            status = Content(narration.introduction(view))
        else:
            status = status_line(view, is_wide=self.app.size.width >= 100)
        self.table.show_heading(status, aside)

    def _draw_prompt(self) -> None:
        """Fill the side panel's prompt, and light the cards of a hinted or unconfirmed move."""
        controller, prompt = self.controller, self.box.prompt
        if self.phase is Phase.CHOOSING:
            buttons = (Button("⏎", "Take", "take"), Button("d", "Draw", "draw"))
            how = "Move with the arrows, or let luck draw it."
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
            buttons=[copy] if self.referee.is_waiting_for_guest else [copy, _BACK],
        )

    def _draw_curtain(self) -> None:
        """Hide the table, and behind the curtain lay out the cards of the player who is next."""
        view, grid = self.view, self.table.grid
        whose = narration.possessive(self.setup, view.seat)
        grid.show(view.standing)
        # The cursor could otherwise still be on the card that the other player chose.
        grid.move_cursor_to(first_member(view.standing))
        self.curtain.show(
            f"{whose} turn to choose a card" if view.card is None else f"{whose} turn",
            last_move_line(view) if view.turns else "",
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
    intro = "Find your opponent's card before they find yours. The game is saved after every move."
    keys = {
        "g": "guess: move to a card, and press Enter",
        "z": "the card under the cursor, large, with all its traits",
    }
    if setup.has_bot:
        keys |= {"y n": "answer the computer", "u": "undo your last move"}
    if len(setup.local_seats) > 1:
        keys |= {"Enter": "end your turn; the next player presses Space"}
    if setup.hosting:
        keys |= {"i": "the command to join with, while your friend is away"}
    if setup.simple:
        keys = {"↑ ↓ Enter": "pick a question and ask it", **keys, "h": "a hint"}
        keys |= {"Space": "flip a card down; a click does too", "f": "flip them all for me"}
        return help_section("Play", intro, keys)
    intro += (
        " The top line counts the cards that each of you has standing. The bar is your chance if"
        " both play their best from here; ~ marks an estimate."
    )
    keys |= {
        "h": "a hint: the move most likely to win, and why",
        "b": "hide or show the bar",
        "Tab": "go between the questions, the cards and the trail",
    }
    return help_section("Play", intro, keys) + QUESTION_HELP
