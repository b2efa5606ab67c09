"""Many careers at once. This only puts the tables in order; every rule is in them."""

from functools import partial

import numpy as np

from hitdice.engine.bulk.batches import Trials
from hitdice.engine.bulk.ids import Array, Ints, where
from hitdice.engine.bulk.lookup_table import RandomStream
from hitdice.engine.bulk.tally import Tally
from hitdice.rules.adventure.experience import after_losing_level
from hitdice.solvers.career.town_tables import TownTables
from hitdice.solvers.expedition.day_tables import DayTables
from hitdice.solvers.expedition.simulated import days_at_home, on_day_tables, travel
from hitdice.solvers.fight.array_fights import ArrayFights
from hitdice.solvers.scenario import Career, Expedition

ENDINGS = ("reach the level", "die first", "still short")
COUNTED = ("graves", "days in bed", "operations", "delves")
"""For each player, until one of their characters reaches the level."""
_MOST_OPERATIONS = 12
"""On one character between two delves."""


def careers(trip: Expedition, career: Career) -> Trials:
    return on_day_tables(trip, partial(_tables_and_trials, trip, career))


def _tables_and_trials(trip: Expedition, career: Career, longest: int) -> tuple[DayTables, Trials]:
    town = TownTables(trip, career, longest)
    return town.day_tables, partial(_careers, town)


def _careers(town: TownTables, stream: RandomStream, count: int) -> Tally:
    size, tally = len(town.first_xp), Tally()
    players = town.players
    places, everyone = np.arange(size).repeat(count), np.full(count, len(players))
    party = town.day_tables.make_fighter(stream, places).reshape(size, count)
    xp = np.array(town.first_xp).repeat(count).reshape(size, count)
    counts = {name: np.zeros_like(party[players]) for name in COUNTED}
    while _gain(town, stream, party, xp, np.zeros_like(xp)):
        pass  # XP that is held already may be enough for several levels.
    arrived = town.level(party[players]) >= town.career.level
    for number in range(1, town.career.delves + 1):
        if len(out := where(arrived.sum(axis=0) < len(players))):
            delve = _Delve(town, stream, party[:, out], xp[:, out])
            party[:, out], xp[:, out] = delve.party, delve.xp
            for name, amounts in delve.counts.items():
                counts[name][:, out] += amounts[players] * ~arrived[:, out]
            arrived |= town.level(party[players]) >= town.career.level
        tally.add(("alive", number), (counts["graves"] == 0).sum(axis=0), per=everyone)
        tally.add(("arrived", number), arrived.sum(axis=0), per=everyone)
    first = counts["graves"] == 0
    endings = dict(zip(ENDINGS, (first & arrived, ~first, first & ~arrived), strict=True))
    delves = counts.pop("delves") * arrived
    for name, amounts in (endings | counts).items():
        tally.add(name, amounts.sum(axis=0), per=everyone)
        for place, own in zip(players, amounts, strict=True):
            tally.add((name, place), own)
    tally.add("delves", delves.sum(axis=0), per=arrived.sum(axis=0))
    tally.add("all arrive", arrived.sum(axis=0) == len(players))
    return tally


def _gain(town: TownTables, stream: RandomStream, party: Ints, xp: Ints, shares: Ints) -> bool:
    """An award, and any level that it brings, both in place. Returns whether anyone rose."""
    rises = np.zeros(party.shape, bool)
    for place, members in enumerate(party):
        at = where(members > 0)
        earners = [town.earners.values[each] for each in town.earner[place](members[at])]
        awards = zip(earners, xp[place, at].tolist(), shares[place, at].tolist(), strict=True)
        xp[place, at] = totals = [each.after(had, share) for each, had, share in awards]
        rises[place, at] = [e.can_level(had) for e, had in zip(earners, totals, strict=True)]
    rises &= ~town.day_tables.is_stuck(party)
    party[rises] = town.level_up(stream, party[rises])
    return bool(rises.any())


class _Delve:
    """One expedition for each of some parties, and the stay in town that follows."""

    def __init__(self, town: TownTables, stream: RandomStream, party: Ints, xp: Ints) -> None:
        self._town, self._stream, self.xp = town, stream, xp
        self._recovery = town.day_tables.recovery_tables
        self._award, levels = np.zeros(party.shape[1], np.int64), town.level(party)
        self.party, _, abed = travel(town.day_tables, stream, party, Tally(), self._count_spoils)
        self.counts = {"delves": np.ones_like(xp), "days in bed": abed, "operations": 0 * xp}
        self._note_drain(levels)
        # The award is made on coming home, so whoever then dies in bed has had a share.
        shares = self._shares()
        self._recover()
        _gain(town, stream, self.party, self.xp, shares)
        self._make_ready()

    def _count_spoils(self, worlds: Ints, kinds: Ints, fights: ArrayFights) -> None:
        town = self._town
        monsters = town.worth(kinds) * (town.is_beaten(fights.foes) | fights.won)
        gold = town.treasure(self._stream, np.zeros_like(worlds)) * fights.won
        self._award[worlds] += monsters.sum(axis=0) + gold * town.xp_per_gp

    def _shares(self) -> Ints:
        """The hidden have none, unless nobody else lives."""
        living = self.party > 0
        in_sight = living.copy()
        in_sight[self._town.hidden] = False
        sharing = np.where(in_sight.any(axis=0), in_sight, living)
        shares: Ints = sharing * (self._award // np.maximum(1, sharing.sum(axis=0)))
        return shares

    def _note_drain(self, levels: Ints) -> None:
        drained = (self.party > 0) & (self._town.level(self.party) < levels)
        for at in where(drained.reshape(-1)):
            creature = self._recovery.creatures.values[self.party.item(at)]
            assert creature
            self.xp.put(at, after_losing_level(creature.with_sheet(xp=self.xp.item(at))).sheet.xp)

    def _recover(self) -> None:
        """Bed rest, and then each operation that is wanted, with the bed rest after it."""
        town, recovery = self._town, self._recovery
        for operations in range(_MOST_OPERATIONS + 1):
            self.party, days = days_at_home(town.day_tables, self._stream, self.party)
            self.counts["days in bed"] += days
            operable = town.operable(self.party)
            if operations == _MOST_OPERATIONS or not operable.any():
                return
            friends = recovery.cares(recovery.sketch(self.party))["healer"]
            self.party[operable] = town.operate(
                self._stream, self.party[operable], friends[operable]
            )
            self.counts["operations"] += operable

    def _make_ready(self) -> None:
        """The living are equipped again, and the lost are replaced."""
        town, places = self._town, np.indices(self.party.shape)[0]
        living: Array = self.party > 0
        self.party[living] = town.restock(self._stream, self.party[living], places[living])
        lost = (self.party == 0) | town.day_tables.is_stuck(self.party)
        self.party[lost], self.xp[lost] = town.recruit(self._stream, places[lost]), 0
        self.counts["graves"] = lost.astype(np.int64)
