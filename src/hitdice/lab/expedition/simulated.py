"""Many expeditions at once. This only puts the camp's tables in order; every rule is in them."""

import gc

import numpy as np

from hitdice.engine.bulk.ids import Array, Column, Ints, where
from hitdice.engine.bulk.table import Luck
from hitdice.engine.bulk.tally import Tally
from hitdice.lab.expedition.camp import NO_GAUGE, Camp
from hitdice.lab.expedition.days import LUNCH
from hitdice.lab.fight.melee import Melee
from hitdice.lab.fight.moves import PARTY, Strike
from hitdice.lab.fight.simulated import tally_fates
from hitdice.lab.scenario import Expedition
from hitdice.rules.core import Rest

_MOST_CREATURES = 400_000
"""Past this many, the tables are begun afresh: they are only a cache."""


class Expeditions:
    def __init__(self, trip: Expedition, strike: Strike) -> None:
        self._trip, self._strike = trip, strike
        self._camp = Camp(trip, strike)

    def __call__(self, luck: Luck, count: int) -> Tally:
        camp = self._camp
        if (
            len(camp.arena.creatures.values) + len(camp.infirmary.creatures.values)
            > _MOST_CREATURES
        ):
            self._camp = camp = Camp(self._trip, self._strike)
            gc.collect()
        return _travel(camp, luck, count)


def _travel(camp: Camp, luck: Luck, count: int) -> Tally:
    trip, ward, tally = camp.trip, camp.infirmary, Tally()
    size = len(trip.party)
    party = camp.muster(luck, np.arange(size).repeat(count)).reshape(size, count)
    kit = np.full(count, camp.kits.add(trip.kit))
    _tend(camp, luck, party, ward.healers_among(camp.may_act(party)), kit)
    camped, lost, fights = np.zeros((3, count), np.int64)
    home, routed = np.zeros((2, count), bool)
    gauges = {label: np.zeros((2, count), np.int64) for label in camp.gauges}
    for day in range(1, trip.days + 1):
        camped = (camped + 1) * camp.unfit(party).any(axis=0)
        home |= routed | _too_few(trip, party) | (camped > trip.plan.camp_days)
        lost += home | (camped > 0)

        abed = where((ward.mending(party) & home).reshape(-1))
        party.put(abed, ward.convalesce(luck, party.take(abed)))
        out = where(~home)
        today = _Day(camp, luck, party.take(out, axis=1), kit.take(out), camped.take(out) > 0)
        party[:, out], kit[out], routed[out] = today.party, today.kit, today.routed
        fights[out] += today.fights

        evening = camp.shown(today.evening)
        for label, read in camp.gauges.items():
            shown = read(evening)
            has = shown != NO_GAUGE
            sums = np.stack([(shown * has).sum(axis=0), has.sum(axis=0)])
            tally.add(("gauge", label, day), sums[0], per=sums[1])
            gauges[label][:, out] += sums
        tally.add(("alive", day), np.count_nonzero(party, axis=0), per=np.full(count, size))
        tally.add(("all alive", day), party.min(axis=0) > 0)

    home |= routed | _too_few(trip, party)
    wiped_out = tally_fates(tally, luck, ward, party) == 0
    tally.add("completed", ~home & ~wiped_out)
    tally.add("turned back", home & ~wiped_out)
    tally.add("all die", wiped_out)
    tally.add("fights", fights)
    tally.add("days lost", lost)
    for item in trip.kit.items:
        left = Column(camp.kits, lambda each: each.count(item.name))(kit)  # noqa: B023
        tally.add(("used", item.name), item.count - left)
    for label, (total, evenings) in gauges.items():
        tally.add(("gauge", label), total, per=evenings)
    return tally


def _tend(camp: Camp, luck: Luck, party: Ints, healers: Ints, kit: Ints) -> None:
    """First aid, for the fallen first. It changes `party` and `kit` in place."""
    wanted, standing = camp.wants_aid(party), camp.standing(party)
    for turn in (wanted & ~standing, wanted & standing):
        for members, healer, waiting in zip(party, healers, turn, strict=True):
            if len(at := where(waiting)):
                packs = kit.take(at)
                inputs = members.take(at), healer.take(at), camp.at_hand(packs)
                members[at], used = camp.infirmary.tend.both(luck, *inputs)
                kit[at] = camp.less(luck, packs, used)


def _too_few(trip: Expedition, party: Ints) -> Array:
    dead: Array = (party == 0).sum(axis=0)
    return dead >= min(len(party), trip.plan.turn_back_dead)


class _Day:
    """From dawn to dawn, for the parties that are still out. Those `in_camp` seek no fight."""

    def __init__(self, camp: Camp, luck: Luck, party: Ints, kit: Ints, in_camp: Array) -> None:
        self._camp, self._luck, self.party, self.kit = camp, luck, party, kit
        self.fights, self.routed = np.zeros_like(kit), np.zeros(len(kit), bool)
        self._pace = np.tile(in_camp.astype(np.int64), len(party))
        timetable = camp.timetable
        planned = camp.fights_a_day(luck, np.zeros_like(kit)) * ~in_camp
        for watch in range(timetable.watches):
            halts = camp.unfit(self.party).any(axis=0) | _too_few(camp.trip, self.party)
            if len(worlds := where((planned > watch) & ~halts & ~self.routed)):
                self._fight(worlds)
            self.party = camp.watch(luck, self.party.reshape(-1), self._pace).reshape(party.shape)
            if watch == timetable.lunch_after:
                self._rest(LUNCH)
        self.evening = self.party.copy()
        if camp.visits:
            self._visit()
        self._rest(timetable.night)

    def _fight(self, worlds: Ints) -> None:
        camp, luck, ward = self._camp, self._luck, self._camp.infirmary
        party = camp.join(luck, self.party.take(worlds, axis=1).reshape(-1))
        bands = camp.encounter(luck, np.zeros_like(worlds))
        foes = camp.appear(luck, np.concatenate([kind(bands) for kind in camp.foes]))
        melee = Melee(camp.arena, luck, *(e.reshape(-1, len(worlds)) for e in (party, foes)))
        self.fights[worlds] += 1
        self.routed[worlds] = ~melee.holds[PARTY]

        party, healers, kit = ward.leave(luck, melee), ward.healers_after(melee), self.kit[worlds]
        _tend(camp, luck, party, healers, kit)
        self.party[:, worlds], self.kit[worlds] = party, kit

    def _visit(self) -> None:
        camp = self._camp
        own_place, healer = camp.infirmary.best_healer(camp.may_act(self.party))
        for place, members in enumerate(self.party):
            at = where((members > 0) & (healer > 0) & (own_place != place))
            members[at], healer[at] = camp.visit.both(self._luck, members[at], healer[at])

    def _rest(self, rest: Rest) -> None:
        camp, luck = self._camp, self._luck
        taken = camp.needs[rest](self.party)
        for place, needed in enumerate(taken):
            self.kit, taken[place] = camp.draw_on.both(luck, self.kit, needed)
        after = camp.rests[rest](luck, self.party.reshape(-1), self._pace, taken.reshape(-1))
        self.party = after.reshape(self.party.shape)
