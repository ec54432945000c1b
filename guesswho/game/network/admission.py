"""Who gets in. Strangers cost little, and cannot keep the friend out."""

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
    address: str
    task: asyncio.Task[None]


class AdmissionControl:
    def __init__(self, code: str) -> None:
        self._key = code_key(code)
        self._wrong_tries: deque[tuple[str, float]] = deque(maxlen=1024)
        self._callers: dict[Link, _Caller] = {}  # the oldest first

    def let_wait(self, link: Link, address: str, task: asyncio.Task[None]) -> None:
        """In a crowd, the address with the most callers loses its oldest."""
        self._callers[link] = _Caller(address, task)
        if len(self._callers) > MOST_CALLERS:
            [(busiest, _)] = Counter(each.address for each in self._callers.values()).most_common(1)
            oldest = next(link for link, each in self._callers.items() if each.address == busiest)
            oldest.send("busy")
            self._callers.pop(oldest).task.cancel()

    def let_go(self, link: Link) -> None:
        self._callers.pop(link, None)

    def pause_for(self, address: str) -> float:
        """It doubles with each recent wrong try from there, up to a limit."""
        since = monotonic() - _SECONDS_REMEMBERED
        wrong = sum(at == address and when > since for at, when in self._wrong_tries)
        return min(LONGEST_PAUSE, FIRST_PAUSE * 2.0 ** min(wrong - 1, 16)) if wrong else 0

    async def admits(self, code: str, address: str) -> bool:
        """The right code waits as long as a wrong one, or hanging up early would skip the wait."""
        pause = self.pause_for(address)
        if not (is_right := hmac.compare_digest(code_key(code), self._key)):
            self._wrong_tries.append((address, monotonic()))
        await asyncio.sleep(pause)
        return is_right
