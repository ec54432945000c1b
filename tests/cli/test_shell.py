"""The command as a shell meets it: its arguments, its streams and their encodings."""

import json
import ntpath
import os
import runpy
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import click
import pytest
from click.testing import CliRunner

from guesswho.cli import main
from guesswho.cli.output import has_terminal, print_tree
from guesswho.drawing.trees import Box, draw_tree

ROOT = Path(__file__).parents[2]
needs_unix = pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs sh and /dev/full")


def in_shell(line, unbuffered=""):
    return subprocess.run(
        ["sh", "-c", f'"$0" -m guesswho {line}', sys.executable],
        cwd=ROOT,
        env=os.environ | {"PYTHONUNBUFFERED": unbuffered},
        capture_output=True,
        text=True,
        check=False,
    )


@pytest.fixture
def untidy_board(tmp_path):
    """A board that is read with a warning, for its short row."""
    path = tmp_path / "untidy.csv"
    path.write_text("name,hat,eyes\nAnn,yes,blue\nBob,no,brown\nCy,no\n")
    return path


@needs_unix
@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("figures > /dev/full", "No space left"),
        ("suggest --json > /dev/full", "No space left"),
        ("tree --format dot > /dev/full", "No space left"),
        ("board > /dev/full", "No space left"),
        ("--version > /dev/full", "No space left"),
        ("suggest 1< /dev/null", "Bad file descriptor"),
        ("tree >&-", "it is closed"),
        ("<&-", "the input is closed"),
        ("play <&-", "terminal"),
        ("assist <&-", "terminal"),
    ],
)
def test_a_closed_or_full_stream_gets_one_line(line, cause):
    result = in_shell(line)
    (message,) = result.stderr.splitlines()
    assert message.startswith("Error: ")
    assert cause in message
    assert result.returncode == 1


@needs_unix
def test_unbuffered_output_that_is_full_gets_the_same_line():
    line = "suggest --json > /dev/full"
    assert in_shell(line, unbuffered="1").stderr == in_shell(line).stderr


@needs_unix
def test_a_command_does_without_streams_that_it_does_not_need(run, untidy_board):
    usual = run("suggest", "--json", "--board", untidy_board)
    assert "Warning" in usual.stderr
    result = in_shell(f"suggest --json --board '{untidy_board}' <&- 2>&-")
    assert (result.returncode, result.stdout) == (0, usual.stdout)


@needs_unix
def test_worker_processes_start_though_stderr_is_closed(run_json):
    forest = "--target play --algorithm forest"
    result = in_shell(f"learn examples/weather.csv {forest} --jobs 2 --json 2>&-")
    alone = run_json("learn", ROOT / "examples/weather.csv", *forest.split())
    assert json.loads(result.stdout) == alone


@needs_unix
def test_a_warning_that_cannot_be_written_is_a_failure(untidy_board):
    assert in_shell(f"suggest --board '{untidy_board}' 2> /dev/full").returncode == 1


def test_other_system_errors_are_not_blamed_on_the_output(run, monkeypatch):
    monkeypatch.setattr("guesswho.cli.commands.figures.load_board", Path("no such file").read_text)
    with pytest.raises(FileNotFoundError):
        run("figures")


@pytest.mark.parametrize("redirected", [None, "stdin", "stdout", "stderr"])
def test_a_screen_needs_every_stream_on_the_terminal(monkeypatch, redirected):
    with monkeypatch.context() as patch:
        for name in ("stdin", "stdout", "stderr"):
            patch.setattr(sys, name, SimpleNamespace(isatty=lambda name=name: name != redirected))
        assert has_terminal() == (redirected is None)


@pytest.mark.parametrize(("typed", "meant"), [("sugest", "suggest"), ("lern", "learn")])
def test_a_mistyped_command_gets_advice(run, typed, meant):
    result = run(typed)
    assert result.exit_code == 2
    assert f"Did you mean '{meant}'?" in result.stderr


@pytest.mark.parametrize(
    "start", [main, lambda: runpy.run_module("guesswho", run_name="__main__")], ids=["script", "-m"]
)
def test_arguments_are_taken_as_typed_on_windows(start, tmp_path, monkeypatch, capsys):
    board = tmp_path / "cafes.csv"
    board.write_text("name,price\nAlba,$\nBruno,$$\nCarla,$$$\n")
    words = ["suggest", "--board", str(board), "--yes", "price=$$", "--json"]
    monkeypatch.setattr(sys, "argv", ["guesswho", *words])
    monkeypatch.setattr(click.core, "os", SimpleNamespace(**vars(os) | {"name": "nt"}))
    monkeypatch.setattr(os.path, "expandvars", ntpath.expandvars)
    with pytest.raises(SystemExit):
        start()
    assert json.loads(capsys.readouterr().out)["candidates"] == ["Bruno"]


@pytest.mark.parametrize("tree_format", ["dot", "mermaid"])
@pytest.mark.parametrize("command", [["tree", "--board"], ["learn", "--target", "name"]])
def test_trees_for_other_programs_are_utf8_in_any_locale(tmp_path, command, tree_format):
    table = tmp_path / "people.csv"
    table.write_text("name,hat\nŁukasz,yes\nZoë,no\n", encoding="utf-8")
    result = CliRunner(charset="cp1252").invoke(
        main, [*command, str(table), "--format", tree_format]
    )
    drawing = result.stdout_bytes.decode("utf-8")
    assert "Łukasz" in drawing
    assert "Zoë" in drawing


@pytest.mark.parametrize("command", [["tree", "--board"], ["learn", "--target", "name"]])
def test_every_command_warns_of_a_tree_too_large_for_mermaid(run, tmp_path, command):
    table = tmp_path / "crowd.csv"
    rows = (f"P{row}," + ",".join(f"{row:08b}") for row in range(256))
    table.write_text("\n".join(["name,a,b,c,d,e,f,g,h", *rows]))
    assert "510 edges (maxEdges is 500)" in run(*command, table, "--format", "mermaid").stderr
    assert "Mermaid" not in run(*command, table, "--format", "dot").stderr


@pytest.mark.parametrize(("edges", "warned"), [(500, False), (501, True)])
def test_mermaid_takes_500_edges(capsys, edges, warned):
    root = Box("-->|", [("yes", child + 1) for child in range(edges)])
    print_tree(draw_tree([root, *[Box("leaf")] * edges], "mermaid"), "mermaid")
    assert ("maxEdges" in capsys.readouterr().err) == warned


@pytest.mark.parametrize(("letters", "warned"), [(50_000, False), (50_001, True)])
def test_mermaid_takes_50_000_letters(capsys, letters, warned):
    frame = len(draw_tree([Box("é")], "mermaid"))  # with the line's end in place of the label
    print_tree(draw_tree([Box("é" * (letters - frame))], "mermaid"), "mermaid")
    printed = capsys.readouterr()
    assert len(printed.out) == letters
    assert ("maxTextSize" in printed.err) == warned
