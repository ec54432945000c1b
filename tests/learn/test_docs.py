"""What the pages on learning show is what the program prints."""

import re
import shlex
import shutil
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
PAGES = (ROOT / "docs" / "learning.md").read_text("utf-8")
SESSIONS = dict(re.findall(r"```console\n\$ guesswho (.*?)\n(.*?)```", PAGES, re.DOTALL))
EXAMPLES = re.findall(r"```python\n(.*?)```", PAGES, re.DOTALL)


@pytest.mark.parametrize("command", SESSIONS)
def test_commands(run, monkeypatch, command):
    monkeypatch.chdir(ROOT)
    printed, shown = run(*shlex.split(command)).stdout, SESSIONS[command]
    if "forest" in command:  # numpy does not promise the same random numbers in every version
        printed, shown = (re.sub(r"[\d.%█-▏ ]+", " ", text) for text in (printed, shown))
    assert set(shown.splitlines()) - {"...", " "} <= set(printed.splitlines())


@pytest.mark.parametrize("example", EXAMPLES, ids=range(len(EXAMPLES)))
def test_python(example, tmp_path, monkeypatch, capsys):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    monkeypatch.chdir(tmp_path)
    exec(example, {})
    assert capsys.readouterr().out.splitlines() == re.findall(r"^# (.*)", example, re.MULTILINE)


def test_the_picture_is_what_is_drawn(run):
    days = ROOT / "examples" / "weather.csv"
    drawn = run("learn", days, "--target", "play", "--algorithm", "id3", "--format", "svg").stdout
    assert drawn == (ROOT / "docs" / "pictures" / "weather-tree.svg").read_text("utf-8")
