from functools import partial

from hitdice.lab.answer import Answer
from hitdice.lab.fight import aftermath, moves
from hitdice.lab.fight.report import fight_answer, figures_of
from hitdice.lab.fight.simulated import Fights, simulate
from hitdice.lab.how import TRIALS, How
from hitdice.lab.scenario import Fight
from hitdice.rules.core import strike


def answer(fight: Fight, how: How) -> Answer:
    bare = aftermath.prepared(fight)
    trials = how.trials or TRIALS
    tally = simulate(partial(Fights, bare, strike), len(fight.party + fight.foes), trials, how)
    return fight_answer(fight, figures_of(tally)).but(trials=trials, seed=how.seed)
