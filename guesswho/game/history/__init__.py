"""The stored games: which to resume, how each went, and what there is to learn from them."""

from guesswho.game.history.archive import game_to_resume, latest_game

__all__ = ["game_to_resume", "latest_game"]
