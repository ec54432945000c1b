"""The grid of cards, and the choice of a card size and a number of columns to fit the window.

The grid draws only the lines that are in view, so it is quick with any number of cards.
"""

from collections.abc import Hashable
from math import ceil
from typing import ClassVar, NamedTuple

from rich.segment import Segment
from rich.style import Style
from textual import events
from textual.binding import Binding, BindingType
from textual.cache import LRUCache
from textual.filter import ANSIToTruecolor
from textual.geometry import Region, Size
from textual.message import Message
from textual.scroll_view import ScrollView
from textual.strip import Strip

from guesswho.board.sets import Character, CharacterSet, contains, members, singleton
from guesswho.drawing.portraits import SIZES
from guesswho.tui.cards import Deck, Rows
from guesswho.tui.clicks import DOUBLE_CLICKABLE
from guesswho.tui.palette import GOLD, SLATE

_FALL_FRAMES, _FRAME_SECONDS = 4, 0.06
# These are the width and the height, in terminal cells, of a card that has no picture.
_MIN_TEXT_CARD, _MAX_TEXT_CARD = (8, 4), (24, 9)
_SCROLLING_TEXT_WIDTH = 16
_MAX_CACHED_LINES = 1000
_MAX_CACHED_DRAWINGS = 1000


class _Look(NamedTuple):
    """How a card is drawn at present."""

    frame: int  # This is 0 for a standing card, and rises to `_FALL_FRAMES` as the card falls.
    is_lit: bool = False


class CardGrid(ScrollView, can_focus=True):
    """A widget that shows a board's cards as standing, highlighted or flipped down, with a
    cursor.
    """

    DEFAULT_CLASSES = DOUBLE_CLICKABLE
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("left", "move(-1, 0)", "Card to the left", show=False),
        Binding("right", "move(1, 0)", "Card to the right", show=False),
        Binding("up", "move(0, -1)", "Card above", show=False),
        Binding("down", "move(0, 1)", "Card below", show=False),
        Binding("pageup", "page(-1)", "A page of cards back", show=False),
        Binding("pagedown", "page(1)", "A page of cards on", show=False),
    ]

    class Moved(Message):
        """The message sent when the player moves the cursor to a card, by key or by mouse."""

    class Clicked(Message):
        """The message sent when the player clicks a card once. The cursor is then on that card."""

    class Chosen(Message):
        """The message sent when the player double-clicks a card. The cursor is then on that
        card.
        """

    def __init__(self, deck: Deck) -> None:
        super().__init__()
        self.deck = deck
        self.standing: CharacterSet = deck.board.everyone
        self.lit: CharacterSet = 0  # These cards are highlighted.
        self.cursor: Character = 0
        self.order: list[Character] = members(self.standing)  # The cards as they are displayed.
        self.arrangement = arrange(len(self.order), 55, 20, deck.has_pictures)
        self._falling: CharacterSet = 0
        self._frame = 0
        self._background, self._origin = Style(), (0, 0)
        self._width = 0
        self._drawn: LRUCache[tuple[Character, _Look], Rows] = LRUCache(_MAX_CACHED_DRAWINGS)
        # The same strip is returned for a line that looks the same, since Textual caches its own
        # work on each strip. The key is everything that the line's look depends on.
        self._lines: LRUCache[Hashable, Strip] = LRUCache(_MAX_CACHED_LINES)

    def on_mount(self) -> None:
        self._timer = self.set_interval(_FRAME_SECONDS, self._next_frame, pause=True)
        if warnings := self.deck.artwork.warnings():
            others = len(warnings) - 1
            more = f" And {others:,} more: see guesswho board." if others else ""
            self.notify(warnings[0] + more, severity="warning", markup=False)

    def show(self, standing: CharacterSet, lit: CharacterSet = 0, *, by_hand: bool = False) -> None:
        """Set which cards are standing and which are highlighted, and animate those that fall.

        If the grid scrolls, the standing cards move to the top, and the cursor goes to the first.
        With `by_hand`, for cards that the player flips, the cards and the cursor stay in place.
        """
        changed, fallen = standing ^ self.standing, self.standing & ~standing
        self._invalidate(changed | self._falling | (lit ^ self.lit))
        self.standing, self.lit = standing, lit
        if not changed:
            return
        animated = self.app.animation_level != "none" and not self.arrangement.scrolls
        self._falling, self._frame = fallen if animated else 0, 1
        self._timer.resume()
        if by_hand:
            return
        if self.arrangement.scrolls or not self.size:
            self._arrange()
            self.scroll_home(animate=False)
            self.refresh()
        if standing and (self.arrangement.scrolls or not contains(standing, self.cursor)):
            self.move_cursor_to(members(standing)[0])

    def set_deck(self, deck: Deck) -> None:
        """Show an edited version of the board, with every card standing and none highlighted."""
        self.deck, self.standing, self.lit = deck, deck.board.everyone, 0
        self.cursor = min(self.cursor, len(deck.board) - 1)
        self._arrange()
        self._drawn.clear()
        self._lines.clear()
        self.refresh()

    def move_cursor_to(self, card: Character) -> None:
        """Move the cursor to a card and scroll it into view, without sending a `Moved` message."""
        self._invalidate(singleton(self.cursor) ^ singleton(card))
        self.cursor = card
        layout = self.arrangement
        top = self.order.index(card) // layout.columns * layout.row_height
        self.scroll_to_region(Region(0, top, 1, layout.height), animate=False, immediate=True)

    def action_move(self, across: int, down: int) -> None:
        """Move the cursor by some columns and rows, unless that would take it off the board."""
        index = self.order.index(self.cursor) + across + down * self.arrangement.columns
        if 0 <= index < len(self.order):
            self._move_to(index)

    def action_page(self, direction: int) -> None:
        """Move the cursor by one screenful of cards: forwards if `direction` is 1, back if it is
        -1.
        """
        cards = self.size.height // self.arrangement.row_height * self.arrangement.columns
        index = self.order.index(self.cursor) + direction * cards
        self._move_to(min(max(index, 0), len(self.order) - 1))

    def on_click(self, event: events.Click) -> None:
        """Move the cursor to the clicked card, and report a single or a double click."""
        layout, (left, top) = self.arrangement, self._top_left
        column = (event.x - left - layout.gap) // (layout.width + layout.gap)
        index = (
            event.y + self.scroll_offset.y - top
        ) // layout.row_height * layout.columns + column
        if 0 <= column < layout.columns and 0 <= index < len(self.order):
            self._move_to(index)
            if event.chain <= 2:
                self.post_message(self.Clicked() if event.chain == 1 else self.Chosen())

    def watch_has_focus(self, _has_focus: bool) -> None:
        """Skip Textual's slow restyling, since the grid itself draws the focus, on its cursor."""

    def on_resize(self) -> None:
        self._arrange()
        self.move_cursor_to(self.cursor)
        self.refresh()
        self.call_after_refresh(self._draw_ahead)

    def _draw_ahead(self) -> None:
        """Draw the cards in every state in advance, so that the first move is not slow."""
        if self.size and not self.arrangement.scrolls:
            self._note_background()
            for card in self.order:
                for look in (_Look(0), _Look(0, is_lit=True), _Look(_FALL_FRAMES)):
                    self._rows(card, look)

    def _note_background(self) -> None:
        """Look up the grid's background, and discard any cards that were drawn on another."""
        if self._background != (background := self.rich_style):
            self._background = background
            self._drawn.clear()

    def render_lines(self, crop: Region) -> list[Strip]:
        """Draw the lines of a region of the grid.

        The grid has no border or padding and uses no ANSI colours, so this leaves out Textual's
        own passes over each line for those, which take longer than drawing the cards does.
        """
        # These are looked up once here, because doing so for each line would be too slow.
        self._note_background()
        self._origin, self._width = self._top_left, self.size.width
        strips = [self.render_line(y).crop(*crop.column_span) for y in crop.line_range]
        for line_filter in self.get_line_filters():  # One of them removes colour for NO_COLOR.
            if not isinstance(line_filter, ANSIToTruecolor):
                _, background = self.background_colors
                strips = [strip.apply_filter(line_filter, background) for strip in strips]
        return strips

    def render_line(self, y: int) -> Strip:
        """Draw one terminal line of the grid, which cuts across one row of cards."""
        layout, (left, top) = self.arrangement, self._origin
        row, line = divmod(y + self.scroll_offset.y - top, layout.row_height)
        if row < 0 or line >= layout.height:
            return Strip.blank(self._width, self._background)
        cards = self.order[row * layout.columns : (row + 1) * layout.columns]
        looks = tuple((card, self._look(card)) for card in cards)
        cursor = (self.cursor, self.has_focus) if self.cursor in cards else None
        key = (looks, line, cursor, layout, left, self._width, self._background)
        if (strip := self._lines.get(key)) is None:
            strip = self._lines[key] = self._draw_line(looks, line)
        return strip

    def _draw_line(self, looks: tuple[tuple[Character, _Look], ...], line: int) -> Strip:
        """Return one line of a row of cards, counted from the top of the row."""
        gap, (left, _) = self.arrangement.gap, self._origin
        frame = self._background + Style(color=GOLD if self.has_focus else SLATE)
        # The cursor is a pair of bars, which are drawn in the gaps on either side of its card.
        segments, closing = [Segment(" " * left, frame)], ""
        for card, look in looks:
            opening = "▐" if card == self.cursor else ""
            segments.append(Segment((closing.ljust(gap - len(opening)) + opening), frame))
            segments += self._rows(card, look)[line]
            closing = "▌" if card == self.cursor else ""
        cells = sum(segment.cell_length for segment in segments) + len(closing)
        strip = Strip([*segments, Segment(closing, frame)], cells)
        return strip.adjust_cell_length(self._width, frame)

    @property
    def _top_left(self) -> tuple[int, int]:
        """The offset, in terminal cells, that centres the cards in the widget."""
        layout = self.arrangement
        spare_width = self.size.width - layout.scrolls - layout.total_width
        spare_height = self.size.height - self.virtual_size.height
        return max(0, spare_width // 2), max(0, (spare_height + 1) // 2)

    def _move_to(self, index: int) -> None:
        self.move_cursor_to(self.order[index])
        self.post_message(self.Moved())

    def _arrange(self) -> None:
        """Choose the size and the order of the cards for the widget's current size."""
        everyone = self.deck.board.everyone
        width, height = self.outer_size
        layout = arrange(everyone.bit_length(), width, max(1, height), self.deck.has_pictures)
        # Cards keep their places if all are in view. If not, those still standing come first.
        ahead = self.standing if layout.scrolls else everyone
        if layout != self.arrangement:
            self._drawn.clear()
        self.arrangement, self.order = layout, members(ahead) + members(everyone ^ ahead)
        rows = ceil(len(self.order) / layout.columns)
        self.virtual_size = Size(layout.total_width, rows * layout.row_height - layout.row_gap)

    def _look(self, card: Character) -> _Look:
        if contains(self.standing, card):
            return _Look(0, contains(self.lit, card))
        return _Look(self._frame if contains(self._falling, card) else _FALL_FRAMES)

    def _rows(self, card: Character, look: _Look) -> Rows:
        """Return the drawing of a card, from the cache if it is there."""
        if (drawn := self._drawn.get((card, look))) is None:
            size = self.arrangement.width, self.arrangement.height
            if look.frame == 0:
                rows = self.deck.standing(card, *size, lit=look.is_lit)
            elif look.frame < _FALL_FRAMES:
                rows = self.deck.falling(card, *size, share=1 - look.frame / _FALL_FRAMES)
            else:
                rows = self.deck.down(card, *size)
            drawn = self._drawn[card, look] = [
                list(map(self._with_background, row)) for row in rows
            ]
        return drawn

    def _with_background(self, segment: Segment) -> Segment:
        """Return a text segment with the grid's background colour, unless it has its own."""
        text, style, _ = segment
        return segment if style and style.bgcolor else Segment(text, self._background + style)

    def _next_frame(self) -> None:
        """Advance the animation of the falling cards by one frame, and stop after the last."""
        self._invalidate(self._falling)
        self._frame += 1
        if self._frame >= _FALL_FRAMES or not self._falling:
            self._falling = 0
            self._timer.pause()

    def _invalidate(self, cards: CharacterSet) -> None:
        """Repaint the rows in view that hold any of these cards."""
        if not cards:
            return
        layout, (_, top) = self.arrangement, self._top_left
        first = self.scroll_offset.y // layout.row_height
        for row in range(first, first + self.size.height // layout.row_height + 2):
            in_row = self.order[row * layout.columns : (row + 1) * layout.columns]
            if any(contains(cards, card) for card in in_row):
                self.refresh_lines(top + row * layout.row_height, layout.height)


class Arrangement(NamedTuple):
    """A layout for a grid of cards: the number of columns, and sizes in terminal cells."""

    columns: int
    width: int
    height: int
    gap: int = 1  # There is a gap before each column, and one after the last.
    row_gap: int = 0
    scrolls: bool = False  # Whether the cards need more room than there is.

    @property
    def row_height(self) -> int:
        return self.height + self.row_gap

    @property
    def total_width(self) -> int:
        return self.columns * (self.width + self.gap) + self.gap


def arrange(cards: int, width: int, height: int, faces: bool) -> Arrangement:
    """Return the layout with the largest cards that all fit in `width` by `height` terminal cells.

    If no layout fits, return one with readable cards that scrolls. `faces` says whether the cards
    have pictures.
    """
    fitting = [
        fit
        for columns in range(1, min(cards, width // 9) + 1)
        if (fit := _fit(columns, ceil(cards / columns), width, height, faces))
    ]
    if fitting:
        return max(fitting, key=lambda fit: _score(fit, cards, width / height))
    if faces:
        size = 8 if height < 32 else 12
        # The scroll bar may stand in the last gap, which makes room for six faces in 55 cells.
        return Arrangement(max(1, (width - 1) // (size + 1)), size, size // 2 + 1, scrolls=True)
    columns = max(1, (width - 2) // (_SCROLLING_TEXT_WIDTH + 1))
    across = max(_MIN_TEXT_CARD[0], (width - 2) // columns - 1)
    return Arrangement(columns, across, 4 if height < 32 else 5, row_gap=1, scrolls=True)


def _fit(columns: int, rows: int, width: int, height: int, faces: bool) -> Arrangement | None:
    """Return the layout with the largest cards in these columns and rows, or None if none fits."""
    across, down = (width - 1) // columns - 1, height // rows
    if faces:
        size = next((size for size in SIZES if size <= min(across, 2 * (down - 1))), 0)
        card = (size, size // 2 + 1)
    else:
        card = (min(across, _MAX_TEXT_CARD[0]), min(down - (down > 5), _MAX_TEXT_CARD[1]))
    if card[0] < _MIN_TEXT_CARD[0] or card[1] < _MIN_TEXT_CARD[1]:
        return None
    gap = min(2, (width - columns * card[0]) // (columns + 1))
    return Arrangement(columns, *card, gap, row_gap=int(down > card[1]))


def _score(fit: Arrangement, cards: int, aspect_ratio: float) -> tuple[float, ...]:
    """Return a sort key for card layouts, in which higher is better.

    It prefers large cards, then a full last row, then a shape like that of the available space.
    """
    rows = ceil(cards / fit.columns)
    shape_error = abs(fit.total_width / (rows * fit.row_height) - aspect_ratio)
    return min(fit.width, 3 * (fit.height - 1)), cards - rows * fit.columns, -shape_error
