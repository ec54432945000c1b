"""What the menu offers, in words that need no manual."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from guesswho.board.vocabulary import VocabularyKind
from guesswho.rules import Rules
from guesswho.teach.opponents import DIFFICULTIES


class Row(NamedTuple):
    label: str
    aside: str
    meaning: str


class Choice(NamedTuple):
    label: str
    values: Mapping[Any, tuple[str, str]]  # how each is shown, and what it means

    def shown(self, value: object) -> str:
        return self.values[value][0] if value in self.values else str(value)

    def meaning(self, value: object) -> str:
        """A settings file may hold a number that the menu does not offer."""
        return self.values[value][1] if value in self.values else _MATCH.format(value)


_MATCH = "The first to win {} games wins the match. You take turns to start."
TOP = "top"
# None is a line. Gambler is at the top only for someone who has chosen it.
MENUS: dict[str, list[str | None]] = {
    TOP: [
        *DIFFICULTIES, None,
        "simple", "friend", "think", "resume", None,
        "history", "practise", "more", "board", "settings",
    ],
    "friend": ["together", "children", None, "host", "join", None, "back"],
    "more": ["gambler", "watch", "assist", "figures", None, "back"],
    "settings": ["rules", "vocabulary", "first_to", "one_deck", "text_cards", None, "back"],
}  # fmt: skip
# Each has its first letter for a key, and some are shown at the foot of the screen.
SHORTCUTS = {
    "play": True, "resume": True, "history": True, "watch": False, "assist": False, "figures": False
}  # fmt: skip

ROWS = {name: Row(*difficulty) for name, difficulty in DIFFICULTIES.items()} | {
    "simple": Row(
        "First game",
        "simple, for a child too",
        "No numbers, and no harm in a wrong guess. You flip the cards yourself.",
    ),
    "friend": Row("Two players", "play a friend…", "At this keyboard, or on two computers."),
    "think": Row(
        "Think of something",
        "and it guesses",
        "Think of an animal, or of a card on your board. It forgives a wrong answer.",
    ),
    "resume": Row("Resume", "an unfinished game", "Every game is saved after every move."),
    "history": Row(
        "History", "your games and your record", "Look back over any game, and try a move again."
    ),
    "practise": Row(
        "Practise",
        "find the best move",
        "Puzzles made from your own worst moves, and new ones too.",
    ),
    "more": Row("More", "watch, or get help…", "Watch the computer, or take it to a real table."),
    "settings": Row("Settings", "rules and cards…", "They are remembered for next time."),
    "together": Row(
        "Together",
        "at this keyboard",
        "Take turns. A curtain hides each player's card from the other.",
    ),
    "children": Row(
        "First game",
        "together, and simple",
        "At this keyboard, with no numbers, and no harm in a wrong guess.",
    ),
    "host": Row(
        "Invite",
        "a friend on your network",
        "You get a line to send to a friend on the same network.",
    ),
    "join": Row("Join", "a friend who invited you", "Paste the line that your friend sent."),
    "watch": Row(
        "Watch", "it hunt for a card", "See how much each question tells it, step by step."
    ),
    "assist": Row(
        "Assist", "you at a real table", "Playing with real cards? It tells you what to ask next."
    ),
    "figures": Row(
        "Figures", "the sums behind the game", "A blog post's and a lecture's sums, checked."
    ),
    "back": Row("Back", "", "To the first menu."),
}

CHOICES = {
    "rules": Choice(
        "Rules",
        {
            Rules.OFFICIAL: (
                "a wrong guess loses",
                "The official rules: guess only when you dare.",
            ),
            Rules.CASUAL: ("guess freely", "Casual rules: a wrong guess costs only your turn."),
            Rules.RACE: ("race to one card", "No need to guess: the first down to one card wins."),
        },
    ),
    "vocabulary": Choice(
        "Ask about",
        {
            VocabularyKind.SINGLE: (
                "one thing at a time",
                "Such as: “Does your character wear a hat?”",
            ),
            VocabularyKind.PAIRS: ("one or two things", "Such as: “A hat, or glasses?”"),
            VocabularyKind.ANY: ("anything", "Any group of cards, such as: “A name before Max?”"),
        },
    ),
    "first_to": Choice(
        "Play",
        {1: ("one game", "One game decides.")}
        | {games: (f"first to {games} wins", _MATCH.format(games)) for games in (2, 3, 5)},
    ),
    "one_deck": Choice(
        "Secret cards",
        {
            False: ("may be the same", "Each of you draws from a whole pack."),
            True: ("always differ", "You draw from one pack, so your own card is ruled out."),
        },
    ),
    "text_cards": Choice(
        "Cards show",
        {
            False: ("faces", "Pictures, on every board that has them."),
            True: ("words", "Words instead of pictures."),
        },
    ),
}
