"""An alias of `controls`."""

from guesswho.tui.widgets.controls import KeyBar

__all__ = ["KeyBar"]
