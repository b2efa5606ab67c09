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
from hitdice.forms.durations import HOUR
from hitdice.rules.fight.aftermath import STAGES
from hitdice.solvers.fight.array_fights import ArrayFights, FightTables
from hitdice.solvers.fight.blow_plans import Strike
from hitdice.solvers.fight.long_conditions import QuickFirst
from hitdice.solvers.fight.recovery_tables import RecoveryTables
from hitdice.solvers.fight.report import ROUT, SLAUGHTER
from hitdice.solvers.fight.setup import Setup
from hitdice.solvers.scenario import Fight

_CREATURES_A_BATCH = 1 << 20
_WORLDS_A_BATCH = 1 << 15
# A batch under this size spends much of its time on its few longest fights.
_SMALLEST = 10_000
# Spells and powers make each round several times as many steps.
_SMALLEST_WITH_TRAITS = 50_000
_OVER_IN_BED = 4 * HOUR
"""A condition that ends within this long of a fight has no bearing on recovery."""


def simulate(
    build: Callable[[], Trials],
    creatures: int,
    trials: int,
    solving: SolveOptions,
    smallest: int = _SMALLEST,
) -> Tally:
    """Trials with so many creatures in each, on every core."""
    room = 1 << (_CREATURES_A_BATCH // creatures).bit_length()
    sizes = smallest, min(room, max(smallest, _WORLDS_A_BATCH))
    prepare = partial(plugins.load, plugins.loaded())
    return in_batches(build, trials, sizes, solving.seed, solving.progress, prepare)


def simulate_fight(fight: Fight, strike: Strike, solving: SolveOptions) -> Tally:
    setup = Setup(fight.party, fight.foes, fight.tactics, fight.under_way)
    return simulate(
        partial(fights, fight, strike),
        len(fight.party + fight.foes),
        solving.trials or solving.usual_trials,
        solving,
        _SMALLEST_WITH_TRAITS if setup.outline.traits else _SMALLEST,
    )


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


def fights(fight: Fight, strike: Strike, aftermath: bool = True) -> Trials:
    return QuickFirst(partial(_Fights, fight, strike, aftermath), _OVER_IN_BED)


class _Fights:
    """Without the `aftermath`, which takes longer than the fights do, it counts only who wins."""

    def __init__(self, fight: Fight, strike: Strike, aftermath: bool, longest: int) -> None:
        fighters, places = (*fight.party, *fight.foes), max(len(fight.party), len(fight.foes))
        setup = Setup(fight.party, fight.foes, fight.tactics, fight.under_way)
        self._fight, self._tables = fight, FightTables(setup, places, longest, strike)
        self._recovery = RecoveryTables.after(self._tables) if aftermath else None
        self._join = self._tables.joining(fighters)
        self._kinds = np.array([fighters.index(each) for each in fighters])

    def __call__(self, stream: RandomStream, count: int) -> Tally:
        everyone, tally = self._join(stream, self._kinds.repeat(count)).reshape(-1, count), Tally()
        fought = ArrayFights(self._tables, stream, *np.split(everyone, [len(self._fight.party)]))
        tally.add("party", fought.won)
        tally.add("foes", fought.lost)
        tally.add("neither", ~fought.won & ~fought.lost)
        tally.add(ROUT, fought.routed)
        tally.add(SLAUGHTER, fought.won & ~fought.routed)
        tally.add("rounds", fought.rounds)
        for name, counts in self._tables.afflicted(fought.party).items():
            tally.add(name, counts)
        if recovery := self._recovery:
            kit = np.full(fought.party.shape, recovery.kits.add(self._fight.kit))
            cares = recovery.cares_after(fought) | {"kit": kit}
            tally_fates(
                tally, stream, recovery, recovery.through(stream, STAGES, fought.party, cares)
            )
        return tally
