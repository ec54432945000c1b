"""What scikit-learn asks of an estimator in its own types. Its modules are never loaded for it."""

import sys
from copy import deepcopy
from functools import cache
from importlib import import_module
from inspect import signature
from typing import Any, Self

import numpy as np

from guesswho.errors import GuessWhoError
from guesswho.learn.arrays import Ints
from guesswho.learn.kernel.best_first import forks_best_first
from guesswho.learn.tree import NONE, Tree


class NotFittedError(GuessWhoError, AttributeError):
    """A model was used before it had learned anything."""

    def __reduce__(self) -> tuple[Any, ...]:
        return not_fitted, self.args


def not_fitted(message: str) -> NotFittedError:
    """It is scikit-learn's error too, if a program could be waiting to catch that."""
    theirs = sys.modules.get("sklearn.exceptions")
    return (_also(theirs.NotFittedError) if theirs else NotFittedError)(message)


@cache
def _also(theirs: type) -> type[NotFittedError]:
    return type("NotFittedError", (NotFittedError, theirs), {})


def conversion_warning() -> type[Warning]:
    return getattr(sys.modules.get("sklearn.exceptions"), "DataConversionWarning", UserWarning)


def tags(classifies: bool) -> Any:
    utils = sys.modules["sklearn.utils"]  # only scikit-learn asks, so it is loaded
    return utils.Tags(
        estimator_type="classifier" if classifies else "regressor",
        target_tags=utils.TargetTags(required=True),
        classifier_tags=utils.ClassifierTags() if classifies else None,
        regressor_tags=None if classifies else utils.RegressorTags(),
        input_tags=utils.InputTags(allow_nan=True, string=True, sparse=True),
    )


class RoutesMetadata:
    """Tells a pipeline or a search whether to pass `sample_weight` on, when routing is enabled."""

    _metadata_request: Any  # under this name, `sklearn.clone` copies it

    def get_metadata_routing(self) -> Any:
        if hasattr(self, "_metadata_request"):
            return deepcopy(self._metadata_request)
        routing = import_module("sklearn.utils.metadata_routing")
        request = routing.MetadataRequest(owner=type(self).__name__)
        for method in filter(self._takes_weights, ("fit", "score")):
            getattr(request, method).add_request(param="sample_weight", alias=None)
        return request

    def set_fit_request(self, *, sample_weight: bool | str | None) -> Self:
        return self._requesting("fit", sample_weight)

    def set_score_request(self, *, sample_weight: bool | str | None) -> Self:
        return self._requesting("score", sample_weight)

    def _requesting(self, method: str, alias: bool | str | None) -> Self:
        if not self._takes_weights(method):
            raise GuessWhoError(f"{type(self).__name__}.{method} takes no sample_weight.")
        request = self.get_metadata_routing()
        getattr(request, method).add_request(param="sample_weight", alias=alias)
        self._metadata_request = request
        return self

    def _takes_weights(self, method: str) -> bool:
        return "sample_weight" in signature(getattr(self, method)).parameters


def node_numbers(tree: Tree, grew_best_first: bool) -> Ints:
    """scikit-learn's number for each node of a binary tree: the order in which it makes them."""
    numbers = np.zeros(len(tree), np.intp)
    if grew_best_first:
        lefts = tree.first_child[list(forks_best_first(tree))]
        numbers[lefts] = 2 * np.arange(len(lefts)) + 1
        numbers[lefts + 1] = numbers[lefts] + 1
        return numbers
    forks = np.array([0])
    while len(forks := forks[tree.feature[forks] != NONE]):  # depth first, a level at a time
        lefts = tree.first_child[forks]
        numbers[lefts] = numbers[forks] + 1
        numbers[lefts + 1] = numbers[forks] + 2 * tree.leaves_below[lefts]
        forks = np.append(lefts, lefts + 1)
    return numbers
