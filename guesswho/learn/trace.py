"""A record of what happens during a fit: its progress, candidate splits and pruning steps."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from guesswho.learn.tree import Tree

MAX_EXPLAINED_NODES = 1_000  # An explanation covers this many nodes, from the top of the tree.
MAX_ALTERNATIVES = 15  # A feature with more ways to split a node than this shows only its best.


class AlternativeSplit(NamedTuple):
    """One of the ways in which a feature could split a tree node in two, with its gain."""

    # This is the threshold, or the codes of the categories that go left. None stands for a missing
    # value.
    left: float | tuple[int | None, ...]
    gain: float


class CandidateSplit(NamedTuple):
    """One feature's best split of a tree node, recorded so that the choice can be explained."""

    feature: int
    gain: float
    # This one-test tree shows the branches. It leaves out any rows with missing values that they
    # would share.
    stump: Tree | None = None
    # C4.5's penalty for a threshold has already been subtracted from the gain.
    penalty: float = 0.0
    split_information: float | None = None
    ruled_out: str = ""  # This is the reason why the split could not be chosen, if there is one.
    # These are all the ways to split on the feature, if they are few.
    alternatives: Sequence[AlternativeSplit] = ()

    @property
    def ratio(self) -> float:
        """C4.5's gain ratio: the gain divided by the split information, or 0 if there is none."""
        return self.gain / self.split_information if self.split_information else 0.0


class PruningStep(NamedTuple):
    """A record of one subtree that pruning replaced, with its cost before and after."""

    node: int  # This is the node's number in the unpruned tree.
    feature: int  # This is the feature that the node tested.
    leaves_removed: int
    cost_before: float
    cost_after: float
    # After subtree raising, this feature is tested instead. It is None if the node became a leaf.
    raised: int | None = None


@dataclass
class FitTrace:
    """Collects what a learner does during a fit, for progress bars and explanations.

    The learner calls `progress` with the fraction done. It records candidate splits only if
    `wants_candidates` is set, since that takes time.
    """

    progress: Callable[[float], None] = lambda share_done: None
    wants_candidates: bool = False
    grown: Tree | None = None  # This is the tree before pruning, or the first tree of a forest.
    # The keys are the numbers of nodes in `grown`.
    candidates: dict[int, list[CandidateSplit]] = field(default_factory=dict)
    prunings: list[PruningStep] = field(default_factory=list)
