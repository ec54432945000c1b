"""The screen that checks the numbers published in the blog post and the lecture against ours."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import VerticalScroll
from textual.content import Content
from textual.widgets import Static

from guesswho.board.load import load_board
from guesswho.teach.figures import HEADINGS, SOURCES, figures
from guesswho.tui.keys import HELP_AND_LEAVE
from guesswho.tui.palette import GOLD, GREEN, GREY, RED
from guesswho.tui.screens.help import help_section
from guesswho.tui.screens.page import Page
from guesswho.tui.widgets.controls import KeyBar

_VERDICT_COLOURS = {"agrees": GREEN, "rounding": GOLD, "differs": RED}


class FiguresScreen(Page):
    """A scrolling list of published numbers, each beside the value that this program computes."""

    HELP = help_section(
        "Figures",
        "Each row shows a number that the blog post or the lecture prints, beside the value that "
        "this program computes. “Agrees” means that they match to the printed digits. “Rounding” "
        "means that the source rounded its inputs first. “Differs” means that it made a mistake.",
        {"↑ ↓": "scroll", "Esc": "back to the menu"},
    )
    AUTO_FOCUS = "#checked"
    BINDINGS: ClassVar[list[BindingType]] = [Binding("escape", "leave", "Back"), *HELP_AND_LEAVE]
    DEFAULT_CSS = """
    FiguresScreen {
        #checked > Static { padding-left: 1; }
        .source { background: $panel; color: $accent; text-style: bold; }
        .note { max-width: 110; margin: 0 1 1 4; color: $text-muted; }
    }
    """

    def compose_page(self) -> ComposeResult:
        checked = figures(load_board())
        with VerticalScroll(id="checked"):
            for source, title in SOURCES.items():
                yield Static(Content(title), classes="source")
                yield Static(Content.styled(HEADINGS, GREY))
                for figure in (each for each in checked if each.source == source):
                    verdict = (figure.verdict, _VERDICT_COLOURS[figure.verdict])
                    row = (figure.row.removesuffix(figure.verdict), "bold")
                    yield Static(Content.assemble(row, verdict))
                    yield Static(Content(figure.note), classes="note")
        yield KeyBar()
