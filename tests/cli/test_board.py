import os
import subprocess
import sys

import pytest

from guesswho.board.load import load_board

ZOO = "id,name,coat,flies\n1,[/]owl,brown,x\n2,=1+1,brown,x\n3,ñu,?,\n"


@pytest.fixture
def zoo(tmp_path):
    path = tmp_path / "zoo.csv"
    path.write_text(ZOO, encoding="utf-8")
    return path


def test_the_classic_board_shows_its_table_and_its_questions_against_the_limit(run):
    result = run("board")
    lines = [" ".join(line.split()) for line in result.stdout.splitlines()]
    assert (result.exit_code, result.stderr) == (0, "")
    assert any(line.startswith("Bill male red brown yes") for line in lines)
    assert "No twins: the traits tell every character apart." in lines
    assert "up to two at a time 4.67 (112), and at worst 5" in lines
    assert lines[-1].startswith("lower bound 4.67 (112)")


def test_a_wide_table_comes_in_blocks_that_fit(run, monkeypatch):
    monkeypatch.setenv("COLUMNS", "50")
    headers = [line for line in run("board").stdout.splitlines() if line.startswith("name")]
    assert max(map(len, headers)) <= 50
    shown = [word for header in headers for word in header.split()[1:]]
    assert shown == [trait.name for trait in load_board().traits]


def test_json_holds_the_characters_twins_and_every_warning(run_json, zoo):
    result = run_json("board", "--board", zoo)
    assert result["characters"]["ñu"] == {"coat": None, "flies": False}
    assert result["twins"] == [["[/]owl", "=1+1"]]
    left_out, gap = result["warnings"]
    assert "'id'" in left_out
    assert "'coat' is not known for ñu" in gap


def test_twins_come_with_advice_and_warnings_go_to_stderr(run, zoo):
    result = run("board", "--board", zoo)
    assert "[/]owl and =1+1. Add 1 yes/no trait" in result.stdout
    assert result.stderr.count("Warning:") == 2


def test_a_board_that_is_slow_to_count_still_shows_its_limit(run, monkeypatch):
    monkeypatch.setattr("guesswho.cli.commands.board._SECONDS_TO_COUNT", -1)
    output = run("board").stdout
    assert "run guesswho tree" in output
    assert "(112)" in output


def test_the_options_reach_the_reader(run_json, zoo, tmp_path):
    assert "id" in run_json("board", "--board", zoo, "--keep-column", "id")["characters"]["ñu"]
    assert "2" in run_json("board", "--board", zoo, "--name-column", "id")["characters"]
    lists = tmp_path / "lists.yaml"
    lists.write_text("cat: [fur, tail]\nowl: [wings]\n")
    assert "owl" in run_json("board", "--board", lists, "--names-in", "keys")["characters"]


def test_a_bad_file_gets_one_line_that_names_the_place(run, tmp_path):
    path = tmp_path / "bad.yaml"
    path.write_text("characters:\n  owl: {}\n  owl: {}\n")
    result = run("board", "--board", path, "--json")
    assert (result.exit_code, result.stdout) == (1, "")
    assert result.stderr.startswith(f"Error: {path}, line 3: the key 'owl' is repeated.")
    assert result.stderr.count("\n") == 1


def test_saving_asks_before_it_overwrites(run, tmp_path):
    path = tmp_path / "mine.yaml"
    path.write_text("precious")
    refused = run("board", "--save", path)
    assert (refused.exit_code, path.read_text()) == (1, "precious")
    assert "--force" in refused.stderr
    assert run("board", "--save", path, "--force").exit_code == 0
    assert load_board(path) == load_board()


@pytest.mark.parametrize("name", ["board.xlsx", "no/such/folder.yaml"])
def test_a_save_that_fails_leaves_nothing_behind(run, tmp_path, name):
    assert run("board", "--save", tmp_path / name).exit_code == 1
    assert list(tmp_path.iterdir()) == []


def test_an_exported_table_keeps_formulas_as_text(run, zoo, tmp_path):
    run("board", "--board", zoo, "--save", tmp_path / "out.csv")
    lines = (tmp_path / "out.csv").read_text(encoding="utf-8-sig").splitlines()
    assert lines == ["name,coat,flies", "[/]owl,brown,yes", "'=1+1,brown,yes", "ñu,?,no"]


def test_output_survives_an_ascii_locale(zoo):
    ascii_only = os.environ | {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    command = [sys.executable, "-m", "guesswho", "board", "--board", zoo]
    result = subprocess.run(command, env=ascii_only, capture_output=True, check=True)
    assert b"?u " in result.stdout


def test_output_survives_a_closed_pipe():
    reader, writer = os.pipe()
    os.close(reader)
    command = [sys.executable, "-m", "guesswho", "board"]
    result = subprocess.run(command, stdout=writer, stderr=subprocess.PIPE, check=False)
    os.close(writer)
    assert result.stderr == b""


def test_it_says_how_the_file_was_read(run, tmp_path):
    (path := tmp_path / "zoo.csv").write_text(f"Zoo\n{ZOO}".replace(",", ";"), encoding="cp1252")
    result = run("board", "--board", path, "--encoding", "cp1252", "--ignore", "coat", "--header")
    assert result.stdout.splitlines()[1:3] == [
        "Read as text with semicolons; the header on line 2; skipped line 1.",
        "Columns: names in 'name'; left out 'coat' and 'id'; 1 flag.",
    ]


def test_routine_warnings_take_one_line_in_other_commands(run, tmp_path):
    (path := tmp_path / "zoo.csv").write_text(
        f"{ZOO}id,name,coat,flies\n4,ñu,,\n", encoding="utf-8"
    )
    weighty, routine = run("suggest", "--board", path).stderr.splitlines()[:2]
    assert "names are repeated" in weighty
    assert "guesswho board shows them" in routine


def test_a_saved_board_has_its_questions_written_out(run, zoo, tmp_path):
    run("board", "--board", zoo, "--save", saved := tmp_path / "zoo.yaml")
    coat, flies = load_board(saved).traits
    assert ("{}" in coat.ask, flies.ask.endswith("?")) == (True, True)
    assert [coat.values, flies.values] == [trait.values for trait in load_board(zoo).traits]
