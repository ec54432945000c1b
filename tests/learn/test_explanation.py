import math
import re

import numpy as np
import pytest

from guesswho.learn import (
    C45Classifier,
    CARTClassifier,
    CARTRegressor,
    ForestClassifier,
    ID3Classifier,
)

MODELS = [
    ID3Classifier(categorical_features=["size", "noise"], max_depth=2),
    C45Classifier(),
    CARTClassifier(),
    CARTClassifier(criterion="misclassification", min_samples_leaf=3),
    CARTRegressor(max_depth=3),
    ForestClassifier(2, criterion="entropy", random_state=0),
]


@pytest.fixture(params=MODELS, ids=repr, scope="module")
def explanation(request, mixed, trace_of):
    X, amount = mixed(3, 60)
    model = request.param
    y = np.digitize(amount, [-1, 1]) if hasattr(model, "predict_proba") else amount
    return model.explanation(trace_of(model, X, y), math.inf)


def test_every_printed_sum_comes_to_its_printed_gain(explanation):
    sums = re.findall(r": gain (\S+) = ([^…\n]+)$", "\n".join(explanation.lines()), re.MULTILINE)
    assert len(sums) > 10
    for gain, arithmetic in sums:
        python = re.sub("known|penalty", "", arithmetic).replace("−", "-").replace("×", "*")
        assert eval(python) == pytest.approx(float(gain), abs=0.01)  # weights have two decimals


def test_every_fork_is_explained_by_the_split_that_it_made(explanation):
    tree = explanation.trace.grown
    for fork in np.flatnonzero(tree.feature >= 0):
        [won] = [c for c in explanation.trace.candidates[fork] if c.feature == tree.feature[fork]]
        np.testing.assert_array_equal(won.stump.threshold[0], tree.threshold[fork])
        if won.split_information is None:
            assert won.gain * tree.weight[fork] == pytest.approx(tree.loss_removed[fork], abs=1e-6)


def test_a_features_gain_is_the_best_of_its_tries(explanation):
    for candidates in explanation.trace.candidates.values():
        for each in candidates:
            if each.alternatives and not np.any(
                each.stump.threshold > 1e300
            ):  # gaps against the rest
                best = max(alternative.gain for alternative in each.alternatives)
                assert best == pytest.approx(each.gain + each.penalty, abs=1e-6)


def test_a_forest_says_when_a_better_feature_was_not_drawn(mixed, trace_of):
    X, amount = mixed(0)
    model = ForestClassifier(1, max_features=1, random_state=0)
    lines = model.explanation(trace_of(model, X, amount > 0), math.inf).lines()
    assert "Better, but not among the features drawn here" in "\n".join(lines)


def test_watching_changes_nothing(mixed, trace_of):
    X, amount = mixed(0)
    watched, plain = (ForestClassifier(3, random_state=0) for _ in range(2))
    trace_of(watched, X, amount > 0)
    assert np.array_equal(watched.predict_proba(X), plain.fit(X, amount > 0).predict_proba(X))


def test_every_printed_impurity_is_what_its_formula_gives(explanation):
    pattern = r"^ +(?:entropy|Gini|misclassification|variance|split information) (\S+) = ([^…\n]+)$"
    formulas = re.findall(pattern, "\n".join(explanation.lines()), re.MULTILINE)
    assert len(formulas) > 20
    as_python = {"−": "-", "×": "*", "²": "**2", " log₂": " * log2", "squared deviations": ""}
    for value, formula in formulas:
        python = re.sub("|".join(as_python), lambda found: as_python[found[0]], formula)
        # C4.5's fractions of rows are printed with only two decimals.
        tolerance = 0.03 if "." in formula else 1e-4
        assert eval(python, {"log2": math.log2}) == pytest.approx(float(value), abs=tolerance)


def test_a_picture_shows_impurity_and_gain(weather):
    words = re.findall(">([^<]+)</text>", ID3Classifier().fit(weather, "play").draw("svg"))
    assert {"n = 14, entropy 0.94", "gain 0.247", "gain 0.971"} <= set(words)
    regressor = CARTRegressor().fit([[1], [2], [8], [9]], [0, 2, 10, 12])
    assert {"variance 26", "gain 25"} <= set(re.findall(">([^<]+)</text>", regressor.draw("svg")))
