import pickle
import subprocess
import sys

import numpy as np
import pandas as pd
import pytest
from sklearn import config_context
from sklearn.base import clone, is_classifier
from sklearn.datasets import load_iris
from sklearn.exceptions import NotFittedError
from sklearn.model_selection import GridSearchCV, cross_val_score
from sklearn.pipeline import Pipeline
from sklearn.preprocessing import FunctionTransformer, StandardScaler
from sklearn.utils.estimator_checks import check_estimator

from guesswho import GuessWhoError
from guesswho.learn import (
    C45Classifier,
    CARTClassifier,
    CARTRegressor,
    ForestClassifier,
    ForestRegressor,
    ID3Classifier,
    read_table,
)
from guesswho.learn.multiway import run

CLASSIFIERS = [
    ID3Classifier(),
    C45Classifier(),
    CARTClassifier(),
    ForestClassifier(15, random_state=0),
]
REGRESSORS = [CARTRegressor(), ForestRegressor(15, random_state=0)]

# A forest draws its rows by weight, so scikit-learn's own fails these too.
ABOUT_EXACT_WEIGHTS = {
    "check_sample_weight_equivalence_on_dense_data",
    "check_sample_weight_equivalence_on_sparse_data",
}


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize(
    "model",
    [C45Classifier(), CARTClassifier(), CARTRegressor(), ForestClassifier(3), ForestRegressor(3)],
    ids=repr,
)
def test_scikit_learns_own_checks(model):
    results = check_estimator(model, on_fail=None)
    assert len(results) > 50
    failed = {each["check_name"] for each in results if each["status"] == "failed"}
    assert failed <= (ABOUT_EXACT_WEIGHTS if hasattr(model, "bootstrap") else set())


@pytest.mark.parametrize("model", CLASSIFIERS[1:], ids=repr)
def test_a_pipeline_with_metadata_routing(model):
    X, y = load_iris(return_X_y=True)
    with config_context(enable_metadata_routing=True):
        pipeline = Pipeline([("scale", StandardScaler()), ("tree", clone(model))])
        assert pipeline.fit(X, y).score(X, y) > 0.95
        assert cross_val_score(pipeline, X, y, cv=2, error_score="raise").mean() > 0.9


def test_weights_are_routed_on_request():
    X, y = load_iris(return_X_y=True)
    with config_context(enable_metadata_routing=True):
        with pytest.raises(ValueError, match="set_fit_request"):
            Pipeline([("tree", CARTClassifier())]).fit(X, y, sample_weight=y > 0)
        tree = CARTClassifier().set_fit_request(sample_weight=True)
        pipeline = clone(Pipeline([("tree", tree.set_score_request(sample_weight=True))]))
        assert set(pipeline.fit(X, y, sample_weight=y > 0).predict(X)) == {1, 2}
        assert pipeline.score(X, y, sample_weight=y > 0) == 1


def test_the_error_of_an_unfitted_model_is_ours_and_scikit_learns():
    with pytest.raises(NotFittedError) as caught:
        ForestClassifier().predict([[1]])
    sent_from_a_worker = pickle.loads(pickle.dumps(caught.value))
    assert isinstance(sent_from_a_worker, GuessWhoError)
    assert isinstance(sent_from_a_worker, NotFittedError)


@pytest.mark.filterwarnings("ignore:.*never saw")
@pytest.mark.parametrize("model", CLASSIFIERS + REGRESSORS, ids=repr)
def test_in_a_pipeline_in_a_grid_search_on_text(model, lenses):
    X, labels = lenses
    y = np.array(labels) if model in CLASSIFIERS else (np.array(labels) == "none") * 1.5
    assert is_classifier(model) == (model in CLASSIFIERS)
    pipeline = Pipeline([("pass", FunctionTransformer()), ("tree", model)])
    search = GridSearchCV(pipeline, {"tree__max_depth": [1, 3]}, cv=2, error_score="raise")
    assert search.fit(X, y).score(X, y) > 0.55
    assert pickle.loads(pickle.dumps(search)).predict(X).tolist() == search.predict(X).tolist()


@pytest.mark.parametrize("model", CLASSIFIERS[1:], ids=repr)
def test_cross_val_score_with_probabilities(model):
    pipeline = Pipeline([("scale", StandardScaler()), ("tree", model)])
    scores = cross_val_score(pipeline, *load_iris(return_X_y=True), scoring="roc_auc_ovr", cv=3)
    assert scores.mean() > 0.93


@pytest.mark.parametrize("model", CLASSIFIERS, ids=repr)
def test_tables_frames_arrays_and_lists_are_alike(model, weather, days):
    X, y = days
    expected = clone(model).fit(weather, "play").predict_proba(weather)
    for same in (X, X.astype("category"), X.to_numpy(), X.to_numpy(str), X.to_numpy().tolist()):
        assert np.array_equal(clone(model).fit(same, y).predict_proba(same), expected)


def test_columns_are_matched_by_name(days):
    X, y = days
    model = C45Classifier().fit(X, y)
    shuffled = X[X.columns[::-1]].rename(columns=str.upper).assign(extra=1)
    assert model.predict(shuffled).tolist() == y.tolist()
    with pytest.raises(GuessWhoError, match=r"no column called 'windy'.*'wind' be renamed"):
        model.predict(X.rename(columns={"windy": "wind"}))
    with pytest.raises(GuessWhoError, match="3 features, but C45Classifier is expecting 4"):
        model.predict([["a", "b", "c"]])


@pytest.mark.parametrize("labels", [[3, -1], [True, False], ["007", "7"], [2.0, 5.0]])
def test_labels_come_back_as_they_were_given(labels):
    predicted = CARTClassifier().fit([[0], [1]], labels).predict([[0], [1]]).tolist()
    assert list(map(repr, predicted)) == list(map(repr, labels))


def test_pandas_gaps():
    X = pd.DataFrame(
        {"n": pd.array([1, None, 3, 4], "Int64"), "t": pd.array(["a", "b", None, "a"])}
    )
    model = CARTClassifier().fit(X, list("wxyz"))
    assert model.features_ == (("n", None, True), ("t", ("a", "b"), True))
    assert model.score(X, list("wxyz")) == 1


def test_a_tables_zeros_and_ones_are_numbers(tmp_path):
    (tmp_path / "t.csv").write_text("bit,word,empty,kind\n0,yes,,a\n1,no,,b\nNA,unknown,,b\n")
    model = CARTClassifier().fit(read_table(tmp_path / "t.csv"), "kind")
    assert [each.categories for each in model.features_] == [None, ("yes", "no", "unknown"), ()]


@pytest.mark.parametrize("model", CLASSIFIERS, ids=repr)
@pytest.mark.parametrize("X", [[["a"]], [["a"]] * 5, [[None]] * 5])
def test_with_nothing_to_split_the_majority_answers(model, X):
    y = ["yes", "yes", "yes", "yes", "no"][: len(X)]
    assert clone(model).fit(X, y).predict([[None]]).tolist() == ["yes"]


@pytest.mark.parametrize(
    ("model", "X", "y", "message"),
    [
        (CARTClassifier(), [[1], [2]], [1], "X has 2 rows, but y has 1"),
        (CARTClassifier(), [1, 2], [1, 2], "Reshape your data"),
        (CARTClassifier(), [[1], [2, 3]], [1, 2], "equal length"),
        (CARTClassifier(), [[1], [np.inf]], [1, 2], "'x0' must hold finite numbers.*row 2"),
        (CARTClassifier(), [[1], [2]], ["a", None], "target is missing in row 2"),
        (CARTClassifier(), [[1], [2]], [0.5, 1], "use CARTRegressor"),
        (CARTClassifier(), [[1], [2]], ["a", 1], "mix text"),
        (CARTClassifier(), np.empty((0, 2)), [], "from 1 to 10,000,000 rows"),
        (CARTClassifier(), np.zeros((2001, 1)), range(2001), "limit is 2,000"),
        (CARTRegressor(), [[1], [2]], [1, "many"], "'many' in row 2"),
        (CARTRegressor(), [[1], [2]], [1, 1e200], "beyond the limit"),
    ],
)
def test_bad_data_is_named(model, X, y, message):
    with pytest.raises(GuessWhoError, match=message):
        model.fit(X, y)


@pytest.mark.parametrize(
    ("kind", "name", "value"),
    [
        (ID3Classifier, "max_depth", 0),
        (C45Classifier, "confidence", 0.9),
        (C45Classifier, "min_samples_leaf", 0.5),
        (CARTClassifier, "criterion", "squared_error"),
        (CARTClassifier, "ccp_alpha", float("nan")),
        (CARTClassifier, "categorical_features", "windy"),
        (CARTClassifier, "class_weight", "balanced_subsample"),
        (CARTClassifier, "max_leaf_nodes", 1),
        (CARTRegressor, "min_weight_fraction_leaf", 0.6),
        (ForestClassifier, "class_weight", [1, 2]),
        (CARTRegressor, "max_features", "most"),
        (ForestClassifier, "n_estimators", 10**9),
        (ForestClassifier, "n_jobs", 0),
        (ForestClassifier, "voting", "loud"),
        (ForestRegressor, "max_samples", 3),
        (ForestRegressor, "random_state", -1),
    ],
)
def test_a_bad_parameter_is_stored_untouched_and_named_by_fit(kind, name, value):
    model = kind(**{name: value})
    assert model.get_params()[name] is value
    with pytest.raises(GuessWhoError, match=f"^{name} must be"):
        model.fit([["a"], ["b"]], [0, 1])


def test_misuse():
    with pytest.raises(GuessWhoError, match="not fitted yet"):
        CARTClassifier().predict([[1]])
    with pytest.raises(GuessWhoError, match="no parameter depth"):
        CARTClassifier().set_params(depth=1)


def test_only_numpy_is_needed():
    script = (
        "import sys; from guesswho.learn import ForestClassifier as Forest;"
        "Forest(2).fit([[0], [1]], [0, 1]).predict([[0]]);"
        "print({'sklearn', 'pandas', 'scipy', 'matplotlib', 'rich', 'click'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "set()\n"


def test_the_recursion_of_id3_and_c45_has_no_depth_limit():
    def count(depth):
        return 1 + (yield count(depth - 1)) if depth else 0

    assert run(count(20_000)) == 20_000
