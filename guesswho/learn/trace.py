"""The trace of a fit: its progress, the candidate splits of each node, and each pruning."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from guesswho.learn.tree import Tree

MOST_EXPLAINED = 1_000  # nodes, from the top of the tree
MOST_ALTERNATIVES = 15  # a feature with more ways to split a node than this shows only its best


class Alternative(NamedTuple):
    """One of the ways in which a feature could split a node in two."""

    left: float | tuple[int | None, ...]  # a threshold, or some categories; None is a gap
    gain: float


class Candidate(NamedTuple):
    """One feature's best split of a node."""

    feature: int
    gain: float
    stump: Tree | None = None  # the branches that it would make, less any gaps that they share
    penalty: float = 0.0  # already taken off the gain
    split_information: float | None = None
    ruled_out: str = ""  # why it could not be chosen
    alternatives: Sequence[Alternative] = ()  # of which this is the best, if they are few

    @property
    def ratio(self) -> float:
        return self.gain / self.split_information if self.split_information else 0.0


class Pruning(NamedTuple):
    node: int  # in the tree as it was grown
    feature: int  # that it tested
    leaves_removed: int
    cost_before: float
    cost_after: float
    raised: int | None = None  # the feature that is tested in its place; None for a leaf


@dataclass
class Trace:
    progress: Callable[[float], None] = lambda share_done: None
    wants_candidates: bool = False
    grown: Tree | None = None  # before pruning; of a forest, its first tree
    candidates: dict[int, list[Candidate]] = field(default_factory=dict)  # by node of `grown`
    prunings: list[Pruning] = field(default_factory=list)
