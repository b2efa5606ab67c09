"""Odds within a time limit: exact if they come quickly, and otherwise sampled."""

import time
from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any, Generic, NamedTuple, TypeVar

from hitdice.dice import Dice
from hitdice.engine import Event, Memo, Policy, Sampler, TooBig
from hitdice.engine.choices import first_step
from hitdice.engine.explorer import Explorer

T = TypeVar("T")

SECONDS = 0.035
"""Of processor time, for the exact odds and again for a sample: a preview keeps up with typing."""
PATHS = 6_000
"""Bounds the work that the clock cannot interrupt, such as solving a chain."""
MOST_TRIALS = 10_000
FEWEST_TRIALS = 20
# Pyodide has one thread, and no clock for it.
thread_time: Callable[[], float] = getattr(time, "thread_time", time.monotonic)


class Chances(NamedTuple, Generic[T]):
    of: dict[T, float]
    trials: int = 0
    """The size of the sample; 0 if they are exact."""


class _TimedExplorer(Explorer):
    until: float

    def explore(self, rule: Callable[..., Any], *rest: Any, **options: Any) -> Any:
        def timely(*args: Any) -> Any:
            if thread_time() > self.until:
                raise TooBig
            return rule(*args)

        return super().explore(timely, *rest, **options)


def timed_odds(
    jobs: Sequence[tuple[Callable[[Dice], T], Sequence[Event]]], policy: Policy, patience: float
) -> list[Chances[T]]:
    """The odds of each rule after its story so far. They share the time, in the order given."""
    found: dict[int, Chances[T]] = {}
    memo, until = Memo(), thread_time() + SECONDS * patience
    for at, (rule, given) in enumerate(jobs):
        explorer = _TimedExplorer(policy, int(PATHS * max(patience, 0.2)), memo, given)
        # Each may take up to half of what is left, so that one huge job cannot starve the rest.
        explorer.until = until - (max(0, until - thread_time()) / 2 if at + 1 < len(jobs) else 0)
        with suppress(TooBig):
            results, weights, whole = explorer.ways(rule, (), first_step(()))
            explorer.script.finish()
            found[at] = Chances({e: n / whole for e, n in zip(results, weights, strict=True)})
    seconds = SECONDS * patience / max(1, len(jobs) - len(found))
    return [found.get(at) or _sampled(*job, policy, seconds) for at, job in enumerate(jobs)]


def _sampled(
    rule: Callable[[Dice], T], given: Sequence[Event], policy: Policy, seconds: float
) -> Chances[T]:
    sampler, counts, until = Sampler(0, policy), Counter[T](), thread_time() + seconds
    trials = 0
    while trials < FEWEST_TRIALS or (trials < MOST_TRIALS and thread_time() < until):
        counts[sampler.run_given(given, rule)] += 1
        trials += 1
    return Chances({result: count / trials for result, count in counts.items()}, trials)
