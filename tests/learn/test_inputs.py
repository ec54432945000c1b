"""Rows given as dicts, and labels that are not written as they were in training."""

import warnings

import numpy as np
import pandas as pd
import pytest

from guesswho import GuessWhoError
from guesswho.learn import C45Classifier, CARTClassifier, ForestRegressor, ID3Classifier


@pytest.mark.parametrize(
    ("fitted", "given", "score", "message"),
    [
        ([0, 1], ["0", "1"], 0, "No label in y matches.*'0' and '1', but the classes are 0 and 1"),
        (["0", "1"], np.array([0, 1]), 0, "No label in y matches"),
        (["no", "yes"], ["No", "Yes"], 0, "No label in y matches"),
        (["no", "yes"], [False, True], 0, "No label in y matches"),
        (["no", "yes"], ["no", "Yes "], 0.5, "Some labels in y only resemble.*y has 'Yes ', but"),
        (["0", "1"], ["0", "1.0"], 0.5, "Some labels in y only resemble"),
    ],
)
def test_score_warns_of_labels_that_match_no_class(fitted, given, score, message):
    model = CARTClassifier().fit([[0], [1]], fitted)
    with pytest.warns(UserWarning, match=message) as caught:
        assert model.score([[0], [1]], given) == score
    assert [each.filename for each in caught] == [__file__]


@pytest.mark.parametrize(("given", "score"), [([0.0, 1.0], 1), ([1, 0], 0), ([0, 2], 0.5)])
def test_score_accepts_equal_numbers_wrong_predictions_and_a_rare_class(given, score):
    with warnings.catch_warnings(action="error"):
        assert CARTClassifier().fit([[0], [1]], [0, 1]).score([[0], [1]], given) == score


def test_dicts_are_matched_to_the_features_by_name(weather):
    model = ID3Classifier().fit(weather, "play")
    day = {"windy": True, "note": 7, "humidity": "high", "outlook": "sunny", "temperature": "hot"}
    assert model.predict([day, day | {"outlook": "overcast"}]).tolist() == ["no", "yes"]


@pytest.mark.parametrize("model", [C45Classifier(), ForestRegressor(3, random_state=0)], ids=repr)
def test_dicts_give_the_same_results_as_a_data_frame(model, mixed):
    X, amount = mixed(0)
    y = amount > 0
    expected = model.fit(X, y).predict(X)
    records = X.to_dict("records")
    without_missing = [{k: v for k, v in row.items() if not pd.isna(v)} for row in records]
    for form in (records, without_missing, X.to_dict("list")):
        assert np.array_equal(model.predict(form), expected)
    assert np.array_equal(model.fit(records, y).predict(X), expected)


@pytest.mark.parametrize(
    ("X", "message"),
    [
        ({"a": 1, "b": "x"}, r"For one row, pass \[X\]"),
        ([{"a": 1, "b": "x"}, [1, "x"]], "row 2 is not"),
        ([{"a": 1}], "no column called 'b'"),
        ([{}], "no features"),
        ({"a": [1, 2], "b": ["x"]}, "the first has 2, but 'b' has 1"),
    ],
)
def test_dicts_that_cannot_be_read_are_refused_with_the_cause(X, message):
    model = CARTClassifier().fit({"a": [1, 2], "b": ["x", "y"]}, [0, 1])
    with pytest.raises(GuessWhoError, match=message):
        model.predict(X)
