"""The names and descriptions under which the menus offer the built-in bots."""

from typing import NamedTuple


class OpponentLevel(NamedTuple):
    """How a menu presents one computer opponent: a title such as "Hard", and how it plays."""

    title: str
    habit: str  # How it plays, in few enough words for one row of the menu.
    description: str


# The keys are the bots' names, as `--opponent` takes them.
OPPONENT_LEVELS = {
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
    """Return a built-in bot's title in the menus, such as "Hard". Any other name is unchanged."""
    return OPPONENT_LEVELS[name].title if name in OPPONENT_LEVELS else name
