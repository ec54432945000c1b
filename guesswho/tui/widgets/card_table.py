"""The layout shared by the screens that show a board: a heading, cards, a panel and a message."""

from collections.abc import Iterable

from textual import on
from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical
from textual.content import Content
from textual.geometry import Size
from textual.reactive import Reactive
from textual.screen import Screen
from textual.widget import Widget
from textual.widgets import Static

from guesswho.board.board import Board
from guesswho.tui.cards import Deck
from guesswho.tui.palette import RED
from guesswho.tui.widgets.controls import KeyBar
from guesswho.tui.widgets.detail import CardDetail, ZoomScreen
from guesswho.tui.widgets.grid import CardGrid


class CardTable:
    """The widgets of a screen that shows a board of cards, and the means to lay them out.

    From the top, the layout has a heading, the grid of cards with a side panel on its right,
    a message line, any input lines, and the key bar. A screen creates one of these, and yields
    from `compose` with the widgets that it wants in the panel and under the message.
    """

    def __init__(self, screen: Screen[None], board: Board, text_cards: bool) -> None:
        self.board = board
        self.deck = Deck(board, text_cards or screen.app.no_color)
        self.grid = CardGrid(self.deck)
        self.detail = CardDetail(self.deck)  # It follows the grid's cursor.
        self._screen = screen
        self._status = TextLine(id="status")
        self._aside = TextLine(id="aside")
        self._message = TextLine(id="message")
        screen.set_class(not self.deck.has_pictures, "-words")

    def compose(
        self,
        panel: Iterable[Widget],
        inputs: Iterable[Widget] = (),
        panel_class: type[Widget] = Vertical,
    ) -> ComposeResult:
        """Yield the layout of a screen that shows a board of cards.

        The side panel is a `panel_class` container, which holds the selected card's details
        and then the `panel` widgets. The `inputs` go between the message and the key bar.
        """
        yield Horizontal(self._status, self._aside, id="heading")
        yield _GridAndPanel(self, panel_class(self.detail, *panel, id="panel"))
        yield Vertical(self._message, *inputs, KeyBar(), id="talk")

    def set_deck(self, deck: Deck) -> None:
        """Show an edited version of the board, and keep the cursor where it is."""
        self.board, self.deck = deck.board, deck
        self.grid.set_deck(deck)
        self.detail.set_deck(deck, self.grid.cursor)

    def show_heading(self, status: Content, aside: Content | None = None) -> None:
        """Set the top line of the screen: `status` on the left, and `aside` on the right."""
        self._status.show(status)
        self._aside.show(aside or Content())

    def say(self, message: str | Content) -> None:
        """Show a message under the cards. A string is shown as it is, and not read as markup."""
        self._message.show(Content.assemble(message))

    def show_error(self, error: object) -> None:
        """Show an error in red on the message line under the cards."""
        self.say(Content.styled(str(error), RED))

    def zoom(self) -> None:
        """Open a full-screen view of the card under the cursor."""
        self._screen.app.push_screen(ZoomScreen(self.deck, self.grid.cursor))


class TextLine(Static):
    """A line of text that can be changed often, since it avoids needless layouts of the screen."""

    # The line never scrolls, so a change of its size does not call for a second layout.
    virtual_size = Reactive(Size(0, 0), layout=False)
    auto_links = Reactive(False)

    def show(self, text: Content) -> None:
        """Replace the text, and lay out the screen only if the widget may need another size."""
        previous = self.content
        if not isinstance(previous, Content):
            self.update(text)
        elif not text.is_same(previous):
            self.update(text, layout=not self._keeps_size_with(text))

    def _keeps_size_with(self, text: Content) -> bool:
        """Return whether the widget is one line high, and is the right size for this text too."""
        width, height = self.size
        if height != 1 or len(text.plain.splitlines()) != 1:
            return False
        if self.styles.is_auto_width:
            return text.cell_length == width
        return text.cell_length <= width


class _GridAndPanel(Horizontal):
    """The container that puts the grid of cards and the side panel next to each other.

    When the cursor moves to another card, it shows that card's details in the panel.
    """

    def __init__(self, table: CardTable, panel: Widget) -> None:
        super().__init__(table.grid, panel, id="table")
        self._table = table

    @on(CardGrid.Moved)
    def _show_card_under_cursor(self) -> None:
        self._table.detail.show(self._table.grid.cursor)
