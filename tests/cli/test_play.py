import pytest

from guesswho import __version__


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
    ],
)
def test_refusals_name_their_cause(run, words, code, cause):
    result = run(*words)
    assert (result.exit_code, result.stdout) == (code, "")
    assert cause in result.stderr
