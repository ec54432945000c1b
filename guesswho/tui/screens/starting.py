"""The ways to start or resume a duel. Each function returns the first screen to show.

The network and history modules are imported only when needed, so that each game starts quickly.
"""

import re
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from random import Random
from typing import TYPE_CHECKING

from guesswho.board.sets import Character
from guesswho.errors import GuessWhoError
from guesswho.game.bots import BOT_DESCRIPTIONS
from guesswho.game.referee import Referee
from guesswho.game.state import MAX_NAME_LENGTH, GameState, Hosting, Seat, Setup, two_people
from guesswho.tui.screens.form import FormChoice, FormField, FormScreen
from guesswho.tui.screens.page import Page
from guesswho.tui.screens.play import PlayScreen

if TYPE_CHECKING:
    from guesswho.game.network.host import BaseHost

# Matches a whole pasted "guesswho join ADDRESS --code CODE", or just the address and the code.
_INVITATION = re.compile(
    r"(?:.*\bjoin\s+)?'?(?P<place>[^\s']+)'?\s+(?:--code[\s=]+)?'?(?P<code>.+?)'?"
)


def new_game(setup: Setup, text_cards: bool = False) -> Page:
    """Return the play screen for the first game of a new match with this set-up."""
    return PlayScreen(Referee(GameState.begin(setup)), text_cards)


def friends_game(
    setup: Setup, text_cards: bool = False, chosen: Mapping[Seat, Character] = {}
) -> Page:
    """Return a form that asks two people their names, and then starts their game at one keyboard.

    `chosen` holds any secret cards that were already picked on the command line.
    """

    async def start(one: str, two: str, allows_hints: bool, people_answer: bool) -> Page:
        agreed = replace(setup, allows_hints=allows_hints, people_answer=people_answer)
        game = GameState.begin(replace(agreed, players=two_people(one, two)), chosen=chosen)
        return PlayScreen(Referee(game), text_cards)

    intro = "Take turns at this keyboard. A curtain hides each player's card from the other."
    fields = [
        FormField("Who goes first?", "Player One", MAX_NAME_LENGTH),
        FormField("Who goes second?", "Player Two", MAX_NAME_LENGTH),
    ]
    return FormScreen("Two players", intro, fields, start, _match_choices(setup))


def _match_choices(setup: Setup) -> list[FormChoice]:
    """Return the tick boxes for two options of a game between two people.

    One allows hints. The other has the players answer questions themselves, not the computer.
    """
    return [
        FormChoice("Allow hints", setup.allows_hints),
        FormChoice("We answer each other's questions ourselves", setup.people_answer),
    ]


def hosted_game(setup: Setup, text_cards: bool = False, in_browser: bool = False) -> Page:
    """Return a form that asks the player's name, and then hosts a game on the local network."""

    async def start(name: str, allows_hints: bool, people_answer: bool) -> Page:
        from guesswho.game.network.host import hosted_setup
        from guesswho.game.network.invitation import EVERY_ADDRESS, new_code

        agreed = replace(setup, allows_hints=allows_hints, people_answer=people_answer)
        game = GameState.begin(hosted_setup(agreed, name))
        hosting = Hosting(EVERY_ADDRESS, 0, new_code(), in_browser)
        return hosts_screen(open_host(game, hosting), text_cards)

    title, invitation = "Host a game", "a command to send to them"
    if in_browser:
        title, invitation = "A friend on a phone", "a QR code for them to scan"
    intro = f"Play a friend on the same network. Next you get {invitation}."
    fields = [FormField("Your name", "Host", MAX_NAME_LENGTH)]
    return FormScreen(title, intro, fields, start, _match_choices(setup))


def open_host(game: GameState, hosting: Hosting, path: Path | None = None) -> "BaseHost":
    """Start listening for a guest, who plays in a browser or in a terminal as `hosting` says."""
    if hosting.in_browser:
        from guesswho.web.server import BrowserHost

        return BrowserHost(game, hosting, path)
    from guesswho.game.network.host import Host

    return Host(game, hosting, path)


def hosts_screen(host: "BaseHost", text_cards: bool = False) -> Page:
    """Return the play screen for a host, which begins by showing the invitation."""
    if not host.hosting.in_browser:
        return PlayScreen(host, text_cards)
    from guesswho.tui.widgets.invitation import PhoneInvitation

    return PlayScreen(host, text_cards, PhoneInvitation(host))


def joined_game(text_cards: bool = False) -> Page:
    """Return a form that asks for an invitation and a name, and then joins that network game."""

    async def start(invitation: str, name: str) -> Page:
        from guesswho.game.network.guest import Guest
        from guesswho.game.network.invitation import address_and_port

        if not (match := _INVITATION.fullmatch(invitation)):
            raise GuessWhoError("The first line needs the address with its port, and the code.")
        guest = Guest(*address_and_port(match["place"]), match["code"], name, not text_cards)
        await guest.join()
        return PlayScreen(guest, text_cards)

    intro = "Paste the command that your friend sent, or type its address and then its code."
    fields = [FormField("The invitation"), FormField("Your name", "Guest", MAX_NAME_LENGTH)]
    return FormScreen("Join a game", intro, fields, start)


def resumed_game(game: GameState, path: Path, text_cards: bool = False) -> Page:
    """Return the play screen for a game loaded from `path`. A hosted game listens for its guest
    again.
    """
    if hosting := game.setup.hosting:
        return hosts_screen(open_host(game, hosting, path), text_cards)
    return PlayScreen(Referee(game, path), text_cards)


def retried_game(game: GameState, text_cards: bool = False) -> Page:
    """Return a play screen that replays a game from this position, with the secrets drawn afresh.

    It is saved as a new game. The optimal bot replaces a remote opponent, and also a user-written
    bot, because a saved game never loads code.
    """
    from guesswho.game.history.puzzles import with_new_secrets

    if len(game.setup.local_seats) == 1 and game.setup.opponent not in BOT_DESCRIPTIONS:
        game = game.against("optimal")
    return PlayScreen(Referee(with_new_secrets(game, Random())), text_cards)
