"""Checks that the manual's reference pages agree with the code."""

import re
import tomllib
from importlib import import_module
from operator import attrgetter
from pathlib import Path

import pytest

from scripts import command_reference

ROOT = Path(__file__).parent.parent


def page(name):
    return (ROOT / "docs" / "reference" / name).read_text(encoding="utf-8")


def keys_in(data):
    """Return every key of a JSON value, at any depth."""
    if isinstance(data, dict):
        return set(data) | keys_in(list(data.values()))
    return set().union(*map(keys_in, data)) if isinstance(data, list) else set()


def test_the_list_of_commands_is_current():
    advice = "Run python scripts/command_reference.py."
    assert page("commands.md") == command_reference.current_page(), advice


@pytest.mark.parametrize(
    "line",
    [
        "suggest --vocabulary single --strategy optimal --no glasses --yes hat",
        "suggest --duel --yes hat --opponent-left 2",
        "explain hat --secret Bill",
        "watch --secret Bill",
        "tree --vocabulary single",
        "odds 3 3",
        "odds --one-deck 3",
        "entropy 2,3 4,0",
        "figures",
        "course",
        "history",
        "learn weather --target play --algorithm id3 --explain --depth-curve",
    ],
)
def test_json_keys_are_documented(run_json, line):
    documented = set(re.findall(r"`(\w+)`", page("commands.md").split("\n## JSON\n")[1]))
    columns = {"outlook", "temperature", "humidity", "windy"}
    assert keys_in(run_json(*line.split())) - documented - columns == set()


def test_each_limit_is_the_one_in_the_code():
    rows = re.findall(r"^\| [A-Z].*", page("limits.md"), re.MULTILINE)
    assert rows
    for row in rows:
        figure, module, name = re.search(r"(\S+) <!-- (\S+) (\S+) -->", row).groups()
        limit = attrgetter(name)(import_module(f"guesswho.{module}"))
        assert float(figure.replace(",", "")) == limit, row


def test_every_dependency_has_its_licence_listed():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    text = page("licences.md")
    for requirements in [project["dependencies"], *project["optional-dependencies"].values()]:
        for requirement in requirements:
            assert f" {re.match(r'[A-Za-z-]+', requirement)[0]} " in text
