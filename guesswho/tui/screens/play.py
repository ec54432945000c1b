"""A duel against the computer."""

from dataclasses import replace
from enum import Enum, auto
from fractions import Fraction
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, ClassVar

from textual import on
from textual.binding import Binding, BindingType
from textual.content import Content

from guesswho.board.questions.question import Question, Split
from guesswho.board.questions.vocabulary import Level
from guesswho.board.sets import first, only
from guesswho.errors import FileError, IllegalMoveError
from guesswho.game.counsel import Counsel
from guesswho.game.records import new_game_path, save_game
from guesswho.game.state import Game, Round, Seat, Terms
from guesswho.rules import Rules
from guesswho.solver.duel.moves import Chance, Guess, Move, move_brief, move_sentence
from guesswho.tui import narration
from guesswho.tui.screens.asking import AskingPage
from guesswho.tui.screens.help import QUESTIONS, section
from guesswho.tui.screens.page import HELP_AND_LEAVE
from guesswho.tui.widgets.grid import CardGrid
from guesswho.tui.widgets.prompt import Button

if TYPE_CHECKING:
    from guesswho.solver.duel.advice import Advice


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

    def __init__(
        self,
        terms: Terms,
        game: Game | None = None,
        path: Path | None = None,
        text_cards: bool = False,
    ) -> None:
        super().__init__(terms.board, text_cards, "› you  ‹ computer")
        self.game = game or Game.deal(terms, Round())
        self.phase = Phase.WAITING if game else Phase.CHOOSING
        self.path = path or new_game_path()
        self.pending: Move | None = None  # to be confirmed, or to be answered
        self._advice: Advice | None = None
        self._chance: Chance | None = None
        self._shows_bar, self._has_warned = True, False
        self._counsel = Counsel(terms.rules)

    def on_mount(self) -> None:
        if self.phase is Phase.CHOOSING:
            self._choose_a_card()
        else:
            self._go_on(self.game)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return self.phase in _PHASES_OF.get(action, Phase)

    def check_question(self, question: Question) -> None:
        self.game.check(self.game.move_for(question))

    def take_question(self, question: Question) -> None:
        self._attempt(self.game.move_for(question))

    def while_browsing(self) -> None:
        self.say("Enter guesses the framed card. Esc goes back to the questions.")

    def action_take(self) -> None:
        self._begin(Game.deal(self.game.terms, self.game.round, self.grid.cursor))

    def action_draw(self) -> None:
        self._begin(self.game)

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
        self.pending, chance, reason = self._advice
        replies = (Button("⏎", "Play it", "confirm"), Button("esc", "Back", "back"))
        lead = f"{move_brief(self.board, self.pending)}: wins {chance.percent}"
        self.prompt.show("Hint", lead, reason, replies)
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
            name = self.board.names[self.game.your_card]
            self.detail.show(self.game.your_card, "is your card")
            self.complain(f"Look again: for {name} the answer is {'no' if said_yes else 'yes'}.")

    def action_undo(self) -> None:
        if (earlier := self.game.undone()) is self.game:
            self.say("There is no move of yours to undo.")
        else:
            self._go_on(earlier)
            self._save()

    def action_bar(self) -> None:
        self._shows_bar = not self._shows_bar
        self._show_chance(self._chance)

    def action_again(self) -> None:
        terms, round = self.game.terms, self.game.next_round
        if self.game.ends_match:
            terms, round = replace(terms, seed=terms.random("again").getrandbits(32)), Round()
        self.game, self.path = Game.deal(terms, round), new_game_path()
        self._choose_a_card()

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
        self.thinker.forget()
        self.grid.show(self.board.everyone)
        self._enter(Phase.CHOOSING)
        self.detail.show(self.grid.cursor)
        self.trail.show([])
        terms = self.game.terms
        self.head(
            Content(f"Game {self.game.round.number} · {terms.opponent} {terms.opponent.summary}")
        )
        replies = (Button("⏎", "Take", "take"), Button("d", "Draw", "draw"))
        rest = "Move with the arrows, or let luck draw it."
        self.prompt.show("New game", "Choose your secret card.", rest, replies)
        self.say(f"{terms.rules.capitalize()} rules: {terms.rules.summary}.")

    def _begin(self, game: Game) -> None:
        self._go_on(game)
        if game.round.number > 1:  # there is a score to keep, even before a move
            self._save()

    def _go_on(self, game: Game) -> None:
        """Show a position, and start whatever comes next in it."""
        self.thinker.forget()
        self.game, self._advice = game, None
        self.grid.show(game.suspects(Seat.YOU))
        self.trail.show(
            (seat is Seat.COMPUTER, move_brief(self.board, move), "yes" if answer else "no")
            for seat, move, answer, _ in game.turns
        )
        self.detail.show(game.your_card, "is your card")
        self._show_chance(Chance(Fraction(game.winner is Seat.YOU)) if game.winner else None)
        if game.winner:
            self._end()
        elif game.to_move is Seat.YOU:
            self._enter(Phase.ASKING)
            self.thinker.think(partial(self._counsel.hint, game), self._advised)
        else:
            self._enter(Phase.WAITING)
            self.prompt.show("The computer", "Thinking…")
            self.say(narration.your_last_move(game))
            self.thinker.think(partial(self._counsel.computers_move, game), self._be_asked)
            self.thinker.think(partial(self._counsel.chance_while_waiting, game), self._show_chance)

    def _enter(self, phase: Phase) -> None:
        self.phase = phase
        if phase is Phase.ASKING:
            vocabulary = self.game.terms.vocabulary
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
        if isinstance(move, Split) or self.game.terms.rules is not Rules.OFFICIAL:
            self._play(move)
            return
        self.pending = move
        self._enter(Phase.CONFIRMING)
        lead = f"Guess {self.board.names[move.character]}?"
        self.prompt.show("Are you sure?", lead, narration.stakes(self.game), _YES_OR_NO)
        self.point_out(move)

    def _play(self, move: Move) -> None:
        self._go_on(self.game.after(move))
        self._save()

    def _be_asked(self, move: Move) -> None:
        self.pending, self.phase = move, Phase.ANSWERING
        title = f"The computer {'guesses' if isinstance(move, Guess) else 'asks'}"
        # A face shows every trait at once, but a long list may hide the one in question.
        reminder = "" if self.deck.looks else narration.reminder(self.game, move)
        self.prompt.show(title, move_sentence(self.board, move), reminder, _YES_OR_NO)
        self.refresh_bindings()

    def _end(self) -> None:
        game = self.game
        self._enter(Phase.OVER)
        self.grid.show(self.grid.standing | only(game.computers_card), only(game.computers_card))
        self.grid.point_at(game.computers_card)
        self.detail.show(game.computers_card, "was the secret")
        again = Button("⏎", "Next game", "again")
        headline, how = narration.outcome(game)
        self.prompt.show("Game over", headline, how, (again, Button("r", "Review", "review")))
        self.say(f"The computer's card was {self.board.names[game.computers_card]}.")

    def _show_chance(self, chance: Chance | None) -> None:
        self._chance = chance
        self.head(
            narration.standings(self.game, is_wide=self.app.size.width >= 100),
            narration.chance_bar(chance) if self._shows_bar else None,
        )

    def _advised(self, advice: "Advice") -> None:
        self._advice = advice
        self._show_chance(advice.chance)
        if self.phase is Phase.HINTING:
            self.action_hint()

    def _save(self) -> None:
        try:
            save_game(self.game, self.path)
        except FileError as error:
            if not self._has_warned:
                self.notify(
                    f"{error}. Play goes on.", title="Not saved", severity="warning", markup=False
                )
            self._has_warned = True
