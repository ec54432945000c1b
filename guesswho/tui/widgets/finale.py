"""The end of a game: large letters, confetti for a win, and both cards."""

from collections.abc import Sequence
from random import Random

from rich.text import Text
from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical
from textual.content import Content
from textual.widget import Widget
from textual.widgets import Static

from guesswho.board.sets import Character
from guesswho.tui.cards import Deck
from guesswho.tui.lettering import lettered
from guesswho.tui.palette import GOLD, GREEN, RED, SKY
from guesswho.tui.widgets.prompt import Button, Buttons

_FRAMES, _FRAME_SECONDS = 24, 0.12
_CONFETTI = [(shape, colour) for shape in "▪•*✦" for colour in (GOLD, SKY, GREEN, RED)]


class Banner(Widget):
    def __init__(self) -> None:
        super().__init__()
        self._wordings: Sequence[str] = ()
        self._celebrates, self._frame = False, 0

    def on_mount(self) -> None:
        self._clock = self.set_interval(_FRAME_SECONDS, self._fall, pause=True)

    def show(self, wordings: Sequence[str], celebrates: bool) -> None:
        """The first wording that can be lettered is."""
        self._wordings, self._celebrates, self._frame = wordings, celebrates, 0
        if celebrates and self.app.animation_level != "none":
            self._clock.resume()
        self.refresh()

    def render(self) -> Text:
        width, height = self.size
        drawn = (lettered(words, width - 4, height - 1) for words in self._wordings)
        letters = next(filter(None, drawn), [""])
        top, across = (height - len(letters)) // 2, len(letters[0]) + 4
        left, colour = (width - across) // 2, GOLD if self._celebrates else SKY
        lines = []
        for row in range(height):
            cells = self._confetti(row, width)
            if 0 <= row - top < len(letters):
                cells[left : left + across] = [(f"  {letters[row - top]}  ", colour)]
            lines.append(Text.assemble(*cells, no_wrap=True))
        return Text("\n").join(lines)

    def _confetti(self, row: int, width: int) -> list[tuple[str, str]]:
        random, share = Random(row - self._frame), 0.09 * self._celebrates
        return [
            random.choice(_CONFETTI) if random.random() < share else (" ", "") for _ in range(width)
        ]

    def _fall(self) -> None:
        self._frame += 1
        if self._frame >= _FRAMES:
            self._clock.pause()
        self.refresh()


class LargeCard(Widget):
    def __init__(self, deck: Deck) -> None:
        super().__init__()
        self._deck = deck
        self._card: Character | None = None
        self._caption = Text()

    def show(self, card: Character, owner: str, has_won: bool) -> None:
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

    def tell(self, headline: str, rest: str, replies: Sequence[Button]) -> None:
        self._words.update(Content.assemble((headline, "bold"), "\n\n", rest))
        self._buttons.replies = replies
        self._buttons.refresh()
