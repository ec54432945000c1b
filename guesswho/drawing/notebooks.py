"""What a notebook shows in place of a `repr`. It finds these by IPython's `_repr_*_` methods."""

import re
from collections.abc import Iterable, Sequence
from html import escape
from itertools import islice
from typing import Any

from guesswho.drawing.labels import printable
from guesswho.text import counted

MOST_ROWS = 30
MOST_COLUMNS = 30
_LONGEST_CELL = 200
_CELL_WIDTH = 900  # pixels


class Lines(str):
    """Text that a notebook shows line by line, with no quotes."""

    def _repr_pretty_(self, printer: Any, cycle: bool) -> None:
        printer.text(str(self))


class Svg(str):
    """A picture's source, which a notebook shows as the picture."""

    def _repr_svg_(self) -> str:
        return within_a_cell(self)

    def _repr_pretty_(self, printer: Any, cycle: bool) -> None:
        printer.text("<SVG picture>")


def within_a_cell(svg: str) -> str:
    """Jupyter scrolls a wide picture. Shrink it, but only for as long as it can be read."""

    def shrunk(size: re.Match[str]) -> str:
        scale = min(1.0, max(0.4, _CELL_WIDTH / int(size[1])))
        return f'width="{int(size[1]) * scale:.0f}" height="{int(size[2]) * scale:.0f}"'

    return re.sub(r'width="(\d+)" height="(\d+)"', shrunk, svg, count=1)


def html_table(
    caption: str, headings: Sequence[str], rows: Iterable[Sequence[object]], row_count: int
) -> str:
    """The top left corner of a table, and a note of what is left out. All its text is escaped."""
    left_out = [
        counted(count - most, noun)
        for count, most, noun in [
            (row_count, MOST_ROWS, "more row"),
            (len(headings), MOST_COLUMNS, "more column"),
        ]
        if count > most
    ]
    body = "\n".join(_row("td", row) for row in islice(rows, MOST_ROWS))
    return (
        # The classes keep MathJax, in its versions 2 and 3, from reading $5 to $10 as a formula.
        '<div class="tex2jax_ignore mathjax_ignore"><table>\n'
        f'<caption style="caption-side: top; text-align: left">{_text(caption)}</caption>\n'
        f"<thead>{_row('th', headings)}</thead>\n<tbody>\n{body}\n</tbody></table>"
        + (f"<p>… and {' and '.join(left_out)}</p>" if left_out else "")
        + "</div>"
    )


def _row(tag: str, cells: Sequence[object]) -> str:
    shown = (f"<{tag}>{_text(cell)}</{tag}>" for cell in cells[:MOST_COLUMNS])
    return f"<tr>{''.join(shown)}</tr>"


def _text(cell: object) -> str:
    if isinstance(cell, bool):
        cell = "yes" if cell else "no"
    elif isinstance(cell, tuple):
        cell = ", ".join(cell)
    text = "" if cell is None else printable(cell)
    return escape(text if len(text) <= _LONGEST_CELL else f"{text[: _LONGEST_CELL - 1]}…")
