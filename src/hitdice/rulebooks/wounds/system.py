"""How wound slots meet the health protocol."""

from typing import ClassVar

from hitdice.dice import Dice
from hitdice.errors import Refused
from hitdice.forms.durations import MINUTE
from hitdice.names import fold
from hitdice.rulebooks.wounds import recovery
from hitdice.rulebooks.wounds.spending import spend
from hitdice.rulebooks.wounds.track import Body, Track, Wounded
from hitdice.rules.core import (
    SUPPLIES,
    Attack,
    Attempt,
    Blow,
    Common,
    Creature,
    Gauge,
    Mark,
    Pack,
    Rest,
    Rules,
    Spent,
    Status,
    Summary,
    TableRules,
    die,
    span,
    weapon_named,
)
from hitdice.rules.core.wording import signed

_IN_THE_BOOK = frozenset(TableRules().weapons)


class Wounds(Track, frozen=True):
    name: ClassVar[str] = "wounds"
    State: ClassVar[type[Body]] = Body
    only_in_careers: ClassVar[tuple[str, ...]] = ("bed_rest_weeks",)

    def make(self, dice: Dice, creature: Creature[None]) -> Body:
        return Body(creature.hit_dice.count)

    def weapon_damage(self, creature: Wounded, attack: Attack, large: bool = False) -> str:
        sized = {fold(name): damage for name, damage in self.weapons.items()}
        names = (attack.name, weapon_named(creature.rules, attack.name)[0])
        listed = next((sized[fold(name)] for name in names if fold(name) in sized), None)
        row = creature.rules[TableRules].weapons.get(names[1])
        added = row.damage if row and names[1] not in _IN_THE_BOOK else None
        return attack.damage or listed or added or self.other_weapon

    def brace(self, dice: Dice, creature: Wounded, blow: Blow) -> tuple[Wounded, int]:
        return spend(dice, creature, blow, self.advised_risk)

    def hurt(self, dice: Dice, creature: Wounded, damage: int, blow: Blow) -> Wounded:
        # Fresh damage cancels treatment and progress.
        was = creature.health
        filled = min(was.filled + damage, len(self.grades))
        creature = creature.but(health=Body(was.dice, filled, injury=was.injury))
        grade = self.grade(creature)
        dice.say(f"{creature}'s wound is {grade.name}.", creature)
        if grade.state != "down":
            return creature
        time = was.bleeding or self.bleeding_time(creature)
        if dice.telling and not creature.out:
            dice.say(f"{creature} will bleed out in {span(time)} unless stabilised.", creature)
        return creature.with_health(bleeding=time)

    def status(self, creature: Wounded) -> Status:
        return Status[self.grade(creature).state.upper()]

    def vigour(self, creature: Wounded) -> tuple[int, int]:
        full = 1 + sum(each.state == "standing" for each in self.grades)
        return max(0, full - creature.health.filled), full

    def penalty(self, creature: Wounded, on: Attempt) -> int:
        return self.grade(creature).penalty

    def unable(self, creature: Wounded) -> str:
        if creature.standing:
            return ""
        most = "crawl, or make one last attack or check" if creature.health.bleeding else "walk"
        return f"{creature}'s wound is {self.grade(creature).name}: the most they can do is {most}."

    def movement(self, creature: Wounded) -> str:
        if creature.status is not Status.DOWN:
            return super().movement(creature)
        if creature.health.bleeding:
            return "crawl"
        return "walk" if creature.encumbrance < self.heavy_load else "too laden to walk"

    def describe(self, creature: Wounded) -> Summary:
        body, grade = creature.health, self.grade(creature)
        effect = f"{signed(grade.penalty)} on rolls" if grade.penalty else ""
        gauges = (
            Gauge(
                "wounds", body.filled, len(self.grades), "slots", effect if creature.alive else ""
            ),
            Gauge("hit dice", body.dice, creature.hit_dice.count, "dice", f"d{creature.hit_die}"),
        )
        marks = [Mark(body.injury)] if body.injury else []
        if body.bleeding:
            marks.append(Mark("bleeding out", body.bleeding, urgent=True))
        elif self.untreated(creature):
            if grade.state == "down":
                marks.append(Mark("stabilised"))
            marks.append(Mark("needs treatment"))
        elif body.filled:
            marks.append(Mark("on bed rest" if body.abed else "mends with downtime", body.mending))
        return Summary(grade.name, gauges, tuple(marks))

    def due(self, creature: Wounded, spent: Spent) -> int | None:
        if creature.health.bleeding:
            return None if recovery.STABILISING in spent.tasks else creature.health.bleeding
        return None if spent.pace == "adventuring" else recovery.next_change(self, creature)

    def pass_time(self, dice: Dice, creature: Wounded, seconds: int, spent: Spent) -> Wounded:
        if bleeding := creature.health.bleeding:
            if recovery.STABILISING in spent.tasks:
                return creature
            creature = creature.with_health(bleeding=bleeding - seconds or None)
            return creature if bleeding > seconds else die(dice, creature, "bleeds out")
        if spent.pace == "adventuring":
            return creature
        return recovery.rested(dice, self, creature, seconds, spent.pace)

    def new_day(self, dice: Dice, creature: Wounded, spent: Spent) -> Wounded:
        if not spent.downtime:
            return recovery.out_of_bed(dice, self, creature)
        return self._refreshed(dice, creature)

    def end_rest(self, dice: Dice, creature: Wounded, rest: Rest) -> Wounded:
        if rest.kind == "night" and rest.safe:
            return self._refreshed(dice, creature)
        if creature.health.dice < creature.hit_dice.count:
            dice.say(f"{creature}'s hit dice come back only with a safe night's rest.", creature)
        return creature

    def _refreshed(self, dice: Dice, creature: Wounded) -> Wounded:
        if creature.health.dice == creature.hit_dice.count:
            return creature
        dice.say(f"{creature}'s hit dice are restored.", creature)
        return creature.with_health(dice=creature.hit_dice.count)

    def cure(self, dice: Dice, creature: Wounded, spell: str, caster: Creature | None) -> Wounded:
        names, grade = [each.name for each in self.grades], self.grade(creature)
        if spell not in names:
            raise Refused(f"This wound track has no grade called {spell} for the spell to cure.")
        if not 0 < creature.health.filled <= names.index(spell) + 1:
            whom = f"a {grade.name} wound" if creature.health.filled else "the unhurt"
            dice.say(f"Cure {spell.title()} Wounds does nothing for {whom}.", creature)
            return creature
        dice.say(f"{creature} is cured.", creature)
        return recovery.scarred(dice, self, creature).but(health=Body(creature.health.dice))

    def regenerate(self, dice: Dice, creature: Wounded, points: int) -> Wounded:
        """A slot a round, whatever the points. The dead rise with the worst wound that stands."""
        filled = max(0, creature.health.filled - self.regenerated_slots)
        if not creature.alive:
            filled = self.vigour(creature)[1] - 1
        creature = self.mend(creature.with_health(filled=filled))
        dice.say(f"{creature} is now {self.grade(creature).name}.", creature)
        return creature

    def level_down(self, dice: Dice, before: Wounded, after: Wounded) -> Wounded:
        return self.mend(after)

    def aid(
        self, dice: Dice, creature: Wounded, healer: Creature | None, kit: Pack
    ) -> tuple[Wounded, Pack]:
        if not healer or not healer.sheet.medical:
            return creature, kit
        if creature.health.bleeding and kit.count(SUPPLIES) >= self.supplies_used:
            kit = kit.add(SUPPLIES, -self.supplies_used)
            creature, _ = recovery.stabilised(dice, creature, healer)
        if self.treatable(creature) and kit.count(SUPPLIES) >= self.supplies_used:
            return recovery.treated(dice, self, creature), kit.add(SUPPLIES, -self.supplies_used)
        return creature, kit

    def aid_time(self, before: Wounded, after: Wounded) -> int:
        turns = self.stabilise_turns if before.health.bleeding else 0
        minutes = self.treatment_minutes if after.health.treated else 0
        return turns * before.rules[Common].turn_seconds + minutes * MINUTE

    def neglect(self, creature: Wounded) -> str:
        if not self.untreated(creature):
            return ""
        return f"{creature}'s {self.grade(creature).name} wound will not heal until it is treated."

    def on_bed_rest(self, creature: Wounded) -> bool:
        return creature.alive and bool(creature.health.abed)

    def maimed(self, creature: Wounded) -> bool:
        return bool(creature.scars) or (creature.alive and self.grade(creature).scars)

    def level_up(self, dice: Dice, before: Wounded, after: Wounded) -> Wounded:
        gained = after.hit_dice.count - before.hit_dice.count
        return after.with_health(dice=after.health.dice + gained)

    def mend(self, creature: Wounded) -> Wounded:
        body = creature.health
        dice, filled = min(body.dice, creature.hit_dice.count), min(body.filled, len(self.grades))
        if not filled:
            return creature.but(health=Body(dice))
        bleeding = body.bleeding if self.grade(creature).state == "down" else None
        return creature.with_health(dice=dice, filled=filled, bleeding=bleeding)

    def carry_over(self, creature: Wounded, rules: Rules) -> Wounded:
        """A wound keeps its grade on a new track, or else takes the nearest no worse in state."""
        old, filled = creature.rules[Wounds].grade(creature), creature.health.filled

        def distance(slot: int) -> tuple[bool, bool, int]:
            new = self.grades[slot - 1]
            return new.state != old.state, new.name != old.name, abs(slot - filled)

        slots = [
            n for n, e in enumerate(self.grades, 1) if Status[e.state.upper()] <= creature.status
        ]
        moved = creature.with_health(filled=min(slots, key=distance, default=0) if filled else 0)
        return super().carry_over(moved, rules)
