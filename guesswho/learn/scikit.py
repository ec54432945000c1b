"""Compatibility with scikit-learn: its exceptions, tags, metadata routing and node numbering.

scikit-learn is optional and slow to import, so fitting and predicting never import it.
"""

import sys
from copy import deepcopy
from functools import cache
from importlib import import_module
from inspect import signature
from typing import Any, Self

import numpy as np

from guesswho.errors import GuessWhoError
from guesswho.learn.arrays import Ints
from guesswho.learn.kernel.pruning import best_first_order
from guesswho.learn.tree import NONE, Tree


class NotFittedError(GuessWhoError, AttributeError):
    """Raised when a model is used before `fit` has been called."""

    def __reduce__(self) -> tuple[Any, ...]:
        return not_fitted, self.args


def not_fitted(message: str) -> NotFittedError:
    """Return the exception for using a model before it is fitted.

    If scikit-learn is loaded, the exception is also an instance of its `NotFittedError`, since the
    program may be catching that.
    """
    theirs = sys.modules.get("sklearn.exceptions")
    return (_combined_error_class(theirs.NotFittedError) if theirs else NotFittedError)(message)


@cache
def _combined_error_class(theirs: type) -> type[NotFittedError]:
    """Return an exception class that inherits from both our `NotFittedError` and scikit-learn's."""
    return type("NotFittedError", (NotFittedError, theirs), {})


def conversion_warning() -> type[Warning]:
    """Return scikit-learn's `DataConversionWarning` if it is loaded, or else `UserWarning`."""
    return getattr(sys.modules.get("sklearn.exceptions"), "DataConversionWarning", UserWarning)


def tags(classifies: bool) -> Any:
    """Return the `Tags` that tell scikit-learn the kind of estimator and what it accepts."""
    # Only scikit-learn asks for tags, so it is already loaded.
    utils = sys.modules["sklearn.utils"]
    return utils.Tags(
        estimator_type="classifier" if classifies else "regressor",
        target_tags=utils.TargetTags(required=True),
        classifier_tags=utils.ClassifierTags() if classifies else None,
        regressor_tags=None if classifies else utils.RegressorTags(),
        input_tags=utils.InputTags(allow_nan=True, string=True, sparse=True),
    )


class RoutesMetadata:
    """A mixin that implements scikit-learn's metadata routing for `sample_weight`.

    When routing is enabled, it tells a pipeline or a search whether to pass the weights on to `fit`
    and `score`.
    """

    _metadata_request: Any  # `sklearn.clone` copies an attribute with this name.

    def get_metadata_routing(self) -> Any:
        """Return scikit-learn's record of which of this model's methods want `sample_weight`.

        >>> CARTClassifier().get_metadata_routing().fit.requests
        {'sample_weight': None}
        """
        if hasattr(self, "_metadata_request"):
            return deepcopy(self._metadata_request)
        routing = import_module("sklearn.utils.metadata_routing")
        request = routing.MetadataRequest(owner=type(self).__name__)
        for method in filter(self._takes_weights, ("fit", "score")):
            getattr(request, method).add_request(param="sample_weight", alias=None)
        return request

    def set_fit_request(self, *, sample_weight: bool | str | None) -> Self:
        """Say whether scikit-learn should pass weights on to `fit`, and return the model.

        Args:
            sample_weight: True or False, or the name under which the weights are given. None makes
                it an error to give any. ID3 and C4.5 cannot be fitted with weights.

        >>> CARTClassifier().set_fit_request(sample_weight=True).get_metadata_routing().fit.requests
        {'sample_weight': True}
        """
        return self._requesting("fit", sample_weight)

    def set_score_request(self, *, sample_weight: bool | str | None) -> Self:
        """Say whether scikit-learn should pass weights on to `score`, and return the model.

        Args:
            sample_weight: True or False, or the name under which the weights are given. None makes
                it an error to give any.

        >>> model = CARTClassifier().set_score_request(sample_weight=False)
        >>> model.get_metadata_routing().score.requests
        {'sample_weight': False}
        """
        return self._requesting("score", sample_weight)

    def _requesting(self, method: str, alias: bool | str | None) -> Self:
        """Record whether the named method wants `sample_weight`, and return the model."""
        if not self._takes_weights(method):
            raise GuessWhoError(f"{type(self).__name__}.{method} takes no sample_weight.")
        request = self.get_metadata_routing()
        getattr(request, method).add_request(param="sample_weight", alias=alias)
        self._metadata_request = request
        return self

    def _takes_weights(self, method: str) -> bool:
        return "sample_weight" in signature(getattr(self, method)).parameters


def node_numbers(tree: Tree, grew_best_first: bool) -> Ints:
    """Return the number that scikit-learn would give to each node of a binary tree.

    It numbers the nodes in the order in which it creates them, which is depth-first or best-first.
    """
    numbers = np.zeros(len(tree), np.intp)
    if grew_best_first:
        lefts = tree.first_child[list(best_first_order(tree))]
        numbers[lefts] = 2 * np.arange(len(lefts)) + 1
        numbers[lefts + 1] = numbers[lefts] + 1
        return numbers
    internal_nodes = np.array([0])
    # The numbering is depth-first, but it is computed a level at a time.
    while len(internal_nodes := internal_nodes[tree.feature[internal_nodes] != NONE]):
        lefts = tree.first_child[internal_nodes]
        numbers[lefts] = numbers[internal_nodes] + 1
        numbers[lefts + 1] = numbers[internal_nodes] + 2 * tree.leaves_below[lefts]
        internal_nodes = np.append(lefts, lefts + 1)
    return numbers
