"""Many expeditions at once. This only puts the day tables in order; every rule is in them."""

import gc
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import numpy as np

from hitdice.engine.bulk.batches import Trials
from hitdice.engine.bulk.ids import Array, Column, Ints, where
from hitdice.engine.bulk.lookup_table import RandomStream
from hitdice.engine.bulk.tally import Tally
from hitdice.rules.adventure.days import spend_day
from hitdice.rules.core import Rest
from hitdice.rules.fight.aftermath import GO_HOME, LEAVE, MOST_DAYS, WAIT
from hitdice.solvers.expedition.day_tables import NO_GAUGE, DayTables
from hitdice.solvers.expedition.days import awaits_a_cure, timetable_of, with_quivers_filled
from hitdice.solvers.fight.array_fights import ArrayFights
from hitdice.solvers.fight.long_conditions import QuickFirst
from hitdice.solvers.fight.recovery_tables import Cares
from hitdice.solvers.fight.simulated import tally_fates
from hitdice.solvers.scenario import Expedition

STRANDED = "none can walk home"
"""All who live are helpless for good, as the petrified are."""
_MOST_CREATURES = 400_000


def expeditions(trip: Expedition) -> Trials:
    return on_day_tables(trip, partial(_tables_and_trials, trip))


def on_day_tables(trip: Expedition, build: Callable[[int], tuple[DayTables, Trials]]) -> Trials:
    # A condition that ends within a watch is over before the next fight.
    return QuickFirst(lambda longest: _Refreshed(partial(build, longest)), timetable_of(trip).watch)


class _Refreshed:
    """Trials on some tables, which are begun afresh when they grow large: they are only a cache."""

    def __init__(self, build: Callable[[], tuple[DayTables, Trials]]) -> None:
        self._build = build
        self._day_tables, self._trials = build()

    def __call__(self, stream: RandomStream, count: int) -> Tally:
        both = self._day_tables.fight_tables, self._day_tables.recovery_tables
        if sum(len(each.creatures.values) for each in both) > _MOST_CREATURES:
            del both
            self._day_tables, self._trials = self._build()
            gc.collect()
        return self._trials(stream, count)


def _tables_and_trials(trip: Expedition, longest: int) -> tuple[DayTables, Trials]:
    day_tables = DayTables(trip, longest)
    return day_tables, partial(_expeditions, day_tables)


def _expeditions(day_tables: DayTables, stream: RandomStream, count: int) -> Tally:
    size, tally = len(day_tables.trip.party), Tally()
    party = day_tables.make_fighter(stream, np.arange(size).repeat(count)).reshape(size, count)
    party, is_back_early, _ = travel(day_tables, stream, party, tally)
    party, days = days_at_home(day_tables, stream, party)
    survivors = tally_fates(tally, day_tables.recovery_tables, party, days)
    is_lost = survivors == day_tables.is_stuck(party).sum(axis=0)
    tally.add("completed", ~is_back_early & ~is_lost)
    tally.add("turned back", is_back_early & ~is_lost)
    tally.add("all die", survivors == 0)
    tally.add(STRANDED, is_lost & (survivors > 0))
    return tally


def days_at_home(day_tables: DayTables, stream: RandomStream, party: Ints) -> tuple[Ints, Ints]:
    """Everyone once they are hale or dead, and the days in bed of those who live."""
    party, days = party.copy(), np.zeros_like(party)
    worlds = np.arange(party.shape[1])
    for _ in range(MOST_DAYS):
        some = party.take(worlds, axis=1)
        abed = _day_at_home(day_tables, stream, some)
        party[:, worlds] = some
        days[:, worlds] += abed
        if not len(worlds := worlds[abed.any(axis=0)]):
            break
    return party, days * (party > 0)


def _day_at_home(day_tables: DayTables, stream: RandomStream, party: Ints) -> Array:
    """Cures, and then bed. It changes `party` in place, and returns who spent the day in bed."""
    day_tables.aid.give(stream, party, where(np.any(_in_bed(day_tables, party), axis=0)))
    abed = _in_bed(day_tables, party)
    # The day passes for the others too, and brings back their cures.
    resting = (party > 0) & abed.any(axis=0)
    party[resting] = day_tables.recovery_tables.convalesce(stream, party[resting])
    return abed


def _in_bed(day_tables: DayTables, party: Ints) -> Array:
    abed = day_tables.recovery_tables.mending(party)
    for place, world in np.argwhere(day_tables.needs_healing(party) & ~abed):
        members = day_tables.members(party[:, world])
        abed[place, world] = awaits_a_cure(members[place], members)
    return abed


class Travelled(NamedTuple):
    party: Ints
    """As it comes home."""
    is_back_early: Array
    days_abed: Ints
    """Each member's at home, while the expedition's days ran out."""


AfterFight = Callable[[Ints, Ints, ArrayFights], None]
"""Told the worlds that have fought, the kinds of their foes by place, and the fights."""


def travel(
    day_tables: DayTables,
    stream: RandomStream,
    party: Ints,
    tally: Tally,
    after_fight: AfterFight = lambda *_: None,
) -> Travelled:
    """One expedition for each of some parties, with its days counted in the `tally`."""
    trip, recovery, (size, count) = day_tables.trip, day_tables.recovery_tables, party.shape
    days_abed = np.zeros_like(party)
    kit = np.full(count, day_tables.kits.add(trip.kit))
    day_tables.aid.give(stream, party, where(np.any(_in_bed(day_tables, party), axis=0)))
    _tend(day_tables, stream, party, recovery.cares(recovery.sketch(party)), kit)
    camped, lost, fights = np.zeros((3, count), np.int64)
    home, routed = np.zeros((2, count), bool)
    afflicted = {name: np.zeros(count, np.int64) for name in day_tables.fight_tables.setup.counted}
    gauges = {label: np.zeros((2, count), np.int64) for label in day_tables.gauges}
    for day in range(1, trip.days + 1):
        day_tables.aid.give(stream, party, where(day_tables.unfit(party).any(axis=0) & ~home))
        camped = (camped + 1) * day_tables.unfit(party).any(axis=0)
        home |= routed | _too_few(trip, party) | (camped > trip.plan.camp_days)
        lost += home | (camped > 0)

        at_home = party[:, home]
        days_abed[:, home] += _day_at_home(day_tables, stream, at_home)
        party[:, home] = at_home
        out = where(~home)
        today = _Day(
            day_tables, stream, party.take(out, axis=1), kit.take(out), camped.take(out) > 0
        )
        for worlds, kinds, fought in today.fought:
            after_fight(out.take(worlds), kinds, fought)
        party[:, out], kit[out], routed[out] = today.party, today.kit, today.routed
        fights[out] += today.fights
        for name, counts in afflicted.items():
            counts[out] += today.afflicted[name]

        evening = day_tables.shown(today.evening)
        for label, read in day_tables.gauges.items():
            shown = read(evening)
            has = shown != NO_GAUGE
            sums = np.stack([(shown * has).sum(axis=0), has.sum(axis=0)])
            tally.add(("gauge", label, day), sums[0], per=sums[1])
            gauges[label][:, out] += sums
        tally.add(("alive", day), np.count_nonzero(party, axis=0), per=np.full(count, size))
        tally.add(("all alive", day), party.min(axis=0) > 0)

    home |= routed | _too_few(trip, party)
    for name, counts in afflicted.items():
        tally.add(name, counts)
    tally.add("fights", fights)
    tally.add("days lost", lost)
    for item in trip.kit.items:
        left = Column(day_tables.kits, lambda each: each.count(item.name))(kit)  # noqa: B023
        tally.add(("used", item.name), item.count - left)
    for label, (total, evenings) in gauges.items():
        tally.add(("gauge", label), total, per=evenings)
    return Travelled(recovery.through(stream, [GO_HOME], party, {}), home, days_abed)


def _tend(
    day_tables: DayTables, stream: RandomStream, party: Ints, cares: Cares, kit: Ints
) -> None:
    """First aid, for the fallen first. It changes `party` and `kit` in place."""
    if cares["waits"].any():
        party[:] = day_tables.recovery_tables.through(stream, [WAIT], party, cares)
    wanted, standing = day_tables.wants_aid(party), day_tables.standing(party)
    for turn in (wanted & ~standing, wanted & standing):
        for members, healer, waiting in zip(party, cares["healer"], turn, strict=True):
            if len(at := where(waiting)):
                packs = kit.take(at)
                inputs = members.take(at), healer.take(at), day_tables.at_hand(packs)
                members[at], used = day_tables.tend.results(stream, *inputs)
                kit[at] = day_tables.less(stream, packs, used)


def _too_few(trip: Expedition, party: Ints) -> Array:
    dead: Array = (party == 0).sum(axis=0)
    return dead >= min(len(party), trip.plan.turn_back_dead)


class _Day:
    """From dawn to dawn, for the parties that are still out. Those `in_camp` seek no fight."""

    def __init__(
        self, day_tables: DayTables, stream: RandomStream, party: Ints, kit: Ints, in_camp: Array
    ) -> None:
        self._day_tables, self._stream, self.party, self.kit = day_tables, stream, party, kit
        self.fights, self.routed = np.zeros_like(kit), np.zeros(len(kit), bool)
        counted = day_tables.fight_tables.setup.counted
        self.afflicted = {name: np.zeros_like(kit) for name in counted}
        self._pace = np.tile(in_camp.astype(np.int64), len(party))
        self._planned = day_tables.fights_a_day(stream, np.zeros_like(kit)) * ~in_camp
        self.evening = party
        self.fought: list[tuple[Ints, Ints, ArrayFights]] = []
        spend_day(self, day_tables.timetable)

    def eat(self) -> None:
        for needed in self._day_tables.food(self.party):
            self.kit = self._day_tables.draw_on.results(self._stream, self.kit, needed)[0]

    def keep_watch(self, number: int) -> None:
        day_tables = self._day_tables
        halts = day_tables.unfit(self.party).any(axis=0) | _too_few(day_tables.trip, self.party)
        if len(worlds := where((self._planned > number) & ~halts & ~self.routed)):
            self._fight(worlds)
        after = day_tables.watch(self._stream, self.party.reshape(-1), self._pace)
        self.party = after.reshape(self.party.shape)

    def _fight(self, worlds: Ints) -> None:
        day_tables, stream = self._day_tables, self._stream
        tables, recovery = day_tables.fight_tables, day_tables.recovery_tables
        self._fill_quivers(worlds)
        party = day_tables.join(stream, self.party.take(worlds, axis=1).reshape(-1))
        bands = day_tables.encounter(stream, np.zeros_like(worlds))
        kinds = np.stack([kind(bands) for kind in day_tables.foes])
        foes = day_tables.appear(stream, kinds.reshape(-1))
        party, foes = (each.reshape(-1, len(worlds)) for each in (party, foes))
        fights = ArrayFights.between(tables, stream, party, foes)
        self.fought.append((worlds, kinds, fights))
        self.fights[worlds] += 1
        self.routed[worlds] = ~fights.won
        before = tables.afflicted(party)
        for name, counts in tables.afflicted(fights.party).items():
            self.afflicted[name][worlds] += np.maximum(0, counts - before[name])
        cares, kit = recovery.cares_after(fights), self.kit[worlds]
        party = recovery.through(stream, [LEAVE], fights.party, cares)
        _tend(day_tables, stream, party, cares, kit)
        self.party[:, worlds], self.kit[worlds] = party, kit

    def _fill_quivers(self, worlds: Ints) -> None:
        day_tables, creatures = self._day_tables, self._day_tables.recovery_tables.creatures
        worlds = worlds[day_tables.has_arrows(self.kit.take(worlds))]
        for at in worlds[day_tables.wants_arrows(self.party.take(worlds, axis=1)).any(axis=0)]:
            kit = day_tables.kits.values[self.kit[at]]
            party, kit = with_quivers_filled(day_tables.members(self.party[:, at]), kit)
            self.party[:, at], self.kit[at] = [*map(creatures.add, party)], day_tables.kits.add(kit)

    def visit(self) -> None:
        day_tables, self.evening = self._day_tables, self.party.copy()
        if not day_tables.visits:
            return
        own_place, healer = np.zeros((2, self.party.shape[1]), np.int64)
        for place, as_healer in reversed(day_tables.visitors.items()):
            able = where(day_tables.may_act(self.party[place]))
            own_place[able], healer[able] = place, as_healer(self.party[place, able])
        for place, members in enumerate(self.party):
            at = where((members > 0) & (healer > 0) & (own_place != place))
            members[at], healer[at] = day_tables.visit.results(
                self._stream, members[at], healer[at]
            )

    def rest(self, rest: Rest) -> None:
        day_tables, stream = self._day_tables, self._stream
        taken = day_tables.needs[rest](self.party)
        for place, needed in enumerate(taken):
            self.kit, taken[place] = day_tables.draw_on.results(stream, self.kit, needed)
        after = day_tables.rests[rest](
            stream, self.party.reshape(-1), self._pace, taken.reshape(-1)
        )
        self.party = after.reshape(self.party.shape)
