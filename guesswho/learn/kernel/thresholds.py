"""A threshold between two numbers, as a person would write it."""

import numpy as np

from guesswho.learn.arrays import Floats

_DIGITS = 14  # enough to part close values, without the noise of binary fractions
_EXACT_POWERS = 10.0 ** np.arange(23)


def halfway(low: Floats, high: Floats) -> Floats:
    """At least `low`, and below `high`. Between 0.1 and 0.7 it is 0.4, not 0.39999999999999997."""
    middle = low / 2 + high / 2
    size = np.fmax(np.fmax(-low, high), np.finfo(float).tiny)
    decimals = _DIGITS - 1 - np.floor(np.log10(size)).astype(int)
    power = _EXACT_POWERS.take(decimals, mode="clip")
    rounded = np.rint(middle * power) / power
    for place in np.flatnonzero((decimals < 0) | (decimals >= len(_EXACT_POWERS))):
        rounded[place] = float(f"{middle[place]:.{_DIGITS}g}")
    middle = np.where(middle == high, low, middle)  # no float lies between them
    return np.where((low <= rounded) & (rounded < high), rounded, middle)
