"""The trees in fixtures/j48 were printed by J48 of Weka 3.6.14, from the random tables there."""

import inspect
import re
import sys
from pathlib import Path

import numpy as np
import pytest
from sklearn.datasets import load_iris

from guesswho.learn import C45Classifier, read_table
from guesswho.learn.c45 import expected_errors

J48 = Path(__file__).parent / "fixtures" / "j48"
SETTINGS = {
    "pruned": {},
    "unpruned": {"prune": False},  # -U
    "unraised": {"subtree_raising": False, "confidence": 0.1, "min_samples_leaf": 3},  # -S -C -M
}


def as_j48_prints(model, node=0, depth=0):
    tree, tree_text = model.tree_, model.tree_text(model.tree_)
    for child in tree.children(node):
        answer = tree_text.branch(child).replace("≤", "<=")
        line = f"{'|   ' * depth}{tree_text.test(node)} {'' if answer[0] in '<>' else '= '}{answer}"
        yield line if tree.children(child) else f"{line}: {tree_text.leaf_text(child)}"
        yield from as_j48_prints(model, child, depth + 1)


@pytest.mark.parametrize("setting", SETTINGS)
@pytest.mark.parametrize("name", ["table-1", "table-2", "table-3"])
def test_every_test_and_weight_is_j48s(name, setting):
    model = C45Classifier(**SETTINGS[setting]).fit(read_table(J48 / f"{name}.csv"), "class")
    printed = re.sub(r"\.0\b", "", (J48 / f"{name}.{setting}.txt").read_text())
    assert list(as_j48_prints(model)) == printed.splitlines()


def test_the_14_days_with_numbers(measured_days):
    model = C45Classifier().fit(*measured_days)
    assert list(as_j48_prints(model))[:3] == [
        "outlook = sunny",
        "|   humidity <= 75: yes (2)",  # a value from the table, not the midpoint 77.5
        "|   humidity > 75: no (3)",
    ]
    assert (model.get_n_leaves(), model.score(*measured_days)) == (5, 1)


def test_iris():
    X, y = load_iris(return_X_y=True)
    assert list(as_j48_prints(C45Classifier().fit(X, y))) == [
        "x3 <= 0.6: 0 (50)",
        "x3 > 0.6",
        "|   x3 <= 1.7",
        "|   |   x2 <= 4.9: 1 (48/1)",
        "|   |   x2 > 4.9",
        "|   |   |   x3 <= 1.5: 2 (3)",
        "|   |   |   x3 > 1.5: 1 (3/1)",
        "|   x3 > 1.7: 2 (46/1)",
    ]


def test_contact_lenses(lenses):
    model = C45Classifier().fit(*lenses)
    assert (model.get_n_leaves(), len(model.tree_), model.score(*lenses)) == (4, 7, 22 / 24)


def test_quinlans_gain_ratio_with_a_gap(days, trace_of):
    """His book's example: day 12 loses its outlook."""
    X, y = days
    X.loc[11, "outlook"] = None
    outlook = trace_of(C45Classifier(), X, y).candidates[0][0]
    assert (outlook.gain, outlook.split_information) == pytest.approx((0.199, 1.809), abs=5e-4)


def test_a_threshold_pays_for_being_chosen(measured_days, trace_of):
    humidity = trace_of(C45Classifier(), *measured_days).candidates[0][2]
    assert humidity.penalty == pytest.approx(np.log2(len(humidity.alternatives)) / 14)
    assert humidity.gain == pytest.approx(
        max(t.gain for t in humidity.alternatives) - humidity.penalty
    )
    assert humidity.ruled_out


@pytest.mark.parametrize(("rows", "rate"), [(6, 0.206), (9, 0.143), (1, 0.750)])
def test_quinlans_error_limits(rows, rate):
    assert expected_errors(rows, 0, 0.25) / rows == pytest.approx(rate, abs=5e-4)


def test_quinlans_pruning_example(trace_of):
    X = [["n"]] * 6 + [["y"]] * 9 + [["u"]]
    model = C45Classifier()
    [pruning] = trace_of(model, X, ["democrat"] * 15 + ["republican"]).prunings
    assert pruning.cost_before == pytest.approx(3.273, abs=5e-3)
    assert model.draw() == "democrat (16/1)"


@pytest.mark.parametrize("name", ["table-1", "table-2", "table-3"])
def test_the_notes_account_for_every_leaf_removed(name, trace_of):
    *features, target = read_table(J48 / f"{name}.csv").columns
    model = C45Classifier()
    trace = trace_of(model, list(zip(*(each.values for each in features), strict=True)), target)
    removed = sum(each.leaves_removed for each in trace.prunings)
    assert trace.grown.leaf_count - removed == model.get_n_leaves()
    assert any(each.raised is not None for each in trace.prunings)


@pytest.mark.parametrize("outlook", [None, "fog"])
@pytest.mark.filterwarnings("ignore:.*never saw")
def test_an_unknown_value_goes_down_every_branch(days, outlook):
    X, y = days
    humid_and_calm = X.iloc[[0]].assign(outlook=[outlook])  # no if sunny, and otherwise yes
    shares = C45Classifier().fit(X, y).predict_proba(humid_and_calm)
    assert shares[0] == pytest.approx([5 / 14, 9 / 14])


def test_a_long_chain_is_grown_and_pruned_without_pythons_stack():
    X = np.arange(200 * 30)[:, None]
    y = X[:, 0] // 30 % 2
    limit = sys.getrecursionlimit()
    sys.setrecursionlimit(len(inspect.stack(0)) + 100)
    try:
        model = C45Classifier().fit(X, y)
    finally:
        sys.setrecursionlimit(limit)
    assert (model.get_depth(), model.score(X, y)) == (199, 1)


def test_very_small_numbers_still_split():
    X, y = np.arange(20)[:, None] * 1e-9, np.arange(20) >= 10
    assert C45Classifier().fit(X, y).score(X, y) == 1
