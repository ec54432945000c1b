"""Saving and loading fitted models as JSON. docs/reference/file-formats.md describes the format.

Trees are stored as flat lists, so that no tree is too deep for a JSON parser. Loading trusts
nothing in a file until it has been checked: each check raises `ValueError` to say what is damaged.
"""

import json
import math
from collections.abc import Collection, Mapping, Sequence
from itertools import chain
from os import PathLike
from pathlib import Path
from types import NoneType
from typing import Any

import numpy as np

from guesswho.errors import FileError, GuessWhoError
from guesswho.files import write_atomically
from guesswho.learn.arrays import Array
from guesswho.learn.c45 import C45Classifier
from guesswho.learn.cart import CARTClassifier, CARTRegressor
from guesswho.learn.data.dataset import MAX_TARGET, MAX_TOTAL_WEIGHT, Feature
from guesswho.learn.estimator import Classifier, Estimator, SingleTree
from guesswho.learn.forest import ForestClassifier, ForestRegressor
from guesswho.learn.id3 import ID3Classifier
from guesswho.learn.parameters import file_path
from guesswho.learn.tree import NONE, Tree
from guesswho.stored import Format, field, require

FORMAT = Format(
    noun="guesswho model",
    tag="guesswho model",
    version=2,
    max_bytes=500_000_000,
    advice="Make one with guesswho learn --save.",
)

# Version 2 of the format adds these parameters. A model that leaves them at these defaults is saved
# without them, as version 1.
NEW_PARAMETERS = {"class_weight": None, "max_leaf_nodes": None, "min_weight_fraction_leaf": 0}

KINDS: dict[str, type[Estimator]] = {
    "ID3Classifier": ID3Classifier,
    "C45Classifier": C45Classifier,
    "CARTClassifier": CARTClassifier,
    "CARTRegressor": CARTRegressor,
    "ForestClassifier": ForestClassifier,
    "ForestRegressor": ForestRegressor,
}


def save_model(model: Estimator, path: str | PathLike[str]) -> None:
    """Write a fitted model to a JSON file. If that fails, any existing file is left as it was.

    Args:
        model: One of this package's estimators, after `fit`.
        path: The path of the file, not an open file.

    >>> save_model(CARTClassifier().fit([[1], [8]], ["low", "high"]), "model.json")
    """
    kind = type(model).__name__
    if KINDS.get(kind) is not type(model):
        raise GuessWhoError(f"Only guesswho's own models can be saved, and {kind} is not one.")
    path = file_path(path, "model.json")
    trees, size = [], 0
    for tree in model.trees:
        trees.append(f"{{\n{_json_lines(_tree_data(tree), '    ')}\n  }}")
        size += len(trees[-1]) + 2
        _check_size(size, path)
    parameters = {
        name: _json_value(value)
        for name, value in model.get_params().items()
        if name not in NEW_PARAMETERS or value != NEW_PARAMETERS[name]
    }
    header = {
        "format": FORMAT.tag,
        "version": 2 if parameters.keys() & NEW_PARAMETERS else 1,
        "model": kind,
        "parameters": parameters,
        "classes": _labels(model),
        "target": getattr(model, "target_name_", None),
        "match_by_name": hasattr(model, "feature_names_in_"),
        "features": [feature._asdict() for feature in model.features_],
    }
    text = f'{{\n{_json_lines(header, "  ")},\n  "trees": [{", ".join(trees)}]\n}}\n'
    _check_size(len(text), path)
    write_atomically(Path(path), text)


def is_model(path: Path) -> bool:
    """Return whether a file looks like a saved model, judging by its first 100 bytes."""
    try:
        with path.open("rb") as file:
            return json.dumps(FORMAT.tag).encode() in file.read(100)
    except OSError:
        return False


def _json_lines(data: Mapping[str, object], indent: str) -> str:
    """Format the members of a JSON object one to a line, however long their values are."""
    return ",\n".join(
        f'{indent}"{key}": {json.dumps(value, allow_nan=False, separators=(",", ":"))}'
        for key, value in data.items()
    )


def _check_size(size: int, path: str | PathLike[str]) -> None:
    """Raise an error if a model file of `size` bytes would be too large to be loaded again."""
    if size > FORMAT.max_bytes:
        problem = f"the model would pass the limit of {FORMAT.max_bytes:,} bytes."
        raise FileError(path, f"{problem} Use fewer trees, larger leaves or a depth limit.")


def _tree_data(tree: Tree) -> dict[str, object]:
    """Return a tree's arrays as lists that can be written as JSON."""
    return {
        "parent": tree.parent.tolist(),
        "feature": tree.feature.tolist(),
        "threshold": [None if math.isnan(each) else each for each in tree.threshold.tolist()],
        "routes": tree.routes.tolist(),
        "takes_gaps": np.flatnonzero(tree.takes_gaps).tolist(),
        "shares_gaps": tree.shares_gaps,
        "weight": tree.weight.tolist(),
        "impurity": tree.impurity.tolist(),
        "value": tree.value.tolist(),
    }


def _labels(model: Estimator) -> list[Any] | None:
    """Return a classifier's class labels as plain text or numbers, or None for a regressor."""
    if not isinstance(model, Classifier):
        return None
    labels = [each.item() if isinstance(each, np.generic) else each for each in model.classes_]
    for label in labels:
        if not isinstance(label, str | int | float):
            raise GuessWhoError(f"To be saved, classes must be text or numbers, not {label!r}.")
    return labels


def _json_value(parameter: object) -> object:
    """Convert an estimator's parameter to a value that JSON can hold.

    Anything that it cannot hold, such as a random generator, matters only for fitting and becomes
    None.
    """
    if isinstance(parameter, np.generic):
        parameter = parameter.item()
    if isinstance(parameter, float):
        return parameter if math.isfinite(parameter) else None
    if isinstance(parameter, str | int):
        return parameter
    # It is saved as pairs, because JSON would turn its keys into text.
    if isinstance(parameter, Mapping):
        parameter = list(parameter.items())
    return [_json_value(each) for each in parameter] if isinstance(parameter, Collection) else None


def load_model(path: str | PathLike[str]) -> Estimator:
    """Return the fitted model in a JSON file written by `save_model` or `guesswho learn --save`.

    Args:
        path: The path of the file, not an open file.

    >>> save_model(CARTClassifier().fit([[1], [8]], ["low", "high"]), "model.json")
    >>> load_model("model.json").predict([[2]]).tolist()
    ['low']
    """
    return FORMAT.load(file_path(path, "model.json"), _model)


def _model(data: dict[str, Any]) -> Estimator:
    """Build a fitted estimator from the JSON object of a model file, validating every part."""
    kind, parameters = field(data, "model", str), field(data, "parameters", dict)
    require(kind in KINDS, "it is of no known kind")
    model = KINDS[kind]()
    known = parameters.keys() <= model.get_params().keys()
    require(known, f"its parameters are not those of a {kind}")
    require(parameters.get("voting", "soft") in ("soft", "hard"), "its voting is unknown")
    if isinstance(parameters.get("class_weight"), list):
        parameters["class_weight"] = _class_weights(parameters)
    model.set_params(**parameters)

    features = tuple(map(_feature, _list(data, "features", [dict])))
    require(features and _are_distinct([each.name for each in features]), "its features clash")
    class_count = 0
    if isinstance(model, Classifier):
        model.classes_ = _classes(data)
        class_count = len(model.classes_)

    trees = []
    for number, tree in enumerate(_list(data, "trees", [dict]), 1):
        try:
            trees.append(_tree(tree, features, class_count))
        except ValueError as damage:
            raise ValueError(f"in tree {number}, {damage}") from None
    require(trees, "it has no trees")
    require(len(trees) == 1 or not isinstance(model, SingleTree), "it has too many trees")
    model.set_fitted(trees, features, field(data, "match_by_name", bool))
    model.target_name_ = None if data.get("target") is None else field(data, "target", str)
    return model


def _class_weights(parameters: dict[str, Any]) -> dict[Any, Any]:
    """Rebuild the `class_weight` dict from the list of (label, weight) pairs in a model file."""
    pairs = _list(parameters, "class_weight", [list])
    are_pairs = all(len(each) == 2 and not isinstance(each[0], list | dict) for each in pairs)
    require(are_pairs, "'class_weight' holds the wrong things")
    return dict(pairs)


def _feature(data: dict[str, Any]) -> Feature:
    """Build and validate one feature's description from its JSON object in a model file."""
    name, has_gaps = field(data, "name", str), field(data, "has_gaps", bool)
    if data.get("categories", ()) is None:
        return Feature(name, None, has_gaps)
    categories = _list(data, "categories", [str])
    require(_are_distinct(categories), f"{name!r} has a category twice")
    return Feature(name, tuple(categories), has_gaps)


def _classes(data: dict[str, Any]) -> Array:
    """Read and validate the class labels in a model file's JSON object."""
    labels = _list(data, "classes", [str, int, float, bool])
    require(len(set(map(type, labels))) == 1, "its classes are missing, or of mixed types")
    require(_are_distinct(labels), "a class is repeated")
    require(all(map(math.isfinite, (x for x in labels if type(x) is float))), "a class is NaN")
    return np.array(labels, object if isinstance(labels[0], str) else None)


def _tree(data: dict[str, Any], features: Sequence[Feature], class_count: int) -> Tree:
    """Build and validate one tree from its JSON object. `class_count` is 0 for regression."""
    parent = _numbers(data, "parent", int)
    missing_children = _numbers(data, "takes_gaps", int)
    require(np.all((missing_children > 0) & (missing_children < len(parent))), "gaps go to no node")
    tree = Tree(
        parent=parent,
        feature=_numbers(data, "feature", int),
        threshold=_numbers(data, "threshold", float, NoneType),
        takes_gaps=np.isin(np.arange(len(parent)), missing_children),
        weight=_numbers(data, "weight", float),
        impurity=_numbers(data, "impurity", float),
        value=_rows(data, "value", float, class_count or 1),
        routes=_rows(data, "routes", int, 2),
        shares_gaps=field(data, "shares_gaps", bool),
    )
    _check_shape(tree, len(features))
    _check_tests(tree, features)
    _check_statistics(tree, class_count)
    return tree


def _check_shape(tree: Tree, feature_count: int) -> None:
    """Check that a loaded tree's arrays are equally long and form a breadth-first tree."""
    for name in ("feature", "threshold", "weight", "impurity", "value"):
        require(len(getattr(tree, name)) == len(tree), f"{name!r} is not as long as 'parent'")
    require(len(tree) and tree.parent[0] == NONE, "there is no root")
    # With every parent before its children, there can be no loop.
    parents = tree.parent[1:]
    in_order = np.all((parents >= 0) & (parents < np.arange(1, len(tree))))
    require(in_order and np.all(np.diff(parents) >= 0), "the nodes are out of order")
    known = (tree.feature >= NONE) & (tree.feature < feature_count)
    require(np.all(known), "a node tests an unknown feature")
    require(np.all((tree.feature == NONE) == (tree.child_count == 0)), "a test or branch is lost")


def _check_tests(tree: Tree, features: Sequence[Feature]) -> None:
    """Check that a loaded tree's splits suit their features, and every branch is reachable."""
    # Each list has an extra entry at its end, which is indexed by NONE (−1), the feature of a leaf.
    by_number = np.array([*(each.categories is None for each in features), False])[tree.feature]
    choices = np.array([*(len(each.categories or ()) for each in features), 0])[tree.feature]
    require(np.all(by_number != np.isnan(tree.threshold)), "a threshold is lost or misplaced")
    require(np.all(tree.child_count[by_number] == 2), "a threshold has not two branches")

    children, categories = tree.routes.T
    require(np.all((children > 0) & (children < len(tree))), "a category leads to no node")
    internal_nodes = tree.parent[children]
    require(
        np.all((categories >= 0) & (categories < choices[internal_nodes])), "a category is unknown"
    )
    require(
        _are_distinct((internal_nodes << 32 | categories).tolist()), "a category leads two ways"
    )
    require(_are_distinct(tree.parent[tree.takes_gaps].tolist()), "gaps go two ways")
    reached = by_number[tree.parent] | tree.takes_gaps
    reached[children] = True
    require(np.all(reached[1:]), "nothing leads to one of the branches")


def _check_statistics(tree: Tree, class_count: int) -> None:
    """Check that a loaded tree's weights, impurities and values are in range and add up."""
    internal_nodes, weight = tree.feature != NONE, tree.weight
    require(np.all((weight >= 0) & (weight <= MAX_TOTAL_WEIGHT)), "a weight is out of range")
    below = np.bincount(tree.parent[1:], weight[1:], len(tree))[internal_nodes]
    require(np.all(weight[internal_nodes] > 0), "a test has no rows")
    require(np.allclose(below, weight[internal_nodes], 1e-3, 1e-3), "the weights do not add up")
    require(np.all(np.abs(tree.impurity) < 1e250), "an impurity is out of range")
    require(np.all(np.abs(tree.value) <= 2 * MAX_TARGET), "a value is out of range")
    if class_count:
        adds_up = np.allclose(tree.value.sum(axis=1), 1)
        require(adds_up and np.all(tree.value >= 0), "the class shares do not add up to 1")


def _list(data: dict[str, Any], key: str, types: Collection[type]) -> list[Any]:
    """Return the list under a JSON key, after checking that its items have the given types."""
    items = field(data, key, list)
    require(set(map(type, items)).issubset(types), f"{key!r} holds the wrong things")
    return items


def _numbers(data: dict[str, Any], key: str, kind: type, *other_types: type) -> Array:
    """Return the list of numbers under a JSON key as an array of `kind`, refusing any too large."""
    try:
        numbers: Array = np.array(_list(data, key, [int, kind, *other_types]), kind)
    except OverflowError:
        raise ValueError(f"a number in {key!r} is too large") from None
    require(not np.isinf(numbers).any(), f"a number in {key!r} is too large")
    return numbers


def _rows(data: dict[str, Any], key: str, kind: type, width: int) -> Array:
    """Return the list of lists under a JSON key as a matrix, which must have `width` columns."""
    rows = _list(data, key, [list])
    require(set(map(len, rows)) <= {width}, f"a row of {key!r} has the wrong length")
    return _numbers({key: list(chain.from_iterable(rows))}, key, kind).reshape(-1, width)


def _are_distinct(items: Sequence[object]) -> bool:
    return len(set(items)) == len(items)
