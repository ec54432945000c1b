import io
import os
import re
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path
from xml.etree import ElementTree

import pytest
from sklearn.datasets import load_iris

from guesswho.cli.commands import learn
from guesswho.cli.learning import table_argument

WEATHER = Path(__file__).parents[2] / "examples" / "weather.csv"
NOISY = Path(__file__).parents[1] / "learn" / "fixtures" / "j48" / "table-1.csv"
DAYS = ("learn", WEATHER, "--target", "play")


@pytest.fixture
def table(tmp_path):
    def write(*lines):
        path = tmp_path / "table.csv"
        path.write_text("\n".join(lines) + "\n", encoding="utf-8")
        return path

    return write


@pytest.fixture
def iris(table):
    flowers = load_iris()
    labels = flowers.target_names[flowers.target]
    rows = (",".join(map(str, [*x, y])) for x, y in zip(flowers.data, labels, strict=True))
    return "learn", table("sl,sw,pl,pw,kind", *rows), "--target", "kind"


def test_the_tree_and_its_score(run):
    result = run(*DAYS, "--algorithm", "id3")
    assert (result.exit_code, result.stderr) == (0, "")
    assert "outlook\n├─ sunny: humidity\n" in result.stdout
    assert "Training accuracy: 100.00% (14 of 14)" in result.stdout


def test_json(run_json, iris):
    found = run_json(*iris, "--algorithm", "c45")
    expected = {"root": "pw", "leaves": 5, "nodes": 9, "training_score": 0.98, "cv_score": None}
    assert expected.items() <= found.items()


def test_a_lone_leaf_has_no_root(run_json, table):
    found = run_json("learn", table("size,kind", "1,a", "2,a"), "--target", "kind")
    assert (found["root"], found["leaves"], found["nodes"]) == (None, 1, 1)


def test_folds_give_a_score_and_its_confusion_matrix(run, run_json, iris):
    found = run_json(*iris, "--folds", 5)
    counts = found["confusion"]["counts"]
    assert list(map(sum, counts)) == [50, 50, 50]
    assert 0.9 < found["cv_score"] == sum(counts[n][n] for n in range(3)) / 150 < 1
    last_line = run(*iris, "--folds", 5).stdout.splitlines()[-1]
    assert last_line.split() == ["virginica", *map(str, counts[2])]


@pytest.mark.parametrize(("classes", "shown"), [(12, " 1 class-0 "), (45, "1 × class-0 taken for")])
def test_many_classes_still_fit_the_screen(run, table, classes, shown):
    path = table("size,kind", *(f"{n},class-{n}" for n in range(classes)))
    assert shown in run("learn", path, "--target", "kind", "--folds", 2).stdout


def test_a_forest_repeats_with_its_seed(run, run_json, iris):
    forest = (*iris, "--algorithm", "forest", "--trees", 30, "--folds", 3)
    first = run_json(*forest, "--seed", 4)
    assert first == run_json(*forest, "--seed", 4, "--jobs", 2) != run_json(*forest)
    assert (first["root"], first["trees"]) == (None, 30)
    assert f"Out-of-bag accuracy: {first['oob_score']:.2%}" in run(*forest, "--seed", 4).stdout


@pytest.mark.parametrize(("name", "opening"), [("dot", "digraph"), ("mermaid", "flowchart")])
@pytest.mark.parametrize("algorithm", ["c45", "forest"])
def test_a_diagram_has_stdout_to_itself(run, algorithm, name, opening):
    result = run(*DAYS, "--algorithm", algorithm, "--format", name, "--explain")
    first, *others = result.stdout.splitlines()
    assert first.startswith(opening)
    assert all(line.startswith(("  n", "  edge", "}")) for line in others)
    assert "At the root" in result.stderr
    assert "Training accuracy" in result.stderr


def test_explain(run, run_json):
    text = run(*DAYS, "--algorithm", "id3", "--explain").stdout
    assert "* outlook: gain 0.2467 = 0.9403 − (5/14 × 0.9710 + 4/14 × 0.0000" in text
    working = run_json(*DAYS, "--algorithm", "id3", "--explain")["working"]
    assert [(node["place"], node["chosen"], len(node["candidates"])) for node in working] == [
        ("the root", "outlook", 4),
        ("outlook = sunny", "humidity", 3),
        ("outlook = rain", "windy", 3),
    ]


def test_levels_cut_the_drawing_and_the_working(run):
    text = run(*DAYS, "--algorithm", "id3", "--explain", "--levels", 1).stdout
    assert "├─ sunny: … 2 leaves" in text
    assert text.count("\nAt ") == 1


def test_pruning_shows_what_it_removed_and_can_be_turned_off(run, run_json):
    c45 = ("learn", NOISY, "--target", "class", "--algorithm", "c45")
    pruned, grown = run_json(*c45), run_json(*c45, "--no-prune")
    text = run(*c45, "--explain").stdout
    assert f"from {grown['leaves']} leaves to {pruned['leaves']}:" in text
    assert "was replaced by its largest branch" in text
    assert all(step in text for step in pruned["pruned"])
    assert grown["pruned"] == []
    assert "became a leaf (leaves −" in run(*DAYS, "--ccp-alpha", 0.2).stdout


@pytest.mark.parametrize(
    ("targets", "flags", "task"),
    [
        ("1.5 2 2 2", [], "regression"),
        ("10 20 30 40", [], "regression"),
        ("10 20 30 40", ["--task", "classification"], "classification"),
        ("10 20 30 40", ["--criterion", "entropy"], "classification"),
        ("10 20 30 40", ["--algorithm", "c45"], "classification"),
        ("1 2 2 1", [], "classification"),
        ("0 1 1 0", ["--task", "regression"], "regression"),
    ],
)
def test_a_target_of_numbers(run_json, table, targets, flags, task):
    path = table("size,price", *(f"{n + 2},{each}" for n, each in enumerate(targets.split())))
    assert run_json("learn", path, "--target", "price", *flags)["task"] == task


def test_rows_without_a_target_are_left_out_aloud(run, table):
    path = table("size,price", "1,1.5", "2,?", "3,NA", "4,9")
    result = run("learn", path, "--target", "price")
    assert "2 rows with no 'price': on line 3 and on line 4" in result.stderr
    assert "2 rows, 1 feature, regression" in result.stdout


def test_every_column_and_label_is_kept_with_a_warning_where_in_doubt(run, run_json, table):
    path = table("id,size,kind", *(f"row{n},1,{['Yes', 'yes'][n % 2]}" for n in range(12)))
    words = ("learn", path, "--target", "kind")
    result = run(*words)
    assert "'id' differs in every row" in result.stderr
    assert "'Yes' and 'yes' are kept apart" in result.stderr
    assert run_json(*words)["root"] == "id"
    assert run_json(*words, "--ignore", "ID")["root"] is None


@pytest.mark.parametrize("header", ["x,y,label", "0,1,label", "2023,2024,label"])
def test_the_target_settles_a_header_that_looks_like_data(run, table, header):
    result = run("learn", table(header, "0,0,a", "0,1,b", "1,0,b", "1,1,a"), "--target", "label")
    assert result.stderr == ""
    assert "(4 of 4)" in result.stdout


@pytest.mark.parametrize("algorithm", ["id3", "c45", "cart"])
def test_only_c45_cannot_tell_a_tick_from_a_blank_and_says_so(run, table, algorithm):
    path = table("hat,kind", *["x,a", ",b"] * 3)
    result = run("learn", path, "--target", "kind", "--algorithm", algorithm)
    assert ("(6 of 6)" in result.stdout) == (algorithm != "c45")
    assert ("If a blank means no, write no" in result.stderr) == (algorithm == "c45")


def test_id3_and_numbers(run, run_json, table):
    id3 = ("learn", table("legs,kind", "2,bird", "4,cat"), "--target", "kind", "--algorithm", "id3")
    result = run(*id3)
    assert result.exit_code == 1
    assert "'legs'" in result.stderr
    assert "--algorithm c45, cart or forest" in result.stderr
    assert run_json(*id3, "--categorical", "legs")["root"] == "legs"


@pytest.mark.parametrize(
    ("flags", "code", "message"),
    [
        ("--target pley", 1, "no column called 'pley'. Did you mean 'play'?"),
        ("--ignore zzz", 1, "The columns are outlook, temperature"),
        ("--folds 15", 1, "the table has 14"),
        ("--task regression", 1, "'no' on line 2"),
        ("--folds 1", 2, "--folds"),
        ("--trees 5", 2, "--trees is for forest, not for cart"),
        ("--no-prune", 2, "is for c45"),
        ("--ccp-alpha nan", 2, "0 or more"),
        ("--max-features some", 2, "sqrt, log2, all"),
        ("--algorithm id3 --task regression", 2, "classes only"),
        ("--task classification --criterion squared_error", 2, "not for classification"),
        ("--plot-features windy outlook", 2, "needs --plot"),
        ("--plot a.txt", 1, ".png, .svg or .pdf"),
        ("--plot a.png --save a.png", 1, "a file of their own"),
        ("--plot a.png --plot-features windy WINDY", 1, "two different"),
        ("--save nowhere/model.json", 1, "no folder nowhere"),
        ("--save .", 1, "folder"),
    ],
)
def test_refusals(run, tmp_path, monkeypatch, flags, code, message):
    monkeypatch.chdir(tmp_path)
    result = run(*DAYS, *flags.split())
    assert (result.exit_code, result.stdout) == (code, "")
    assert message in result.stderr
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("lines", "message"),
    [
        (["size,kind", "1,1.5", "2,2.5"], "'kind' holds numbers. Use --algorithm cart"),
        (["size,kind", "1,?", "2,"], "empty in every row"),
        (["kind", "a", "b"], "no features"),
    ],
)
def test_tables_that_teach_nothing(run, table, lines, message):
    result = run("learn", table(*lines), "--target", "kind", "--algorithm", "c45")
    assert result.exit_code == 1
    assert message in result.stderr


def test_saving_replaces_a_model_and_nothing_else(run, table, tmp_path):
    path, other = table("size,kind", "1,a", "2,b"), tmp_path / "notes.json"
    words = ("learn", path, "--target", "kind", "--save")
    other.write_text("my notes")
    assert "--force" in run(*words, other).stderr
    assert "the table itself" in run(*words, path, "--force").stderr
    assert (other.read_text(), path.read_text()) == ("my notes", "size,kind\n1,a\n2,b\n")
    assert run(*words, other, "--force").exit_code == run(*words, other).exit_code == 0
    assert "CARTClassifier" in other.read_text()


@pytest.mark.parametrize(("name", "opening"), [("a.png", b"\x89PNG"), ("a.PDF", b"%PDF")])
def test_plot(run, iris, tmp_path, name, opening):
    regression = ("--target", "pw") if name == "a.PDF" else ()
    result = run(*iris, *regression, "--plot", tmp_path / name, "--plot-features", "sl", "sw")
    assert "Plotted sl and sw" in result.stdout
    assert "grown again on these two features alone" in result.stdout
    assert (tmp_path / name).read_bytes().startswith(opening)


def test_users_text_stays_text(run, table, tmp_path):
    path = table("[/],$a^$,kind", "<b>,1,_x", "<b>,2,_x", "$\\no$,3,李雷", "$\\no$,1,李雷")
    result = run("learn", path, "--target", "kind", "--explain", "--plot", tmp_path / "a.svg")
    assert "[/]\n├─ <b>: _x (2)\n└─ $\\no$: 李雷 (2)" in result.stdout
    texts = set(ElementTree.parse(tmp_path / "a.svg").getroot().itertext())
    assert {"[/]", "$a^$", "<b>", "$\\no$", "_x", "李雷"} <= texts


def test_without_matplotlib_the_message_says_how_to_get_it(run, tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "matplotlib", None)
    result = run(*DAYS, "--plot", tmp_path / "a.png")
    assert result.exit_code == 1
    assert 'pip install ".[plot]"' in result.stderr
    assert run(*DAYS).exit_code == 0


@pytest.mark.parametrize("algorithm", ["id3", "c45", "cart", "forest"])
def test_progress_is_reported(run, monkeypatch, algorithm):
    shown = io.StringIO()

    @contextmanager
    def progress(doing):
        yield lambda words: print(words, file=shown)

    monkeypatch.setattr(learn, "progress", progress)
    run(*DAYS, "--algorithm", algorithm, "--folds", 2)
    lines = shown.getvalue().splitlines()
    percents = [int(line[9:-1]) for line in lines if line.startswith("Growing: ")]
    assert percents == sorted(set(percents))
    assert len(percents) > 1
    assert percents[-1] <= 100
    assert any(line.startswith("Fold 2 of 2") for line in lines)


NEW_DAYS = (
    "Play,windy,humidity,temperature,outlook",
    "yes,true,high,hot,overcast",
    "YES,true,high,hot,sunny",
    "no,true,high,hot,rain",
)


def test_a_test_table_gives_the_held_out_score_and_confusion(run, run_json, table):
    command = (*DAYS, "--algorithm", "id3", "--test", table(*NEW_DAYS))
    found, confusion = run_json(*command), {"classes": ["no", "yes"], "counts": [[1, 0], [1, 1]]}
    assert found["test_score"] == pytest.approx(2 / 3)
    assert found["confusion"] == found["test_confusion"] == confusion
    assert run_json(*command, "--folds", "2")["confusion"] != confusion
    result = run(*command)
    assert result.stderr == ""
    assert result.stdout.splitlines()[-6:] == [
        "Test accuracy: 66.67% (2 of 3)",
        "",
        "Confusion matrix (true class down, predicted class across):",
        "       no  yes",
        "  no    1    0",
        "  yes   1    1",
    ]
    assert run_json(*DAYS)["test_score"] is None


def test_a_test_table_with_what_training_never_saw(run, run_json, table):
    path = table(*NEW_DAYS, "later,true,high,hot,fog", ",true,high,hot,rain")
    assert run_json(*DAYS, "--test", path)["test_confusion"]["classes"] == ["later", "no", "yes"]
    warnings = run(*DAYS, "--test", path).stderr
    assert all(each in warnings for each in ["saw 'fog'", "saw 'later'", "leaves out 1 row"])


def test_a_test_table_of_amounts_needs_no_ignored_column(run_json, table, tmp_path):
    (tmp_path / "new.csv").write_text("x,y\n1,1\n2,3\n")
    command = ("learn", table("note,x,y", "a,1,1.5", "b,2,2.5"), "--target", "y")
    found = run_json(*command, "--ignore", "note", "--test", tmp_path / "new.csv")
    assert (found["test_score"], found["test_confusion"]) == (0.75, None)


@pytest.mark.parametrize(
    ("lines", "message"),
    [
        (["outlook,play", "sunny,no"], "no column called 'temperature'"),
        ([line.partition(",")[2] for line in NEW_DAYS], "no column 'play'"),
        ([NEW_DAYS[0], "?,true,high,hot,rain"], "'play' is empty in every row"),
    ],
)
def test_a_test_table_that_does_not_fit_is_named(run, table, lines, message):
    result = run(*DAYS, "--test", table(*lines))
    assert (result.exit_code, result.stdout) == (1, "")
    assert "table.csv" in result.stderr
    assert message in result.stderr


def test_svg_is_alone_on_stdout_and_a_large_tree_gets_advice(run, table):
    result = run(*DAYS, "--algorithm", "id3", "--format", "svg")
    words = [each.text for each in ElementTree.fromstring(result.stdout).iter()]
    assert {"outlook", "n = 14, entropy 0.94", "no: 5, yes: 9", "sunny"} <= set(words)
    assert "Warning" not in result.stderr
    wide = ("learn", table("x,y", *(f"{x},{x * x}" for x in range(99))), "--target", "y")
    assert "Try --levels 4" in run(*wide, "--format", "svg").stderr


def test_a_plot_needs_no_backend(tmp_path):
    command = [sys.executable, "-m", "guesswho", *DAYS, "--plot", tmp_path / "a.png"]
    subprocess.run(command, env=os.environ | {"MPLBACKEND": "inline"}, check=True)
    assert (tmp_path / "a.png").read_bytes().startswith(b"\x89PNG")


def test_a_stray_full_stop_gets_a_warning(run):
    result = run("learn", NOISY.parents[1] / "full-stop.csv", "--target", "play")
    assert "'sunny.' and 'sunny' are kept apart" in result.stderr


def test_a_number_on_a_threshold_goes_where_it_is_drawn(run, run_json, table, tmp_path):
    learned = run(
        "learn", NOISY.parents[1] / "threshold.csv", "--target", "k", "--save", tmp_path / "m"
    )
    assert "≤ 0.4: a" in learned.stdout
    assert run_json("predict", tmp_path / "m", table("w", "0.4")) == {"predictions": ["a"]}


def test_the_built_in_table_is_the_example_unless_a_file_has_its_name(run, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert table_argument.WEATHER.read_bytes() == WEATHER.read_bytes()
    assert "14 rows" in run("learn", "weather", "--target", "play").stdout
    Path("weather").write_text("sky,play\nblue,yes\ngrey,no\n")
    assert "2 rows" in run("learn", "weather", "--target", "play").stdout


@pytest.mark.parametrize("algorithm", ["id3", "c45", "cart", "forest"])
def test_rules_have_stdout_to_themselves(run, algorithm):
    lines = run(*DAYS, "--algorithm", algorithm, "--format", "rules").stdout.splitlines()
    assert len(lines) > 1
    assert all(re.fullmatch(r"IF .+ THEN play = (yes|no) \(.+\)", line) for line in lines)


@pytest.mark.parametrize(
    ("flags", "same_as", "key"),
    [
        ([], ["--folds", 5], "cv_score"),
        (["--folds", 3], ["--folds", 3], "cv_score"),
        (["--folds", 3, "--test", WEATHER], ["--test", WEATHER], "test_score"),
    ],
)
def test_the_depth_curve_has_the_scores_of_each_max_depth(run_json, flags, same_as, key):
    fits = {depth: run_json(*DAYS, "--max-depth", depth, *same_as) for depth in (1, 2, 3, 4)}
    assert run_json(*DAYS, "--depth-curve", *flags)["depth_curve"] == [
        {"depth": depth, "train": fit["training_score"], "validation": fit[key]}
        for depth, fit in fits.items()
    ]


def test_unticked_rows_at_the_end_of_a_test_table_are_not_scored(run, table):
    path = table("size,sweet", "3,TRUE", "5,FALSE", "9,TRUE", *[",FALSE"] * 30)
    result = run("learn", path, "--target", "sweet", "--test", path)
    assert "Test accuracy: 100.00% (3 of 3)" in result.stdout
