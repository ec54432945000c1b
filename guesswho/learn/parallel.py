"""Jobs on several cores, by joblib.

They run in processes. Threads gain nothing here: the kernel's numpy calls are so short that the
threads mostly wait for the interpreter's lock.
"""

import warnings
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import BrokenExecutor
from contextlib import contextmanager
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
    results = Parallel(cores, return_as="generator", max_nbytes=None)(map(delayed(work), jobs))
    try:
        yield results
    except BrokenExecutor as error:
        raise GuessWhoError(
            "A worker process died, perhaps for want of memory. Use fewer cores."
        ) from error
    finally:
        with warnings.catch_warnings(action="ignore"):  # that some results were never read
            results.close()
