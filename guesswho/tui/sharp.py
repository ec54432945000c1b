"""Photos at the terminal's own resolution, where it has Sixel or Kitty graphics."""

from __future__ import annotations

import logging
import os
from functools import cache
from importlib import import_module
from typing import TYPE_CHECKING, Any

from rich.control import Control
from rich.segment import Segment
from rich.style import Style
from textual.app import App, SuspendNotSupported
from textual.geometry import Region
from textual.strip import Strip
from textual.widget import Widget

if TYPE_CHECKING:
    from textual_image.widget import AutoImage, SixelImage


@cache
def sharp_image_class(app: App[Any]) -> type[AutoImage | SixelImage] | None:
    """The widget that draws a photo sharply, if this terminal can."""
    if app.is_headless or "TMUX" in os.environ:  # tmux offers Sixel whatever it runs in
        return None
    logging.getLogger("textual_image").setLevel(logging.ERROR)
    try:
        # Importing it asks the terminal, and Textual would take the answer for keys.
        with app.suspend():
            from textual_image import renderable, widget
    except SuspendNotSupported:
        return None
    from importlib.metadata import version

    if version("textual-image").startswith("0.12."):
        _mend_cursor(import_module("textual_image.widget.sixel")._ImageSixelImpl)
    return (
        widget.Image if renderable.Image in (renderable.SixelImage, renderable.TGPImage) else None
    )


def _mend_cursor(painter: Any) -> None:
    """textual-image 0.12, the last for Python 3.11, leaves the cursor astray on each row of a Sixel
    picture, so the text beside it is misplaced. Later versions do as this does."""
    render_lines = painter.render_lines

    def mended(self: Widget, crop: Region) -> list[Strip]:
        if not (lines := render_lines(self, crop)):
            return []
        blank = Segment(" " * crop.width, self.rich_style)
        row_up = Segment(Control.move(y=-1).segment.text, Style())
        last = Strip([blank, *lines[-1], row_up], crop.width)
        return [*[Strip([blank], crop.width)] * (len(lines) - 1), last]

    painter.render_lines = mended
