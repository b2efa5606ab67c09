"""Trials in seeded batches, shared among the cores once they prove long enough.

This process works up from the first batch and the workers work down from the last, so nobody
waits, and a worker that fails only leaves its batches to be done here.
"""

import os
import pickle
import subprocess
import sys
from collections.abc import Callable
from contextlib import ExitStack, suppress
from threading import Thread
from time import monotonic
from typing import IO, Protocol

from hitdice.engine.bulk.table import Luck
from hitdice.engine.bulk.tally import Tally

_BETWEEN_REPORTS = 0.1
# Starting a worker takes about half a second, and it must then fill tables of its own.
_ALONE = 0.25
_WORTH_SHARING = 1.5
_WORKER = (
    "import pickle, sys; sys.path[:] = pickle.load(sys.stdin.buffer); "
    "from hitdice.engine.bulk.batches import work; work()"
)


class Trials(Protocol):
    def __call__(self, luck: Luck, count: int, /) -> Tally: ...


def cores() -> int:
    affinity = getattr(os, "sched_getaffinity", None)
    return len(affinity(0)) if affinity else os.cpu_count() or 1


def in_batches(
    build: Callable[[], Trials],
    trials: int,
    largest: int,
    seed: int,
    progress: Callable[[float], None],
    prepare: Callable[[], object],
) -> Tally:
    """The sum of so many trials. A worker calls `prepare` before it unpickles `build`."""
    count = -(-trials // largest)
    sizes = [(trials + each) // count for each in range(count)]
    done: dict[int, Tally] = {}
    began = reported = monotonic()
    spare = min(cores(), count) - 1

    def pulse() -> None:
        nonlocal reported, spare
        if (now := monotonic()) - reported < _BETWEEN_REPORTS:
            return
        reported, finished = now, len(done)
        progress(finished / count)
        ahead = (now - began) * (count - finished - 1) / (finished + 0.5)
        if spare and now - began > _ALONE and ahead > _WORTH_SHARING:
            for worker in range(spare):
                batches = [(n, sizes[n]) for n in range(count - 1 - worker, finished, -spare)]
                _hire(workers, (sys.path, prepare, (build, seed, batches)), done)
            spare = 0

    with ExitStack() as workers:
        progress(0)
        run = build()
        for batch, size in enumerate(sizes):
            if batch not in done:
                done[batch] = run(Luck(seed, batch, pulse), size)
                pulse()
    total = Tally()
    for tally in done.values():
        total.merge(tally)
    return total


def _hire(workers: ExitStack, orders: tuple[object, ...], done: dict[int, Tally]) -> None:
    # Not multiprocessing: its workers would run a caller's unguarded script again.
    with suppress(OSError, pickle.PicklingError, AttributeError):
        letter = b"".join(map(pickle.dumps, orders))
        pipe, command = subprocess.PIPE, [sys.executable, "-P", "-c", _WORKER]
        worker = subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL)
        listener = Thread(target=_listen, args=(worker.stdin, worker.stdout, letter, done))
        workers.callback(worker.wait)
        listener.start()
        workers.callback(listener.join)
        workers.callback(worker.kill)


def _listen(to: IO[bytes], back: IO[bytes], letter: bytes, done: dict[int, Tally]) -> None:
    with suppress(OSError, EOFError, pickle.UnpicklingError), back:
        with to:
            to.write(letter)
        while True:
            batch, tally = pickle.load(back)
            done[batch] = tally


def work() -> None:
    """A worker's whole life."""
    # Whatever a rule prints must not get among the results.
    back, sys.stdout = sys.stdout.buffer, sys.stderr
    pickle.load(sys.stdin.buffer)()
    build, seed, batches = pickle.load(sys.stdin.buffer)
    run = build()
    for batch, size in batches:
        pickle.dump((batch, run(Luck(seed, batch), size)), back)
        back.flush()
