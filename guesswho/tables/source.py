"""Reads and decodes a file, cleans the text of its cells, and collects its warnings."""

import os
import re
import unicodedata
from os import PathLike
from pathlib import Path

from guesswho.errors import FileError, GuessWhoError
from guesswho.tables.layout import FileLayout, Notice, ReadOptions
from guesswho.tables.limits import MAX_BYTES

_CONTROL = re.compile("[\x00-\x08\x0e-\x1f\x7f-\x84\x86-\x9f\ud800-\udfff\ufffe\uffff]")
_PLAIN_BYTES = bytes([*range(0x20, 0x7F), *b"\t\n"])


class TableSource:
    """A file that is being read, with the user's options and the decisions and warnings so far.

    Every step of reading is given this object, so that its errors can name the file.
    """

    def __init__(
        self, path: str | PathLike[str] | None, options: ReadOptions | None = None
    ) -> None:
        """Prepare to read the file at `path`, which is None if the data is already in memory."""
        self.path = None if path is None else Path(os.fsdecode(path))
        self.options, self.layout = options or ReadOptions(), FileLayout()
        self.warnings: list[Notice] = []
        self.warn = self.warnings.append
        self._cleaned: dict[str, str] = {}  # This cache lets equal cells share one string.

    def error(self, problem: str, line: int | None = None) -> GuessWhoError:
        """Return an exception, for the caller to raise, that names the file, the line and the
        problem.
        """
        if self.path is None:
            return GuessWhoError(f"The data cannot be read: {problem}")
        return FileError(self.path, problem, line)

    def too_many(self, things: str, most: int, line: int | None = None) -> GuessWhoError:
        """Return an exception which says that the file has more than `most` of these things."""
        return self.error(f"it has more than {most:,} {things}, the limit. Make it smaller.", line)

    def content(self) -> bytes:
        """Return the file's bytes. Raise an error if it cannot be read or is too large."""
        path = self.path or Path()
        if "\0" in str(path):
            raise GuessWhoError(
                f"{quote_text(str(path))} is not a path: it holds a null character."
            )
        try:
            if path.is_dir():
                raise self.error("it is a folder. Name a file inside it.")
            if path.stat().st_size <= MAX_BYTES:
                with path.open("rb") as file:
                    content = file.read(MAX_BYTES + 1)  # A pipe has no size to check first.
                if len(content) <= MAX_BYTES:
                    return content
        except OSError as error:
            raise self.error(f"it cannot be read: {error.strerror}.") from None
        raise self.too_many("bytes", MAX_BYTES)

    def decoded(self, content: bytes) -> str:
        """Decode a file's bytes into text in which every line ends with a line feed.

        Raise an error that gives advice for a wrong encoding, a control character, a Markdown code
        fence or an empty file.
        """
        encoding = self.options.encoding or "UTF-8"
        try:
            text = content.decode(encoding).removeprefix("\ufeff")
        except UnicodeDecodeError as error:
            advice = "Save it as UTF-8, or name its encoding, as in --encoding cp1252."
            if content.startswith((b"\xff\xfe", b"\xfe\xff")):
                raise self.error("it is UTF-16 text. Use --encoding utf-16.") from None
            line = content.count(b"\n", 0, error.start) + 1
            raise self.error(f"this is not {encoding} text. {advice}", line) from None
        except (LookupError, ValueError, TypeError):
            raise self.error(f"{encoding!r} is not an encoding. Try cp1252 or utf-16.") from None
        if "\r" in text:
            text = text.replace("\r\n", "\n").replace("\r", "\n")
        # Most files are printable ASCII, which is much quicker to check than to search.
        is_plain = text.isascii() and not text.encode().translate(None, _PLAIN_BYTES)
        if not is_plain and (found := _CONTROL.search(text)):
            raise self._control_character(found[0], line_at(text, found.start()))
        if fence := re.match(r"\s*```", text):
            problem = "``` is a Markdown code fence. Delete it, here and at the end."
            raise self.error(problem, line_at(text, fence.end()))
        if not text or text.isspace():
            raise self.error("it is empty.")
        return text

    def clean(self, cell: str, line: int | None) -> str:
        """Normalise a cell's whitespace and accents, and raise an error if it has a control
        character.

        This is for formats such as JSON, in which an escape can hide a control character from the
        check on the whole file.
        """
        if cell not in self._cleaned:
            if found := _CONTROL.search(cell):
                raise self._control_character(found[0], line)
            self._cleaned[cell] = clean_text(cell)
        return self._cleaned[cell]

    def _control_character(self, character: str, line: int | None) -> GuessWhoError:
        is_null = character == "\0"
        advice = "If the file is UTF-16, use --encoding utf-16." if is_null else "Remove it."
        return self.error(f"there is a control character, U+{ord(character):04X}. {advice}", line)


def clean_text(cell: str) -> str:
    """Return the cell's text on one line, without extra or invisible spaces, in Unicode form
    NFC.
    """
    if not cell.isascii():
        cell = unicodedata.normalize("NFC", cell.replace("\u200b", "").replace("\ufeff", ""))
    return " ".join(cell.split())


def line_at(text: str, place: int) -> int:
    """Return the number of the line, counting from 1, that contains this offset in the text."""
    return text.count("\n", 0, place) + 1


def quote_text(text: str) -> str:
    """Return text from a file in quotes, shortened if necessary, for use in a message."""
    return repr(text if len(text) <= 60 else f"{text[:57]}...")
