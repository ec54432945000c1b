"""A notice that stands in for the whole table, so that nothing on the table can be seen."""

from collections.abc import Sequence

from textual.app import ComposeResult
from textual.containers import Vertical
from textual.content import Content
from textual.widgets import Static

from guesswho.tui.palette import GOLD
from guesswho.tui.widgets.prompt import Button, Buttons


class Curtain(Vertical):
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

    def show(self, title: str, *paragraphs: str | Content, replies: Sequence[Button]) -> None:
        parts = [Content.styled(title, f"bold {GOLD}"), *filter(None, paragraphs)]
        self._words.update(Content("\n\n").join(map(Content.assemble, parts)))
        self._buttons.replies = replies
        self._buttons.refresh()
