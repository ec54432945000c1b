"""The user's past games: listing and resuming them, tracking progress, and practice puzzles."""

from guesswho.game.history.archive import game_to_resume, latest_game

__all__ = ["game_to_resume", "latest_game"]
