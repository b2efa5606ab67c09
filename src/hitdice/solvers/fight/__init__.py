"""Who wins a fight and what it costs: exactly where that fits, and otherwise by simulation."""

from hitdice.engine.answer import Answer
from hitdice.engine.solve_options import SolveOptions
from hitdice.solvers.scenario import Fight


def fight_odds(fight: Fight, solving: SolveOptions) -> Answer:
    # Importing this package must not cost the import of numpy.
    from hitdice.solvers.fight.odds import answer

    return answer(fight, solving)
