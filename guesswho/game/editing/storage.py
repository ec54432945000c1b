"""Saves the boards that are edited, without ever losing what was in a file.

It also keeps two things in the user's data folder: a recovery file for each board with unsaved
changes, and the list of the boards that have been saved.
"""

import hashlib
import json
import re
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import Any, NamedTuple

import yaml

from guesswho.board.board import Board
from guesswho.board.export import export_board
from guesswho.board.load import read_board
from guesswho.board.serialisation import board_from_data, board_to_data
from guesswho.errors import FileError, GuessWhoError
from guesswho.files import locked, write_atomically
from guesswho.game.folders import data_folder, make_folder
from guesswho.stored import Format, field, require
from guesswho.tables.layout import ColumnRole, ReadOptions, UnreadNotice

YAML_SUFFIXES = (".yaml", ".yml")
RECOVERY_FORMAT = Format("recovery file", "guesswho draft", version=1, max_bytes=64_000_000)
_LIST_FORMAT = Format("list of your boards", "guesswho boards", version=1, max_bytes=1_000_000)
_BOARD_KEYS = {"version", "name", "traits", "characters"}
_MAX_STEM_LENGTH = 50


class ChangedOnDiskError(FileError):
    """Raised instead of replacing a file that something else has changed since it was opened."""


class Draft(NamedTuple):
    """The unsaved state of a board, as a recovery file holds it."""

    path: Path  # Where the board is to be saved.
    fingerprint: str  # That of the file which the changes were made to.
    board: Board


class BoardFile:
    """The file in which an edited board is saved, and the recovery file that goes with it."""

    def __init__(self, path: Path) -> None:
        self.path = path.resolve()
        self.fingerprint = _fingerprint(self.path)  # As it was when last read or written here.
        self._written: str | None = None  # That of the last save, which is safe to replace.

    def save(self, board: Board, replace_changed: bool = False) -> str:
        """Save the board, and return a sentence that tells the user where.

        If something else has changed the file since it was opened, raise `ChangedOnDiskError`,
        unless `replace_changed` is set. If overwriting the file would lose something, such as its
        comments, save to a new file beside it, which later saves also use.
        """
        on_disk = _fingerprint(self.path)
        if not replace_changed and on_disk not in ("", self.fingerprint):
            raise ChangedOnDiskError(self.path, "it has changed since you opened it.")
        if on_disk != self._written and (reason := why_kept(self.path)):
            original = self.path.name
            return f"{self.save_copy(board)} {original} is unchanged, because {reason}."
        return self._write(board, self.path)

    def save_copy(self, board: Board) -> str:
        """Save the board under a new name beside the file, and return a sentence that says so."""
        return self._write(board, unused_path(self.path.with_suffix(".yaml")))

    def _write(self, board: Board, path: Path) -> str:
        make_folder(path.parent)
        export_board(board, path)
        self.discard_draft()
        is_copy = path != self.path
        self.path = path
        self.fingerprint = self._written = _fingerprint(path)
        message = f"Saved a copy as {path}." if is_copy else f"Saved as {path}."
        try:
            _remember(path)
        except FileError as error:
            return f"{message} It could not be added to the menu. {error}"
        return message

    @property
    def recovery_path(self) -> Path:
        digest = hashlib.sha256(bytes(self.path)).hexdigest()
        return _drafts_folder() / f"{digest[:16]}.json"

    def keep_draft(self, board: Board) -> None:
        """Write unsaved work to the recovery file, so that it survives a crash."""
        data = {
            "format": RECOVERY_FORMAT.tag,
            "version": RECOVERY_FORMAT.version,
            "path": str(self.path),
            "fingerprint": self.fingerprint,
            "board": board_to_data(board),
        }
        make_folder(_drafts_folder())
        write_atomically(self.recovery_path, json.dumps(data), is_private=True)

    def discard_draft(self) -> None:
        with suppress(OSError):
            self.recovery_path.unlink()

    def recover(self) -> Board | None:
        """Return the unsaved work from an earlier run, or None if there is none.

        A recovery file that cannot be read is renamed, so that new work does not replace it, and
        raises `FileError`.
        """
        if not self.recovery_path.is_file():
            return None
        try:
            draft = _read_draft(self.recovery_path)
        except FileError as error:
            kept = unused_path(self.recovery_path.with_suffix(".unread"))
            with suppress(OSError):
                self.recovery_path.rename(kept)
            raise FileError(kept, f"unsaved changes were not recovered: {error.problem}") from None
        self.fingerprint = draft.fingerprint  # Saving must ask if the file has changed meanwhile.
        return draft.board


def unsaved_drafts() -> list[Draft]:
    """Return the unsaved work on each board that has a recovery file, skipping unreadable ones."""
    drafts = []
    for path in sorted(_drafts_folder().glob("*.json")):
        with suppress(FileError):  # This is reported when its board is next opened.
            drafts.append(_read_draft(path))
    return drafts


def _drafts_folder() -> Path:
    return data_folder() / "drafts"


def _read_draft(path: Path) -> Draft:
    def build(data: dict[str, Any]) -> Draft:
        board = board_from_data(data.get("board"), path)
        return Draft(Path(field(data, "path", str)), field(data, "fingerprint", str), board)

    return RECOVERY_FORMAT.load(path, build)


def _fingerprint(path: Path) -> str:
    """Return a hash of a file's contents, or an empty string if there is no such file."""
    try:
        return hashlib.sha256(path.read_bytes()).hexdigest() if path.is_file() else ""
    except OSError as error:
        raise FileError(path, f"it cannot be read: {error.strerror}.") from None


def why_kept(path: Path) -> str | None:
    """Return why saving a board over this file would lose something, or None if it would not."""
    if path.suffix.lower() not in YAML_SUFFIXES:
        return "the editor only writes YAML files"
    if not path.is_file() or not path.stat().st_size:
        return None
    try:
        board, layout = read_board(path, ReadOptions())
        content = path.read_bytes()
        loader = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
        scalars = [t.value for t in yaml.scan(content, loader) if isinstance(t, yaml.ScalarToken)]
        document = yaml.load(content, loader)
    except (GuessWhoError, yaml.YAMLError):
        return "the editor cannot read all of it"
    if content.count(b"#") > "".join(scalars).count("#"):  # A # outside all text starts a comment.
        return "its comments would be lost"
    is_plain = isinstance(document, dict) and _BOARD_KEYS.issuperset(document)
    has_unread = any(isinstance(warning, UnreadNotice) for warning in board.warnings)
    if not is_plain or has_unread or ColumnRole.LEFT_OUT in layout.roles.values():
        return "parts of it would be lost"
    return None


def unused_path(path: Path) -> Path:
    """Return the path if it is free, or else the first free one like `family-2.yaml`."""
    if not path.exists():
        return path
    numbered = (path.with_stem(f"{path.stem}-{number}") for number in count(2))
    return next(each for each in numbered if not each.exists())


# The user's own boards


def new_board_path(title: str) -> Path:
    """Return a free path in the user's data folder for a board that is started from the menu."""
    path = _path_for(title)
    paths = (path.with_stem(f"{path.stem}-{n}") if n > 1 else path for n in count(1))
    return next(p for p in paths if not p.exists() and not BoardFile(p).recovery_path.exists())


def own_box_path(board: Board) -> Path:
    """Return where the user's corrected copy of a board is kept, for play at a real table.

    The path depends on the board's cells, so a copy never hides later changes to the original.
    """
    contents = repr([board.names, [(trait.name, trait.cells) for trait in board.columns]])
    digest = hashlib.sha256(contents.encode()).hexdigest()[:8]
    path = _path_for(f"my {board.name}")
    return path.with_stem(f"{path.stem}-{digest}")


def _path_for(title: str) -> Path:
    stem = "-".join(re.findall(r"\w+", title.lower()))[:_MAX_STEM_LENGTH] or "board"
    return data_folder() / "my-boards" / f"{stem}.yaml"


def saved_boards() -> list[Path]:
    """Return the boards that the editor has saved and that still exist, the latest first."""
    try:
        return [path for path in map(Path, _listed_paths()) if path.is_file()]
    except (FileError, OSError):  # A damaged list is reported when a board is next saved.
        return []


def _list_path() -> Path:
    return data_folder() / "my-boards.json"


def _listed_paths() -> list[str]:
    def build(data: dict[str, Any]) -> list[str]:
        paths = field(data, "boards", list)
        require(all(isinstance(path, str) for path in paths), "a path is not text")
        return paths

    return _LIST_FORMAT.load(_list_path(), build) if _list_path().exists() else []


def _remember(path: Path) -> None:
    """Put a board at the front of the list of saved boards."""
    make_folder(data_folder())
    with locked(_list_path()):
        paths = list(dict.fromkeys([str(path), *_listed_paths()]))
        data = {"format": _LIST_FORMAT.tag, "version": _LIST_FORMAT.version, "boards": paths}
        write_atomically(_list_path(), json.dumps(data, indent=2) + "\n")
