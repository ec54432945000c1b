import math
import os
import signal
import subprocess
import sys
import time
from operator import call

import pytest

from guesswho import GuessWhoError
from guesswho.learn.forest import parallel_map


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


@pytest.mark.skipif(os.name != "posix", reason="signals")
def test_workers_leave_ctrl_c_to_their_parent_and_end_with_it():
    script = """if True:
        import os, signal
        from guesswho.learn.forest import parallel_map
        signal.signal(signal.SIGINT, signal.default_int_handler)
        with parallel_map(signal.getsignal, [signal.SIGINT] * 2, 2) as results:
            print(*(each.name for each in results), signal.getsignal(signal.SIGINT).__name__)
        print(flush=True)
        os.kill(os.getpid(), signal.SIGKILL)
    """
    # The output ends only when every process that shares it has.
    ended = subprocess.run([sys.executable, "-c", script], capture_output=True, timeout=60)
    assert ended.returncode == -signal.SIGKILL
    assert ended.stdout.split() == [b"SIG_IGN", b"SIG_IGN", b"default_int_handler"]


def test_leaving_early_stops_the_other_jobs_quietly(recwarn):
    with parallel_map(time.sleep, [0, 600, 600], 2) as results:
        next(results)
    assert results_of(abs, [-1, -2]) == [1, 2]
    assert not [each for each in recwarn if each.category is UserWarning]
