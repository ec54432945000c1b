"""How commands print. Results go to stdout, and everything else goes to stderr.

This module also copes with standard streams that are closed, full, or unable to encode Unicode.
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

import click

from guesswho.drawing.trees import exceeded_mermaid_limits
from guesswho.errors import GuessWhoError
from guesswho.text import listed

if TYPE_CHECKING:
    from rich.console import Console

# These ASCII look-alikes stand in for the symbols in our charts and formulas.
_IN_ASCII = str.maketrans(
    dict(
        zip("█▉▊▋▌▍▎▏▇▆▅▄▃▂▁│┤├└─−–×·≈→…’“”₂²Σ", '#####   ####...|||`---x.~>.\'""22S', strict=True)
    )
    | {"≤": "<=", "≥": ">=", "±": "+/-"}
)
# A failed write gives one of these errors. Windows gives EINVAL for a pipe with no reader.
_WRITE_ERRORS = {errno.ENOSPC, errno.EDQUOT, errno.EFBIG, errno.EBADF, errno.EIO, errno.EINVAL}


# This option is here, and not in `options`, so that the commands which use no board need not
# import the solver.
json_option = click.option(
    "--json", "as_json", is_flag=True, help="Print the result as one JSON object."
)


def has_terminal() -> bool:
    """Return whether stdin, stdout and stderr are all terminals, as a full-screen view needs.

    Textual draws on stderr. A stream that was closed is None.
    """
    return all(stream and stream.isatty() for stream in (sys.stdin, sys.stdout, sys.stderr))


def require_terminal(command: str, otherwise: str = "") -> None:
    """Raise an error that names any standard stream that is not a terminal.

    `otherwise` is advice to add to the message, such as another command to try.
    """
    streams = {"input": sys.stdin, "output": sys.stdout, "error output": sys.stderr}
    redirected = [name for name, stream in streams.items() if not (stream and stream.isatty())]
    if redirected == ["error output"]:  # The error would be redirected too, so print it as well.
        problem = f"{command} draws on the error output, which is redirected. Leave out the 2>."
        print(problem)
        raise GuessWhoError(problem)
    if redirected:
        verb = "is" if len(redirected) == 1 else "are"
        cause = f"{command} needs a terminal, and its {listed(redirected)} {verb} not one."
        raise GuessWhoError(f"{cause} {otherwise}".strip())


def print_json(result: Mapping[str, object]) -> None:
    """Print a command's result as one line of strict JSON."""
    print(json.dumps(result, allow_nan=False))


def print_tree(drawing: str, tree_format: str) -> None:
    """Print a drawn tree, and warn if it is too large for Mermaid to display.

    Plain text uses the locale's encoding. Formats that other programs read are always UTF-8.
    """
    if tree_format != "text" and isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")
    print(drawing, flush=True)
    if tree_format == "mermaid" and (excess := exceeded_mermaid_limits(f"{drawing}\n")):
        warn(
            f"Mermaid will refuse this tree, which has {' and '.join(excess)}. "
            "Use --format dot, or raise the limit in Mermaid's configuration."
        )


def warn(message: str) -> None:
    """Print a warning to stderr."""
    print(f"Warning: {message}", file=sys.stderr)


def console(*, stderr: bool = False) -> Console:
    """Return a Rich console that interprets no markup, so that users' text is printed as it is."""
    from rich.console import Console  # Rich is slow to import, and --json does not need it.

    return Console(markup=False, emoji=False, highlight=False, stderr=stderr)


@contextmanager
def progress(doing: str) -> Iterator[Callable[[str], None]]:
    """Show a spinner during a `with` block, if stderr is a terminal.

    Yield a function that changes the text beside the spinner.
    """
    if not sys.stderr.isatty():
        yield lambda _: None
        return
    from rich.text import Text

    with console(stderr=True).status(Text(doing)) as status:
        yield lambda words: status.update(Text(words))


@contextmanager
def guarded_streams() -> Iterator[None]:
    """Guard a command's output, so that a failed write ends it with one line and no traceback."""
    if sys.__stderr__ is None:
        _discard_stderr()
    if sys.stdout is None:
        _exit_on_write_failure("it is closed")
    _tolerate_any_encoding()
    try:
        try:
            yield
        finally:
            sys.stdout.flush()  # At exit it would be too late to report a failure.
    except BrokenPipeError:
        _exit_on_write_failure(None)  # The reader has stopped early, as `head` does.
    except OSError as error:
        if error.filename is not None or error.errno not in _WRITE_ERRORS:
            raise
        _exit_on_write_failure(error.strerror)


def _discard_stderr() -> None:
    """Replace a closed stderr with the null device.

    Otherwise `print` would send warnings to stdout, and worker processes could not start.
    """
    os.dup2(os.open(os.devnull, os.O_WRONLY), 2)
    os.set_inheritable(2, True)  # dup2 skips this if the file already had descriptor 2.
    sys.stderr = sys.stderr or os.fdopen(2, "w", errors="replace", closefd=False)


def _exit_on_write_failure(reason: str | None) -> NoReturn:
    """Exit with status 1 because the output cannot be written, and print the reason if one is
    given.
    """
    if reason:
        with suppress(OSError):
            print(f"Error: The output cannot be written: {reason}.", file=sys.stderr)
    for stream in filter(None, (sys.stdout, sys.stderr)):
        try:
            stream.flush()
        except OSError:
            with suppress(OSError):
                stream.close()  # Otherwise Python would try again at exit, and complain.
    sys.exit(1)


def _tolerate_any_encoding() -> None:
    """Make stdout use ASCII look-alikes, or `?`, for characters that it cannot encode."""

    def replace(error: UnicodeError) -> tuple[str, int]:
        assert isinstance(error, UnicodeEncodeError)
        text = error.object[error.start : error.end].translate(_IN_ASCII)
        return text.encode("ascii", "replace").decode(), error.end

    codecs.register_error("guesswho", replace)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="guesswho")
