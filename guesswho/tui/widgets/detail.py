"""One card, large, with its traits in words."""

from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text
from textual.app import ComposeResult
from textual.widgets import Static

from guesswho.board.questions.question import TraitTest
from guesswho.board.questions.wording import traits_in_words
from guesswho.board.sets import Character
from guesswho.tui.cards import Deck
from guesswho.tui.palette import GOLD, GREY
from guesswho.tui.portraits import Look, portrait
from guesswho.tui.widgets.scroller import Scroller

_ROOM_FOR_WORDS = 11


def face(look: Look, size: int) -> Text:
    rows = portrait(look, size)
    return Text("\n").join(
        Text.assemble(*((each.text, each.style or "") for each in row)) for row in rows
    )


def _by_trait(traits: list[tuple[TraitTest, str]]) -> list[str]:
    """A line for the traits that speak for themselves, then one for each of the others."""
    plain: list[str] = []
    values: dict[str, list[str]] = {}
    for test, words in traits:
        label = words.removesuffix(f": {test.value}")
        if label == words:
            plain.append(words)
        else:
            values.setdefault(label, []).append(str(test.value))
    lines = [f"{label}: {', '.join(each)}" for label, each in values.items()]
    return [", ".join(plain), *lines] if plain else lines


class CardDetail(Scroller):
    def __init__(self, deck: Deck) -> None:
        super().__init__()
        self.deck = deck
        self.card: Character = 0
        self._role = ""
        self._shown: object = None

    def compose(self) -> ComposeResult:
        yield Static()

    def show(self, card: Character, role: str = "") -> None:
        self.card, self._role = card, role
        if self._shown != (card, role, self.size):
            self._shown = (card, role, self.size)
            self.query_one(Static).update(self._described())

    def on_resize(self) -> None:
        self.show(self.card, self._role)

    def _described(self) -> RenderableType:
        board, looks = self.deck.board, self.deck.looks
        title = Text.assemble((board.names[self.card], f"bold {GOLD}"), (f" {self._role}", GREY))
        traits = traits_in_words(board, self.card)
        if not looks:
            return Group(title, Text("\n".join(_by_trait(traits))))
        room = min(self.size.width - _ROOM_FOR_WORDS, 2 * (self.size.height - 1))
        size = next((size for size in (32, 24, 16) if size <= room), 12)
        beside = Table.grid(padding=(0, 1))
        beside.add_column(width=size, no_wrap=True)
        beside.add_row(face(looks[self.card], size), Text("\n".join(words for _, words in traits)))
        return Group(title, beside)
