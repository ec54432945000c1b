"""Random keys and clicks crash no screen. GUESSWHO_BURSTS=200 and GUESSWHO_SEED=7 try more."""

import os
from dataclasses import replace
from random import Random

import pytest

from guesswho.board.load import load_board
from guesswho.board.vocabulary import Vocabulary, VocabularyKind
from guesswho.game.assist import Assist
from guesswho.game.bots import entropy_policy
from guesswho.game.referee import Referee
from guesswho.game.saved_games import new_game_path, save_game
from guesswho.game.state import GameState, MatchRound, Setup, two_people
from guesswho.rules import Rules
from guesswho.solver.budget import Budget
from guesswho.solver.question_tree import Objective
from guesswho.tui.app import GuessWhoApp
from guesswho.tui.screens import starting
from guesswho.tui.screens.assist import AssistScreen
from guesswho.tui.screens.board_chooser import BoardChooser
from guesswho.tui.screens.figures import FiguresScreen
from guesswho.tui.screens.history import HistoryScreen
from guesswho.tui.screens.home import HomeScreen
from guesswho.tui.screens.play import PlayScreen
from guesswho.tui.screens.practice import practice
from guesswho.tui.screens.review import ReviewScreen
from guesswho.tui.screens.think import ThinkScreen
from guesswho.tui.screens.watch import WatchScreen

BURSTS, SEED = int(os.environ.get("GUESSWHO_BURSTS", "4")), os.environ.get("GUESSWHO_SEED", "1")
EVERYWHERE = [
    *("enter", "enter", "enter", "up", "down", "left", "right", "pageup", "pagedown", "home"),
    *("end", "tab", "shift+tab", "escape", "backspace", " ", "y", "n", "x", "7", "[", "é"),
]
SETUP = Setup(load_board(), seed=1)
BOARD = SETUP.board


def finished():
    game = GameState.deal(SETUP, MatchRound())
    while not game.winner:
        game = game.after(
            entropy_policy(game.position(game.to_move), Budget()).draw(game.move_random)
        )
    return game


PAGES = {
    "menu": HomeScreen,
    "play": lambda: starting.new_game(SETUP),
    "simple": lambda: starting.new_game(SETUP.simplified()),
    "two people": lambda: starting.new_game(replace(SETUP, players=two_people("Al", "[/]"))),
    "names": lambda: starting.friends_game(SETUP),
    "the end": lambda: PlayScreen(Referee(finished())),
    "review": lambda: ReviewScreen(finished()),
    "history": HistoryScreen,
    "practice": practice,
    "watch": lambda: WatchScreen(Vocabulary(BOARD, VocabularyKind.PAIRS), 3, Objective.ENTROPY),
    "assist": lambda: AssistScreen(Assist(BOARD, VocabularyKind.PAIRS), Rules.OFFICIAL),
    "think": ThinkScreen,
    "boards": lambda: BoardChooser(lambda _: None),
    "figures": FiguresScreen,
}


def keys_of(screen):
    """Every key that the screen has, whether or not it works just now."""
    nodes = screen.walk_children(with_self=True)
    own = {key for node in nodes for key in node._bindings.key_to_bindings if "+" not in key}
    return [{"slash": "/", "question_mark": "?"}.get(key, key) for key in sorted(own)]


@pytest.mark.parametrize("name", PAGES)
def test_random_bursts_of_keys_and_clicks_crash_no_screen(drive, monkeypatch, tmp_path, name):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(starting, "hosted_game", lambda *_: FiguresScreen())  # open no socket
    monkeypatch.setattr(starting, "joined_game", lambda *_: FiguresScreen())
    # Where the program would end, it starts again.
    monkeypatch.setattr(GuessWhoApp, "exit", lambda app, **_: app.switch_screen(PAGES[name]()))
    save_game(finished(), new_game_path())
    random = Random(f"{SEED} {name}")

    @drive(PAGES[name])
    async def _(you):
        for _ in range(BURSTS):
            keys = random.choices(EVERYWHERE + keys_of(you.screen), k=random.randint(2, 14))
            print(type(you.screen).__name__, keys)  # shown if it fails
            await you.burst(*keys, waits=random.random() < 0.6)
            # Half of the clicks go to the key bar, where nearly every cell does something.
            x, y = random.randrange(80), random.choice([23, random.randrange(24)])
            times = random.choice([1, 2, 5])
            print("click", x, y, times)
            await you.click_at(x, y, times, waits=random.random() < 0.6)
            assert you.sees.strip()
