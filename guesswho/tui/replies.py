"""Replies from the keyboard, given either as one key ("y") or as a whole word ("yes").

The other letters of a word may be shortcuts too: the "e" of "yes" opens the editor. So each key
acts at once, and if the keys then turn out to spell a reply, what they did is undone and the reply
is taken instead.
"""

import re
from collections.abc import Callable, Collection
from dataclasses import replace
from string import ascii_lowercase

from textual.binding import Binding

from guesswho.solver.answer_log import Reply
from guesswho.tui.widgets.controls import Button

# A function that returns a screen to an earlier moment, and gives a reply as of that moment.
Replier = Callable[[Reply], None]

_KEY_BY_REPLY = {
    Reply.YES: "y",
    Reply.PROBABLY: "p",
    Reply.UNSURE: "d",
    Reply.PROBABLY_NOT: "l",
    Reply.NO: "n",
}
_REPLY_BY_WORD = {
    word: reply
    for reply, words in {
        Reply.YES: "yes,yeah,yep,yup",
        Reply.PROBABLY: "probably",
        Reply.UNSURE: "don't know,dont know,dunno,maybe,not sure,sometimes,unsure,unknown",
        Reply.PROBABLY_NOT: "probably not",
        Reply.NO: "no,nope,nah",
    }.items()
    for word in words.split(",")
}
# The keys that can be part of a typed reply, by Textual's name, and the text that each types.
_TEXT_BY_KEY = {"space": " ", "apostrophe": "'", "enter": "\n"} | {
    letter: letter for letter in ascii_lowercase if any(letter in word for word in _REPLY_BY_WORD)
}

# A screen that uses these has an `action_reply`, which takes the name of a `Reply`.
REPLY_BINDINGS = tuple(
    Binding(key, f"reply('{reply.name}')", reply.value, show=False)
    for reply, key in _KEY_BY_REPLY.items()
)


def reply_buttons(*replies: Reply) -> list[Button]:
    """Return a button for each reply, which does the same as that reply's key."""
    return [
        Button(_KEY_BY_REPLY[reply], reply.capitalize(), f"reply('{reply.name}')")
        for reply in replies
    ]


def reply_in(text: str) -> Reply | None:
    """Return the reply that typed text begins with, such as "no" in "No, he isn't", or None."""
    words = " ".join(re.findall(r"\w+", text.lower().replace("'", "").replace("’", "")))
    matches = [word for word in _REPLY_BY_WORD if f"{words} ".startswith(f"{word} ")]
    return _REPLY_BY_WORD[max(matches, key=len)] if matches else None


class WordDetector:
    """Notices when a run of key presses spells a reply such as "yes" or "don't know".

    `shortcuts` are the keys that have an action of their own. A run of letters is only taken for
    a word once it includes a letter that is not a shortcut, or is ended by Enter.
    """

    def __init__(self, shortcuts: Collection[str]) -> None:
        self._shortcuts = shortcuts
        self._typed = ""  # The recent letters, as long as they are the start of some word.
        self._repliers: list[Replier] = []  # There is one from just before each of those letters.
        self._given: Reply | None = None

    def consume(self, key: str, replier: Replier) -> bool:
        """Handle a key press, and return whether it was part of a typed reply such as "yes".

        If so, the reply has been given, and the key's own action must not run. `replier` gives a
        reply as of the moment before this key. It is kept in case a word starts here.
        """
        letter = _TEXT_BY_KEY.get(key, key)
        if letter == "\n":
            return self._end_word()
        if self._given and not _words_starting_with(self._typed + letter):
            self.reset()
        self._typed += letter
        self._repliers.append(replier)
        while not _words_starting_with(self._typed):
            self._typed, self._repliers = self._typed[1:], self._repliers[1:]
        if len(self._typed) < 2 or all(typed in self._shortcuts for typed in self._typed):
            return False
        shortest_word = min(_words_starting_with(self._typed.rstrip()), key=len)
        self._give(_REPLY_BY_WORD[shortest_word])
        return True

    def reset(self) -> None:
        """Forget the letters typed so far, so that they cannot become the start of a word.

        Call this after a click or any other work, which finishing the word would undo.
        """
        self._typed, self._repliers, self._given = "", [], None

    def _end_word(self) -> bool:
        """Handle the Enter key, and return whether it ended a typed reply."""
        is_word = self._given is not None or self._typed in _REPLY_BY_WORD
        if self._typed in _REPLY_BY_WORD:
            self._give(_REPLY_BY_WORD[self._typed])
        self.reset()
        return is_word

    def _give(self, reply: Reply) -> None:
        """Give a reply as of the word's first letter, unless the same one was given already."""
        if reply is not self._given:
            self._given = reply
            self._repliers[0](reply)


def with_typed_replies(*shortcuts: Binding) -> list[Binding]:
    """Return key bindings that let a screen accept whole words, such as "yes", beside shortcuts.

    The shortcuts, in either case, and all the letters of the reply words are bound to the action
    `press(key, action)`. The screen passes the key to a `WordDetector`, and runs the action if the
    key is not consumed. The bindings have priority, so that fast keys act in the order typed.
    """
    letters = (Binding(key, "", "A letter of a typed reply", show=False) for key in _TEXT_BY_KEY)
    return [
        replace(
            binding,
            key=f"{binding.key},{binding.key.upper()}" if len(binding.key) == 1 else binding.key,
            action=f"press({binding.key!r}, {binding.action!r})",
            priority=True,
        )
        for binding in (*shortcuts, *letters)
    ]


def underlying_action(action: str, parameters: tuple[object, ...]) -> str:
    """Return the name of the action that a key binding stands for, looking inside `press(...)`.

    The name is empty for a key that is bound only because it is a letter of some reply word.
    """
    if action != "press":
        return action
    _, wrapped = parameters
    return str(wrapped).partition("(")[0]


def _words_starting_with(prefix: str) -> list[str]:
    return [word for word in _REPLY_BY_WORD if word.startswith(prefix)]
