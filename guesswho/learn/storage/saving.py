"""Writing a fitted model as JSON. Its trees are flat lists, so that no depth defeats a reader."""

import json
import math
from collections.abc import Collection, Mapping
from os import PathLike
from pathlib import Path
from typing import Any

import numpy as np

from guesswho.errors import FileError, GuessWhoError
from guesswho.files import write_atomically
from guesswho.learn.c45 import C45Classifier
from guesswho.learn.cart import CARTClassifier, CARTRegressor
from guesswho.learn.estimator import Classifier, Estimator
from guesswho.learn.forest import ForestClassifier, ForestRegressor
from guesswho.learn.id3 import ID3Classifier
from guesswho.learn.tree import Tree
from guesswho.stored import Format

FORMAT = Format(
    noun="guesswho model",
    tag="guesswho model",
    version=2,
    most_bytes=500_000_000,
    cure="Make one with guesswho learn --save.",
)

# Version 2 adds these. A model that leaves them alone is saved without them, as version 1.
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
    """Write a fitted model to a JSON file. The file is replaced whole, or not at all."""
    kind = type(model).__name__
    if KINDS.get(kind) is not type(model):
        raise GuessWhoError(f"Only guesswho's own models can be saved, and {kind} is not one.")
    trees, size = [], 0
    for tree in model.trees:
        trees.append(f"{{\n{_members(_tree_data(tree), '    ')}\n  }}")
        size += len(trees[-1]) + 2
        _check_size(size, path)
    parameters = {
        name: _plain(value)
        for name, value in model.get_params().items()
        if name not in NEW_PARAMETERS or value != NEW_PARAMETERS[name]
    }
    about = {
        "format": FORMAT.tag,
        "version": 2 if parameters.keys() & NEW_PARAMETERS else 1,
        "model": kind,
        "parameters": parameters,
        "classes": _labels(model),
        "target": getattr(model, "target_name_", None),
        "match_by_name": hasattr(model, "feature_names_in_"),
        "features": [feature._asdict() for feature in model.features_],
    }
    text = f'{{\n{_members(about, "  ")},\n  "trees": [{", ".join(trees)}]\n}}\n'
    _check_size(len(text), path)
    write_atomically(Path(path), text)


def is_model(path: Path) -> bool:
    """Whether a file begins as `save_model` begins one."""
    try:
        with path.open("rb") as file:
            return json.dumps(FORMAT.tag).encode() in file.read(100)
    except OSError:
        return False


def _members(data: Mapping[str, object], indent: str) -> str:
    """A line for each key: readable, without a line for every number."""
    return ",\n".join(
        f'{indent}"{key}": {json.dumps(value, allow_nan=False, separators=(",", ":"))}'
        for key, value in data.items()
    )


def _check_size(size: int, path: str | PathLike[str]) -> None:
    if size > FORMAT.most_bytes:
        problem = f"the model would pass the limit of {FORMAT.most_bytes:,} bytes."
        raise FileError(path, f"{problem} Use fewer trees, larger leaves or a depth limit.")


def _tree_data(tree: Tree) -> dict[str, object]:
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
    if not isinstance(model, Classifier):
        return None
    labels = [each.item() if isinstance(each, np.generic) else each for each in model.classes_]
    for label in labels:
        if not isinstance(label, str | int | float):
            raise GuessWhoError(f"To be saved, classes must be text or numbers, not {label!r}.")
    return labels


def _plain(parameter: object) -> object:
    """What JSON cannot hold, such as a random generator, matters only to fitting. It is null."""
    if isinstance(parameter, np.generic):
        parameter = parameter.item()
    if isinstance(parameter, float):
        return parameter if math.isfinite(parameter) else None
    if isinstance(parameter, str | int):
        return parameter
    if isinstance(parameter, Mapping):  # as pairs, since JSON's keys would all be text
        parameter = list(parameter.items())
    return [_plain(each) for each in parameter] if isinstance(parameter, Collection) else None
