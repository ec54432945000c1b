"""Answering from the keyboard, with one key ("y") or with a typed sentence ("yes, she does").

The keys y (yes), p (probably), d (don't know), l (likely not) and n (no) answer at once, without
Enter. Further letters may show that the player meant something else, as "not sure" does after "n".
The answer is then undone, and the text waits for Enter. If the letters only finish a word such as
"nope", they and their Enter are ignored, however slowly they are typed.
"""

import re
from collections.abc import Callable
from copy import copy
from typing import Any, Protocol

from textual import events
from textual.content import Content

from guesswho.solver.answer_log import Reply
from guesswho.tui.keys import starts_text
from guesswho.tui.palette import GOLD, GREY, RED
from guesswho.tui.screens.page import Page
from guesswho.tui.widgets.card_table import TextLine
from guesswho.tui.widgets.controls import Button

# A longer gap between two keys is a pause, which may separate a reply from what is typed next.
SECONDS_BETWEEN_LETTERS = 1.5
_LETTERS_TO_TELL_A_COMMAND = 3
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
        Reply.PROBABLY: "probably,likely,i think so",
        Reply.UNSURE: "dont know,i dont know,dunno,maybe,no idea,not sure,sometimes,unsure,unknown",
        Reply.PROBABLY_NOT: "probably not,likely not,unlikely,i dont think so,not really",
        Reply.NO: "no,nope,nah",
    }.items()
    for word in words.split(",")
}


def reply_buttons(*replies: Reply) -> list[Button]:
    """Return a button for each reply, which does the same as that reply's key."""
    labels = {Reply.PROBABLY_NOT: "Likely not"}  # Each label begins with the letter of its key.
    return [
        Button(_KEY_BY_REPLY[each], labels.get(each, each.capitalize()), f"reply('{each.name}')")
        for each in replies
    ]


def reply_in(text: str) -> Reply | None:
    """Return the reply that typed text begins with, such as "no" in "No, he isn't", or None."""
    words = _plain(text)
    matches = [word for word in _REPLY_BY_WORD if f"{words} ".startswith(f"{word} ")]
    return _REPLY_BY_WORD[max(matches, key=len)] if matches else None


def _may_become(text: str, reply: Reply) -> bool:
    """Return whether partly typed text means this reply, or could do so once it is finished.

    For example, both "nop" and "no, he is not" pass for `Reply.NO`.
    """
    start = _plain(text)
    words = (word for word, meaning in _REPLY_BY_WORD.items() if meaning is reply)
    return reply_in(text) is reply or any(word.startswith(start) for word in words)


def _plain(text: str) -> str:
    """Return text in lower case, without punctuation, and with one space between its words."""
    return " ".join(re.findall(r"\w+", re.sub("['’]", "", text.lower())))


class Answerable(Protocol):
    """A screen that asks the player questions, and gets the answers from a `ReplyLine`.

    The line undoes an answer by restoring a shallow copy of `controller`, so such a copy must
    capture the whole state. That is not needed if the line was made with `is_final`.
    """

    controller: Any

    def action_reply(self, name: str) -> None:
        """Answer the open question, if there is one, with the `Reply` of this name."""

    def show_phase(self) -> None:
        """Redraw the screen from its controller."""


class ReplyLine(TextLine):
    """The line that collects what is typed while a screen waits for an answer such as yes or no.

    It receives keys as a `TextReader`, and never takes the focus. A first letter such as "y"
    answers at once. Other text waits for Enter, and is then taken as one of the screen's commands
    (such as "undo") or as an answer. Anything else is passed to `on_other_text`.

    The screen often closes the line after the "y" of "yes", so the line goes on swallowing letters
    until the word ends. They may turn out to begin something else: if the player types "y" and then
    "earrings", the "ea" could still have been part of "yeah". Such letters go to `on_held_text`.

    With `is_final`, only y and n answer at once, and an answer is never undone.
    """

    DEFAULT_CSS = "ReplyLine { width: 1fr; height: 1; padding: 0 1; background: $surface; }"

    def __init__(
        self,
        asker: Answerable,
        on_other_text: Callable[[str], None],
        on_held_text: Callable[[str], None] = lambda _: None,
        is_final: bool = False,
    ) -> None:
        super().__init__()
        self._asker, self._is_final = asker, is_final
        self._on_other_text, self._on_held_text = on_other_text, on_held_text
        self._reply_keys = set("yn" if is_final else _REPLY_BY_KEY)
        self._is_open = False
        self._placeholder, self._text = Content(), ""
        self._given: Reply | None = None  # The reply that the text's first letter has given.
        self._controller_before: Any = None  # This is restored if that reply is taken back.
        self._pauses: set[int] = set()  # The places in the text at which the player paused.
        self._last_key_time = 0.0

    def open(self, placeholder: str, text: str = "") -> None:
        """Show the line, and start collecting whatever the player types on this screen.

        `placeholder` is shown while the line is empty. `text` is the start of a sentence that the
        player was already typing.
        """
        self._placeholder, self._is_open = Content.styled(placeholder, GREY), True
        self._page.text_reader, self._page.first_reader = self, None
        self._text = self._text or text
        self._draw()

    def close(self) -> None:
        """Hide the line, and stop collecting what the player types.

        If a key such as "y" has just answered, the rest of its word ("es") is still swallowed.
        """
        self._is_open = False
        if self._page.text_reader is self:
            self._page.text_reader = None
        if self._given:
            self._page.first_reader = self
            self._draw()
        else:
            self._clear()

    def show_error(self, message: str) -> None:
        """Show a message in place of the placeholder, until the line is next opened."""
        self._placeholder = Content.styled(message, RED)
        self._draw()

    async def intercept(self, event: events.Event) -> bool:
        """Handle the keys that type, edit or submit text, and return whether this was one."""
        if event.time > self._last_key_time + SECONDS_BETWEEN_LETTERS:
            self._pauses.add(len(self._text))
        self._last_key_time = event.time
        if self._given and " " not in self._text:
            self._end_reply_before(event)
        if not (self._is_open or self._given):
            return False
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

    @property
    def _may_take_back(self) -> bool:
        return self._is_open and not self._is_final

    def _end_reply_before(self, event: events.Event) -> None:
        """Remove an answer that has been given, such as "yes", from the line if `event` ends it.

        For example, a click ends it, and so does a letter that begins the player's next question.
        """
        text, has_paused = self._text, len(self._text) in self._pauses
        if not isinstance(event, events.Key):
            self._clear()
        elif event.key == "enter":
            if has_paused and len(text) == 1:
                self._clear()
        elif (character := event.character or "").isalpha():
            if (end := self._end_of_reply(text + character)) is not None:
                self._clear()
                if self._is_open:
                    self._text = text[end:]
                elif text[end:]:
                    self._on_held_text(text[end:])
        elif len(text) == 1 or character not in tuple(" ,.!'’"):
            self._clear()

    def _end_of_reply(self, text: str) -> int | None:
        """Return the index at which an answer ends, in text that runs on into the next input.

        For example, "yesn" is "yes" followed by the next answer, "n", so the result is 3. It is
        None while the text may still be a single word, whether or not that word is an answer.
        """
        if any(word.startswith(_plain(text)) for word in (*_REPLY_BY_WORD, "play", "please")):
            return None
        ends = [1] + [at for at in range(2, len(text)) if _plain(text[:at]) in _REPLY_BY_WORD]
        end = max(ends, key=lambda at: (at in self._pauses, at))
        is_next_reply = end == len(text) - 1 and text[-1].lower() in self._reply_keys
        if is_next_reply or end in self._pauses or not self._may_take_back:
            return end
        for at in ends:
            if len(text) - at >= _LETTERS_TO_TELL_A_COMMAND and self._starts_command(text[at:]):
                return at
        return None

    def _starts_command(self, text: str) -> bool:
        return any(command.key.startswith(text.lower()) for command in self._page.commands)

    def _begin(self, character: str | None) -> bool:
        """Take the first typed character, and answer at once if it is a shortcut such as y or n.

        Return False, and do nothing, if the character cannot start a line.
        """
        if not character or not starts_text(character) or character == "/":
            return False
        self._text, self._pauses = character, set()
        if character.lower() in self._reply_keys:
            self._given = _REPLY_BY_KEY[character.lower()]
            self._controller_before = copy(self._asker.controller)
            self._asker.action_reply(self._given.name)
        self._draw()
        return True

    def _set_text(self, text: str) -> None:
        """Replace the typed text, and undo the answer that it began with if it now means otherwise.

        For example, "n" answers no at once, and that is undone if the text grows into "not sure".
        """
        self._text = text[:_MAX_LENGTH]
        if not text and not self._may_take_back:
            self._clear()
        elif self._given and not _may_become(text, self._given):
            # One or two more letters may be the start of a command, as in "y" and "undo".
            rests = (
                text[at:]
                for at in range(max(1, len(text) - _LETTERS_TO_TELL_A_COMMAND + 1), len(text))
                if at == 1 or reply_in(text[:at]) is self._given
            )
            if not any(map(self._starts_command, rests)):
                self._take_back()
        self._draw()

    def _take_back(self) -> None:
        """Undo the answer that a key such as "n" gave at once, by restoring the earlier state.

        This does nothing if the line has been closed, or was made with `is_final`.
        """
        if self._may_take_back:
            self._given, self._asker.controller = None, self._controller_before
            self._asker.show_phase()

    async def _submit(self) -> None:
        text = self._text
        if self._given and reply_in(text) not in (None, self._given):
            self._take_back()  # The text is "likely", and its first letter meant "likely not".
        is_answered = self._given is not None
        self._clear()
        if is_answered:
            return
        if command := self._page.typed_command(text):
            await self._page.run_command(command)
        elif (reply := reply_in(text)) and _KEY_BY_REPLY[reply] in self._reply_keys:
            self._asker.action_reply(reply.name)
        elif text[0] in self._reply_keys and (second := reply_in(text[1:])) and not self._is_final:
            # A reply key was followed so quickly by the next answer that they ran together.
            self._asker.action_reply(_REPLY_BY_KEY[text[0]].name)
            self._asker.action_reply(second.name)
        else:
            self._on_other_text(text)

    def _clear(self) -> None:
        self._text, self._given, self._page.first_reader = "", None, None
        self._draw()

    def _draw(self) -> None:
        shows_text = " " in self._text if self._given else bool(self._text)
        self.display = self._is_open or shows_text
        line = self._placeholder
        if shows_text:
            # The end of a long text is kept in view.
            room = self.size.width - len("▏ then Enter")
            typed = self._text[-room:] if room > 0 else self._text
            line = Content.assemble(typed, ("▏", GOLD), (" then Enter", GREY))
        self.update(line, layout=False)
