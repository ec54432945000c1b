"""C4.5, release 8 (Quinlan, 1993 and 1996): ID3 with gain ratio, thresholds, gaps and pruning."""

from dataclasses import dataclass

from guesswho.learn import parameters
from guesswho.learn.arrays import Array
from guesswho.learn.data.dataset import Dataset
from guesswho.learn.estimator import Classifier, SingleTree
from guesswho.learn.multiway.c45_pruning import Pruner
from guesswho.learn.multiway.c45_splits import Splitter
from guesswho.learn.multiway.cases import TINY, Cases
from guesswho.learn.multiway.nodes import Node, TreeBuilder, flatten
from guesswho.learn.multiway.recursion import Recursive, run
from guesswho.learn.trace import Trace
from guesswho.learn.tree import Tree


def c45(
    cases: Cases, splitter: Splitter, depth_left: float, builder: TreeBuilder
) -> Recursive[tuple[Node, float]]:
    """The unpruned tree for these cases, and the weight of those that it gets wrong."""
    if cases.errors < TINY or cases.weight < 2 * splitter.min_cases - TINY or depth_left == 0:
        return builder.leaf(cases), cases.errors
    test, candidates = splitter.choose(cases)
    if test is None:
        return builder.leaf(cases, candidates), cases.errors

    node, errors = builder.fork(cases, test, candidates), 0.0
    for branch in cases.split(test):
        child, its_errors = yield c45(branch, splitter, depth_left - 1, builder)
        node.children.append(child)
        errors += its_errors
    if errors >= cases.errors - 1e-3:  # the whole subtree does no better than one leaf
        node.test, node.children = None, []
    return node, errors


@dataclass(eq=False, repr=False, kw_only=True)
class C45Classifier(SingleTree, Classifier):
    """A tree over categories and numbers, with gaps. A lower `confidence` prunes more."""

    confidence: float = 0.25
    min_samples_leaf: int = 2
    prune: bool = True
    subtree_raising: bool = True
    max_depth: int | None = None

    def _fit_trees(self, data: Dataset, targets: Array, trace: Trace) -> list[Tree]:
        min_cases = parameters.whole("min_samples_leaf", self.min_samples_leaf, 1)
        depth = parameters.limit("max_depth", self.max_depth)
        if not 0 < parameters.not_negative("confidence", self.confidence) <= 0.5:
            parameters.refuse("confidence", self.confidence, "above 0 and at most 0.5")

        cases = Cases.of(data, targets, len(self.classes_))
        builder = TreeBuilder(cases, trace)
        root, _ = run(c45(cases, Splitter(cases, min_cases, builder), depth, builder))
        builder.record(root)
        if self.prune:
            run(Pruner(self.confidence, self.subtree_raising, trace.prunings).prune(root, cases))
        return [flatten(root, shares_gaps=True)]
