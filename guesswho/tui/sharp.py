"""Photos at the terminal's own resolution, where it has Sixel or Kitty graphics."""

from __future__ import annotations

import logging
import os
from functools import cache
from typing import TYPE_CHECKING, Any

from textual.app import App, SuspendNotSupported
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
    return (
        widget.Image if renderable.Image in (renderable.SixelImage, renderable.TGPImage) else None
    )


def repaint_around(picture: Widget) -> None:
    """textual-image 0.12, the last for Python 3.11, misplaces whatever Textual paints in one go
    with a Sixel picture. So paint again: up to the picture's right edge, and then beyond it."""

    def repaint(part: int) -> None:
        screen = picture.screen
        screen.refresh(screen.size.region.split_vertical(picture.region.right)[part])

    picture.set_timer(0.2, lambda: repaint(0))
    picture.set_timer(0.4, lambda: repaint(1))
