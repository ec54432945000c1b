"""It asks, you answer: for a character in your head, or a game at a real table."""

from guesswho.tui.screens.assist.entering import AssistScreen

__all__ = ["AssistScreen"]
