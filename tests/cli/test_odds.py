import pytest

from guesswho.solver.duel.one_deck_bounds import MAX_DECK, MIN_DECK


@pytest.mark.parametrize(
    ("rules", "chance"), [("official", "5/9"), ("casual", "2/3"), ("race", "91/144")]
)
def test_the_opening_under_each_rule_set(run, run_json, rules, chance):
    assert run_json("odds", 24, 24, "--rules", rules)["win_chance"]["exact"] == chance
    assert f"({chance})" in run("odds", 24, 24, "--rules", rules).stdout


def test_it_says_when_halving_is_worse(run, run_json):
    assert run_json("odds", 4, 4)["best_splits"] == [1]
    assert "An even split is worse" in run("odds", 4, 4).stdout


def test_against_one_card_a_guess_is_best(run_json):
    assert run_json("odds", 8, 1) == {
        "win_chance": {"exact": "1/8", "value": 0.125},
        "best_splits": [],
        "guess_is_best": True,
    }


def test_the_map_has_the_mover_down_the_side_and_fits_80_columns(run, run_json):
    assert run_json("odds")["table"][7][2] == run_json("odds", 8, 3)
    rows = run("odds").stdout.splitlines()[-24:]
    assert [row.split()[0] for row in rows] == [str(size) for size in range(1, 25)]
    assert max(map(len, rows)) <= 80


def test_one_deck_gives_bounds_that_are_rounded_outwards(run, run_json):
    assert run_json("odds", "--one-deck", 5) == pytest.approx(
        {"lower": 0.55, "upper": 0.5558}, abs=1e-4
    )
    said = " ".join(run("odds", "--one-deck", 4).stdout.split())
    assert "bounded between 66.66% and 66.67%" in said
    assert "exactly 56.25%" in said


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ((33,), "2 to 32 cards"),
        ((1,), "2 to 32 cards"),
        ((5, "--rules", "race"), "only under official rules"),
        ((5, 5), "one number"),
    ],
)
def test_one_deck_refuses_what_it_cannot_bound(run, words, cause):
    result = run("odds", "--one-deck", *words)
    assert result.exit_code and cause in result.stderr


def test_the_help_states_the_largest_deck(run):
    assert f"{MIN_DECK} to {MAX_DECK}" in " ".join(run("odds", "--help").stdout.split())


def test_past_the_limit_it_refuses(run):
    result = run("odds", 10**12, 5)
    assert result.exit_code == 1
    assert "2,000" in result.stderr


@pytest.mark.parametrize("numbers", [(5,), (0, 5), ("many", 5)])
def test_anything_but_two_counts_is_bad_usage(run, numbers):
    assert run("odds", *numbers).exit_code == 2
