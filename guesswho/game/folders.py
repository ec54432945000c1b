"""The folders in which a user's games and settings are kept."""

import os
import stat
from contextlib import suppress
from pathlib import Path

from platformdirs import user_data_path

from guesswho.errors import FileError


def data_folder() -> Path:
    """Return the folder for the user's data: `GUESSWHO_HOME` if set, or the system's usual one."""
    return Path(os.environ.get("GUESSWHO_HOME") or user_data_path("guesswho", appauthor=False))


def games_folder() -> Path:
    return data_folder() / "games"


def make_folder(folder: Path) -> None:
    """Create a folder and its parents if they are missing, or raise `FileError`."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise FileError(folder, f"cannot be written: {error.strerror}") from error


def make_private(folder: Path) -> None:
    """Take away other users' access to a folder, on a file system that has permissions."""
    with suppress(OSError):
        folder.chmod(folder.stat().st_mode & ~(stat.S_IRWXG | stat.S_IRWXO))
