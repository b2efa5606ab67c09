"""Catching rules that depend on more than their arguments, dice and choices."""

import random
import threading
from collections.abc import Iterator
from contextlib import contextmanager

from hitdice.engine.limits import endless_recursion
from hitdice.errors import Refused

OWN_THREAD = "hitdice worker"
"""The name of the engine's own threads, which draw on no randomness."""


def nondeterministic(rule: object = None) -> Refused:
    name = getattr(rule, "__name__", "<")
    return Refused(
        f"{'A rule' if name[0] in '<_' else f'The rule {name}'} answers differently for the same "
        "dice; it must not use random numbers, counters or anything else that changes, and its "
        "results must compare by value."
    )


@contextmanager
def checking_determinism(own_process: bool = False) -> Iterator[None]:
    """Refuse if the block draws on `random`, which running a rule twice might not reveal.

    In hitdice's `own_process`, no other thread draws on it.
    """
    before = random.getstate()
    try:
        yield
    except RecursionError:
        raise endless_recursion() from None
    # With other threads about, the draw may have been theirs.
    is_alone = own_process or sum(e.name != OWN_THREAD for e in threading.enumerate()) == 1
    if is_alone and random.getstate() != before:
        raise Refused(
            "A rule or policy draws on the random module, so it answers differently for the same "
            "dice; roll with dice.roll instead."
        )
