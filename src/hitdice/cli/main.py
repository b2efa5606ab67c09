"""The `hitdice` command: its environment and its exit status."""

import atexit
import gc
import os
import sys
import warnings
from collections.abc import Sequence

from hitdice import plugins
from hitdice.cli import (  # noqa: F401  Registers the commands.
    backups,
    bestiary,
    campaigns,
    corrections,
    demo,
    encounters,
    import_export,
    log_and_undo,
    monsters,
    prompt,
    rule_lookup,
    terminal,
)
from hitdice.cli.current_campaign import CurrentCampaign
from hitdice.cli.dispatch import dispatch
from hitdice.errors import Refused

REFUSED = 1
INTERRUPTED = 130
PIPE_CLOSED = 141


def main(words: Sequence[str] | None = None) -> int:
    if words is None:
        # Or Python would search all that the lab has made for garbage, on its way out.
        atexit.register(gc.freeze)
        # numpy's spare threads would spin on the cores that the lab's workers need.
        os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    terminal.prepare()
    warnings.showwarning = lambda message, *_, **__: terminal.complain(str(message))
    try:
        plugins.load()
        current = CurrentCampaign(os.environ.get("HITDICE_CAMPAIGN", ""))
        dispatch(current, sys.argv[1:] if words is None else words)
        sys.stdout.flush()
    except Refused as error:
        terminal.complain(str(error))
        return REFUSED
    except (KeyboardInterrupt, EOFError):
        terminal.complain("\nStopped.")
        return INTERRUPTED
    except BrokenPipeError:
        # Or Python would fail once more, flushing on its way out.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return PIPE_CLOSED
    except OSError as error:
        terminal.complain(f"{error.filename or 'That'} cannot be used: {error.strerror or error}.")
        return REFUSED
    return 0
