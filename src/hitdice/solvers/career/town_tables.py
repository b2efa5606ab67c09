"""The rules of the town as tables, beside those of an expedition's days."""

from functools import partial

from hitdice.dice import Dice
from hitdice.engine import advised, play
from hitdice.engine.bulk.ids import Column, Ids
from hitdice.engine.bulk.lookup_table import LookupTable
from hitdice.engine.bulk.recorder import merged
from hitdice.rules.adventure.characters import LEVEL_CHOICES, gain_level
from hitdice.rules.adventure.experience import Earner, monster_xp, totals_of
from hitdice.rules.adventure.resting_alone import day_in_bed
from hitdice.rules.adventure.town_tables import Town
from hitdice.rules.core import Creature
from hitdice.rules.fight import aftermath
from hitdice.solvers.career.players import followed
from hitdice.solvers.expedition import days
from hitdice.solvers.expedition.day_tables import DayTables
from hitdice.solvers.fight.fighters import afresh, make_fighter, rested, typical
from hitdice.solvers.fight.setup import has_left
from hitdice.solvers.scenario import Career, Expedition, Fighter


class TownTables:
    """`trip` is as it was written, since its party's XP and its monsters' worth matter here."""

    def __init__(self, trip: Expedition, career: Career, longest: int) -> None:
        bare = days.prepared(trip, keep=("worth", "asterisks"))
        grown = [later_levels(each, career.delves) for each in bare.party]
        self.career, self.day_tables = career, DayTables(bare, longest, grown)
        recovery, fight_tables = self.day_tables.recovery_tables, self.day_tables.fight_tables
        column = partial(Column, recovery.creatures)
        recovery.convalesce = recovery.table(partial(aftermath.convalesce, pace="bed rest"))
        self.players = followed(trip.party, career.level)

        self.treasure = LookupTable(Dice.roll, [[career.treasure]], int)
        self.xp_per_gp = bare.party[0].rules[Town].xp_per_gp
        self.worth = Column(self.day_tables.kinds, lambda each: monster_xp(typical(each)))
        self.is_beaten = Column(fight_tables.creatures, lambda e: e.out or has_left(e), False)
        self.first_xp = [each.sheet.xp for each in trip.party]
        self.hidden = [place for place, each in enumerate(trip.party) if each.sheet.hidden]
        self.earners: Ids[Earner] = Ids(Earner(0, (), 0, 0))
        self.earner = [column(partial(self._earner, each.sheet.employer)) for each in trip.party]
        """For each place."""
        self.level = column(lambda each: each.sheet.level)
        self.level_up = recovery.table(_level_up)

        self.operable = column(lambda each: each.system.operable(each), False)
        self.operate = recovery.table(_operate, recovery.healers.values)
        self.restock = recovery.table(_restock, [*map(typical, bare.party)])
        recruits = [*map(afresh, bare.party)]
        self.recruit = LookupTable(merged(make_fighter), [recruits], recovery.creatures.add)

    def _earner(self, employer: str, creature: Creature) -> int:
        return self.earners.add(Earner.of(creature.with_sheet(employer=employer)))


def later_levels(member: Fighter, delves: int) -> list[Creature]:
    """On average dice, at each level that so many awards could bring."""
    levels = [rested(member).with_sheet(average=True)]
    while len(levels) <= delves and 0 < levels[-1].sheet.level < len(totals_of(levels[-1])):
        levels.append(play(_level_up, levels[-1], seed=0, policy=advised).result)
    return [each.with_sheet(average=member.sheet.average) for each in levels[1:]]


def _level_up(dice: Dice, creature: Creature) -> Creature:
    creature = gain_level(dice, creature, creature.sheet)
    for choose in LEVEL_CHOICES:
        creature = choose(creature)
    return creature


def _operate(dice: Dice, creature: Creature, friend: Creature | None) -> Creature:
    return creature.system.operate(dice, creature, friend)


def _restock(dice: Dice, creature: Creature, at_first: Creature) -> Creature:
    """With what it first carried, after a day in town that brings back its spells."""
    if creature.system.needs_healing(creature):
        creature = creature.system.heal(dice, creature, creature.system.vigour(creature)[1])
    if at_first.sheet.shield and not creature.sheet.shield:
        creature = creature.with_sheet(shield=True, ac=at_first.sheet.ac)
    return day_in_bed(dice, creature.but(pack=at_first.pack))
