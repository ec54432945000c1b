"""One card, large, with its traits in words: in the panel, or over the whole screen."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, ClassVar

from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.screen import Screen
from textual.widgets import Footer, Static

from guesswho.board.sets import Character
from guesswho.cards.artwork import Caption
from guesswho.tui.cards import Deck, Rows, as_text, pack_captions
from guesswho.tui.palette import GOLD, GREY, SKY
from guesswho.tui.sharp import sharp_image_class
from guesswho.tui.widgets.controls import Scroller

if TYPE_CHECKING:
    from textual_image.widget import AutoImage, SixelImage

_ROOM_FOR_WORDS = 11
_SMALLEST_PICTURE = 12
_PIXELS_IN_A_ROW = 32  # on a fine screen


class CardDetail(Scroller):
    DEFAULT_CSS = "CardDetail .sharp { position: absolute; offset: 0 1; }"

    def __init__(self, deck: Deck, card: Character = 0) -> None:
        super().__init__()
        self.deck, self.card = deck, card
        self._role = ""
        self._shown: object = None
        self._words = Static()
        self._sharp: AutoImage | SixelImage | None = None  # it lies over the coarse picture

    def compose(self) -> ComposeResult:
        yield self._words
        if self.deck.artwork.paths and (image_class := sharp_image_class(self.app)):
            self._sharp = image_class(classes="sharp")
            yield self._sharp

    def show(self, card: Character, role: str = "") -> None:
        self.card, self._role = card, role
        if self._shown == (card, role, self.size):
            return
        self._shown = (card, role, self.size)
        room = min(self.size.width - _ROOM_FOR_WORDS, 2 * (self.size.height - 1))
        picture = self.deck.picture(card, max(_SMALLEST_PICTURE, room))
        self._words.update(self._described(picture))
        if self._sharp:
            self._sharp.image = self.deck.artwork.photo(card, _PIXELS_IN_A_ROW * len(picture))
            self._sharp.display = self._sharp.image is not None
            self._sharp.styles.width, self._sharp.styles.height = 2 * len(picture), len(picture)

    def on_resize(self) -> None:
        self.show(self.card, self._role)

    def on_click(self) -> None:
        if isinstance(self.screen, ZoomScreen):
            self.screen.dismiss()
        else:
            self.app.push_screen(ZoomScreen(self.deck, self.card))

    def _described(self, picture: Rows) -> RenderableType:
        artwork, card = self.deck.artwork, self.card
        title = Text.assemble((artwork.board.names[card], f"bold {GOLD}"), (f" {self._role}", GREY))
        captions: Sequence[Caption] = artwork.captions(card)
        if not picture:
            captions = pack_captions(captions, self.size.width - 1, self.size.height - 1)
        stands_out = SKY if any(each.is_drawn for each in captions) else ""
        lines = [Text(each.words, "" if each.is_drawn else stands_out) for each in captions]
        for line in lines:
            line.highlight_regex("^[^:]+: ", GREY)  # so that wrapped lines are told apart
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
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("escape,z,q,enter", "dismiss", "Close"),
        Binding("left", "turn(-1)", "Card before"),
        Binding("right", "turn(1)", "Next card"),
    ]
    ALLOW_SELECT = False

    def __init__(self, deck: Deck, card: Character) -> None:
        super().__init__()
        self.detail = CardDetail(deck, card)
        self.detail.set_styles(height="1fr", padding=(0, 2))

    def compose(self) -> ComposeResult:
        yield self.detail
        yield Footer(compact=True)

    def action_turn(self, step: int) -> None:
        self.detail.show((self.detail.card + step) % len(self.detail.deck.board))
