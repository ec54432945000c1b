from html import unescape

import pytest


def test_without_a_terminal_the_lessons_are_listed(run):
    result = run("course")
    assert result.exit_code == 0
    assert "2. Entropy (entropy)" in result.stdout
    assert "7. Overfitting" in result.stdout


def test_json_has_the_documented_keys_and_follows_the_seed(run_json):
    exercises = run_json("course", "--seed", 4)["exercises"]
    assert all(each.keys() >= {"topic", "text", "answer", "working"} for each in exercises)
    by_topic = {each["topic"]: each for each in exercises}
    assert by_topic["entropy"]["counts"]
    assert by_topic["gini"]["counts"]
    assert len(by_topic["gain"]["branches"]) == 2
    assert exercises == run_json("course", "--seed", 4)["exercises"]
    assert exercises != run_json("course", "--seed", 5)["exercises"]
    assert run_json("course", "gain", "--seed", 4)["exercises"] == [by_topic["gain"]]


def test_the_worksheet_has_the_same_exercises_with_the_answers_apart(run, run_json, tmp_path):
    board, page = tmp_path / "board.csv", tmp_path / "sheet.html"
    board.write_text("name,colour\nA,<i>red\nB,<i>blue\nC,<i>blue\n")
    assert run("course", "--worksheet", page, "--board", board).exit_code == 0
    html = page.read_text("utf-8")
    assert "<i>" not in html
    questions, answers = map(unescape, html.split('<section id="answers">'))
    assert "<i>" in questions
    for each in run_json("course", "--board", board)["exercises"]:
        assert all(line in questions for line in each["text"].splitlines())
        assert each["working"] in answers
        assert each["working"] not in questions
    assert "--force" in run("course", "--worksheet", page).stderr
    assert page.read_text("utf-8") == html
    assert run("course", "--worksheet", page, "--force").exit_code == 0


@pytest.mark.parametrize(
    ("words", "advice"),
    [
        (["8"], "Type a number from 1 to 7"),
        (["entrpy"], "splits, entropy, gain"),
        (["2"], "--worksheet"),
        (["--worksheet", "sheet.pdf"], "end its name in .html"),
    ],
)
def test_bad_input_gets_one_line_that_says_what_to_type(run, words, advice):
    result = run("course", *words)
    assert result.exit_code == 1
    assert advice in result.stderr
    assert result.stderr.count("\n") == 1
