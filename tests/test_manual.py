"""The commands that the README and the manual show must run, and print what the pages say.

In a fenced block tagged `console`, each line that starts with `$ guesswho` is a command. It must
succeed, and print the lines below it in that order, on stdout or stderr. A line of `...` marks
output that is left out. A page's commands run in turn, without a shell, in a folder that holds a
copy of the examples. Where a page says "Save this as `NAME`", its next block is saved there too.

A command that is interactive or slow, or that needs the reader's own file, belongs in a block
tagged `sh`, which is not run.
"""

import re
import shlex
import shutil
from pathlib import Path
from textwrap import dedent

import pytest

ROOT = Path(__file__).parent.parent
DOCS = ROOT / "docs"


def commands_on(page):
    """Return the arguments of each command on a page, with the lines that it is shown to print."""
    blocks = re.findall(r"^ *```console\n(.*?)^ *```", page.read_text("utf-8"), re.M | re.S)
    commands = []
    for block in blocks:
        for entry in re.split(r"^\$ ", dedent(block), flags=re.M)[1:]:
            command, *output = entry.replace("\\\n", " ").splitlines()
            program, *arguments = shlex.split(command, comments=True)
            if program == "guesswho":
                shown = [line.rstrip() for line in output if line.strip() not in ("", "...")]
                commands.append((arguments, shown))
    return commands


def files_on(page):
    """Return the name and the text of each file that a page tells its reader to save."""
    return re.findall(r"Save this as `(.+?)`.*?```\w*\n(.*?)```", page.read_text("utf-8"), re.S)


def without_numbers(lines):
    return [re.sub(r"[\d.% ]+", " ", line) for line in lines]


PAGES = [page for page in [ROOT / "README.md", *sorted(DOCS.rglob("*.md"))] if commands_on(page)]


def test_the_commands_are_found():
    assert DOCS / "concepts" / "information-gain.md" in PAGES


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.relative_to(ROOT).as_posix())
def test_commands_print_what_the_page_shows(page, run, tmp_path, monkeypatch):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    shutil.copy(ROOT / "characters.yaml", tmp_path)
    for name, text in files_on(page):
        (tmp_path / name).write_text(text, "utf-8")
    monkeypatch.chdir(tmp_path)
    for arguments, shown in commands_on(page):
        result = run(*arguments)
        transcript = f"$ guesswho {shlex.join(arguments)}\n{result.output}"
        assert result.exit_code == 0, transcript
        printed = [line.rstrip() for line in result.output.splitlines()]
        if "forest" in arguments:  # numpy may draw other random numbers in another version.
            printed, shown = without_numbers(printed), without_numbers(shown)
        unread = iter(printed)  # Searching an iterator consumes it, which checks the order.
        for line in shown:
            assert line in unread, transcript


def test_the_forest_example_prints_what_its_comments_say(capsys):
    page = (DOCS / "concepts" / "decision-trees.md").read_text("utf-8")
    (example,) = re.findall(r"```python\n(.*?)```", page, re.S)
    exec(example, {})
    assert capsys.readouterr().out.splitlines() == re.findall(r"^# (.*)", example, re.M)


def test_the_picture_of_the_weather_tree_is_what_is_drawn(run):
    drawn = run("learn", "weather", "--target", "play", "--algorithm", "id3", "--format", "svg")
    assert drawn.stdout == (DOCS / "pictures" / "weather-tree.svg").read_text("utf-8")
