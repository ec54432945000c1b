import numpy as np
import pytest
from sklearn.datasets import load_breast_cancer, make_classification, make_friedman1
from sklearn.ensemble import RandomForestClassifier, RandomForestRegressor
from sklearn.model_selection import KFold, cross_val_score

from guesswho import GuessWhoError
from guesswho.learn import CARTClassifier, ForestClassifier, ForestRegressor, tree


@pytest.fixture(scope="module")
def telling():
    """Three features that tell the class, and then seven that do not."""
    return make_classification(
        400, 10, n_informative=3, n_redundant=0, shuffle=False, random_state=0
    )


@pytest.mark.parametrize(
    ("ours", "theirs", "data"),
    [
        (ForestClassifier, RandomForestClassifier, load_breast_cancer(return_X_y=True)),
        (ForestRegressor, RandomForestRegressor, make_friedman1(600, 6, random_state=0)),
    ],
)
def test_the_score_is_within_a_point_of_scikit_learns(ours, theirs, data):
    folds = KFold(3, shuffle=True, random_state=0)
    our_score, their_score = (
        cross_val_score(kind(60, random_state=0), *data, cv=folds).mean() for kind in (ours, theirs)
    )
    assert our_score == pytest.approx(their_score, abs=0.01)


def test_a_seed_gives_one_forest_on_any_number_of_cores(telling):
    X, y = telling
    one, two, other = (
        ForestClassifier(60, random_state=seed, n_jobs=jobs).fit(X, y).predict_proba(X)
        for seed, jobs in [(1, 1), (1, 2), (2, 1)]
    )
    assert np.array_equal(one, two)
    assert not np.array_equal(one, other)


def test_without_chance_a_forest_is_cart(telling):
    X, y = telling
    forest = ForestClassifier(3, bootstrap=False, max_features=None, max_depth=3, random_state=0)
    single = CARTClassifier(max_depth=3).fit(X, y)
    assert forest.fit(X, y).predict_proba(X) == pytest.approx(single.predict_proba(X))


def test_a_bag_holds_about_two_thirds_of_the_rows():
    X = np.arange(500.0)[:, None]
    trees = ForestRegressor(20, random_state=0).fit(X, X[:, 0]).trees_
    assert {each.weight[0] for each in trees} == {500}
    assert np.mean([each.leaf_count for each in trees]) / 500 == pytest.approx(0.632, abs=0.01)
    assert ForestRegressor(1, max_samples=0.1).fit(X, X[:, 0]).trees_[0].weight[0] == 50


def test_features_are_drawn_for_each_split_or_for_each_tree(telling):
    def features_used(sampling):
        forest = ForestClassifier(10, max_features=2, feature_sampling=sampling, random_state=0)
        return [frozenset(each.feature[each.feature >= 0]) for each in forest.fit(*telling).trees_]

    by_tree = features_used("tree")
    assert set(map(len, by_tree)) == {2}
    assert len(set(by_tree)) > 5
    assert min(map(len, features_used("split"))) > 5


def test_a_node_draws_again_if_its_features_cannot_split():
    X = np.zeros((40, 30))
    X[:, 17] = np.arange(40)
    y = np.arange(40) // 10
    assert ForestClassifier(1, max_features=1, bootstrap=False).fit(X, y).score(X, y) == 1


def test_the_out_of_bag_score_is_honest(telling):
    X, y = telling
    ours = ForestClassifier(oob_score=True, random_state=0).fit(X, y)
    theirs = RandomForestClassifier(oob_score=True, random_state=0).fit(X, y)
    assert ours.oob_score_ == pytest.approx(theirs.oob_score_, abs=0.02)
    assert ours.feature_importances_ == pytest.approx(theirs.feature_importances_, abs=0.03)

    noise = np.random.default_rng(0).permutation(y)
    by_heart = ForestClassifier(30, oob_score=True, random_state=0).fit(X, noise)
    assert by_heart.oob_score_ < 0.6 < 0.99 < by_heart.score(X, noise)


def test_hard_voting_counts_trees_and_soft_voting_averages_them(telling):
    X, y = telling
    hard, soft = (
        ForestClassifier(7, max_depth=2, voting=voting, random_state=0).fit(X, y)
        for voting in ("hard", "soft")
    )
    shares = np.array([each.predict(X) for each in soft.trees_])
    assert soft.predict_proba(X) == pytest.approx(shares.mean(axis=0))
    assert hard.predict_proba(X)[:, 1] == pytest.approx(shares.argmax(axis=2).mean(axis=0))


def test_categories_and_gaps(mixed):
    forest = ForestRegressor(30, min_samples_leaf=3, random_state=0).fit(*mixed(0, 400))
    assert forest.score(*mixed(1, 400)) > 0.5
    assert np.argmax(forest.feature_importances_) == 1


def test_a_forest_too_large_is_refused_after_its_first_trees(telling, monkeypatch):
    monkeypatch.setattr(tree, "MAX_MEMORY", 10_000_000)
    with pytest.raises(GuessWhoError, match="fewer trees"):
        ForestClassifier(100_000).fit(*telling)
