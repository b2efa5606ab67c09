"""Numbered pieces of work, shared among the cores once they prove long enough."""

import os
import pickle
import sys
from collections import deque
from collections.abc import Callable
from concurrent.futures import CancelledError
from contextlib import suppress
from functools import partial
from threading import Event
from time import monotonic
from typing import Any, TypeVar

from hitdice.engine.solve_options import Progress
from hitdice.engine.workers import REPORT_SECONDS, Pool, Worker

T = TypeVar("T")
Piece = Callable[[int, Progress], T]
"""Does the piece of work that has a given number."""


def cores() -> int:
    if sys.platform == "emscripten":  # Pyodide starts no processes.
        return 1
    affinity = getattr(os, "sched_getaffinity", None)
    return len(affinity(0)) if affinity else os.cpu_count() or 1


_pool = Pool(cores() - 1, idle_seconds=5, quiet=True)
_piece: Piece[Any] | None = None
"""Set only in a worker of `_pool`, which shares its work no further."""


def in_parallel(
    build: Callable[[], Piece[T]],
    count: int,
    progress: Progress,
    prepare: Callable[[], object],
    share_after: float,
) -> list[T]:
    """Return the results of pieces 0 to `count` - 1. Each process calls `build` once.

    This process starts on them in order, and workers join in after `share_after` seconds. A worker
    calls `prepare` before it unpickles `build`. Whatever fails there is done, and raises, here.
    """
    waiting, changed, ended = deque(range(count)), Event(), Event()
    done: dict[int, T] = {}
    began, may_share = monotonic(), _piece is None

    def report(doing: str, share: float | None) -> None:
        nonlocal may_share
        progress(doing, min(1, (len(done) + (share or 0)) / count))
        if may_share and monotonic() - began > share_after:
            may_share = False
            # What cannot be sent, such as a class made inside a function, is done here alone.
            with suppress(pickle.PicklingError, AttributeError):
                task = partial(work_through, pickle.dumps(build))
                for _ in range(min(_pool.size, len(waiting))):
                    _pool.submit(task)

    def cancel_if_ended(doing: str, share: float | None) -> None:
        if ended.is_set():
            raise CancelledError

    def work_through(pickled: bytes, worker: Worker) -> None:
        if not waiting:
            return
        with suppress(Exception):
            # A piece is taken only once the worker is ready, so nobody waits for it to start.
            worker.call(partial(_set_up, prepare, pickled))
            while (number := _take(waiting.pop)) is not None:
                try:
                    done[number] = worker.call(partial(_do_piece, number), cancel_if_ended)
                finally:
                    if number not in done and not ended.is_set():
                        waiting.append(number)
                    changed.set()

    try:
        piece = build()
        while len(done) < count:
            if (number := _take(waiting.popleft)) is not None:
                done[number] = piece(number, report)
            else:
                report("Finishing", 0)
                changed.wait(REPORT_SECONDS)
                changed.clear()
    finally:
        ended.set()
        waiting.clear()
    return [done[number] for number in range(count)]


def _take(pop: Callable[[], int]) -> int | None:
    try:
        return pop()
    except IndexError:
        return None


def _set_up(prepare: Callable[[], object], build: bytes, progress: Progress) -> None:
    global _piece
    _piece = None  # Frees the last job's tables before the next are built.
    prepare()
    _piece = pickle.loads(build)()


def _do_piece(number: int, progress: Progress) -> Any:
    assert _piece
    return _piece(number, progress)
