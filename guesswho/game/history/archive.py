"""Every stored game, the latest first, with an index so that thousands are listed at once.

The index only saves time. A line of it is used while its game's file is unchanged, and an index
that is damaged, edited or of another version is thrown away.
"""

import json
import os
import stat
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeAlias
from zlib import crc32

from guesswho.errors import FileError, GuessWhoError
from guesswho.files import write_atomically
from guesswho.game.folders import data_folder, games_folder
from guesswho.game.history.outline import Outline, Skimmer
from guesswho.game.records import load_game
from guesswho.game.state import Game
from guesswho.stored import Format, field, require
from guesswho.text import CONTROL_CHARACTER

INDEX = Format("index", "guesswho index", version=1, most_bytes=200_000_000)

_LATEST_REPLAYED, _MOST_BYTES_REPLAYED = 20, 20_000

Warn: TypeAlias = Callable[[str], None]


def index_path() -> Path:
    return data_folder() / "index.json"


class Archive:
    """A game that cannot be read is passed over, and `warn` is told why."""

    def __init__(self, warn: Warn = lambda _: None) -> None:
        self.folder, self._warn = games_folder(), warn
        self._files = self._scan()
        self._has_changed = False
        self._outlines: dict[str, Outline] = {}
        with suppress(FileError):
            self._outlines = INDEX.load(index_path(), self._still_true)

    def __iter__(self) -> Iterator[Outline]:
        """A file is read only when its turn comes. The latest small ones are checked whole."""
        skimmer = Skimmer(self.folder)
        for place, (name, status) in enumerate(list(self._files.items())):
            if name not in self._outlines:
                try:
                    if place < _LATEST_REPLAYED and status.st_size < _MOST_BYTES_REPLAYED:
                        load_game(self.folder / name)
                    self.keep(skimmer.outline(name, status.st_mtime))
                except FileError as error:
                    self._pass_over(name, error)
                    continue
            yield self._outlines[name]

    def __len__(self) -> int:
        return len(self._files)

    def __getitem__(self, name: str) -> Outline:
        return self._outlines[name]

    def game(self, outline: Outline) -> Game | None:
        """Replaying it may find damage that skimming did not."""
        try:
            return load_game(self.folder / outline.name)
        except FileError as error:
            self._pass_over(outline.name, error)
            return None

    def keep(self, outline: Outline) -> None:
        self._outlines[outline.name], self._has_changed = outline, True

    def save_index(self) -> None:
        if not self._has_changed:
            return
        self._has_changed = False
        lines = [
            [_stamp(status), *self._outlines[name]]
            for name, status in self._files.items()
            if name in self._outlines
        ]
        games = json.dumps(lines)
        head = {"format": INDEX.tag, "version": INDEX.version, "crc32": crc32(games.encode())}
        with suppress(FileError):  # without it, the next time is only slower
            write_atomically(index_path(), f'{json.dumps(head)[:-1]}, "games": {games}}}\n')

    def _scan(self) -> dict[str, os.stat_result]:
        try:
            entries = [each for each in os.scandir(self.folder) if each.name.endswith(".json")]
        except FileNotFoundError:
            return {}
        except OSError as error:
            raise FileError(self.folder, f"cannot be read: {error.strerror}.") from error
        files = []
        for entry in entries:
            try:
                if stat.S_ISREG((status := entry.stat()).st_mode):
                    files.append((entry.name, status))
                    continue
                problem = "it is not a file."
            except OSError as error:
                is_link = entry.is_symlink()
                problem = "it is a link that leads nowhere." if is_link else f"{error.strerror}."
            self._tell(FileError(entry.path, problem))
        return dict(sorted(files, key=lambda file: (file[1].st_mtime_ns, file[0]), reverse=True))

    def _still_true(self, data: dict[str, Any]) -> dict[str, Outline]:
        lines = field(data, "games", list)
        require(crc32(json.dumps(lines).encode()) == data.get("crc32"), "it was changed")
        return {
            line[1]: Outline._make(line[1:])
            for line in lines
            if line[1] in self._files and line[0] == _stamp(self._files[line[1]])
        }

    def _pass_over(self, name: str, error: FileError) -> None:
        if self._files.pop(name, None):
            self._tell(error)

    def _tell(self, error: FileError) -> None:
        self._warn(f"{printable(str(error))} It is passed over.")


def latest_game(warn: Warn) -> Game:
    archive = Archive(warn)
    if game := next(filter(None, map(archive.game, archive)), None):
        return game
    raise GuessWhoError(f"There is no saved game in {archive.folder}. Play one first.")


def game_to_resume(warn: Warn = lambda _: None, hosted: bool | None = False) -> tuple[Game, Path]:
    """The latest game that was left unfinished, or that ended in the middle of a match.

    `hosted` says which kind is wanted; None takes either.
    """
    archive, is_latest = Archive(warn), True
    try:
        for outline in archive:
            is_a_guests = 0 not in outline.local_seats
            if is_a_guests or hosted not in (None, outline.is_hosted):
                continue
            if outline.winner is not None and (outline.ends_match or not is_latest):
                is_latest = False
            elif game := archive.game(outline):
                return game, archive.folder / outline.name
    finally:
        archive.save_index()
    kind = "hosted game" if hosted else "game"
    raise GuessWhoError(f"There is no unfinished {kind} in {archive.folder}.")


def printable(text: str) -> str:
    """A file's name may hold anything."""
    return CONTROL_CHARACTER.sub("?", text)


def _stamp(status: os.stat_result) -> list[int]:
    return [status.st_size, status.st_mtime_ns, status.st_ctime_ns]
