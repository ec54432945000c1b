"""Time limits for searches, which also let another thread stop a search early."""

import math
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, islice
from operator import length_hint
from time import monotonic
from typing import TypeVar

# The seconds allowed past the deadline, for work without which there is no answer at all.
GRACE = 0.25
_BATCH_SIZE = 1024

_Item = TypeVar("_Item")


class OutOfBudget(Exception):
    """Raised to abandon a search when its time is up. Its finished results remain valid."""


class Budget:
    """A deadline for a search, with a `stop` function that can end it sooner.

    Optional work calls `check`, and stops at the deadline. Work without which there would be no
    answer at all calls `check_grace`, and may run for a short grace period beyond it.
    """

    def __init__(self, seconds: float = math.inf, stop: Callable[[], bool] = lambda: False) -> None:
        self._deadline = monotonic() + seconds
        self._stop = stop
        self._whole: Budget | None = None  # The budget of which this one is a share, if any.

    @property
    def seconds_left(self) -> float:
        return self._deadline - monotonic()

    @property
    def is_spent(self) -> bool:
        """Whether the deadline has passed, or the search has been asked to stop."""
        return monotonic() >= self._deadline or self._stop()

    @property
    def is_overdue(self) -> bool:
        """Whether the grace period after the deadline has run out too.

        A budget and the smaller ones that `share` makes from it have one grace period between them,
        at the end of the whole.
        """
        whole = self._whole or self
        if whole.is_spent:  # After a request to stop, the grace period starts at once.
            whole._deadline = min(whole._deadline, monotonic())
        return monotonic() >= whole._deadline + GRACE

    def check(self) -> None:
        """Raise `OutOfBudget` if the deadline has passed, or the search has been asked to stop."""
        if monotonic() >= self._deadline or self._stop():
            raise OutOfBudget

    def check_grace(self) -> None:
        """Raise `OutOfBudget` if both the deadline and the grace period after it have passed."""
        if self.is_overdue:
            raise OutOfBudget

    def metered(self, items: Iterable[_Item]) -> Iterable[_Item]:
        """Return the same items, but raise `OutOfBudget` while iterating if the grace period ends.

        The clock is read only between batches of items, so a short list always finishes.
        """
        is_short = length_hint(items, _BATCH_SIZE) < _BATCH_SIZE
        return items if is_short else chain.from_iterable(self._batches(iter(items)))

    def _batches(self, items: Iterator[_Item]) -> Iterator[Iterable[_Item]]:
        """Yield the items in batches, and check the time before each batch except the first."""
        yield islice(items, _BATCH_SIZE)
        for item in items:
            self.check_grace()
            yield chain([item], islice(items, _BATCH_SIZE))

    def share(self, fraction: float) -> "Budget":
        """Return a budget for one part of a search, with this fraction of the time that is left."""
        share = Budget(fraction * self.seconds_left, self._stop)
        share._whole = self._whole or self
        return share


UNLIMITED = Budget()
