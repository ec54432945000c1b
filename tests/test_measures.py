from collections import Counter

import numpy as np
import pandas as pd
import pytest

from guesswho import GuessWhoError, entropy, gini, information_gain

LABELS = [True, False, True, True, False, True, True, True]
COLUMNS = {
    "list": LABELS,
    "mixed with numbers": [True, 0, 1],
    "dict": dict(enumerate(LABELS)),
    "array": np.array(LABELS),
    "array of objects": np.array(LABELS, dtype=object),
    "series": pd.Series(LABELS),
    "nullable series": pd.Series(LABELS, dtype="boolean"),
    "categorical series": pd.Series(LABELS, dtype="category"),
}


@pytest.mark.parametrize("column", COLUMNS.values(), ids=COLUMNS)
def test_booleans_are_labels_and_not_counts(column):
    for measure in (entropy, gini, lambda labels: information_gain([labels, labels])):
        with pytest.raises(GuessWhoError, match="Counter"):
            measure(column)


def test_a_table_of_booleans_is_not_a_split():
    frame = pd.DataFrame({"hat": LABELS, "bald": LABELS[::-1]})
    for table in (frame, frame.to_numpy(), frame.to_dict("list")):
        with pytest.raises(GuessWhoError, match="Counter"):
            information_gain(table)


def test_counts_of_boolean_labels_are_accepted():
    column = pd.Series(LABELS)
    for counts in (Counter(LABELS), column.value_counts(), np.bincount(LABELS)):
        assert entropy(counts) == pytest.approx(0.811278)
        assert gini(counts) == 0.375
    assert information_gain(pd.crosstab(column, column)) == pytest.approx(0.811278)
    assert information_gain([Counter([True, True]), Counter([False, False])]) == 1
