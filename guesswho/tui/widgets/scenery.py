"""Decorative widgets: the menu's title and faces, the curtain between turns, and the ending."""

from collections.abc import Sequence
from random import Random

from rich.text import Text
from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical
from textual.content import Content
from textual.widget import Widget
from textual.widgets import Static

from guesswho.board.board import Board
from guesswho.board.sets import Character
from guesswho.cards.faces import face_designer_for
from guesswho.tui.cards import Deck, as_text, portrait
from guesswho.tui.palette import GOLD, GREEN, RED, SKY
from guesswho.tui.widgets.controls import Button, Buttons

_MAX_FACES = 48
_CONFETTI = [(shape, colour) for shape in "▪•*✦" for colour in (GOLD, SKY, GREEN, RED)]
_CONFETTI_DENSITY = 0.09  # The share of cells that hold a piece of confetti.
_CONFETTI_FRAMES = 24
_SECONDS_PER_FRAME = 0.12

# A font five pixels tall. Each column is headed by its letter, and "#" is a lit pixel.
_FONT_SHEET = """\
A    B    C    D    E    F    G    H    I   J    K    L    M     N     O    P    Q    R    S    T     U    V     W     X     Y     Z    !
.##. ###. .### ###. #### #### .### #..# ### ...# #..# #... #...# #...# .##. ###. .##. ###. .### ##### #..# #...# #...# #...# #...# #### #
#..# #..# #... #..# #... #... #... #..# .#. ...# #.#. #... ##.## ##..# #..# #..# #..# #..# #... ..#.. #..# #...# #...# .#.#. .#.#. ...# #
#### ###. #... #..# ###. ###. #.## #### .#. ...# ##.. #... #.#.# #.#.# #..# ###. #..# ###. .##. ..#.. #..# #...# #.#.# ..#.. ..#.. .##. #
#..# #..# #... #..# #... #... #..# #..# .#. #..# #.#. #... #...# #..## #..# #... #.#. #.#. ...# ..#.. #..# .#.#. ##.## .#.#. ..#.. #... .
#..# ###. .### ###. #### #... .### #..# ### .##. #..# #### #...# #...# .##. #... .#.# #..# ###. ..#.. .##. ..#.. #...# #...# ..#.. #### #"""  # noqa: E501
_GLYPHS = {
    letter: rows for letter, *rows in zip(*map(str.split, _FONT_SHEET.splitlines()), strict=True)
} | {" ": [".."] * 5, "?": ["###.", "...#", ".##.", "....", ".#.."]}


def large_letters(text: str, width: int, height: int) -> list[str]:
    """Return lines of block characters that spell out text, as large as fits in the given cells.

    All the lines have the same length. The list is empty if the text is too wide, or if the font
    lacks one of its characters.
    """
    if not set(text.upper()) <= set(_GLYPHS):
        return []
    glyphs = [_GLYPHS[letter] for letter in text.upper()]
    rows = [".".join(parts) for parts in zip(*glyphs, strict=True)]
    if height >= len(rows) and 2 * len(rows[0]) <= width:
        return [row.replace(".", "  ").replace("#", "██") for row in rows]
    if len(rows[0]) > width:
        return []
    # At the smaller size a cell holds two pixels, one above the other, so a blank row is added to
    # make the number of rows even.
    rows.insert(0, "." * len(rows[0]))
    return [
        "".join(" ▄▀█"[2 * (top == "#") + (low == "#")] for top, low in zip(*pair, strict=True))
        for pair in zip(rows[::2], rows[1::2], strict=True)
    ]


class Title(Widget):
    """The name of the game in large letters, for the home screen."""

    def render(self) -> Text:
        return Text("\n".join(large_letters("Guess Who?", *self.size)), no_wrap=True)


class Crowd(Widget):
    """A decorative block of as many faces as fit, for one side of the home screen.

    The board's faces are shuffled and dealt into two halves, and `half` (0 or 1) selects one, so
    that the two sides show different faces.
    """

    def __init__(self, board: Board, half: int) -> None:
        super().__init__()
        likeness = face_designer_for(board)
        cards = Random(7).sample(range(len(board)), min(len(board), _MAX_FACES))
        self._looks = [likeness.look(card) for card in cards[half::2]] if likeness else []

    def render(self) -> Text:
        width, height = self.size
        # Use the largest faces of which two fit side by side. A face is half as tall as wide.
        size = next((size for size in (16, 12) if 2 * size + 2 <= width), 8)
        columns, rows = min(2, width // (size + 1)), (height + 1) // (size // 2 + 1)
        faces = [as_text(portrait(look, size)).split() for look in self._looks[: columns * rows]]
        gap = Text("  " if size > 8 or width > 18 else " ")
        rows_of_faces = (
            Text("\n").join(map(gap.join, zip(*faces[start : start + columns], strict=True)))
            for start in range(0, len(faces), max(1, columns))
        )
        return Text("\n\n", no_wrap=True).join(rows_of_faces)


class Curtain(Vertical):
    """A notice that replaces the whole card table, so that no secret card can be seen."""

    DEFAULT_CSS = """
    Curtain {
        height: 1fr;
        margin-bottom: 1;
        align: center middle;
        hatch: vertical #5f0000;
    }
    Curtain > Vertical {
        width: 74;
        height: auto;
        padding: 1 1;
        border: round $accent;
        background: $background;
    }
    Curtain Static { text-align: center; }
    Curtain Buttons { margin-top: 1; }
    """

    def __init__(self) -> None:
        super().__init__()
        self._words, self._buttons = Static(), Buttons()

    def compose(self) -> ComposeResult:
        yield Vertical(self._words, self._buttons)

    def show(self, title: str, *paragraphs: str | Content, buttons: Sequence[Button]) -> None:
        """Set the notice's title, paragraphs and buttons. Empty paragraphs are left out."""
        parts = [Content.styled(title, f"bold {GOLD}"), *filter(None, paragraphs)]
        self._words.update(Content("\n\n").join(map(Content.assemble, parts)))
        self._buttons.replies = buttons
        self._buttons.refresh()


class Banner(Widget):
    """The result of a game in large letters, with falling confetti for a win."""

    def __init__(self) -> None:
        super().__init__()
        self._wordings: Sequence[str] = ()
        self._celebrates, self._frame = False, 0

    def on_mount(self) -> None:
        self._timer = self.set_interval(_SECONDS_PER_FRAME, self._next_frame, pause=True)

    def show(self, wordings: Sequence[str], celebrates: bool) -> None:
        """Show the first wording that fits in large letters, with confetti if `celebrates`."""
        self._wordings, self._celebrates, self._frame = wordings, celebrates, 0
        if celebrates and self.app.animation_level != "none":
            self._timer.resume()
        self.refresh()

    def render(self) -> Text:
        width, height = self.size
        drawings = (large_letters(wording, width - 4, height - 1) for wording in self._wordings)
        letters = next(filter(None, drawings), [""])
        padded_width = len(letters[0]) + 4
        top, left = (height - len(letters)) // 2, (width - padded_width) // 2
        colour = GOLD if self._celebrates else SKY
        lines = []
        for row in range(height):
            cells = self._confetti(row, width)
            if 0 <= row - top < len(letters):
                cells[left : left + padded_width] = [(f"  {letters[row - top]}  ", colour)]
            lines.append(Text.assemble(*cells, no_wrap=True))
        return Text("\n").join(lines)

    def _confetti(self, row: int, width: int) -> list[tuple[str, str]]:
        """Return the character and colour of each cell in one row of the confetti."""
        # With this seed a row's pattern appears one row lower in each frame, so it seems to fall.
        random = Random(row - self._frame)
        density = _CONFETTI_DENSITY if self._celebrates else 0
        return [
            random.choice(_CONFETTI) if random.random() < density else (" ", "")
            for _ in range(width)
        ]

    def _next_frame(self) -> None:
        self._frame += 1
        if self._frame >= _CONFETTI_FRAMES:
            self._timer.pause()
        self.refresh()


class LargeCard(Widget):
    """A player's secret card, revealed at the end of a game under a caption."""

    def __init__(self, deck: Deck) -> None:
        super().__init__()
        self._deck = deck
        self._card: Character | None = None
        self._caption = Text()

    def show(self, card: Character, owner: str, has_won: bool) -> None:
        """Show a card under a caption that names its owner, with stars if they have won."""
        self._card = card
        self._caption = Text(f"★ {owner} ★", f"bold {GOLD}") if has_won else Text(owner)
        self.refresh()

    def render(self) -> Text:
        if self._card is None:
            return Text()
        width, height = self.size
        rows = self._deck.large(self._card, max(8, width), max(5, height - 1))
        lines = [Text.assemble(*((each.text, each.style or "") for each in row)) for row in rows]
        caption = self._caption.copy()
        caption.align("center", max(lines[0].cell_len, min(width, caption.cell_len)))
        return Text("\n", no_wrap=True).join([caption, *lines])


class Finale(Vertical):
    """The end-of-game display: a banner, and below it the result between the two secret cards."""

    DEFAULT_CSS = """
    Finale { height: 1fr; margin-bottom: 2; }
    Finale Banner { height: 5; }
    .-tall Finale Banner, .-towering Finale Banner { height: 9; }
    Finale > Horizontal { height: 1fr; padding: 0 1; align-horizontal: center; }
    Finale LargeCard { width: 1fr; max-width: 66; height: 100%; content-align: center middle; }
    Finale #ending { width: 28; height: 100%; padding: 0 1; align-vertical: middle; }
    Finale #ending Static { text-align: center; }
    Finale #ending Buttons { margin-top: 1; }
    """

    def __init__(self, deck: Deck) -> None:
        super().__init__()
        self.banner, self.cards = Banner(), (LargeCard(deck), LargeCard(deck))
        self._words, self._buttons = Static(), Buttons()

    def compose(self) -> ComposeResult:
        yield self.banner
        with Horizontal():
            yield self.cards[0]
            yield Vertical(self._words, self._buttons, id="ending")
            yield self.cards[1]

    def show_result(self, headline: str, detail: str, buttons: Sequence[Button]) -> None:
        """Set the words and the buttons that stand between the two secret cards."""
        self._words.update(Content.assemble((headline, "bold"), "\n\n", detail))
        self._buttons.replies = buttons
        self._buttons.refresh()
