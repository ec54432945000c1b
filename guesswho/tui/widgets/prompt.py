"""An alias of `controls`."""

from guesswho.tui.widgets.controls import Button, Buttons, Prompt

__all__ = ["Button", "Buttons", "Prompt"]
