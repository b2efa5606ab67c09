"""How OLOG meets the health protocol."""

from collections.abc import Iterable
from typing import ClassVar

from hitdice.dice import Dice
from hitdice.forms.durations import HOUR
from hitdice.forms.scalars import read_name
from hitdice.names import fold, look_up
from hitdice.rulebooks.olog import dying, growth, rests
from hitdice.rulebooks.olog.body import TEMPLATES, Body, Injury, Orc
from hitdice.rulebooks.olog.care import after_battle
from hitdice.rulebooks.olog.combat import Combat
from hitdice.rulebooks.olog.inventory import slots, slots_used
from hitdice.rulebooks.olog.operation import Operation, is_trained, operate, worth_treating
from hitdice.rulebooks.olog.settings import IN_SURGERY
from hitdice.rulebooks.olog.strain import healed, missing, restored
from hitdice.rulebooks.olog.summary import summary
from hitdice.rules.core import (
    MINUTE,
    RATIONS,
    Blow,
    Common,
    Creature,
    Pack,
    Rest,
    Rules,
    Spent,
    Status,
    Summary,
)
from hitdice.rules.core.default_rolls import Load
from hitdice.rules.core.health import after_drain, roll_hit_points


class Olog(Combat, frozen=True):
    name: ClassVar[str] = "olog"
    State: ClassVar[type[Body]] = Body
    measures: ClassVar[tuple[str, ...]] = ("base_hp", "hp")
    has_scores: ClassVar[bool] = False
    healer_class: ClassVar[str] = growth.MEDIC

    def make(self, dice: Dice, creature: Creature[None]) -> Body:
        bare: Creature = creature
        orc: Orc = bare.but(health=Body(1, 1))
        level, hp = creature.sheet.level, creature.sheet.hp
        if growth.is_medic(orc) and level:
            orc = growth.with_rolled_virtue(dice, growth.with_templates(dice, orc, level))
        if creature.is_monster:
            plain = orc.with_score("con", 10)
            hp = hp or roll_hit_points(dice, plain, plain.hit_dice)
        orc = orc.with_health(hp=hp, base_hp=hp) if hp else growth.rolled_to(dice, orc, level)
        return orc.health

    def equip(self, dice: Dice, creature: Orc) -> Orc:
        return growth.with_kit(creature) if creature.health.medic else creature

    def classes(self, rules: Rules) -> Iterable[str]:
        return (growth.MEDIC, *super().classes(rules))

    def levels_as(self, creature: Orc) -> str:
        return "fighter"

    def prices(self, rules: Rules) -> dict[str, int]:
        return {name: sp * rules[Common].coins["sp"] for name, sp in self.prices_sp.items()}

    def caps(self) -> dict[str, int]:
        return {"base_hp": self.hp_cap} if self.hp_cap else {}

    def load(self, creature: Orc) -> Load:
        return (
            "overloaded" if creature.pack.items and slots_used(creature) > slots(creature) else ""
        )

    def class_named(self, rules: Rules, name: str) -> str:
        return growth.MEDIC if fold(name) == growth.MEDIC else read_name(name)

    def level_up(self, dice: Dice, before: Orc, after: Orc) -> Orc:
        if growth.is_medic(after):
            take = growth.with_templates if before.sheet.level else growth.first_template
            after = take(dice, after)
        if before.sheet.level:
            after = growth.rolled_for(dice, after, after.sheet.level)
        was, now = before.health.base_hp, after.health.base_hp
        dice.say(f"{after}'s base HP {'rises to' if now > was else 'stays at'} {now}.", after)
        return after

    def status(self, creature: Orc) -> Status:
        return Status.DOWN if creature.health.hp < 0 else Status.STANDING

    def vigour(self, creature: Orc) -> tuple[int, int]:
        return max(0, creature.health.hp + 1), creature.health.base_hp + 1

    def describe(self, creature: Orc) -> Summary:
        return summary(creature)

    def hurt(self, dice: Dice, creature: Orc, damage: int, blow: Blow) -> Orc:
        if creature.health.battle:
            creature = creature.with_health(battle="hurt")
        else:
            creature = creature.with_health(first_aid=self.first_aid.within_minutes * MINUTE)
        return dying.lose(dice, creature, damage)

    def new_round(self, creature: Orc) -> Orc:
        return creature.with_health(protecting=False) if creature.health.protecting else creature

    def before_fight(self, creature: Orc) -> Orc:
        return creature if creature.health.battle else creature.with_health(battle="unhurt")

    def after_fight(self, dice: Dice, creature: Orc) -> Orc:
        if creature.health.battle == "hurt":
            creature = creature.with_health(first_aid=self.first_aid.within_minutes * MINUTE)
        return creature.with_health(battle="", protecting=False)

    def due(self, creature: Orc, spent: Spent) -> int | None:
        body = creature.health
        return min(
            filter(None, (dying.round_left(creature), body.nausea, *body.injuries)), default=None
        )

    def pass_time(self, dice: Dice, creature: Orc, seconds: int, spent: Spent) -> Orc:
        body = creature.health
        if body.first_aid is not None:
            left = body.first_aid - seconds
            creature = creature.with_health(first_aid=left if left >= 0 else None)
        if body.nausea:
            creature = creature.with_health(nausea=max(0, body.nausea - seconds) or None)
            if not creature.health.nausea:
                dice.say(f"{creature}'s nausea passes.", creature)
        if body.injuries:
            injuries = tuple(each - seconds for each in body.injuries if each > seconds)
            creature = creature.with_health(injuries=injuries)
            if len(injuries) < len(body.injuries):
                dice.say(f"An injury of {creature}'s has healed.", creature)
        return dying.linger(dice, creature, seconds) if body.dying else creature

    def new_day(self, dice: Dice, creature: Orc, spent: Spent) -> Orc:
        return rests.dawn(dice, creature, spent)

    def rest_barred(self, creature: Orc, rest: Rest) -> str:
        if any(each.name == IN_SURGERY for each in creature.conditions):
            return f"{creature} is {IN_SURGERY}."
        return rests.barred(creature, rest)

    def rest_needs(self, creature: Orc, rest: Rest) -> Pack:
        return Pack() if creature.is_monster else Pack().add(RATIONS, self.rations)

    def tend(self, creature: Orc, healer: Creature) -> tuple[Orc, Creature]:
        if rests.bedside_barred(creature, healer):
            return creature, healer
        return rests.visited(creature, healer)

    def begin_rest(self, creature: Orc, rest: Rest) -> Orc:
        return rests.begun(creature, rest)

    def end_rest(self, dice: Dice, creature: Orc, rest: Rest) -> Orc:
        return rests.ended(dice, creature, rest)

    def heal(self, dice: Dice, creature: Orc, amount: int) -> Orc:
        return healed(dice, creature, amount)

    def regenerate(self, dice: Dice, creature: Orc, points: int) -> Orc:
        if not creature.alive:
            creature = creature.with_health(hp=-1, fatal_wounds=0, dying=None)
        return restored(dice, creature, points)

    def level_down(self, dice: Dice, before: Orc, after: Orc) -> Orc:
        body, level = after.health, after.sheet.level
        if level < body.template_level:
            earlier = TEMPLATES[max(0, TEMPLATES.index(body.medic) - 1)]
            after = after.with_health(medic=earlier, template_level=level)
        return self.mend(after.with_health(base_hp=after_drain(before, body.base_hp)))

    def aid(
        self, dice: Dice, creature: Orc, healer: Creature | None, kit: Pack
    ) -> tuple[Orc, Pack]:
        return after_battle(dice, creature, healer, kit)

    def neglect(self, creature: Orc) -> str:
        if creature.health.fatal_wounds:
            return f"{creature} has fatal wounds, and may die unless they are staunched."
        parts = " and ".join(each.part for each in creature.health.long_term)
        return parts and f"Only surgery will mend {creature}'s {parts}."

    def operable(self, creature: Orc) -> bool:
        return bool(worth_treating(creature))

    def operate(self, dice: Dice, creature: Orc, friend: Creature | None) -> Orc:
        surgeon = friend if friend and is_trained(creature, friend) else None
        return operate(dice, creature, surgeon, Operation(worth_treating(creature)[0])).patient

    def hale(self, creature: Orc) -> bool:
        body = creature.health
        rested = not missing(creature) and body.strain == body.permanent_strain
        return creature.alive and rested and not body.injuries and not body.fatal_wounds

    def maimed(self, creature: Orc) -> bool:
        body = creature.health
        return bool(creature.scars or body.long_term or body.stumps or body.permanent_strain)

    def gist(self, creature: Orc) -> Orc:
        body = creature.health
        if not body.injuries:
            return creature
        # Rounds come off each timer, which runs for days, and no roll asks where an injury is.
        injuries = [e if e < HOUR else -(-e // MINUTE) * MINUTE for e in body.injuries]
        long_term = tuple(Injury("body", each.failures) for each in body.long_term)
        return creature.with_health(injuries=tuple(injuries), long_term=long_term)

    def mend(self, creature: Orc) -> Orc:
        body = creature.health
        virtues = self._spelt(body.virtues)
        return creature.with_health(
            hp=min(body.hp, body.base_hp),
            strain=max(body.strain, body.permanent_strain),
            dying=(body.dying or dying.dying_time(creature)) if body.fatal_wounds else None,
            virtues=virtues,
            spent_virtues=tuple(sorted(set(self._spelt(body.spent_virtues)) & set(virtues))),
            aspirations=self._spelt(body.aspirations),
        )

    def _spelt(self, names: tuple[str, ...]) -> tuple[str, ...]:
        known = {name: name for name in self.virtues}
        return tuple(dict.fromkeys(look_up("virtue", name, known) for name in names))
