"""Roll each hit die once, lose points to damage, and die at none."""

from typing import ClassVar

from msgspec import Struct, field

from hitdice.dice import Dice
from hitdice.rules.core import (
    Blow,
    Creature,
    Gauge,
    Health,
    HitDice,
    Positive,
    Roll,
    Spent,
    Status,
    Summary,
)
from hitdice.rules.core.health import Rest, cure_roll, roll_hit_points


class HitPoints(Struct, frozen=True):
    hp: int
    max_hp: Positive


Mortal = Creature[HitPoints]


class Classic(Health[HitPoints], frozen=True):
    name: ClassVar[str] = "classic"
    State: ClassVar[type[HitPoints]] = HitPoints
    measures: ClassVar[tuple[str, ...]] = ("max_hp", "hp")

    day_of_rest: Roll = "1d3"
    """Hit points healed by a full day of rest."""
    spells: dict[str, Roll] = field(default_factory=lambda: {"light": "1d6+1", "serious": "2d6+2"})
    """Hit points healed by each cure spell, by its grade, such as light or serious."""

    def make(self, dice: Dice, creature: Creature[None]) -> HitPoints:
        hp = creature.sheet.hp or roll_hit_points(dice, creature, creature.hit_dice)
        return HitPoints(hp, hp)

    def hurt(self, dice: Dice, creature: Mortal, damage: int, blow: Blow) -> Mortal:
        return creature.with_health(hp=max(0, creature.health.hp - damage))

    def status(self, creature: Mortal) -> Status:
        return Status.STANDING if creature.health.hp > 0 else Status.DEAD

    def vigour(self, creature: Mortal) -> tuple[int, int]:
        return creature.health.hp, creature.health.max_hp

    def describe(self, creature: Mortal) -> Summary:
        hp, most = self.vigour(creature)
        return Summary(f"{hp} HP", (Gauge("HP", hp, most),))

    def new_day(self, dice: Dice, creature: Mortal, spent: Spent) -> Mortal:
        # Downtime comes in whole days, so each full day's rest holds one dawn.
        if spent.pace == "adventuring" or self.hale(creature):
            return creature
        healed = dice.roll(self.day_of_rest, by=creature, why="a day's rest", good="high")
        return self.heal(dice, creature, healed)

    def end_rest(self, dice: Dice, creature: Mortal, rest: Rest) -> Mortal:
        if not self.hale(creature):
            dice.say(f"{creature} needs a full day's rest to heal: `downtime 1d`.", creature)
        return creature

    def heal(self, dice: Dice, creature: Mortal, amount: int) -> Mortal:
        hp, most = self.vigour(creature)
        healed = min(most, hp + max(0, amount))
        dice.say(f"{creature} heals {healed - hp}, to {healed} of {most} HP.", creature)
        return creature.with_health(hp=healed)

    def regenerate(self, dice: Dice, creature: Mortal, points: int) -> Mortal:
        return self.heal(dice, creature, points)

    def cure(self, dice: Dice, creature: Mortal, spell: str, caster: Creature | None) -> Mortal:
        return self.heal(dice, creature, cure_roll(dice, self.spells, spell, caster))

    def new_con(self, dice: Dice, before: Mortal, after: Mortal) -> Mortal:
        if after.sheet.hp:
            return after
        count = after.hit_dice.count or 1
        hp = max(
            count, after.health.max_hp + count * (after.modifier("con") - before.modifier("con"))
        )
        return after.with_health(hp=hp, max_hp=hp)

    def level_up(self, dice: Dice, before: Mortal, after: Mortal) -> Mortal:
        was, now, health = before.hit_dice, after.hit_dice, after.health
        gain = now.plus - was.plus
        if now.count > was.count:
            gain += roll_hit_points(dice, after, HitDice(now.count - was.count, now.sides))
        if not was.count:
            # A first hit die takes the place of a hireling's points, if it is better.
            gain = max(0, gain - health.max_hp)
        dice.say(f"{after} gains {gain} HP.", after)
        return after.with_health(hp=health.hp + gain, max_hp=health.max_hp + gain)

    def mend(self, creature: Mortal) -> Mortal:
        hp, most = self.vigour(creature)
        return creature.with_health(hp=max(0, min(hp, most)))
