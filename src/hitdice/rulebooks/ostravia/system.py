"""How the two pools meet the health protocol."""

from collections.abc import Callable
from typing import ClassVar

from hitdice.dice import Dice
from hitdice.rulebooks.ostravia import care, concussion, defence, infection, wounding
from hitdice.rulebooks.ostravia.pools import Mortal, OstraviaSettings, Pools, turns
from hitdice.rulebooks.ostravia.summary import summary
from hitdice.rules.core import (
    DAY,
    EVEN,
    Attempt,
    Blow,
    Creature,
    Edge,
    Guard,
    Pack,
    Rest,
    Spent,
    Status,
    Summary,
)
from hitdice.rules.core.health import cure_roll

COUNTDOWNS: dict[str, Callable[[Dice, Mortal], Mortal]] = {
    "quick_death_in": infection.quick_death,
    "waking_in": concussion.waking_test,
    "daze_ends_in": concussion.daze_lifts,
    "fever_in": infection.fever,
    "infection_roll_in": infection.exposed,
}
AFTER_THE_FIGHT = ("daze_ends_in", "infection_roll_in")


def _running(pools: Pools, tasks: frozenset[str] = frozenset()) -> dict[str, int]:
    # The secret roll waits while they are tended, or it would take the healer's real die.
    tended = ("infection_roll_in",) if not tasks.isdisjoint((care.BINDING, "treating")) else ()
    paused = AFTER_THE_FIGHT if pools.fighting else tended
    names = (name for name in COUNTDOWNS if name not in paused)
    return {name: left for name in names if (left := getattr(pools, name))}


class Ostravia(OstraviaSettings, frozen=True):
    name: ClassVar[str] = "ostravia"
    State: ClassVar[type[Pools]] = Pools
    measures: ClassVar[tuple[str, ...]] = ("max_lethal", "max_nonlethal", "lethal", "nonlethal")

    def make(self, dice: Dice, creature: Creature[None]) -> Pools:
        lethal, nonlethal = self.full_pools(creature)
        return Pools(lethal, lethal, nonlethal, nonlethal)

    def guard(self, creature: Mortal, unaware: bool = False) -> Guard:
        easy = unaware or not creature.health.lethal or defence.off_guard(creature)
        target = self.unaware_target if easy else self.aware_target + creature.modifier("dex")
        return Guard(target, creature.sheet.large, self.degree, self.degree_damage, unaware)

    def defence(self, creature: Mortal, guard: Guard) -> str:
        soak = defence.soak(creature)
        return f"hit on {guard.target}" + (f", armour stops {soak}" if soak else "")

    def brace(self, dice: Dice, creature: Mortal, blow: Blow) -> tuple[Mortal, int | None]:
        return defence.braced(dice, creature, blow)

    def hurt(self, dice: Dice, creature: Mortal, damage: int, blow: Blow) -> Mortal:
        if blow.nonlethal:
            return concussion.stunned(dice, creature, damage)
        return wounding.struck(dice, creature, damage, blow)

    def status(self, creature: Mortal) -> Status:
        pools = creature.health
        return Status.STANDING if pools.lethal and not pools.concussion else Status.DOWN

    def vigour(self, creature: Mortal) -> tuple[int, int]:
        pools = creature.health
        return 0 if pools.concussion else pools.lethal, pools.max_lethal

    def describe(self, creature: Mortal) -> Summary:
        return summary(creature)

    def penalty(self, creature: Mortal, on: Attempt) -> int:
        return self.limit(creature.health)

    def unable(self, creature: Mortal) -> str:
        return f"{creature} is unconscious." if creature.health.concussion else ""

    def movement(self, creature: Mortal) -> str:
        return "none" if creature.health.concussion else super().movement(creature)

    def flee(self, dice: Dice, creature: Mortal, edge: Edge = EVEN) -> tuple[Mortal, bool]:
        need = self.disengage_target - creature.modifier("dex") - creature.penalty("check")
        return creature, self.passes(dice, creature, "disengaging", need, edge)

    def new_round(self, creature: Mortal) -> Mortal:
        if creature.health.dived or creature.health.winded:
            return creature.with_health(dived=False, winded=False)
        return creature

    def before_fight(self, creature: Mortal) -> Mortal:
        dazed = creature.health.daze_ends_in and turns(creature, self.daze_turns)
        return creature.with_health(fighting=True, daze_ends_in=dazed)

    def after_fight(self, dice: Dice, creature: Mortal) -> Mortal:
        creature = self.new_round(creature).with_health(fighting=False)
        owed = creature.health.infection_roll_in and not creature.out
        return dice.call(infection.exposed, creature) if owed else creature

    def due(self, creature: Mortal, spent: Spent) -> int | None:
        pools = creature.health
        times = (
            pools.bleeding,
            *_running(pools, spent.tasks).values(),
            *(e.lingers for e in pools.wounds),
        )
        return min((time for time in times if time is not None), default=None)

    def pass_time(self, dice: Dice, creature: Mortal, seconds: int, spent: Spent) -> Mortal:
        creature = care.bled(dice, creature, seconds, care.BINDING in spent.tasks)
        running = _running(creature.health, spent.tasks)
        if running:
            left = {name: max(0, time - seconds) or None for name, time in running.items()}
            creature = creature.with_health(**left)
        for name, time in running.items():
            if time <= seconds and creature.alive:
                creature = COUNTDOWNS[name](dice, creature)
        lingering = creature.alive and creature.health.wounds
        return care.knitted(dice, creature, seconds) if lingering else creature

    def new_day(self, dice: Dice, creature: Mortal, spent: Spent) -> Mortal:
        pools, (lethal, nonlethal) = creature.health, self.refills(creature)
        stopped = pools.infection == "fever" or pools.bleeding is not None
        return self._filled(dice, creature, 0 if stopped else lethal, nonlethal)

    def _filled(self, dice: Dice, creature: Mortal, lethal: int, nonlethal: int) -> Mortal:
        was = creature.health
        lethal = min(lethal, was.max_lethal - was.lethal)
        nonlethal = min(nonlethal, was.max_nonlethal - was.nonlethal)
        if not lethal and not nonlethal:
            return creature
        gains = {"lethal": lethal, "nonlethal": nonlethal}
        words = " and ".join(f"{points} {pool}" for pool, points in gains.items() if points)
        risen = ", and is no longer incapacitated" if lethal and not was.lethal else ""
        dice.say(f"{creature} regains {words}{risen}.", creature)
        return creature.with_health(
            lethal=was.lethal + lethal,
            nonlethal=was.nonlethal + nonlethal,
            bleeding=None if lethal else was.bleeding,
            daze_ends_in=None if nonlethal else was.daze_ends_in,
        )

    def end_rest(self, dice: Dice, creature: Mortal, rest: Rest) -> Mortal:
        pools = creature.health
        if pools.lethal < pools.max_lethal or pools.nonlethal < pools.max_nonlethal:
            dice.say(f"{creature}'s pools refill as each day starts, rested or not.", creature)
        return creature

    def heal(self, dice: Dice, creature: Mortal, amount: int) -> Mortal:
        pools, amount = creature.health, max(0, amount)
        spare = max(0, amount - (pools.max_lethal - pools.lethal))
        healed = self._filled(dice, creature, amount, spare)
        if healed == creature:
            dice.say(f"{creature} regains nothing.", creature)
        elif pools.bleeding is not None:
            dice.say(f"{creature}'s bleeding is stopped.", creature)
        return healed

    def cure(self, dice: Dice, creature: Mortal, spell: str, caster: Creature | None) -> Mortal:
        return self.heal(dice, creature, cure_roll(dice, self.spells, spell, caster))

    def regenerate(self, dice: Dice, creature: Mortal, points: int) -> Mortal:
        return self._filled(dice, creature, points, 0)

    def level_down(self, dice: Dice, before: Mortal, after: Mortal) -> Mortal:
        loss = self.full_pools(before)[0] - self.full_pools(after)[0]
        return self.mend(after.with_health(max_lethal=max(1, after.health.max_lethal - loss)))

    def aid(
        self, dice: Dice, creature: Mortal, healer: Creature | None, kit: Pack
    ) -> tuple[Mortal, Pack]:
        able = [each for each in (healer, creature) if each and not each.unable]
        if not able:
            return creature, kit
        return care.tended(dice, creature, max(able, key=lambda e: care.skill(creature, e)), kit)

    def neglect(self, creature: Mortal) -> str:
        pools = creature.health
        if pools.bleeding is not None:
            return f"{creature} is bleeding, and will die without First Aid."
        if pools.untreated:
            return f"{creature}'s wound ({pools.untreated[0].name}) will not heal until treated."
        if self._never_refills(creature):
            return f"{creature}'s lethal pool refills by 0 a day, so only healing restores it."
        return ""

    def _never_refills(self, creature: Mortal) -> bool:
        pools = creature.health
        return pools.lethal < pools.max_lethal and not self.refills(creature)[0]

    def needs_healing(self, creature: Mortal) -> bool:
        pools = creature.health
        if not self._never_refills(creature) or pools.bleeding is not None:
            return False
        return self.hale(creature.with_health(lethal=pools.max_lethal))

    def hale(self, creature: Mortal) -> bool:
        pools = creature.health
        ailing = pools.wounds or pools.nonlethal < pools.max_nonlethal or _running(pools)
        return super().hale(creature) and not ailing

    def level_up(self, dice: Dice, before: Mortal, after: Mortal) -> Mortal:
        gain = self.full_pools(after)[0] - self.full_pools(before)[0]
        if gain <= 0:
            return after
        pools = after.health
        dice.say(f"{after}'s lethal pool grows by {gain}.", after)
        lethal = pools.lethal and pools.lethal + gain
        return after.with_health(lethal=lethal, max_lethal=pools.max_lethal + gain)

    def mend(self, creature: Mortal) -> Mortal:
        pools = creature.health
        daze, waking = turns(creature, self.daze_turns), turns(creature, self.waking_turns)
        feverish = pools.infection == "fever"
        return creature.with_health(
            lethal=min(pools.lethal, pools.max_lethal),
            nonlethal=min(pools.nonlethal, pools.max_nonlethal),
            bleeding=None if pools.lethal else pools.bleeding or None,
            daze_ends_in=None if pools.nonlethal else pools.daze_ends_in or daze,
            waking_in=(pools.waking_in or waking) if pools.concussion else None,
            wakings_failed=pools.wakings_failed if pools.concussion else 0,
            fever_in=(pools.fever_in or DAY) if pools.infection else None,
            fever_passes=pools.fever_passes if feverish else 0,
            fever_failures=pools.fever_failures if feverish else 0,
        )
