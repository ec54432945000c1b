"""Weights, a limit on leaves, `apply` and `estimators_`, against scikit-learn and brute force."""

from itertools import combinations

import numpy as np
import pytest
from sklearn.datasets import make_classification, make_regression
from sklearn.ensemble import AdaBoostClassifier, AdaBoostRegressor, RandomForestClassifier
from sklearn.metrics import accuracy_score, r2_score
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

from guesswho import GuessWhoError
from guesswho.information import entropy, gini, misclassification
from guesswho.learn import CARTClassifier, CARTRegressor, ForestClassifier, ForestRegressor

WEIGHTS = {
    "whole": lambda random, rows: random.integers(5, size=rows),
    "shares": lambda random, rows: random.dirichlet(np.ones(rows)),
    "tiny": lambda random, rows: random.random(rows) * 1e-30,
    "large": lambda random, rows: random.integers(10**9, size=rows),
    "wide": lambda random, rows: 10 ** random.uniform(-4, 4, rows),
}
# Small nodes are left alone: there features tie, and scikit-learn chooses among them at random.
LIMITS = [
    {"max_depth": 3, "min_samples_leaf": 15},
    {"max_leaf_nodes": 7, "min_samples_leaf": 15},
    {"max_leaf_nodes": 9, "max_depth": 4, "min_weight_fraction_leaf": 0.06, "min_samples_leaf": 9},
]


def table(classes, seed=0, rows=400):
    if classes:
        X, y = make_classification(
            rows, 6, n_informative=4, n_classes=classes, flip_y=0.3, random_state=seed
        )
    else:
        X, y = make_regression(rows, 6, noise=20, random_state=seed)
    return X.astype(np.float32), y  # as scikit-learn would make it


@pytest.mark.parametrize("limits", LIMITS, ids=lambda limits: "+".join(limits))
@pytest.mark.parametrize("weights", WEIGHTS)
@pytest.mark.parametrize(
    ("criterion", "classes"),
    [("gini", 2), ("gini", 4), ("entropy", 2), ("entropy", 4), ("squared_error", 0)],
)
def test_a_weighted_tree_is_scikit_learns(criterion, classes, weights, limits):
    X, y = table(classes)
    weights = WEIGHTS[weights](np.random.default_rng(1), len(y))
    kinds = CARTClassifier, DecisionTreeClassifier
    ours, theirs = (
        kind(criterion=criterion, random_state=0, **limits).fit(X, y, sample_weight=weights)
        for kind in (kinds if classes else (CARTRegressor, DecisionTreeRegressor))
    )
    answer = "predict_proba" if classes else "predict"
    assert np.array_equal(ours.apply(X), theirs.apply(X))
    assert getattr(ours, answer)(X) == pytest.approx(getattr(theirs, answer)(X), abs=1e-7)
    assert ours.feature_importances_ == pytest.approx(theirs.feature_importances_, abs=1e-7)


@pytest.mark.parametrize("class_weight", ["balanced", {0: 0.3, 2: 7}, {0: 0, 1: 1, 2: 2, 9: 1}])
def test_class_weights_and_pruning_are_scikit_learns(class_weight):
    X, y = table(3)
    weights = np.random.default_rng(0).random(len(y))
    ours, theirs = (
        kind(class_weight=class_weight, min_samples_leaf=20, max_leaf_nodes=9, ccp_alpha=0.01)
        for kind in (CARTClassifier, DecisionTreeClassifier)
    )
    assert np.array_equal(ours.fit(X, y, weights).apply(X), theirs.fit(X, y, weights).apply(X))
    assert ours.predict_proba(X) == pytest.approx(theirs.predict_proba(X))
    paths = [model.cost_complexity_pruning_path(X, y, weights) for model in (ours, theirs)]
    assert paths[0].ccp_alphas == pytest.approx(paths[1].ccp_alphas)


@pytest.mark.parametrize("classes", [2, 3])
def test_adaboost_classifies_as_with_scikit_learns_stumps(classes):
    X, y = table(classes)
    ours, theirs = (
        AdaBoostClassifier(kind(max_depth=1), n_estimators=40, random_state=0).fit(X, y)
        for kind in (CARTClassifier, DecisionTreeClassifier)
    )
    assert ours.estimator_weights_ == pytest.approx(theirs.estimator_weights_)
    assert ours.predict_proba(X) == pytest.approx(theirs.predict_proba(X))
    assert "n = 1, Gini" in ours.estimators_[-1].draw("svg")


def test_adaboost_improves_a_regression():
    X, y = table(0)
    tree = CARTRegressor(max_depth=2)
    boosted = AdaBoostRegressor(tree, n_estimators=20, random_state=0).fit(X, y)
    assert boosted.score(X, y) > tree.fit(X, y).score(X, y) + 0.1


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("criterion", ["gini", "entropy", "misclassification"])
def test_a_weight_is_so_many_rows_even_of_categories_and_gaps(mixed, criterion, seed):
    X, amount = mixed(seed)
    y, times = np.digitize(amount, [-1, 1]), np.random.default_rng(seed).integers(1, 4, len(X))
    model, repeated = CARTClassifier(criterion=criterion), X.loc[X.index.repeat(times)]
    expected = model.fit(repeated, y.repeat(times)).predict_proba(X)
    for weights in times, times / 8:
        assert model.fit(X, y, weights).predict_proba(X) == pytest.approx(expected)


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.parametrize("measure", [gini, entropy, misclassification])
def test_the_best_subset_that_is_heavy_enough_is_found(measure, seed):
    random = np.random.default_rng(seed)
    x, y = random.integers(6, size=60), random.integers(2 + seed % 2, size=60)
    weights = random.dirichlet(np.ones(60))

    def loss(side):
        return weights[side].sum() * measure(np.bincount(y[side], weights[side]).tolist())

    sides = [np.isin(x, subset) for size in (1, 2, 3) for subset in combinations(range(6), size)]
    best = min(loss(side) + loss(~side) for side in sides if 0.35 <= weights[side].sum() <= 0.65)
    model = CARTClassifier(
        criterion=measure.__name__, min_weight_fraction_leaf=0.35, categorical_features=[0]
    )
    left = model.fit(x[:, None], y, weights).apply(x[:, None]) == 1
    assert loss(left) + loss(~left) == pytest.approx(best)


@pytest.mark.parametrize("bootstrap", [True, False])
@pytest.mark.parametrize("class_weight", [None, "balanced", "balanced_subsample", {1: 9}])
def test_a_weighted_forest_votes_as_scikit_learns_does(class_weight, bootstrap):
    pytest.importorskip("sklearn", "1.9")  # the version whose bootstrap ours follows
    X, y = make_classification(300, 4, weights=[0.85], flip_y=0.1, random_state=0)
    weights = np.random.default_rng(0).random(len(y)) * np.where(X[:, 0] > 0, 3, 1)
    shared = {"class_weight": class_weight, "bootstrap": bootstrap, "max_depth": 2}
    ours, theirs = (
        kind(75, random_state=0, **shared).fit(X, y, weights).predict_proba(X)[:, 1]
        for kind in (ForestClassifier, RandomForestClassifier)
    )
    assert np.abs(ours - theirs).mean() < 0.04


def test_a_forests_trees_are_models_that_add_up_to_it(weather):
    forest = ForestClassifier(7, max_leaf_nodes=3, random_state=0)
    assert not hasattr(forest, "estimators_")
    trees = forest.fit(weather, "play").estimators_
    shares = np.mean([tree.predict_proba(weather) for tree in trees], axis=0)
    assert shares == pytest.approx(forest.predict_proba(weather))
    assert np.array_equal(forest.apply(weather).T, [tree.apply(weather) for tree in trees])
    assert max(tree.get_n_leaves() for tree in trees) == 3
    assert len(forest.set_params(n_estimators=2).fit(weather, "play").estimators_) == 2


def test_a_row_of_no_weight_is_never_drawn():
    X, y = np.arange(40)[:, None], np.arange(40) >= 30
    forest = ForestRegressor(9, max_samples=0.5).fit(X, y * 1.0, ~y * 2)
    assert not forest.predict(X).any()
    assert {tree.tree_.weight[0] for tree in forest.estimators_} == {30}
    with pytest.warns(UserWarning, match="each tree draws 1 row"):
        forest.fit(X, y * 1.0, np.full(40, 1 / 40))


@pytest.mark.parametrize(("classes", "metric"), [(3, accuracy_score), (0, r2_score)])
def test_a_weighted_score(classes, metric):
    X, y = table(classes)
    model = (CARTClassifier if classes else CARTRegressor)(max_depth=2).fit(X, y)
    weights = np.arange(len(y)) % 3
    expected = metric(y, model.predict(X), sample_weight=weights)
    assert model.score(X, y, weights) == pytest.approx(expected)


@pytest.mark.parametrize(
    ("weights", "class_weight", "message"),
    [
        ([1], None, "each of the 2 rows"),
        ([1, -1], None, "row 2 has -1"),
        ([np.nan, 1], None, "row 1 has nan"),
        (["a", "b"], None, "numbers only"),
        ([1e308, 1e308], None, "Scale it down"),
        ([1, 0], {"a": 0}, "class_weight gives every row a weight of zero"),
        (None, {"A": 2}, "names 'A', but the classes are 'a' and 'b'"),
        (None, {"a": -1}, r"class_weight\['a'\] must be"),
    ],
)
def test_bad_weights_are_named(weights, class_weight, message):
    with pytest.raises(GuessWhoError, match=message):
        CARTClassifier(class_weight=class_weight).fit([[0], [1]], ["a", "b"], weights)
