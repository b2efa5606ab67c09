"""A Fight, simulated in bulk."""

from collections.abc import Callable
from functools import partial

import numpy as np

from hitdice import plugins
from hitdice.engine.bulk.batches import Trials, in_batches
from hitdice.engine.bulk.ids import Ints
from hitdice.engine.bulk.lookup_table import RandomStream
from hitdice.engine.bulk.tally import Tally
from hitdice.engine.solve_options import SolveOptions
from hitdice.lab.fight.array_fights import ArrayFights, FightTables
from hitdice.lab.fight.blow_plans import Strike
from hitdice.lab.fight.recovery_tables import RecoveryTables
from hitdice.lab.fight.report import ROUT, SLAUGHTER
from hitdice.lab.fight.setup import Setup
from hitdice.lab.scenario import Fight
from hitdice.rules.fight.aftermath import STAGES

_CREATURES_A_BATCH = 1 << 20
_WORLDS_A_BATCH = 1 << 15


def simulate(
    build: Callable[[], Trials], creatures: int, trials: int, solving: SolveOptions
) -> Tally:
    """Trials with so many creatures in each, on every core."""
    batch = min(_WORLDS_A_BATCH, 1 << (_CREATURES_A_BATCH // creatures).bit_length())
    prepare = partial(plugins.load, plugins.loaded())
    return in_batches(build, trials, batch, solving.seed, solving.progress, prepare)


def tally_fates(
    tally: Tally, stream: RandomStream, recovery_tables: RecoveryTables, party: Ints
) -> Ints:
    """Follow a party that is home through its days in bed, and count. Returns how many live."""
    party, days = recovery_tables.days_in_bed(stream, party)
    alive, maimed = party > 0, recovery_tables.maimed(party)
    for place in range(len(party)):
        tally.add(("dies", place), ~alive[place])
        tally.add(("lasting harm", place), maimed[place])
        tally.add(("days to recover", place), days[place], per=alive[place])
    survivors: Ints = alive.sum(axis=0)
    tally.add("anyone dies", survivors < len(party))
    tally.add("deaths", len(party) - survivors)
    tally.add("maimed", maimed.sum(axis=0))
    tally.add("days to recover", days.sum(axis=0), per=survivors)
    return survivors


class Fights:
    """Without the `aftermath`, which takes longer than the fights do, it counts only who wins."""

    def __init__(self, fight: Fight, strike: Strike, aftermath: bool = True) -> None:
        fighters, places = (*fight.party, *fight.foes), max(len(fight.party), len(fight.foes))
        setup = Setup(fight.party, fight.foes, fight.tactics, fight.under_way)
        self._fight, self._tables = fight, FightTables(setup, places, strike)
        self._recovery = RecoveryTables(self._tables) if aftermath else None
        self._join = self._tables.joining(fighters)
        self._kinds = np.array([fighters.index(each) for each in fighters])

    def __call__(self, stream: RandomStream, count: int) -> Tally:
        everyone, tally = self._join(stream, self._kinds.repeat(count)).reshape(-1, count), Tally()
        fights = ArrayFights(self._tables, stream, *np.split(everyone, [len(self._fight.party)]))
        tally.add("party", fights.won)
        tally.add("foes", fights.lost)
        tally.add("neither", ~fights.won & ~fights.lost)
        tally.add(ROUT, fights.routed)
        tally.add(SLAUGHTER, fights.won & ~fights.routed)
        tally.add("rounds", fights.rounds)
        for name, counts in self._tables.afflicted(fights.party).items():
            tally.add(name, counts)
        if recovery := self._recovery:
            kit = np.full(fights.party.shape, recovery.kits.add(self._fight.kit))
            cares = recovery.cares_after(fights) | {"kit": kit}
            tally_fates(
                tally, stream, recovery, recovery.through(stream, STAGES, fights.party, cares)
            )
        return tally
