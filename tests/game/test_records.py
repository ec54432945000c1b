import json
import os
from pathlib import Path
from random import Random

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from guesswho.board.load import load_board
from guesswho.board.questions.vocabulary import Level
from guesswho.errors import FileError, GuessWhoError
from guesswho.game.records import game_to_resume, load_game, new_game_path, save_game
from guesswho.game.state import Game, Round, Seat, Setup, you_against
from guesswho.rules import Rules
from guesswho.solver.duel.moves import Guess, legal_moves

VERSION_1 = Path(__file__).parent / "fixtures" / "game-v1.json"
DATA = json.loads(VERSION_1.read_bytes())
ANY_JSON = st.recursive(
    st.none() | st.booleans() | st.integers(-2, 9) | st.text(max_size=5),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.text(max_size=5), inner),
    max_leaves=4,
)


def test_a_version_1_game_opens_whole():
    game = load_game(VERSION_1)
    board = game.setup.board
    assert game.setup == Setup(board, you_against("gambler"), Rules.CASUAL, Level.PAIRS, True, 3, 7)
    assert game.round == Round(2, (1, 0))
    assert board.trait_named["eats"].values[1] == ("moths", "fruit")
    assert board.trait_named["wings"].ask == "Can it fly?"
    assert board.names_in(game.suspects(Seat.ONE)) == ("owl", "eel", "[gnú]")
    assert board.names_in(game.suspects(Seat.TWO)) == ("cat",)


@pytest.mark.parametrize("rules", Rules)
@pytest.mark.parametrize("level", Level)
def test_save_and_load_is_the_identity_after_every_move(rules, level):
    game, path = Game.deal(Setup(load_board(), rules=rules, level=level), Round()), new_game_path()
    random = Random(f"{rules} {level}")
    while not game.winner:
        game = game.after(random.choice(legal_moves(game.position(game.to_move).mine, rules)))
        save_game(game, path)
        assert load_game(path) == game
    assert list(path.parent.iterdir()) == [path]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (VERSION_1.read_bytes()[:200], "line .* damaged"),
        (b"\xff\x00\xfe", "JSON is broken"),
        (b"[" * 100_000, "JSON is broken"),
        (b"[]", "not a saved game"),
        (json.dumps(DATA | {"version": 99}).encode(), "newer guesswho"),
        (json.dumps(DATA | {"moves": DATA["moves"][1:]}).encode(), "move 1: it is out of turn"),
        (json.dumps(DATA | {"secrets": {"you": "owl", "computer": "eel"}}).encode(), "not fit"),
    ],
    ids=range(7),
)
def test_a_bad_file_is_refused_and_left_untouched(tmp_path, content, cause):
    path = tmp_path / "game.json"
    path.write_bytes(content)
    with pytest.raises(FileError, match=cause):
        load_game(path)
    assert path.read_bytes() == content


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.sampled_from(sorted(DATA)), ANY_JSON)
def test_any_damage_gives_a_game_or_our_own_error(tmp_path, key, value):
    path = tmp_path / "game.json"
    path.write_text(json.dumps(DATA | {key: value}))
    try:
        assert load_game(path).setup.board == load_game(VERSION_1).setup.board
    except FileError as error:
        assert str(path) in str(error)


def test_resume_takes_the_latest_unfinished_game():
    with pytest.raises(GuessWhoError, match="no unfinished game"):
        game_to_resume()
    games = [Game.deal(Setup(load_board(), seed=seed), Round()) for seed in range(3)]
    games[2] = games[2].after(Guess(0))
    for age, game in enumerate(games):
        save_game(game, path := new_game_path())
        os.utime(path, (age, age))
    assert game_to_resume()[0] == games[1]
