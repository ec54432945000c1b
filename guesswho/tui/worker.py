"""Slow work, done off the interface's thread."""

from collections.abc import Callable
from functools import partial
from queue import SimpleQueue
from threading import Event, Thread
from typing import NoReturn, TypeVar

from textual.message import Message
from textual.message_pump import MessagePump

from guesswho.solver.budget import Budget

SECONDS_TO_THINK = 1.5
_MOST_SECONDS_TO_DRAW = 1

_Result = TypeVar("_Result")


class WorkDone(Message, bubble=False):
    """Finished work. Its owner calls `deliver`, back on the interface's thread."""

    def __init__(self, deliver: Callable[[], None]) -> None:
        super().__init__()
        self.deliver = deliver


class BackgroundWorker:
    """Does jobs in order, on one thread, so that they can share a solver and its memory.

    Python waits at exit for Textual's own worker threads. A daemon lets quitting be immediate.
    """

    def __init__(self, owner: MessagePump) -> None:
        self.unfinished = 0
        self._owner = owner
        self._forgotten, self._is_drawn = Event(), Event()
        self._jobs: SimpleQueue[Callable[[], None] | None] = SimpleQueue()
        self._thread = Thread(target=self._work, daemon=True)

    def think(
        self,
        work: Callable[[Budget], _Result],
        then: Callable[[_Result], None],
        seconds: float = SECONDS_TO_THINK,
    ) -> None:
        forgotten = self._forgotten

        def deliver(outcome: Callable[[], None]) -> None:
            self.unfinished -= 1
            if not forgotten.is_set():
                outcome()

        def job() -> None:
            outcome: Callable[[], None] = _nothing
            try:
                if not forgotten.is_set():
                    outcome = partial(then, work(Budget(seconds, forgotten.is_set)))
            except Exception as error:
                outcome = partial(_raise, error)
            self._owner.post_message(WorkDone(partial(deliver, outcome)))

        self.unfinished += 1
        self._jobs.put(job)
        if self._thread.ident is None:
            self._owner.call_after_refresh(self._is_drawn.set)
            self._thread.start()

    def forget(self) -> None:
        """The position has gone: stop every job so far, and drop their results."""
        self._forgotten.set()
        self._forgotten = Event()

    def close(self) -> None:
        self.forget()
        self._jobs.put(None)

    def _work(self) -> None:
        self._is_drawn.wait(_MOST_SECONDS_TO_DRAW)  # thinking would slow the screen's first frame
        while job := self._jobs.get():
            job()


def _nothing() -> None:
    pass


def _raise(error: Exception) -> NoReturn:
    raise error
