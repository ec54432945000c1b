import sys
from pathlib import Path

import pytest

from tests.made_boards import flag_board, saved


def test_optimal_against_itself_wins_what_the_solver_claims(run_json):
    rates = run_json("match", "optimal", "optimal")
    exact = {seat: chance["exact"] for seat, chance in rates.items()}
    assert exact == {"moving_first": "5/9", "moving_second": "4/9", "overall": "1/2"}


def test_the_rates_are_the_first_players(run_json):
    there = run_json("match", "entropy", "Entropy:Single")
    back = run_json("match", "entropy", "entropy:pairs", "--vocabulary", "single")
    assert there["overall"]["value"] > 0.5
    assert there["moving_first"]["value"] == pytest.approx(1 - back["moving_second"]["value"])


def test_a_sampled_rate_is_an_estimate(run, run_json, monkeypatch, tmp_path):
    board = saved(flag_board(4, [{0, 1}, {1, 2}]), tmp_path)
    words = ("match", "random", "gambler", "--board", board)
    assert "exact, and cover all 16 pairs" in run(*words).stdout
    monkeypatch.setattr("guesswho.game.match._MAX_POSITIONS", -1)
    assert run_json(*words)["overall"]["exact"] is None
    assert "random sample" in run(*words).stdout


@pytest.mark.parametrize(("player", "cure"), [("best", "optimal"), ("entropy:all", "pairs")])
def test_an_unknown_player_gets_the_choices(run, player, cure):
    result = run("match", player, "entropy")
    assert result.exit_code == 2
    assert cure in result.stderr


def test_the_example_bot_is_a_gambler(run_json):
    example = Path(__file__).parents[2] / "examples" / "bot.py"
    for player, twin in ((example, "gambler"), (f"{example}:single", "gambler:single")):
        assert run_json("match", player, "optimal") == run_json("match", twin, "optimal")


@pytest.mark.parametrize(
    ("code", "cause"),
    [
        ("def policy(view)", "cannot be loaded: SyntaxError"),
        ("import sys; sys.exit(3)", "cannot be loaded: SystemExit"),
        ("policy = 3", "no function `policy`"),
        ("def policy(view):\n  print('hm')\n  return view.hat", "(mine.py, line 3). <View: Alex"),
    ],
)
def test_a_bad_bot_file_gets_a_message(run, tmp_path, code, cause):
    (path := tmp_path / "mine.py").write_text(code)
    result = run("match", path, "entropy")
    assert (result.exit_code, result.stdout) == (1, "")
    assert cause in result.stderr
    assert str(path) in result.stderr


def test_a_bot_may_import_a_file_beside_it(run_json, tmp_path, monkeypatch):
    monkeypatch.setattr("sys.path", list(sys.path))
    (tmp_path / "hasty_moves.py").write_text("def guess(view): return 'name=Bill'")
    (tmp_path / "bot.py").write_text("from hasty_moves import guess as policy")
    assert run_json("match", tmp_path / "bot.py", "entropy")["overall"]["exact"] == "1/24"
