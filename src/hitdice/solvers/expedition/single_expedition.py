"""One expedition at a time, with no arrays: the twin that the arrays are held to."""

from collections.abc import Callable
from functools import partial

from msgspec import Struct
from msgspec.structs import replace

from hitdice.dice import Dice
from hitdice.engine.sequence import single
from hitdice.rules.adventure.days import daily_food, needs, spend_day
from hitdice.rules.adventure.resting_alone import take_rest
from hitdice.rules.core import Creature, Pace, Pack, Rest, Spent, live
from hitdice.rules.fight import aftermath, sequence
from hitdice.rules.fight.aftermath import GO_HOME, LEAVE, MOST_DAYS, WAIT, Care, Fate, through
from hitdice.rules.fight.circumstances import PARTY, may_act
from hitdice.solvers.expedition import days
from hitdice.solvers.expedition.days import PACES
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
        self.setup = days.setup_of(self.trip)

    def __call__(self, dice: Dice) -> Travelled:
        return _Journey(dice, self).travel()


class _Journey:
    def __init__(self, dice: Dice, of: SingleExpedition) -> None:
        self.dice, self.trip, self.timetable, self.setup = dice, of.trip, of.timetable, of.setup
        self.party: list[Creature | None] = [
            days.setting_out(dice, each) for each in self.trip.party
        ]
        self.kit, self.fights, self.routed = self.trip.kit, 0, False
        self.everyone(lambda each: each)
        self.evenings: list[tuple[Creature, ...]] = []

    def travel(self) -> Travelled:
        home, camped, lost, alive = False, 0, 0, []
        if self.in_bed():
            self.give_aid()
        self.tend(self.setup.cares(sketches(self.party), False, Pack()))
        for _ in range(self.trip.days):
            if self.halts() and not home:
                self.give_aid()
            camped = camped + 1 if self.halts() else 0
            home = home or self.beaten() or camped > self.trip.plan.camp_days
            lost += home or camped > 0
            if home:
                self.day_at_home()
            else:
                self.day(PACES[camped > 0])
            alive.append(len(self.living()))
        back, evenings = home or self.beaten(), tuple(self.evenings)
        return Travelled(back, self.fights, lost, self.kit, tuple(alive), evenings, self.fates())

    def fates(self) -> tuple[Fate, ...]:
        self.party = [through(self.dice, [GO_HOME], each) for each in self.party]
        abed: list[int] = []
        for _ in range(MOST_DAYS):
            if not (today := self.day_at_home()):
                break
            abed += today
        return tuple(
            Fate(False, aftermath.maimed(each), abed.count(at)) if each else Fate(True, False, 0)
            for at, each in enumerate(self.party)
        )

    def give_aid(self) -> None:
        program = sequence.program(sequence.give_aid, self.setup.outline)
        start = replace(self.setup.start, sides=(tuple(self.party), ()))
        self.party = [*single.run(self.dice, program, start).position.sides[PARTY]]
        self.everyone(lambda each: each)

    def day_at_home(self) -> list[int]:
        """Cures, and then bed. Returns the places of those who spent the day in bed."""
        if self.in_bed():
            self.give_aid()
        if abed := self.in_bed():
            self.everyone(partial(aftermath.convalesce, self.dice))
        return abed

    def in_bed(self) -> list[int]:
        party = tuple(self.party)
        return [
            at
            for at, each in enumerate(party)
            if each and (aftermath.mending(each) or days.awaits_a_cure(each, party))
        ]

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
        party, self.kit = days.with_quivers_filled(tuple(self.party), self.kit)
        fought = play(self.dice, self.setup, party, days.encounter(self.dice, self.trip))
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
            (at, self.setup.member(at, now.sheet.level).with_sheet(name=e.name))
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
