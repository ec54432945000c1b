"""Safe writing of files: atomic replacement, and a lock between processes."""

import os
import shutil
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from functools import partial
from pathlib import Path

from guesswho.errors import FileError

_SECONDS_TO_WAIT_FOR_LOCK = 10


def write_atomically(path: Path, content: str | bytes, is_private: bool = False) -> None:
    """Write a file so that it is either complete or unchanged, even after a crash.

    The content goes to a temporary file beside `path`, which is then renamed. Text is saved as
    UTF-8. A private file can be read only by its owner, from the moment that it is created. Any
    other file keeps the permissions that it had.
    """
    target = Path(os.path.realpath(path))  # Write through a symbolic link, and keep the link.
    draft = target.parent / f".guesswho-{os.urandom(6).hex()}.part"
    try:
        with open(
            draft, "xb", opener=partial(os.open, mode=0o600 if is_private else 0o666)
        ) as file:
            file.write(content.encode() if isinstance(content, str) else content)
            file.flush()
            os.fsync(file.fileno())
        if target.exists() and not is_private:
            shutil.copymode(target, draft)
        draft.replace(target)
    except OSError as error:
        raise FileError(path, f"cannot be written: {error.strerror}") from error
    finally:
        with suppress(OSError):
            draft.unlink()


@contextmanager
def locked(path: Path) -> Iterator[None]:
    """Hold an exclusive lock on `path`, so that one process at a time reads and rewrites it.

    The lock is a transaction on an empty SQLite database beside the file. That is the standard
    library's only file lock that works on every system, and it is released if the process dies.
    """
    import sqlite3  # Most commands never take a lock, and need not pay for this import.

    lock_path = path.with_name(f".{path.name}.lock")
    try:
        with closing(sqlite3.connect(lock_path, timeout=_SECONDS_TO_WAIT_FOR_LOCK)) as lock:
            lock.execute("BEGIN EXCLUSIVE")
            yield
    except sqlite3.Error as error:
        problem = f"cannot be written, because {lock_path.name} cannot be locked: {error}"
        raise FileError(path, problem) from error
