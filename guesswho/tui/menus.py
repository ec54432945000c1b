"""The rows of the home screen's menus, with their labels and descriptions.

To add a row, list its name in `MENUS`, put its label and description in `ROWS`, and make
`HomeScreen._page_for` return the screen that it opens. In a terminal of 80 by 24, a menu has room
for 16 lines, counting its separators.
"""

from collections.abc import Mapping
from typing import Any, NamedTuple

from guesswho.board.load import BUILT_IN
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

        A value that the menu does not offer is described as the number of wins that ends a match,
        because that is the only setting for which a settings file may hold such a value.
        """
        return self.values[value][1] if value in self.values else _MATCH_DESCRIPTION.format(value)


_MATCH_DESCRIPTION = "The first to win {} games wins the match. You take turns to start."
TOP = "top"
LABEL_WIDTH, ASIDE_WIDTH = 20, 23  # The widths of a menu's two columns.
# The rows of each menu, by name. None is a separator.
MENUS: dict[str, list[str | None]] = {
    TOP: [
        "computer", "simple", "friend", "think", "resume", None,
        "watch", "course", "assist", "figures", None,
        "history", "practise", "make", "board", "settings",
    ],
    "computer": [*OPPONENT_LEVELS, None, "back"],
    "friend": ["together", "children", None, "phone", "host", "join", None, "back"],
    "board": [*BUILT_IN, "own_board", None, "back"],
    "settings": ["rules", "vocabulary", "first_to", "one_deck", "text_cards", None, "back"],
}  # fmt: skip
# The actions whose first letter is a shortcut key, and whether the key bar lists each one.
SHORTCUTS = {
    "play": True, "resume": True, "history": True, "watch": False, "assist": False, "figures": False
}  # fmt: skip

# The rows that open a screen or another menu.
ROWS = {name: MenuRow(*level) for name, level in OPPONENT_LEVELS.items()} | {
    "computer": MenuRow(
        "Play the computer", "from Easy to Master…", "Find its secret card before it finds yours."
    ),
    "simple": MenuRow(
        "First game",
        "simple, for children",
        "It has no numbers, and a wrong guess does not lose. You flip the cards.",
    ),
    "friend": MenuRow(
        "Play a friend",
        "two players…",
        "Share this keyboard, or play a friend on a phone or a computer.",
    ),
    "think": MenuRow(
        "Think of something",
        "and it guesses",
        "Think of an animal, and the computer asks until it knows which.",
    ),
    "resume": MenuRow("Resume", "an unfinished game", "Every game is saved after every move."),
    "course": MenuRow(
        "Take the course",
        "seven short lessons",
        "Learn what makes a question good, and how a computer learns from examples.",
    ),
    "watch": MenuRow(
        "Watch it think",
        "step by step",
        "See how the computer chooses each question, and how much the answer tells it.",
    ),
    "assist": MenuRow(
        "Help at a real table",
        "what to ask next",
        "Playing with real cards? Tell it the answers, and it tells you what to ask.",
    ),
    "figures": MenuRow(
        "Worked examples",
        "the sums behind it",
        "See the sums from a blog post and a lecture, worked out again and checked.",
    ),
    "history": MenuRow(
        "History", "your past games", "Look back over any game, and try a move again."
    ),
    "practise": MenuRow(
        "Practise",
        "find the best move",
        "Solve puzzles made from your own worst moves, and new ones too.",
    ),
    "make": MenuRow(
        "Make a board",
        "of your own family…",
        "Turn photos or names of people that you know into a game to play or print.",
    ),
    "board": MenuRow("Board", "", "Choose the cards to play with."),
    "settings": MenuRow(
        "Settings", "rules and cards…", "Your choices are remembered for next time."
    ),
    "together": MenuRow(
        "Together",
        "at this keyboard",
        "Take turns. A curtain hides each player's card from the other.",
    ),
    "children": MenuRow(
        "First game together",
        "simple, for children",
        "Share this keyboard. There are no numbers, and a wrong guess does not lose.",
    ),
    "phone": MenuRow(
        "A friend on a phone",
        "they scan a QR code",
        "They play in their browser, on the same Wi-Fi, with nothing to install.",
    ),
    "host": MenuRow(
        "Invite a friend",
        "on another computer",
        "You get a command to send to a friend on the same network.",
    ),
    "join": MenuRow("Join a friend", "who invited you", "Paste the command that your friend sent."),
    "classic": MenuRow("Classic", "faces", "Play with the people from the original game."),
    "2018": MenuRow("2018", "newer faces", "Play with the people from the 2018 edition."),
    "animals": MenuRow("Animals", "from all over the world", "Play with animals."),
    "own_board": MenuRow(
        "Your own board",
        "open a file…",
        "Open a spreadsheet or another file of your own characters.",
    ),
    "back": MenuRow("Back", "", "Go back to the first menu."),
}

# The rows that change a setting, by the name of the field in `Settings`.
CHOICES = {
    "rules": SettingRow(
        "Rules",
        {
            Rules.OFFICIAL: (
                "a wrong guess loses",
                "The official rules: if you guess the wrong card, you lose the game.",
            ),
            Rules.CASUAL: ("guess freely", "Casual rules: a wrong guess only uses up your turn."),
            Rules.RACE: ("race to one card", "No need to guess: the first down to one card wins."),
        },
    ),
    "vocabulary": SettingRow(
        "Questions ask about",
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
        "Length of a match",
        {1: ("one game", "Whoever wins the game is the winner.")}
        | {
            games: (f"first to {games} wins", _MATCH_DESCRIPTION.format(games))
            for games in (2, 3, 5)
        },
    ),
    "one_deck": SettingRow(
        "Secret cards",
        {
            False: (
                "may be the same",
                "You each draw from a pack of your own, so you may both get the same card.",
            ),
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
