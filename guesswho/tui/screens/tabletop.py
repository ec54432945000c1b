"""A screen with the cards on the left, a panel on the right, and words underneath."""

from contextlib import ExitStack
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical
from textual.content import Content
from textual.reactive import Reactive
from textual.widget import Widget
from textual.widgets import Static

from guesswho.board.board import Board
from guesswho.tui.cards import Deck
from guesswho.tui.palette import RED
from guesswho.tui.screens.page import Page
from guesswho.tui.widgets.detail import ZoomScreen
from guesswho.tui.widgets.grid import CardGrid
from guesswho.tui.widgets.keys import KeyBar

_SECONDS_HELD = 0.05


class TablePage(Page):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("z", "zoom", "Show the card under the cursor large", show=False)
    ]
    # By default a change of focus repaints every card. The two widgets repaint themselves.
    focused: Reactive[Widget | None] = Reactive(None, repaint=False)

    def __init__(self, board: Board, text_cards: bool) -> None:
        super().__init__()
        self.board = board
        self.deck = Deck(board, text_cards or self.app.no_color)
        self.grid = CardGrid(self.deck)
        self.set_class(not self.deck.has_pictures, "-words")
        self._held_frame = ExitStack()

    def compose_page(self) -> ComposeResult:
        with Horizontal(id="heading"):
            yield Static(id="status")
            yield Static(id="aside")
        with Horizontal(id="table"):
            yield self.grid
            yield from self.compose_panel()
        with Vertical(id="talk"):
            yield Static(id="message")
            yield from self.compose_inputs()
            yield KeyBar()

    def compose_panel(self) -> ComposeResult:
        raise NotImplementedError

    def compose_inputs(self) -> ComposeResult:
        yield from ()

    def action_zoom(self) -> None:
        self.app.push_screen(ZoomScreen(self.deck, self.grid.cursor))

    def hold_the_frame(self) -> None:
        """Paint nothing for a moment, so that changes which follow quickly cost one frame."""
        self._held_frame.enter_context(self.app.batch_update())
        self._held_frame.callback(self.set_timer(_SECONDS_HELD, self.release_the_frame).stop)

    def release_the_frame(self) -> None:
        self._held_frame.close()
        self.check_idle()

    def on_unmount(self) -> None:
        self._held_frame.close()

    def head(self, status: Content, aside: Content | None = None) -> None:
        self._write("#status", status)
        self._write("#aside", aside or Content())

    def say(self, words: str | Content) -> None:
        self._write("#message", Content.assemble(words))

    def complain(self, problem: object) -> None:
        self.say(Content.styled(str(problem), RED))

    def _write(self, selector: str, words: Content) -> None:
        """Laying the screen out again is slow, and words of the same length have no need of it."""
        line = self.query_one(selector, Static)
        if not isinstance(before := line.content, Content):
            line.update(words)
        elif not words.is_same(before):
            line.update(
                words, layout=words.cell_length != before.cell_length or line.size.height > 1
            )
