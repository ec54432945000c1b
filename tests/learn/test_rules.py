import re

import numpy as np
import pandas as pd
import pytest

from guesswho.learn import C45Classifier, CARTClassifier, CARTRegressor, ID3Classifier


def holds(condition, row):
    """Evaluate one printed condition on a row, using nothing but its text."""
    if " OR " in condition:
        return any(holds(each, row) for each in condition[1:-1].split(" OR "))
    value = row[next(word for word in condition.split() if word in row)]
    if pd.isna(value) or condition.endswith(" is missing"):
        return pd.isna(value) and condition.endswith(" is missing")
    if isinstance(value, str):
        return value in re.findall(r"\w+", condition)
    return condition.endswith("any number") or eval(condition.replace("≤", "<="), dict(row))


@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize("model", [CARTClassifier(), CARTRegressor(), C45Classifier()], ids=repr)
def test_a_new_row_meets_one_rule_which_predicts_as_the_tree_does(model, mixed):
    (X, amount), (new, _) = mixed(5, 80), mixed(6, 80)
    model.fit(X, amount if isinstance(model, CARTRegressor) else np.digitize(amount, [-1, 1]))
    new = new.dropna() if isinstance(model, C45Classifier) else new
    rules = re.findall(r"^IF (.*) THEN (\S+) \(", model.draw("rules"), re.MULTILINE)
    assert len(rules) == model.get_n_leaves() > 3
    for row, prediction in zip(new.to_dict("records"), model.predict(new), strict=True):
        [outcome] = [
            then for tests, then in rules if all(holds(c, row) for c in tests.split(" AND "))
        ]
        assert float(outcome) == pytest.approx(prediction, rel=1e-6)


def test_tests_of_one_feature_are_merged():
    rules = CARTClassifier().fit([[1], [3], [5]], list("aba")).draw("rules")
    assert "IF 2 < x0 ≤ 4 THEN b (1 row)" in rules.splitlines()


def test_a_lone_leaf_is_one_rule():
    rules = ID3Classifier().fit([["p"], ["p"], ["p"]], list("aab")).draw("rules")
    assert rules == "IF (any row) THEN a (3 rows, 1 wrong)"


def test_levels_shorten_the_rules(weather):
    assert ID3Classifier().fit(weather, "play").draw("rules", levels=1).splitlines()[:2] == [
        "IF outlook = sunny THEN play = no (5 rows, 2 wrong; stands for 2 longer rules)",
        "IF outlook = overcast THEN play = yes (4 rows)",
    ]
