"""The list of the questions asked so far, and the base class of the lists beside the cards."""

import re
import textwrap
from collections.abc import Iterable, Sequence
from typing import ClassVar

from rich.cells import cell_len
from textual import events
from textual.binding import Binding, BindingType
from textual.content import Content
from textual.widgets import OptionList

from guesswho.tui.drafts import Completion
from guesswho.tui.palette import GOLD, SKY

_NARROWEST = 12


class PagedList(OptionList):
    """An option list that ignores Page Up and Page Down until it has been laid out.

    Textual's own list raises `KeyError` in that case.
    """

    def action_page_down(self) -> None:
        if self.scrollable_content_region:
            super().action_page_down()  # type: ignore[no-untyped-call]

    def action_page_up(self) -> None:
        if self.scrollable_content_region:
            super().action_page_up()  # type: ignore[no-untyped-call]


class Picker(PagedList):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "select", "Ask", key_display="⏎"),
        Binding("o", "screen.join('or')", "Add a second trait with or", show=False),
        Binding("a", "screen.join('and')", "Add a second trait with and", show=False),
        Binding("n", "screen.negate", "Put not before the next trait", show=False),
        Binding("backspace", "screen.clear", "Start the question again", show=False),
        Binding("left", "screen.look_at_cards", "Go to the cards", show=False),
    ]

    def __init__(self) -> None:
        super().__init__(compact=True)
        self.completions: Sequence[Completion] = ()
        self.shows_counts = True
        self._cards = self._width_of_rows = 0

    @property
    def chosen(self) -> Completion | None:
        return None if self.highlighted is None else self.completions[self.highlighted]

    def offer(self, completions: Sequence[Completion], cards: int) -> None:
        if (completions, cards) != (self.completions, self._cards):
            self.completions, self._cards = completions, cards
            self.set_options(self._rows())
        self.highlighted = 0 if completions else None

    def on_resize(self) -> None:
        if self.size.width not in (0, self._width_of_rows):
            for place, row in enumerate(self._rows()):
                self.replace_option_prompt_at_index(place, row)

    def _rows(self) -> list[Content]:
        self._width_of_rows = self.size.width or self._width_of_rows  # 0 while it is hidden
        if not self.shows_counts:
            self.border_title = "Ask about"
            return [self._row(" ", each.words) for each in self.completions]
        digits = max(3, len(str(self._cards)))
        self.border_title = f"{'yes':>{digits}} {'no':>{digits}}"
        return [
            self._row(f"{yes:>{digits + 1}} {self._cards - yes:>{digits}} ", words)
            for _, words, yes in self.completions
        ]

    def _row(self, counts: str, words: str) -> Content:
        """A long question takes more lines, since `March` alone does not say what is asked."""
        room = max(_NARROWEST, self._width_of_rows - len(counts) - 1)  # less the scroll bar
        if cell_len(words) <= room:
            return Content(counts + words)
        words = re.sub(r"([<>]=?) ", "\\1\N{NO-BREAK SPACE}", words)
        lines = textwrap.wrap(words, room, subsequent_indent=" ", max_lines=3, placeholder="…")
        return Content(counts + f"\n{' ' * len(counts)}".join(lines))

    def on_click(self, event: events.Click) -> None:
        """One click shows who would say yes; it takes two to ask."""
        if event.chain == 1 and (place := event.style.meta.get("option")) is not None:
            event.prevent_default()
            self.highlighted = place


class Trail(PagedList):
    """The list of the questions asked so far in a game, each with who asked it and its answer."""

    def __init__(self, title: str) -> None:
        super().__init__(compact=True)
        self.border_title = title
        self._shown: list[tuple[bool, str, str]] = []

    def allow_focus(self) -> bool:
        return self.option_count > 0

    def show(self, lines: Iterable[tuple[bool, str, str]]) -> None:
        """Replace the list of questions asked so far, and scroll to its end.

        Each line is a tuple: whether the opponent asked, the question, and the answer.
        """
        if (lines := list(lines)) == self._shown:
            return
        self._shown = lines
        self.set_options(
            Content.assemble(
                ("‹ ", SKY) if theirs else ("› ", GOLD), f"{asked}? ", (answer, "bold")
            )
            for theirs, asked, answer in lines
        )
        self.scroll_end(animate=False)

    def on_focus(self) -> None:
        if self.highlighted is None:
            self.action_last()

    def on_blur(self) -> None:
        self.highlighted = None
