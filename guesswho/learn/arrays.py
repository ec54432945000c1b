"""Type aliases for NumPy arrays, and a vectorised `range`."""

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

Bools: TypeAlias = NDArray[np.bool_]
Floats: TypeAlias = NDArray[np.floating[Any]]
Ints: TypeAlias = NDArray[np.integer[Any]]
Array: TypeAlias = NDArray[Any]


def ranges(starts: Ints, sizes: Ints) -> Ints:
    """Return the concatenation of `range(start, start + size)` for each start and size."""
    indices: Ints = np.repeat(starts - (np.cumsum(sizes) - sizes), sizes)
    indices += np.arange(len(indices))
    return indices
