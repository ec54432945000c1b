"""The assist screen's modes, the keys that work in each, and its help."""

from enum import Enum, auto

from textual.binding import Binding, BindingType

from guesswho.game.assist import Reply
from guesswho.tui.replies import KEYS, spelt
from guesswho.tui.screens.help import QUESTIONS, section
from guesswho.tui.screens.page import HELP_AND_LEAVE
from guesswho.tui.widgets.prompt import Button


class Mode(Enum):
    PROPOSING = auto()
    BUILDING = auto()
    REPLYING = auto()  # to a question that the player entered
    CHANGING = auto()
    COUNTING = auto()
    PICKING = auto()  # one's own card


MODES_OF = {
    "reply": {Mode.PROPOSING, Mode.REPLYING, Mode.CHANGING},
    "remove": {Mode.CHANGING, Mode.PICKING},
    "take": {Mode.PICKING},
    "type": {Mode.BUILDING},
    "back": set(Mode) - {Mode.PROPOSING},
    **{
        action: {Mode.PROPOSING}
        for action in ("build", "count", "mine", "change", "vary", "undo", "restart")
    },
}
REPLIES = tuple(
    Button(KEYS[each], each.capitalize(), f"reply('{each.name}')")
    for each in (Reply.YES, Reply.NO, Reply.UNSURE)
)
BACK = Button("esc", "Back", "back")

_LETTERED = (
    *(Binding(key, f"reply('{each.name}')", each.value, show=False) for each, key in KEYS.items()),
    Binding("enter", "take", "This is mine", key_display="⏎"),
    Binding("x", "remove", "Remove"),
    Binding("t", "build(True)", "They asked"),
    Binding("c", "count", "Count"),
    Binding("m", "mine", "My card"),
    Binding("e", "change", "Edit"),
    Binding("v", "vary", "Vary the advice", show=False),
    Binding("u", "undo", "Undo"),
    Binding("r", "restart", "Again"),
)
LETTERS = [each.key for each in _LETTERED]
BINDINGS: list[BindingType] = [
    # Priority moves the focus before the next key is read, however fast it comes.
    Binding("slash", "build(False)", "I asked", priority=True),
    Binding("slash", "type", "Type", priority=True),
    *spelt(*_LETTERED),
    Binding("delete", "remove", "Remove", show=False),
    Binding("escape", "back", "Back"),
    *HELP_AND_LEAVE,
]

HELP = (
    section(
        "Assist",
        "Think of a character, or put its questions to a real opponent, and enter the answers. "
        "Tell it about the opponent, and it advises for the win instead of for halving.",
        {
            "y n d": "yes, no, or don't know, which sets the trait aside",
            "p l": "probably, probably not: these count for less",
            "/": "enter the question that you really asked",
            "t": "enter a question that they asked",
            "c": "enter just the count of their standing cards",
            "m": "tell it your own card, so that it never suspects that one",
            "e": "edit: change or remove any earlier answer",
            "v": "vary the advice as master plays, for an opponent who knows you",
            "Tab": "go to a long notice, to scroll it",
            "u": "undo",
            "r": "start again",
        },
    )
    + QUESTIONS
)
