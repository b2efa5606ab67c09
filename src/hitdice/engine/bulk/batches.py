"""Trials in seeded batches, shared among the cores once they prove long enough.

The batches follow from the number of trials alone, so the cores never change an answer.
"""

import gc
import os
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from functools import partial
from time import monotonic
from typing import Protocol

from hitdice.engine.bulk.lookup_table import Pulse, RandomStream
from hitdice.engine.bulk.tally import Tally
from hitdice.engine.bulk.workers import Job
from hitdice.engine.determinism import checking_determinism

_BETWEEN_REPORTS = 0.1
# A batch under this size spends much of its time on its few longest fights.
_SMALLEST = 10_000
_ENOUGH_TO_SHARE = 4


class Trials(Protocol):
    def __call__(self, stream: RandomStream, count: int, /) -> Tally: ...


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
    count = max(-(-trials // largest), min(trials // _SMALLEST, _ENOUGH_TO_SHARE))
    batches = partial(_Batches, build, trials, count, seed)
    job: Job[Tally] = Job(count)
    reported, spare = monotonic(), min(cores(), count) - 1

    def pulse() -> None:
        nonlocal reported, spare
        if (now := monotonic()) - reported < _BETWEEN_REPORTS:
            return
        reported = now
        progress(len(job.done) / count)
        if spare and job.waiting:
            job.share(spare, prepare, batches)
            spare = 0

    with closing(job):
        progress(0)
        run = batches(pulse)
        while len(job.done) < count:
            if (batch := job.take(_BETWEEN_REPORTS)) is not None:
                job.done[batch] = run(batch)
            pulse()
    total = Tally()
    for batch in range(count):
        total.merge(job.done[batch])
    return total


class _Batches:
    def __init__(
        self,
        build: Callable[[], Trials],
        trials: int,
        count: int,
        seed: int,
        pulse: Pulse = lambda: None,
    ) -> None:
        gc.collect()  # The last job's tables.
        # Once glibc has freed a block this large, it stops handing arrays' memory back at once.
        bytes(30_000_000)
        self._run, self._trials, self._count = build(), trials, count
        self._seed, self._pulse = seed, pulse

    def __call__(self, batch: int) -> Tally:
        size = (self._trials + batch) // self._count
        with _uncollected(), checking_determinism():
            return self._run(RandomStream(self._seed, batch, self._pulse), size)


@contextmanager
def _uncollected() -> Iterator[None]:
    """The tables keep all that a batch makes, and searching that for garbage took a third of it."""
    collecting = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if collecting:
            gc.enable()
