"""Showing photos at full resolution, in terminals that support Sixel or Kitty graphics."""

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
    """Return the widget class that draws a photo at full resolution, or None if the terminal
    cannot.
    """
    # tmux claims to support Sixel whether or not the terminal that it runs in does.
    if app.is_headless or "TMUX" in os.environ:
        return None
    logging.getLogger("textual_image").setLevel(logging.ERROR)
    try:
        # The import queries the terminal, and Textual would mistake the reply for key presses.
        with app.suspend():
            from textual_image import renderable, widget
    except SuspendNotSupported:
        return None
    from importlib.metadata import version

    if version("textual-image").startswith("0.12."):
        _patch_sixel_cursor(import_module("textual_image.widget.sixel")._ImageSixelImpl)
    return (
        widget.Image if renderable.Image in (renderable.SixelImage, renderable.TGPImage) else None
    )


def _patch_sixel_cursor(painter: Any) -> None:
    """Work around a bug in textual-image 0.12 that misplaces the text beside a Sixel picture.

    That version, the last for Python 3.11, leaves the cursor in the wrong place on each row of the
    picture. Later versions do what this patch does.
    """
    render_lines = painter.render_lines

    def patched(self: Widget, crop: Region) -> list[Strip]:
        if not (lines := render_lines(self, crop)):
            return []
        blank = Segment(" " * crop.width, self.rich_style)
        row_up = Segment(Control.move(y=-1).segment.text, Style())
        last = Strip([blank, *lines[-1], row_up], crop.width)
        return [*[Strip([blank], crop.width)] * (len(lines) - 1), last]

    painter.render_lines = patched
