import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn import model_selection
from sklearn.datasets import load_iris
from sklearn.metrics import confusion_matrix

from guesswho.learn import C45Classifier, CARTRegressor
from guesswho.learn.cross_validation import assign_folds
from guesswho.learn.data.columns import read_column, read_columns
from guesswho.learn.metrics import confusion


@given(st.lists(st.sampled_from("aaabbc"), min_size=5), st.integers(2, 5), st.integers(0, 9))
def test_rows_and_each_class_are_spread_evenly(labels, count, seed):
    folds = assign_folds(read_column(labels), count, seed, stratified=True)
    for members in (folds, *(folds[np.array(labels) == each] for each in "abc")):
        assert np.ptp(np.bincount(members, minlength=count)) <= 1


@pytest.mark.parametrize("model", [C45Classifier(), CARTRegressor(max_depth=3)], ids=repr)
def test_answers_are_those_of_scikit_learns_cross_validation(model):
    X, y = load_iris(return_X_y=True)
    target, data = read_column(y), model.encode_training(read_columns(X))
    folds = assign_folds(target, 4, seed=0, stratified=True)
    ours = model.cross_val_predict(data, target, folds, lambda fold: lambda share: None)
    same_folds = model_selection.PredefinedSplit(folds)
    assert ours == pytest.approx(model_selection.cross_val_predict(model, X, y, cv=same_folds))


def test_the_confusion_matrix_is_scikit_learns():
    truth, predicted = np.random.default_rng(0).integers(4, size=(2, 50))
    assert np.array_equal(
        confusion(truth, predicted, np.arange(4)), confusion_matrix(truth, predicted)
    )
