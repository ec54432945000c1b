"""A tree answers as it is drawn."""

import re
from decimal import Decimal
from itertools import pairwise

import numpy as np
import pytest

from guesswho.learn import C45Classifier, CARTClassifier, CARTRegressor, ForestRegressor, forest
from guesswho.learn.data.columns import read_columns
from guesswho.learn.tree import NONE


def walk(tree, row):
    node = 0
    while tree.feature[node] != NONE:
        [child] = tree.branch(np.array([node]), row[[tree.feature[node]]])
        if child == NONE:
            break
        node = child
    return node


@pytest.mark.parametrize("kind", [CARTClassifier, C45Classifier])
@pytest.mark.parametrize("columns", [["size", "noise"], ["size", "shade", "noise", "side"]])
@pytest.mark.parametrize("depth", [1, 2, 3, None])
def test_rows_end_where_a_plain_walk_takes_them(mixed, kind, columns, depth):
    X, amount = mixed(0, rows=300)
    model = kind(max_depth=depth).fit(X[columns], np.digitize(amount, [-1, 1]))
    for new in mixed(1)[0], mixed(2)[0].dropna():
        cells = model.encode_new(read_columns(new[columns])).cells
        assert model.tree_.final_nodes(cells).tolist() == [walk(model.tree_, row) for row in cells]


def test_a_forest_answers_alike_in_blocks_of_any_size(mixed, monkeypatch):
    X, amount = mixed(0)
    model = ForestRegressor(3).fit(X, amount)
    whole = model.predict(X)
    monkeypatch.setattr(forest, "_ROWS_AT_ONCE", 7)
    assert np.array_equal(model.predict(X), whole)


@pytest.mark.parametrize("exponent", [-300, -12, -3, -1, 0, 9, 20, 300])
def test_a_threshold_is_the_decimal_halfway_and_is_tested_as_drawn(exponent):
    whole = np.unique(np.random.default_rng(0).integers(-999, 999, 60)).tolist()
    values = [Decimal(each).scaleb(exponent) for each in whole]
    model = CARTRegressor().fit([[float(each)] for each in values], range(len(values)))
    drawn = sorted(map(Decimal, re.findall(r"≤ (\S+):", model.draw())))
    assert drawn == [(low + high) / 2 for low, high in pairwise(values)]
    assert model.predict([[float(each)] for each in drawn]).tolist() == list(range(len(drawn)))


def test_values_that_differ_in_their_last_digit_are_parted_as_drawn():
    model = CARTClassifier().fit([[0.3], [0.1 + 0.2], [0.3000000000000002]], list("abc"))
    first, second = sorted(map(float, re.findall(r"≤ (\S+):", model.draw())))
    assert first == 0.3 < 0.1 + 0.2 <= second < 0.3000000000000002
