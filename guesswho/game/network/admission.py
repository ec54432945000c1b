"""Admission control for a hosted game.

It checks the join code, delays addresses that have sent wrong codes, and limits the number of
waiting connections. Strangers therefore cost the host little, and cannot keep the real guest out.
"""

import asyncio
import hmac
from collections import Counter, deque
from time import monotonic
from typing import NamedTuple

from guesswho.game.network.invitation import code_key
from guesswho.game.network.protocol import Link

MOST_CALLERS = 128  # connections that have no seat
FIRST_PAUSE, LONGEST_PAUSE = 0.25, 2.0
_SECONDS_REMEMBERED = 60


class _Caller(NamedTuple):
    """A connection that has not been admitted yet: its address, and the task that handles it."""

    address: str
    task: asyncio.Task[None]


class AdmissionControl:
    """Checks join codes, delays addresses that sent wrong ones, and limits waiting connections."""

    def __init__(self, code: str) -> None:
        self._key = code_key(code)
        self._wrong_tries: deque[tuple[str, float]] = deque(maxlen=1024)
        self._callers: dict[Link, _Caller] = {}  # the oldest first

    def let_wait(self, link: Link, address: str, task: asyncio.Task[None]) -> None:
        """Register a new connection. If too many are waiting, drop the busiest address's oldest
        one.
        """
        self._callers[link] = _Caller(address, task)
        if len(self._callers) > MOST_CALLERS:
            [(busiest, _)] = Counter(each.address for each in self._callers.values()).most_common(1)
            oldest = next(link for link, each in self._callers.items() if each.address == busiest)
            oldest.send("busy")
            self._callers.pop(oldest).task.cancel()

    def let_go(self, link: Link) -> None:
        """Stop counting a connection as waiting, because it has been admitted or has closed."""
        self._callers.pop(link, None)

    def pause_for(self, address: str) -> float:
        """Return the seconds to delay an address: doubled by each recent wrong code, up to a
        limit.
        """
        since = monotonic() - _SECONDS_REMEMBERED
        wrong = sum(at == address and when > since for at, when in self._wrong_tries)
        return min(LONGEST_PAUSE, FIRST_PAUSE * 2.0 ** min(wrong - 1, 16)) if wrong else 0

    async def admits(self, code: str, address: str) -> bool:
        """Return whether the join code is right, after the delay that this address has earned.

        A right code waits as long as a wrong one. Otherwise a guesser could hang up early to skip
        the wait.
        """
        pause = self.pause_for(address)
        if not (is_right := hmac.compare_digest(code_key(code), self._key)):
            self._wrong_tries.append((address, monotonic()))
        await asyncio.sleep(pause)
        return is_right
