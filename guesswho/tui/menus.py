"""The rows of the home screen's menus, with their labels and descriptions."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from guesswho.board.vocabulary import VocabularyKind
from guesswho.rules import Rules
from guesswho.teach.opponents import OPPONENT_LEVELS


class MenuRow(NamedTuple):
    """The text of a menu row that opens a screen or another menu."""

    label: str
    aside: str  # A few words that follow the label on the same line.
    description: str  # It is shown under the menu while the row is highlighted.


class SettingRow(NamedTuple):
    """A menu row that cycles through the values of one setting."""

    label: str
    values: Mapping[Any, tuple[str, str]]  # Each value has a short text and a description.

    def display(self, value: object) -> str:
        """Return the short text that the menu shows for a value of this setting."""
        return self.values[value][0] if value in self.values else str(value)

    def describe(self, value: object) -> str:
        """Return the sentence that explains a value of this setting.

        The only value that may be missing from the menu is a match length from a settings file.
        """
        return self.values[value][1] if value in self.values else _MATCH_DESCRIPTION.format(value)


_MATCH_DESCRIPTION = "The first to win {} games wins the match. You take turns to start."
TOP = "top"
# The rows of each menu, by name. None is a separator. The top menu shows the gambler only while
# it is the chosen opponent.
MENUS: dict[str, list[str | None]] = {
    TOP: [
        *OPPONENT_LEVELS, None,
        "simple", "friend", "think", "resume", None,
        "history", "practise", "more", "board", "settings",
    ],
    "friend": ["together", "children", None, "host", "join", None, "back"],
    "more": ["gambler", "watch", "assist", "figures", None, "back"],
    "settings": ["rules", "vocabulary", "first_to", "one_deck", "text_cards", None, "back"],
}  # fmt: skip
# The actions whose first letter is a shortcut key, and whether the key bar lists each one.
SHORTCUTS = {
    "play": True, "resume": True, "history": True, "watch": False, "assist": False, "figures": False
}  # fmt: skip

# The rows that open a screen or another menu.
ROWS = {name: MenuRow(*difficulty) for name, difficulty in OPPONENT_LEVELS.items()} | {
    "simple": MenuRow(
        "First game",
        "simple, for a child too",
        "No numbers, and no harm in a wrong guess. You flip the cards yourself.",
    ),
    "friend": MenuRow("Two players", "play a friend…", "At this keyboard, or on two computers."),
    "think": MenuRow(
        "Think of something",
        "and it guesses",
        "Think of an animal, or of a card on your board. It forgives a wrong answer.",
    ),
    "resume": MenuRow("Resume", "an unfinished game", "Every game is saved after every move."),
    "history": MenuRow(
        "History", "your games and your record", "Look back over any game, and try a move again."
    ),
    "practise": MenuRow(
        "Practise",
        "find the best move",
        "Puzzles made from your own worst moves, and new ones too.",
    ),
    "more": MenuRow(
        "More", "watch, or get help…", "Watch the computer, or take it to a real table."
    ),
    "settings": MenuRow("Settings", "rules and cards…", "They are remembered for next time."),
    "together": MenuRow(
        "Together",
        "at this keyboard",
        "Take turns. A curtain hides each player's card from the other.",
    ),
    "children": MenuRow(
        "First game",
        "together, and simple",
        "At this keyboard, with no numbers, and no harm in a wrong guess.",
    ),
    "host": MenuRow(
        "Invite",
        "a friend on your network",
        "You get a line to send to a friend on the same network.",
    ),
    "join": MenuRow("Join", "a friend who invited you", "Paste the line that your friend sent."),
    "watch": MenuRow(
        "Watch", "it hunt for a card", "See how much each question tells it, step by step."
    ),
    "assist": MenuRow(
        "Assist", "you at a real table", "Playing with real cards? It tells you what to ask next."
    ),
    "figures": MenuRow(
        "Figures", "the sums behind the game", "A blog post's and a lecture's sums, checked."
    ),
    "back": MenuRow("Back", "", "To the first menu."),
}

# The rows that change a setting, by the name of the field in `Settings`.
CHOICES = {
    "rules": SettingRow(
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
    "vocabulary": SettingRow(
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
    "first_to": SettingRow(
        "Play",
        {1: ("one game", "One game decides.")}
        | {
            games: (f"first to {games} wins", _MATCH_DESCRIPTION.format(games))
            for games in (2, 3, 5)
        },
    ),
    "one_deck": SettingRow(
        "Secret cards",
        {
            False: ("may be the same", "Each of you draws from a whole pack."),
            True: ("always differ", "You draw from one pack, so your own card is ruled out."),
        },
    ),
    "text_cards": SettingRow(
        "Cards show",
        {
            False: ("faces", "Pictures, on every board that has them."),
            True: ("words", "Words instead of pictures."),
        },
    ),
}
