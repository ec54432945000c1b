import csv
import io
import os
import subprocess
import sys
from pathlib import Path

import pytest

from guesswho.learn import CARTClassifier, save_model

WEATHER = Path(__file__).parents[2] / "examples" / "weather.csv"
VERSION_1 = Path(__file__).parents[1] / "learn" / "fixtures" / "model-v1.json"
HEADER = "outlook,temperature,humidity,windy"


@pytest.fixture
def table(tmp_path):
    def write(*lines, name="new.csv"):
        (tmp_path / name).write_text("\n".join(lines) + "\n", encoding="utf-8")
        return tmp_path / name

    return write


@pytest.fixture
def learned(run, tmp_path):
    def learn(path, target, *flags):
        result = run("learn", path, "--target", target, "--save", tmp_path / "m.json", *flags)
        assert result.exit_code == 0, result.stderr
        return tmp_path / "m.json"

    return learn


@pytest.mark.parametrize("algorithm", ["id3", "c45", "cart", "forest"])
def test_the_table_comes_back_with_its_predictions(run, learned, algorithm):
    result = run("predict", learned(WEATHER, "play", "--algorithm", algorithm), WEATHER)
    header, *rows = WEATHER.read_text().splitlines()
    expected = [f"{header},prediction", *(f"{row},{row.split(',')[-1]}" for row in rows)]
    assert result.stdout.splitlines() == expected
    assert result.stderr == "Against 'play', accuracy: 100.00% (14 of 14)\n"


def test_the_score_is_of_the_rows_that_have_a_truth(run, learned, table):
    model, day = learned(WEATHER, "play"), "overcast,hot,high,true"
    result = run("predict", model, table(f"{HEADER},Play", f"{day},YES", f"{day},no", f"{day},"))
    assert "leaves out 1 row with no 'Play': on line 4" in result.stderr
    assert "accuracy: 50.00% (1 of 2)" in result.stderr
    assert run("predict", model, table(HEADER, day)).stderr == ""
    assert run("predict", model, table(f"{HEADER},play", f"{day},?")).stderr == ""


def test_a_model_that_does_not_know_its_target_is_told(run, table, tmp_path):
    path = table(f"{HEADER},play", "sunny,70,90,true,no")
    assert run("predict", VERSION_1, path).stderr == ""
    assert "100.00% (1 of 1)" in run("predict", VERSION_1, path, "--target", "play").stderr
    save_model(CARTClassifier().fit([[0], [5]], [1.0, 2.0]), tmp_path / "m")
    result = run("predict", tmp_path / "m", table("y,x", "1,0", "2,5", "2,1"), "--target", "y")
    assert "66.67% (2 of 3)" in result.stderr


def test_a_true_column_that_cannot_be_read_costs_only_the_score(run, learned, table):
    model = learned(table("x,y", "1,1.5", "2,2.5", name="old.csv"), "y")
    assert "R²: 0.7500" in run("predict", model, table("x,y", "1,1", "2,3")).stderr
    result = run("predict", model, table("x,y", "1,lots"))
    assert (result.exit_code, result.stdout) == (0, "x,y,prediction\n1,lots,1.5\n")
    assert "There is no score" in result.stderr


def test_columns_match_by_name_and_cells_stay_as_written(run, table):
    path = table(
        "Windy,note,HUMIDITY,outlook,temperature", 'TRUE,"a, b",070,Sunny,?', "no,,90,sunny,"
    )
    assert run("predict", VERSION_1, path).stdout.splitlines() == [
        "Windy,note,HUMIDITY,outlook,temperature,prediction",
        'TRUE,"a, b",070,Sunny,?,yes',
        "no,,90,sunny,,no",
    ]


def test_unseen_categories_and_gaps(run, run_json, table):
    path = table(HEADER, "fog,NA,90,false", "?,NA,90,false", "sunny,NA,,true")
    found = run_json("predict", VERSION_1, path, "--probabilities")
    assert found["predictions"] == ["yes", "yes", "no"]
    assert found["probabilities"]["no"] == pytest.approx([5 / 14, 5 / 14, 3 / 5])
    result = run("predict", VERSION_1, path, "--probabilities")
    assert "In 'outlook', the model never saw 'fog'" in result.stderr
    assert result.stdout.startswith(f"{HEADER},prediction,p(no),p(yes)\n")


def test_records_in_json(run, run_json, table):
    record = '[{"outlook": "rain", "temperature": 1, "humidity": null, "windy": true}]'
    assert run_json("predict", VERSION_1, table(record, name="a.json")) == {"predictions": ["no"]}
    assert run("predict", VERSION_1, table(record, name="a.json")).stdout.endswith("1,?,true,no\n")


def test_amounts_are_numbers(run, run_json, table, learned):
    path = table("size,price", "-2,-1.5", "3,2.25")
    model = learned(path, "price")
    assert run_json("predict", model, path) == {"predictions": [-1.5, 2.25]}
    assert run("predict", model, path).stdout.splitlines()[1] == "-2,-1.5,-1.5"
    assert "no probabilities" in run("predict", model, path, "--probabilities").stderr


def test_labels_are_as_written_but_never_formulas(run, run_json, table, learned):
    labels = ["007", "7", "TRUE", "-1", "+", "=1+1", "-A1"]
    path = table("size,prediction", *(f"{n},{label}" for n, label in enumerate(labels)))
    model = learned(path, "prediction")
    assert run_json("predict", model, path) == {"predictions": labels}
    header, *rows = csv.reader(io.StringIO(run("predict", model, path).stdout))
    assert header == ["size", "prediction", "prediction 2"]
    assert [row[2] for row in rows] == [*labels[:5], "'=1+1", "'-A1"]


def test_categories_that_look_like_numbers_in_the_new_table(run_json, table, learned):
    model = learned(table("doors,kind", "2,coupe", "04,saloon", "more,van", name="a.csv"), "kind")
    assert run_json("predict", model, table("doors", "04", "2"))["predictions"] == [
        "saloon",
        "coupe",
    ]


def test_a_model_from_an_array_goes_by_position(run, table, tmp_path):
    save_model(CARTClassifier().fit([[1, 5], [2, 5]], ["a", "\x1b[2J"]), tmp_path / "m.json")
    result = run("predict", tmp_path / "m.json", table("p,q", "2,5"))
    assert result.stdout == "p,q,prediction\n2,5,\\x1b[2J\n"
    assert "exactly 2" in run("predict", tmp_path / "m.json", table("p", "2")).stderr


@pytest.mark.parametrize(
    ("lines", "message"),
    [
        (["outlook,temperature", "rain,70"], "no column called 'humidity' or 'windy'"),
        (["outlook,temperature,humidty,windy", "rain,7,7,true"], "'humidty' be renamed"),
        ([HEADER, "rain,70,70,true", "rain,70,damp,true"], "line 3"),
    ],
)
def test_a_table_that_does_not_fit(run, table, lines, message):
    result = run("predict", VERSION_1, table(*lines))
    assert (result.exit_code, result.stdout) == (1, "")
    assert "new.csv" in result.stderr
    assert message in result.stderr


def test_a_model_that_cannot_be_used(run, table, tmp_path):
    for path, message in [
        (tmp_path / "absent.json", "cannot be read"),
        (tmp_path, "cannot be read"),
        (WEATHER, "guesswho model"),
        (table(VERSION_1.read_text()[:300], name="cut.json"), "damaged"),
    ]:
        result = run("predict", path, WEATHER)
        assert (result.exit_code, result.stdout) == (1, "")
        assert message in result.stderr


def test_an_ascii_locale_loses_no_letter(table, learned):
    path = table("size,kind", "2,Zoë", "3,李雷")
    command = [sys.executable, "-m", "guesswho", "predict", learned(path, "kind"), path]
    output = subprocess.check_output(command, env=os.environ | {"PYTHONIOENCODING": "ascii"})
    assert output.decode().splitlines()[1:] == ["2,Zoë,Zoë", "3,李雷,李雷"]


def test_explain_gives_a_trees_paths(run, run_json, learned):
    command = ("predict", learned(WEATHER, "play", "--algorithm", "id3"), WEATHER, "--explain")
    assert run_json(*command)["paths"][0] == ["outlook = sunny", "humidity = high"]
    assert run(*command).stdout.startswith("Row 1: play = no\n  outlook = sunny\n")


def test_explain_gives_a_forests_votes(run, run_json, learned):
    model = learned(WEATHER, "play", "--algorithm", "forest", "--trees", 3)
    found = run_json("predict", model, WEATHER, "--explain")
    assert list(found) == ["predictions", "votes"]
    assert [len(votes) for votes in found["votes"]] == [3] * 14
    assert run("predict", model, WEATHER, "--explain").stdout.count("Averaged class shares") == 14


def test_unticked_rows_at_the_end_are_predicted_but_not_scored(run, learned, table):
    path = table("size,sweet", "3,TRUE", "5,FALSE", "9,TRUE", *[",FALSE"] * 30)
    result = run("predict", learned(path, "sweet"), path)
    assert len(result.stdout.splitlines()) == 34
    assert "leaves out 30 rows" in result.stderr
    assert "(3 of 3)" in result.stderr
