"""A watchdog that interrupts a user's bot when it overruns the time limit of a computation.

Our own searches check their time budget as they go, but a user's function does not, and may loop
for ever. The bot runs on the caller's thread, as any callback would, while a second thread times
it and raises an exception inside it if it has to be stopped.

Python cannot interrupt compiled code that never returns to it. A blocking call such as `sleep` is
interrupted only on the main thread, and not on Windows.
"""

import ctypes
import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from time import monotonic

from guesswho.errors import BotError
from guesswho.game.bots import Bot
from guesswho.solver.budget import Budget
from guesswho.solver.duel.moves import MixedStrategy
from guesswho.solver.duel.position import Position

_MIN_SECONDS_FOR_A_MOVE = 1.0
_SECONDS_BETWEEN_CHECKS = 0.1


class BotTimeout(BaseException):
    """Raised inside a bot to stop it. The bot's own `except Exception` does not catch it."""


class Watchdog:
    """Times the moves of users' bots, and interrupts one that is stuck when the budget is spent.

    A bot that is merely slow may finish its move, so that the caller still gets an estimate. It
    counts as stuck once the move has taken a second, and twice as long as any earlier move.
    """

    def __init__(self, budget: Budget) -> None:
        self._budget = budget
        self._move_started: float | None = None  # This is None between moves.
        self._seconds_allowed = _MIN_SECONDS_FOR_A_MOVE

    def timed(self, bot: Bot) -> Bot:
        """Return a copy of the bot whose moves are timed. A built-in bot is returned as it is."""
        if bot.is_trusted:
            return bot

        def policy(position: Position, budget: Budget) -> MixedStrategy:
            self._move_started = started = monotonic()
            try:
                return bot.policy(position, budget)
            finally:
                self._move_started = None
                self._seconds_allowed = max(self._seconds_allowed, 2 * (monotonic() - started))

        return bot._replace(policy=policy)

    @contextmanager
    def running(self) -> Iterator[None]:
        """Interrupt any user's bot that gets stuck during a `with` statement, raising `BotError`.

        Only the bots that `timed` returned are watched.
        """
        caller, finished = threading.get_ident(), threading.Event()

        def watch(wake_signal: int | None) -> None:
            while not finished.wait(_SECONDS_BETWEEN_CHECKS):
                if self._is_stuck():
                    _interrupt(caller, wake_signal)

        with _wake_signal() as wake_signal:
            thread = threading.Thread(target=watch, args=[wake_signal], daemon=True)
            thread.start()
            try:
                try:
                    yield
                finally:
                    finished.set()
                    thread.join()
            except BotTimeout:  # The exception arrived just as the bot was returning.
                raise BotError("A bot did not answer in time.") from None

    def _is_stuck(self) -> bool:
        started = self._move_started
        is_late = started is not None and monotonic() - started > self._seconds_allowed
        return is_late and self._budget.is_spent


def _interrupt(thread_id: int, wake_signal: int | None) -> None:
    """Raise `BotTimeout` in another thread, as soon as that thread next runs Python code."""
    ctypes.pythonapi.PyThreadState_SetAsyncExc(
        ctypes.c_ulong(thread_id), ctypes.py_object(BotTimeout)
    )
    if wake_signal and sys.platform != "win32":
        signal.pthread_kill(thread_id, wake_signal)


@contextmanager
def _wake_signal() -> Iterator[int | None]:
    """Yield a signal that makes this thread run Python code even during a blocking call.

    Yield None where there can be no such signal: on Windows, and off the main thread.
    """
    if sys.platform == "win32" or threading.current_thread() is not threading.main_thread():
        yield None
        return
    # Programs ignore SIGURG by default, so a late one does no harm.
    earlier = signal.signal(signal.SIGURG, lambda *_: None)
    try:
        yield signal.SIGURG
    finally:
        signal.signal(signal.SIGURG, earlier or signal.SIG_DFL)
