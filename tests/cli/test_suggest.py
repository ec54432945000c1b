import math

import pytest

from tests.made_boards import ODD_NAMES, flag_board, odd_board, random_flags, saved


def test_the_opening_question_halves_the_board(run_json):
    result = run_json("suggest", "--top", 3)
    best = result["best"]
    assert (len(best["yes"]), len(best["no"]), best["bits"]) == (12, 12, 1)
    assert sorted(best["yes"] + best["no"]) == result["candidates"]
    assert (result["ranking"][0], len(result["ranking"])) == (best, 3)
    assert (result["guess"], result["exhaustive"]) == (None, True)


def test_one_trait_a_question_opens_with_the_big_mouth(run_json):
    best = run_json("suggest", "--vocabulary", "single")["best"]
    assert (best["question"], best["bits"]) == ("big_mouth", pytest.approx(0.9799, abs=5e-5))


def test_a_compound_question_has_the_best_plain_one_beside_it(run):
    assert (
        "Or, about one trait only: Does your character have a big mouth?" in run("suggest").stdout
    )
    assert "Or, about one trait only" not in run("suggest", "--vocabulary", "single").stdout


def test_its_own_questions_lead_to_a_guess(run_json):
    answers = []
    while best := (result := run_json("suggest", *answers))["best"]:
        answers += ["--yes" if "Maria" in best["yes"] else "--no", best["question"]]
    assert (result["guess"], result["candidates"], result["ranking"]) == ("Maria", ["Maria"], [])


@pytest.mark.parametrize("aim", [(), ("--strategy", "optimal"), ("--duel",)])
def test_a_doubtful_trait_is_in_no_suggestion(run_json, aim):
    result = run_json("suggest", "--unsure", "big mouth", "--unsure", "hair", "--top", 50, *aim)
    words = {word for each in result["ranking"] for word in each["question"].split()}
    assert words
    assert not [word for word in words if word == "big_mouth" or word.startswith("hair=")]


def test_answers_that_fit_nobody_name_those_in_conflict(run):
    result = run("suggest", "--no", "glasses", "--yes", "female", "--yes", "beard", "--json")
    assert (result.exit_code, result.stdout) == (1, "")
    assert "female" in result.stderr and "beard" in result.stderr
    assert "glasses" not in result.stderr


def test_a_typo_is_bad_input_and_an_unknown_choice_is_bad_usage(run):
    typo = run("suggest", "--yes", "glxsez")
    assert typo.exit_code == 1
    assert "glasses" in typo.stderr
    assert run("suggest", "--vocabulary", "triples").exit_code == 2


def test_twins_are_left_to_a_guess(run, tmp_path):
    text = run("suggest", "--board", saved(flag_board(4, [{3}]), tmp_path), "--no", "t0").stdout
    assert "No trait tells them apart, so a guess is right 1 time in 3." in text


def test_names_are_printed_as_they_are(run, tmp_path):
    text = run("suggest", "--board", saved(odd_board(), tmp_path)).stdout
    assert [name for name in ODD_NAMES if name not in text] == []


def test_a_capped_ranking_says_so(run, run_json, tmp_path):
    board = saved(random_flags(1, 40, 300, 0.3), tmp_path)
    assert not run_json("suggest", "--board", board)["exhaustive"]
    assert "not exhaustive" in run("suggest", "--board", board).stdout


def test_the_fewest_questions_are_proven(run_json):
    result = run_json("suggest", "--strategy", "optimal", "--vocabulary", "single")
    assert (result["expected_questions"], result["proven"]) == (4.75, True)


@pytest.mark.parametrize(("vocabulary", "chance"), [("single", "109/192"), ("pairs", "5/9")])
def test_the_opening_of_a_duel_is_proven(run_json, vocabulary, chance):
    result = run_json("suggest", "--duel", "--vocabulary", vocabulary, "--seconds", 60)
    assert (result["win_chance"]["exact"], result["proven"]) == (chance, True)


def test_against_one_card_it_guesses(run_json):
    result = run_json("suggest", "--yes", "red hair", "--opponent-left", 1)
    assert result["best"] is None
    assert result["guess"] in result["candidates"]
    assert result["win_chance"] == {"exact": "1/5", "value": 0.2}


def test_what_they_know_is_their_side_of_the_duel(run):
    assert "with 24 against 5 under" in run("suggest", "--they-know", "female").stdout


def test_one_deck_rules_out_my_card_and_proves_nothing(run_json):
    result = run_json("suggest", "--duel", "--mine", "bill")
    assert "Bill" not in result["candidates"]
    assert (result["win_chance"]["exact"], result["proven"]) == (None, False)


def test_a_duel_with_no_time_still_has_a_move_and_calls_it_an_estimate(run, run_json, tmp_path):
    words = "suggest", "--duel", "--seconds", 0, "--board"
    board = saved(random_flags(1, 150, 20, 0.2), tmp_path)
    result = run_json(*words, board)
    assert result["best"] and not result["proven"]
    assert 0 < result["win_chance"]["value"] < 1
    assert "an estimate" in run(*words, board).stdout


def test_bits_are_not_rounded(run_json):
    bits = run_json("suggest", "--yes", "red hair")["best"]["bits"]
    assert bits == pytest.approx(-0.4 * math.log2(0.4) - 0.6 * math.log2(0.6), abs=1e-12)


def test_the_ranking_shows_good_and_bad_questions_in_english(run):
    text = run("suggest").stdout
    rows = [line.split() for line in text.splitlines() if "█" in line]
    assert [row[:3] for row in (rows[0], rows[1], rows[-1])] == [
        ["12", "12", "1.0000"],
        ["10", "14", "0.9799"],
        ["2", "22", "0.4138"],
    ]
    assert "wearing earrings?" in text
    assert "=" not in text
