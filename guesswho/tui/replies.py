"""A reply is one key, but people also type the whole word, whose other letters are keys too.

So each key acts at once, and if the keys then turn out to spell a word, the word is taken instead.
"""

from collections.abc import Callable, Collection
from dataclasses import replace
from string import ascii_lowercase

from textual.binding import Binding

from guesswho.game.assist import Reply
from guesswho.tui.screens.page import Page

KEYS = {
    Reply.YES: "y",
    Reply.PROBABLY: "p",
    Reply.UNSURE: "d",
    Reply.PROBABLY_NOT: "l",
    Reply.NO: "n",
}
_WORDS = {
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
_LETTERS = {"space": " ", "apostrophe": "'", "enter": "\n"} | {
    letter: letter for letter in ascii_lowercase if any(letter in word for word in _WORDS)
}

Replier = Callable[[Reply], None]


class Spelling:
    """Watches the keys for words. Until a letter comes that is no key, they are just keys."""

    def __init__(self, keys: Collection[str]) -> None:
        self._keys = keys
        self._typed = ""
        self._repliers: list[Replier] = []  # as things stood before each letter
        self._taken: Reply | None = None

    def takes(self, letter: str, replier: Replier) -> bool:
        """Whether the letter belongs to a word. If so, the word's reply has been given."""
        if letter == "\n":
            is_word = self._taken is not None or self._typed in _WORDS
            if self._typed in _WORDS:
                self._give(_WORDS[self._typed])
            self.forget()
            return is_word
        if self._taken and not _starting(self._typed + letter):
            self.forget()
        self._typed += letter
        self._repliers.append(replier)
        while not _starting(self._typed):
            self._typed, self._repliers = self._typed[1:], self._repliers[1:]
        if len(self._typed) < 2 or all(each in self._keys for each in self._typed):
            return False
        self._give(_WORDS[min(_starting(self._typed.rstrip()), key=len)])
        return True

    def forget(self) -> None:
        self._typed, self._repliers, self._taken = "", [], None

    def _give(self, reply: Reply) -> None:
        if reply is not self._taken:
            self._taken = reply
            self._repliers[0](reply)


def _starting(typed: str) -> list[str]:
    return [word for word in _WORDS if word.startswith(typed)]


def spelt(*bindings: Binding) -> list[Binding]:
    """These bindings, in either case, and the letters of every word, all through `action_press`.

    Priority has the keys act in the order typed, however fast they come.
    """
    others = (Binding(key, "", "A letter of a typed reply", show=False) for key in _LETTERS)
    return [
        replace(
            each,
            key=f"{each.key},{each.key.upper()}" if len(each.key) == 1 else each.key,
            action=f"press({each.key!r}, {each.action!r})",
            priority=True,
        )
        for each in (*bindings, *others)
    ]


class ReplyPage(Page):
    """A page whose `BINDINGS` are `spelt`."""

    spelling: Spelling
    is_typing = False  # in a box, which then has the letters

    def replier(self) -> Replier:
        """What gives a reply to the question that is open now, undoing all that has come since."""
        raise NotImplementedError

    def allows(self, action: str) -> bool:
        raise NotImplementedError

    def on_mouse_down(self) -> None:
        """No word runs on past other work, which it would undo."""
        self.spelling.forget()

    def on_input_changed(self) -> None:
        if self.is_typing:
            self.spelling.forget()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action != "press":
            return self.allows(action)
        name = str(parameters[1]).partition("(")[0]
        return self.allows(name) if name else not self.is_typing

    async def action_press(self, key: str, action: str) -> None:
        if not self.spelling.takes(_LETTERS.get(key, key), self.replier()) and action:
            await self.run_action(action)
