"""A file that is being read: its text, and what there is to say about it."""

import re
import unicodedata
from os import PathLike
from pathlib import Path

from guesswho.errors import FileError
from guesswho.tables.limits import MOST_BYTES

_CONTROL = re.compile("[\x00-\x08\x0e-\x1f\x7f-\x84\x86-\x9f\ud800-\udfff\ufffe\uffff]")
_CODE_FENCE = re.compile(r"\s*```.*\n")


class Source:
    def __init__(self, path: str | PathLike[str], text: str | None = None) -> None:
        self.path, self._text = Path(path), text
        self.warnings: list[str] = []
        self._tidied: dict[str, str] = {}  # so that equal cells share one string

    def error(self, problem: str, line: int | None = None) -> FileError:
        return FileError(self.path, problem, line)

    def too_many(self, things: str, most: int, line: int | None = None) -> FileError:
        return self.error(f"it has more than {most:,} {things}, the limit. Cut it down.", line)

    def warn(self, warning: str) -> None:
        self.warnings.append(warning)

    def read(self) -> str:
        """The file's text, with every line ending in a line feed."""
        try:
            text = self._text or self._bytes().decode("utf-8-sig")
        except UnicodeDecodeError as error:
            raise self._not_text(error.object, error.start) from None
        text = text.replace("\r\n", "\n").replace("\r", "\n")
        if found := _CONTROL.search(text):
            raise self._control_character(found[0], line_at(text, found.start()))
        if not text or text.isspace():
            raise self.error("it is empty.")
        if fence := _CODE_FENCE.match(text):
            problem = "``` is a Markdown code fence. Delete it, here and at the end."
            raise self.error(problem, line_at(text, fence.end() - 1))
        return text

    def tidy(self, cell: str, line: int | None) -> str:
        """The cell on one line, without stray spaces, and with its accents composed."""
        if cell not in self._tidied:
            if found := _CONTROL.search(cell):  # YAML and JSON can spell one with a backslash
                raise self._control_character(found[0], line)
            visible = cell.replace("\u200b", "").replace("\ufeff", "")
            self._tidied[cell] = unicodedata.normalize("NFC", " ".join(visible.split()))
        return self._tidied[cell]

    def _bytes(self) -> bytes:
        try:
            if self.path.is_dir():
                raise self.error("it is a folder. Name a CSV, YAML or JSON file inside it.")
            if self.path.stat().st_size <= MOST_BYTES:
                with self.path.open("rb") as file:
                    content = file.read(MOST_BYTES + 1)  # a pipe has no size to check
                if len(content) <= MOST_BYTES:
                    return content
        except OSError as error:
            raise self.error(f"it cannot be read: {error.strerror}.") from None
        raise self.too_many("bytes", MOST_BYTES)

    def _not_text(self, content: bytes, place: int) -> FileError:
        if content.startswith((b"\xff\xfe", b"\xfe\xff")):
            return self.error("it is UTF-16 text. Save it as UTF-8 (in a spreadsheet: CSV UTF-8).")
        if b"\0" in content:
            return self.error("it is a binary file, not text. Save a spreadsheet as CSV UTF-8.")
        return self.error(
            "this is not UTF-8 text. Save the file as UTF-8 (in a spreadsheet: CSV UTF-8).",
            line=content.count(b"\n", 0, place) + 1,
        )

    def _control_character(self, character: str, line: int | None) -> FileError:
        cure = "Remove it."
        if character == "\0":
            cure = "Remove it; if the file is binary or UTF-16, save it as UTF-8 text."
        return self.error(f"there is a control character, U+{ord(character):04X}. {cure}", line)


def line_at(text: str, place: int) -> int:
    return text.count("\n", 0, place) + 1


def shown(text: str) -> str:
    """Text from a file, quoted and short enough for a message."""
    return repr(text if len(text) <= 60 else f"{text[:57]}...")
