"""Puzzles: find the move most likely to win, and hear how good yours was."""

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
from guesswho.game.history.puzzles import Course, Puzzle
from guesswho.game.review import GradedMove
from guesswho.game.state import Setup
from guesswho.solver.duel.moves import Guess, Move, move_brief
from guesswho.teach import commentary
from guesswho.text import counted
from guesswho.tui.palette import GOLD, SKY
from guesswho.tui.screens.help import QUESTIONS, section
from guesswho.tui.screens.page import HELP_AND_LEAVE, Page
from guesswho.tui.widgets.card_table import ZOOM, CardTable
from guesswho.tui.widgets.controls import Button
from guesswho.tui.widgets.grid import CardGrid
from guesswho.tui.widgets.lists import Trail
from guesswho.tui.widgets.question_box import GUESSING_HINT, QuestionBox

_SECONDS_TO_SET, _SECONDS_TO_GRADE = 6, 3
_WHILE_ASKING = ("type", "guess", "back")
_ONCE_GRADED = ("next", "retry", "compare")


def practice(setup: Setup | None = None, text_cards: bool = False) -> Page:
    """New puzzles are made on the board, and under the rules, of `setup`."""
    setup = setup or Setup(load_board())
    return PracticeScreen(Course(setup), setup.board, text_cards)


class PracticeScreen(Page):
    HELP = (
        section(
            "Practise",
            "Find the move most likely to win. Your own worst moves come first, and each returns "
            "another day until you put it right. Then come new positions, in which halving the "
            "cards is wrong. Mind how many cards the other side has left.",
            {
                "g": "guess: move to a card, and press Enter",
                "b": "light the cards of the better move, or of yours",
                "r": "try the same puzzle again",
                "s": "switch between your own moves and new positions",
            },
        )
        + QUESTIONS
    )
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "next", "Next puzzle", key_display="⏎"),
        Binding("b", "compare", "Better or yours"),
        Binding("r", "retry", "Retry"),
        Binding("slash", "type", "Type", priority=True),
        Binding("g", "guess", "Guess"),
        Binding("enter", "guess", "Guess this card", show=False),
        Binding("s", "switch", "Other puzzles"),
        Binding("escape", "back", "Back", show=False),
        ZOOM,
        *HELP_AND_LEAVE,
    ]

    def __init__(
        self, course: Course, board: Board, text_cards: bool, puzzle: Puzzle | None = None
    ) -> None:
        super().__init__()
        self.board = board
        self.table = CardTable(self, board, text_cards)
        self.box = QuestionBox(
            self.table, self.take_question, check=self.check_question, browsing_hint=GUESSING_HINT
        )
        self.trail = Trail("› you  ‹ they")
        self.course, self.puzzle, self._text_cards = course, puzzle, text_cards
        self.graded: GradedMove | None = None
        self._is_asking = self._shows_better = False

    def compose_page(self) -> ComposeResult:
        yield from self.table.compose([self.box.prompt, self.box, self.trail], [self.box.entry])

    def on_mount(self) -> None:
        if self.puzzle:
            self._set(self.puzzle)
        else:
            self.action_next()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "compare":
            return bool(self.graded and self.graded.better)
        if action in _ONCE_GRADED:
            return bool(self.graded)
        return self._is_asking or action not in _WHILE_ASKING

    def check_question(self, question: Question) -> None:
        assert self.puzzle
        self.puzzle.game.check(self.puzzle.game.move_for(question))

    def take_question(self, question: Question) -> None:
        assert self.puzzle
        self._answer(self.puzzle.game.move_for(question))

    def action_type(self) -> None:
        self.box.focus_line()

    def action_zoom(self) -> None:
        self.table.zoom()

    def action_next(self) -> None:
        self.puzzle = None
        self._wait("Setting a puzzle…")
        self.thinker.think(self.course.next_puzzle, self._set, _SECONDS_TO_SET)

    def action_switch(self) -> None:
        self.course.wants_own = not (self.puzzle.slip if self.puzzle else self.course.wants_own)
        self.action_next()

    def action_retry(self) -> None:
        self._set(self.puzzle)

    def action_back(self) -> None:
        self.box.action_clear()

    def action_guess(self) -> None:
        if self.table.grid.has_focus:
            self._guess_the_framed_card()
        else:
            self.set_focus(self.table.grid)

    def action_compare(self) -> None:
        assert self.graded
        self._shows_better = not self._shows_better
        self.box.preview((self._shows_better and self.graded.better) or self.graded.turn.move)

    @on(CardGrid.Chosen)
    def _guess_the_framed_card(self) -> None:
        if self._is_asking:
            self._answer(Guess(self.table.grid.cursor))

    def _wait(self, doing: str) -> None:
        self.thinker.forget()
        self.graded, self._is_asking = None, False
        self.box.close()
        self.box.prompt.show("Practise", doing)
        self.table.say("")
        self.refresh_bindings()

    def _set(self, puzzle: Puzzle | GuessWhoError | None) -> None:
        if not isinstance(puzzle, Puzzle):
            self.box.prompt.show("Practise", "No puzzle", str(puzzle))
            return
        game, setup = puzzle.game, puzzle.game.setup
        if setup.board != self.board:
            page = PracticeScreen(self.course, setup.board, self._text_cards, puzzle)
            if self.is_active:
                self.app.switch_screen(page)
            else:  # under the help
                self.set_timer(0.2, partial(self._set, puzzle))
            return
        self.puzzle, self.graded, self._is_asking = puzzle, None, True
        mine = game.suspects(game.to_move)
        self.remove_class("-crowded")
        self.table.grid.show(mine)
        self.table.detail.show(self.table.grid.cursor)
        self.trail.show(
            (seat is not game.to_move, move_brief(self.board, move), "yes" if answer else "no")
            for seat, move, answer, _ in game.turns
        )
        self.box.open(setup.vocabulary, mine, setup.vocabulary_kind is not VocabularyKind.SINGLE)
        self._head()
        self.refresh_bindings()

    def _head(self) -> None:
        assert self.puzzle
        game, slip = self.puzzle.game, self.puzzle.slip
        mine, theirs = self.puzzle.counts
        status = Content.assemble(
            (f"You have {counted(mine, 'card')}", f"bold {GOLD}"),
            ", ",
            (f"they have {theirs:,}", f"bold {SKY}"),
            f". Best move? ({game.setup.rules} rules)",
        )
        source = "From your game" if slip else "New position"
        self.table.show_heading(status, Content(source))

    def _answer(self, move: Move) -> None:
        assert self.puzzle
        try:
            self.puzzle.game.check(move)
        except IllegalMoveError as error:
            self.table.show_error(error)
            return
        self._wait("Grading…")
        work = partial(self.course.grade, self.puzzle, move)
        self.thinker.think(work, self._tell, _SECONDS_TO_GRADE)

    def _tell(self, graded: GradedMove) -> None:
        assert self.puzzle
        self.graded, self._shows_better = graded, False
        lead, rest = commentary.puzzle_verdict(self.puzzle, graded)
        title = f"{self.course.solved} of {self.course.tried} right"
        self.add_class("-crowded")
        self.box.prompt.show(
            title, lead, rest, (Button("⏎", "Next", "next"), Button("r", "Retry", "retry"))
        )
        self.action_compare()
        self.refresh_bindings()
