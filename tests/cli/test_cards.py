import re
from html.parser import HTMLParser

import pytest
from PIL import Image

from guesswho import load_board
from guesswho.board.question import who_says_yes
from guesswho.language.parsing import parse_question
from tests.made_boards import CLASSIC, ODD_NAMES, lopsided, odd_board, saved


class Page(HTMLParser):
    """The text that each kind of element starts with, and all that the page refers to."""

    def __init__(self, path):
        super().__init__()
        self.texts, self.links, self._open = {}, [], None
        self.source = path.read_text(encoding="utf-8")
        self.feed(self.source)

    def handle_starttag(self, tag, attributes):
        self._open = self.texts.setdefault(tag, [])
        self._open.append("")
        self.links += [value for name, value in attributes if name in ("href", "src")]

    def handle_endtag(self, tag):
        self._open = None

    def handle_data(self, data):
        if self._open:
            self._open[-1] += data


@pytest.fixture
def printed(run, tmp_path):
    def make(*words):
        result = run("cards", "--save", tmp_path / "set.html", *words)
        assert result.exit_code == 0, result.stderr
        return Page(tmp_path / "set.html"), result.stderr

    return make


def test_a_set_is_two_boards_the_deck_and_the_cheat_sheet(printed):
    page, _ = printed()
    assert len(page.texts["section"]) == 4
    assert page.texts["h3"] == [*CLASSIC.names] * 3
    assert sorted(page.texts["b"]) == sorted(CLASSIC.names)
    assert page.links == [f"#card-{card}" for card in range(24)] * 3
    assert len(page.texts["symbol"]) == 24
    assert not re.search("url[(]|@import|https?:", page.source)


def test_names_stay_text(printed, tmp_path):
    page, _ = printed("--board", saved(odd_board(), tmp_path))
    assert page.texts["h3"] == [*ODD_NAMES] * 3
    assert sorted(page.texts["b"]) == sorted(ODD_NAMES)


def test_the_numbered_cheat_sheet_leads_to_every_animal(printed):
    board = load_board("animals")
    page, _ = printed("--board", "animals", "--vocabulary", "single")
    cells, names = page.texts["td"], iter(page.texts["b"])
    cells = [cell or next(names) for cell in cells]
    rows = [
        (who_says_yes(board, parse_question(board, question)), yes, no)
        for question, yes, no in zip(cells[::3], cells[1::3], cells[2::3], strict=True)
    ]
    for card, name in enumerate(board.names):
        step = "go to 1"
        while step.startswith("go to"):
            say_yes, yes, no = rows[int(step.split()[-1]) - 1]
            step = yes if say_yes >> card & 1 else no
        assert step == name


def test_photos_go_inside_the_page_and_bad_ones_are_drawn(printed, tmp_path):
    Image.new("RGB", (200, 200), "red").save(tmp_path / "ava.png")
    (tmp_path / "ben.png").write_text("damaged")
    board = tmp_path / "people.csv"
    board.write_text("name,hair,photo\nAva,red,ava.png\nBen,black,ben.png\nCy,white,cy.png\n")
    page, warnings = printed("--board", board)
    assert [link[:15] for link in page.links if link[0] != "#"] == ["data:image/jpeg"]
    assert len(page.texts["symbol"]) == 3
    assert "Ben gets a drawn card" in warnings
    assert warnings.count("cy.png") == 1
    assert str(tmp_path) not in page.source


def test_a_file_is_overwritten_only_by_force(run, tmp_path):
    (path := tmp_path / "set.html").write_text("mine")
    assert "--force" in run("cards", "--save", path).stderr
    assert path.read_text() == "mine"
    assert run("cards", "--save", path, "--force", "--text-cards").exit_code == 0
    assert "symbol" not in Page(path).texts


def test_what_cannot_be_printed_is_refused(run, tmp_path):
    assert ".html" in run("cards", "--save", tmp_path / "set.pdf").stderr
    assert "cannot be written" in run("cards", "--save", tmp_path / "no" / "set.html").stderr
    board = tmp_path / "many.csv"
    board.write_text("name,size\n" + "".join(f"Card {at},{at % 9}\n" for at in range(1001)))
    assert "at most 1,000" in run("cards", "--save", tmp_path / "a.html", "--board", board).stderr
    assert [each.name for each in tmp_path.iterdir()] == ["many.csv"]


def test_a_tree_as_deep_as_the_board_is_long_is_printed(printed, tmp_path):
    page, _ = printed("--board", saved(lopsided(60), tmp_path), "--vocabulary", "single")
    assert len(page.texts["b"]) == 60
