"""How long the play screen's own thread is busy after a key, on boards of three sizes."""

import asyncio
import os
import tempfile
from statistics import median
from time import thread_time

from random_boards import random_board
from textual import events

from guesswho.board.load import load_board
from guesswho.game.referee import Referee
from guesswho.game.state import GameState, MatchRound, Setup
from guesswho.tui.app import GuessWhoApp
from guesswho.tui.screens.play import PlayScreen


async def measure(board):
    game = GameState.deal(Setup(board), MatchRound())
    app = GuessWhoApp(lambda: PlayScreen(Referee(game)))
    app.animation_level = "none"
    async with app.run_test(size=(120, 36)):

        async def settle():
            await asyncio.sleep(0.3)
            while app.screen.worker.unfinished:
                await asyncio.sleep(0.3)
            await asyncio.sleep(0.1)

        async def cost(key):
            """The key is posted as a terminal's is: the test driver's own wait costs CPU."""
            start = thread_time()
            app.post_message(events.Key(key, key if len(key) == 1 else None))
            await settle()
            return 1000 * (thread_time() - start)

        await settle()
        preview = median([await cost("down") for _ in range(7)])
        asked = []
        for _ in range(5):  # each until the computer's question, and the new chance, are shown
            asked.append(await cost("enter"))
            assert app.screen.view.asked
            await cost("f4")
            await cost("home")  # This picks the first question, so that one Enter asks it.
        scroll = median([await cost(key) for key in ("pagedown", "pageup") * 3])
    size = f"{len(board.names):>6} × {len(board.traits):<4}"
    print(f"{size}{preview:>9.0f}{median(asked):>7.0f}{scroll:>8.0f}")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ["GUESSWHO_HOME"] = home
        print("CPU ms         preview    ask  scroll")
        for board in (load_board(), random_board(800, 30, 0.4), random_board(10_000, 100, 0.4)):
            asyncio.run(measure(board))
