"""The lab's jobs: waiting, running in a few worker processes, and lately finished."""

import pickle
import traceback
from collections.abc import Callable, Hashable
from concurrent.futures import CancelledError
from functools import partial
from pathlib import Path
from secrets import token_hex
from threading import Event, Lock
from time import monotonic
from typing import Any

from hitdice import plugins
from hitdice.engine.solve_options import Progress
from hitdice.engine.workers import Pool, Worker, WorkerLost
from hitdice.errors import Refused

Work = Callable[[Progress], Any]
"""It is pickled, and so is what it returns."""

MOST_SOLVING = 3
MOST_UNFINISHED = 12
MOST_KEPT = 100
_WATCHED_FOR = 2.0
"""Seconds since a window last asked for progress, within which it is taken to be waiting."""
_GRACE = 1.0
"""Seconds that cancelled work may run in all: a short piece is cheaper to finish than to kill."""
_RESTART_AFTER = 15.0
"""After work of so many seconds a worker is stopped, to free the memory that it has filled."""


class Job:
    def __init__(self, key: Hashable) -> None:
        self.key, self.id, self.began = key, token_hex(8), monotonic()
        self.doing = "Waiting its turn"
        self.share: float | None = None
        self.result: Any = None
        self.reason = ""
        """Why there is no result."""
        self.rough: Any = None
        """A first result, to show until there is the real one."""
        self.cancelled = False
        self._watchers: dict[str, float] = {}
        self.over = Event()

    @property
    def seconds(self) -> int:
        return int(monotonic() - self.began)

    def watch(self, watcher: str) -> None:
        self._watchers[watcher] = monotonic()

    def leave(self, watcher: str) -> None:
        """Cancel it, unless another window is still waiting for it."""
        self._watchers.pop(watcher, None)
        if not any(monotonic() - seen < _WATCHED_FOR for seen in [*self._watchers.values()]):
            self.cancel()

    def cancel(self) -> None:
        if not self.over.is_set():
            self.cancelled = True
            self.over.set()

    def run(self, work: Work, rough: Work | None, worker: Worker) -> None:
        """Do the work in a worker, and keep its progress and then its result or reason."""
        if self.cancelled:
            return
        began = monotonic()

        def progress(doing: str, share: float | None) -> None:
            self.doing, self.share = doing, share
            if self.cancelled and monotonic() - began > _GRACE:
                raise CancelledError

        def attempt(work: Work) -> Any:
            # The work may name a GM's own classes, so it is unpickled only once they are loaded.
            return worker.call(partial(_attempt, plugins.loaded(), pickle.dumps(work)), progress)

        try:
            self.rough = attempt(rough)[0] if rough else None
            self.result, self.reason = attempt(work)
        except CancelledError:
            pass
        except WorkerLost:
            self.reason = "The work stopped unexpectedly, perhaps for want of memory."
        except Exception as error:
            self.reason = f"The work could not be started: {error}."
        self.over.set()
        if monotonic() - began > _RESTART_AFTER:
            worker.stop()


def _attempt(rule_files: tuple[Path, ...], work: bytes, progress: Progress) -> tuple[Any, str]:
    """In a worker: return the result, or else None and the reason."""
    try:
        plugins.load(rule_files)
        with plugins.blamed():
            return pickle.loads(work)(progress), ""
    except Refused as refusal:
        return None, str(refusal)
    except Exception as error:
        traceback.print_exc()
        return None, f"The lab failed with {error!r}; the server's terminal shows where."


class JobQueue:
    def __init__(self) -> None:
        self.solvers = Pool(MOST_SOLVING)
        self.drawers = Pool(1)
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

    def start(self, pool: Pool, job: Job, work: Work, rough: Work | None = None) -> Job:
        """Return the job, now queued, or an earlier one for the same work."""
        with self._lock:
            if same := self.find(job.key):
                return same
            finished = [each for each in self.jobs() if each.over.is_set()]
            if len(self._jobs) - len(finished) >= MOST_UNFINISHED:
                raise Refused("The lab has all the work it can hold; wait, or cancel some.")
            for old in finished[MOST_KEPT:]:
                del self._jobs[old.id]
            self._jobs[job.id] = job
            pool.submit(partial(job.run, work, rough))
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
