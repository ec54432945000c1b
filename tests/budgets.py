"""Budgets that run out after so many checks, so that no test depends on the clock."""

from itertools import count

from guesswho.solver.budget import Budget

OVERDUE = Budget(-1)


def budget_of(checks):
    calls = count()
    return Budget(stop=lambda: next(calls) >= checks)
