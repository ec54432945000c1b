"""A large view of one card with its traits in words, in the side panel or on the whole screen."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, ClassVar

from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.screen import Screen
from textual.widgets import Static

from guesswho.board.sets import Character
from guesswho.cards.artwork import Caption
from guesswho.tui.cards import Deck, Rows, as_text, pack_captions
from guesswho.tui.palette import GOLD, GREY, SKY
from guesswho.tui.sharp import sharp_image_class
from guesswho.tui.widgets.controls import KeyBar, Scroller

if TYPE_CHECKING:
    from textual_image.widget import AutoImage, SixelImage

_MIN_TRAITS_WIDTH = 11  # This many cells beside the picture are kept for the traits.
_MIN_PICTURE_SIZE = 12
_PIXELS_PER_LINE = 32  # This is the height of a terminal line on a high-resolution display.


class CardDetail(Scroller):
    """A widget that shows one card's name, picture and traits. A click enlarges it to full
    screen.
    """

    DEFAULT_CSS = "CardDetail .sharp { position: absolute; offset: 0 1; }"

    def __init__(self, deck: Deck, card: Character = 0) -> None:
        super().__init__()
        self.deck, self.card = deck, card
        self._role = ""
        self._shown: object = None
        self._words = Static()
        # Where the terminal can show real images, this lies over the half-block picture.
        self._sharp: AutoImage | SixelImage | None = None

    def compose(self) -> ComposeResult:
        yield self._words
        if self.deck.artwork.paths and (image_class := sharp_image_class(self.app)):
            self._sharp = image_class(classes="sharp")
            yield self._sharp

    def show(self, card: Character, role: str = "") -> None:
        """Display a card. `role` is a remark that follows its name, such as "is your card"."""
        self.card, self._role = card, role
        if self._shown == (card, role, self.size):
            return
        self._shown = (card, role, self.size)
        room = min(self.size.width - _MIN_TRAITS_WIDTH, 2 * (self.size.height - 1))
        picture = self.deck.picture(card, max(_MIN_PICTURE_SIZE, room))
        self._words.update(self._layout_with(picture))
        if self._sharp:
            self._sharp.image = self.deck.artwork.photo(card, _PIXELS_PER_LINE * len(picture))
            self._sharp.display = self._sharp.image is not None
            self._sharp.styles.width, self._sharp.styles.height = 2 * len(picture), len(picture)

    def set_deck(self, deck: Deck, card: Character) -> None:
        """Display a card from an edited version of the board."""
        self.deck, self._shown = deck, None
        self.show(card)

    def on_resize(self) -> None:
        self.show(self.card, self._role)

    def on_click(self) -> None:
        """Open the full-screen view of the card, or close that view if this widget is in it."""
        if not self.screen.is_active:
            return  # An earlier click has already opened or closed that view.
        if isinstance(self.screen, ZoomScreen):
            self.screen.dismiss()
        else:
            self.app.push_screen(ZoomScreen(self.deck, self.card))

    def _layout_with(self, picture: Rows) -> RenderableType:
        """Return the card's name above its picture and its traits. The picture may be empty."""
        artwork, card = self.deck.artwork, self.card
        title = Text.assemble((artwork.label(card), f"bold {GOLD}"), (f" {self._role}", GREY))
        captions: Sequence[Caption] = artwork.captions(card)
        if not picture:
            captions = pack_captions(captions, self.size.width - 1, self.size.height - 1)
        # If the picture shows some of the traits, those that it does not show are highlighted.
        highlight = SKY if any(caption.is_drawn for caption in captions) else ""
        lines = [Text(caption.words, "" if caption.is_drawn else highlight) for caption in captions]
        for line in lines:
            # A grey heading shows where each trait starts when the lines wrap.
            line.highlight_regex("^[^:]+: ", GREY)
        if problem := artwork.problems.get(artwork.paths.get(card, "")):
            lines.append(Text(f"No photo: {problem.problem}", GREY))
        if not picture:
            return Group(title, *lines)
        beside = Table.grid(padding=(0, 1))
        beside.add_column(width=2 * len(picture), no_wrap=True)
        beside.add_column(overflow="fold")
        beside.add_row(as_text(picture), Group(*lines))
        return Group(title, beside)


class ZoomScreen(Screen[None]):
    """A screen that shows one card as large as possible. The arrow keys go to the other cards."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("escape,f5,z,q,enter", "dismiss", "Close"),
        Binding("left", "turn(-1)", "Previous card"),
        Binding("right", "turn(1)", "Next card"),
    ]
    ALLOW_SELECT = False

    def __init__(self, deck: Deck, card: Character) -> None:
        super().__init__()
        self.detail = CardDetail(deck, card)
        self.detail.set_styles(height="1fr", padding=(0, 2))

    def compose(self) -> ComposeResult:
        yield self.detail
        yield KeyBar()

    def action_turn(self, step: int) -> None:
        """Show the card that is `step` places further on in the board, wrapping round at the
        ends.
        """
        self.detail.show((self.detail.card + step) % len(self.detail.deck.board))
