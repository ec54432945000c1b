import math
import os
import time
from operator import call

import pytest

from guesswho import GuessWhoError
from guesswho.learn.parallel import parallel_map


def results_of(work, jobs, cores=2):
    with parallel_map(work, jobs, cores) as results:
        return list(results)


def test_results_come_in_order_from_other_processes():
    assert results_of(lambda job: -job, range(20)) == [-job for job in range(20)]
    assert os.getpid() not in results_of(call, [os.getpid] * 2)


def test_one_core_or_one_job_starts_no_process():
    assert results_of(call, [os.getpid] * 2, cores=1) == results_of(call, [os.getpid]) * 2
    assert results_of(call, [os.getpid]) == [os.getpid()]


def test_an_error_in_a_worker_is_raised_here():
    with pytest.raises(ValueError, match=r"domain|nonnegative"):
        results_of(math.sqrt, [1, -1])


def test_a_workers_death_is_explained():
    with pytest.raises(GuessWhoError, match="worker process died"):
        results_of(os._exit, [1, 1])


def test_leaving_early_stops_the_other_jobs_quietly(recwarn):
    with parallel_map(time.sleep, [0, 600, 600], 2) as results:
        next(results)
    assert results_of(abs, [-1, -2]) == [1, 2]
    assert not [each for each in recwarn if each.category is UserWarning]
