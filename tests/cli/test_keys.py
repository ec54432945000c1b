"""The identification keys that `guesswho tree` writes."""

import json
import re

import pytest

from guesswho import fewest_questions, load_board
from tests.made_boards import CLASSIC

BIRDS = "name,crest,red\nWaxwing,yes,no\nJay,variable,yes\nRobin,no,yes\nWren,no,no\n"


@pytest.fixture
def board(tmp_path):
    def write(text):
        (path := tmp_path / "birds.csv").write_text(text, encoding="utf-8")
        return path

    return write


def test_couplets_are_numbered_depth_first_and_repeat_a_character_that_varies(run, board):
    path = board(BIRDS)
    key = run("tree", "--board", path, "--vocabulary", "single", "--format", "key").stdout
    leads = re.findall(r"(Yes|No) \.+ (.*)", key)
    assert [end for _, end in leads] == [
        *("go to 2", "go to 3"),
        *("Jay", "Jay or Robin (not told apart)"),
        *("Waxwing", "Wren"),
    ]
    assert re.findall(r"^(\d)\. .*?(?:\(from (\d)\))?$", key, re.M) == [
        ("1", ""),
        ("2", "1"),
        ("3", "1"),
    ]
    assert fewest_questions(load_board(path), "single").draw("key") == key.rstrip("\n")


def test_the_page_is_self_contained_and_has_a_picture_and_an_end_for_every_card(run):
    page = run("tree", "--format", "html").stdout
    steps = json.loads(re.search(r'type="application/json">(.*)</script>', page)[1])
    assert sorted(card for _, _, cards in steps for card in cards) == list(range(len(CLASSIC)))
    assert page.count("<li><svg") == len(CLASSIC)
    assert not re.search(r"https?:|src=|<link", page)
    assert page.endswith("</html>\n")


def test_the_page_keeps_names_and_questions_as_text(run, board):
    path = board("name,kind\n<b>A</b>,</script><i>\nB & C,<!--\n")
    page = run("tree", "--board", path, "--format", "html").stdout
    assert "&lt;b&gt;A&lt;/b&gt;" in page and "B &amp; C" in page
    assert page.count("</script>") == 2 and "<i>" not in page and "<!--" not in page


@pytest.mark.parametrize("tree_format", ["key", "html"])
def test_a_key_for_too_many_characters_is_refused(run, board, tree_format):
    path = board("name,size\n" + "".join(f"Bird {n},{n % 90}\n" for n in range(1001)))
    result = run("tree", "--board", path, "--format", tree_format)
    assert result.exit_code and not result.stdout
    assert "at most 1,000 characters, and this board has 1,001" in result.stderr


@pytest.mark.parametrize("tree_format", ["key", "html"])
def test_a_key_that_cannot_follow_both_answers_is_refused(run, board, monkeypatch, tree_format):
    monkeypatch.setattr("guesswho.solver.key_tree.MAX_INDEFINITE", 0)
    path = board(BIRDS)
    result = run("tree", "--board", path, "--format", tree_format)
    assert (result.exit_code, result.stdout) == (1, "")
    assert "too many unknown or varying cells for a key" in result.stderr
    assert run("tree", "--board", path).exit_code == 0
