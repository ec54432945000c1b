"""A list widget that draws only the rows in view, so that thousands of rows open at once."""

from collections.abc import Callable
from typing import ClassVar

from rich.style import Style
from rich.text import Text
from textual import events
from textual.binding import Binding, BindingType
from textual.geometry import Region, Size
from textual.message import Message
from textual.scroll_view import ScrollView
from textual.strip import Strip

from guesswho.tui.clicks import DOUBLE_CLICKABLE
from guesswho.tui.palette import SLATE


class LongList(ScrollView, can_focus=True):
    """A scrolling list with a cursor, which calls `row` for the text of a row only when it is in
    view.
    """

    DEFAULT_CSS = "LongList { overflow-x: hidden; }"
    DEFAULT_CLASSES = DOUBLE_CLICKABLE
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("up", "move(-1)", "The row above", show=False),
        Binding("down", "move(1)", "The row below", show=False),
        Binding("pageup", "page(-1)", "A page back", show=False),
        Binding("pagedown", "page(1)", "A page on", show=False),
        Binding("home", "end(-1)", "The first row", show=False),
        Binding("end", "end(1)", "The last row", show=False),
    ]

    class Moved(Message):
        """Posted when the list's cursor has been moved."""

    class Chosen(Message):
        """Posted when the row under the list's cursor has been double-clicked."""

    def __init__(self, row: Callable[[int], Text]) -> None:
        super().__init__()
        self._row = row
        self.count = self.cursor = 0

    def show(self, count: int) -> None:
        """Set the number of rows and redraw the list, keeping the cursor within it."""
        self.count, self.virtual_size = count, Size(1, count)
        self.cursor = max(0, min(self.cursor, count - 1))
        self.refresh()

    def action_move(self, rows: int) -> None:
        """Move the cursor down by a number of rows, or up if it is negative, and scroll it into
        view.
        """
        self.cursor = max(0, min(self.cursor + rows, self.count - 1))
        self.scroll_to_region(Region(0, self.cursor, 1, 1), animate=False, immediate=True)
        self.refresh()
        self.post_message(self.Moved())

    def action_page(self, direction: int) -> None:
        """Move the cursor one screenful down (1) or up (-1)."""
        self.action_move(direction * self.size.height)

    def action_end(self, direction: int) -> None:
        """Move the cursor to the last row (1) or the first (-1)."""
        self.action_move(direction * self.count)

    def on_click(self, event: events.Click) -> None:
        offset = event.get_content_offset(self)
        if offset is not None and (index := offset.y + self.scroll_offset.y) < self.count:
            self.action_move(index - self.cursor)
            if event.chain == 2:
                self.post_message(self.Chosen())

    def render_line(self, y: int) -> Strip:
        index, style = y + self.scroll_offset.y, self.rich_style
        if index >= self.count:
            return Strip.blank(self.size.width, style)
        if index == self.cursor:
            style += Style(bgcolor=SLATE, bold=True)
        strip = Strip(self._row(index).render(self.app.console)).apply_style(style)
        return strip.adjust_cell_length(self.size.width, style)
