"""The Practise screen, which sets puzzles and grades the player's move against the best one.

The flow is in `game.practice_controller`; this module draws each phase, and runs the slow work in
the background.
"""

from collections.abc import Callable
from functools import partial
from typing import ClassVar

from textual import on
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.content import Content

from guesswho.board.board import Board
from guesswho.board.load import load_board
from guesswho.board.question import Question
from guesswho.board.vocabulary import VocabularyKind
from guesswho.errors import GuessWhoError, IllegalMoveError
from guesswho.game.history.puzzles import PracticeSession, Puzzle
from guesswho.game.practice_controller import PracticeController
from guesswho.game.review import GradedMove
from guesswho.game.state import Setup
from guesswho.solver.budget import Budget
from guesswho.solver.duel.moves import Guess, Move, move_label
from guesswho.teach import commentary
from guesswho.text import counted
from guesswho.tui import keys
from guesswho.tui.palette import GOLD, SKY
from guesswho.tui.screens.help import QUESTION_HELP, help_section
from guesswho.tui.screens.page import Page
from guesswho.tui.widgets.card_table import CardTable
from guesswho.tui.widgets.controls import Button
from guesswho.tui.widgets.grid import CardGrid
from guesswho.tui.widgets.lists import Trail
from guesswho.tui.widgets.question_box import GUESSING_HINT, QuestionBox

_SECONDS_TO_FIND_PUZZLE = 6
_SECONDS_TO_GRADE = 3


def practice(setup: Setup | None = None, text_cards: bool = False) -> Page:
    """Return the screen for a new session of practice puzzles.

    New puzzles use the board and the rules of `setup`, or by default the classic ones.
    """
    setup = setup or Setup(load_board())
    return PracticeScreen(PracticeController(PracticeSession(setup)), setup.board, text_cards)


class PracticeScreen(Page):
    """The screen on which a player looks for the best move in a position, and has it graded.

    A screen draws one board. When a puzzle is on another board, a new screen takes its place.
    """

    HELP = (
        help_section(
            "Practise",
            "Each puzzle is a moment in a game. Find the move that is most likely to win, and "
            "watch how many cards your opponent has left. Your own worst moves come first, and "
            "each comes back on another day until you get it right. Then come new puzzles, in "
            "which splitting the cards in half is not the best move.",
            {
                "F3": "Guess a card: move to it, and press Enter.",
                "F5": "Enlarge the selected card.",
                "F7": "Switch between puzzles from your games and new puzzles.",
                "b": "After your move, light up the better move or your own.",
                "r": "After your move, try the same puzzle again.",
            },
        )
        + QUESTION_HELP
    )
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "next_puzzle", "Next puzzle", key_display="⏎"),
        Binding("b", "compare", "Compare"),
        Binding("r", "retry", "Retry"),
        keys.GUESS,
        Binding("enter", "guess", "Guess this card", show=False),
        keys.ZOOM,
        keys.function_key(7, "switch_source", "Other puzzles"),
        Binding("escape", "leave", "Back"),
        *keys.HELP_AND_QUIT,
    ]

    def __init__(self, controller: PracticeController, board: Board, text_cards: bool) -> None:
        super().__init__()
        self.controller, self.board = controller, board
        self.table = CardTable(self, board, text_cards)
        self.box = QuestionBox(
            self.table,
            self._ask,
            check=self._check_question,
            browsing_hint=GUESSING_HINT,
        )
        self.trail = Trail("› you  ‹ opponent")
        self._text_cards = text_cards

    def compose_page(self) -> ComposeResult:
        yield from self.table.compose([self.box.prompt, self.box, self.trail], [self.box.entry])

    def on_mount(self) -> None:
        if self.controller.puzzle:
            self._show_puzzle()
        else:
            self.action_next_puzzle()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        """Tell Textual whether a key binding works in the current phase."""
        return self.controller.allows("play" if action == "guess" else action)

    @property
    def _puzzle(self) -> Puzzle:
        assert self.controller.puzzle
        return self.controller.puzzle

    # Setting a puzzle

    def action_next_puzzle(self) -> None:
        self._find_puzzle(self.controller.next_puzzle())

    def action_switch_source(self) -> None:
        """Switch between puzzles from the player's own games and newly made ones."""
        self._find_puzzle(self.controller.switch_source())

    def action_retry(self) -> None:
        self.controller.retry()
        self._show_puzzle()

    def _find_puzzle(self, search: Callable[[Budget], Puzzle | GuessWhoError]) -> None:
        """Run a search for a puzzle in the background, and present what it finds."""
        self._show_waiting("Setting a puzzle…")
        self.worker.submit(search, self._start_puzzle, _SECONDS_TO_FIND_PUZZLE)

    def _start_puzzle(self, puzzle: Puzzle | GuessWhoError) -> None:
        """Present a puzzle, on a new screen if it uses another board, or say why there is none."""
        if isinstance(puzzle, GuessWhoError):
            self.box.prompt.show("Practise", "No puzzle", str(puzzle))
            return
        board = puzzle.game.setup.board
        if board == self.board:
            self.controller.start(puzzle)
            self._show_puzzle()
        elif self.is_active:
            self.controller.start(puzzle)
            self.app.switch_screen(PracticeScreen(self.controller, board, self._text_cards))
        else:
            # The help is open on top of this screen, which cannot be replaced until it closes.
            self.set_timer(0.2, partial(self._start_puzzle, puzzle))

    def _show_puzzle(self) -> None:
        """Draw the puzzle's position, and open the question box for the player's move."""
        game, setup = self._puzzle.game, self._puzzle.game.setup
        cards = game.candidates(game.to_move)
        self.remove_class("-crowded")
        self.table.grid.show(cards)
        self.table.detail.show(self.table.grid.cursor)
        self.trail.show(
            (seat is not game.to_move, move_label(self.board, move), "yes" if answer else "no")
            for seat, move, answer, _ in game.turns
        )
        joins = setup.vocabulary_kind is not VocabularyKind.SINGLE
        self.box.open(setup.vocabulary, cards, joins)
        self._show_heading()
        self.refresh_bindings()

    def _show_heading(self) -> None:
        mine, theirs = self._puzzle.counts
        status = Content.assemble(
            (f"You have {counted(mine, 'card')}", f"bold {GOLD}"),
            ", ",
            (f"they have {theirs:,}", f"bold {SKY}"),
            ". What is your best move?",
        )
        source = "From your game" if self._puzzle.blunder else "New puzzle"
        self.table.show_heading(status, Content(source))
        if self._puzzle.game.setup.rules.wrong_guess_loses:
            self.box.line.placeholder = "Type or pick a question. A wrong guess loses."

    def _show_waiting(self, activity: str) -> None:
        """Cancel any background work, close the question box, and say what is happening next."""
        self.worker.cancel_all()
        self.box.close()
        self.box.prompt.show("Practise", activity)
        self.table.say("")
        self.refresh_bindings()

    # Choosing a move

    def action_zoom(self) -> None:
        self.table.zoom()

    def action_guess(self) -> None:
        """Move the focus to the cards or, if it is there, guess the card under the cursor."""
        if self.table.grid.has_focus:
            self._guess_card_under_cursor()
        else:
            self.set_focus(self.table.grid)

    @on(CardGrid.Chosen)
    def _guess_card_under_cursor(self) -> None:
        if self.controller.allows("play"):
            self._play(Guess(self.table.grid.cursor))

    def _check_question(self, question: Question) -> None:
        """Raise `IllegalMoveError` if a question may not be asked in the puzzle's position."""
        game = self._puzzle.game
        game.check(game.move_for(question))

    def _ask(self, question: Question) -> None:
        self._play(self._puzzle.game.move_for(question))

    def _play(self, move: Move) -> None:
        """Have the player's move graded in the background, or say why it is not allowed."""
        try:
            grade = self.controller.play(move)
        except IllegalMoveError as error:
            self.table.show_error(error)
        else:
            self._show_waiting("Grading…")
            self.worker.submit(grade, self._show_verdict, _SECONDS_TO_GRADE)

    # The verdict

    def _show_verdict(self, graded: GradedMove) -> None:
        self.controller.finish_grading(graded)
        course = self.controller.course
        verdict, explanation = commentary.puzzle_verdict(self._puzzle, graded)
        title = f"{course.solved} of {course.tried} right"
        buttons = (Button("⏎", "Next", "next_puzzle"), Button("r", "Retry", "retry"))
        self.add_class("-crowded")
        self.box.prompt.show(title, verdict, explanation, buttons)
        self.box.preview(self.controller.shown_move)
        self.refresh_bindings()

    def action_compare(self) -> None:
        """Switch between showing the player's answer to the puzzle and showing the better move.

        The cards that would say yes to the move on show are highlighted.
        """
        self.controller.compare()
        self.box.preview(self.controller.shown_move)
