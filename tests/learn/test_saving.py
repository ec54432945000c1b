import io
import json
import pickle
from copy import deepcopy
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from guesswho import GuessWhoError
from guesswho.learn import (
    C45Classifier,
    CARTClassifier,
    CARTRegressor,
    ForestClassifier,
    ForestRegressor,
    ID3Classifier,
    load_model,
    save_model,
    storage,
)
from guesswho.learn.report.plot import Plot

pytestmark = pytest.mark.filterwarnings("ignore:.*never saw")

VERSION_1 = Path(__file__).parent / "fixtures" / "model-v1.json"
VERSION_2 = VERSION_1.with_name("model-v2.json")
SMALL = storage.FORMAT._replace(max_bytes=500)
NEW_DAYS = pd.DataFrame(
    [["sunny", 70, 75, "true"], ["sunny", 70, 76, "true"], ["fog", None, 90, "false"]],
    columns=["outlook", "temperature", "humidity", "windy"],
)


@pytest.mark.parametrize(
    "model",
    [
        ID3Classifier(categorical_features=["size", np.int64(2)]),
        C45Classifier(),
        C45Classifier(prune=False),
        CARTClassifier(criterion="entropy", ccp_alpha=np.float32(0.01)),
        CARTClassifier(class_weight={0: 0.5, np.int64(2): 3}, max_leaf_nodes=6),
        CARTRegressor(),
        CARTRegressor(min_weight_fraction_leaf=0.1),
        ForestClassifier(3, class_weight="balanced_subsample"),
        ForestClassifier(5, voting="hard", max_depth=3, random_state=np.random.default_rng(0)),
        ForestRegressor(5, random_state=0),
    ],
    ids=lambda model: type(model).__name__,
)
@pytest.mark.parametrize("seed", range(3))
def test_a_loaded_model_answers_exactly_as_it_did(model, mixed, seed, tmp_path):
    X, amount = mixed(seed)
    classifies = hasattr(model, "predict_proba")
    save_model(model.fit(X, np.digitize(amount, [-1, 1]) if classifies else amount), tmp_path / "a")
    loaded = load_model(tmp_path / "a")
    new = mixed(9)[0].replace("red", "teal")
    for method in ["predict", "predict_proba"][: 1 + classifies]:
        assert np.array_equal(getattr(loaded, method)(new), getattr(model, method)(new))
    save_model(loaded, tmp_path / "b")
    assert (tmp_path / "a").read_bytes() == (tmp_path / "b").read_bytes()


@pytest.mark.parametrize("labels", [[3, -1], [True, False], ["007", "李雷"], [2.0, 5.0]])
def test_labels_keep_their_type(labels, tmp_path):
    save_model(CARTClassifier().fit([[0], [1]], labels), tmp_path / "m")
    predicted = load_model(tmp_path / "m").predict([[0], [1]]).tolist()
    assert list(map(repr, predicted)) == list(map(repr, labels))


def test_version_1_is_still_read():
    model = load_model(VERSION_1)
    assert model.predict(NEW_DAYS).tolist() == ["yes", "no", "yes"]
    assert model.predict_proba(NEW_DAYS)[2] == pytest.approx([5 / 14, 9 / 14])


def test_version_2_is_read_with_its_parameters():
    model = load_model(VERSION_2)
    assert (model.class_weight, model.max_leaf_nodes) == ({"no": 2.5}, 3)
    days = [["overcast", "hot", "high", "true"], ["sunny", "hot", "high", "true"]]
    assert model.predict(days).tolist() == ["yes", "no"]
    assert model.predict_proba(days)[1] == pytest.approx([10 / 11, 1 / 11])


def test_version_2_is_written_only_for_its_new_parameters(tmp_path):
    def saved(model):
        save_model(model.fit([[0], [1]], [0, 1], sample_weight=[1e-9, 2e-9]), tmp_path / "m")
        assert load_model(tmp_path / "m").get_params() == model.get_params()
        return json.loads((tmp_path / "m").read_text())

    plain = saved(CARTClassifier())
    assert plain["version"] == 1
    assert not plain["parameters"].keys() & storage.NEW_PARAMETERS
    assert saved(CARTClassifier(class_weight={1: 2}))["version"] == 2


def test_a_stored_threshold_is_kept_and_drawn_as_it_is_tested(tmp_path):
    save_model(CARTClassifier().fit([[0.1], [0.7]], ["a", "b"]), tmp_path / "m")
    as_released = (tmp_path / "m").read_text().replace("[0.4,", "[0.39999999999999997,")
    (tmp_path / "m").write_text(as_released)
    model = load_model(tmp_path / "m")
    assert model.predict([[0.4]]).tolist() == ["b"]
    assert "≤ 0.39999999999999997: a" in model.draw()
    assert "≤ 0.3999…" in model.draw("dot")


@pytest.mark.parametrize("release", ["1691273", "32d68a5"])
def test_estimators_pickled_by_a_release_predict_as_they_did(release, tmp_path):
    """Each fixture holds six fitted models, some rows, and what that release made of them."""
    pickled = pickle.loads(VERSION_1.with_name(f"estimators-{release}.pickle").read_bytes())
    rows = pickled["rows"]
    assert [type(model) for model, _ in pickled["models"]] == list(storage.KINDS.values())
    for model, expected in pickled["models"]:
        assert model.predict(rows).tolist() == expected["predict"]
        if "predict_proba" in expected:
            assert model.predict_proba(rows).tolist() == expected["predict_proba"]
        assert model.feature_importances_ == pytest.approx(expected["importances"])
        save_model(model, tmp_path / "m")
        assert load_model(tmp_path / "m").predict(rows).tolist() == expected["predict"]


@pytest.mark.parametrize("path", [None, 0, io.StringIO(), io.BytesIO(), ["model.json"]])
def test_what_is_not_a_path_is_refused_with_advice(path):
    model = load_model(VERSION_1)
    for use in (load_model, partial(save_model, model), Plot(None, "x", "y", "").save):
        with pytest.raises(GuessWhoError, match="path must be the name of a file, such as"):
            use(path)


def test_a_path_may_be_bytes(tmp_path):
    save_model(load_model(bytes(VERSION_1)), bytes(tmp_path / "m"))
    assert load_model(tmp_path / "m").predict(NEW_DAYS).tolist() == ["yes", "no", "yes"]


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"version": 1', '"version": 3', "version 3, and this guesswho reads up to 2"),
        ('"version": 1', '"version": true', "no version"),
        ("C45Classifier", "os.system", "no known kind"),
        ('"parent": [-1,0', '"parent": [-1,1', "tree 1, the nodes are out of order"),
        ('"feature": [0', '"feature": [9', "unknown feature"),
        ("75.0", "null", "threshold is lost"),
        ("75.0", "1e999", "too large"),
        ("[14.0", "[NaN", "weight is out of range"),
        ("[14.0", "[41.0", "do not add up"),
        ('["no","yes"]', '["no"]', "wrong length"),
        ("}]\n}", "", "cut short"),
    ],
)
def test_damage_is_named(old, new, message, tmp_path):
    text = VERSION_1.read_text()
    assert old in text
    (tmp_path / "m.json").write_text(text.replace(old, new))
    with pytest.raises(GuessWhoError, match=rf"m\.json(, line \d+)?: .*{message}"):
        load_model(tmp_path / "m.json")


@pytest.mark.parametrize(
    "content", [b"", b"{}", b"[1]", b"a,b\n1,2", b"\xff\xfe\x00", b"[" * 100_000, pickle.dumps(1)]
)
def test_other_files_are_not_models(content, tmp_path):
    (tmp_path / "m").write_bytes(content)
    with pytest.raises(GuessWhoError, match=r"(not a|no) guesswho model"):
        load_model(tmp_path / "m")


def places_in(data, path=()):
    if isinstance(data, dict | list):
        for key in data if isinstance(data, dict) else range(len(data)):
            yield (*path, key)
            yield from places_in(data[key], (*path, key))


SOUND = json.loads(VERSION_1.read_text())
ODD = [None, True, -2, -1, 0, 1, 2, 7, 0.5, 1e308, 10**30, float("nan"), "", "x", [], [[]], {}, ...]


@settings(max_examples=400)
@given(st.sampled_from(list(places_in(SOUND))), st.sampled_from(ODD))
def test_any_change_gives_a_working_model_or_our_own_error(tmp_path_factory, place, odd):
    data = holder = deepcopy(SOUND)
    for key in place[:-1]:
        holder = holder[key]
    if odd is ...:
        del holder[place[-1]]
    else:
        holder[place[-1]] = odd
    path = tmp_path_factory.getbasetemp() / "changed.json"
    path.write_text(json.dumps(data))
    try:
        model = load_model(path)
        shares = model.predict_proba(NEW_DAYS)
    except GuessWhoError:
        return
    assert shares.sum(axis=1) == pytest.approx(1, abs=0.01)
    assert len(model.draw().splitlines()) == len(model.tree_)


def test_a_refused_save_leaves_the_old_file(tmp_path, monkeypatch):
    path = tmp_path / "m.json"
    path.write_text("old")
    with pytest.raises(GuessWhoError, match="not fitted"):
        save_model(CARTClassifier(), path)
    with pytest.raises(GuessWhoError, match="classes must be text or numbers"):
        save_model(CARTClassifier().fit([[0]], [b"bytes"]), path)
    model = load_model(VERSION_1)
    monkeypatch.setattr(storage, "FORMAT", SMALL)
    with pytest.raises(GuessWhoError, match="limit of 500 bytes"):
        save_model(model, path)
    assert [each.read_text() for each in tmp_path.iterdir()] == ["old"]


def test_a_file_past_the_limit_is_not_read(monkeypatch):
    monkeypatch.setattr(storage, "FORMAT", SMALL)
    with pytest.raises(GuessWhoError, match="more than 500 bytes"):
        load_model(VERSION_1)
