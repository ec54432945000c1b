"""The `guesswho host` command, which runs a game that a friend joins over the network."""

from collections.abc import Callable, Mapping
from pathlib import Path

import click

from guesswho.board.sets import Character
from guesswho.cli.help import SectionedCommand
from guesswho.cli.output import require_terminal, warn
from guesswho.cli.setup_options import (
    name_option,
    reject_options_when_resuming,
    warning_recorder,
    with_setup,
)
from guesswho.errors import FileError
from guesswho.game.history import game_to_resume
from guesswho.game.network.host import hosted_setup
from guesswho.game.network.invitation import CODE_LENGTH, EVERY_ADDRESS, code_key, new_code
from guesswho.game.saved_games import load_game
from guesswho.game.state import GameState, Hosting, Seat, Setup
from guesswho.solver.caveats import caveats


@click.command("host", cls=SectionedCommand)
@click.option(
    "--browser",
    is_flag=True,
    help="Show a QR code, so that your friend can play in a browser with nothing to install.",
)
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    metavar="P",
    help="The port to listen on.  [default: any free port]",
)
@click.option(
    "--listen",
    metavar="ADDRESS",
    help="Listen on this address only, such as 127.0.0.1 for a tunnel.  [default: all]",
)
@click.option(
    "--code",
    metavar="CODE",
    help="The code that your friend needs to join.  [default: a random one]",
)
@name_option("Host")
@with_setup
def command(
    setup: Setup,
    chosen: Mapping[Seat, Character],
    browser: bool,
    port: int | None,
    listen: str | None,
    code: str | None,
    name: str,
    seed: int | None,
    resume: str | None,
    text_cards: bool,
) -> None:
    """Invite a friend on a phone or another computer to a game.

    It shows an invitation, and waits. Your friend either runs the guesswho join command that it
    shows or, with --browser, opens a link. Nothing is encrypted, so use a network that you trust.

    \b
    Examples:
      guesswho host --browser --name Ann
      guesswho host --name Ann --board animals --first-to 2
    """
    resume_warnings: list[str] = []
    if resume is None:
        game, path = GameState.begin(hosted_setup(setup, name, seed), chosen=chosen), None
        defaults = Hosting(EVERY_ADDRESS, 0, new_code())
    else:
        game, path, defaults = _load_for_resuming(resume, warning_recorder(resume_warnings))
    require_terminal("host")
    from guesswho.tui.app import open_screen
    from guesswho.tui.screens.starting import hosts_screen, open_host

    hosting = Hosting(
        defaults.address if listen is None else listen,
        defaults.port if port is None else port,
        defaults.code if code is None else code,
        browser or defaults.in_browser,
    )
    host = open_host(game, hosting, path)
    if len(code_key(hosting.code)) < CODE_LENGTH:
        warn("A short code can be guessed. Leave out --code to get a safe one.")
    for caveat in caveats(game.setup.board):
        warn(caveat)
    print(f"Send this to your friend:\n\n  {host.invitations[0]}\n", flush=True)
    warnings = [*resume_warnings, *setup.board.warnings]
    open_screen(lambda: hosts_screen(host, text_cards), warnings=warnings)


def _load_for_resuming(file: str, warn: Callable[[str], None]) -> tuple[GameState, Path, Hosting]:
    """Load the hosted game in `file`, or the latest unfinished one if that is empty.

    Return the game, its path, and the address, port and code with which it was hosted.
    """
    reject_options_when_resuming("browser", "port", "listen", "code")
    game, path = (load_game(Path(file)), Path(file)) if file else game_to_resume(warn, hosted=True)
    if not game.setup.hosting:
        raise FileError(
            path, "this is not a game that you hosted. Open it with play --resume or review."
        )
    return game, path, game.setup.hosting
