"""A Fight, simulated in bulk."""

from collections.abc import Callable
from functools import partial

import numpy as np

from hitdice import plugins
from hitdice.engine.bulk.batches import Trials, in_batches
from hitdice.engine.bulk.ids import Ints, where
from hitdice.engine.bulk.lookup_table import LookupTable, RandomStream
from hitdice.engine.bulk.recorder import merged
from hitdice.engine.bulk.tally import Tally
from hitdice.engine.solve_options import SolveOptions
from hitdice.lab.fight import creature_steps
from hitdice.lab.fight.array_fights import ArrayFights
from hitdice.lab.fight.creature_steps import FOES, PARTY, Strike
from hitdice.lab.fight.fight_tables import FightTables
from hitdice.lab.fight.recovery_tables import RecoveryTables
from hitdice.lab.scenario import Fight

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
    """Follow a party home, and count what becomes of it. Returns how many live."""
    party, days = recovery_tables.recover(stream, party)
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
    def __init__(self, fight: Fight, strike: Strike) -> None:
        fighters = (*fight.party, *fight.foes)
        self._fight_tables = FightTables(fighters, fight.tactics, strike)
        self._recovery_tables = RecoveryTables(self._fight_tables, fight.party)
        self._kit = self._recovery_tables.kits.add(fight.kit)
        self._join = LookupTable(
            merged(creature_steps.join), [fighters], self._fight_tables.creatures.add
        )
        self._kinds = np.array([fighters.index(each) for each in fighters])
        self._members = len(fight.party)

    def __call__(self, stream: RandomStream, count: int) -> Tally:
        recovery_tables, tally = self._recovery_tables, Tally()
        everyone = self._join(stream, self._kinds.repeat(count)).reshape(-1, count)
        fights = ArrayFights(
            self._fight_tables, stream, everyone[: self._members], everyone[self._members :]
        )
        tally.add("party", fights.holds[PARTY])
        tally.add("foes", fights.holds[FOES])
        tally.add("neither", ~fights.holds.any(axis=0))
        tally.add("rounds", fights.rounds)
        party, healers = (
            recovery_tables.leave(stream, fights),
            recovery_tables.healers_after(fights),
        )
        living = where(party.reshape(-1) > 0)
        inputs = party.take(living), healers.take(living), np.full(len(living), self._kit)
        party.put(living, recovery_tables.tend.both(stream, *inputs)[0])
        tally_fates(tally, stream, recovery_tables, party)
        return tally
