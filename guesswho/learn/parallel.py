"""Jobs on several cores, by joblib.

They run in processes. Threads gain nothing here: the kernel's numpy calls are so short that the
threads mostly wait for the interpreter's lock.
"""

import os
import signal
import threading
import time
import warnings
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import BrokenExecutor
from contextlib import ExitStack, contextmanager
from functools import partial
from typing import TypeVar

from guesswho.errors import GuessWhoError

Job = TypeVar("Job")
Result = TypeVar("Result")


@contextmanager
def parallel_map(
    work: Callable[[Job], Result], jobs: Sequence[Job], cores: int
) -> Iterator[Iterator[Result]]:
    """The result of each job, in order. A job's error is raised here. Leaving stops the rest."""
    cores = min(cores, len(jobs))
    if cores <= 1:
        yield map(work, jobs)
        return
    from joblib import Parallel, delayed

    # With no `max_nbytes`, the data goes through pipes and never to a temporary file.
    pool = Parallel(
        cores,
        "loky",
        return_as="generator",
        max_nbytes=None,
        initializer=partial(_end_with, os.getpid()),
    )
    with ExitStack() as restore:
        # Workers inherit this, so that Ctrl-C is left to us and draws no traceback from them.
        if threading.current_thread() is threading.main_thread():
            handler = signal.signal(signal.SIGINT, signal.SIG_IGN)
            restore.callback(signal.signal, signal.SIGINT, handler or signal.SIG_DFL)
        results = pool(map(delayed(work), jobs))
    try:
        yield results
    except BrokenExecutor as error:
        raise GuessWhoError(
            "A worker process died, perhaps for want of memory. Use fewer cores."
        ) from error
    finally:
        with warnings.catch_warnings(action="ignore"):  # that some results were never read
            results.close()


def _end_with(parent: int) -> None:
    """joblib's workers would outlive a parent that is killed, and hold its output open."""

    def watch() -> None:
        while os.getppid() == parent:
            time.sleep(0.5)
        os._exit(1)

    if os.name == "posix":  # only there is an orphan given a new parent
        threading.Thread(target=watch, daemon=True).start()
