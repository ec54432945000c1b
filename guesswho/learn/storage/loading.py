"""Reading a saved model. Nothing in the file is trusted until it has been checked."""

import math
from collections.abc import Collection, Sequence
from itertools import chain
from os import PathLike
from types import NoneType
from typing import Any

import numpy as np

from guesswho.learn.arrays import Array
from guesswho.learn.data.dataset import Feature
from guesswho.learn.data.row_weights import MOST_WEIGHT
from guesswho.learn.data.targets import LARGEST_TARGET
from guesswho.learn.estimator import Classifier, Estimator, SingleTree
from guesswho.learn.storage.saving import FORMAT, KINDS
from guesswho.learn.tree import NONE, Tree
from guesswho.stored import field, require


def load_model(path: str | PathLike[str]) -> Estimator:
    """The fitted model that `save_model`, or `guesswho learn --save`, wrote to this file."""
    return FORMAT.load(path, _model)


def _model(data: dict[str, Any]) -> Estimator:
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
    pairs = _list(parameters, "class_weight", [list])
    are_pairs = all(len(each) == 2 and not isinstance(each[0], list | dict) for each in pairs)
    require(are_pairs, "'class_weight' holds the wrong things")
    return dict(pairs)


def _feature(data: dict[str, Any]) -> Feature:
    name, has_gaps = field(data, "name", str), field(data, "has_gaps", bool)
    if data.get("categories", ()) is None:
        return Feature(name, None, has_gaps)
    categories = _list(data, "categories", [str])
    require(_are_distinct(categories), f"{name!r} has a category twice")
    return Feature(name, tuple(categories), has_gaps)


def _classes(data: dict[str, Any]) -> Array:
    labels = _list(data, "classes", [str, int, float, bool])
    require(len(set(map(type, labels))) == 1, "its classes are missing, or of mixed types")
    require(_are_distinct(labels), "a class is repeated")
    require(all(map(math.isfinite, (x for x in labels if type(x) is float))), "a class is NaN")
    return np.array(labels, object if isinstance(labels[0], str) else None)


def _tree(data: dict[str, Any], features: Sequence[Feature], class_count: int) -> Tree:
    parent = _numbers(data, "parent", int)
    gap_takers = _numbers(data, "takes_gaps", int)
    require(np.all((gap_takers > 0) & (gap_takers < len(parent))), "gaps go to no node")
    tree = Tree(
        parent=parent,
        feature=_numbers(data, "feature", int),
        threshold=_numbers(data, "threshold", float, NoneType),
        takes_gaps=np.isin(np.arange(len(parent)), gap_takers),
        weight=_numbers(data, "weight", float),
        impurity=_numbers(data, "impurity", float),
        value=_rows(data, "value", float, class_count or 1),
        routes=_rows(data, "routes", int, 2),
        shares_gaps=field(data, "shares_gaps", bool),
    )
    _check_shape(tree, len(features))
    _check_tests(tree, features)
    _check_amounts(tree, class_count)
    return tree


def _check_shape(tree: Tree, feature_count: int) -> None:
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
    # Each list has one more entry, at its end, for NONE: the feature of a leaf.
    by_number = np.array([*(each.categories is None for each in features), False])[tree.feature]
    choices = np.array([*(len(each.categories or ()) for each in features), 0])[tree.feature]
    require(np.all(by_number != np.isnan(tree.threshold)), "a threshold is lost or misplaced")
    require(np.all(tree.child_count[by_number] == 2), "a threshold has not two branches")

    children, categories = tree.routes.T
    require(np.all((children > 0) & (children < len(tree))), "a category leads to no node")
    forks = tree.parent[children]
    require(np.all((categories >= 0) & (categories < choices[forks])), "a category is unknown")
    require(_are_distinct((forks << 32 | categories).tolist()), "a category leads two ways")
    require(_are_distinct(tree.parent[tree.takes_gaps].tolist()), "gaps go two ways")
    reached = by_number[tree.parent] | tree.takes_gaps
    reached[children] = True
    require(np.all(reached[1:]), "nothing leads to one of the branches")


def _check_amounts(tree: Tree, class_count: int) -> None:
    forks, weight = tree.feature != NONE, tree.weight
    require(np.all((weight >= 0) & (weight <= MOST_WEIGHT)), "a weight is out of range")
    below = np.bincount(tree.parent[1:], weight[1:], len(tree))[forks]
    require(np.all(weight[forks] > 0), "a test has no rows")
    require(np.allclose(below, weight[forks], 1e-3, 1e-3), "the weights do not add up")
    require(np.all(np.abs(tree.impurity) < 1e250), "an impurity is out of range")
    require(np.all(np.abs(tree.value) <= 2 * LARGEST_TARGET), "a value is out of range")
    if class_count:
        adds_up = np.allclose(tree.value.sum(axis=1), 1)
        require(adds_up and np.all(tree.value >= 0), "the class shares do not add up to 1")


def _list(data: dict[str, Any], key: str, types: Collection[type]) -> list[Any]:
    items = field(data, key, list)
    require(set(map(type, items)).issubset(types), f"{key!r} holds the wrong things")
    return items


def _numbers(data: dict[str, Any], key: str, kind: type, *other_types: type) -> Array:
    try:
        numbers: Array = np.array(_list(data, key, [int, kind, *other_types]), kind)
    except OverflowError:
        raise ValueError(f"a number in {key!r} is too large") from None
    require(not np.isinf(numbers).any(), f"a number in {key!r} is too large")
    return numbers


def _rows(data: dict[str, Any], key: str, kind: type, width: int) -> Array:
    rows = _list(data, key, [list])
    require(set(map(len, rows)) <= {width}, f"a row of {key!r} has the wrong length")
    return _numbers({key: list(chain.from_iterable(rows))}, key, kind).reshape(-1, width)


def _are_distinct(items: Sequence[object]) -> bool:
    return len(set(items)) == len(items)
