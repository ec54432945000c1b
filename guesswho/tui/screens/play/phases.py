"""The phases of the play screen, the keys that each takes, and the help on them."""

from enum import Enum, auto

from textual.binding import Binding, BindingType

from guesswho.game.state import Setup
from guesswho.tui.screens.help import QUESTIONS, section
from guesswho.tui.screens.page import HELP_AND_LEAVE


class Phase(Enum):
    INVITING = auto()  # a host shows how to join
    CURTAINED = auto()  # the keyboard changes hands
    CHOOSING = auto()
    ASKING = auto()
    HINTING = auto()
    CONFIRMING = auto()
    FLIPPING = auto()
    PASSING = auto()  # a last look, before the curtain falls
    WAITING = auto()
    ANSWERING = auto()
    OVER = auto()


_IN_PLAY = set(Phase) - {Phase.INVITING, Phase.CURTAINED, Phase.CHOOSING, Phase.OVER}
PHASES_OF = {
    "copy": {Phase.INVITING},
    "lift": {Phase.CURTAINED},
    "take": {Phase.CHOOSING},
    "draw": {Phase.CHOOSING},
    "type": {Phase.ASKING},
    "guess": {Phase.ASKING},
    "hint": {Phase.ASKING},
    "confirm": {Phase.HINTING},
    "back": {Phase.ASKING, Phase.HINTING, Phase.CONFIRMING, Phase.INVITING},
    "answer": {Phase.ANSWERING, Phase.CONFIRMING},
    "flip": {Phase.FLIPPING},
    "clue": {Phase.FLIPPING},
    "flip_the_rest": {Phase.FLIPPING},
    "pass": {Phase.PASSING},
    "undo": _IN_PLAY,
    "bar": _IN_PLAY,
    "zoom": _IN_PLAY | {Phase.CHOOSING},
    "invite": set(Phase) - {Phase.INVITING},
    "again": {Phase.OVER},
    "review": {Phase.OVER},
}
KEYS: list[BindingType] = [
    Binding("c", "copy", "Copy the command"),
    # Not Enter, which ends a turn: one press too many would show the other's card.
    Binding("space", "lift", "Show my cards"),
    Binding("enter", "take", "Take this card", key_display="⏎"),
    Binding("d", "draw", "Draw at random"),
    Binding("y", "answer(True)", "Yes"),
    Binding("n", "answer(False)", "No"),
    Binding("enter", "confirm", "Play it", key_display="⏎"),
    Binding("space,enter", "flip", "Flip", key_display="space"),
    Binding("h", "clue", "Show me one"),
    Binding("f", "flip_the_rest", "Flip them for me"),
    Binding("enter", "pass", "End my turn", key_display="⏎"),
    Binding("enter", "again", "Next game", key_display="⏎"),
    Binding("r", "review", "Review"),
    Binding("slash", "type", "Type", priority=True),
    Binding("g", "guess", "Guess"),
    Binding("enter", "guess", "Guess this card", show=False),
    Binding("h", "hint", "Hint"),
    Binding("u", "undo", "Undo"),
    Binding("b", "bar", "Bar"),
    Binding("i", "invite", "Invitation"),
    Binding("escape", "back", "Back", show=False),
    *HELP_AND_LEAVE,
]


def help_for(setup: Setup) -> str:
    words = "Find your opponent's card before they find yours. The game is saved after every move."
    keys = {"g": "guess: move to a card, and press Enter"}
    keys |= {"z": "the card under the cursor, large, with all its traits"}
    if setup.has_bot:
        keys |= {"y n": "answer the computer", "u": "undo your last move"}
    if len(setup.local_seats) > 1:
        keys |= {"Enter": "end your turn; the next player presses Space"}
    if setup.hosting:
        keys |= {"i": "the command to join with, while your friend is away"}
    if setup.simple:
        keys = {"↑ ↓ Enter": "pick a question and ask it", **keys, "h": "a hint"}
        keys |= {"Space": "flip a card down; a click does too", "f": "flip them all for me"}
        return section("Play", words, keys)
    words += (
        " The top line counts the cards that each of you has standing. The bar is your chance if"
        " both play their best from here; ~ marks an estimate."
    )
    keys |= {
        "h": "a hint: the move most likely to win, and why",
        "b": "hide or show the bar",
        "Tab": "go between the questions, the cards and the trail",
    }
    return section("Play", words, keys) + QUESTIONS
