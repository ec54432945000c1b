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
        "asks simple questions",
        "It asks about one thing at a time, at random, so good questions will beat it.",
    ),
    "entropy": OpponentLevel(
        "Medium",
        "asks good questions",
        "It splits its cards in half each turn, but never looks at how you are doing.",
    ),
    "gambler": OpponentLevel(
        "Gambler",
        "takes a chance",
        "It plays like Medium, but risks a guess when you are about to win.",
    ),
    "optimal": OpponentLevel(
        "Hard",
        "plays to win",
        "It makes the move most likely to win: safe when ahead, bold when behind.",
    ),
    "master": OpponentLevel(
        "Master",
        "is hard to predict",
        "It plays to win, and varies its questions so that you cannot learn its habits.",
    ),
}


def opponent_title(name: str) -> str:
    """Return a built-in bot's title in the menus, such as "Hard". Any other name is unchanged."""
    return OPPONENT_LEVELS[name].title if name in OPPONENT_LEVELS else name
