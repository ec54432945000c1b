"""A duel against the computer."""

from enum import Enum, auto
from fractions import Fraction
from functools import partial
from typing import ClassVar

from textual import on
from textual.binding import Binding, BindingType
from textual.content import Content

from guesswho.board.questions.question import Question, Split
from guesswho.board.questions.vocabulary import Level
from guesswho.board.sets import first, only
from guesswho.errors import GuessWhoError, IllegalMoveError
from guesswho.game.bots import SUMMARIES
from guesswho.game.referee import Referee
from guesswho.game.state import Game
from guesswho.solver.budget import Budget
from guesswho.solver.duel.advice import Advice
from guesswho.solver.duel.moves import Chance, Guess, Move, move_brief, move_sentence
from guesswho.teach.reasons import why
from guesswho.tui import narration
from guesswho.tui.narration import COMPUTER, YOU
from guesswho.tui.screens.asking import AskingPage
from guesswho.tui.screens.help import QUESTIONS, section
from guesswho.tui.screens.page import HELP_AND_LEAVE
from guesswho.tui.widgets.grid import CardGrid
from guesswho.tui.widgets.prompt import Button


class Phase(Enum):
    CHOOSING = auto()
    ASKING = auto()
    HINTING = auto()
    CONFIRMING = auto()
    WAITING = auto()
    ANSWERING = auto()
    OVER = auto()


_PHASES_OF = {
    "take": {Phase.CHOOSING},
    "draw": {Phase.CHOOSING},
    "type": {Phase.ASKING},
    "guess": {Phase.ASKING},
    "hint": {Phase.ASKING},
    "confirm": {Phase.HINTING},
    "back": {Phase.ASKING, Phase.HINTING, Phase.CONFIRMING},
    "answer": {Phase.ANSWERING, Phase.CONFIRMING},
    "undo": set(Phase) - {Phase.CHOOSING, Phase.OVER},
    "bar": set(Phase) - {Phase.CHOOSING},
    "again": {Phase.OVER},
    "review": {Phase.OVER},
}
_YES_OR_NO = (Button("y", "Yes", "answer(True)"), Button("n", "No", "answer(False)"))


class PlayScreen(AskingPage):
    HELP = (
        section(
            "Play",
            "Find the computer's card before it finds yours. The top line counts the cards that "
            "each of you has standing. The bar is your chance if both play their best from here; "
            "~ marks an estimate. The game is saved after every move.",
            {
                "g": "guess: move to a card, and press Enter",
                "y n": "answer the computer",
                "h": "a hint: the move most likely to win, and why",
                "u": "undo your last move",
                "b": "hide or show the bar",
                "Tab": "go between the questions, the cards and the trail",
            },
        )
        + QUESTIONS
    )
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "take", "Take this card", key_display="⏎"),
        Binding("d", "draw", "Draw at random"),
        Binding("y", "answer(True)", "Yes"),
        Binding("n", "answer(False)", "No"),
        Binding("enter", "confirm", "Play it", key_display="⏎"),
        Binding("enter", "again", "Next game", key_display="⏎"),
        Binding("r", "review", "Review"),
        Binding("slash", "type", "Type", priority=True),
        Binding("g", "guess", "Guess"),
        Binding("enter", "guess", "Guess this card", show=False),
        Binding("h", "hint", "Hint"),
        Binding("u", "undo", "Undo"),
        Binding("b", "bar", "Bar"),
        Binding("escape", "back", "Back", show=False),
        *HELP_AND_LEAVE,
    ]

    def __init__(self, referee: Referee, text_cards: bool = False) -> None:
        super().__init__(referee.game.setup.board, text_cards, "› you  ‹ computer")
        self.referee = referee
        self.phase = Phase.WAITING if referee.is_dealt else Phase.CHOOSING
        self.pending: Move | None = None  # to be confirmed, or to be answered
        self._advice: Advice | None = None
        self._chance: Chance | None = None
        self._shows_bar, self._has_warned = True, False

    @property
    def game(self) -> Game:
        return self.referee.game

    def on_mount(self) -> None:
        self._go_on()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return self.phase in _PHASES_OF.get(action, Phase)

    def check_question(self, question: Question) -> None:
        self.game.check(self.game.move_for(question))

    def take_question(self, question: Question) -> None:
        self._attempt(self.game.move_for(question))

    def while_browsing(self) -> None:
        self.say("Enter guesses the framed card. Esc goes back to the questions.")

    def action_take(self) -> None:
        self.referee.deal({YOU: self.grid.cursor})
        self._go_on()

    def action_draw(self) -> None:
        self.referee.deal({})
        self._go_on()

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
            self.prompt.show("Hint", "Thinking…", replies=[Button("esc", "Back", "back")])
            return
        self.pending, chance = self._advice.move, self._advice.chance
        replies = (Button("⏎", "Play it", "confirm"), Button("esc", "Back", "back"))
        lead = f"{move_brief(self.board, self.pending)}: wins {chance.percent}"
        self.prompt.show("Hint", lead, why(self._advice), replies)
        self.point_out(self.pending)

    def action_confirm(self) -> None:
        if self.pending:
            self._attempt(self.pending)

    def action_back(self) -> None:
        self._enter(Phase.ASKING)

    def action_answer(self, said_yes: bool) -> None:
        assert self.pending
        if self.phase is Phase.CONFIRMING and not said_yes:
            self.action_back()
        elif self.phase is Phase.CONFIRMING or said_yes == self.game.answer_to(self.pending):
            self._play(self.pending)
        else:
            name = self.board.names[self.game.cards[YOU]]
            self.detail.show(self.game.cards[YOU], "is your card")
            self.complain(f"Look again: for {name} the answer is {'no' if said_yes else 'yes'}.")

    def action_undo(self) -> None:
        try:
            self.referee.undo(YOU)
        except IllegalMoveError as error:
            self.say(str(error))
        else:
            self._go_on()

    def action_bar(self) -> None:
        self._shows_bar = not self._shows_bar
        self._show_chance(self._chance)

    def action_again(self) -> None:
        self.referee.next_game()
        self._go_on()

    def action_review(self) -> None:
        from guesswho.tui.screens.review import ReviewScreen

        self.app.push_screen(ReviewScreen(self.game))

    @on(CardGrid.Chosen)
    def _act_on_the_framed_card(self) -> None:
        if self.phase is Phase.CHOOSING:
            self.action_take()
        elif self.phase is Phase.ASKING:
            self._attempt(Guess(self.grid.cursor))

    def _choose_a_card(self) -> None:
        self.grid.show(self.board.everyone)
        self._enter(Phase.CHOOSING)
        self.detail.show(self.grid.cursor)
        self.trail.show([])
        rules, opponent = self.game.setup.rules, self.game.setup.players[COMPUTER].name
        habit = SUMMARIES.get(opponent, "is your opponent")
        self.head(Content(f"Game {self.game.round.number} · {opponent} {habit}"))
        replies = (Button("⏎", "Take", "take"), Button("d", "Draw", "draw"))
        rest = "Move with the arrows, or let luck draw it."
        self.prompt.show("New game", "Choose your secret card.", rest, replies)
        self.say(f"{rules.capitalize()} rules: {rules.summary}.")

    def _go_on(self) -> None:
        """Show the referee's position, and start whatever comes next in it."""
        game, adviser = self.game, self.referee.adviser
        self.thinker.forget()
        self._advice = None
        self._warn_if_unsaved()
        if not self.referee.is_dealt:
            self._choose_a_card()
            return
        self.grid.show(game.suspects(YOU))
        self.trail.show(
            (seat is COMPUTER, move_brief(self.board, move), "yes" if answer else "no")
            for seat, move, answer, _ in game.turns
        )
        self.detail.show(game.cards[YOU], "is your card")
        self._show_chance(Chance(Fraction(game.winner is YOU)) if game.winner else None)
        if game.winner:
            self._end()
        elif game.to_move is YOU:
            self._enter(Phase.ASKING)
            self.thinker.think(partial(adviser.advice, game.position(YOU)), self._advised)
        else:
            self._enter(Phase.WAITING)
            self.prompt.show("The computer", "Thinking…")
            self.say(narration.your_last_move(game))
            self.thinker.think(partial(self._bots_move, game), self._be_asked)
            waiting = partial(adviser.chance_while_waiting, game.position(YOU))
            self.thinker.think(waiting, self._show_chance)

    def _bots_move(self, game: Game, budget: Budget) -> Move | GuessWhoError:
        try:
            return self.referee.bots_move(game, budget)
        except GuessWhoError as error:
            return error

    def _enter(self, phase: Phase) -> None:
        self.phase = phase
        if phase is Phase.ASKING:
            vocabulary = self.game.setup.vocabulary
            self.open_builder(vocabulary, self.grid.standing, vocabulary.level is not Level.SINGLE)
        else:
            self.close_builder()
        self.refresh_bindings()

    def _attempt(self, move: Move) -> None:
        try:
            self.game.check(move)
        except IllegalMoveError as error:
            self.complain(error)
            return
        if isinstance(move, Split) or not self.game.setup.rules.wrong_guess_loses:
            self._play(move)
            return
        self.pending = move
        self._enter(Phase.CONFIRMING)
        lead = f"Guess {self.board.names[move.character]}?"
        self.prompt.show("Are you sure?", lead, narration.stakes(self.game), _YES_OR_NO)
        self.point_out(move)

    def _play(self, move: Move) -> None:
        self.referee.play(self.game.to_move, move)
        self._go_on()

    def _be_asked(self, move: Move | GuessWhoError) -> None:
        if isinstance(move, GuessWhoError):
            self.prompt.show("The bot failed", "", str(move))
            self.complain("Mend the bot, and carry on with play --resume. Or undo your move.")
            return
        self.pending, self.phase = move, Phase.ANSWERING
        title = f"The computer {'guesses' if isinstance(move, Guess) else 'asks'}"
        # A face shows every trait at once, but a long list may hide the one in question.
        reminder = "" if self.deck.looks else narration.reminder(self.game, move)
        self.prompt.show(title, move_sentence(self.board, move), reminder, _YES_OR_NO)
        self.refresh_bindings()

    def _end(self) -> None:
        game, secret = self.game, self.game.cards[COMPUTER]
        self._enter(Phase.OVER)
        self.grid.show(self.grid.standing | only(secret), only(secret))
        self.grid.point_at(secret)
        self.detail.show(secret, "was the secret")
        again = Button("⏎", "Next game", "again")
        headline, how = narration.outcome(game)
        self.prompt.show("Game over", headline, how, (again, Button("r", "Review", "review")))
        self.say(f"The computer's card was {self.board.names[secret]}.")

    def _show_chance(self, chance: Chance | None) -> None:
        self._chance = chance
        self.head(
            narration.standings(self.game, is_wide=self.app.size.width >= 100),
            narration.chance_bar(chance) if self._shows_bar else None,
        )

    def _advised(self, advice: Advice) -> None:
        self._advice = advice
        self._show_chance(advice.chance)
        if self.phase is Phase.HINTING:
            self.action_hint()

    def _warn_if_unsaved(self) -> None:
        if (error := self.referee.save_error) and not self._has_warned:
            self._has_warned = True
            words = f"{error}. Play goes on."
            self.notify(words, title="Not saved", severity="warning", markup=False)
