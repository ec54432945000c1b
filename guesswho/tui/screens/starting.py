"""The ways into a game. Each gives the first screen to show."""

import re
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from random import Random

from guesswho.board.sets import Character
from guesswho.errors import GuessWhoError
from guesswho.game.bots import SUMMARIES
from guesswho.game.history.puzzles import with_new_secrets
from guesswho.game.referee import Referee
from guesswho.game.state import LONGEST_NAME, GameState, Hosting, Seat, Setup, two_people
from guesswho.tui.screens.form import Field, FormScreen
from guesswho.tui.screens.page import Page
from guesswho.tui.screens.play import PlayScreen

_INVITATION = re.compile(
    r"(?:.*\bjoin\s+)?'?(?P<place>[^\s']+)'?\s+(?:--code[\s=]+)?'?(?P<code>.+?)'?"
)


def new_game(setup: Setup, text_cards: bool = False) -> Page:
    return PlayScreen(Referee(GameState.begin(setup)), text_cards)


def friends_game(
    setup: Setup, text_cards: bool = False, chosen: Mapping[Seat, Character] = {}
) -> Page:
    async def start(one: str, two: str) -> Page:
        game = GameState.begin(replace(setup, players=two_people(one, two)), chosen=chosen)
        return PlayScreen(Referee(game), text_cards)

    words = "Take turns at this keyboard. A curtain hides each player's card from the other."
    fields = [
        Field("Who goes first?", "Player One", LONGEST_NAME),
        Field("Who goes second?", "Player Two", LONGEST_NAME),
    ]
    return FormScreen("Two players", words, fields, start)


def hosted_game(setup: Setup, text_cards: bool = False) -> Page:
    async def start(name: str) -> Page:
        from guesswho.game.network.host import Host, hosted
        from guesswho.game.network.invitation import EVERY_ADDRESS, new_code

        game = GameState.begin(hosted(setup, name))
        return PlayScreen(Host(game, Hosting(EVERY_ADDRESS, 0, new_code())), text_cards)

    words = "Play a friend on the same network. Next you get a command to send to them."
    return FormScreen("Host a game", words, [Field("Your name", "Host", LONGEST_NAME)], start)


def joined_game(text_cards: bool = False) -> Page:
    async def start(invitation: str, name: str) -> Page:
        from guesswho.game.network.guest import Guest
        from guesswho.game.network.invitation import address_and_port

        if not (found := _INVITATION.fullmatch(invitation)):
            raise GuessWhoError("The first line needs the address with its port, and the code.")
        guest = Guest(*address_and_port(found["place"]), found["code"], name)
        await guest.join()
        return PlayScreen(guest, text_cards)

    words = "Paste the command that your friend sent, or type its address and then its code."
    fields = [Field("The invitation"), Field("Your name", "Guest", LONGEST_NAME)]
    return FormScreen("Join a game", words, fields, start)


def resumed_game(game: GameState, path: Path, text_cards: bool = False) -> Page:
    if hosting := game.setup.hosting:
        from guesswho.game.network.host import Host

        return PlayScreen(Host(game, hosting, path), text_cards)
    return PlayScreen(Referee(game, path), text_cards)


def retried_game(game: GameState, text_cards: bool = False) -> Page:
    """A new saved game from this position, at this keyboard. A saved game never loads code."""
    if len(game.setup.local_seats) == 1 and game.setup.opponent not in SUMMARIES:
        game = game.against("optimal")  # for a bot's file, or a friend who is elsewhere
    return PlayScreen(Referee(with_new_secrets(game, Random())), text_cards)
