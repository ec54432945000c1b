import os
from itertools import count

import pytest

from guesswho.game.folders import games_folder
from guesswho.game.saved_games import save_game


@pytest.fixture
def store():
    """Save each game as played later than the one before."""
    clock = count(1_000_000)

    def save(game):
        time = next(clock)
        path = save_game(game, games_folder() / f"{time}.json")
        os.utime(path, (time, time))
        return path

    return save
