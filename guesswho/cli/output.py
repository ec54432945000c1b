"""MERGED: rewrite as one docstring.

The standard streams as a shell may hand them over: closed, full, or not Unicode.

How commands print. Results go to stdout, and everything else to stderr.
"""

from __future__ import annotations

import codecs
import errno
import io
import json
import os
import sys
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from typing import TYPE_CHECKING, NoReturn

from guesswho.drawing.trees import mermaid_excess
from guesswho.errors import GuessWhoError
from guesswho.text import listed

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


if TYPE_CHECKING:
    from rich.console import Console


def has_terminal() -> bool:
    """Whether a screen can open. Textual draws on stderr, and a closed stream is None."""
    return all(stream and stream.isatty() for stream in (sys.stdin, sys.stdout, sys.stderr))


def require_terminal(command: str, otherwise: str = "") -> None:
    """Refuse, naming the stream that keeps a screen from opening."""
    streams = {"input": sys.stdin, "output": sys.stdout, "error output": sys.stderr}
    away = [name for name, stream in streams.items() if not (stream and stream.isatty())]
    if away == ["error output"]:  # so the refusal goes there too, and would not be seen
        problem = f"{command} draws on the error output, which is redirected. Leave out the 2>."
        print(problem)
        raise GuessWhoError(problem)
    if away:
        verb = "is" if len(away) == 1 else "are"
        cause = f"{command} needs a terminal, and its {listed(away)} {verb} not one."
        raise GuessWhoError(f"{cause} {otherwise}".strip())


def print_json(result: Mapping[str, object]) -> None:
    print(json.dumps(result, allow_nan=False))


def print_tree(drawing: str, tree_format: str) -> None:
    """Print a drawn tree. Text follows the locale; formats that programs read are UTF-8."""
    if tree_format != "text" and isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")
    print(drawing, flush=True)
    if tree_format == "mermaid" and (excess := mermaid_excess(f"{drawing}\n")):
        warn(
            f"Mermaid will refuse this tree, which has {' and '.join(excess)}. "
            "Use --format dot, or raise the limit in Mermaid's configuration."
        )


def warn(message: str) -> None:
    print(f"Warning: {message}", file=sys.stderr)


def console(*, stderr: bool = False) -> Console:
    """A Rich console that reads no markup, so that users' text stays text."""
    from rich.console import Console  # slow to import, and --json has no use for it

    return Console(markup=False, emoji=False, highlight=False, stderr=stderr)


@contextmanager
def progress(doing: str) -> Iterator[Callable[[str], None]]:
    """On a terminal, show a spinner; call the result to change the words beside it."""
    if not sys.stderr.isatty():
        yield lambda _: None
        return
    from rich.text import Text

    with console(stderr=True).status(Text(doing)) as status:
        yield lambda words: status.update(Text(words))
