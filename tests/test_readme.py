"""The README's table of commands works, and the manual's links and pictures lead somewhere.

The commands that are shown with their output are checked in test_manual.py.
"""

import re
import shlex
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
DOCS = ROOT / "docs"
README = (ROOT / "README.md").read_text(encoding="utf-8")
PAGES = [ROOT / "README.md", *sorted(DOCS.rglob("*.md"))]
# These are the commands in the README's table, except for those that need a terminal.
COMMANDS = re.findall(r"\| `guesswho ((?!host|assist|edit).+?)`", README)


def prose_of(page):
    """Return a page's text without its fenced blocks of code."""
    return re.sub(r"```.*?```", "", page.read_text("utf-8"), flags=re.DOTALL)


def links_on(page):
    """Return the file and the heading, which may be empty, of each link or picture on a page."""
    links = re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)", prose_of(page))
    return [((page.parent / file).resolve() if file else page, heading) for file, heading in links]


def anchors_on(page):
    """Return the anchor that GitHub gives to each heading on a page."""
    titles = re.findall(r"^#+ (.*)", prose_of(page).lower(), re.MULTILINE)
    return [re.sub(r"[^\w -]", "", title).replace(" ", "-") for title in titles]


@pytest.mark.parametrize("command", COMMANDS)
def test_each_command_runs(run, monkeypatch, command):
    monkeypatch.chdir(ROOT)
    result = run(*shlex.split(command))
    assert result.exit_code == 0
    assert result.stdout
    assert "warning" not in result.stderr.lower()


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.relative_to(ROOT).as_posix())
def test_links_lead_somewhere(page):
    broken = [
        (str(target), heading)
        for target, heading in links_on(page)
        if not target.exists() or (heading and heading not in anchors_on(target))
    ]
    assert not broken


def test_the_index_lists_every_page():
    listed = {target for target, _ in links_on(DOCS / "README.md")}
    assert not {page.resolve() for page in PAGES if page.name != "README.md"} - listed


def test_every_picture_is_shown():
    shown = {target for page in PAGES for target, _ in links_on(page)}
    assert not {picture.resolve() for picture in DOCS.glob("pictures/[!.]*")} - shown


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
