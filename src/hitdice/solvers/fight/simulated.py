"""A Fight, simulated in bulk."""

from collections.abc import Callable, Sequence
from functools import partial

import numpy as np

from hitdice import plugins
from hitdice.dice import Dice
from hitdice.engine.bulk.batches import Trials, in_batches, run_batch
from hitdice.engine.bulk.ids import Ints
from hitdice.engine.bulk.lookup_table import LookupTable, RandomStream
from hitdice.engine.bulk.tally import Tally
from hitdice.engine.solve_options import SolveOptions
from hitdice.forms.durations import HOUR
from hitdice.rules.fight.aftermath import STAGES
from hitdice.rules.fight.attack_steps import take_blow
from hitdice.solvers.fight.array_fights import ArrayFights, FightTables
from hitdice.solvers.fight.blow_plans import Strike
from hitdice.solvers.fight.long_conditions import QuickFirst
from hitdice.solvers.fight.recovery_tables import RecoveryTables
from hitdice.solvers.fight.report import ROUT, SLAUGHTER
from hitdice.solvers.fight.setup import Setup
from hitdice.solvers.scenario import Fight, most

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
    return simulate(
        partial(fights, fight, strike),
        len(fight.party + fight.foes),
        solving.trial_count,
        solving,
        _SMALLEST_WITH_TRAITS if Setup.of(fight).outline.traits else _SMALLEST,
    )


def tally_fates(tally: Tally, recovery_tables: RecoveryTables, party: Ints, days: Ints) -> Ints:
    """Count a party after its `days` in bed. Returns how many live."""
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


def simulate_together(alike: Sequence[Fight], solving: SolveOptions) -> list[Tally]:
    """A tally for each of some fights that have one outline. They are played as one batch."""
    run = _quick_fights(alike, take_blow, aftermath=True)
    return run_batch(run, solving.seed, 0, solving.trial_count, solving.progress)


def fights(fight: Fight, strike: Strike, aftermath: bool = True) -> Trials:
    run = _quick_fights([fight], strike, aftermath)
    return lambda stream, count: run(stream, count)[0]


def _quick_fights(
    alike: Sequence[Fight], strike: Strike, aftermath: bool
) -> QuickFirst[list[Tally]]:
    def build(longest: int) -> Callable[[RandomStream, int], list[Tally]]:
        places = max(len(side) for each in alike for side in (each.party, each.foes))
        cases = [_Case(each, places, longest, strike, aftermath) for each in alike]
        return partial(_side_by_side, cases)

    return QuickFirst(build, _OVER_IN_BED)


def _side_by_side(cases: Sequence["_Case"], stream: RandomStream, count: int) -> list[Tally]:
    assert all(each.tables.steps is cases[0].tables.steps for each in cases)
    parties, foes = zip(*(each.sides(stream, count) for each in cases), strict=True)
    fought = ArrayFights.between(cases[0].tables, stream, _joined(parties), _joined(foes))
    return [
        case.tally(stream, fought.part(slice(at * count, (at + 1) * count), len(parties[at])))
        for at, case in enumerate(cases)
    ]


def _joined(sides: Sequence[Ints]) -> Ints:
    """The worlds of them all. A smaller side is filled out with empty places."""
    places = max(map(len, sides))
    return np.hstack([np.pad(each, ((0, places - len(each)), (0, 0))) for each in sides])


class _Case:
    """Without the `aftermath`, which takes longer than the fights do, it counts only who wins."""

    def __init__(
        self, fight: Fight, places: int, longest: int, strike: Strike, aftermath: bool
    ) -> None:
        self._fight, self.tables = fight, FightTables(Setup.of(fight), places, longest, strike)
        self._recovery = RecoveryTables.after(self.tables) if aftermath else None
        kinds, self._join = self.tables.joining()
        self._kinds = np.array([*map(kinds.add, (*fight.party, *fight.foes))])
        self._head_count = LookupTable(Dice.roll, [fight.head_counts], int)

    def sides(self, stream: RandomStream, count: int) -> list[Ints]:
        everyone = self._join(stream, self._kinds.repeat(count)).reshape(-1, count)
        party, foes = np.split(everyone, [len(self._fight.party)])
        return [party, self._those_met(stream, foes) if self._fight.head_counts else foes]

    def _those_met(self, stream: RandomStream, foes: Ints) -> Ints:
        """In each world, as many of each kind as are rolled. The empty places come last."""
        is_absent = np.vstack(
            [
                np.arange(most(roll, "foes"))[:, None]
                >= self._head_count(stream, np.full(foes.shape[1], kind))
                for kind, roll in enumerate(self._fight.head_counts)
            ]
        )
        order = np.argsort(is_absent, axis=0, kind="stable")
        return np.take_along_axis(np.where(is_absent, 0, foes), order, axis=0)

    def tally(self, stream: RandomStream, fought: ArrayFights) -> Tally:
        tally = Tally()
        tally.add("party", fought.won)
        tally.add("foes", fought.lost)
        tally.add("neither", ~fought.won & ~fought.lost)
        tally.add(ROUT, fought.routed)
        tally.add(SLAUGHTER, fought.won & ~fought.routed)
        tally.add("rounds", fought.rounds)
        for name, counts in self.tables.afflicted(fought.party).items():
            tally.add(name, counts)
        if recovery := self._recovery:
            kit = np.full(fought.party.shape, recovery.kits.add(self._fight.kit))
            cares = recovery.cares_after(fought) | {"kit": kit}
            home = recovery.through(stream, STAGES, fought.party, cares)
            tally_fates(tally, recovery, *recovery.days_in_bed(stream, home))
        return tally
