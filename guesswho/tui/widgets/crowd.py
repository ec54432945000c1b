"""The home screen's ornaments: the title, and a crowd of faces."""

from random import Random

from rich.text import Text
from textual.widget import Widget

from guesswho.board.board import Board
from guesswho.cards.faces import likeness_of
from guesswho.tui.lettering import lettered
from guesswho.tui.pixels import as_text, portrait

_MOST_FACES = 48


class Title(Widget):
    def render(self) -> Text:
        return Text("\n".join(lettered("Guess Who?", *self.size)), no_wrap=True)


class Crowd(Widget):
    """As many faces as fit, from one half of a board."""

    def __init__(self, board: Board, half: int) -> None:
        super().__init__()
        likeness = likeness_of(board)
        cards = Random(7).sample(range(len(board)), min(len(board), _MOST_FACES))
        self._looks = [likeness.look(card) for card in cards[half::2]] if likeness else []

    def render(self) -> Text:
        width, height = self.size
        size = next((size for size in (16, 12) if 2 * size + 2 <= width), 8)
        columns, rows = min(2, width // (size + 1)), (height + 1) // (size // 2 + 1)
        faces = [as_text(portrait(look, size)).split() for look in self._looks[: columns * rows]]
        gap = "  " if size > 8 or width > 18 else " "
        bands = (
            Text("\n").join(map(Text(gap).join, zip(*faces[at : at + columns], strict=True)))
            for at in range(0, len(faces), max(1, columns))
        )
        return Text("\n\n", no_wrap=True).join(bands)
