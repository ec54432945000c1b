"""An alias of `screens.practice`."""

from guesswho.tui.screens.practice import practice

__all__ = ["practice"]
