import re
import shlex
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
README = (ROOT / "README.md").read_text(encoding="utf-8")
COMMANDS = re.findall(r"^\| `guesswho ((?!play|assist).+?)`", README, re.MULTILINE)


def test_the_example_prints_what_its_comments_say(capsys):
    (example,) = re.findall(r"```python\n(.*?)```", README, re.DOTALL)
    exec(example, {})
    assert capsys.readouterr().out.splitlines() == re.findall(r"^# (.*)", example, re.MULTILINE)


@pytest.mark.parametrize("command", COMMANDS)
def test_each_command_runs(run, monkeypatch, command):
    monkeypatch.chdir(ROOT)
    result = run(*shlex.split(command))
    assert (result.exit_code, result.stderr) == (0, "")
    assert result.stdout


@pytest.mark.parametrize(
    "page", [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))], ids=lambda page: page.name
)
def test_links_lead_somewhere(page):
    for file, heading in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)", page.read_text("utf-8")):
        target = page.parent / file if file else page
        assert target.exists()
        if heading:
            titles = re.findall(r"^#+ (.*)", target.read_text("utf-8").lower(), re.MULTILINE)
            assert heading in [re.sub(r"[^\w -]", "", each).replace(" ", "-") for each in titles]


def test_the_glossary_names_real_places_in_the_code():
    glossary = (ROOT / "docs" / "glossary.md").read_text("utf-8")
    places = re.findall(r"`([\w/]+\.py)`, `([\w.]+)`", glossary)
    assert places
    missing = [
        (file, name)
        for file, name in places
        if name.split(".")[-1] not in (ROOT / "guesswho" / file).read_text("utf-8")
    ]
    assert not missing
