"""Breath."""

from collections.abc import Iterable
from typing import ClassVar

from hitdice.dice import Dice
from hitdice.rules.core import (
    EVERYONE,
    Blow,
    Creature,
    Effect,
    Mark,
    Move,
    Positive,
    Roll,
    RolledBy,
    Trait,
)
from hitdice.rules.fight.effects import Blast


class Breath(Trait, frozen=True):
    """All in the area take its `dice`, or else its current vigour, with a save for half."""

    power: ClassVar[str] = "breath"
    state: ClassVar[tuple[str, ...]] = ("used",)

    dice: Roll | None = None
    of: str = "fire"
    times: Positive = 3
    """In a day."""
    catches: Positive = EVERYONE
    """The most enemies in the area, where the GM does not name them."""

    used: int = 0

    def describe(self, creature: Creature) -> Mark:
        return Mark(f"breath: {self.times - self.used} left today")

    def moves(self, creature: Creature) -> Iterable[Move]:
        return (Breathe(self, name="breath", most=self.catches, area=True, urgency=50),)

    def new_day(self, dice: Dice, creature: Creature) -> Creature:
        return creature.swap(self, self.but(used=0)) if self.used else creature


class Breathe(Move, frozen=True):
    breath: Breath

    def barred(self, actor: Creature) -> str:
        is_spent = self.breath.used >= self.breath.times
        return f"{actor} has no breath left today." if is_spent else ""

    def wants(self, target: Creature) -> bool:
        return target.standing and not target.ignores(self.breath.of)

    def make(self, dice: Dice, actor: Creature) -> tuple[Creature, Effect]:
        breath = self.breath
        dice.say(f"{actor} breathes {breath.of}.", actor, public=True)
        damage = breath.dice or str(actor.system.vigour(actor)[0])
        by = RolledBy(actor.name, actor.average)
        blow = Blow(damage, by=by, kind="crushing", tags=(breath.of,))
        after = actor.swap(breath, breath.but(used=breath.used + 1))
        return after, Blast(blow, "breath", tags=blow.tags)
