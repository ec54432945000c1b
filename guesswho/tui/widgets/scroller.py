"""An alias of `controls`."""

from guesswho.tui.widgets.controls import Scroller

__all__ = ["Scroller"]
