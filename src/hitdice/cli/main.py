"""The `hitdice` command: its environment and its exit status."""

import os
import sys
import warnings
from collections.abc import Sequence

from hitdice import plugins
from hitdice.cli import screen
from hitdice.cli.dispatch import dispatch
from hitdice.cli.seat import Seat
from hitdice.errors import Refused

REFUSED = 1
INTERRUPTED = 130
PIPE_CLOSED = 141


def main(words: Sequence[str] | None = None) -> int:
    screen.prepare()
    warnings.showwarning = lambda message, *_, **__: screen.complain(str(message))
    try:
        plugins.load(filter(None, os.environ.get("HITDICE_RULES", "").split(os.pathsep)))
        seat = Seat(os.environ.get("HITDICE_CAMPAIGN", ""))
        dispatch(seat, sys.argv[1:] if words is None else words)
        sys.stdout.flush()
    except Refused as error:
        screen.complain(str(error))
        return REFUSED
    except (KeyboardInterrupt, EOFError):
        screen.complain("\nStopped.")
        return INTERRUPTED
    except BrokenPipeError:
        # Or Python would fail once more, flushing on its way out.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return PIPE_CLOSED
    except OSError as error:
        screen.complain(f"{error.filename or 'That'} cannot be used: {error.strerror or error}.")
        return REFUSED
    return 0
