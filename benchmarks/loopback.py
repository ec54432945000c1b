"""How long a guest waits for the answer to a move, with the host in another process.

That is the way there, the referee's check, the saving of the game, and the way back.
"""

import asyncio
import multiprocessing
import os
import tempfile
from statistics import median
from time import perf_counter

from random_boards import random_board

from guesswho.board.load import load_board
from guesswho.game.bots import entropy_policy
from guesswho.game.network.guest import Guest
from guesswho.game.network.host import Host, hosted_setup
from guesswho.game.network.protocol import GUEST, HOST
from guesswho.game.state import GameState, Hosting, Setup
from guesswho.solver.budget import Budget

MOVES = 20


async def play(referee, seat, waits):
    """Halve the cards, game after game."""
    changed = asyncio.Event()
    referee.on_change = changed.set
    connection = asyncio.create_task(referee.run_connection())
    while len(waits) < MOVES:
        changed.clear()
        view = referee.view(seat)
        if view.in_transit:
            pass
        elif view.finished:
            if seat not in view.ready:
                referee.next_game(seat)
        elif view.card is None:
            referee.choose(seat, None)
        elif view.to_move is seat and not view.choosing:
            move = entropy_policy(view.position, Budget()).draw(view.setup.random())
            await asyncio.sleep(0.05)  # as a person would, and the last reply is out of the way
            start = perf_counter()
            referee.play(seat, move)
            while referee.view(seat).in_transit:
                changed.clear()
                await changed.wait()
            waits += [1000 * (perf_counter() - start)] * (seat is GUEST)
            continue
        await changed.wait()
    connection.cancel()


def host(board, ports):
    referee = Host(
        GameState.begin(hosted_setup(Setup(board), "Host")), Hosting("127.0.0.1", 0, "code")
    )
    ports.put(referee.hosting.port)
    asyncio.run(play(referee, HOST, []))


async def measure(port):
    guest, waits, start = Guest("127.0.0.1", port, "code", "Guest"), [], perf_counter()
    await guest.join()
    joining = 1000 * (perf_counter() - start)
    await play(guest, GUEST, waits)
    return joining, median(waits), max(waits)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ["GUESSWHO_HOME"] = home
        print("wall ms         joining  median move  slowest")
        for board in (load_board(), random_board(800, 30, 0.4), random_board(10_000, 100, 0.4)):
            ports = multiprocessing.Queue()
            process = multiprocessing.Process(target=host, args=(board, ports), daemon=True)
            process.start()
            joining, usual, slowest = asyncio.run(measure(ports.get()))
            process.kill()
            process.join()
            size = f"{len(board.names):>6} × {len(board.traits):<4}"
            print(f"{size}{joining:>10.0f}{usual:>13.1f}{slowest:>9.1f}")
