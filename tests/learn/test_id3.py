import math
from itertools import product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from guesswho import GuessWhoError
from guesswho.learn import ID3Classifier, multiway
from guesswho.textbook import id3 as textbook


def test_quinlans_tree(weather):
    assert ID3Classifier().fit(weather, "play").draw().splitlines() == [
        "outlook",
        "├─ sunny: humidity",
        "│  ├─ high: no (3)",
        "│  └─ normal: yes (2)",
        "├─ overcast: yes (4)",
        "└─ rain: windy",
        "   ├─ false: yes (3)",
        "   └─ true: no (2)",
    ]


def test_quinlans_gains_which_he_truncated(days, trace_of):
    trace = trace_of(ID3Classifier(), *days)
    assert trace.grown.impurity[0] == pytest.approx(0.940, abs=5e-4)
    assert [math.floor(each.gain * 1000) for each in trace.candidates[0]] == [246, 29, 151, 48]


def test_the_lectures_basket(fruit, trace_of):
    size, colour, label = fruit.columns
    trace = trace_of(ID3Classifier(), list(zip(size.cells, colour.cells, strict=True)), label)
    assert [each.gain for each in trace.candidates[0]] == pytest.approx(
        [0.00595, 0.98523], abs=5e-5
    )
    assert trace.grown.leaf_count == 2


def test_contact_lenses_as_weka_grows_them(lenses):
    model = ID3Classifier().fit(*lenses)
    assert model.draw().startswith("tears\n├─ reduced: none (12)\n└─ normal: astigmatism")
    assert (model.get_n_leaves(), model.score(*lenses)) == (9, 1)


def test_it_goes_on_where_no_feature_gains_alone():
    X, y = [[0, 0], [0, 1], [1, 0], [1, 1]], ["same", "differ", "differ", "same"]
    assert ID3Classifier().fit(X, y).predict(X).tolist() == y


def test_numbers_point_to_the_other_algorithms(measured_days):
    with pytest.raises(GuessWhoError, match=r"'temperature' and 'humidity'.*C4\.5, CART"):
        ID3Classifier().fit(*measured_days)
    model = ID3Classifier(categorical_features=["temperature", 2]).fit(*measured_days)
    assert model.score(*measured_days) == 1


@pytest.mark.filterwarnings("ignore:.*never saw")
def test_an_unseen_value_gets_the_majority_of_its_node(days):
    X, y = days
    new = X.iloc[[0, 0]].assign(outlook=["fog", "sunny"], humidity=["high", None])
    shares = ID3Classifier().fit(X, y).predict_proba(new)
    assert shares == pytest.approx(np.array([[5 / 14, 9 / 14], [3 / 5, 2 / 5]]))


def test_a_gap_in_training_is_one_more_value():
    model = ID3Classifier().fit([["x"], ["x"], [None]], ["a", "a", "b"])
    assert model.draw() == "x0\n├─ x: a (2)\n└─ (missing): b (1)"
    assert model.predict([[None], ["x"]]).tolist() == ["b", "a"]


def test_depth_limit(days):
    assert ID3Classifier(max_depth=1).fit(*days).get_n_leaves() == 3


def test_too_many_branches_are_refused(days, monkeypatch):
    monkeypatch.setattr(multiway, "MAX_BRANCHES", 4)
    with pytest.raises(GuessWhoError, match=r"limit of 4 branches.*'humidity'"):
        ID3Classifier().fit(*days)


@given(st.lists(st.tuples(*[st.sampled_from("abc")] * 4), min_size=1, max_size=25))
def test_each_feature_is_used_once_and_equal_rows_get_their_majority(rows):
    X, y = [row[:3] for row in rows], [row[3] for row in rows]
    model = ID3Classifier().fit(X, y)
    tree = model.tree_
    for node in range(len(tree)):
        tested = tree.feature[tree.parent[tree.path_to(node)]].tolist()
        assert len(set(tested)) == len(tested)
    for features, predicted in zip(X, model.predict(X), strict=True):
        labels = [row[3] for row in rows if row[:3] == features]
        assert labels.count(predicted) == max(map(labels.count, labels))


@pytest.mark.filterwarnings("ignore:.*never saw")
@pytest.mark.parametrize("seed", range(40))
def test_it_grows_the_textbooks_tree(seed):
    random = np.random.default_rng(seed)
    size = random.integers(1, 60)
    columns = [random.choice(list("abcd")[: random.integers(2, 5)], size) for _ in range(5)]
    rows = np.transpose(columns).tolist()
    model = ID3Classifier().fit([row[:4] for row in rows], [row[4] for row in rows])
    tree, expected = model.tree_, textbook.grow(rows, [0, 1, 2, 3])

    def compare(node, plain):
        assert tree.feature[node] == (-1 if plain.feature is None else plain.feature)
        children = {
            model.features_[plain.feature].categories[category]: child
            for child, category in tree.routes.tolist()
            if tree.parent[child] == node and tree.weight[child] > 0
        }
        assert children.keys() == plain.children.keys()
        for value, child in children.items():
            compare(child, plain.children[value])

    compare(0, expected)
    every_row = list(product("abcd", repeat=4))
    assert model.predict(every_row).tolist() == [textbook.predict(expected, r) for r in every_row]
