"""What follows a fight, as tables over many parties at once."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from hitdice.engine.bulk.ids import Array, Column, Ids, Ints, where
from hitdice.engine.bulk.lookup_table import LookupTable, RandomStream
from hitdice.lab.fight import aftermath
from hitdice.lab.fight.array_fights import ArrayFights
from hitdice.lab.fight.creature_steps import FOES
from hitdice.lab.fight.fight_tables import FightTables, creature_table
from hitdice.lab.scenario import Fighter
from hitdice.rules.core import Creature, Pack


class RecoveryTables:
    """Tables for after a fight. Creatures are numbered afresh, as few states recur from it."""

    def __init__(self, fight_tables: FightTables, party: Sequence[Fighter]) -> None:
        self._fight_tables = fight_tables
        self.creatures: Ids[Creature | None] = Ids(None)
        self.healers: Ids[Creature | None] = Ids(None)
        self.kits: Ids[Pack] = Ids(Pack())
        """What is at hand for one patient."""
        self.used: Ids[Pack] = Ids(Pack())
        self._ranked = [(at, self.healers.add(each)) for at, each in aftermath.healers(party)]

        self.maimed = Column(self.creatures, aftermath.maimed, False)
        self.mending = Column(self.creatures, aftermath.mending, False)
        self._leave = creature_table(
            fight_tables.creatures, _unless_nobody(aftermath.leave), [(False, True)], self.number
        )
        inputs = self.healers.values, self.kits.values
        self.tend = creature_table(
            self.creatures, aftermath.tend, inputs, self.number, self.used.add
        )
        self._go_home = self.table(aftermath.go_home)
        self.convalesce = self.table(aftermath.convalesce)

    def number(self, creature: Creature | None) -> int:
        """All the dead are number 0."""
        living = creature and aftermath.survivor(creature)
        return self.creatures.add(living and living.system.gist(living))

    def table(self, rule: Callable[..., Creature], *inputs: Sequence[Any]) -> LookupTable:
        """A rule that changes a living creature."""
        return creature_table(self.creatures, _unless_nobody(rule), inputs, self.number)

    def leave(self, stream: RandomStream, fights: ArrayFights) -> Ints:
        """The party as it comes out of a fight."""
        merciless = fights.holds[FOES] & (not self._fight_tables.tactics.mercy)
        party, flags = fights.party.reshape(-1), np.tile(merciless, len(fights.party))
        return self._leave(stream, party, flags).reshape(fights.party.shape)

    def healers_after(self, fights: ArrayFights) -> Ints:
        """For each member, the best other healer who is left in the field."""
        return self.healers_among(fights.in_the_field & self._fight_tables.may_act(fights.party))

    def healers_among(self, able: Array) -> Ints:
        place, best = self.best_healer(able)
        is_best = np.arange(len(able))[:, None] == place
        return np.where(is_best, self.best_healer(able & ~is_best)[1], best)

    def best_healer(self, able: Array) -> tuple[Ints, Ints]:
        """Its place and its number, which is 0 where nobody is able."""
        places, healers = np.array([*self._ranked, (-1, 0)]).T
        ranks = np.arange(len(able), dtype=np.int8)[:, None]
        best = np.where(able[places[:-1]], ranks, np.int8(len(able))).min(axis=0)
        return places.take(best), healers.take(best)

    def recover(self, stream: RandomStream, party: Ints) -> tuple[Ints, Ints]:
        """Everyone once they are hale or dead, and the days that those who live took."""
        after = self._go_home(stream, party.reshape(-1))
        days = np.zeros(len(after), np.int64)
        abed = where(self.mending(after))
        patients = after.take(abed)
        for day in range(1, aftermath.MOST_DAYS + 1):
            if not len(abed):
                break
            patients = self.convalesce(stream, patients)
            stays = self.mending(patients) & (day < aftermath.MOST_DAYS)
            if len(up := where(~stays)):
                after[abed.take(up)], days[abed.take(up)] = patients.take(up), day
                kept = where(stays)
                abed, patients = abed.take(kept), patients.take(kept)
        return after.reshape(party.shape), (days * (after > 0)).reshape(party.shape)


def _unless_nobody(rule: Callable[..., Creature]) -> Callable[..., Creature | None]:
    return lambda dice, creature, *others: creature and rule(dice, creature, *others)
