"""How long a search may go on."""

import math
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, islice
from operator import length_hint
from time import monotonic
from typing import TypeVar

GRACE = 0.25  # seconds past the end, for work without which there is no answer at all
_BATCH = 1024

_Item = TypeVar("_Item")


class OutOfBudget(Exception):
    """Unwinds a search. Whatever it had finished by then is still true."""


class Budget:
    def __init__(self, seconds: float = math.inf, stop: Callable[[], bool] = lambda: False) -> None:
        self._deadline = monotonic() + seconds
        self._stop = stop
        self._whole: Budget | None = None  # of which this is a share

    @property
    def seconds_left(self) -> float:
        return self._deadline - monotonic()

    @property
    def is_spent(self) -> bool:
        return monotonic() >= self._deadline or self._stop()

    @property
    def is_overdue(self) -> bool:
        """Whether the grace is spent too. There is one for the whole budget and all its shares."""
        whole = self._whole or self
        if whole.is_spent:
            whole._deadline = min(whole._deadline, monotonic())
        return monotonic() >= whole._deadline + GRACE

    def check(self) -> None:
        if monotonic() >= self._deadline or self._stop():
            raise OutOfBudget

    def check_grace(self) -> None:
        if self.is_overdue:
            raise OutOfBudget

    def metered(self, items: Iterable[_Item]) -> Iterable[_Item]:
        """The items, with the grace checked between batches. So a short list always finishes."""
        is_short = length_hint(items, _BATCH) < _BATCH
        return items if is_short else chain.from_iterable(self._batches(iter(items)))

    def _batches(self, items: Iterator[_Item]) -> Iterator[Iterable[_Item]]:
        yield islice(items, _BATCH)
        for item in items:
            self.check_grace()
            yield chain([item], islice(items, _BATCH))

    def share(self, fraction: float) -> "Budget":
        """A budget for a fraction of the time that is left."""
        share = Budget(fraction * self.seconds_left, self._stop)
        share._whole = self._whole or self
        return share


UNLIMITED = Budget()
