"""How commands print. Results go to stdout, and everything else to stderr."""

from __future__ import annotations

import io
import json
import sys
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from typing import TYPE_CHECKING

from guesswho.drawing.trees import mermaid_excess
from guesswho.errors import GuessWhoError
from guesswho.text import listed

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
