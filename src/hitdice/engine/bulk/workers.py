"""Other processes that take a share of a job's batches, and wait a little for the next job.

They are not `multiprocessing`'s, whose workers would run a caller's unguarded script again.
A worker ends when its pipe closes, so none outlives this process by more than a batch.
"""

import atexit
import pickle
import subprocess
import sys
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from queue import Empty, SimpleQueue
from threading import Condition, Thread
from typing import IO, Any, Generic, TypeVar

from hitdice.engine.determinism import OWN_THREAD

T = TypeVar("T")

_IDLE_SECONDS = 5
_START = (
    "import pickle, sys; sys.path[:] = pickle.load(sys.stdin.buffer); "
    "from hitdice.engine.bulk.workers import work; work()"
)

Worker = subprocess.Popen[bytes]
_WORKERS: set[Worker] = set()
_JOBS: "SimpleQueue[Job[Any]]" = SimpleQueue()
_is_worker = False


class Job(Generic[T]):
    """Numbered batches, each done once. Those that a worker fails at go back to `waiting`."""

    def __init__(self, count: int) -> None:
        self.waiting = deque(range(count))
        self.done: dict[int, T] = {}
        self._busy: set[Worker] = set()
        self._changed = Condition()
        self._orders = b""

    def share(
        self, workers: int, prepare: Callable[[], object], build: Callable[[], Callable[[int], T]]
    ) -> None:
        """A worker calls `prepare` before it unpickles `build`, whose result does a batch."""
        if _is_worker:
            return
        # What cannot be sent, such as a class made inside a function, is done here alone.
        with suppress(pickle.PicklingError, AttributeError):
            self._orders = pickle.dumps(prepare) + pickle.dumps(build)
            for _ in range(workers - len(_WORKERS)):
                _hire()
            for _ in range(workers):
                _JOBS.put(self)

    def take(self, patience: float) -> int | None:
        """A batch for this process. With none left, it waits a while for the workers."""
        with self._changed:
            self._changed.wait_for(lambda: self.waiting or not self._busy, patience)
            return self.waiting.popleft() if self.waiting else None

    def close(self) -> None:
        with self._changed:
            self.waiting.clear()
            for worker in self._busy:
                worker.kill()

    def give_to(self, worker: Worker) -> None:
        assert worker.stdin and worker.stdout
        if not self.waiting:
            return
        _ask(worker.stdin, worker.stdout, self._orders)
        while True:
            with self._changed:
                if not self.waiting:
                    break
                batch = self.waiting.pop()
                self._busy.add(worker)
            try:
                self.done[batch] = _ask(worker.stdin, worker.stdout, pickle.dumps(batch))
            finally:
                with self._changed:
                    self._busy.remove(worker)
                    self.waiting.extend({batch} - self.done.keys())
                    self._changed.notify()
        _ask(worker.stdin, worker.stdout, pickle.dumps(None))


def _ask(to: IO[bytes], back: IO[bytes], letter: bytes) -> Any:
    to.write(letter)
    to.flush()
    return pickle.load(back)


def _hire() -> None:
    pipe, command = subprocess.PIPE, [sys.executable, "-P", "-c", _START]
    worker = subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL)
    _WORKERS.add(worker)
    Thread(target=_manage, args=(worker,), name=OWN_THREAD, daemon=True).start()


def _manage(worker: Worker) -> None:
    assert worker.stdin
    with suppress(Empty, OSError, EOFError, pickle.UnpicklingError), worker:
        try:
            pickle.dump(sys.path, worker.stdin)
            while True:
                _JOBS.get(timeout=_IDLE_SECONDS).give_to(worker)
        finally:
            _WORKERS.discard(worker)
            worker.kill()


@atexit.register
def _dismiss() -> None:
    for worker in tuple(_WORKERS):
        worker.kill()
        worker.wait()


def work() -> None:
    """A worker's whole life."""
    global _is_worker
    _is_worker = True
    # Whatever a rule prints must not get among the results.
    orders, back, sys.stdout = sys.stdin.buffer, sys.stdout.buffer, sys.stderr

    def reply(result: object) -> None:
        pickle.dump(result, back)
        back.flush()

    while True:
        pickle.load(orders)()
        run = pickle.load(orders)()
        reply("ready")
        while (batch := pickle.load(orders)) is not None:
            reply(run(batch))
        reply("finished")
