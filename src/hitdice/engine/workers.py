"""A pool of worker processes, whose work can be cancelled and which end when their parent does."""

# No library's pool fits. Those of concurrent.futures and pebble run a caller's unguarded script
# again in each worker; loky's cannot cancel one running call; and in all three a busy worker
# outlives a parent that is killed.

import atexit
import os
import pickle
import sys
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from queue import Empty, SimpleQueue
from subprocess import DEVNULL, PIPE, Popen
from threading import Condition, Thread
from time import monotonic
from typing import IO, Any, TypeVar

from hitdice.engine.determinism import OWN_THREAD
from hitdice.engine.solve_options import Progress, no_progress

T = TypeVar("T")
Task = Callable[["Worker"], None]

REPORT_SECONDS = 0.1
# Ctrl-C reaches every process of the terminal, and is for the parent to act on.
_START = (
    "import signal, sys; signal.signal(signal.SIGINT, signal.SIG_IGN); "
    f"sys.path[:] = sys.argv[1:]; from {__name__} import serve; serve()"
)


class WorkerLost(Exception):
    """A worker's process ended before it answered."""


class Worker:
    """One process, which a call starts if it is not running."""

    def __init__(self, quiet: bool) -> None:
        self._stderr = DEVNULL if quiet else None
        self._process: Popen[bytes] | None = None

    def call(self, work: Callable[[Progress], T], progress: Progress = no_progress) -> T:
        """Return `work(progress)`, run in the process. If `work` raises, the worker is lost.

        The last report is repeated while there is no new one, so `progress` can always cancel.
        """
        request = pickle.dumps(work)
        if not self._process or self._process.poll() is not None:
            self.stop()
            command = [sys.executable, "-P", "-u", "-c", _START, *sys.path]
            self._process = Popen(command, stdin=PIPE, stdout=PIPE, stderr=self._stderr)
            self._replies: SimpleQueue[Any] = SimpleQueue()
            _start_thread(_receive, self._process.stdout, self._replies.put)
        try:
            assert self._process.stdin
            _send(self._process.stdin, request)
            reply: Any = ("progress", ("Starting", None))
            while reply and reply[0] == "progress":
                progress(*reply[1])
                with suppress(Empty):
                    reply = self._replies.get(timeout=REPORT_SECONDS)
            if not reply:
                raise WorkerLost
        except BaseException:
            self.stop()
            raise
        result: T = reply[1]
        return result

    def stop(self) -> None:
        """Kill the process, from any thread."""
        if process := self._process:
            process.kill()
            process.wait()
            assert process.stdin
            with suppress(OSError):
                process.stdin.close()


class Pool:
    """Runs tasks in order, each in a thread with a worker to itself.

    A worker stops after `idle_seconds` unused. What a `quiet` one prints is discarded.
    """

    def __init__(self, size: int, idle_seconds: float | None = None, quiet: bool = False) -> None:
        self.size, self._idle_seconds = size, idle_seconds
        self._workers = [Worker(quiet) for _ in range(size)]
        self._idle = [*self._workers]
        self._tasks: deque[Task] = deque()
        self._changed = Condition()
        atexit.register(self.close)

    def submit(self, task: Task) -> None:
        """Run `task(worker)` when a worker is free. The task must catch its own errors."""
        with self._changed:
            self._tasks.append(task)
            if self._idle:
                # The last one used is the likeliest to be running.
                _start_thread(self._run_tasks, self._idle.pop())
                self._changed.notify_all()

    def _run_tasks(self, worker: Worker) -> None:
        while task := self._next_task(worker):
            task(worker)
        with self._changed:
            if not self._changed.wait_for(lambda: worker not in self._idle, self._idle_seconds):
                worker.stop()

    def _next_task(self, worker: Worker) -> Task | None:
        """Return a waiting task, or else mark the worker idle."""
        with self._changed:
            if self._tasks:
                return self._tasks.popleft()
            self._idle.append(worker)
            return None

    def close(self) -> None:
        """Drop the waiting tasks and kill the workers."""
        with self._changed:
            self._tasks.clear()
        for worker in self._workers:
            worker.stop()


def throttled(progress: Progress) -> Progress:
    """Return a `Progress` that drops the reports which come too soon after another."""
    due = 0.0

    def report(doing: str, share: float | None) -> None:
        nonlocal due
        if monotonic() >= due:
            due = monotonic() + REPORT_SECONDS
            progress(doing, share)

    return report


def serve() -> None:
    """The main loop of a worker's process."""
    # The pipes are moved aside, where no rule can read them or print among the replies.
    incoming, outgoing = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    requests: SimpleQueue[bytes] = SimpleQueue()

    def accept(request: bytes | None) -> None:
        # The pipe closes however the parent ends. This worker's own workers then end likewise.
        if request is None:
            os._exit(0)
        requests.put(request)

    def report(doing: str, share: float | None) -> None:
        _send(outgoing, ("progress", (doing, share)))

    _start_thread(_receive, incoming, accept)
    while True:
        _send(outgoing, ("result", pickle.loads(requests.get())(throttled(report))))


def _send(pipe: IO[bytes], message: object) -> None:
    # If the other process has gone, `_receive` says so.
    with suppress(OSError):
        pipe.write(pickle.dumps(message))
        pipe.flush()


def _receive(pipe: IO[bytes], accept: Callable[[Any], None]) -> None:
    """Pass on each message from a pipe, and then None when no more can be read."""
    with suppress(Exception), pipe:
        while True:
            accept(pickle.load(pipe))
    accept(None)


def _start_thread(target: Callable[..., None], *args: object) -> None:
    Thread(target=target, args=args, name=OWN_THREAD, daemon=True).start()
