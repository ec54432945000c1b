"""Answering from the keyboard, with one key ("y") or with a typed sentence ("yes, she does").

A reply key answers at once. If more letters follow and turn it into something else, such as "not
sure" or "does he have a hat", the answer is taken back and the text waits for Enter.
"""

import re
from collections.abc import Callable
from copy import copy
from typing import Any, Protocol

from textual import events
from textual.content import Content

from guesswho.solver.answer_log import Reply
from guesswho.tui.keys import starts_text
from guesswho.tui.palette import GOLD, GREY
from guesswho.tui.screens.page import Page
from guesswho.tui.widgets.card_table import TextLine
from guesswho.tui.widgets.controls import Button

# A letter that comes this soon after a reply key continues the same word.
SECONDS_BETWEEN_LETTERS = 1.5
_MAX_LENGTH = 200

_KEY_BY_REPLY = {
    Reply.YES: "y",
    Reply.PROBABLY: "p",
    Reply.UNSURE: "d",
    Reply.PROBABLY_NOT: "l",
    Reply.NO: "n",
}
_REPLY_BY_KEY = {key: reply for reply, key in _KEY_BY_REPLY.items()}
_REPLY_BY_WORD = {
    word: reply
    for reply, words in {
        Reply.YES: "yes,yeah,yep,yup",
        Reply.PROBABLY: "probably,i think so",
        Reply.UNSURE: "dont know,i dont know,dunno,maybe,no idea,not sure,sometimes,unsure,unknown",
        Reply.PROBABLY_NOT: "probably not,i dont think so,not really",
        Reply.NO: "no,nope,nah",
    }.items()
    for word in words.split(",")
}


def reply_buttons(*replies: Reply) -> list[Button]:
    """Return a button for each reply, which does the same as that reply's key."""
    return [
        Button(_KEY_BY_REPLY[reply], reply.capitalize(), f"reply('{reply.name}')")
        for reply in replies
    ]


def reply_in(text: str) -> Reply | None:
    """Return the reply that typed text begins with, such as "no" in "No, he isn't", or None."""
    words = _plain(text)
    matches = [word for word in _REPLY_BY_WORD if f"{words} ".startswith(f"{word} ")]
    return _REPLY_BY_WORD[max(matches, key=len)] if matches else None


def _may_become(text: str, reply: Reply) -> bool:
    """Return whether unfinished text is this reply, or the start of a word for it."""
    start = _plain(text)
    words = (word for word, meaning in _REPLY_BY_WORD.items() if meaning is reply)
    return reply_in(text) is reply or any(word.startswith(start) for word in words)


def _plain(text: str) -> str:
    """Return text in lower case, without punctuation, and with one space between its words."""
    return " ".join(re.findall(r"\w+", re.sub("['’]", "", text.lower())))


class Answerable(Protocol):
    """A screen that asks questions. A shallow copy of its controller is a snapshot of its state."""

    controller: Any

    def action_reply(self, name: str) -> None:
        """Answer the open question, if there is one, with the `Reply` of this name."""

    def show_phase(self) -> None:
        """Redraw the screen from its controller."""


class ReplyLine(TextLine):
    """The line that collects what is typed while a screen waits for an answer.

    It is a `TextReader`, and never takes the focus. On Enter, the text is taken as one of the
    screen's commands or as a reply, and anything else is passed to `on_other_text`.
    """

    DEFAULT_CSS = "ReplyLine { width: 1fr; height: 1; padding: 0 1; background: $surface; }"

    def __init__(self, asker: Answerable, on_other_text: Callable[[str], None]) -> None:
        super().__init__()
        self._asker, self._on_other_text = asker, on_other_text
        self._placeholder = self._text = ""
        self._given: Reply | None = None  # The reply that the text's first letter has given.
        self._controller_before: Any = None  # This is restored if that reply is taken back.
        self._last_key_time = 0.0

    def open(self, placeholder: str) -> None:
        """Start taking the screen's typed text. `placeholder` is shown while there is none."""
        self._placeholder, self._page.text_reader, self.display = placeholder, self, True
        self._draw()

    def close(self) -> None:
        """Hide the line, and stop taking the screen's typed text."""
        if self._page.text_reader is self:
            self._page.text_reader = None
        self.display = False
        self._clear()

    async def intercept(self, event: events.Event) -> bool:
        """Handle the keys that type, edit or submit text, and return whether this was one."""
        if self._given and " " not in self._text and self._starts_afresh(event):
            self._clear()
        self._last_key_time = event.time
        if isinstance(event, events.Paste):
            self._set_text(self._text + " ".join(event.text.split()))
        elif not isinstance(event, events.Key):
            self._clear()  # After a click, the text may no longer be about the open question.
            return False
        elif not self._text:
            return self._begin(event.character)
        elif event.key == "enter":
            await self._submit()
        elif event.key == "escape":
            self._clear()
        elif event.key == "backspace":
            self._set_text(self._text[:-1])
        elif event.character and event.is_printable:
            self._set_text(self._text + event.character)
        else:
            self._clear()
            return False
        return True

    @property
    def _page(self) -> Page:
        assert isinstance(self.screen, Page)
        return self.screen

    def _starts_afresh(self, event: events.Event) -> bool:
        """Return whether an input that follows a one-word reply is no part of that reply."""
        if event.time > self._last_key_time + SECONDS_BETWEEN_LETTERS:
            return True
        if not isinstance(event, events.Key) or event.key == "enter":
            return False
        letter = (event.character or "").lower()
        if not letter.isalpha():
            return len(self._text) == 1 or not event.is_printable
        longer = _plain(self._text + letter)
        is_word = any(word.startswith(longer) for word in (*_REPLY_BY_WORD, "play", "please"))
        is_complete = len(self._text) == 1 or reply_in(self._text) is not None
        return letter in _REPLY_BY_KEY and is_complete and not is_word

    def _begin(self, character: str | None) -> bool:
        """Start the text with a character, and answer at once if it is a reply key."""
        if not character or not starts_text(character) or character == "/":
            return False
        self._text = character
        if reply := _REPLY_BY_KEY.get(character.lower()):
            self._given, self._controller_before = reply, copy(self._asker.controller)
            self._asker.action_reply(reply.name)
        self._draw()
        return True

    def _set_text(self, text: str) -> None:
        """Change the text, and take back the reply of its first letter if it no longer fits."""
        self._text = text[:_MAX_LENGTH]
        if self._given and not _may_become(text, self._given):
            self._given, self._asker.controller = None, self._controller_before
            self._asker.show_phase()
        self._draw()

    async def _submit(self) -> None:
        text, is_answered = self._text, self._given is not None
        self._clear()
        if is_answered:
            return
        if command := self._page.typed_command(text):
            await self._page.run_command(command)
        elif reply := reply_in(text):
            self._asker.action_reply(reply.name)
        elif (first := _REPLY_BY_KEY.get(text[0])) and (second := reply_in(text[1:])):
            # A reply key was followed so quickly by the next answer that they ran together.
            self._asker.action_reply(first.name)
            self._asker.action_reply(second.name)
        else:
            self._on_other_text(text)

    def _clear(self) -> None:
        self._text, self._given = "", None
        self._draw()

    def _draw(self) -> None:
        if not self._text or (self._given and " " not in self._text):
            line = Content.styled(self._placeholder, GREY)
        else:
            # The end of a long text is kept in view.
            typed = self._text[-max(1, self.size.width - len("▏ then Enter")) :]
            line = Content.assemble(typed, ("▏", GOLD), (" then Enter", GREY))
        self.update(line, layout=False)
