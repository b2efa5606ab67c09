"""Work for the tests of the pool, in a module that a worker can import."""

import os
import time
from threading import Barrier

from hitdice.engine.workers import Pool


def pid(progress):
    return os.getpid()


def beat(folder, progress):
    """Never report or return. A file named for the process grows while it lives."""
    while True:
        with (folder / str(os.getpid())).open("a") as beats:
            beats.write(".")
        time.sleep(0.02)


def squarer(parent, folder, fails):
    """Pieces give their square and their process. The first waits until a worker has begun one."""

    def square(number, progress):
        if os.getpid() != parent:
            (folder / "begun").touch()
            if fails:
                os._exit(1)
        deadline = time.monotonic() + 60
        while not (folder / "begun").exists():
            assert time.monotonic() < deadline
            progress("Waiting", None)
            time.sleep(0.02)
        return number**2, os.getpid()

    return square


class EagerPool(Pool):
    """Its workers do every piece but the one that the caller has begun."""

    def __init__(self, size):
        super().__init__(size)
        self._together = Barrier(size + 1, timeout=60)
        self._submitted = 0

    def submit(self, task):
        super().submit(lambda worker: (task(worker), self._together.wait()))
        self._submitted += 1
        if self._submitted == self.size:
            self._together.wait()
