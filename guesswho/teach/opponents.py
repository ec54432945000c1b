"""The computer's players, as the menu calls them."""

from typing import NamedTuple


class OpponentLevel(NamedTuple):
    title: str
    habit: str  # short enough for a row of the menu
    description: str


DIFFICULTIES = {
    "random": OpponentLevel(
        "Easy",
        "asks what comes to mind",
        "It asks any question at all, so good questions will beat it.",
    ),
    "entropy": OpponentLevel(
        "Medium",
        "halves its cards each turn",
        "It asks good questions, but never looks at how you are doing.",
    ),
    "gambler": OpponentLevel(
        "Gambler",
        "halves, then takes a chance",
        "It plays like Medium, but risks a guess when you are about to win.",
    ),
    "optimal": OpponentLevel(
        "Hard",
        "plays the odds",
        "It makes the move most likely to win: safe when ahead, bold when behind.",
    ),
    "master": OpponentLevel(
        "Master",
        "has no habits to learn",
        "It plays the odds, and varies its questions, so that knowing it is no help.",
    ),
}


def opponent_title(name: str) -> str:
    """A bot's file has no title but its name."""
    return DIFFICULTIES[name].title if name in DIFFICULTIES else name
