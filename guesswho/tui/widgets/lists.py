"""The list of the questions asked so far, and the base class of the lists beside the cards."""

from collections.abc import Iterable

from textual.content import Content
from textual.geometry import Region
from textual.reactive import Reactive
from textual.strip import Strip
from textual.widgets import OptionList

from guesswho.tui.palette import GOLD, SKY

NO_QUESTIONS_YET = "No questions yet"  # This is the title of an empty `Trail`.


class PagedList(OptionList):
    """A Textual `OptionList` with a fix for a crash, and faster drawing of blank lines.

    Textual's list raises `KeyError` on Page Up or Page Down before it has been laid out, so this
    one ignores those keys until then. Textual is also as slow to draw a blank line as a full one,
    so the blank line below the last row is drawn once per frame and reused.
    """

    auto_links = Reactive(False)  # No row has a link, and looking for links is slow.
    _empty_line: Strip | None = None

    def render_lines(self, crop: Region) -> list[Strip]:
        self._empty_line = None
        return super().render_lines(crop)

    def render_line(self, y: int) -> Strip:
        if self.scroll_offset.y + y < self.virtual_size.height:
            return super().render_line(y)
        if self._empty_line is None:
            self._empty_line = super().render_line(y)
        return self._empty_line

    def action_page_down(self) -> None:
        if self.scrollable_content_region:
            super().action_page_down()  # type: ignore[no-untyped-call]

    def action_page_up(self) -> None:
        if self.scrollable_content_region:
            super().action_page_up()  # type: ignore[no-untyped-call]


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
        # Usually the list has only grown, and then the rows already drawn are kept.
        kept = len(self._shown) if lines[: len(self._shown)] == self._shown else 0
        self._shown = lines
        if not kept:
            self.clear_options()
        self.add_options(
            Content.assemble(
                ("‹ ", SKY) if theirs else ("› ", GOLD),
                # "Probably not" gets its own line, since it would mislead if it were wrapped.
                f"{asked}?\n  " if " " in answer else f"{asked}? ",
                (answer, "bold"),
            )
            for theirs, asked, answer in lines[kept:]
        )
        self.scroll_end(animate=False)

    def on_resize(self) -> None:
        if not self.has_focus:
            self.scroll_end(animate=False)

    def on_focus(self) -> None:
        if self.highlighted is None:
            self.action_last()

    def on_blur(self) -> None:
        self.highlighted = None
