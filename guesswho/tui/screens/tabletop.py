"""A screen with the cards on the left, a panel on the right, and words underneath."""

from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical
from textual.content import Content
from textual.widgets import Static

from guesswho.board.board import Board
from guesswho.tui.cards import Deck
from guesswho.tui.palette import RED
from guesswho.tui.screens.page import Page
from guesswho.tui.widgets.grid import CardGrid
from guesswho.tui.widgets.keys import KeyBar


class TablePage(Page):
    def __init__(self, board: Board, text_cards: bool) -> None:
        super().__init__()
        self.board = board
        self.deck = Deck(board, text_cards or self.app.no_color)
        self.grid = CardGrid(self.deck)
        self.set_class(not self.deck.looks, "-words")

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

    def head(self, status: Content, aside: Content | None = None) -> None:
        self.query_one("#status", Static).update(status)
        self.query_one("#aside", Static).update(aside or "")

    def say(self, words: str | Content) -> None:
        self.query_one("#message", Static).update(Content.assemble(words))

    def complain(self, problem: object) -> None:
        self.say(Content.styled(str(problem), RED))
