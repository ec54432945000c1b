"""CPU time for the board editor to tick one card, to move on to the next question, and to save."""

import asyncio
import gc
import os
import tempfile
from dataclasses import replace
from pathlib import Path
from statistics import median
from time import process_time

from PIL import Image
from random_boards import random_board

from guesswho.board.board import Trait
from guesswho.board.load import load_board
from guesswho.game.editing.changes import MAX_CARDS, MAX_TRAITS
from guesswho.game.editing.controller import EditorController
from guesswho.tables.table import Kind
from guesswho.tui.app import GuessWhoApp
from guesswho.tui.screens.editor import EditorScreen


def with_photos(board, folder):
    """Give every card a generated photo of its own."""
    paths = tuple(str(folder / f"{card}.jpg") for card in range(len(board)))
    for path in paths:
        Image.effect_noise((24, 32), 80).resize((600, 800)).convert("RGB").save(path)
    return replace(board, picture=Trait("picture", Kind.CATEGORY, paths))


async def measure(label, board, path):
    """Print the median cost of each key, including the redraw and the solver's advice."""
    app = GuessWhoApp(lambda: EditorScreen(EditorController(path, board)))
    async with app.run_test(size=(120, 36)) as pilot:

        async def cost(key):
            start = process_time()
            await pilot.press(key)
            while app.screen.worker.unfinished:
                await asyncio.sleep(0.02)
            return 1000 * (process_time() - start)

        await pilot.pause(1)
        idle = median([await cost("shift+f12") for _ in range(5)])  # The pilot's own work.
        keys = ("space", "enter", "ctrl+s")
        costs = [median([await cost(key) for _ in range(5)]) - idle for key in keys]
    size = f"{len(board)} × {len(board.columns)}"
    print(f"{label:<9}{size:<10}" + "".join(f"{each:>7.0f}" for each in costs))


if __name__ == "__main__":
    gc.set_threshold(50_000)  # The guesswho command does the same.
    with tempfile.TemporaryDirectory() as home:
        os.environ["GUESSWHO_HOME"] = home
        boards = {
            "classic": load_board(),
            "words": random_board(200, 30, 0.4),
            "photos": with_photos(random_board(200, 30, 0.4), Path(home)),
            "animals": load_board("animals"),
            "largest": random_board(MAX_CARDS, MAX_TRAITS, 0.4),
        }
        print("CPU ms                tick   next   save")
        for label, board in boards.items():
            asyncio.run(measure(label, board, Path(home) / f"{label}.yaml"))
