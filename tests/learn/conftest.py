from itertools import product
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from guesswho.learn import read_table
from guesswho.learn.data.columns import read_column, read_columns
from guesswho.learn.trace import FitTrace

EXAMPLES = Path(__file__).parents[2] / "examples"


@pytest.fixture
def weather():
    return read_table(EXAMPLES / "weather.csv")


@pytest.fixture
def fruit():
    return read_table(EXAMPLES / "fruit.csv")


@pytest.fixture
def days():
    """Quinlan's 14 days as a data frame of text, and whether there was play."""
    frame = pd.read_csv(EXAMPLES / "weather.csv", dtype=str)
    return frame.drop(columns="play"), frame["play"]


@pytest.fixture
def measured_days(days):
    """The same days with the numbers that Quinlan gives them in 1993."""
    X, y = days
    temperature = [85, 80, 83, 70, 68, 65, 64, 72, 69, 75, 75, 72, 81, 71]
    humidity = [85, 90, 86, 96, 80, 70, 65, 95, 70, 80, 70, 90, 75, 91]
    return X.assign(temperature=temperature, humidity=humidity), y


@pytest.fixture
def lenses():
    """Cendrowska's contact lenses (1987): every combination, and the lens that suits it."""
    choices = {
        "age": ["young", "middle", "old"],
        "sight": ["myope", "hypermetrope"],
        "astigmatism": ["no", "yes"],
        "tears": ["reduced", "normal"],
    }
    kinds = {"n": "none", "s": "soft", "h": "hard"}
    labels = [kinds[letter] for letter in "nsnhnsnh" + "nsnhnsnn" + "nnnhnsnn"]
    return pd.DataFrame(product(*choices.values()), columns=list(choices)), labels


@pytest.fixture(scope="session")
def mixed():
    """Make rows of numbers and categories with gaps, and a noisy amount that depends on them."""

    def make(seed, rows=120):
        random = np.random.default_rng(seed)
        size, shade = random.normal(size=rows).round(1), random.integers(5, size=rows)
        amount = size + np.array([0, 2, -1, 1, -2])[shade] + random.normal(size=rows)
        X = pd.DataFrame(
            {
                "size": size,
                "shade": np.array(["red", "blue", "green", "grey", "pink"], object)[shade],
                "noise": random.integers(4, size=rows).astype(float),
                "side": random.choice(["left", "right"], rows),
            }
        )
        return X.mask(random.random(X.shape) < 0.1), amount

    return make


@pytest.fixture(scope="session")
def trace_of():
    """Fit a model, and return its working."""

    def fit(model, X, y):
        trace = FitTrace(wants_candidates=True)
        model.fit_encoded(model.encode_training(read_columns(X)), read_column(y), trace)
        return trace

    return fit
