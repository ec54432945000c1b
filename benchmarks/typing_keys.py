"""CPU time from a typed key to its preview, as an English question is typed letter by letter."""

import asyncio
import gc
import os
import tempfile
from statistics import median
from time import thread_time

from random_boards import random_board

from guesswho.board.load import load_board
from guesswho.game.referee import Referee
from guesswho.game.state import GameState, MatchRound, Setup
from guesswho.tui.app import GuessWhoApp
from guesswho.tui.screens.play import PlayScreen


async def measure(board, question):
    game = GameState.deal(Setup(board), MatchRound())
    app = GuessWhoApp(lambda: PlayScreen(Referee(game)))
    app.animation_level = "none"
    async with app.run_test(size=(120, 36)) as pilot:

        async def cost(key):
            start = thread_time()
            await pilot.press(key)
            return 1000 * (thread_time() - start)

        await pilot.pause(3)  # the computer's first thoughts
        idle = median([await cost("shift+f12") for _ in range(9)])  # the pilot's own work
        costs = [await cost(letter) - idle for letter in question]
    print(f"{len(board):>6} × {len(board.traits):<4}{median(costs):>7.0f}{max(costs):>9.0f}")


if __name__ == "__main__":
    gc.set_threshold(50_000)  # as the guesswho command does
    with tempfile.TemporaryDirectory() as home:
        os.environ["GUESSWHO_HOME"] = home
        print("CPU ms        median  slowest")
        asyncio.run(measure(load_board(), "is it a man with no hat or glases"))
        asyncio.run(measure(load_board("animals"), "is it a bird that can't fly or swim"))
        for board in (random_board(800, 30, 0.4), random_board(10_000, 100, 0.4)):
            first, second = (trait.name for trait in board.traits[:2])
            asyncio.run(measure(board, f"does it have neither {first} nor {second}"))
