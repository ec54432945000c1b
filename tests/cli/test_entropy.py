import pytest


@pytest.mark.parametrize("typed", ["9 5", "9,5", "9, 5", "0.9 .5", "9 0 5"])
def test_the_measures_of_quinlans_fourteen_days(run_json, typed):
    expected = {"entropy": 0.940286, "gini": 90 / 196, "misclassification": 5 / 14}
    assert run_json("entropy", *typed.split()) == pytest.approx(expected, abs=5e-7)


@pytest.mark.parametrize("typed", ["2,3 4,0 3,2", "2, 3 4, 0 3, 2", "2,3 4,0 0,0 3,2"])
def test_a_split_describes_its_parent_and_its_gain(run_json, typed):
    result = run_json("entropy", *typed.split())
    gains = {"entropy": 0.246750, "gini": 90 / 196 - 24 / 70, "misclassification": 1 / 14}
    assert result.pop("gain") == pytest.approx(gains, abs=5e-7)
    assert result == run_json("entropy", 9, 5)


def test_the_calculation_has_the_numbers_put_in(run):
    counts, split = run("entropy", 9, 5).stdout, run("entropy", "2,3", "4,0", "0,0", "3,2").stdout
    assert "= −9/14 × log₂(9/14) − 5/14 × log₂(5/14)" in counts
    assert "= 0.6429 × 0.6374 + 0.3571 × 1.4854" in counts
    assert "= 1 − (9/14)² − (5/14)²" in counts
    assert "= 5/14 × 0.9710 + 4/14 × 0.0000 + 5/14 × 0.9710" in split
    assert "= 0.9403 − 0.6935 = 0.2467 bits" in split


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("", "how many items"),
        ("9 -5", "'-5' is negative"),
        ("-2,3 4,0", "'-2' is negative"),
        ("nine 5", "'nine' is not a count"),
        ("nan inf", "'nan' is not a count"),
        ("2,3 4", "2,3 and 4 have different numbers"),
        ("2,,3", "A comma needs"),
        ("0,0 0,0", "above 0"),
        ("9" * 400, "at most 15 digits"),
    ],
)
def test_bad_input_gets_one_line_that_says_what_to_type(run, typed, cause):
    result = run("entropy", *typed.split())
    (line,) = result.stderr.splitlines()
    assert (result.exit_code, result.stdout) == (1, "")
    assert cause in line
    assert "guesswho entropy" in line or "Type" in line
