"""MERGED: rewrite as one docstring.

The board of cards. It draws only the lines in view, so that any number of cards is quick.

How to lay cards out in the room that there is.
"""

from math import ceil
from typing import ClassVar, NamedTuple

from rich.segment import Segment
from rich.style import Style
from textual import events
from textual.binding import Binding, BindingType
from textual.geometry import Region, Size
from textual.message import Message
from textual.scroll_view import ScrollView
from textual.strip import Strip

from guesswho.board.sets import Character, CharacterSet, contains, members
from guesswho.drawing.portraits import SIZES
from guesswho.tui.cards import Deck, Rows
from guesswho.tui.palette import GOLD, SLATE

_FALL_FRAMES, _FRAME_SECONDS = 4, 0.06


class CardGrid(ScrollView, can_focus=True):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("left", "move(-1, 0)", "Card to the left", show=False),
        Binding("right", "move(1, 0)", "Card to the right", show=False),
        Binding("up", "move(0, -1)", "Card above", show=False),
        Binding("down", "move(0, 1)", "Card below", show=False),
        Binding("pageup", "page(-1)", "A page of cards back", show=False),
        Binding("pagedown", "page(1)", "A page of cards on", show=False),
    ]

    class Moved(Message):
        """The player has moved the cursor."""

    class Clicked(Message):
        """The card under the cursor was clicked once."""

    class Chosen(Message):
        """The card under the cursor was double-clicked."""

    def __init__(self, deck: Deck) -> None:
        super().__init__()
        self.deck = deck
        self.standing: CharacterSet = deck.board.everyone
        self.lit: CharacterSet = 0
        self.cursor: Character = 0
        self.order: list[Character] = members(self.standing)
        self.arrangement = arrange(len(self.order), 55, 20, deck.has_pictures)
        self._falling: CharacterSet = 0
        self._frame = 0
        self._paper, self._origin = Style(), (0, 0)
        self._drawn: dict[Character, Rows] = {}

    def on_mount(self) -> None:
        self._clock = self.set_interval(_FRAME_SECONDS, self._fall, pause=True)
        if warnings := self.deck.artwork.warnings():
            more = f" And {len(warnings) - 1:,} more: see guesswho board." * (len(warnings) > 1)
            self.notify(warnings[0] + more, severity="warning", markup=False)

    def show(self, standing: CharacterSet, lit: CharacterSet = 0, *, by_hand: bool = False) -> None:
        """Cards that are flipped `by_hand` keep their places, and so does the cursor."""
        changed, fallen = standing ^ self.standing, self.standing & ~standing
        self._redraw(changed | self._falling | (lit ^ self.lit))
        self.standing, self.lit = standing, lit
        if not changed:
            return
        animated = self.app.animation_level != "none" and not self.arrangement.scrolls
        self._falling, self._frame = fallen if animated else 0, 1
        self._clock.resume()
        if by_hand:
            return
        if self.arrangement.scrolls or not self.size:
            self._arrange()
            self.scroll_home(animate=False)
            self.refresh()
        if standing and (self.arrangement.scrolls or not contains(standing, self.cursor)):
            self.point_at(members(standing)[0])

    def point_at(self, card: Character) -> None:
        self.cursor = card
        plan = self.arrangement
        top = self.order.index(card) // plan.columns * plan.row_height
        self.scroll_to_region(Region(0, top, 1, plan.height), animate=False, immediate=True)
        self.refresh()

    def action_move(self, across: int, down: int) -> None:
        place = self.order.index(self.cursor) + across + down * self.arrangement.columns
        if 0 <= place < len(self.order):
            self._move_to(place)

    def action_page(self, direction: int) -> None:
        cards = self.size.height // self.arrangement.row_height * self.arrangement.columns
        place = self.order.index(self.cursor) + direction * cards
        self._move_to(min(max(place, 0), len(self.order) - 1))

    def on_click(self, event: events.Click) -> None:
        plan, (left, top) = self.arrangement, self._corner
        column = (event.x - left - plan.gap) // (plan.width + plan.gap)
        place = (event.y + self.scroll_offset.y - top) // plan.row_height * plan.columns + column
        if 0 <= column < plan.columns and 0 <= place < len(self.order):
            self._move_to(place)
            if event.chain <= 2:
                self.post_message(self.Clicked() if event.chain == 1 else self.Chosen())

    def on_resize(self) -> None:
        self._arrange()
        self._drawn.clear()
        self.point_at(self.cursor)

    def render_lines(self, crop: Region) -> list[Strip]:
        self._paper, self._origin = self.rich_style, self._corner  # too slow to ask for each line
        return super().render_lines(crop)

    def render_line(self, y: int) -> Strip:
        plan, (left, top) = self.arrangement, self._origin
        row, line = divmod(y + self.scroll_offset.y - top, plan.row_height)
        if row < 0 or line >= plan.height:
            return Strip.blank(self.size.width, self._paper)
        frame = self._paper + Style(color=GOLD if self.has_focus else SLATE)
        segments, edge = [Segment(" " * left, frame)], ""
        for card in self.order[row * plan.columns : (row + 1) * plan.columns]:
            opening = "▐" if card == self.cursor else ""
            segments.append(Segment((edge.ljust(plan.gap - len(opening)) + opening), frame))
            segments += self._rows(card)[line]
            edge = "▌" if card == self.cursor else ""
        cells = sum(segment.cell_length for segment in segments) + len(edge)
        return Strip([*segments, Segment(edge, frame)], cells).adjust_cell_length(
            self.size.width, frame
        )

    @property
    def _corner(self) -> tuple[int, int]:
        plan = self.arrangement
        spare_width = self.size.width - plan.scrolls - plan.total_width
        return max(0, spare_width // 2), max(
            0, (self.size.height - self.virtual_size.height + 1) // 2
        )

    def _move_to(self, place: int) -> None:
        self.point_at(self.order[place])
        self.post_message(self.Moved())

    def _arrange(self) -> None:
        everyone = self.deck.board.everyone
        width, height = self.outer_size
        plan = arrange(everyone.bit_length(), width, max(1, height), self.deck.has_pictures)
        # Cards keep their places if all are in view. If not, those still standing come first.
        ahead = self.standing if plan.scrolls else everyone
        self.arrangement, self.order = plan, members(ahead) + members(everyone ^ ahead)
        rows = ceil(len(self.order) / plan.columns)
        self.virtual_size = Size(plan.total_width, rows * plan.row_height - plan.row_gap)

    def _rows(self, card: Character) -> Rows:
        if card not in self._drawn:
            size = self.arrangement.width, self.arrangement.height
            if contains(self.standing, card):
                rows = self.deck.standing(card, *size, lit=contains(self.lit, card))
            elif contains(self._falling, card):
                rows = self.deck.falling(card, *size, share=1 - self._frame / _FALL_FRAMES)
            else:
                rows = self.deck.down(card, *size)
            self._drawn[card] = [list(map(self._on_paper, row)) for row in rows]
        return self._drawn[card]

    def _on_paper(self, segment: Segment) -> Segment:
        text, style, _ = segment
        return segment if style and style.bgcolor else Segment(text, self._paper + style)

    def _fall(self) -> None:
        self._redraw(self._falling)
        self._frame += 1
        if self._frame >= _FALL_FRAMES or not self._falling:
            self._falling = 0
            self._clock.pause()

    def _redraw(self, cards: CharacterSet) -> None:
        if cards:
            self._drawn = {at: rows for at, rows in self._drawn.items() if not contains(cards, at)}
            self.refresh()


_SMALLEST_TEXT, _LARGEST_TEXT = (8, 4), (24, 9)
_SCROLLING_TEXT_WIDTH = 16


class Arrangement(NamedTuple):
    """In terminal cells. A gap stands before each column, and after the last."""

    columns: int
    width: int
    height: int
    gap: int = 1
    row_gap: int = 0
    scrolls: bool = False

    @property
    def row_height(self) -> int:
        return self.height + self.row_gap

    @property
    def total_width(self) -> int:
        return self.columns * (self.width + self.gap) + self.gap


def arrange(cards: int, width: int, height: int, faces: bool) -> Arrangement:
    """The largest cards that all fit; or, if none do, readable ones that scroll."""
    fitting = [
        fit
        for columns in range(1, min(cards, width // 9) + 1)
        if (fit := _fit(columns, ceil(cards / columns), width, height, faces))
    ]
    if fitting:
        return max(fitting, key=lambda fit: _merit(fit, cards, width / height))
    if faces:
        size = 8 if height < 32 else 12
        # The scroll bar may stand in the last gap, which makes room for six faces in 55 cells.
        return Arrangement(max(1, (width - 1) // (size + 1)), size, size // 2 + 1, scrolls=True)
    columns = max(1, (width - 2) // (_SCROLLING_TEXT_WIDTH + 1))
    across = max(_SMALLEST_TEXT[0], (width - 2) // columns - 1)
    return Arrangement(columns, across, 4 if height < 32 else 5, row_gap=1, scrolls=True)


def _fit(columns: int, rows: int, width: int, height: int, faces: bool) -> Arrangement | None:
    across, down = (width - 1) // columns - 1, height // rows
    if faces:
        size = next((size for size in SIZES if size <= min(across, 2 * (down - 1))), 0)
        card = (size, size // 2 + 1)
    else:
        card = (min(across, _LARGEST_TEXT[0]), min(down - (down > 5), _LARGEST_TEXT[1]))
    if card[0] < _SMALLEST_TEXT[0] or card[1] < _SMALLEST_TEXT[1]:
        return None
    gap = min(2, (width - columns * card[0]) // (columns + 1))
    return Arrangement(columns, *card, gap, row_gap=int(down > card[1]))


def _merit(fit: Arrangement, cards: int, shape: float) -> tuple[float, ...]:
    """Large cards first, then full rows, then the shape of the room."""
    rows = ceil(cards / fit.columns)
    misshapen = abs(fit.total_width / (rows * fit.row_height) - shape)
    return min(fit.width, 3 * (fit.height - 1)), cards - rows * fit.columns, -misshapen
