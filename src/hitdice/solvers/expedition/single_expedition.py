"""One expedition at a time, with no arrays: the twin that the arrays are held to."""

from collections.abc import Callable

from msgspec import Struct

from hitdice.dice import Dice
from hitdice.rules.adventure.days import daily_food, needs, spend_day
from hitdice.rules.adventure.resting_alone import take_rest
from hitdice.rules.core import Creature, Pace, Pack, Rest, Spent, live
from hitdice.rules.fight import aftermath
from hitdice.rules.fight.aftermath import GO_HOME, LEAVE, WAIT, Care, Fate, recover, through
from hitdice.rules.fight.circumstances import may_act
from hitdice.solvers.expedition import days
from hitdice.solvers.expedition.days import PACES
from hitdice.solvers.fight.fighters import make_fighter
from hitdice.solvers.fight.setup import Setup
from hitdice.solvers.fight.single_fight import play, sketches
from hitdice.solvers.scenario import Expedition


class Travelled(Struct, frozen=True):
    turned_back: bool
    fights: int
    days_lost: int
    kit: Pack
    alive: tuple[int, ...]
    """How many live to each dawn."""
    evenings: tuple[tuple[Creature, ...], ...]
    """The living, on each evening of the expedition."""
    fates: tuple[Fate, ...]


class SingleExpedition:
    """A rule that plays a whole Expedition once."""

    def __init__(self, trip: Expedition) -> None:
        self.trip = days.prepared(trip)
        self.timetable = days.timetable_of(self.trip)
        self.setup = Setup(self.trip.party, self.trip.foes, self.trip.tactics)

    def __call__(self, dice: Dice) -> Travelled:
        return _Journey(dice, self).travel()


class _Journey:
    def __init__(self, dice: Dice, of: SingleExpedition) -> None:
        self.dice, self.trip, self.timetable, self.setup = dice, of.trip, of.timetable, of.setup
        self.party: list[Creature | None] = [make_fighter(dice, each) for each in self.trip.party]
        self.kit, self.fights, self.routed = self.trip.kit, 0, False
        self.everyone(lambda each: each)
        self.evenings: list[tuple[Creature, ...]] = []

    def travel(self) -> Travelled:
        home, camped, lost, alive = False, 0, 0, []
        self.tend(self.setup.cares(sketches(self.party), False, Pack()))
        for _ in range(self.trip.days):
            camped = camped + 1 if self.halts() else 0
            home = home or self.beaten() or camped > self.trip.plan.camp_days
            lost += home or camped > 0
            if home:
                self.everyone(self.convalesce)
            else:
                self.day(PACES[camped > 0])
            alive.append(len(self.living()))
        fates = tuple(
            recover(self.dice, through(self.dice, [GO_HOME], each)) for each in self.party
        )
        back, evenings = home or self.beaten(), tuple(self.evenings)
        return Travelled(back, self.fights, lost, self.kit, tuple(alive), evenings, fates)

    def convalesce(self, creature: Creature) -> Creature:
        return (
            aftermath.convalesce(self.dice, creature) if aftermath.mending(creature) else creature
        )

    def living(self) -> tuple[Creature, ...]:
        return tuple(filter(None, self.party))

    def everyone(self, change: Callable[[Creature], Creature]) -> None:
        changed = (each and change(each) for each in self.party)
        self.party = [each if each and each.alive else None for each in changed]

    def halts(self) -> bool:
        return any(days.unfit(each, self.trip.plan) for each in self.living())

    def beaten(self) -> bool:
        dead = self.party.count(None)
        return self.routed or dead >= min(len(self.party), self.trip.plan.turn_back_dead)

    def day(self, pace: Pace) -> None:
        self.pace = pace
        self.planned = self.dice.roll(self.trip.fights_a_day) if pace == "adventuring" else 0
        spend_day(self, self.timetable)

    def eat(self) -> None:
        for each in self.living():
            self.kit, _ = days.draw_on(self.kit, daily_food(each))

    def keep_watch(self, number: int) -> None:
        if number < self.planned and not self.halts() and not self.beaten():
            self.fight()
        self.everyone(lambda each: live(self.dice, each, self.timetable.watch, Spent(self.pace)))

    def fight(self) -> None:
        fought = play(self.dice, self.setup, self.party, days.encounter(self.dice, self.trip))
        self.fights += 1
        self.routed = fought.holder != "party"
        cares = fought.cares(self.setup, Pack())
        pairs = zip(fought.party, cares, strict=True)
        self.party = [through(self.dice, [LEAVE], each, care) for each, care in pairs]
        self.tend(cares)

    def tend(self, cares: list[Care]) -> None:
        """First aid, for the fallen first."""
        pairs = zip(self.party, cares, strict=True)
        self.party = [through(self.dice, [WAIT], each, care) for each, care in pairs]
        hurt = [
            (e.standing, at)
            for at, e in enumerate(self.party)
            if e and days.wants_aid(e, self.trip.plan)
        ]
        for _, place in sorted(hurt):
            patient, kit = self.party[place], aftermath.at_hand(self.kit)
            assert patient
            tended, used = aftermath.tend(self.dice, patient, cares[place].healer, kit)
            self.party[place] = tended if tended.alive else None
            self.kit = aftermath.less(self.kit, used)

    def visit(self) -> None:
        self.evenings.append(self.living())
        able = [
            (at, e)
            for at, e in days.visitors(self.setup.party)
            if (now := self.party[at]) and may_act(now)
        ]
        for own_place, healer in able[:1]:
            for place, each in enumerate(self.party):
                if each and place != own_place:
                    self.party[place], healer = each.system.tend(each, healer)

    def rest(self, rest: Rest) -> None:
        def rested(creature: Creature) -> Creature:
            self.kit, taken = days.draw_on(self.kit, needs(creature, rest, self.trip.plan.lunch))
            return take_rest(self.dice, creature, rest, self.pace, taken)

        self.everyone(rested)
