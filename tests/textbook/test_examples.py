import doctest

import pytest

from guesswho.textbook import bayes, duel, greedy, optimal_tree


@pytest.mark.parametrize("page", [greedy, bayes, optimal_tree, duel])
def test_each_page_has_an_example_that_runs(page):
    failed, attempted = doctest.testmod(page)
    assert attempted
    assert not failed
