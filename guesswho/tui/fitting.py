"""An alias of `cards`."""

from guesswho.tui.cards import fitted

__all__ = ["fitted"]
