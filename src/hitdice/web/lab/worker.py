"""A process that does the lab's work, so that the table never waits for it.

It lives as long as its input is open, and so goes with the server even if that is killed.
"""

import os
import pickle
import signal
import subprocess
import sys
import traceback
from _thread import interrupt_main
from collections.abc import Callable
from contextlib import suppress
from queue import SimpleQueue
from threading import Thread
from time import monotonic, sleep
from typing import IO, Any, Literal

from hitdice import plugins
from hitdice.engine.solve_options import Progress
from hitdice.errors import Refused

Work = Callable[[Progress], Any]
"""It is pickled, and so is what it returns."""
Report = tuple[Literal["progress", "done", "refused", "gone"], Any]

_BETWEEN_REPORTS = 0.1
_TO_TIDY_UP = 1.0
# Not multiprocessing: its workers would run a caller's unguarded script again.
_START = "import sys; sys.path[:] = sys.argv[1:]; from hitdice.web.lab.worker import live; live()"


class Worker:
    """The server's end."""

    def __init__(self) -> None:
        self.reports: SimpleQueue[Report] = SimpleQueue()
        self.process = subprocess.Popen(
            [sys.executable, "-P", "-c", _START, *sys.path],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            start_new_session=True,  # Ctrl-C is for the server.
        )
        Thread(target=self._listen, daemon=True).start()

    def _listen(self) -> None:
        assert self.process.stdout
        with suppress(EOFError, OSError, pickle.UnpicklingError), self.process.stdout as back:
            while True:
                self.reports.put(pickle.load(back))
        self.reports.put(("gone", None))

    def give(self, work: Work) -> None:
        assert self.process.stdin
        with suppress(OSError):  # It will be reported gone.
            # The work may name a GM's own classes, so it is opened only once they are loaded.
            pickle.dump((plugins.loaded(), pickle.dumps(work)), self.process.stdin)
            self.process.stdin.flush()

    def dismiss(self) -> None:
        assert self.process.stdin
        with suppress(OSError):
            self.process.stdin.close()
        with suppress(subprocess.TimeoutExpired):
            self.process.wait(_TO_TIDY_UP)
        self.process.kill()
        self.process.wait()


def live() -> None:
    """A worker's whole life."""
    # The pipes are moved aside, where no rule can read them or print among the reports.
    orders, back = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    signal.signal(signal.SIGINT, signal.default_int_handler)
    waiting: SimpleQueue[Any] = SimpleQueue()
    due = 0.0

    def tell(report: Report) -> None:
        back.write(pickle.dumps(report))
        back.flush()

    def progress(doing: str, share: float | None) -> None:
        nonlocal due
        if monotonic() >= due:
            due = monotonic() + _BETWEEN_REPORTS
            tell(("progress", (doing, share)))

    with suppress(KeyboardInterrupt, BrokenPipeError):
        Thread(target=_take_orders, args=(orders, waiting), daemon=True).start()
        while True:
            files, work = waiting.get()
            tell(("progress", ("Starting", None)))
            tell(_done(files, work, progress))
    signal.signal(signal.SIGINT, signal.SIG_IGN)


def _take_orders(orders: IO[bytes], waiting: SimpleQueue[Any]) -> None:
    with suppress(EOFError, OSError, pickle.UnpicklingError):
        while True:
            waiting.put(pickle.load(orders))
    # As Ctrl-C would, so that a simulation ends the processes that it has started in its turn.
    interrupt_main()
    waiting.put(None)
    sleep(_TO_TIDY_UP)
    os._exit(0)


def _done(files: tuple[str, ...], work: bytes, progress: Progress) -> Report:
    try:
        plugins.load(files)
        with plugins.blamed():
            return "done", pickle.loads(work)(progress)
    except Refused as refusal:
        return "refused", str(refusal)
    except BrokenPipeError:
        raise
    except Exception as error:
        traceback.print_exc()
        return "refused", f"The lab failed with {error!r}; the server's terminal shows where."
