"""The cases of a comparison or a sweep, shared among the cores once they prove long enough."""

from collections.abc import Callable, Sequence
from contextlib import closing
from functools import partial
from time import monotonic

from msgspec.structs import replace

from hitdice import plugins
from hitdice.engine.answer import Answer
from hitdice.engine.bulk.workers import Job
from hitdice.engine.solve_options import SolveOptions, no_progress

Case = Callable[[SolveOptions], Answer]
Seeded = Sequence[tuple[Case, SolveOptions]]

_ALONE = 0.3
"""Seconds before workers are worth starting."""
_BETWEEN_REPORTS = 0.1


def answer_all(
    cases: Seeded, names: Sequence[str], check: Callable[[Answer], None]
) -> list[Answer]:
    """Each case's answer. `check` sees the first as soon as it is known, and may refuse."""
    job: Job[Answer] = Job(len(cases))
    report, began, shared = cases[0][1].progress, monotonic(), False

    def pulse(name: str, doing: str, share: float | None) -> None:
        nonlocal shared
        report(f"{name}: {doing.lower()}", min(1, (len(job.done) + (share or 0)) / len(cases)))
        if not shared and job.waiting and monotonic() - began > _ALONE:
            shared = True
            _share(job, cases)

    with closing(job):
        while len(job.done) < len(cases):
            if (at := job.take(_BETWEEN_REPORTS)) is None:
                report("Finishing", len(job.done) / len(cases))
                continue
            case, solving = cases[at]
            pulse(names[at], "Starting", 0)
            job.done[at] = case(replace(solving, progress=partial(pulse, names[at])))
            if not at:
                check(job.done[at])
    return [job.done[at] for at in range(len(cases))]


def _share(job: Job[Answer], cases: Seeded) -> None:
    from hitdice.engine.bulk.batches import cores

    quiet = [(case, replace(solving, progress=no_progress)) for case, solving in cases]
    prepare = partial(plugins.load, plugins.loaded())
    if spare := min(cores() - 1, len(job.waiting)):
        job.share(spare, prepare, partial(partial, _answer, quiet))


def _answer(cases: Seeded, at: int) -> Answer:
    case, solving = cases[at]
    return case(solving)
