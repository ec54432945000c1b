"""Drawing one card in terminal cells, with a photo, a drawn face or its traits in words.

A card can be standing, falling or flipped down. Pictures are drawn with the half-block
character, whose foreground and background colours make two square pixels in one cell.
"""

from collections.abc import Sequence
from functools import lru_cache
from itertools import groupby
from typing import TypeAlias

from rich.cells import cell_len, set_cell_size
from rich.segment import Segment
from rich.style import Style
from rich.text import Text

from guesswho.board.board import Board
from guesswho.board.sets import Character
from guesswho.cards.artwork import Artwork, Caption
from guesswho.drawing.portraits import SIZES, Colour, Look, Pixels, paint
from guesswho.tui.palette import GOLD, GREY, INK, SKY

# A drawing is a list of terminal lines, each of which is a list of styled segments.
Rows: TypeAlias = list[list[Segment]]

_PRELOADED_PHOTOS = 48  # Any further photos are opened as they come into view.
_MAX_TEXT_CARD_WIDTH, _MAX_TEXT_CARD_HEIGHT = 32, 14
# An emoji has its own row on a card this tall, or if it would crowd out part of the name.
_EMOJI_ROW_HEIGHT = 7

# The key of each of these three tables is whether the card is lit.
_NAME_STYLE = {
    False: Style.parse(f"{INK} on #d0d0d0"),
    True: Style.parse(f"bold {INK} on {GOLD}"),
}
_TITLE_STYLE = {False: Style.parse("bold #eeeeee on #005f87"), True: _NAME_STYLE[True]}
_TRAITS_STYLE = {False: Style.parse("#d0d0d0 on #303030"), True: Style.parse(f"{SKY} on #444444")}
_FLAP_STYLE = Style.parse("#5f0000")
_DOWN_STYLE = Style.parse(f"strike {GREY} on #262626")


class Deck:
    """Draws the cards of one board as rows of terminal cells, at any size.

    With `text_cards`, every card lists its traits in words instead of showing a picture. A deck for
    an edited board takes over the photos of the `earlier` one.
    """

    def __init__(self, board: Board, text_cards: bool, earlier: "Deck | None" = None) -> None:
        self.board = board
        self.artwork: Artwork = Artwork(board, text_cards, earlier.artwork if earlier else None)
        self.artwork.open(range(_PRELOADED_PHOTOS))
        self.has_pictures = self.artwork.has_pictures

    def picture(self, card: Character, room: int, lit: bool = False) -> Rows:
        """Draw a card's photo or face as large as fits in a square of `room` pixels.

        The result is empty if the card has no picture.
        """
        picture = self.artwork.picture(card)
        if picture is None:
            return []
        if isinstance(picture, Look):
            size = next((size for size in SIZES if size <= room), SIZES[-1])
            return portrait(picture, size, lit)
        # This import is slow because it loads Pillow, which only photos need.
        from guesswho.drawing.photos import pixels_of

        return half_blocks(pixels_of(picture, max(SIZES[-1], room - room % 2)))

    def standing(self, card: Character, width: int, height: int, lit: bool) -> Rows:
        """Draw a card face up, with its name. If `lit` is true, it is highlighted and ticked."""
        tick = "✓" if lit else ""
        name = fit_to_width(tick + self.board.names[card], width, centred=True)
        if self.has_pictures and (picture := self.picture(card, width, lit)):
            return [*picture, [Segment(name, _NAME_STYLE[lit])]]
        lines = []
        if emoji := self.artwork.emoji(card):
            label = tick + self.artwork.label(card)
            if cell_len(label) <= width and height < _EMOJI_ROW_HEIGHT:
                name = fit_to_width(label, width, centred=True)
            else:
                lines.append(fit_to_width(emoji, width, centred=True))
        lines += caption_lines(self.artwork.captions(card), width, height - 1 - len(lines))
        lines += [""] * (height - 1 - len(lines))
        traits = [[Segment(fit_to_width(line, width), _TRAITS_STYLE[lit])] for line in lines]
        if self.has_pictures:
            # The name goes at the bottom, in line with those of the cards that have pictures.
            return [*traits, [Segment(name, _NAME_STYLE[lit])]]
        return [[Segment(name, _TITLE_STYLE[lit])], *traits]

    def large(self, card: Character, width: int, height: int) -> Rows:
        """Draw a card face up, as large as fits in `width` by `height` terminal cells."""
        if self.has_pictures and (rows := self.picture(card, min(width, 2 * (height - 1)))):
            return self.standing(card, 2 * len(rows), len(rows) + 1, lit=False)
        width, height = min(width, _MAX_TEXT_CARD_WIDTH), min(height, _MAX_TEXT_CARD_HEIGHT)
        return self.standing(card, width, height, lit=False)

    def falling(self, card: Character, width: int, height: int, share: float) -> Rows:
        """Draw one frame of a card falling over, squashed to the fraction `share` of its height."""
        rows = self.standing(card, width, height, lit=False)
        visible = max(2, round(height * share))
        squashed = [rows[(row + 1) * height // visible - 1] for row in range(visible)]
        return [[Segment(" " * width)]] * (height - visible) + squashed

    def down(self, card: Character, width: int, height: int) -> Rows:
        """Draw a card that has been flipped down: a flap, above its name struck through."""
        flap = Segment(f" {'▄' * (width - 2)} ", _FLAP_STYLE)
        name = Segment(fit_to_width(self.board.names[card], width, centred=True), _DOWN_STYLE)
        return [[Segment(" " * width)]] * (height - 2) + [[flap], [name]]

    def shows(self, trait: str) -> bool:
        """Return whether the cards' pictures are enough to answer every question about a trait."""
        return self.artwork.shows(trait)


# Pictures


def half_blocks(pixels: Pixels) -> Rows:
    """Convert a grid of pixels to terminal lines, with two rows of pixels in each line."""
    rows = []
    for upper, lower in zip(pixels[::2], pixels[1::2], strict=True):
        runs = groupby(zip(upper, lower, strict=True))
        rows.append([Segment("▀" * len(list(run)), _cell_style(*pair)) for pair, run in runs])
    return rows


@lru_cache(maxsize=1024)
def portrait(look: Look, size: int, lit: bool = False) -> Rows:
    """Draw a cartoon face, `size` pixels square, as terminal lines. The result is cached."""
    return half_blocks(paint(look, size, lit))


def as_text(rows: Rows) -> Text:
    """Convert lines of styled segments to a Rich `Text` that does not wrap."""
    return Text("\n", no_wrap=True).join(
        Text.assemble(*((segment.text, segment.style or "") for segment in row)) for row in rows
    )


@lru_cache(maxsize=4096)
def _cell_style(upper: Colour, lower: Colour) -> Style:
    return Style(color=upper, bgcolor=lower)


# Text


def fit_to_width(text: str, width: int, centred: bool = False) -> str:
    """Pad or cut text to exactly `width` terminal cells, allowing for double-width letters."""
    spare = width - cell_len(text)
    if spare < 0:
        return set_cell_size(text, width - 1) + "…"
    indent = spare // 2 if centred else 0
    return set_cell_size(" " * indent + text, width)


def caption_lines(captions: Sequence[Caption], width: int, height: int) -> list[str]:
    """Fit the descriptions of a card's traits into `height` lines without cutting any word.

    A caption that is too long is replaced by its short form, and left out if that does not fit
    either. If nothing fits at all, the short forms are returned for the caller to cut.
    """
    lines: list[str] = []
    captions = pack_captions(captions, width, height)
    for index, caption in enumerate(captions):
        free_lines = height - len(lines)
        if not free_lines:
            break
        later_captions = len(captions) - index - 1
        wrapped = _wrap(caption.words, width)
        if not 0 < len(wrapped) <= max(1, free_lines - later_captions):
            wrapped = _wrap(caption.short, width)
        if len(wrapped) <= free_lines:
            lines += wrapped
    return lines or [caption.short for caption in captions[:height]]


def pack_captions(captions: Sequence[Caption], width: int, height: int) -> Sequence[Caption]:
    """Join neighbouring trait captions with commas, if there are too many to have a line each.

    Captions with a heading, such as "hair: black", are never joined.
    """
    if len(captions) <= max(height, 1):
        return captions
    packed = [captions[0]]
    for caption in captions[1:]:
        both = f"{packed[-1].words}, {caption.words}"
        if ":" not in both and cell_len(both) <= width:
            packed[-1] = Caption(both, both)
        else:
            packed.append(caption)
    return packed


def _wrap(text: str, width: int) -> list[str]:
    """Wrap text to `width` terminal cells, or return no lines if some word is wider than that."""
    lines: list[str] = []
    for word in text.split():
        if cell_len(word) > width:
            return []
        if lines and cell_len(f"{lines[-1]} {word}") <= width:
            lines[-1] += f" {word}"
        else:
            lines.append(word)
    return lines
