"""An alias of `cards`."""

from guesswho.tui.cards import as_text, portrait

__all__ = ["as_text", "portrait"]
