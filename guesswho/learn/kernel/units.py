"""Row weights as integers, which the running sums need.

Small whole weights are used as they are, so that a weight of 3 is exactly three equal rows. Others
are *fractional*: each node measures them afresh, in units of about 2⁻⁴⁶ of its own weight.
"""

import numpy as np

from guesswho.learn.arrays import Array, Floats, Ints
from guesswho.learn.kernel.runs import Runs

UNIT_BITS = 46  # leaves room above for the number of a run, in `Runs.maxima_so_far`
MOST_WHOLE = 1_000_000  # weight in all; entropy has a table this long


def whole_if_possible(weights: Floats) -> Array:
    is_whole = weights.sum() <= max(MOST_WHOLE, len(weights)) and not (weights % 1).any()
    return weights.astype(int) if is_whole else weights


def in_units(nodes: Runs, weights: Array) -> tuple[Ints, Ints]:
    """Each item's weight in its node's units, and each node's scale as a power of 2."""
    if weights.dtype.kind != "f":
        return weights, np.zeros(len(nodes), int)
    powers = UNIT_BITS - np.frexp(nodes.sums(weights))[1]
    units = np.rint(np.ldexp(weights, nodes.spread(powers))).astype(np.int64)
    return units.clip(min=1), powers
