"""The cases of a comparison or a sweep, answered on every core."""

from collections.abc import Callable, Sequence
from functools import partial

from msgspec.structs import replace

from hitdice import plugins
from hitdice.engine.answer import Answer
from hitdice.engine.parallel import Piece, in_parallel
from hitdice.engine.shared_work import SharedWork
from hitdice.engine.solve_options import Progress, SolveOptions, no_progress

Case = Callable[[SolveOptions], Answer]
Seeded = Sequence[tuple[Case, SolveOptions]]

_SHARE_AFTER = 0.3


def answer_all(
    cases: Seeded, names: Sequence[str], check: Callable[[Answer], None]
) -> list[Answer]:
    """Each case's answer. `check` sees the first as soon as it is known, and may refuse."""
    picklable = [(case, replace(solving, progress=no_progress)) for case, solving in cases]
    build = partial(_answerer, picklable, names, check)
    prepare = partial(plugins.load, plugins.loaded())
    return in_parallel(build, len(cases), cases[0][1].progress, prepare, _SHARE_AFTER)


def _answerer(
    cases: Seeded, names: Sequence[str], check: Callable[[Answer], None]
) -> Piece[Answer]:
    work = SharedWork()

    def answer(number: int, progress: Progress) -> Answer:
        def report(doing: str, share: float | None) -> None:
            progress(f"{names[number]}: {doing.lower()}", share)

        case, solving = cases[number]
        report("Starting", 0)
        with work.in_use():
            found = case(replace(solving, progress=report))
        if number == 0:
            check(found)
        return found

    return answer
