"""The one screen for a duel, whoever the opponent is and wherever the referee."""

from guesswho.tui.screens.play.screen import PlayScreen

__all__ = ["PlayScreen"]
