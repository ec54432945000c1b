"""What a notebook shows of each kind of object, and the example notebook."""

import json
import pickle
import re
from html.parser import HTMLParser
from pathlib import Path
from xml.etree import ElementTree

import pytest

from guesswho import GuessWhoError, Questioner, fewest_questions, load_board
from guesswho.drawing.notebooks import html_table
from guesswho.learn import CARTClassifier, CARTRegressor, ForestClassifier, read_table
from scripts.notebook import NOTEBOOK, run_notebook

EXAMPLES = Path(__file__).parents[2] / "examples"
MARKUP = "<b>&amp;</b>"
TABLE_TAGS = {"div", "table", "caption", "thead", "tbody", "tr", "th", "td", "p"}


def words_in_table(html):
    words, tags, parser = [], set(), HTMLParser()
    parser.handle_data = words.append
    parser.handle_starttag = lambda tag, attributes: tags.add(tag)
    parser.feed(html)
    assert tags <= TABLE_TAGS
    return [word for word in words if word.strip()]


def words_in_picture(svg):
    return [each.text for each in ElementTree.fromstring(svg).iter() if each.tag.endswith("text")]


@pytest.fixture
def marked_up(tmp_path):
    rows = [f"name,{MARKUP},hat", f"A{MARKUP},x{MARKUP},no", "B,y,no", "C,y,yes"]
    (tmp_path / "a&b.csv").write_text("\n".join(rows))
    return tmp_path / "a&b.csv"


def test_a_board_a_table_and_a_ranking_are_tables_of_text(marked_up):
    board = load_board(marked_up)
    for shown in board, read_table(marked_up):
        assert {MARKUP, f"A{MARKUP}", f"x{MARKUP}", "yes"} <= set(
            words_in_table(shown._repr_html_())
        )
    ranking = Questioner(board).ranking()
    assert {each.text for each in ranking} <= set(words_in_table(ranking._repr_html_()))
    assert pickle.loads(pickle.dumps(ranking)) == list(ranking)


def test_a_large_table_says_what_is_left_out():
    words = words_in_table(html_table("big", ["a"] * 31, [["x"] * 31] * 99, 99))
    assert (words.count("x"), words[-1]) == (900, "… and 69 more rows and 1 more column")


def test_a_strategy_and_a_tree_are_pictures_and_a_forest_is_a_table(marked_up):
    words = words_in_picture(fewest_questions(load_board(marked_up))._repr_svg_())
    assert {f"A{MARKUP}", "3 left, 1.58 bits", "2 left, 1.00 bits"} <= set(words)
    tree, forest, table = CARTClassifier(), ForestClassifier(3), read_table(marked_up)
    assert tree._repr_svg_() is forest._repr_html_() is None  # then the repr is shown
    words = words_in_picture(tree.fit(table, "name")._repr_svg_())
    assert {MARKUP, f"A{MARKUP}", "n = 3, Gini 0.667"} <= set(words)
    assert MARKUP in words_in_table(forest.fit(table, "name")._repr_html_())


def test_a_large_tree_shows_its_top():
    model = CARTRegressor().fit([[x] for x in range(256)], range(256))
    assert words_in_picture(model._repr_svg_()).count("… 16 leaves") == 16
    assert ElementTree.fromstring(model._repr_svg_()).get("width") == "900"
    assert model.draw(levels=1).splitlines()[1] == "├─ ≤ 127.5: … 128 leaves"


def test_the_working_from_python_is_the_commands(run):
    working = Questioner(load_board()).explain("gender=male", secret="Bill")
    assert working.split() == run("explain", "gender=male", "--secret", "Bill").stdout.split()
    weather, model = EXAMPLES / "weather.csv", CARTClassifier()
    working = model.explain(read_table(weather), "play", levels=2)
    assert working.count("At ") == 2
    assert working in run("learn", weather, "--target", "play", "--explain").stdout
    assert not hasattr(model, "classes_")


def test_the_region_plot_from_python(tmp_path):
    days = read_table(EXAMPLES / "weather.csv")
    model = CARTClassifier(max_depth=2).fit(days, "play")
    plot = model.plot(days, "play")
    assert (plot.across, plot.up, plot.remark) == ("outlook", "humidity", "")
    model.plot(days, "play", features=["WINDY", 0]).save(tmp_path / "a.svg")
    assert {"windy", "outlook", "yes"} <= set(words_in_picture((tmp_path / "a.svg").read_bytes()))
    with pytest.raises(GuessWhoError, match="features must be two names or positions"):
        model.plot(days, "play", features="windy")


def outputs_of(notebook):
    """Return the outputs as text, without what depends on the versions of the libraries.

    That is the plots' pixels, and the scores of the forest, which uses NumPy's random numbers.
    """
    outputs = json.dumps(
        [cell.get("outputs") for cell in notebook["cells"]], indent=1, sort_keys=True
    )
    return re.sub(r'("image/png":|"forest  ).*', r"\1", outputs)


def test_the_example_notebook_runs_and_its_stored_outputs_are_current():
    fresh, stored = run_notebook(), json.loads(NOTEBOOK.read_bytes())
    assert outputs_of(fresh) == outputs_of(stored), "Run python scripts/notebook.py."
    assert "entropy 0.173, gain 0.0099" in outputs_of(fresh)
    assert "Without rounding: gain 0.009970" in outputs_of(fresh)
    for notebook in (fresh, stored):
        scores = "".join(notebook["cells"][-1]["outputs"][0]["text"])
        _, full_tree, forest = map(int, re.findall(r"new +(\d+)%", scores))
        assert forest > full_tree + 4
