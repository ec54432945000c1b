"""Showing photos at full resolution, in terminals that support Sixel or Kitty graphics."""

from __future__ import annotations

import logging
import os
import re
import sys
from functools import cache
from importlib import import_module
from select import select
from time import monotonic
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

# textual-image waits 0.1 s for each of the terminal's replies, so a slower one is not queried.
_MAX_SECONDS_PER_REPLY = 0.07
_SECONDS_TO_WAIT_FOR_REPLY = 2
_CURSOR_QUERY, _CURSOR_REPLY = "\x1b[6n", re.compile(rb"\x1b\[\d+;\d+R")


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
        # The import queries the terminal, and Textual would mistake the replies for key presses.
        with app.suspend():
            is_imported = _import_textual_image()
    except SuspendNotSupported:
        return None
    if not is_imported:
        return None
    from importlib.metadata import version

    from textual_image import renderable, widget

    if version("textual-image").startswith("0.12."):
        _patch_sixel_cursor(import_module("textual_image.widget.sixel")._ImageSixelImpl)
    return (
        widget.Image if renderable.Image in (renderable.SixelImage, renderable.TGPImage) else None
    )


def _import_textual_image() -> bool:
    """Import the textual-image library unless the terminal is slow, and return whether that worked.

    Importing it sends queries to the terminal, to learn what it can draw. A slow terminal, as over
    ssh, may reply too late, and its reply is then mistaken for the next one or for key presses.
    """
    if _reply_time() > _MAX_SECONDS_PER_REPLY:
        return False
    try:
        import_module("textual_image.widget")
    except ValueError:  # It read the reply to one query as the reply to another.
        return False
    finally:
        _reply_time()  # This discards any reply that was late after all.
    return True


def _reply_time() -> float:
    """Return how many seconds the terminal takes to reply, and discard all input until it does.

    The query asks for the cursor's position, because Textual recognises and ignores that reply if
    it comes after the wait has ended.
    """
    if sys.platform == "win32":
        return 0  # The console is on the same machine, and has no termios.
    import termios
    import tty

    assert sys.__stdin__
    assert sys.__stdout__
    terminal, start, received = sys.__stdin__.fileno(), monotonic(), b""
    mode = termios.tcgetattr(terminal)
    tty.setcbreak(terminal, termios.TCSANOW)
    try:
        print(_CURSOR_QUERY, end="", file=sys.__stdout__, flush=True)
        while not _CURSOR_REPLY.search(received):
            seconds_left = start + _SECONDS_TO_WAIT_FOR_REPLY - monotonic()
            if seconds_left <= 0 or not select([terminal], [], [], seconds_left)[0]:
                break
            received += os.read(terminal, 1024)
    finally:
        termios.tcsetattr(terminal, termios.TCSANOW, mode)
    return monotonic() - start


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
