import json
from pathlib import Path
from random import Random

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from guesswho.board.load import load_board
from guesswho.board.vocabulary import VocabularyKind
from guesswho.errors import FileError
from guesswho.game.saved_games import load_game, new_game_path, save_game
from guesswho.game.state import GameState, Hosting, MatchRound, Player, Seat, Setup, you_against
from guesswho.rules import Rules
from guesswho.solver.duel.moves import Guess, legal_moves

VERSION_1 = Path(__file__).parent / "fixtures" / "game-v1.json"
VERSION_2 = VERSION_1.with_name("game-v2.json")
HOSTED = VERSION_1.with_name("game-v2-hosted.json")
DATA = json.loads(VERSION_1.read_bytes())
ANY_JSON = st.recursive(
    st.none() | st.booleans() | st.integers(-2, 9) | st.text(max_size=5),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.text(max_size=5), inner),
    max_leaves=4,
)


def test_a_version_1_game_opens_whole():
    game = load_game(VERSION_1)
    board = game.setup.board
    assert game.setup == Setup(
        board, you_against("gambler"), Rules.CASUAL, VocabularyKind.PAIRS, True, 3, 7
    )
    assert game.round == MatchRound(2, (1, 0))
    assert board.trait_named["eats"].values[1] == ("moths", "fruit")
    assert board.trait_named["wings"].ask == "Can it fly?"
    assert board.names_in(game.candidates(Seat.ONE)) == ("owl", "eel", "[gnú]")
    assert board.names_in(game.candidates(Seat.TWO)) == ("cat",)


@pytest.mark.parametrize("rules", Rules)
@pytest.mark.parametrize("vocabulary_kind", VocabularyKind)
def test_save_and_load_is_the_identity_after_every_move(rules, vocabulary_kind):
    game, path = (
        GameState.deal(
            Setup(load_board(), rules=rules, vocabulary_kind=vocabulary_kind), MatchRound()
        ),
        new_game_path(),
    )
    random = Random(f"{rules} {vocabulary_kind}")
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
@given(st.sampled_from([VERSION_1, VERSION_2, HOSTED]), st.data(), ANY_JSON)
def test_any_damage_gives_a_game_or_our_own_error(tmp_path, fixture, drawn, value):
    path, data = tmp_path / "game.json", json.loads(fixture.read_bytes())
    path.write_text(json.dumps(data | {drawn.draw(st.sampled_from(sorted(data))): value}))
    try:
        assert load_game(path).setup.board == load_game(VERSION_1).setup.board
    except FileError as error:
        assert str(path) in str(error)


def test_version_2_games_open_whole():
    game = load_game(VERSION_2)
    assert game.setup.players == (Player("Ann"), Player("Zoë"))
    assert (game.setup.simple, game.setup.hosting, game.winner) == (True, None, Seat.TWO)
    game = load_game(HOSTED)
    assert game.setup.players == (Player("Ann"), Player("Ann", is_remote=True))
    assert game.setup.hosting == Hosting("127.0.0.1", 4242, "open-sesame")
    assert game.choosing == {Seat.TWO}


@pytest.mark.parametrize("fixture", [VERSION_1, VERSION_2, HOSTED])
def test_a_game_is_written_as_its_version_always_was(tmp_path, fixture):
    path = save_game(load_game(fixture), tmp_path / "game.json")
    assert path.read_bytes() == fixture.read_bytes()


@pytest.mark.parametrize("names", [("computer", "you"), ("version", 'a "b"'), ("Al", "al")])
def test_people_may_have_any_names(names):
    setup = Setup(load_board(), (Player(names[0], is_remote=True), Player(names[1])))
    game = GameState.deal(setup, MatchRound()).after(Guess(0))
    assert load_game(save_game(game, new_game_path())) == game


def test_two_terminals_on_one_file_both_keep_their_moves(tmp_path):
    start, path = load_game(VERSION_1), tmp_path / "game.json"
    path.write_text(json.dumps(DATA))
    here, there = start.after(Guess(2)), start.undone(Seat.ONE)
    assert save_game(here, path, replacing=start) == path
    other = save_game(there, path, replacing=start)
    assert (load_game(path), load_game(other)) == (here, there)
    assert save_game(start, other, replacing=there) == other


def test_a_file_that_is_gone_is_written_again_but_a_damaged_one_is_kept(tmp_path):
    game, path = load_game(VERSION_1), tmp_path / "game.json"
    assert save_game(game, path, replacing=game) == path
    path.write_text("{")
    assert save_game(game, path, replacing=game) != path
    assert path.read_text() == "{"
