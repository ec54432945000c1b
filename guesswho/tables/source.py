"""A file that is being read: its content, its options, and what there is to say about it."""

import re
import unicodedata
from os import PathLike
from pathlib import Path

from guesswho.errors import FileError, GuessWhoError
from guesswho.tables.layout import Layout, Notice, Options
from guesswho.tables.limits import MOST_BYTES

_CONTROL = re.compile("[\x00-\x08\x0e-\x1f\x7f-\x84\x86-\x9f\ud800-\udfff\ufffe\uffff]")
_PLAIN_BYTES = bytes([*range(0x20, 0x7F), *b"\t\n"])


class Source:
    def __init__(self, path: str | PathLike[str] | None, options: Options | None = None) -> None:
        """There is no path if the data is in memory."""
        self.path = None if path is None else Path(path)
        self.options, self.layout = options or Options(), Layout()
        self.warnings: list[Notice] = []
        self.warn = self.warnings.append
        self._tidied: dict[str, str] = {}  # so that equal cells share one string

    def error(self, problem: str, line: int | None = None) -> GuessWhoError:
        if self.path is None:
            return GuessWhoError(f"The data cannot be read: {problem}")
        return FileError(self.path, problem, line)

    def too_many(self, things: str, most: int, line: int | None = None) -> GuessWhoError:
        return self.error(f"it has more than {most:,} {things}, the limit. Cut it down.", line)

    def content(self) -> bytes:
        path = self.path or Path()
        try:
            if path.is_dir():
                raise self.error("it is a folder. Name a file inside it.")
            if path.stat().st_size <= MOST_BYTES:
                with path.open("rb") as file:
                    content = file.read(MOST_BYTES + 1)  # a pipe has no size to check
                if len(content) <= MOST_BYTES:
                    return content
        except OSError as error:
            raise self.error(f"it cannot be read: {error.strerror}.") from None
        raise self.too_many("bytes", MOST_BYTES)

    def decoded(self, content: bytes) -> str:
        """The text, with every line ending in a line feed."""
        encoding = self.options.encoding or "UTF-8"
        try:
            text = content.decode(encoding).removeprefix("\ufeff")
        except UnicodeDecodeError as error:
            cure = "Save it as UTF-8, or name its encoding, as in --encoding cp1252."
            if content.startswith((b"\xff\xfe", b"\xfe\xff")):
                raise self.error("it is UTF-16 text. Use --encoding utf-16.") from None
            line = content.count(b"\n", 0, error.start) + 1
            raise self.error(f"this is not {encoding} text. {cure}", line) from None
        except (LookupError, ValueError, TypeError):
            raise self.error(f"{encoding!r} is no encoding. Try cp1252, or utf-16.") from None
        if "\r" in text:
            text = text.replace("\r\n", "\n").replace("\r", "\n")
        is_plain = text.isascii() and not text.encode().translate(None, _PLAIN_BYTES)  # quicker
        if not is_plain and (found := _CONTROL.search(text)):
            raise self._control_character(found[0], line_at(text, found.start()))
        if fence := re.match(r"\s*```", text):
            problem = "``` is a Markdown code fence. Delete it, here and at the end."
            raise self.error(problem, line_at(text, fence.end()))
        if not text or text.isspace():
            raise self.error("it is empty.")
        return text

    def tidy(self, cell: str, line: int | None) -> str:
        """`tidied`, for formats that can spell a control character with an escape."""
        if cell not in self._tidied:
            if found := _CONTROL.search(cell):
                raise self._control_character(found[0], line)
            self._tidied[cell] = tidied(cell)
        return self._tidied[cell]

    def _control_character(self, character: str, line: int | None) -> GuessWhoError:
        is_null = character == "\0"
        cure = "If the file is UTF-16, use --encoding utf-16." if is_null else "Remove it."
        return self.error(f"there is a control character, U+{ord(character):04X}. {cure}", line)


def tidied(cell: str) -> str:
    """The cell on one line, without stray spaces, and with its accents composed."""
    if not cell.isascii():
        cell = unicodedata.normalize("NFC", cell.replace("\u200b", "").replace("\ufeff", ""))
    return " ".join(cell.split())


def line_at(text: str, place: int) -> int:
    return text.count("\n", 0, place) + 1


def shown(text: str) -> str:
    """Text from a file, quoted and short enough for a message."""
    return repr(text if len(text) <= 60 else f"{text[:57]}...")
