"""Admission control for a hosted game.

It checks the join code, delays addresses that have sent wrong codes, and limits the number of
waiting connections. Strangers therefore cost the host little, and cannot keep the real guest out.
"""

import asyncio
import hmac
from collections import Counter, deque
from collections.abc import Callable, Hashable
from time import monotonic
from typing import NamedTuple

from guesswho.game.network.invitation import code_key

SECONDS_TO_SAY_HELLO = 5.0  # A new connection has this long to present the join code.
MAX_WAITING = 128  # This many connections may be waiting to be admitted.
FIRST_DELAY, MAX_DELAY = 0.25, 2.0  # These bound the delay after wrong codes, in seconds.
_SECONDS_REMEMBERED = 60  # A wrong code counts against its address for this long.


class _WaitingConnection(NamedTuple):
    """A connection that has not been admitted yet: its address, and how to close it."""

    address: str
    drop: Callable[[], object]


class AdmissionControl:
    """Checks join codes, delays addresses that sent wrong ones, and limits waiting connections."""

    def __init__(self, code: str) -> None:
        self._key = code_key(code)
        self._wrong_tries: deque[tuple[str, float]] = deque(maxlen=1024)
        self._waiting: dict[Hashable, _WaitingConnection] = {}  # The oldest comes first.

    def add_waiting(self, connection: Hashable, address: str, drop: Callable[[], object]) -> None:
        """Register a new connection, and the function that closes it.

        If too many connections are waiting, the oldest one from the busiest address is closed.
        """
        self._waiting[connection] = _WaitingConnection(address, drop)
        if len(self._waiting) > MAX_WAITING:
            [(busiest, _)] = Counter(each.address for each in self._waiting.values()).most_common(1)
            oldest = next(
                connection for connection, each in self._waiting.items() if each.address == busiest
            )
            self._waiting.pop(oldest).drop()

    def remove_waiting(self, connection: Hashable) -> None:
        """Stop counting a connection as waiting, because it has been admitted or has closed."""
        self._waiting.pop(connection, None)

    def delay_for(self, address: str) -> float:
        """Return the seconds to delay an address, which each recent wrong code doubles."""
        since = monotonic() - _SECONDS_REMEMBERED
        wrong = sum(at == address and when > since for at, when in self._wrong_tries)
        if not wrong:
            return 0
        doublings = min(wrong - 1, 16)  # A larger power could overflow.
        return min(MAX_DELAY, FIRST_DELAY * 2.0**doublings)

    async def admits(self, code: str, address: str) -> bool:
        """Return whether the join code is right, after the delay that this address has earned.

        A right code waits as long as a wrong one. Otherwise a guesser could hang up early to skip
        the wait.
        """
        delay = self.delay_for(address)
        if not (is_right := hmac.compare_digest(code_key(code), self._key)):
            self._wrong_tries.append((address, monotonic()))
        await asyncio.sleep(delay)
        return is_right
