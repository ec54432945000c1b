"""The `guesswho join` command, which takes the second seat in a game that a friend is hosting."""

import asyncio

import click

from guesswho.cli.help import SectionedCommand
from guesswho.cli.options import text_cards_option
from guesswho.cli.output import progress, require_terminal
from guesswho.cli.setup_options import name_option
from guesswho.game.network.guest import Guest
from guesswho.game.network.invitation import address_and_port


@click.command("join", cls=SectionedCommand)
@click.argument("place", metavar="ADDRESS:PORT")
@click.option("--code", metavar="CODE", required=True, help="The code that the host sent you.")
@name_option("Guest")
@text_cards_option
def command(place: str, code: str, name: str, text_cards: bool) -> None:
    """Join a game that a friend is hosting.

    The host's screen shows the whole command to run, with its address, port and code. You need no
    board file, because the host sends the board.
    """
    guest = Guest(*address_and_port(place), code, name, wants_photos=not text_cards)
    require_terminal("join")
    from guesswho.tui.app import open_screen
    from guesswho.tui.screens.play import PlayScreen

    # The screen must run on the event loop that opened the connection.
    with asyncio.Runner() as runner:
        with progress("Joining…"):
            runner.run(guest.join())
        open_screen(lambda: PlayScreen(guest, text_cards), runner.get_loop())
