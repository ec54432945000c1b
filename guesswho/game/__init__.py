"""Playing a game: its immutable state, bots, controllers, saved games and reviews.

Nothing in this package prints or draws, so every front end can share it.
"""
