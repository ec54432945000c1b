import doctest

import pytest

from guesswho.textbook import duel, fewest, questioner, weighing


@pytest.mark.parametrize("page", [questioner, weighing, fewest, duel])
def test_each_page_has_an_example_that_runs(page):
    failed, attempted = doctest.testmod(page)
    assert attempted
    assert not failed
