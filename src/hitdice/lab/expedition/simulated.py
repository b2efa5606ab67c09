"""Many expeditions at once. This only puts the day tables in order; every rule is in them."""

import gc
from functools import partial

import numpy as np

from hitdice.engine.bulk.batches import Trials
from hitdice.engine.bulk.ids import Array, Column, Ints, where
from hitdice.engine.bulk.lookup_table import RandomStream
from hitdice.engine.bulk.tally import Tally
from hitdice.lab.expedition.day_tables import NO_GAUGE, DayTables
from hitdice.lab.expedition.days import timetable_of
from hitdice.lab.fight.array_fights import ArrayFights
from hitdice.lab.fight.long_conditions import QuickFirst
from hitdice.lab.fight.recovery_tables import Cares
from hitdice.lab.fight.simulated import tally_fates
from hitdice.lab.scenario import Expedition
from hitdice.rules.adventure.days import spend_day
from hitdice.rules.core import Rest
from hitdice.rules.fight.aftermath import GO_HOME, LEAVE, WAIT

_MOST_CREATURES = 400_000
"""Past this many, the tables are begun afresh: they are only a cache."""


def expeditions(trip: Expedition) -> Trials:
    # A condition that ends within a watch is over before the next fight.
    return QuickFirst(partial(_Expeditions, trip), timetable_of(trip).watch)


class _Expeditions:
    def __init__(self, trip: Expedition, longest: int) -> None:
        self._build = partial(DayTables, trip, longest)
        self._day_tables = self._build()

    def __call__(self, stream: RandomStream, count: int) -> Tally:
        day_tables = self._day_tables
        if (
            len(day_tables.fight_tables.creatures.values)
            + len(day_tables.recovery_tables.creatures.values)
            > _MOST_CREATURES
        ):
            self._day_tables = day_tables = self._build()
            gc.collect()
        return _travel(day_tables, stream, count)


def _travel(day_tables: DayTables, stream: RandomStream, count: int) -> Tally:
    trip, recovery, tally = day_tables.trip, day_tables.recovery_tables, Tally()
    size = len(trip.party)
    party = day_tables.make_fighter(stream, np.arange(size).repeat(count)).reshape(size, count)
    kit = np.full(count, day_tables.kits.add(trip.kit))
    _tend(day_tables, stream, party, recovery.cares(recovery.sketch(party)), kit)
    camped, lost, fights = np.zeros((3, count), np.int64)
    home, routed = np.zeros((2, count), bool)
    afflicted = {name: np.zeros(count, np.int64) for name in day_tables.fight_tables.setup.counted}
    gauges = {label: np.zeros((2, count), np.int64) for label in day_tables.gauges}
    for day in range(1, trip.days + 1):
        camped = (camped + 1) * day_tables.unfit(party).any(axis=0)
        home |= routed | _too_few(trip, party) | (camped > trip.plan.camp_days)
        lost += home | (camped > 0)

        abed = where((recovery.mending(party) & home).reshape(-1))
        party.put(abed, recovery.convalesce(stream, party.take(abed)))
        out = where(~home)
        today = _Day(
            day_tables, stream, party.take(out, axis=1), kit.take(out), camped.take(out) > 0
        )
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
    party = recovery.through(stream, [GO_HOME], party, {})
    wiped_out = tally_fates(tally, stream, recovery, party) == 0
    for name, counts in afflicted.items():
        tally.add(name, counts)
    tally.add("completed", ~home & ~wiped_out)
    tally.add("turned back", home & ~wiped_out)
    tally.add("all die", wiped_out)
    tally.add("fights", fights)
    tally.add("days lost", lost)
    for item in trip.kit.items:
        left = Column(day_tables.kits, lambda each: each.count(item.name))(kit)  # noqa: B023
        tally.add(("used", item.name), item.count - left)
    for label, (total, evenings) in gauges.items():
        tally.add(("gauge", label), total, per=evenings)
    return tally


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
                members[at], used = day_tables.tend.both(stream, *inputs)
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
        spend_day(self, day_tables.timetable)

    def eat(self) -> None:
        for needed in self._day_tables.food(self.party):
            self.kit = self._day_tables.draw_on.both(self._stream, self.kit, needed)[0]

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
        party = day_tables.join(stream, self.party.take(worlds, axis=1).reshape(-1))
        bands = day_tables.encounter(stream, np.zeros_like(worlds))
        foes = day_tables.appear(stream, np.concatenate([kind(bands) for kind in day_tables.foes]))
        party, foes = (each.reshape(-1, len(worlds)) for each in (party, foes))
        fights = ArrayFights(tables, stream, party, foes)
        self.fights[worlds] += 1
        self.routed[worlds] = ~fights.won
        before = tables.afflicted(party)
        for name, counts in tables.afflicted(fights.party).items():
            self.afflicted[name][worlds] += np.maximum(0, counts - before[name])
        cares, kit = recovery.cares_after(fights), self.kit[worlds]
        party = recovery.through(stream, [LEAVE], fights.party, cares)
        _tend(day_tables, stream, party, cares, kit)
        self.party[:, worlds], self.kit[worlds] = party, kit

    def visit(self) -> None:
        day_tables, self.evening = self._day_tables, self.party.copy()
        if not day_tables.visits:
            return
        places, healers = np.array([*day_tables.visitors, (-1, 0)]).T
        able = day_tables.may_act(self.party)[places[:-1]]
        best = np.where(able, np.arange(len(able))[:, None], len(able)).min(axis=0)
        own_place, healer = places.take(best), healers.take(best)
        for place, members in enumerate(self.party):
            at = where((members > 0) & (healer > 0) & (own_place != place))
            members[at], healer[at] = day_tables.visit.both(self._stream, members[at], healer[at])

    def rest(self, rest: Rest) -> None:
        day_tables, stream = self._day_tables, self._stream
        taken = day_tables.needs[rest](self.party)
        for place, needed in enumerate(taken):
            self.kit, taken[place] = day_tables.draw_on.both(stream, self.kit, needed)
        after = day_tables.rests[rest](
            stream, self.party.reshape(-1), self._pace, taken.reshape(-1)
        )
        self.party = after.reshape(self.party.shape)
