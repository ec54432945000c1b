"""The screen for Think of something, in which the program asks questions and guesses the answer.

The flow is in `game.think_controller`; this module draws each phase.
"""

from typing import ClassVar

from textual import on
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical
from textual.content import Content
from textual.suggester import SuggestFromList
from textual.widgets import Input, Static

from guesswho.board.board import Board
from guesswho.board.load import load_board
from guesswho.board.question import Question, Split, is_guess
from guesswho.board.sets import singleton
from guesswho.cards.artwork import Artwork
from guesswho.game import added_characters
from guesswho.game.assist import Assist
from guesswho.game.think_controller import MAX_GUESSES, MAX_QUESTIONS, ThinkController, ThinkPhase
from guesswho.language.phrasing import phrase_about_anything, phrase_briefly
from guesswho.solver.answer_log import Reply
from guesswho.solver.duel.moves import Guess, Move
from guesswho.teach import assist_advice as advice
from guesswho.teach.chances import percent
from guesswho.text import counted, listed
from guesswho.tui import keys
from guesswho.tui.palette import GOLD, GREY, RED
from guesswho.tui.replies import ReplyLine, reply_buttons
from guesswho.tui.screens.help import HelpScreen, help_section
from guesswho.tui.screens.page import Page
from guesswho.tui.widgets.controls import Button, Buttons, KeyBar
from guesswho.tui.widgets.leaders import ProbabilityChart
from guesswho.tui.widgets.lists import Trail


class ThinkScreen(Page):
    """The screen on which the program guesses what the player is thinking of.

    It shows the current question, the likeliest characters and the answers so far. The board
    is the built-in one of animals unless another is given.
    """

    HELP = help_section(
        "Think of something",
        "Think of something like the things on the board, and answer as well as you can. One "
        "wrong answer will not spoil the game. The computer guesses when it is nearly sure, and "
        f"asks {MAX_QUESTIONS} questions at most. You win if it gives up, or guesses wrongly "
        f"{MAX_GUESSES} times. You can then teach it what you thought of, for next time.",
        {
            "y n": "Answer yes or no. You can also type the words.",
            "p l": "Answer “probably”, or “likely not” (probably not).",
            "d": "Answer “don't know”.",
            "F4": "Take back your last answer.",
            "F7": "Stop, and say what you were thinking of.",
            "F8": "Start a new game.",
        },
    )
    BINDINGS: ClassVar[list[BindingType]] = [
        keys.UNDO,
        keys.function_key(7, "start_naming", "Stop"),
        keys.function_key(8, "restart", "Again"),
        Binding("escape", "skip", "Skip"),
        Binding("escape", "back", "Back"),
        *keys.HELP_AND_QUIT,
    ]
    DEFAULT_CSS = """
    ThinkScreen {
        #stage { height: 9; margin: 0 1; padding: 0 1; border: round $accent; }
        &.-tall #stage, &.-towering #stage { height: 13; margin: 1 2; padding: 1 2; }
        #words { height: 1fr; content-align: center middle; text-align: center; }
        Buttons { text-align: center; }
        #name { margin: 0 12; background: $surface; }
        #below { height: 1fr; padding: 0 2; }
        ProbabilityChart { width: 1fr; height: 100%; margin-right: 2; }
        Trail { width: 1fr; height: 100%; scrollbar-gutter: stable; }
    }
    """

    def __init__(self, board: Board | None = None, text_cards: bool = False) -> None:
        super().__init__()
        self._words_only = text_cards or self.app.no_color
        self.controller = ThinkController(load_board("animals") if board is None else board)
        self._reply_line = ReplyLine(self, self._refuse_text, self._start_name)
        self._drawn: Assist | None = None  # The bars and the list of answers show this state.
        self._leaders, self._trail, self._buttons = (
            ProbabilityChart(self._name_clicked),
            Trail("Your answers"),
            Buttons(),
        )
        self._name_input = Input(
            placeholder="Type its name, or click it below",
            max_length=added_characters.MAX_NAME_LENGTH,
            compact=True,
            id="name",
        )

    def compose_page(self) -> ComposeResult:
        with Horizontal(id="heading"):
            yield Static(id="status")
            yield Static(id="aside")
        yield Vertical(Static(id="words"), self._name_input, self._buttons, id="stage")
        self._leaders.border_title = "What I think it is"
        for part in (self._leaders, self._trail):
            part.add_class("section")
        yield Horizontal(self._leaders, self._trail, id="below")
        yield self._reply_line
        yield KeyBar()

    def on_mount(self) -> None:
        self._show_new_game()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        """Tell Textual whether a key binding works in the current phase."""
        return self.controller.allows(action)

    # Actions

    def action_reply(self, name: str) -> None:
        """Give the named `Reply` to the program's question, guess or offer to add a character."""
        self.controller.reply(Reply[name])
        self.show_phase()

    def _refuse_text(self, _: str) -> None:
        unsure = ", or d if you don't know" if Reply.UNSURE in self.controller.replies else ""
        how = f" Press y for yes, n for no{unsure}." if self.controller.replies else ""
        self._reply_line.show_error(f"I did not understand.{how}")

    def _start_name(self, typed: str) -> None:
        self._name_input.insert_text_at_cursor(typed)

    def action_help(self) -> None:
        self.app.push_screen(HelpScreen(self.HELP, rules=""))

    def action_back(self) -> None:
        """Leave the screen, after asking if a game is under way."""
        if self.controller.assist.entries and self.controller.allows("reply"):
            self.confirm_leaving()
        else:
            self.action_leave()

    def action_undo(self) -> None:
        self.controller.undo()
        self.show_phase()

    def action_restart(self) -> None:
        self.controller.restart()
        self._show_new_game()

    def action_start_naming(self) -> None:
        """Stop the questions, and ask the player what they were thinking of."""
        self.controller.start_naming()
        self.show_phase()

    def action_skip(self) -> None:
        """End the game without teaching the program what the player was thinking of."""
        self.controller.skip()
        self.show_phase()

    @on(Input.Submitted)
    def _enter_name(self) -> None:
        typed, self._name_input.value = self._name_input.value, ""
        self.controller.enter_name(typed)
        self.show_phase()

    def _name_clicked(self, name: str) -> None:
        """Take a click on a name in the chart as the answer to "What was it?"."""
        if self.controller.allows("enter_name"):
            self._name_input.value = name
            self._enter_name()

    # Drawing

    def _show_new_game(self) -> None:
        if error := self.controller.error:
            self.notify(
                f"What you taught me could not be read. {error}", severity="warning", markup=False
            )
        self._artwork = Artwork(self.controller.board, self._words_only)
        names = self.controller.board.names
        self._name_input.suggester = SuggestFromList(names, case_sensitive=False)
        self.show_phase()

    def show_phase(self) -> None:
        """Redraw the screen for the controller's phase: its text, its buttons and its focus."""
        if self.controller.assist is not self._drawn:
            self._show_answers()
        self.query_one("#words", Static).update(self._speech())
        buttons = reply_buttons(*self.controller.replies)
        self._buttons.replies = buttons or [Button("F8", "Play again", "restart")]
        is_naming = self.controller.allows("enter_name")
        if is_naming:
            self._reply_line.close()
        else:
            self._reply_line.open(
                "Press a key, click a button, or type your answer" if buttons else ""
            )
        self._name_input.display, self._buttons.display = is_naming, not is_naming
        self._buttons.refresh()
        self.set_focus(self._name_input if is_naming else None)
        self.refresh_bindings()

    def _show_answers(self) -> None:
        """Show the heading, the answers so far, and the likeliest characters after them."""
        controller = self.controller
        self._drawn = assist = controller.assist
        previous = controller.history[-2] if len(controller.history) > 1 else assist
        self._leaders.show(assist.belief, previous.belief)
        self._trail.show(
            (False, _asked(assist.board, entry.question), entry.reply) for entry in assist.entries
        )
        original_size = len(controller.original_board)
        about_board = f"  {assist.board.name}: I know {original_size:,}"
        if added := len(assist.board) - original_size:
            about_board += f" and {added:,} of yours"
        self.query_one("#status", Static).update(
            Content.assemble(("Think of something", f"bold {GOLD}"), about_board)
        )
        self.query_one("#aside", Static).update(counted(len(assist.entries), "answer"))

    def _speech(self) -> Content:
        """Return what the program says to the player in the current phase."""
        controller = self.controller
        assist, board, name = controller.assist, controller.board, controller.name
        error = Content.styled(str(controller.error), RED) if controller.error else ""
        match controller.phase:
            case ThinkPhase.ASKING:
                return _question_speech(assist, controller.move)
            case ThinkPhase.GUESSING:
                return _guess_speech(assist, controller.move, self._artwork)
            case ThinkPhase.GIVING_UP:
                is_early = assist.misses < MAX_GUESSES
                why = "Nothing else that I know fits your answers." if is_early else ""
                return _styled("I give up: you win! What was it?", why)
            case ThinkPhase.NAMING:
                return _styled("What was it?", error)
            case ThinkPhase.OFFERING if error:
                return _styled("That did not work. Try again?", error)
            case ThinkPhase.OFFERING:
                detail = "I will keep it with the answers that you gave."
                if similar := controller.similar_names:
                    detail += f" If you meant {listed(similar, 'or')}, say no."
                return _styled(f"{name} is new to me. Shall I remember it?", detail)
            case ThinkPhase.FOUND:
                assert assist.found is not None
                found = self._artwork.label(assist.found)
                return _styled(
                    f"I found {found}, in {counted(assist.asked, 'question')}!",
                    advice.unfitting_answers(assist, assist.found),
                )
            case ThinkPhase.RECOGNISED:
                why = advice.why_it_was_missed(assist, board.character(name))
                return _styled(f"{name}! I do know that one.", why)
            case ThinkPhase.LEARNED:
                return _styled(
                    f"Next time I will know {name}.", f"It is saved in {controller.saved_path}"
                )
            case ThinkPhase.SKIPPED:
                return _styled("Another time, then.", "I have not added anything.")


def _asked(board: Board, question: Question) -> str:
    """Return a question or a guess as the list of answers shows it, without a question mark."""
    if is_guess(question):
        return f"My guess: {phrase_briefly(board, question)}"
    return phrase_about_anything(board, question).removesuffix("?")


def _question_speech(assist: Assist, move: Move | None) -> Content:
    """Return the program's next question to the player, as styled text.

    The first question is preceded by an invitation that gives some names from the board.
    """
    board = assist.board
    assert isinstance(move, Split)
    examples = listed(board.names[:: len(board) // 3 + 1], "or")
    opening = "" if assist.entries else f"Think of something like {examples}. I will guess it.\n"
    return _styled(phrase_about_anything(board, move.question), above=opening)


def _guess_speech(assist: Assist, move: Move | None, artwork: Artwork) -> Content:
    """Return the program's guess as text, with how sure it is and how many guesses it has used."""
    assert isinstance(move, Guess)
    sure = percent(assist.belief.probability(singleton(move.character)))
    return _styled(
        f"My guess: {artwork.label(move.character)}. Am I right?",
        f"I am {sure} sure. This is guess {assist.misses + 1} of at most {MAX_GUESSES}.",
    )


def _styled(headline: str, below: str | Content = "", above: str = "") -> Content:
    """Return a bold headline, with optional lines of grey text above and below it."""
    lines = [
        Content.styled(above, GREY),
        Content.styled(headline, "bold"),
        Content.assemble(below).stylize_before(GREY),
    ]
    return Content("\n").join(filter(None, lines))
