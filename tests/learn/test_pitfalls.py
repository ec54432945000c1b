"""Data that is learned as given, but may not be meant so, gets a warning that names the cure."""

import io
import warnings

import numpy as np
import pandas as pd
import pytest
from sklearn.datasets import load_wine

from guesswho.learn import C45Classifier, CARTClassifier

ROWS = np.arange(60)
OTHER = {"age": ROWS % 7}


def doubts(X, **parameters):
    with warnings.catch_warnings(record=True, action="always") as caught:
        C45Classifier(**parameters).fit(X, np.arange(len(X)) % 2)
    assert all(each.filename == __file__ for each in caught)
    return " ".join(str(each.message) for each in caught)


def test_question_marks_from_pandas_and_the_cure_that_is_named():
    text = "wage,pension\n2.5,?\n?,none\n4,full\n3,none\n"
    assert "'?' is taken as a label in 'wage' and 'pension'" in doubts(
        pd.read_csv(io.StringIO(text))
    )
    assert not doubts(pd.read_csv(io.StringIO(text), na_values="?"))


@pytest.mark.parametrize(
    ("cells", "warning"),
    [(["1", "2", "3", "-"], "because of '-'"), (["1.5", "2", "3", "4"], "are text")],
)
def test_numbers_as_text_unless_they_are_declared_to_be_labels(cells, warning):
    frame = pd.DataFrame({"dose": cells})
    assert warning in doubts(frame)
    assert not doubts(frame, categorical_features=["dose"])
    assert not doubts(frame.astype("category"))


@pytest.mark.parametrize(
    ("name", "cells", "how_often"),
    [
        ("Ticket", [f"T{row % 48}" for row in ROWS], "nearly every"),
        ("Name", [f"N{row}" for row in ROWS], "every"),
        ("row", np.random.default_rng(0).permutation(80)[:60], "every"),
        ("PassengerId", ROWS**3, "every"),
    ],
)
def test_a_column_like_an_id(name, cells, how_often):
    assert f"'{name}' differs in {how_often} row" in doubts(pd.DataFrame({name: cells, **OTHER}))


def test_real_features_get_no_warning():
    assert not doubts(load_wine(as_frame=True).data)
    grades = np.resize(["A", "A+", "A-", "C", "C++"], 60)
    towns = [f"town {row % 12}" for row in ROWS]
    assert not doubts(pd.DataFrame({"paid": ROWS**3, "town": towns, "grade": grades}))
    assert not doubts(np.column_stack([ROWS, ROWS]))


@pytest.mark.parametrize("slip", ["sunny.", "SUNNY", "sunny ", "\uff53unny"])
def test_two_spellings_of_one_label(slip):
    assert f"{slip!r} and 'sunny' are kept apart" in doubts([[slip], ["sunny"], ["rain"]])


@pytest.mark.parametrize("method", ["predict", "predict_proba", "apply"])
def test_an_unseen_category(method):
    model = CARTClassifier().fit([["sunny"], ["rain"]], ["no", "yes"])
    with pytest.warns(UserWarning, match="never saw 'suny'") as caught:
        getattr(model, method)([["suny"]])
    assert caught[0].filename == __file__
