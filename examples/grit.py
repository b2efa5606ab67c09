"""Grit and flesh: grit comes back with an hour's rest, and flesh only with days."""

from typing import ClassVar

from msgspec import Struct

from hitdice import Dice
from hitdice.rules.core import (
    Attempt,
    Blow,
    Count,
    Creature,
    Gauge,
    Health,
    Positive,
    Rest,
    Roll,
    Spent,
    Status,
    Summary,
)


class Body(Struct, frozen=True):
    grit: Count
    full_grit: Count
    flesh: Count


Mortal = Creature[Body]


class Grit(Health[Body], frozen=True):
    name: ClassVar[str] = "grit"
    State: ClassVar[type[Body]] = Body
    measures: ClassVar[tuple[str, ...]] = ("full_grit", "grit")

    # These are settings: a variant can change them.
    grit_per_die: Count = 3
    flesh: Positive = 4
    mending: Roll = "3-in-6"

    def make(self, dice: Dice, creature: Creature[None]) -> Body:
        grit = creature.hit_dice.count * max(1, self.grit_per_die + creature.modifier("con"))
        if creature.sheet.hp:
            grit = max(0, creature.sheet.hp - self.flesh)
        return Body(grit, grit, min(self.flesh, creature.sheet.hp or self.flesh))

    def hurt(self, dice: Dice, creature: Mortal, damage: int, blow: Blow) -> Mortal:
        body = creature.health
        through = max(0, damage - body.grit)
        return creature.with_health(
            grit=max(0, body.grit - damage), flesh=max(0, body.flesh - through)
        )

    def status(self, creature: Mortal) -> Status:
        return Status.STANDING if creature.health.flesh else Status.DEAD

    def vigour(self, creature: Mortal) -> tuple[int, int]:
        body = creature.health
        return body.grit + body.flesh, body.full_grit + self.flesh

    def describe(self, creature: Mortal) -> Summary:
        body = creature.health
        gauges = Gauge("grit", body.grit, body.full_grit), Gauge("flesh", body.flesh, self.flesh)
        return Summary("bloodied" if body.flesh < self.flesh else "whole", gauges)

    def penalty(self, creature: Mortal, on: Attempt) -> int:
        return -2 if creature.health.flesh < self.flesh else 0

    def end_rest(self, dice: Dice, creature: Mortal, rest: Rest) -> Mortal:
        return creature.with_health(grit=creature.health.full_grit)

    def new_day(self, dice: Dice, creature: Mortal, spent: Spent) -> Mortal:
        if spent.pace == "adventuring":
            return creature
        flesh = creature.health.flesh
        if flesh < self.flesh and dice.check(self.mending, by=creature, why="mending"):
            flesh += 1
        return creature.with_health(grit=creature.health.full_grit, flesh=flesh)

    def level_up(self, dice: Dice, before: Mortal, after: Mortal) -> Mortal:
        return after.with_health(full_grit=self.make(dice, after.but(health=None)).full_grit)
