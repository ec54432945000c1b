"""The help dialog, and the parts of its text that several screens share."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import VerticalScroll
from textual.screen import ModalScreen
from textual.widgets import Static

from guesswho.board.vocabulary import VocabularyKind
from guesswho.game.bots import BOT_DESCRIPTIONS
from guesswho.rules import Rules
from guesswho.teach.opponents import opponent_title
from guesswho.tui.widgets.controls import KeyBar


def help_section(title: str, words: str = "", rows: dict[str, str] | None = None) -> str:
    """Return markup for one section of help: a heading, a paragraph, and terms with their meanings.

    The arguments are not escaped, so they must not contain users' text.
    """
    lines = [f"[b $accent]{title}[/]", *filter(None, [words])]
    lines += [f"  [b $primary]{term:<11}[/]{meaning}" for term, meaning in (rows or {}).items()]
    return "\n".join(lines) + "\n\n"


QUESTION_HELP = help_section(
    "Building a question",
    "The cards that would say yes light up with a ✓. A bit is what a perfect half would tell you.",
    {
        "↑ ↓ Enter": "pick a trait and ask it; or click it, then Ask",
        "o a n": "or, and, not: join a second trait to the one picked",
        "/": "type it your way: a man with no hat, height>170; Tab completes",
        "Esc": "start the question again",
    },
)

_GENERAL_HELP = (
    help_section(
        "Rules",
        "Each player has a secret card. Take turns to ask a yes-or-no question, and put down the "
        "cards that it rules out. Find the other's card first.",
        {each.value: each.summary for each in Rules},
    )
    + help_section("Vocabularies", rows={each.value: each.summary for each in VocabularyKind})
    + help_section(
        "Opponents",
        rows={
            opponent_title(name): f"{habit} ({name})" for name, habit in BOT_DESCRIPTIONS.items()
        },
    )
    + help_section(
        "Everywhere",
        rows={"? F1": "this help", "q": "leave the screen", "Ctrl-C": "quit at once"},
    )
)


class HelpScreen(ModalScreen[None]):
    """A dialog that shows the help for the screen beneath it, followed by the rules of the game."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("escape,question_mark,q,f1,enter", "dismiss", "Close")
    ]

    def __init__(self, screen_help: str) -> None:
        super().__init__()
        self._markup = (screen_help + _GENERAL_HELP).strip()

    def compose(self) -> ComposeResult:
        with VerticalScroll(classes="dialog") as dialog:
            dialog.border_title, dialog.border_subtitle = "Help", "↑ ↓ scroll"
            yield Static(self._markup)
        yield KeyBar()
