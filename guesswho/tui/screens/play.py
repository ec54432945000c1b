"""A duel. The screen draws one seat's view, and sends that seat's moves to a referee."""

import math
from collections.abc import Callable, Sequence
from functools import partial
from time import monotonic
from typing import ClassVar

from textual import events, on
from textual.app import ComposeResult
from textual.binding import BindingType
from textual.content import Content

from guesswho.board.questions.question import Question, Split
from guesswho.board.questions.vocabulary import Level
from guesswho.board.sets import first
from guesswho.errors import GuessWhoError, IllegalMoveError
from guesswho.game.referee import AnyReferee, Referee
from guesswho.game.seat_view import SeatView
from guesswho.game.state import Game, Seat
from guesswho.solver.budget import Budget
from guesswho.solver.caveats import caveats
from guesswho.solver.duel.advice import Advice
from guesswho.solver.duel.moves import Chance, Guess, Move, move_brief, move_sentence
from guesswho.teach.reasons import why
from guesswho.tui import narration
from guesswho.tui.flipping import Flipping
from guesswho.tui.narration import called, whose
from guesswho.tui.palette import GOLD, GREY, RED, SKY
from guesswho.tui.screens.asking import AskingPage
from guesswho.tui.screens.help import HelpScreen
from guesswho.tui.screens.play_keys import KEYS, PHASES_OF, Phase, help_for
from guesswho.tui.widgets.curtain import Curtain
from guesswho.tui.widgets.finale import Finale
from guesswho.tui.widgets.grid import CardGrid
from guesswho.tui.widgets.prompt import Button

_YES_OR_NO = (Button("y", "Yes", "answer(True)"), Button("n", "No", "answer(False)"))
_BACK = Button("esc", "Back", "back")
_SECONDS_OF_ENDING = 0.4  # in which a second Enter is a slip, and does not sweep the ending away


class PlayScreen(AskingPage):
    BINDINGS: ClassVar[list[BindingType]] = KEYS

    def __init__(self, referee: AnyReferee, text_cards: bool = False) -> None:
        super().__init__(referee.setup.board, text_cards, "")
        self.referee, self.setup, self._text_cards = referee, referee.setup, text_cards
        self.view = referee.view(self.setup.local_seats[0])
        self.phase = Phase.WAITING
        self.pending: Move | None = None  # a hint, or a guess to be confirmed
        self.curtain, self.finale = Curtain(), Finale(self.deck)
        self.picker.shows_counts = self._shows_bar = not self.setup.simple
        self._is_shared = len(self.setup.local_seats) > 1
        self._is_seated = not self._is_shared  # whether the view's owner is at the keyboard
        self._flipping: Flipping | None = None
        self._advice: Advice | None = None
        self._chance: Chance | None = None
        self._news: Content | None = None  # the other's move, shown until a key is pressed
        self._has_just_said_no, self._ended_at = False, 0.0
        self._trouble, self._warnings_shown = "", 0

    @property
    def game(self) -> Game:
        assert isinstance(self.referee, Referee)
        return self.referee.game

    def compose_page(self) -> ComposeResult:
        yield from super().compose_page()
        yield self.curtain
        yield self.finale

    def on_mount(self) -> None:
        self.referee.on_change = partial(self.call_later, self._catch_up)
        self.run_worker(self.referee.keep_in_touch())
        for caveat in () if self.setup.simple else caveats(self.board, duel=True):
            self.notify(caveat, severity="warning", markup=False)
        self._go_on()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        referee = self.referee
        applies = {
            "undo": self.setup.has_bot or self.phase is Phase.CONFIRMING,
            "bar": not self.setup.simple,
            "invite": bool(referee.invitations and referee.trouble),
        }
        return self.phase in PHASES_OF.get(action, Phase) and applies.get(action, True)

    # What the question builder asks of us

    def check_question(self, question: Question) -> None:
        self.view.check(self.view.move_for(question))

    def take_question(self, question: Question) -> None:
        self._attempt(self.view.move_for(question))

    def while_browsing(self) -> None:
        self.say("Enter guesses the framed card. Esc goes back to the questions.")

    def point_out(self, move: Move | None) -> None:
        super().point_out(move)
        if self._news:
            self.say(self._news)

    def action_negate(self) -> None:
        if self._has_just_said_no:  # the same key, pressed once too often
            self.say(Content.styled("You have answered. Now it is your turn to ask.", GREY))
        elif not self.setup.simple:
            super().action_negate()

    # Keys and clicks

    def on_key(self, event: events.Key) -> None:
        self._news = None
        self._has_just_said_no &= event.key == "n"

    def on_mouse_down(self) -> None:
        self._news, self._has_just_said_no = None, False

    def action_help(self) -> None:
        self.app.push_screen(HelpScreen(help_for(self.setup)))

    def action_take(self) -> None:
        self._send(self.referee.choose, self.view.seat, self.grid.cursor)

    def action_draw(self) -> None:
        self._send(self.referee.choose, self.view.seat, None)

    def action_type(self) -> None:
        self._news, self._has_just_said_no = None, False
        super().action_type()

    def action_guess(self) -> None:
        if self.grid.standing.bit_count() == 1:
            self._attempt(Guess(first(self.grid.standing)))
        elif self.grid.has_focus:
            self._attempt(Guess(self.grid.cursor))
        else:
            self.set_focus(self.grid)

    def action_hint(self) -> None:
        self._enter(Phase.HINTING)
        if not self._advice:
            self.pending = None
            self.prompt.show("Hint", "Thinking…", replies=[_BACK])
            return
        self.pending, chance = self._advice.move, self._advice.chance
        if self.setup.simple:
            words = "Try this:", move_sentence(self.board, self.pending)
        else:
            lead = f"{move_brief(self.board, self.pending)}: wins {chance.percent}"
            words = lead, why(self._advice)
        self.prompt.show("Hint", *words, (Button("⏎", "Play it", "confirm"), _BACK))
        self.point_out(self.pending)

    def action_confirm(self) -> None:
        if self.pending:
            self._attempt(self.pending)

    def action_back(self) -> None:
        if self.phase is Phase.INVITING:
            self._go_on()
        else:
            self._enter(Phase.ASKING)

    def action_answer(self, said_yes: bool) -> None:
        self._has_just_said_no = not said_yes
        if self.phase is Phase.ANSWERING and isinstance(self.referee, Referee):
            self._show_own_card()
            self._send(self.referee.answer, said_yes)
        elif said_yes and self.pending:
            self._send(self.referee.play, self.view.seat, self.pending)
        else:
            self.action_back()

    def action_undo(self) -> None:
        if self.phase in (Phase.CONFIRMING, Phase.HINTING):  # the last thing done was not a move
            self.action_back()
        elif isinstance(self.referee, Referee):
            self._flipping = None
            self._send(self.referee.undo, self.view.seat)

    def action_flip(self) -> None:
        if not (flipping := self._flipping):
            return
        try:
            self.say(flipping.flip(self.grid.cursor))
        except IllegalMoveError as slip:
            self.say(Content.styled(str(slip), GOLD))
        self.grid.show(flipping.standing, by_hand=True)
        if not flipping.to_flip:
            self.action_flip_the_rest()
            self.say("Well done! All the right cards are down.")

    def action_clue(self) -> None:
        if self._flipping:
            card, words = self._flipping.clue()
            self.grid.point_at(card)
            self.detail.show(card)
            self.say(words)

    def action_flip_the_rest(self) -> None:
        self._flipping = None
        self._go_on()

    def action_pass(self) -> None:
        self._is_seated = False
        self._go_on()

    def action_lift(self) -> None:
        self._is_seated = True
        self._go_on()

    def action_invite(self) -> None:
        command, *others = self.referee.invitations
        elsewhere = " or ".join(other.split()[2] for other in others[:4])
        self._enter(Phase.INVITING)
        self.curtain.show(
            "Waiting for your friend",
            "Send them this command. The game opens when they run it.",
            Content.styled(command, f"bold {SKY}"),
            elsewhere and Content.styled(f"If that address fails, try {elsewhere}.", GREY),
            replies=[Button("c", "Copy", "copy"), *[_BACK] * (not self.referee.awaits_guest)],
        )

    def action_copy(self) -> None:
        self.app.copy_to_clipboard(self.referee.invitations[0])
        self.notify("Copied, if your terminal allows it. If not, hold Shift and select it.")

    def action_bar(self) -> None:
        self._shows_bar = not self._shows_bar
        self._show_heading(self._chance)

    def action_again(self) -> None:
        if self.app.animation_level == "none" or monotonic() > self._ended_at + _SECONDS_OF_ENDING:
            self._send(self.referee.next_game, self.view.seat)

    def action_review(self) -> None:
        from guesswho.tui.screens.review import ReviewScreen

        if self.view.finished:
            self.app.push_screen(ReviewScreen(self.view.finished))

    @on(CardGrid.Clicked)
    def _flip_the_clicked_card(self) -> None:
        self.action_flip()

    @on(CardGrid.Chosen)
    def _act_on_the_framed_card(self) -> None:
        if self.phase is Phase.CHOOSING:
            self.action_take()
        elif self.phase is Phase.ASKING:
            self._attempt(Guess(self.grid.cursor))

    # To the referee, and back

    def _attempt(self, move: Move) -> None:
        try:
            self.view.check(move)
        except IllegalMoveError as error:
            self.complain(error)
            return
        if isinstance(move, Split) or not self.setup.rules.wrong_guess_loses:
            self._send(self.referee.play, self.view.seat, move)
            return
        self.pending = move
        self._enter(Phase.CONFIRMING)
        lead = f"Guess {self.board.names[move.character]}?"
        self.prompt.show("Are you sure?", lead, narration.stakes(self.view), _YES_OR_NO)
        self.point_out(move)

    def _send(self, request: Callable[..., None], *arguments: object) -> None:
        try:
            request(*arguments)
        except IllegalMoveError as error:
            self.say(Content.styled(str(error), GOLD if self.setup.simple else RED))
        else:
            self._catch_up()

    def _catch_up(self) -> None:
        """Whatever has changed at the referee, from this keyboard or from elsewhere."""
        before, view = self.view, self.referee.view(self.view.seat)
        self._pass_on_warnings()
        if view == before and (self.phase is not Phase.INVITING or self.referee.trouble):
            return
        self.view, self.setup = view, view.setup
        for turn in view.turns[len(before.turns) :] if self.setup.simple else ():
            if turn.seat is view.seat and isinstance(turn.move, Split):
                self._flipping = Flipping(self.board, turn, before.standing)
        # Until the host replies there is nothing new to draw, and the other's choice is no matter.
        if not (view.in_transit or (self.phase is Phase.CHOOSING and view.card is None)):
            self._go_on()

    def _pass_on_warnings(self) -> None:
        referee = self.referee
        for words in referee.warnings[self._warnings_shown :]:
            self.notify(words, severity="warning", timeout=10, markup=False)
        self._warnings_shown = len(referee.warnings)
        if referee.trouble != self._trouble:
            self._trouble = referee.trouble
            self.app.clear_notifications()
            back = f"{called(self.setup, self.view.seat.other)} is back."
            self.notify(referee.trouble or back, markup=False)
            self.say("")
            self._show_heading(self._chance)
            self.refresh_bindings()

    def _go_on(self) -> None:
        """Show the seat's view, and start whatever comes next in it."""
        view = self.view
        self.thinker.forget()
        self._advice = self._news = None
        if self.referee.awaits_guest:
            self.action_invite()
        elif view.finished:
            self._end(view.finished)
        elif not self._is_seated or (self._is_shared and not view.turns and not _is_due(view)):
            self._draw_the_curtain()
        elif view.card is None:
            self._choose_a_card()
        else:
            self._show_the_table()
            self._take_the_turn()

    def _take_the_turn(self) -> None:
        view, other = self.view, called(self.setup, self.view.seat.other)
        if flipping := self._flipping:
            replies = (Button("h", "Help me", "clue"), Button("f", "Do it", "flip_the_rest"))
            answered = narration.asked_and_answered(view, flipping.turn)
            self._prompt(Phase.FLIPPING, "Flip your cards", answered, flipping.task, replies)
            self.detail.show(self.grid.cursor)
            self.say("Click a card, or move to it with the arrows and press Space.")
        elif view.choosing:
            self._prompt(Phase.WAITING, other, "Choosing a card…")
            self.say("")
        elif move := view.asked:
            title = f"{other} {'guesses' if isinstance(move, Guess) else 'asks'}"
            reminder = narration.reminder(view, move, self.deck.shows)
            sentence = move_sentence(self.board, move)
            self._prompt(Phase.ANSWERING, title, sentence, reminder, _YES_OR_NO)
            self._weigh_the_wait()
        elif _is_due(view):
            if not self.setup.has_bot:
                self._news = narration.last_move(view) + Content.styled(" Your turn.", "bold")
            self._enter(Phase.ASKING)
            self.thinker.think(partial(self.referee.adviser.advice, view.position), self._advised)
            self._let_bots_prepare()
        else:
            self._wait_for(other)

    def _wait_for(self, other: str) -> None:
        view, referee = self.view, self.referee
        if self._is_shared:
            answered = narration.asked_and_answered(view, view.turns[-1])
            replies = [Button("⏎", "End my turn", "pass")]
            self._prompt(Phase.PASSING, "The answer", answered, f"{other} is next.", replies)
        else:
            self._prompt(Phase.WAITING, other, "Thinking…")
        self.say(narration.last_move(view))
        if isinstance(referee, Referee) and (thought := referee.bots_thought()):
            self.hold_the_frame()  # a bot mostly replies at once
            self.thinker.think(partial(_or_its_error, thought), partial(self._be_asked, referee))
        else:
            self._weigh_the_wait()

    def _be_asked(self, referee: Referee, move: Move | GuessWhoError) -> None:
        if isinstance(move, GuessWhoError):
            self.prompt.show("The bot failed", "", str(move))
            self.complain("Mend the bot, and carry on with play --resume. Or undo your move.")
            self.release_the_frame()
        else:
            self._send(referee.ask, move)

    def _weigh_the_wait(self) -> None:
        if self.setup.simple:
            self.release_the_frame()
        else:
            weigh = partial(self.referee.adviser.chance_while_waiting, self.view.position)
            self.thinker.think(weigh, self._weighed)

    def _weighed(self, chance: Chance) -> None:
        self._show_heading(chance)
        self.release_the_frame()

    def _let_bots_prepare(self) -> None:
        if isinstance(self.referee, Referee) and self.referee.bots:
            self.thinker.think(self.referee.prepare, lambda _: None, seconds=math.inf)

    def _advised(self, advice: Advice) -> None:
        self._advice = advice
        self._show_heading(advice.chance)
        if self.phase is Phase.HINTING:
            self.action_hint()

    # Drawing

    def _enter(self, phase: Phase) -> None:
        was_asking, self.phase = self.phase is Phase.ASKING, phase
        covers = {Phase.INVITING: "-curtained", Phase.CURTAINED: "-curtained", Phase.OVER: "-over"}
        for cover in ("-curtained", "-over"):
            self.set_class(covers.get(phase) == cover, cover)
        if phase is Phase.ASKING:
            vocabulary = self.setup.vocabulary
            self.open_builder(vocabulary, self.view.standing, vocabulary.level is not Level.SINGLE)
        elif was_asking or not self.prompt.display or self.line.visible or self.grid.lit:
            self.close_builder()
        if phase is not Phase.ASKING:
            self.set_focus(None if phase in covers else self.grid)
        self.refresh_bindings()

    def _prompt(
        self, phase: Phase, title: str, lead: str, rest: str = "", replies: Sequence[Button] = ()
    ) -> None:
        self._enter(phase)
        self.prompt.show(title, lead, rest, replies)

    def _choose_a_card(self) -> None:
        self.grid.show(self.board.everyone)
        replies = (Button("⏎", "Take", "take"), Button("d", "Draw", "draw"))
        rest = "Move with the arrows, or let luck draw it."
        self._prompt(Phase.CHOOSING, "New game", "Choose your secret card.", rest, replies)
        self.detail.show(self.grid.cursor)
        self._show_the_trail()
        self._show_heading(None)
        self.say(narration.rules(self.setup))
        self._let_bots_prepare()

    def _show_the_table(self) -> None:
        self.grid.show(self._flipping.standing if self._flipping else self.view.standing)
        self._show_the_trail()
        self._show_own_card()
        self._show_heading(None)

    def _show_the_trail(self) -> None:
        view, seat = self.view, self.view.seat
        other = narration.short_name(self.setup, seat.other)
        self.trail.border_title = Content(
            f"› you  ‹ {other.lower() if view.setup.has_bot else other}"
        )
        self.trail.show(
            (mover is not seat, move_brief(self.board, move), "yes" if answer else "no")
            for mover, move, answer, _ in view.turns
        )

    def _show_own_card(self) -> None:
        if self.view.card is not None:
            self.detail.show(self.view.card, "is your card")

    def _show_heading(self, chance: Chance | None) -> None:
        view, self._chance = self.view, chance
        aside = None
        if self.referee.trouble:
            away = f"{narration.short_name(self.setup, view.seat.other)} is away"
            aside = Content.styled(away, f"bold {RED}")
        elif self._shows_bar and not (view.choosing or view.finished):
            aside = narration.chance_bar(chance)
        if view.card is None:
            self.head(narration.introduction(view), aside)
        else:
            self.head(narration.standings(view, is_wide=self.app.size.width >= 100), aside)

    def _draw_the_curtain(self) -> None:
        """Turn the table to whoever is next, out of sight."""
        view = self.view = next(filter(_is_due, map(self.referee.view, Seat)))
        self._is_seated = False
        self._enter(Phase.CURTAINED)
        self.grid.show(view.standing)
        self.grid.point_at(first(view.standing))  # it may have been on the other's card
        self.curtain.show(
            f"{whose(self.setup, view.seat)} turn{' to choose a card' * (view.card is None)}",
            narration.last_move(view) if view.turns else "",
            f"{called(self.setup, view.seat.other)}, look away!",
            replies=[Button("space", f"Show {whose(self.setup, view.seat)} cards", "lift")],
        )

    def _end(self, game: Game) -> None:
        view, setup = self.view, self.setup
        if self.phase is not Phase.OVER:
            self._flipping, self._is_seated, self._ended_at = None, not self._is_shared, monotonic()
            self._enter(Phase.OVER)
            self.finale.banner.show(narration.banner(game), game.winner in setup.local_seats)
        seats = tuple(Seat) if self._is_shared else (view.seat, view.seat.other)
        for card, seat in zip(self.finale.cards, seats, strict=True):
            card.show(game.cards[seat], f"{whose(setup, seat)} card", seat is game.winner)
        replies = (Button("⏎", "Next game", "again"), Button("r", "Review", "review"))
        self.finale.tell(*narration.outcome(game), replies)
        self._show_heading(None)
        self.say(narration.afterword(view, game))


def _is_due(view: SeatView) -> bool:
    """Whether this seat is the one to act. At one keyboard, the first seat chooses first."""
    choosing = [seat for seat in Seat if seat in view.choosing]
    return view.seat is (choosing[0] if choosing else view.to_move)


def _or_its_error(thought: Callable[[Budget], Move], budget: Budget) -> Move | GuessWhoError:
    try:
        return thought(budget)
    except GuessWhoError as error:
        return error
