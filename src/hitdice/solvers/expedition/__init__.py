"""Days of fights and rests, with wounds and supplies carried along."""

from hitdice.engine.answer import Answer
from hitdice.engine.solve_options import SolveOptions
from hitdice.solvers.scenario import Expedition


def expedition_odds(expedition: Expedition, solving: SolveOptions) -> Answer:
    # Importing this package must not cost the import of numpy.
    from hitdice.solvers.expedition.odds import answer

    return answer(expedition, solving)
