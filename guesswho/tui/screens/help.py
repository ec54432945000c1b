"""The help dialog, and the parts of its text that several screens share."""

import textwrap
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import VerticalScroll
from textual.screen import ModalScreen
from textual.widgets import Static

from guesswho.board.vocabulary import VocabularyKind
from guesswho.game.bots import BOT_DESCRIPTIONS
from guesswho.game.state import Setup
from guesswho.rules import Rules
from guesswho.teach.opponents import opponent_title
from guesswho.tui.widgets.controls import KeyBar

_MEANING_WIDTH = 60  # This much of the dialog is left beside a term.


def help_section(title: str, words: str = "", rows: dict[str, str] | None = None) -> str:
    """Return markup for one section of help: a heading, a paragraph, and terms with their meanings.

    The arguments are not escaped, so they must not contain users' text.
    """
    lines = [f"[b $accent]{title}[/]", *filter(None, [words])]
    for term, meaning in (rows or {}).items():
        wrapped = f"\n{'':13}".join(textwrap.wrap(meaning, _MEANING_WIDTH))
        lines.append(f"  [b $primary]{term:<11}[/]{wrapped}")
    return "\n".join(lines) + "\n\n"


QUESTION_HELP = help_section(
    "Asking a question",
    "Just start typing, such as “is it a man with no hat”, and press Enter. Before you ask, the "
    "cards that would say yes light up with a ✓. In the list, the two numbers beside a question "
    "say how many cards would answer yes and how many no.",
    {
        "↑ ↓ Enter": "Pick a question from the list. Or click it, then click Ask.",
        "Tab": "Copy the picked question into the line, to add to it.",
        "+or +and": "Click one to join a second trait: “a hat or glasses”.",
        "+not": "Click it to ask the opposite: “no hat”.",
        "Esc": "Clear what you have typed.",
        "bits": "Type this to see how much a question tells you. A question that "
        "splits the cards exactly in half tells you 1 bit, the most.",
    },
)

_HOW_TO_PLAY = (
    "Each player has a secret card. Take turns to ask a yes-or-no question, and flip down the "
    "cards that it rules out. The first to find the other player's card wins."
)
_ALL_RULES_HELP = (
    help_section("Rules", _HOW_TO_PLAY, {each.value: each.summary for each in Rules})
    + help_section("What you may ask", rows={each.value: each.summary for each in VocabularyKind})
    + help_section(
        "Opponents",
        rows={
            opponent_title(name): f"{habit} ({name})" for name, habit in BOT_DESCRIPTIONS.items()
        },
    )
)
_GENERAL_HELP = help_section(
    "Everywhere",
    "You can click any key on the bottom line. Where you can type, you can also type the word "
    "beside a key, such as hint or undo, and press Enter.",
    {"? or F1": "Show this help.", "Esc": "Go back.", "Ctrl-Q": "Quit the program."},
)


def rules_help(setup: Setup) -> str:
    """Return the section of help that explains the rules of one game, and no other rules."""
    rows = {"Guessing": setup.rules.summary, "Asking": setup.vocabulary_kind.summary}
    return help_section("The rules of this game", _HOW_TO_PLAY, rows)


class HelpScreen(ModalScreen[None]):
    """A dialog that shows the help for the screen beneath it, followed by the rules of the game."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("escape,question_mark,q,f1,enter", "dismiss", "Close")
    ]

    def __init__(self, screen_help: str, rules: str = _ALL_RULES_HELP) -> None:
        super().__init__()
        self._markup = (screen_help + rules + _GENERAL_HELP).strip()

    def compose(self) -> ComposeResult:
        with VerticalScroll(classes="dialog") as dialog:
            dialog.border_title, dialog.border_subtitle = "Help", "↑ ↓ scroll"
            yield Static(self._markup)
        yield KeyBar()
