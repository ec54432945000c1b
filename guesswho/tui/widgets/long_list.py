"""A list that draws only the rows in view, so that thousands open at once."""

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

from guesswho.tui.palette import SLATE


class LongList(ScrollView, can_focus=True):
    DEFAULT_CSS = "LongList { overflow-x: hidden; }"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("up", "move(-1)", "The row above", show=False),
        Binding("down", "move(1)", "The row below", show=False),
        Binding("pageup", "page(-1)", "A page back", show=False),
        Binding("pagedown", "page(1)", "A page on", show=False),
        Binding("home", "end(-1)", "The first row", show=False),
        Binding("end", "end(1)", "The last row", show=False),
    ]

    class Moved(Message):
        """The cursor is on another row."""

    class Chosen(Message):
        """The row under the cursor was double-clicked."""

    def __init__(self, row: Callable[[int], Text]) -> None:
        super().__init__()
        self._row = row
        self.count = self.cursor = 0

    def show(self, count: int) -> None:
        self.count, self.virtual_size = count, Size(1, count)
        self.cursor = max(0, min(self.cursor, count - 1))
        self.refresh()

    def action_move(self, rows: int) -> None:
        self.cursor = max(0, min(self.cursor + rows, self.count - 1))
        self.scroll_to_region(Region(0, self.cursor, 1, 1), animate=False, immediate=True)
        self.refresh()
        self.post_message(self.Moved())

    def action_page(self, direction: int) -> None:
        self.action_move(direction * self.size.height)

    def action_end(self, direction: int) -> None:
        self.action_move(direction * self.count)

    def on_click(self, event: events.Click) -> None:
        offset = event.get_content_offset(self)
        if offset is not None and (place := offset.y + self.scroll_offset.y) < self.count:
            self.action_move(place - self.cursor)
            if event.chain == 2:
                self.post_message(self.Chosen())

    def render_line(self, y: int) -> Strip:
        place, style = y + self.scroll_offset.y, self.rich_style
        if place >= self.count:
            return Strip.blank(self.size.width, style)
        if place == self.cursor:
            style += Style(bgcolor=SLATE, bold=True)
        strip = Strip(self._row(place).render(self.app.console)).apply_style(style)
        return strip.adjust_cell_length(self.size.width, style)
