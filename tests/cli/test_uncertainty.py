"""Mistakes, unknown cells, priors and costs, through the commands."""

from pathlib import Path

import pytest

BICYCLE = ("--board", Path(__file__).parents[2] / "examples" / "bicycle.yaml")
SINGLE = ("--vocabulary", "single")
BIRDS = "name,crest,red\nWaxwing,yes,no\nJay,?,no\nRobin,no,yes\n"
GOALS = "name,goals,keeper\nAda,10,no\nBen,20,no\nEli,50,yes\nFay,,no\nGus,,no\n"


@pytest.fixture
def board(tmp_path):
    def write(text):
        (path := tmp_path / "board.csv").write_text(text, encoding="utf-8")
        return "--board", path

    return write


def test_an_unknown_cell_survives_either_answer(run_json, board):
    yes, no = (run_json("suggest", *board(BIRDS), flag, "crest") for flag in ("--yes", "--no"))
    assert yes["chances"] == pytest.approx({"Waxwing": 2 / 3, "Jay": 1 / 3})
    assert (no["candidates"], no["best"]["question"]) == (["Jay", "Robin"], "red")
    assert run_json("explain", "crest", *board(BIRDS))["unknown"] == ["Jay"]


def test_probably_leaves_a_column_a_flag(run_json, board):
    games = "name,indoor,noisy\nDarts,yes,no\nRowing,no,no\nBowling,probably_yes,yes\n"
    assert run_json("suggest", *board(games), "--yes", "indoor")["candidates"] == [
        "Darts",
        "Bowling",
    ]


def test_in_a_duel_an_unknown_cell_is_no_with_a_warning(run, board):
    assert "1 unknown cell, in crest" in run("suggest", "--duel", *board(BIRDS)).stderr


def test_a_tree_puts_an_unknown_cell_under_both_answers(run_json, board):
    tree = run_json("tree", "--vocabulary", "single", *board(BIRDS))
    leaves = [node["characters"] for node in tree["nodes"] if "characters" in node]
    assert sorted(leaves) == [["Jay"], ["Robin"], ["Waxwing", "Jay"]]
    assert tree["total_questions"] == 5


def test_those_without_a_figure_go_out_with_a_warning_or_stay(run, run_json, board):
    words = ("suggest", *board(GOALS), "--yes", "goals>10")
    assert "Fay and Gus are ruled out only because 'goals' is empty" in run(*words).stderr
    assert "figure" not in run("suggest", *board(GOALS), "--no", "goals>10").stderr
    forgiving = run_json(*words, "--mistakes", 0.1, "--top", 100)
    assert {"Fay", "Gus"} <= set(forgiving["candidates"])
    assert not any("=10" in each["question"] for each in forgiving["ranking"])


def test_a_column_of_priors_is_pointed_out_and_then_used(run, run_json, board):
    words = ("suggest", *board("name,probability,crest\nSparrow,0.9,no\nWaxwing,0.1,yes\n"))
    assert "--prior-column" in run(*words).stderr
    result = run_json(*words, "--prior-column", "probability")
    assert result["chances"] == {"Sparrow": 0.9, "Waxwing": 0.1}
    assert result["best"]["bits"] == pytest.approx(0.469, abs=1e-3)


def test_probably_counts_for_less_than_yes(run_json):
    def odds(*words):
        chances = run_json("suggest", *words, "hat")["chances"]
        return chances["Maria"] / chances["Bill"]

    assert odds("--mistakes", 0.1, "--yes") == pytest.approx(9)
    assert odds("--mistakes", 0.1, "--probably-yes") == pytest.approx(7 / 3)
    assert odds("--probably-no") == pytest.approx(1 / 3)


def test_a_guess_says_how_sure_it_is_and_what_did_not_fit(run, run_json):
    yes = ["bald", "red hair", "beard", "red_cheeks", "hat"]
    words = ["suggest", "--mistakes", 0.1, *(word for each in yes for word in ("--yes", each))]
    words += ["--no", "glasses", "--no", "big_mouth"]
    result = run_json(*words)
    assert (result["best"], result["guess"], result["misfits"]) == (None, "Bill", ["hat"])
    assert f"That is {result['chances']['Bill']:.0%} likely." in run(*words).stdout
    assert "Bill" not in run_json(*words, "--no", "name=Bill")["chances"]


@pytest.mark.parametrize("command", ["suggest", "assist", "watch"])
@pytest.mark.parametrize("rate", ["-0.1", "0.6", "nan"])
def test_a_rate_out_of_range_is_refused(run, command, rate):
    result = run(command, "--mistakes", rate)
    assert result.exit_code
    assert "from 0 to 0.5" in result.stderr


@pytest.mark.parametrize("search", [["--duel"], ["--strategy", "optimal"]])
def test_the_searches_refuse_answers_that_may_be_wrong(run, search):
    assert "takes every answer as true" in run("suggest", "--mistakes", 0.1, *search).stderr


def test_a_plain_board_at_a_rate_of_0_has_no_chances(run_json):
    assert run_json("suggest", "--mistakes", 0) == run_json("suggest")
    assert "chances" not in run_json("suggest")


def test_watch_shows_a_wrong_answer_being_overcome(run, run_json):
    for seed in range(12):
        told = run_json("watch", "--mistakes", 0.1, *SINGLE, "--seed", seed)
        assert told["found"] == [told["secret"]]
        wrong = [
            each["answer"] != (told["secret"] in each["asked"]["yes"]) for each in told["steps"]
        ]
        assert any(wrong)
        assert wrong == [each["wrong"] for each in told["steps"]]
    story = run("watch", "--mistakes", 0.1, *SINGLE, "--seed", 0).stdout
    assert "That answer is wrong!" in story
    assert "not fit" in story.splitlines()[-1]


def test_explain_works_through_the_noise(run):
    working = run("explain", "glasses", "--mistakes", 0.1, "--yes", "hat").stdout
    assert "Claire   0.0417 × 0.9 → 0.1406" in working  # 9 in 5 × 9 + 19
    assert "0.2031 × 0.9 + 0.7969 × 0.1" in working  # 9 + 4 in 64
    assert "gain:   0.8305 − 0.4690 = 0.3615 bits" in working


def test_the_least_expected_cost_beats_the_greedy_one(run, run_json):
    greedy = run_json("tree", *BICYCLE, *SINGLE)
    best = run_json("tree", *BICYCLE, *SINGLE, "--strategy", "optimal")
    assert (greedy["proven"], best["proven"]) == (False, True)
    assert greedy["expected_cost"] > best["expected_cost"] == best["cost_lower_bound"]
    advice = run_json("suggest", *BICYCLE, *SINGLE, "--strategy", "optimal")
    assert advice["expected_cost"] == best["expected_cost"]
    assert "costs less" in run("tree", *BICYCLE, "--strategy", "optimal").stdout
    assert run_json("tree", *SINGLE)["expected_cost"] == 4.75


def test_the_duel_says_that_it_ignores_priors_and_costs(run):
    assert "ignores this board's priors and costs" in run("suggest", *BICYCLE, "--duel").stderr


def test_a_question_read_loosely_is_shown_as_it_was_understood(run):
    assert "gender=female" in run("suggest", "--json", "--yes", "is it a girl").stderr
    assert not run("suggest", "--yes", "red hair").stderr


def test_an_unsure_guess_says_why_it_does_not_ask(run):
    assert "4% likely, and no question is left" in run("suggest", "--mistakes", 0.5).stdout
