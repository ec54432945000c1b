import pytest

from guesswho.board.load import load_board
from guesswho.game.saved_games import new_game_path, save_game
from guesswho.game.state import GameState, MatchRound, Setup
from guesswho.language.parsing import parse_question


@pytest.fixture
def saved():
    board = load_board()
    game = GameState(
        Setup(board), MatchRound(), (board.character("Bill"), board.character("Maria"))
    )
    for question in ("hair=black or big_mouth", "earrings", "Joe"):
        game = game.after(game.move_for(parse_question(board, question)))
    save_game(game, path := new_game_path())
    return path


def test_json_grades_each_move(run_json, saved):
    review = run_json("review", saved)
    best, _, guess = review["moves"]
    assert review["winner"] == "computer"
    assert (best["player"], best["better"], best["chance_lost"]) == ("you", None, 0)
    assert (guess["move"], guess["grade"], guess["proven"]) == ("name=Joe", "blunder", True)
    assert guess["better"]


def test_text_has_the_graph_and_sets_luck_apart(run, saved):
    text = run("review").stdout
    assert all(
        part in text for part in ("You lost", "would have left", "100% ┤", "Luck of the answers")
    )


def test_with_no_game_it_says_so(run):
    result = run("review")
    assert result.exit_code == 1
    assert "no saved game" in result.stderr


def test_the_latest_good_game_is_reviewed_with_its_cards_and_reasons(run, saved):
    (saved.parent / "newer.json").write_text("{")
    result = run("review")
    assert "newer.json" in result.stderr
    assert "Played: yes for Joe; no for 11 others." in result.stdout
    assert "there is time to ask" in result.stdout
