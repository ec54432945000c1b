"""A duel. The screen draws one seat's view, and sends that seat's moves to a referee."""

import math
from collections.abc import Callable
from functools import partial
from time import monotonic
from typing import ClassVar

from textual import events, on
from textual.binding import BindingType
from textual.content import Content

from guesswho.board.question import Question, Split
from guesswho.board.sets import first_member
from guesswho.errors import GuessWhoError, IllegalMoveError
from guesswho.game.referee import AnyReferee, Referee, SeatView
from guesswho.game.state import Seat
from guesswho.solver.budget import Budget
from guesswho.solver.caveats import caveats
from guesswho.solver.duel.advice import Advice
from guesswho.solver.duel.moves import Guess, Move, WinChance, move_brief, move_sentence
from guesswho.teach.advice import explain_advice
from guesswho.tui import narration
from guesswho.tui.narration import called
from guesswho.tui.palette import GOLD, GREY, RED
from guesswho.tui.screens.help import HelpScreen
from guesswho.tui.screens.play.duel_table import BACK, DuelTable
from guesswho.tui.screens.play.flipping import Flipping
from guesswho.tui.screens.play.phases import KEYS, PHASES_OF, Phase, help_for
from guesswho.tui.widgets.grid import CardGrid
from guesswho.tui.widgets.prompt import Button

_YES_OR_NO = (Button("y", "Yes", "answer(True)"), Button("n", "No", "answer(False)"))
_SECONDS_OF_ENDING = 0.4  # in which a second Enter is a slip, and does not sweep the ending away


class PlayScreen(DuelTable):
    BINDINGS: ClassVar[list[BindingType]] = KEYS

    def __init__(self, referee: AnyReferee, text_cards: bool = False) -> None:
        super().__init__(referee.view(referee.setup.local_seats[0]), text_cards)
        self.referee, self._text_cards = referee, text_cards
        self.pending: Move | None = None  # a hint, or a guess to be confirmed
        self._is_seated = not self.is_shared  # whether the view's owner is at the keyboard
        self._flipping: Flipping | None = None
        self._advice: Advice | None = None
        self._has_just_said_no, self._ended_at, self._warnings_shown = False, 0.0, 0

    def on_mount(self) -> None:
        self.referee.on_change = partial(self.call_later, self._catch_up)
        self.run_worker(self.referee.keep_in_touch())
        if not self.setup.simple and (doubts := caveats(self.board, duel=True)):
            self.notify(" ".join(doubts), severity="warning", timeout=10, markup=False)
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

    def action_negate(self) -> None:
        if self._has_just_said_no:  # the same key, pressed once too often
            self.say(Content.styled("You have answered. Now it is your turn to ask.", GREY))
        elif not self.setup.simple:
            super().action_negate()

    # Keys and clicks

    def on_key(self, event: events.Key) -> None:
        self.news = None
        self._has_just_said_no &= event.key == "n"

    def on_mouse_down(self) -> None:
        self.news, self._has_just_said_no = None, False

    def action_help(self) -> None:
        self.app.push_screen(HelpScreen(help_for(self.setup)))

    def action_take(self) -> None:
        self._send(self.referee.choose, self.view.seat, self.grid.cursor)

    def action_draw(self) -> None:
        self._send(self.referee.choose, self.view.seat, None)

    def action_type(self) -> None:
        self.news, self._has_just_said_no = None, False
        super().action_type()

    def action_guess(self) -> None:
        if self.grid.standing.bit_count() == 1:
            self._attempt(Guess(first_member(self.grid.standing)))
        elif self.grid.has_focus:
            self._attempt(Guess(self.grid.cursor))
        else:
            self.set_focus(self.grid)

    def action_hint(self) -> None:
        self.enter(Phase.HINTING)
        if not self._advice:
            self.pending = None
            self.prompt.show("Hint", "Thinking…", replies=[BACK])
            return
        self.pending, chance = self._advice.move, self._advice.chance
        if self.setup.simple:
            words = "Try this:", move_sentence(self.board, self.pending)
        else:
            lead = f"{move_brief(self.board, self.pending)}: wins {chance.percent}"
            words = lead, explain_advice(self._advice)
        self.prompt.show("Hint", *words, (Button("⏎", "Play it", "confirm"), BACK))
        self.point_out(self.pending)

    def action_confirm(self) -> None:
        if self.pending:
            self._attempt(self.pending)

    def action_back(self) -> None:
        if self.phase is Phase.INVITING:
            self._go_on()
        else:
            self.enter(Phase.ASKING)

    def action_answer(self, said_yes: bool) -> None:
        self._has_just_said_no = not said_yes
        if self.phase is Phase.ANSWERING and isinstance(self.referee, Referee):
            self.show_own_card()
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
        self.show_invitation(self.referee.invitations, can_go_back=not self.referee.awaits_guest)

    def action_copy(self) -> None:
        self.app.copy_to_clipboard(self.referee.invitations[0])
        self.notify("Copied, if your terminal allows it. If not, hold Shift and select it.")

    def action_bar(self) -> None:
        self.shows_bar = not self.shows_bar
        self.show_heading(self.chance)

    def action_again(self) -> None:
        if self.app.animation_level == "none" or monotonic() > self._ended_at + _SECONDS_OF_ENDING:
            self._send(self.referee.next_game, self.view.seat)

    def action_review(self) -> None:
        from guesswho.tui.screens.improving.review import ReviewScreen

        if self.view.finished:
            self.app.push_screen(ReviewScreen(self.view.finished, self._text_cards))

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
        self.enter(Phase.CONFIRMING)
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
        self.view = view
        for turn in view.turns[len(before.turns) :] if self.setup.simple else ():
            if turn.seat is view.seat and isinstance(turn.move, Split):
                self._flipping = Flipping(self.board, turn, before.standing)
        # Until the host replies there is nothing new to draw, and the other's choice is no matter.
        if not (view.in_transit or (self.phase is Phase.CHOOSING and view.card is None)):
            self._go_on()

    def _pass_on_warnings(self) -> None:
        referee = self.referee
        self.warn(*referee.warnings[self._warnings_shown :])
        self._warnings_shown = len(referee.warnings)
        if referee.trouble != self.trouble:
            self.trouble = referee.trouble
            if self.phase is Phase.WAITING:
                self._go_on()
            if self.trouble:
                self.complain(self.trouble)
            else:
                self.say(f"{called(self.setup, self.view.seat.other)} is back.")
            self.show_heading(self.chance)
            self.refresh_bindings()

    def _go_on(self) -> None:
        """Show the seat's view, and start whatever comes next in it."""
        view = self.view
        self.thinker.forget()
        self._advice = self.news = None
        if self.referee.awaits_guest:
            self.action_invite()
        elif view.finished:
            self._flipping, self._is_seated = None, not self.is_shared
            self._ended_at = self._ended_at if self.phase is Phase.OVER else monotonic()
            self.show_ending(view.finished)
        elif not self._is_seated or (self.is_shared and not view.turns and not _is_due(view)):
            self.view = next(filter(_is_due, map(self.referee.view, Seat)))
            self._is_seated = False
            self.show_curtain()
        elif view.card is None:
            self.show_choice()
            self._let_bots_prepare()
        else:
            self.show_table(self._flipping.standing if self._flipping else view.standing)
            self._take_the_turn()

    def _take_the_turn(self) -> None:
        view, other = self.view, called(self.setup, self.view.seat.other)
        if flipping := self._flipping:
            replies = (Button("h", "Help me", "clue"), Button("f", "Do it", "flip_the_rest"))
            answered = narration.asked_and_answered(view, flipping.turn)
            self.show_prompt(Phase.FLIPPING, "Flip your cards", answered, flipping.task, replies)
            self.detail.show(self.grid.cursor)
            self.say("Click a card, or move to it with the arrows and press Space.")
        elif view.choosing:
            self.show_prompt(Phase.WAITING, other, self._unless_away("Choosing a card…"))
            self.say("")
        elif move := view.asked:
            title = f"{other} {'guesses' if isinstance(move, Guess) else 'asks'}"
            reminder = narration.reminder(view, move, self.deck.shows)
            sentence = move_sentence(self.board, move)
            self.show_prompt(Phase.ANSWERING, title, sentence, reminder, _YES_OR_NO)
            self._weigh_the_wait()
        elif _is_due(view):
            if not self.setup.has_bot:
                self.news = narration.last_move(view) + Content.styled(" Your turn.", "bold")
            self.enter(Phase.ASKING)
            self.thinker.think(partial(self.referee.adviser.advice, view.position), self._advised)
            self._let_bots_prepare()
        else:
            self._wait_for(other)

    def _wait_for(self, other: str) -> None:
        view, referee = self.view, self.referee
        if self.is_shared:
            answered = narration.asked_and_answered(view, view.turns[-1])
            replies = [Button("⏎", "End my turn", "pass")]
            self.show_prompt(Phase.PASSING, "The answer", answered, f"{other} is next.", replies)
        else:
            self.show_prompt(Phase.WAITING, other, self._unless_away("Thinking…"))
        self.say(narration.last_move(view))
        if isinstance(referee, Referee) and (thought := referee.bots_thought()):
            self.hold_the_frame()  # a bot mostly replies at once
            self.thinker.think(partial(_or_its_error, thought), partial(self._be_asked, referee))
        else:
            self._weigh_the_wait()

    def _unless_away(self, doing: str) -> str:
        return "Not connected." if self.trouble else doing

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

    def _weighed(self, chance: WinChance) -> None:
        self.show_heading(chance)
        self.release_the_frame()

    def _let_bots_prepare(self) -> None:
        if isinstance(self.referee, Referee) and self.referee.bots:
            self.thinker.think(self.referee.prepare, lambda _: None, seconds=math.inf)

    def _advised(self, advice: Advice) -> None:
        self._advice = advice
        self.show_heading(advice.chance)
        if self.phase is Phase.HINTING:
            self.action_hint()


def _is_due(view: SeatView) -> bool:
    """Whether this seat is the one to act. At one keyboard, the first seat chooses first."""
    choosing = [seat for seat in Seat if seat in view.choosing]
    return view.seat is (choosing[0] if choosing else view.to_move)


def _or_its_error(thought: Callable[[Budget], Move], budget: Budget) -> Move | GuessWhoError:
    try:
        return thought(budget)
    except GuessWhoError as error:
        return error
