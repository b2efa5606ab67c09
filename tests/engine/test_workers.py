import os
import subprocess
import sys
import time
from contextlib import closing
from functools import partial
from queue import SimpleQueue

import pytest
import worker_tasks

from hitdice.engine import parallel
from hitdice.engine.solve_options import no_progress
from hitdice.engine.workers import Pool


def pid_from(pool):
    pids = SimpleQueue()
    pool.submit(lambda worker: pids.put(worker.call(worker_tasks.pid)))
    return pids.get(timeout=60)


def test_a_worker_is_used_again_until_it_has_been_idle_too_long():
    with closing(Pool(3, idle_seconds=1.5)) as pool:
        first = pid_from(pool)
        time.sleep(0.2)
        assert pid_from(pool) == first != os.getpid()
        time.sleep(2.5)
        assert pid_from(pool) != first


@pytest.mark.parametrize("fails", [False, True])
def test_results_are_in_order_and_a_lost_workers_piece_is_done_again(fails, tmp_path, monkeypatch):
    with closing(Pool(1)) as pool:
        monkeypatch.setattr(parallel, "_pool", pool)
        build = partial(worker_tasks.squarer, os.getpid(), tmp_path, fails)
        squares, pids = zip(*parallel.in_parallel(build, 4, no_progress, dict, 0), strict=True)
    assert squares == (0, 1, 4, 9)
    assert (pids[-1] == os.getpid()) == fails


def doubler():
    return lambda number, progress: progress("Doubling", 0) or 2 * number


def test_quick_work_and_work_that_cannot_be_pickled_use_no_worker(monkeypatch):
    monkeypatch.setattr(parallel, "_pool", Pool(1))
    monkeypatch.setattr(parallel._pool, "submit", lambda task: pytest.fail("A worker was used."))
    assert parallel.in_parallel(lambda: doubler(), 3, no_progress, dict, 0) == [0, 2, 4]
    assert parallel.in_parallel(doubler, 3, no_progress, dict, 60) == [0, 2, 4]


def test_a_script_with_no_main_guard_runs_once(tmp_path):
    (tmp_path / "script.py").write_text(
        "from hitdice.engine.workers import Worker\n"
        "open('runs', 'a').write('.')\n"
        "print(Worker(quiet=False).call(callable))\n"
    )
    ran = subprocess.run([sys.executable, "script.py"], cwd=tmp_path, capture_output=True)
    assert (ran.stdout.strip(), ran.stderr, (tmp_path / "runs").read_text()) == (b"True", b"", ".")
