"""Measures how long a move takes to appear on the other side when the guest uses a browser.

The host and a headless Chromium at phone size talk over loopback. "To the page" runs from the
host's move until the page has drawn it. "To the host" runs from pressing Ask until the referee has
saved the move and told the host's screen. Both include Playwright's own delay. It needs chromium on
the PATH, and `pip install ".[browser-test]"`.
"""

import asyncio
import os
import shutil
import tempfile
from statistics import median
from time import perf_counter

from playwright.async_api import async_playwright
from random_boards import random_board

from guesswho.board.load import load_board
from guesswho.game.bots import entropy_policy
from guesswho.game.network.host import hosted_setup
from guesswho.game.network.protocol import GUEST, HOST
from guesswho.game.state import GameState, Hosting, Setup
from guesswho.solver.budget import Budget
from guesswho.solver.duel.moves import question_of
from guesswho.web.server import BrowserHost

GAMES, QUESTIONS_PER_GAME = 4, 3
NO_BACKGROUND_NETWORKING = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]
# This finishes at the first frame in which the page lists the given number of moves.
WAIT_FOR_MOVES = """async (count) => {
    do await new Promise(requestAnimationFrame);
    while (document.getElementById("moves").children.length < count);
}"""


def halving_move(host, seat):
    return entropy_policy(host.view(seat).position, Budget()).draw(host.setup.random())


async def play_opening(browser, board, seed, to_page, to_host):
    """Play the first questions of a game, and add each move's delay in seconds to its list."""
    game = GameState.begin(hosted_setup(Setup(board), "Host", seed))
    host, changed = BrowserHost(game, Hosting("127.0.0.1", 0, "code")), asyncio.Event()
    host.on_change = changed.set
    server = asyncio.create_task(host.run_connection())
    page = await browser.new_page(viewport={"width": 360, "height": 640})
    await page.goto(host.invitations[0])
    await page.fill("#name", "Guest")
    await page.keyboard.press("Enter")
    await page.click("#buttons button")
    await page.wait_for_selector("#own-card")
    host.choose(HOST, None)
    for _ in range(QUESTIONS_PER_GAME):
        move = halving_move(host, HOST)
        await asyncio.sleep(0.5)  # A person would pause at least this long.
        start = perf_counter()
        host.play(HOST, move)
        await page.evaluate(WAIT_FOR_MOVES, len(host.game.turns))
        to_page.append(perf_counter() - start)

        await page.fill("#typed", str(question_of(board, halving_move(host, GUEST))))
        await page.wait_for_selector("#question")
        await asyncio.sleep(0.5)
        changed.clear()
        start = perf_counter()
        pressing = asyncio.create_task(page.evaluate("document.getElementById('ask').click()"))
        await changed.wait()
        to_host.append(perf_counter() - start)
        await pressing
    await page.close()
    server.cancel()
    await asyncio.wait([server])


async def main():
    print("wall ms        to the page: median, slowest    to the host: median, slowest")
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(
            executable_path=shutil.which("chromium"), args=NO_BACKGROUND_NETWORKING
        )
        for board in (load_board(), random_board(800, 30, 0.4)):
            delays = [], []
            for seed in range(GAMES):
                await play_opening(browser, board, seed, *delays)
            figures = (f"{1000 * median(each):>22.0f}{1000 * max(each):>9.0f}" for each in delays)
            print(f"{len(board.names):>6} × {len(board.traits):<4}{''.join(figures)}")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ["GUESSWHO_HOME"] = home
        asyncio.run(main())
