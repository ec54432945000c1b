"""Checks of parameters. As in scikit-learn, they are made by `fit`, not when a value is set."""

import math
import os
from collections.abc import Collection
from numbers import Integral, Real
from typing import Any, NoReturn

import numpy as np

from guesswho.errors import GuessWhoError
from guesswho.text import listed


def refuse(name: str, value: object, allowed: str) -> NoReturn:
    raise GuessWhoError(f"{name} must be {allowed}, not {value!r}.")


def _is_whole(value: object) -> bool:
    return isinstance(value, Integral) and not isinstance(value, bool)


def whole(name: str, value: Any, least: int) -> int:
    if not _is_whole(value) or value < least:
        refuse(name, value, f"a whole number, {least} or more")
    return int(value)


def not_negative(name: str, value: Any) -> float:
    if not isinstance(value, Real) or not float(value) >= 0:
        refuse(name, value, "a number, 0 or more")
    return float(value)


def one_of(name: str, value: object, choices: Collection[str]) -> str:
    if not isinstance(value, str) or value not in choices:
        refuse(name, value, listed([repr(each) for each in choices], "or"))
    return value


def limit(name: str, value: Any, least: int = 1) -> float:
    """None is no limit."""
    return math.inf if value is None else whole(name, value, least)


def count_or_share(name: str, value: Any, least: int, total: int) -> float:
    """A whole number stands for itself, and a float for that share of `total`."""
    if _is_whole(value) and value >= least:
        return int(value)
    if not isinstance(value, float | np.floating) or not 0 < value <= 1:
        refuse(name, value, f"a whole number, {least} or more, or a share above 0.0 and up to 1.0")
    return max(least, float(value) * total)


def feature_count(max_features: Any, total: int) -> int:
    if max_features is None:
        return total
    if isinstance(max_features, str):
        rules = {"sqrt": math.sqrt(total), "log2": math.log2(total)}
        return max(1, int(rules[one_of("max_features", max_features, rules)]))
    return min(total, int(count_or_share("max_features", max_features, 1, total)))


def generator(random_state: Any) -> np.random.Generator:
    if isinstance(random_state, np.random.RandomState | np.random.Generator):
        return np.random.default_rng(int.from_bytes(random_state.bytes(16)))
    return np.random.default_rng(
        None if random_state is None else whole("random_state", random_state, 0)
    )


def core_count(n_jobs: Any) -> int:
    """None is one core, −1 all of them, −2 all but one, and so on."""
    if n_jobs is None:
        return 1
    if not _is_whole(n_jobs) or n_jobs == 0:
        refuse("n_jobs", n_jobs, "None or a whole number other than 0")
    cores = os.cpu_count() or 1
    return max(1, min(cores, int(n_jobs)) if n_jobs > 0 else cores + 1 + int(n_jobs))
