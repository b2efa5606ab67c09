"""However a command ends, its workers and theirs end with it."""

import os
import re
import signal
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from functools import partial

import httpx
import pytest

from hitdice.engine.parallel import cores

fcntl = pytest.importorskip("fcntl")
pytestmark = pytest.mark.skipif(cores() < 2, reason="No worker is started.")

# Each process holds a shared lock for as long as it lives, and leaves a file once it is at work.
RULES = '''
import fcntl, os
from hitdice.engine.bulk.lookup_table import RandomStream
from hitdice.rules.core.questions import question

lock = open("lock")
fcntl.flock(lock, fcntl.LOCK_SH)

def at_work():
    open(f"{os.getpid()}.busy", "w").close()

def begin_batch(*arguments, begin=RandomStream.__init__):
    at_work()
    begin(*arguments)

RandomStream.__init__ = begin_batch

@question()
def toil(how, *, size: int = 0):
    """Never ends. Size 0 reports, so that the work is shared; any other does not."""
    at_work()
    while True:
        if not size:
            how.progress("Toiling", None)
'''
SIMULATION = "odds fight ambush --trials 50000000"
COMPARISON = "compare fight ambush --trials 50000000"
SWEEP = "sweep toil --over size=0..1"


@contextmanager
def running(line, folder):
    (folder / "lock").touch()
    (folder / "locking.py").write_text(RULES)
    with subprocess.Popen(
        [sys.executable, "-m", "hitdice", "--rules", "locking.py", *line.split()],
        cwd=folder,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        start_new_session=True,
        preexec_fn=partial(signal.signal, signal.SIGINT, signal.SIG_DFL),
    ) as command:
        try:
            yield command
        finally:
            with suppress(ProcessLookupError):
                os.killpg(command.pid, signal.SIGKILL)


def wait_until_two_are_busy(command, folder):
    deadline = time.monotonic() + 60
    while len([*folder.glob("*.busy")]) < 2:
        assert command.poll() is None, command.stderr.read()
        assert time.monotonic() < deadline
        time.sleep(0.05)


def all_end_within(seconds, folder):
    deadline = time.monotonic() + seconds
    with (folder / "lock").open() as lock:
        while time.monotonic() < deadline:
            with suppress(BlockingIOError):
                fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
                return True
            time.sleep(0.02)
    return False


@pytest.mark.parametrize("name", ["SIGKILL", "SIGTERM"])
@pytest.mark.parametrize("line", [SIMULATION, COMPARISON, SWEEP])
def test_a_killed_command_leaves_no_worker(line, name, tmp_path):
    with running(line, tmp_path) as command:
        wait_until_two_are_busy(command, tmp_path)
        assert not all_end_within(0.1, tmp_path)
        command.send_signal(signal.Signals[name])
        assert all_end_within(2, tmp_path)


@pytest.mark.parametrize("line", [SIMULATION, SWEEP])
def test_ctrl_c_stops_everything_without_a_traceback(line, tmp_path):
    with running(line, tmp_path) as command:
        wait_until_two_are_busy(command, tmp_path)
        os.killpg(command.pid, signal.SIGINT)  # As a terminal does.
        assert command.communicate(timeout=60)[1].strip() == "Stopped."
        with pytest.raises(ProcessLookupError):
            os.killpg(command.pid, 0)


@pytest.mark.parametrize("name", ["SIGKILL", "SIGTERM", "SIGINT"])
def test_a_stopped_server_leaves_neither_its_workers_nor_theirs(name, tmp_path):
    with running("serve --port 0", tmp_path) as server:
        address = re.search(r"http://[\d.:]+", server.stdout.readline())[0]
        sweep = {"_over1": "size", "_over1_to": "0..1"}
        httpx.get(f"{address}/lab/sweep/toil", params=sweep, trust_env=False, timeout=60)
        wait_until_two_are_busy(server, tmp_path)
        server.send_signal(signal.Signals[name])
        assert all_end_within(3, tmp_path)
        assert "Traceback" not in server.stderr.read()
