"""One card as rows of segments: a photo, a face or words; standing, falling or down."""

from rich.segment import Segment
from rich.style import Style

from guesswho.board.board import Board
from guesswho.board.sets import Character
from guesswho.cards.artwork import Artwork
from guesswho.drawing.portraits import SIZES, Look
from guesswho.tui.fitting import fitted, in_whole_words
from guesswho.tui.palette import GOLD, GREY, INK, SKY
from guesswho.tui.pixels import Rows, half_blocks, portrait

_OPENED_AT_ONCE = 48  # photos; the rest are opened as they come into view
_LARGEST_TEXT = (32, 14)
_NAME = {False: Style.parse(f"{INK} on #d0d0d0"), True: Style.parse(f"bold {INK} on {GOLD}")}
_TITLE = {False: Style.parse("bold #eeeeee on #005f87"), True: _NAME[True]}
_WORDS = {False: Style.parse("#d0d0d0 on #303030"), True: Style.parse(f"{SKY} on #444444")}
_FLAP = Style.parse("#5f0000")
_DOWN = Style.parse(f"strike {GREY} on #262626")


class Deck:
    """How the cards of one board look."""

    def __init__(self, board: Board, text_cards: bool) -> None:
        self.board = board
        self.artwork = Artwork(board, text_cards)
        self.artwork.open(range(_OPENED_AT_ONCE))
        self.has_pictures = self.artwork.has_pictures

    def picture(self, card: Character, room: int, lit: bool = False) -> Rows:
        """The largest that is at most `room` pixels square. Empty if the card has only words."""
        picture = self.artwork.picture(card)
        if picture is None:
            return []
        if isinstance(picture, Look):
            return portrait(picture, next((each for each in SIZES if each <= room), SIZES[-1]), lit)
        from guesswho.drawing.photos import pixels_of  # only photos need Pillow

        return half_blocks(pixels_of(picture, max(SIZES[-1], room - room % 2)))

    def standing(self, card: Character, width: int, height: int, lit: bool) -> Rows:
        name = fitted(f"{'✓' * lit}{self.board.names[card]}", width, centred=True)
        if self.has_pictures and (picture := self.picture(card, width, lit)):
            return [*picture, [Segment(name, _NAME[lit])]]
        lines = in_whole_words(self.artwork.captions(card), width, height - 1)
        lines += [""] * (height - 1 - len(lines))
        words = [[Segment(fitted(line, width), _WORDS[lit])] for line in lines]
        if self.has_pictures:  # the name stands where its neighbours' do
            return [*words, [Segment(name, _NAME[lit])]]
        return [[Segment(name, _TITLE[lit])], *words]

    def large(self, card: Character, width: int, height: int) -> Rows:
        """The largest card that fits in so many cells."""
        if self.has_pictures and (rows := self.picture(card, min(width, 2 * (height - 1)))):
            return self.standing(card, 2 * len(rows), len(rows) + 1, False)
        across, down = map(min, (width, height), _LARGEST_TEXT)
        return self.standing(card, across, down, False)

    def shows(self, trait: str) -> bool:
        """Whether anyone's answer about a trait can be read off their face."""
        return self.artwork.shows(trait)

    def falling(self, card: Character, width: int, height: int, share: float) -> Rows:
        """Tipped back, so that only a share of its height shows."""
        rows, showing = self.standing(card, width, height, False), max(2, round(height * share))
        tipped = [rows[(row + 1) * height // showing - 1] for row in range(showing)]
        return [[Segment(" " * width)]] * (height - showing) + tipped

    def down(self, card: Character, width: int, height: int) -> Rows:
        flap = Segment(f" {'▄' * (width - 2)} ", _FLAP)
        name = Segment(fitted(self.board.names[card], width, centred=True), _DOWN)
        return [[Segment(" " * width)]] * (height - 2) + [[flap], [name]]
