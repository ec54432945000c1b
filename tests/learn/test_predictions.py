import numpy as np
import pytest

from guesswho.learn import (
    C45Classifier,
    CARTClassifier,
    CARTRegressor,
    ForestClassifier,
    ForestRegressor,
    ID3Classifier,
)

NO_OUTLOOK = [[None, "hot", "high", "false"]]


def test_a_path_lists_the_tests_from_the_root(weather):
    paths = ID3Classifier().fit(weather, "play").paths(weather)
    assert paths[1:3] == [["outlook = sunny", "humidity = high"], ["outlook = overcast"]]


@pytest.mark.parametrize(
    ("model", "outcome"),
    [
        (ID3Classifier(), "stops here"),
        (C45Classifier(), "is shared among all the branches"),
        (CARTClassifier(), "follows the branch sunny or rain"),
    ],
)
def test_a_path_says_what_became_of_a_missing_value(weather, model, outcome):
    [path] = model.fit(weather, "play").paths(NO_OUTLOOK)
    assert path[0] == f"outlook is missing, so the row {outcome}"


def test_a_category_that_the_model_never_saw(weather):
    with pytest.warns(UserWarning, match="never saw"):
        [path] = ID3Classifier().fit(weather, "play").paths([["fog", "hot", "high", "false"]])
    assert path == ["outlook is missing or new, so the row stops here"]


def test_the_fractions_of_a_shared_row(weather):
    text = C45Classifier().fit(weather, "play").explain_predictions(NO_OUTLOOK)
    assert "35.7% goes to outlook = sunny, humidity = high: no 100.0%" in text  # 5 of 14 days
    assert text.endswith("Together these give yes 64.3%, no 35.7%.")


def test_a_regression_tree():
    model = CARTRegressor(max_depth=1).fit([[1], [2], [8]], [10, 12, 50])
    assert model.explain_predictions([[0]]).splitlines() == [
        "Row 1: 11",
        "  x0 ≤ 5",
        "  This leaf has 2 training rows, with a mean of 11.",
    ]


@pytest.mark.parametrize("kind", [ForestClassifier, ForestRegressor])
def test_votes_are_the_predictions_of_the_trees(mixed, kind):
    X, amount = mixed(0, 40)
    forest = kind(5, random_state=0).fit(X, amount.round())
    assert np.array_equal(forest.votes(X).T, [each.predict(X) for each in forest.estimators_])
    assert forest.explain_predictions(X).count("5 trees") == 40


@pytest.mark.parametrize(("voting", "decider"), [("soft", "shares"), ("hard", "trees")])
def test_a_forest_says_whether_votes_or_shares_decide(days, voting, decider):
    X, y = days
    forest = ForestClassifier(7, max_depth=1, voting=voting, random_state=0).fit(X, y)
    share = np.mean([each.predict_proba(X[:1])[0, 1] for each in forest.estimators_])
    text = forest.explain_predictions(X[:1])
    assert f"yes {share:.1%}" in text
    assert f"{decider}, which decide" in text
