"""The docstrings' examples, and the pages of the manual that are about Python."""

import doctest
import inspect
import re
import shutil
from importlib import import_module
from pathlib import Path

import pytest

import guesswho
import guesswho.learn
from guesswho.api.strategy import Strategy
from scripts import api_reference
from scripts.api_reference import is_property, parameters, parse_docstring, public_members

ROOT = Path(__file__).parents[2]
BOT_PAGE = ROOT / "docs" / "contributing" / "writing-a-bot.md"
EXPORTED = {
    thing.__name__: thing
    for package in (guesswho, guesswho.learn)
    for thing in api_reference.public_objects(package)
}
MEMBERS = [
    member for thing in [*EXPORTED.values(), Strategy] for member in public_members(thing).values()
]
CALLABLES = {
    each.__qualname__: each for each in [*EXPORTED.values(), *MEMBERS] if not is_property(each)
}
MODULES_WITH_EXAMPLES = [
    ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__")
    for path in sorted(ROOT.glob("guesswho/**/*.py"))
    if ">>> " in path.read_text("utf-8")
]


@pytest.fixture(autouse=True)
def scratch_folder(tmp_path, monkeypatch):
    """Some examples write files, and some read those in examples/."""
    monkeypatch.chdir(tmp_path)
    (tmp_path / "examples").mkdir()
    for name in ("bot.py", "weather.csv"):
        shutil.copy(ROOT / "examples" / name, tmp_path / "examples")


def described_parameters(thing):
    """Include those that a docstring takes over by saying "the parameters of `Other`"."""
    paragraphs, described, _ = parse_docstring(thing)
    other = re.search(r"the parameters of `(\w+)`", " ".join(paragraphs))
    return set(described) | (described_parameters(EXPORTED[other[1]]) if other else set())


@pytest.mark.parametrize("name", MODULES_WITH_EXAMPLES)
def test_the_examples_in_docstrings_run(name):
    module = import_module(name)
    failed, attempted = doctest.testmod(module, globs=EXPORTED | vars(module))
    assert attempted
    assert not failed


@pytest.mark.parametrize("name", CALLABLES)
def test_a_public_name_has_an_example_and_describes_its_parameters(name):
    thing = CALLABLES[name]
    paragraphs, described, example = parse_docstring(thing)
    assert paragraphs[0]
    assert example
    names = {each.name for each in parameters(thing)}
    assert set(described) <= names <= described_parameters(thing)


def test_every_public_property_has_a_docstring():
    assert all(map(inspect.getdoc, filter(is_property, MEMBERS)))


def test_every_page_of_the_textbook_has_an_example():
    pages = {f"guesswho.textbook.{page.stem}" for page in ROOT.glob("guesswho/textbook/[!_]*.py")}
    assert pages <= set(MODULES_WITH_EXAMPLES)


def test_the_reference_is_up_to_date():
    for page, text in api_reference.current_pages().items():
        assert page.read_text("utf-8") == text, "Run python scripts/api_reference.py."


@pytest.mark.parametrize(
    "page", [*sorted(api_reference.current_pages()), BOT_PAGE], ids=lambda page: page.name
)
def test_the_examples_on_a_page_run(page):
    # The examples after the marker are copies of the docstrings' own.
    text = page.read_text("utf-8").partition(api_reference.MARKER)[0]
    source = "\n".join(re.findall(r"```pycon\n(.*?)```", text, re.DOTALL))
    examples = doctest.DocTestParser().get_doctest(source, {}, page.name, str(page), 0)
    failed, attempted = doctest.DocTestRunner().run(examples)
    assert attempted
    assert not failed


def test_the_improved_bot_on_the_page_is_the_example():
    _, improved = re.findall(r"```python\n(.*?)```", BOT_PAGE.read_text("utf-8"), re.DOTALL)
    assert improved in Path("examples/bot.py").read_text("utf-8")
