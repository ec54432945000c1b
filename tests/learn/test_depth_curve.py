import numpy as np
import pytest
from sklearn.base import clone
from sklearn.model_selection import PredefinedSplit, cross_val_predict

from guesswho import GuessWhoError
from guesswho.learn import (
    C45Classifier,
    CARTClassifier,
    CARTRegressor,
    ForestClassifier,
    ForestRegressor,
    ID3Classifier,
)
from guesswho.learn.data.columns import read_column
from guesswho.learn.depth_curve import DepthCurve, DepthScore, depths_up_to

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")
MODELS = [
    ID3Classifier(categorical_features=["size", "noise"]),
    C45Classifier(),
    CARTClassifier(max_features=2, random_state=1),
    CARTClassifier(ccp_alpha=0.02, max_depth=4),
    CARTClassifier(max_leaf_nodes=5),
    CARTRegressor(min_impurity_decrease=0.02),
    ForestClassifier(3, voting="hard", random_state=0),
    ForestRegressor(3, max_depth=4, random_state=0),
]


@pytest.mark.parametrize("model", MODELS, ids=repr)
def test_each_point_is_the_score_of_a_fit_with_that_depth_limit(model, mixed):
    (X, y), (new_X, new_y) = mixed(1, 50), mixed(2, 30)
    if hasattr(model, "predict_proba"):
        y, new_y = y > 0, new_y > 0
    curve = model.depth_curve(X, y, test=(new_X, new_y))
    assert [each.depth for each in curve] == list(range(1, max(2, len(curve)) + 1))
    for depth, train, validation in curve:
        fitted = clone(model).set_params(max_depth=depth).fit(X, y)
        assert (train, validation) == (fitted.score(X, y), fitted.score(new_X, new_y))
    assert not hasattr(model, "trees_")


@pytest.mark.parametrize("model", [CARTClassifier(max_depth=3), C45Classifier()], ids=repr)
def test_without_test_rows_it_cross_validates_in_five_folds(model, mixed):
    X, amount = mixed(4, 40)
    X, y = X[["size", "noise"]], (amount > 0).astype(int)
    folds = PredefinedSplit(model.folds_for(read_column(y), 5, seed=0))
    for depth, _, validation in model.depth_curve(X, y):
        predictions = cross_val_predict(clone(model).set_params(max_depth=depth), X, y, cv=folds)
        assert validation == np.mean(predictions == y)


def test_a_tiny_table_gets_a_fold_for_each_row():
    assert CARTClassifier().depth_curve([[1], [2], [3]], list("aaa")) == [(1, 1.0, 1.0)]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [({"folds": 1}, "folds must"), ({"folds": 9}, "at least 9 rows"), ({"test": 3}, "a pair")],
)
def test_bad_arguments(arguments, message):
    with pytest.raises(GuessWhoError, match=message):
        CARTClassifier().depth_curve([[1], [2], [3]], list("aab"), **arguments)


def test_the_chart():
    curve = DepthCurve([DepthScore(1, 0.5, 0.5), DepthScore(2, 1, 0.75), DepthScore(3, 1, 0.75)])
    assert curve.best.depth == 2
    assert curve.chart(height=3).splitlines() == [
        "      100% ┤             T      T",
        "       75% ┤             V      V",
        "       50% ┤      *",
        "           └─────────────────────",
        "depth             1      2      3",
        "T training      50%   100%   100%",
        "V validation    50%    75%    75%",
    ]


@pytest.mark.parametrize("deepest", [11, 12, 30, 64, 65, 5000])
def test_a_deep_tree_fits_the_screen(deepest):
    depths = depths_up_to(deepest)
    assert (depths[0], depths[-1], len(set(depths))) == (1, deepest, min(deepest, 64))
    chart = DepthCurve(DepthScore(each, 1 - 1 / each, 0.3) for each in depths).chart()
    assert max(map(len, chart.splitlines())) <= 80
