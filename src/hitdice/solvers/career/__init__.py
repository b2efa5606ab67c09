"""Delve after delve, with town, surgery, recovery, XP, levels and replacements between."""

from hitdice.engine.answer import Answer
from hitdice.engine.solve_options import SolveOptions
from hitdice.solvers.scenario import Career, Expedition


def career_odds(trip: Expedition, career: Career, solving: SolveOptions) -> Answer:
    # Importing this package must not cost the import of numpy.
    from hitdice.solvers.career.odds import answer

    return answer(trip, career, solving)
