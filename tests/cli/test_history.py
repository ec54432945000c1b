import os

import pytest

from guesswho.board.load import load_board
from guesswho.game.saved_games import new_game_path, save_game
from guesswho.game.state import GameState, Hosting, MatchRound, Player, Setup, you_against
from guesswho.solver.duel.moves import Guess


@pytest.fixture
def paths():
    board, friends = load_board(), (Player("Ann"), Player("Bob", is_remote=True))
    hosted = Setup(board, friends, hosting=Hosting("127.0.0.1", 4242, "sesame"))
    games = [
        GameState(Setup(board, you_against("optimal")), MatchRound(), (0, 5)).after(Guess(4)),
        GameState(hosted, MatchRound(), (0, 5)).after(Guess(5)),
        GameState(hosted, MatchRound(), (0, 5)),
    ]
    paths = [save_game(game, new_game_path()) for game in games]
    for time, path in enumerate(paths, start=1_000_000):
        os.utime(path, (time, time))
    return paths


def test_json_lists_the_latest_first_and_holds_no_secret(run_json, paths):
    history = run_json("history", "--seconds", 60)
    assert [(game["file"], game["opponent"], game["winner"]) for game in history["games"]] == [
        (str(paths[2]), "human", None),
        (str(paths[1]), "human", "Ann"),
        (str(paths[0]), "optimal", "computer"),
    ]
    assert history["games"][2]["given_away"] == {"you": 0.513889, "computer": 0}
    assert history["trends"] == {"you": [0.513889, 0.513889]}
    assert not any(secret in str(history) for secret in ("Alex", "Bill", "sesame"))


def test_text_has_the_record_and_says_what_is_still_to_grade(run, paths):
    (paths[0].parent / "cut.json").write_text("{")
    result = run("history", "--seconds", 0)
    assert "Bob 1 0 1 Hard 0 1 0" in " ".join(result.stdout.split())
    assert "2 games still to grade" in result.stdout
    assert "cut.json" in result.stderr
    assert "51.4 points a game" in run("history", "--seconds", 60).stdout


def test_with_no_games_it_says_so_and_writes_nothing(run, run_json, user_folder):
    assert "no games yet" in run("history").stdout
    assert run_json("history")["games"] == []
    assert not user_folder.exists()
