"""The standard streams as a shell may hand them over: closed, full, or not Unicode."""

import codecs
import errno
import io
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import NoReturn

_IN_ASCII = str.maketrans(
    dict(
        zip("█▉▊▋▌▍▎▏▇▆▅▄▃▂▁│┤├└─−–×·≈→…’“”₂²Σ", '#####   ####...|||`---x.~>.\'""22S', strict=True)
    )
    | {"≤": "<=", "≥": ">=", "±": "+/-"}
)
# What a write fails with. Windows gives EINVAL for a pipe with no reader.
_WRITE_ERRORS = {errno.ENOSPC, errno.EDQUOT, errno.EFBIG, errno.EBADF, errno.EIO, errno.EINVAL}


@contextmanager
def guarded_streams() -> Iterator[None]:
    """Run a command so that output which cannot be written ends it with one line."""
    if sys.__stderr__ is None:
        _discard_stderr()
    if sys.stdout is None:
        _give_up("it is closed")
    _tolerate_any_encoding()
    try:
        try:
            yield
        finally:
            sys.stdout.flush()  # at exit it would be too late to report a failure
    except BrokenPipeError:
        _give_up(None)  # the reader has had enough, as `head` does
    except OSError as error:
        if error.filename is not None or error.errno not in _WRITE_ERRORS:
            raise
        _give_up(error.strerror)


def _discard_stderr() -> None:
    """With stderr closed, print sends warnings to stdout, and worker processes cannot start."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), 2)
    os.set_inheritable(2, True)  # dup2 does nothing if the file was given this very number
    sys.stderr = sys.stderr or os.fdopen(2, "w", errors="replace", closefd=False)


def _give_up(reason: str | None) -> NoReturn:
    if reason:
        with suppress(OSError):
            print(f"Error: The output cannot be written: {reason}.", file=sys.stderr)
    for stream in filter(None, (sys.stdout, sys.stderr)):
        try:
            stream.flush()
        except OSError:
            with suppress(OSError):
                stream.close()  # or Python would try again at exit, and complain
    sys.exit(1)


def _tolerate_any_encoding() -> None:
    """Where the output is not Unicode, draw in ASCII and write `?` for other letters."""

    def replace(error: UnicodeError) -> tuple[str, int]:
        assert isinstance(error, UnicodeEncodeError)
        text = error.object[error.start : error.end].translate(_IN_ASCII)
        return text.encode("ascii", "replace").decode(), error.end

    codecs.register_error("guesswho", replace)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="guesswho")
