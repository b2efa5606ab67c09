"""The rules of an expedition's days as tables, beside those of its fights."""

from collections.abc import Sequence
from functools import partial

from hitdice.dice import Dice
from hitdice.engine.bulk.ids import Column, Ids, Ints
from hitdice.engine.bulk.lookup_table import LookupTable
from hitdice.engine.bulk.recorder import merged
from hitdice.rules.adventure.days import LUNCH, daily_food, needs
from hitdice.rules.adventure.resting_alone import take_rest
from hitdice.rules.core import Creature, Pace, Pack, Rest, Spent, TableRules, live
from hitdice.rules.fight import aftermath
from hitdice.rules.fight.circumstances import may_act
from hitdice.rules.fight.quivers import wanted_by
from hitdice.solvers.expedition import days
from hitdice.solvers.expedition.aid_tables import AidTables
from hitdice.solvers.expedition.days import PACES
from hitdice.solvers.fight.array_fights import FightTables, creature_table
from hitdice.solvers.fight.recovery_tables import RecoveryTables
from hitdice.solvers.scenario import Expedition, Fighter, most

NO_GAUGE = -(1 << 60)


class DayTables:
    def __init__(
        self, trip: Expedition, longest: int, grown: Sequence[Sequence[Creature]] = ()
    ) -> None:
        self.trip, self.timetable, plan = trip, days.timetable_of(trip), trip.plan
        setup, places = days.setup_of(trip, grown), most_foes(trip)
        self.fight_tables = fight_tables = FightTables(setup, max(places, len(trip.party)), longest)
        self.kinds, self.appear = fight_tables.joining()
        """Those of the foes."""
        self.recovery_tables = recovery = RecoveryTables.after(fight_tables)
        column, table = (
            partial(Column, recovery.creatures),
            partial(creature_table, recovery.creatures),
        )

        self.visitors = {
            place: column(partial(self._as_visitor, place))
            for place, _ in days.visitors(setup.party)
        }
        """By place, the best healer first: each member's number as a healer."""
        self.make_fighter = LookupTable(
            merged(days.setting_out), [trip.party], recovery.creatures.add
        )
        self.join = table(setup.join, [], fight_tables.creatures.add)
        self.fights_a_day = LookupTable(Dice.roll, [[trip.fights_a_day]], int)
        bands: Ids[tuple[Fighter, ...]] = Ids(())
        self.encounter = LookupTable(days.encounter, [[trip]], bands.add)
        self.foes = [
            Column(bands, partial(_kind_at, self.kinds, place)) for place in range(most_foes(trip))
        ]

        self.aid = AidTables(setup, recovery.creatures)
        self.is_stuck = column(aftermath.is_stuck, False)
        self.unfit = column(partial(days.unfit, plan=plan), False)
        self.needs_healing = column(lambda each: each.system.needs_healing(each), False)
        self.wants_arrows = column(lambda each: any(map(trip.kit.count, wanted_by(each))), False)
        self.standing = column(lambda each: each.standing, False)
        self.may_act = column(may_act, False)
        self.wants_aid = column(partial(days.wants_aid, plan=plan), False)
        shown: Ids[tuple[tuple[str, int], ...]] = Ids(())
        self.shown = column(lambda each: shown.add(days.gauges(each)))
        self.gauges = {
            e: Column(shown, partial(_gauge, e), NO_GAUGE) for e in days.gauge_labels(trip)
        }
        """Each is read from what a creature has `shown`."""
        self.watch = recovery.table(self._watch, PACES)
        self.visits = any(each.rules.health.defines("tend") for each in trip.party)
        self.visit = table(
            _visit, [recovery.healers.values], recovery.creatures.add, recovery.healers.add
        )

        self.kits: Ids[Pack] = Ids(Pack())
        arrows = trip.party[0].rules[TableRules].ammunition.values()
        self.has_arrows = Column(self.kits, lambda kit: any(map(kit.count, arrows)), False)
        needed: Ids[Pack | None] = Ids(None)
        rests = LUNCH, self.timetable.night
        self.needs = {e: column(partial(self._needs, needed, e)) for e in rests}
        self.food = column(lambda each: needed.add(daily_food(each)))
        self.rests = {e: recovery.table(partial(_rest, e), PACES, (False, True)) for e in rests}
        self.draw_on = LookupTable(_draw_on, (self.kits.values, needed.values), self.kits.add, int)
        self.at_hand = Column(self.kits, lambda kit: recovery.kits.add(aftermath.at_hand(kit)))
        used: Ids[Pack] = Ids(Pack())
        inputs = recovery.healers.values, recovery.kits.values
        self.tend = table(aftermath.tend, inputs, recovery.creatures.add, used.add)
        self.less = LookupTable(_less, (self.kits.values, used.values), self.kits.add)

    def members(self, party: Ints) -> days.Party:
        """Those of one world."""
        return tuple(self.recovery_tables.creatures.values[each] for each in party.tolist())

    def _as_visitor(self, place: int, member: Creature) -> int:
        hale = self.fight_tables.setup.member(place, member.sheet.level)
        return self.recovery_tables.healers.add(hale.with_sheet(name="the healer"))

    def _watch(self, dice: Dice, creature: Creature, pace: Pace) -> Creature:
        return live(dice, creature, self.timetable.watch, Spent(pace))

    def _needs(self, needed: Ids[Pack | None], rest: Rest, creature: Creature) -> int:
        return needed.add(needs(creature, rest, self.trip.plan.lunch))


def most_foes(trip: Expedition) -> int:
    return max(sum(most(e.count, "foes") for e in each.bands) for each in trip.encounters)


def _kind_at(kinds: Ids[Fighter | None], place: int, foes: tuple[Fighter, ...]) -> int:
    return kinds.add(foes[place]) if place < len(foes) else 0


def _gauge(label: str, shown: tuple[tuple[str, int], ...]) -> int:
    return dict(shown).get(label, NO_GAUGE)


def _rest(rest: Rest, dice: Dice, creature: Creature, pace: Pace, taken: bool) -> Creature:
    return take_rest(dice, creature, rest, pace, taken)


def _visit(dice: Dice, creature: Creature, healer: Creature) -> tuple[Creature, Creature]:
    return creature.system.tend(creature, healer)


def _draw_on(dice: Dice, kit: Pack, needed: Pack | None) -> tuple[Pack, bool]:
    return days.draw_on(kit, needed)


def _less(dice: Dice, kit: Pack, used: Pack) -> Pack:
    return aftermath.less(kit, used)
