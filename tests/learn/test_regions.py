import numpy as np
import pytest
from sklearn.datasets import load_iris

from guesswho import GuessWhoError
from guesswho.learn import CARTClassifier, CARTRegressor, ForestClassifier
from guesswho.learn.data.columns import read_column, read_columns
from guesswho.learn.report.plot import MAX_STRIPS, most_important_pair


def regions(model, X, y, pair):
    data = model.fit(X, y).encode_training(read_columns(X))
    return model.decision_regions(data, read_column(y), pair, lambda share: None)


@pytest.mark.parametrize(("depth", "pair"), [(3, (3, 2)), (None, (0, 1))])
def test_each_row_lies_in_a_region_of_its_prediction(depth, pair):
    X, y = load_iris(return_X_y=True)
    model = CARTClassifier(max_depth=depth)
    found = regions(model, X, y, pair)
    assert most_important_pair(model.feature_importances_) == (2, 3)
    assert found.refitted == (pair == (0, 1))
    if found.refitted:
        X = X[:, pair]
        model.fit(X, y)
    up, across = (
        np.searchsorted(axis.edges, axis.positions) - 1 for axis in (found.up, found.across)
    )
    assert np.array_equal(found.predictions[up, across], model.predict(X))


def test_categories_and_their_gaps_get_a_strip_each():
    found = regions(CARTRegressor(), [["a", 1], ["b", 1], [None, 1]], [1, 2, 3], (0, 1))
    assert found.across.labels == ["a", "b", "(missing)"]
    assert found.predictions.tolist() == [[1, 2, 3]]


def test_a_forests_many_thresholds_are_capped():
    X = np.random.default_rng(0).random((600, 2))
    found = regions(ForestClassifier(5, random_state=0), X, np.arange(600) % 2, (0, 1))
    assert found.predictions.shape == (MAX_STRIPS, MAX_STRIPS)


def test_what_cannot_be_plotted_is_named():
    with pytest.raises(GuessWhoError, match="'x1' cannot be plotted"):
        regions(CARTClassifier(), [[0, -1e308], [1, 1e308]], [0, 1], (0, 1))
