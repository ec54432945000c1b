"""What the tests of the server and of the page share: a host on loopback, and ways to drive it."""

import asyncio
from contextlib import asynccontextmanager, suppress

from guesswho.game.network.host import hosted_setup
from guesswho.game.network.protocol import HOST
from guesswho.game.saved_games import load_game
from guesswho.game.state import GameState, Hosting
from guesswho.language.parsing import parse_question
from guesswho.web.server import BrowserHost

CODE, SEED = "open-sesame", 987654321987654321


def new_host(setup, name="Ann"):
    game = GameState.begin(hosted_setup(setup, name, SEED))
    return BrowserHost(game, Hosting("127.0.0.1", 0, CODE))


def resumed(host):
    game = load_game(host.path)
    assert game.setup.hosting.in_browser
    return BrowserHost(game, game.setup.hosting, host.path)


@asynccontextmanager
async def serving(host):
    task = asyncio.create_task(host.run_connection())
    try:
        yield host
    finally:
        task.cancel()
        with suppress(asyncio.CancelledError):
            await task


def host_asks(host, text):
    host.play(HOST, host.game.move_for(parse_question(host.setup.board, text)))


async def until(condition):
    async with asyncio.timeout(20):
        while not condition():
            await asyncio.sleep(0.002)
