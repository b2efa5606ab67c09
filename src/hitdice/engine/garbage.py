"""Pausing the garbage collector."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def uncollected() -> Iterator[None]:
    """For work that keeps all it makes: searching that for garbage can take a third of it."""
    collecting = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if collecting:
            if not gc.get_freeze_count():
                # This moves it all to the oldest generation, which is seldom searched.
                gc.freeze()
                gc.unfreeze()
            gc.enable()
