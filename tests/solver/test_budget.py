import pytest

from guesswho.solver.budget import GRACE, Budget, OutOfBudget
from tests.budgets import OVERDUE


@pytest.fixture
def clock(monkeypatch):
    now = [0.0]
    monkeypatch.setattr("guesswho.solver.budget.monotonic", lambda: now[0])
    return now


def test_shares_have_one_grace_after_the_end_of_the_whole(clock):
    whole = Budget(10)
    early = whole.share(0.1)
    clock[0] = 10 + GRACE / 2
    assert early.is_spent
    assert not early.is_overdue
    clock[0] = 10 + GRACE
    assert early.is_overdue
    assert whole.share(0.01).share(0.5).is_overdue


def test_the_grace_after_a_stop_runs_from_when_it_is_seen(clock):
    budget = Budget(stop=lambda: True)
    clock[0] = 5
    assert not budget.is_overdue
    clock[0] = 5 + GRACE
    assert budget.is_overdue


def test_only_a_long_list_is_cut_short():
    assert list(Budget().metered(range(5000))) == list(range(5000))
    assert list(OVERDUE.metered(range(1000))) == list(range(1000))
    with pytest.raises(OutOfBudget):
        list(OVERDUE.metered(range(5000)))
