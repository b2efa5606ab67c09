"""The lab's jobs: waiting, running in a few worker processes, and lately finished."""

from collections.abc import Hashable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from queue import Empty
from secrets import token_hex
from threading import Event, Lock
from time import monotonic
from typing import Any

from hitdice.errors import Refused
from hitdice.web.lab.worker import Work, Worker

MOST_SOLVING = 3
MOST_UNFINISHED = 12
MOST_KEPT = 100
_GRACE = 1.0
"""Seconds that cancelled work may run in all: a short piece is cheaper to finish than to kill."""
_WORN_OUT = 15.0
"""After work of so many seconds a worker goes, and gives back the memory that it has filled."""
_LOST = "The work stopped unexpectedly, perhaps for want of memory."


class Job:
    def __init__(self, key: Hashable) -> None:
        self.key, self.id, self.began = key, token_hex(8), monotonic()
        self.doing = "Waiting its turn"
        self.share: float | None = None
        self.result: Any = None
        self.reason = ""
        """Why there is no result."""
        self.cancelled = False
        self.over = Event()

    @property
    def seconds(self) -> int:
        return int(monotonic() - self.began)

    def cancel(self) -> None:
        if not self.over.is_set():
            self.cancelled = True
            self.over.set()


class WorkerPool:
    """At most so many workers, started as they are needed."""

    def __init__(self, most: int) -> None:
        self._threads = ThreadPoolExecutor(most)
        self._idle: list[Worker] = []

    def take(self, job: Job, work: Work) -> None:
        self._threads.submit(self._run, job, work)

    def _run(self, job: Job, work: Work) -> None:
        if job.cancelled:
            return
        job.doing, worker, fit = "Starting", None, False
        try:
            worker = self._free()
            worker.give(work)
            fit = _followed(worker, job)
        except Exception as error:
            job.reason = f"The work could not be started: {error}."
        if worker and fit:
            self._idle.append(worker)
        job.over.set()
        if worker and not fit:
            worker.dismiss()

    def _free(self) -> Worker:
        with suppress(IndexError):
            while (worker := self._idle.pop()).process.poll() is not None:
                worker.dismiss()
            return worker
        return Worker()

    def close(self) -> None:
        self._threads.shutdown(cancel_futures=True)
        while self._idle:
            self._idle.pop().dismiss()


def _followed(worker: Worker, job: Job) -> bool:
    """Pass on a worker's reports until the job ends, and say whether it is fit for another."""
    began = monotonic()
    while not (job.cancelled and monotonic() - began > _GRACE):
        with suppress(Empty):
            match worker.reports.get(timeout=0.1):
                case "progress", (doing, share):
                    job.doing, job.share = doing, share
                    continue
                case "done", result:
                    job.result = result
                case "refused", reason:
                    job.reason = reason
                case _:
                    job.reason = _LOST
            return job.reason != _LOST and monotonic() - began < _WORN_OUT
    return False


class JobQueue:
    def __init__(self) -> None:
        self.solvers = WorkerPool(MOST_SOLVING)
        self.drawers = WorkerPool(1)
        """Charts and files have a worker of their own, which long work never holds up."""
        self.warm = False
        self._jobs: dict[str, Job] = {}
        self._lock = Lock()

    def jobs(self) -> list[Job]:
        """The latest first."""
        return [*self._jobs.values()][::-1]

    def find(self, key: Hashable) -> Job | None:
        """The same work, if it is going on or went well."""
        sound = (each for each in self.jobs() if not (each.cancelled or each.reason))
        return next((each for each in sound if each.key == key), None)

    def start(self, crew: WorkerPool, job: Job, work: Work) -> Job:
        with self._lock:
            if same := self.find(job.key):
                return same
            finished = [each for each in self.jobs() if each.over.is_set()]
            if len(self._jobs) - len(finished) >= MOST_UNFINISHED:
                raise Refused("The lab has all the work it can hold; wait, or cancel some.")
            for old in finished[MOST_KEPT:]:
                del self._jobs[old.id]
            self._jobs[job.id] = job
            crew.take(job, work)
            return job

    def __getitem__(self, id_: str) -> Job:
        if job := self._jobs.get(id_):
            return job
        raise Refused("The lab no longer has that work; reload the page to do it again.")

    def close(self) -> None:
        for job in self.jobs():
            job.cancel()
        self.solvers.close()
        self.drawers.close()
