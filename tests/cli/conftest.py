import io
import json
import os
import subprocess
import sys
import warnings
from typing import NamedTuple

import pytest

from hitdice.cli import terminal as cli_terminal
from hitdice.cli.main import main
from hitdice.forms.words import split_line


class Ran(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    """Run a line in an empty folder. With `typed` replies, it is as if at a terminal."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(warnings, "showwarning", warnings.showwarning)

    def run(line, typed=None, piped=b"", status=0):
        replies = list(typed or ())

        def reply(prompt):
            print(prompt)
            if isinstance(answer := replies.pop(0), type):
                raise answer
            return answer

        monkeypatch.setattr(cli_terminal, "interactive", lambda: typed is not None)
        monkeypatch.setattr("builtins.input", reply)
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(piped)))
        ran = Ran(main(split_line(line) if isinstance(line, str) else line), *capsys.readouterr())
        assert ran.status == status, ran
        assert not replies, "something that should have been asked was not"
        return ran

    return run


@pytest.fixture
def keep(run):
    """`run`, beside a wound-slot campaign with the sample party."""
    run("new keep.hitdice --health wounds --sample --seed 1")
    return run


@pytest.fixture
def spawn(tmp_path):
    """Run Python as a process of its own, and return what it wrote as bytes."""

    def spawn(*words, stdout=subprocess.PIPE, **env):
        return subprocess.run(
            [sys.executable, *words],
            cwd=tmp_path,
            env=os.environ | env,
            stdin=subprocess.DEVNULL,
            stdout=stdout,
            stderr=subprocess.PIPE,
        )

    return spawn
