"""Rich output for Jupyter notebooks: plain text, SVG pictures and HTML tables.

A notebook finds these through IPython's `_repr_*_` methods, and shows them in place of a `repr`.
"""

import re
from collections.abc import Iterable, Sequence
from html import escape
from itertools import islice
from typing import Any

from guesswho.drawing.labels import printable
from guesswho.text import counted

_MAX_ROWS = 30
_MAX_COLUMNS = 30
_MAX_CELL_LENGTH = 200
_NOTEBOOK_WIDTH = 900  # This is the usual width of a notebook's output, in pixels.


class Lines(str):
    """A string that a notebook shows as plain lines of text, without quotes or escapes."""

    def _repr_pretty_(self, printer: Any, cycle: bool) -> None:
        printer.text(str(self))


class Svg(str):
    """A string of SVG source, which a notebook shows as a picture."""

    def _repr_svg_(self) -> str:
        return fit_to_notebook(self)

    def _repr_pretty_(self, printer: Any, cycle: bool) -> None:
        printer.text("<SVG picture>")


def fit_to_notebook(svg: str) -> str:
    """Return the SVG scaled down to fit a notebook's width, but not so far that it cannot be read.

    Jupyter would otherwise show a wide picture with a scroll bar.
    """

    def shrunk(size: re.Match[str]) -> str:
        """Return the matched `width` and `height` attributes, scaled to fit a notebook."""
        scale = min(1.0, max(0.4, _NOTEBOOK_WIDTH / int(size[1])))
        return f'width="{int(size[1]) * scale:.0f}" height="{int(size[2]) * scale:.0f}"'

    return re.sub(r'width="(\d+)" height="(\d+)"', shrunk, svg, count=1)


def html_table(
    caption: str, headings: Sequence[str], rows: Iterable[Sequence[object]], row_count: int
) -> str:
    """Return an HTML table of the first rows and columns, with a note of how many are left out.

    `row_count` is the number of rows in the whole table. All text is escaped.
    """
    left_out = [
        counted(count - limit, noun)
        for count, limit, noun in [
            (row_count, _MAX_ROWS, "more row"),
            (len(headings), _MAX_COLUMNS, "more column"),
        ]
        if count > limit
    ]
    body = "\n".join(_html_row("td", row) for row in islice(rows, _MAX_ROWS))
    return (
        # The classes keep MathJax, in its versions 2 and 3, from reading $5 to $10 as a formula.
        '<div class="tex2jax_ignore mathjax_ignore"><table>\n'
        f'<caption style="caption-side: top; text-align: left">{_cell_html(caption)}</caption>\n'
        f"<thead>{_html_row('th', headings)}</thead>\n<tbody>\n{body}\n</tbody></table>"
        + (f"<p>… and {' and '.join(left_out)}</p>" if left_out else "")
        + "</div>"
    )


def _html_row(tag: str, cells: Sequence[object]) -> str:
    """Return one HTML table row, with the first few cells each wrapped in `tag` ("td" or "th")."""
    shown = (f"<{tag}>{_cell_html(cell)}</{tag}>" for cell in cells[:_MAX_COLUMNS])
    return f"<tr>{''.join(shown)}</tr>"


def _cell_html(cell: object) -> str:
    """Return a cell's value as escaped HTML, cut short if long. Booleans become yes and no."""
    if isinstance(cell, bool):
        cell = "yes" if cell else "no"
    elif isinstance(cell, tuple):
        cell = ", ".join(cell)
    text = "" if cell is None else printable(cell)
    return escape(text if len(text) <= _MAX_CELL_LENGTH else f"{text[: _MAX_CELL_LENGTH - 1]}…")
