"""Validation of the estimators' parameters. As in scikit-learn, it happens in `fit`."""

import math
import os
from collections.abc import Collection
from numbers import Integral, Real
from typing import Any, NoReturn

import numpy as np

from guesswho.errors import GuessWhoError
from guesswho.text import listed


def refuse(name: str, value: object, allowed: str) -> NoReturn:
    """Raise an error that says what the parameter `name` must be, and what it was instead."""
    raise GuessWhoError(f"{name} must be {allowed}, not {value!r}.")


def _is_integer(value: object) -> bool:
    return isinstance(value, Integral) and not isinstance(value, bool)


def integer(name: str, value: Any, minimum: int) -> int:
    """Return a parameter as an int, or raise an error unless it is an integer ≥ `minimum`."""
    if not _is_integer(value) or value < minimum:
        refuse(name, value, f"a whole number, {minimum} or more")
    return int(value)


def not_negative(name: str, value: Any) -> float:
    """Return a parameter's value as a float, or raise an error unless it is a number ≥ 0."""
    if not isinstance(value, Real) or not float(value) >= 0:
        refuse(name, value, "a number, 0 or more")
    return float(value)


def one_of(name: str, value: object, choices: Collection[str]) -> str:
    """Return a parameter's value, or raise an error unless it is one of the `choices`."""
    if not isinstance(value, str) or value not in choices:
        refuse(name, value, listed([repr(each) for each in choices], "or"))
    return value


def limit(name: str, value: Any, minimum: int = 1) -> float:
    """Validate an integer limit such as `max_depth`, and return it, or infinity for None."""
    return math.inf if value is None else integer(name, value, minimum)


def count_or_fraction(name: str, value: Any, minimum: int, total: int) -> float:
    """Validate a parameter that is an integer count or a float fraction of `total`.

    Return the count that it stands for, which is at least `minimum` and is not rounded.
    """
    if _is_integer(value) and value >= minimum:
        return int(value)
    if not isinstance(value, float | np.floating) or not 0 < value <= 1:
        refuse(
            name, value, f"a whole number, {minimum} or more, or a share above 0.0 and up to 1.0"
        )
    return max(minimum, float(value) * total)


def file_path(path: object, example: str) -> str | os.PathLike[str]:
    """Return a `path` argument if it names a file. If not, raise an error that shows `example`."""
    if isinstance(path, bytes):
        return os.fsdecode(path)
    if not isinstance(path, str | os.PathLike):
        given = "None" if path is None else f"a value of type {type(path).__name__}"
        raise GuessWhoError(
            f"path must be the name of a file, such as {example!r}, or a Path, but it is {given}."
        )
    return path


def feature_count(max_features: Any, total: int) -> int:
    """Return how many of the `total` features to try at a split, according to `max_features`."""
    if max_features is None:
        return total
    if isinstance(max_features, str):
        rules = {"sqrt": math.sqrt(total), "log2": math.log2(total)}
        return max(1, int(rules[one_of("max_features", max_features, rules)]))
    return min(total, int(count_or_fraction("max_features", max_features, 1, total)))


def generator(random_state: Any) -> np.random.Generator:
    """Return a new NumPy generator seeded from `random_state`: None, an integer or a generator."""
    if isinstance(random_state, np.random.RandomState | np.random.Generator):
        return np.random.default_rng(int.from_bytes(random_state.bytes(16)))
    return np.random.default_rng(
        None if random_state is None else integer("random_state", random_state, 0)
    )


def core_count(n_jobs: Any) -> int:
    """Return how many cores `n_jobs` means: one for None, all for −1, all but one for −2."""
    if n_jobs is None:
        return 1
    if not _is_integer(n_jobs) or n_jobs == 0:
        refuse("n_jobs", n_jobs, "None or a whole number other than 0")
    cores = os.cpu_count() or 1
    return max(1, min(cores, int(n_jobs)) if n_jobs > 0 else cores + 1 + int(n_jobs))
