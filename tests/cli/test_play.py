import pytest

from guesswho import __version__
from guesswho.game.network.host import hosted_setup
from guesswho.game.saved_games import save_game
from guesswho.game.state import GameState, Hosting, Seat, Setup
from tests.made_boards import CLASSIC


def test_without_a_terminal_the_bare_command_prints_help(run):
    assert "Usage: guesswho" in run().stdout
    assert run("--version").stdout == f"guesswho {__version__}\n"


@pytest.mark.parametrize(
    ("words", "code", "cause"),
    [
        (["play"], 1, "needs a terminal"),
        (["assist"], 1, "needs a terminal"),
        (["play", "--secret", "Bil"], 1, "Did you mean Bill?"),
        (["play", "--resume"], 1, "no unfinished game"),
        (["play", "--resume", "missing.json"], 1, "missing.json: it cannot be read"),
        (["play", "--resume", "--rules", "race"], 2, "leave out --rules"),
        (["play", "--simple", "--vocabulary", "any"], 2, "leave out --vocabulary"),
        (["play", "--opponent", "Human"], 1, "needs a terminal"),
        (["play", "--opponent", "friend"], 2, "say human"),
        (["play", "--opponent", "random", "--names", "A", "B"], 2, "for two people"),
        (["play", "--names", "A", " "], 1, "A name has"),
    ],
)
def test_refusals_name_their_cause(run, words, code, cause):
    result = run(*words)
    assert (result.exit_code, result.stdout) == (code, "")
    assert cause in result.stderr


def test_each_command_sends_the_others_saved_game_to_it(run, tmp_path):
    setup = hosted_setup(Setup(CLASSIC, hosting=Hosting("127.0.0.1", 0, "code")), "Ann")
    path = save_game(GameState.begin(setup), tmp_path / "hosted.json")
    assert "guesswho host --resume" in run("play", "--resume", path).stderr
    path = save_game(GameState.begin(Setup(CLASSIC), chosen={Seat.ONE: 0}), tmp_path / "local.json")
    assert "play --resume" in run("host", "--resume", path).stderr
