from collections import Counter

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.datasets import make_classification, make_regression
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

from guesswho import GuessWhoError, information
from guesswho.learn import CARTClassifier, CARTRegressor, load_model, save_model, tree
from guesswho.learn.data.columns import read_columns
from guesswho.learn.kernel import growth, segments
from guesswho.textbook import cart as textbook

IMPURITIES = {
    "gini": textbook.gini_of,
    "entropy": lambda y: information.entropy(list(Counter(y).values())),
    "misclassification": lambda y: information.misclassification(list(Counter(y).values())),
    "squared_error": textbook.variance,
}


def numeric(classes, rows=400):
    """scikit-learn works in float32, so the numbers are ones that it holds exactly."""
    if classes:
        X, y = make_classification(rows, 6, n_informative=4, n_classes=classes, random_state=1)
    else:
        X, y = make_regression(rows, 6, noise=20, random_state=1)
    return X.astype(np.float32), y


def lowest_loss(X, y, impurity, min_leaf):
    """By the textbook, which has no gaps: one is a category, or the least or greatest number."""
    rows = [
        (-99 if number is None else number, 99 if number is None else number, word or "?", target)
        for (number, word), target in zip(X, y, strict=True)
    ]
    sides = textbook.grow(rows, impurity, min_leaf).children
    return sum(textbook.loss(side.rows, impurity) for side in sides) if sides else None


ROWS = st.lists(
    st.tuples(
        st.sampled_from([0, 1, 2.5, 4, 7, None]),
        st.sampled_from([*"abcd", None]),
        st.integers(0, 3),
    ),
    min_size=2,
    max_size=20,
)


@pytest.mark.parametrize("criterion", IMPURITIES)
@given(ROWS, st.integers(1, 3), st.integers(2, 4))
def test_every_node_has_the_best_split_that_the_textbook_finds(criterion, rows, min_leaf, classes):
    X, y = np.array([row[:2] for row in rows], object), np.array([r[2] % classes for r in rows])
    kind = CARTRegressor if criterion == "squared_error" else CARTClassifier
    model = kind(criterion=criterion, min_samples_leaf=min_leaf).fit(X, y)
    grown, impurity = model.tree_, IMPURITIES[criterion]
    cells = model.encode_training(read_columns(X)).cells
    rows_at = {0: np.arange(len(y))}
    for node in range(len(grown)):
        here = rows_at[node]
        assert grown.weight[node] == len(here)
        assert grown.impurity[node] == pytest.approx(impurity(y[here]), abs=1e-7)
        best = lowest_loss(X[here], y[here], impurity, min_leaf)
        children = list(grown.children(node))
        if children:
            assert grown.weight[children] @ grown.impurity[children] == pytest.approx(
                best, abs=1e-6
            )
            sent_to = grown.branch(np.full(len(here), node), cells[here, grown.feature[node]])
            rows_at |= {child: here[sent_to == child] for child in children}
        else:
            assert best is None


@pytest.mark.parametrize("criterion", ["gini", "entropy", "squared_error"])
@pytest.mark.parametrize("alpha", [0, 0.013, 0.057])
@pytest.mark.parametrize("seed", range(3))
def test_the_whole_tree_is_the_textbooks_and_so_is_its_pruning(mixed, criterion, alpha, seed):
    X, amount = mixed(seed, 90)
    whole = X.notna().all(axis=1)
    X, amount = X[whole].to_numpy().tolist(), amount[whole]
    regression, impurity = criterion == "squared_error", IMPURITIES[criterion]
    y = amount if regression else np.digitize(amount, [-1, 1])
    kind = CARTRegressor if regression else CARTClassifier
    model = kind(criterion=criterion, min_samples_leaf=5, ccp_alpha=alpha).fit(X, y)

    plain = textbook.grow([[*row, each] for row, each in zip(X, y, strict=True)], impurity, 5)
    plain = textbook.prune(plain, alpha, impurity) if alpha else plain
    leaves = [[row[-1] for row in textbook.leaf_of(plain, row).rows] for row in X]
    if regression:
        assert model.predict(X) == pytest.approx([np.mean(leaf) for leaf in leaves])
    else:
        shares = [np.bincount(leaf, minlength=3) / len(leaf) for leaf in leaves]
        assert model.predict_proba(X) == pytest.approx(np.array(shares))


@pytest.mark.parametrize(
    "limits",
    [
        {"max_depth": 3},
        {"min_samples_leaf": 30},
        {"min_samples_split": 0.2},
        {"min_impurity_decrease": 0.02},
        {"ccp_alpha": 0.02},
    ],
)
@pytest.mark.parametrize(
    ("criterion", "classes"), [("gini", 2), ("gini", 4), ("entropy", 2), ("entropy", 4)]
)
def test_classes_are_split_as_scikit_learn_splits_them(criterion, classes, limits):
    X, y = numeric(classes)
    ours = CARTClassifier(criterion=criterion, **limits).fit(X, y)
    theirs = DecisionTreeClassifier(criterion=criterion, random_state=0, **limits).fit(X, y)
    assert ours.get_n_leaves() == theirs.get_n_leaves()
    assert ours.tree_.threshold[0] == pytest.approx(theirs.tree_.threshold[0])
    # A tie can put a row in another leaf, but leaves the same impurities.
    assert np.sort(ours.tree_.impurity) == pytest.approx(np.sort(theirs.tree_.impurity), abs=1e-9)


@pytest.mark.parametrize("criterion", ["gini", "entropy"])
def test_a_full_tree_parts_from_scikit_learns_only_at_ties(criterion):
    X, y = numeric(4)
    ours = CARTClassifier(criterion=criterion).fit(X, y).tree_
    theirs = DecisionTreeClassifier(criterion=criterion, random_state=0).fit(X, y).tree_
    pairs, alike = [(0, 0)], 0
    for node, twin in pairs:
        children = list(ours.children(node))
        twins = [theirs.children_left[twin], theirs.children_right[twin]]
        assert bool(children) == (twins[0] > 0)
        if children:
            their_loss = theirs.n_node_samples[twins] @ theirs.impurity[twins]
            assert ours.weight[children] @ ours.impurity[children] == pytest.approx(their_loss)
            if ours.feature[node] == theirs.feature[twin]:
                assert ours.threshold[node] == pytest.approx(theirs.threshold[twin], abs=1e-6)
                pairs += zip(children, twins, strict=True)
                alike += 1
    assert alike > 30


@pytest.mark.parametrize("gaps", [0, 0.15])
def test_amounts_are_split_as_scikit_learn_splits_them(gaps):
    X, y = numeric(0)
    X[np.random.default_rng(0).random(X.shape) < gaps] = np.nan
    ours = CARTRegressor(min_samples_leaf=10).fit(X, y)
    theirs = DecisionTreeRegressor(min_samples_leaf=10, random_state=0).fit(X, y)
    assert ours.predict(X) == pytest.approx(theirs.predict(X))
    assert ours.feature_importances_ == pytest.approx(theirs.feature_importances_)
    assert ours.score(X, y) == pytest.approx(theirs.score(X, y))


def test_the_pruning_path_is_scikit_learns():
    X, y = numeric(0)
    ours = CARTRegressor(min_samples_leaf=5).cost_complexity_pruning_path(X, y)
    theirs = DecisionTreeRegressor(min_samples_leaf=5).cost_complexity_pruning_path(X, y)
    assert ours.ccp_alphas == pytest.approx(theirs.ccp_alphas)
    assert ours.impurities == pytest.approx(theirs.impurities)
    assert CARTRegressor(ccp_alpha=ours.ccp_alphas[-1]).fit(X, y).get_n_leaves() == 1


def test_categories_split_into_subsets():
    model = CARTClassifier().fit([[letter] for letter in "abcd"], [0, 1, 0, 1])
    assert model.draw() == "x0\n├─ a or c: 0 (2)\n└─ b or d: 1 (2)"


def test_many_categories_of_many_classes_are_still_grouped_by_class():
    codes = np.arange(600) % 60
    X = codes.astype(str)[:, None]
    model = CARTClassifier(categorical_features=[0]).fit(X, codes % 3)
    assert (model.get_n_leaves(), model.score(X, codes % 3)) == (3, 1)


def test_being_missing_can_be_the_test():
    model = CARTClassifier().fit([[1], [2], [None], [None]], list("aabb"))
    assert model.draw() == "x0\n├─ any number: a (2)\n└─ (missing): b (2)"
    assert model.predict([[1e300], [np.nan]]).tolist() == ["a", "b"]


@pytest.mark.filterwarnings("ignore:.*never saw")
def test_what_training_never_saw_joins_the_larger_side():
    assert CARTClassifier().fit([[1], [2], [3]], list("abb")).predict([[None]]) == ["b"]
    assert CARTClassifier().fit([["x"], ["x"], ["y"]], list("aab")).predict([["z"]]) == ["a"]


@pytest.mark.parametrize("cells", [(1.0, np.nextafter(1.0, 2)), (-1.7e308, 1.7e308), (0, 5e-324)])
def test_any_two_different_numbers_can_be_parted(cells):
    X = np.array(cells)[:, None]
    assert CARTClassifier().fit(X, [0, 1]).predict(X).tolist() == [0, 1]


@pytest.mark.parametrize(("scale", "shift"), [(1e-30, 0), (1e30, 0), (1, 1e9)])
def test_the_units_of_the_target_do_not_matter(scale, shift):
    X, y = numeric(0)
    plain, moved = (CARTRegressor(max_depth=4).fit(X, each) for each in (y, y * scale + shift))
    np.testing.assert_array_equal(plain.tree_.threshold, moved.tree_.threshold)


@pytest.mark.parametrize(
    ("module", "constant", "value"), [(segments, "CHUNK", 50), (growth, "_SORTING_COST", 0)]
)
def test_the_kernels_tuning_changes_no_tree(mixed, monkeypatch, module, constant, value):
    X, amount = mixed(0)
    y = np.digitize(amount, [-1, 1])
    expected = CARTClassifier().fit(X, y).draw()
    monkeypatch.setattr(module, constant, value)
    assert CARTClassifier().fit(X, y).draw() == expected


def test_a_tree_deeper_than_pythons_stack(tmp_path):
    X, y = np.arange(1200)[:, None], np.arange(1200) % 2
    model = CARTClassifier(ccp_alpha=1e-9).fit(X, y)
    assert model.get_depth() == 1199
    assert len(model.draw().splitlines()) == 2399
    save_model(model, tmp_path / "deep.json")
    assert load_model(tmp_path / "deep.json").score(X, y) == 1


def test_a_tree_that_would_fill_the_memory_is_refused(monkeypatch):
    monkeypatch.setattr(tree, "MAX_MEMORY", 1000)
    with pytest.raises(GuessWhoError, match="nodes or more, which passes the limit"):
        CARTClassifier().fit(*numeric(2))
