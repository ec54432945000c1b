"""Reading and validating versioned JSON: saved games, settings, models and network messages.

All input is treated as untrusted. Its size, format tag, version and types are checked before use.
"""

import json
import os
from collections.abc import Callable
from os import PathLike
from typing import Any, NamedTuple, TypeVar

from guesswho.errors import FileError

_Value = TypeVar("_Value")


class Format(NamedTuple):
    """A kind of versioned JSON file, with the methods that read one and check it."""

    noun: str  # What error messages call such a file.
    tag: str | None  # The value of its "format" key, if it has one.
    version: int  # The newest version. Every earlier one can be read too.
    max_bytes: int
    advice: str = ""  # The advice to give about a file that is damaged, or of another kind.

    def load(self, path: str | PathLike[str], build: Callable[[dict[str, Any]], _Value]) -> _Value:
        """Read a JSON file of this format, and return what `build` makes of its top-level object.

        `build` raises `ValueError` to say what is wrong with the data. Every failure reaches the
        caller as a `FileError`.
        """
        try:
            data = self.parse(self._bytes(path), path)
            return build(data)
        except FileError:
            raise
        except ValueError as damage:
            raise self._error(path, f"the {self.noun} is damaged: {damage}") from None

    def parse(self, content: bytes, source: str | PathLike[str]) -> dict[str, Any]:
        """Parse bytes as a JSON object, and check its format tag and version. Errors name
        `source`.
        """
        try:
            data = json.loads(content)
        except (ValueError, RecursionError) as error:
            problem = f"it is not a {self.noun}, or is damaged: its JSON is broken or cut short"
            raise self._error(source, problem, getattr(error, "lineno", None)) from None
        if not isinstance(data, dict) or (self.tag and data.get("format") != self.tag):
            raise self._error(source, f"it is not a {self.noun}")
        self.check_version(data, source)
        return data

    def check_version(self, data: object, source: str | PathLike[str]) -> None:
        """Raise `FileError` if the data has no version, or one that is too new for this program."""
        version = data.get("version") if isinstance(data, dict) else None
        if type(version) is not int or version < 1:
            raise self._error(source, f"the {self.noun} is damaged: it has no version")
        if version > self.version:
            problem = f"the {self.noun} is of version {version}, and this guesswho reads up to"
            raise FileError(source, f"{problem} {self.version}. Use a newer guesswho.")

    def _bytes(self, path: str | PathLike[str]) -> bytes:
        """Return a file's contents, or raise `FileError` if it is unreadable or over the size
        limit.
        """
        try:
            with open(path, "rb") as file:  # noqa: PTH123
                # `read` allocates as much as it is asked for, so ask for the file's own size. Only
                # a pipe, whose size is given as 0, is read up to the limit.
                size = os.fstat(file.fileno()).st_size or self.max_bytes
                if size <= self.max_bytes and len(content := file.read(size + 1)) <= self.max_bytes:
                    return content
        except OSError as error:
            raise FileError(path, f"it cannot be read: {error.strerror}.") from None
        limit = f"{self.max_bytes:,} bytes, the limit for a {self.noun}"
        raise FileError(path, f"it has more than {limit}.")

    def _error(self, path: str | PathLike[str], problem: str, line: int | None = None) -> FileError:
        """Return a `FileError` that states the problem, followed by this format's advice."""
        return FileError(path, f"{problem.removesuffix('.')}. {self.advice}".strip(), line)


def field(data: object, key: str, kind: type[_Value], default: _Value | None = None) -> _Value:
    """Return `data[key]`, or the default if it is absent, after checking that its type is `kind`.

    Raise `ValueError` otherwise. The type must match exactly, so `True` does not pass as an `int`.
    """
    value = data.get(key, default) if isinstance(data, dict) else None
    if type(value) is not kind:
        raise ValueError(f"{key!r} is missing, or is of the wrong kind")
    return value


def require(condition: object, damage: str) -> None:
    """Raise `ValueError` with the message `damage` unless the condition holds."""
    if not condition:
        raise ValueError(damage)
