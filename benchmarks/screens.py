"""How long the play screen's own thread is busy after a key, on boards of three sizes."""

import asyncio
import os
import tempfile
from statistics import median
from time import thread_time

from random_boards import random_board

from guesswho.board.load import load_board
from guesswho.game.referee import Referee
from guesswho.game.state import Game, Round, Setup
from guesswho.tui.app import GuessWhoApp
from guesswho.tui.screens.play import PlayScreen


async def measure(board):
    game = Game.deal(Setup(board), Round())
    app = GuessWhoApp(lambda: PlayScreen(Referee(game)))
    app.animation_level = "none"
    async with app.run_test(size=(120, 36)) as pilot:

        async def cost(key):
            start = thread_time()
            await pilot.press(key)
            await pilot.pause()
            return 1000 * (thread_time() - start)

        await pilot.pause(0.5)
        preview = median([await cost("down") for _ in range(7)])
        move = await cost("enter")
        scroll = median([await cost(key) for key in ("pagedown", "pageup") * 3])
    print(
        f"{len(board.names):>6} × {len(board.traits):<4}{preview:>9.0f}{move:>7.0f}{scroll:>8.0f}"
    )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ["GUESSWHO_HOME"] = home
        print("CPU ms         preview    ask  scroll")
        for board in (load_board(), random_board(800, 30, 0.4), random_board(10_000, 100, 0.4)):
            asyncio.run(measure(board))
