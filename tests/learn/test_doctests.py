import doctest
from importlib import import_module

import pytest


@pytest.mark.parametrize(
    "name",
    [
        "textbook.id3",
        "textbook.cart",
        "learn.id3",
        "learn.c45",
        "learn.cart",
        "learn.forest",
        "learn.estimator",
    ],
)
def test_the_examples_in_docstrings_run(name):
    failed, attempted = doctest.testmod(import_module(f"guesswho.{name}"))
    assert attempted
    assert not failed
