"""The keys that mean the same on every screen.

None of them is a letter, because a letter starts a typed question. A screen lists the ones that it
supports in its `BINDINGS`, and defines their actions. The label of each, such as "hint", also works
as a typed word: see `Page.typed_command`.
"""

from textual.binding import Binding
from textual.keys import key_to_character


def function_key(number: int, action: str, label: str, show: bool = True) -> Binding:
    """Return the binding of a function key. `show` says whether the key bar lists it."""
    return Binding(f"f{number}", action, label, show=show, key_display=f"F{number}")


HINT = function_key(2, "hint", "Hint")
GUESS = function_key(3, "guess", "Guess")
UNDO = function_key(4, "undo", "Undo")
ZOOM = function_key(5, "zoom", "Zoom")
CHANCE = function_key(6, "chance", "Win %")
MORE = function_key(9, "more", "More")  # It opens a menu of the screen's `MORE_COMMANDS`.

# A screen lists one of these two at the end of its bindings, so that they come last in its key bar.
HELP_AND_QUIT = (
    Binding("question_mark", "help", "Help"),
    function_key(1, "help", "Help"),
    Binding("ctrl+q", "app.quit", "Quit", key_display="Ctrl-Q", priority=True),
)
# This is for screens on which nothing is typed, so that the letter Q is free to leave them.
HELP_AND_LEAVE = (*HELP_AND_QUIT[:2], Binding("q", "leave", "Quit"))


def starts_text(character: str | None) -> bool:
    """Return whether a typed character can be the first of a question, an answer or a command.

    Any printable character can, except for Space and "?".
    """
    return character is not None and character.isprintable() and character not in " ?"


def is_text_key(key: str) -> bool:
    """Return whether a key, named as in Textual ("a", "slash"), can start a typed sentence."""
    return starts_text(key_to_character(key))
