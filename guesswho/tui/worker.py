"""A background worker, which runs slow searches without blocking the interface's thread."""

from collections.abc import Callable
from functools import partial
from queue import SimpleQueue
from threading import Event, Thread
from typing import NoReturn, TypeVar

from textual.message import Message
from textual.message_pump import MessagePump

from guesswho.solver.budget import Budget

SECONDS_TO_THINK = 1.5
_MAX_SECONDS_TO_DRAW = 1

_Result = TypeVar("_Result")


class WorkDone(Message, bubble=False):
    """The message that tells a screen that a background job has finished.

    The screen calls `deliver`, which runs the job's callback on the interface's thread.
    """

    def __init__(self, deliver: Callable[[], None]) -> None:
        super().__init__()
        self.deliver = deliver


class BackgroundWorker:
    """Runs a screen's slow jobs in order on one thread, so that they can share a solver's cache.

    It uses a daemon thread of its own so that quitting is immediate. Python would wait at exit for
    Textual's worker threads.
    """

    def __init__(self, owner: MessagePump) -> None:
        self.unfinished = 0  # The number of jobs whose results have not come back yet.
        self._owner = owner
        self._cancelled = Event()  # It is shared by all the jobs since the last cancellation.
        self._is_drawn = Event()
        self._jobs: SimpleQueue[Callable[[], None] | None] = SimpleQueue()
        self._thread = Thread(target=self._run_jobs, daemon=True)

    def submit(
        self,
        work: Callable[[Budget], _Result],
        then: Callable[[_Result], None],
        seconds: float = SECONDS_TO_THINK,
    ) -> None:
        """Queue `work` to run in the background, and pass its result to `then` when it is done.

        `work` gets a budget that runs out after `seconds`, or when the job is cancelled. `then`
        runs on the interface's thread, and any exception from `work` is raised there instead.
        """
        cancelled = self._cancelled

        def deliver(outcome: Callable[[], None]) -> None:
            self.unfinished -= 1
            if not cancelled.is_set():
                outcome()

        def job() -> None:
            outcome: Callable[[], None] = _nothing
            try:
                if not cancelled.is_set():
                    outcome = partial(then, work(Budget(seconds, cancelled.is_set)))
            except Exception as error:
                outcome = partial(_raise, error)
            self._owner.post_message(WorkDone(partial(deliver, outcome)))

        self.unfinished += 1
        self._jobs.put(job)
        if self._thread.ident is None:
            self._owner.call_after_refresh(self._is_drawn.set)
            self._thread.start()

    def cancel_all(self) -> None:
        """Cancel every job submitted so far, and discard their results. Later jobs run as usual."""
        self._cancelled.set()
        self._cancelled = Event()

    def close(self) -> None:
        """Cancel every job, and let the background thread end."""
        self.cancel_all()
        self._jobs.put(None)

    def _run_jobs(self) -> None:
        """Run queued jobs on the background thread until the worker is closed."""
        # Work would slow the screen's first frame, so it waits until that has been drawn.
        self._is_drawn.wait(_MAX_SECONDS_TO_DRAW)
        while job := self._jobs.get():
            job()


def _nothing() -> None:
    pass


def _raise(error: Exception) -> NoReturn:
    raise error
