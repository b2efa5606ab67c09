"""Regeneration, and the troll's."""

from collections.abc import Mapping
from typing import ClassVar

from hitdice.dice import Dice
from hitdice.rules.core import Blow, Common, Count, Creature, Mark, Positive, Trait
from hitdice.rules.fight.effects import check_time, roll_time


class Regeneration(Trait, frozen=True):
    """It heals so many `points` at the end of each round while it is alive."""

    power: ClassVar[str] = "regeneration"
    presets: ClassVar[Mapping[str, str]] = {
        "troll regeneration": "3 delay=3 unmended=fire/acid rises=2d6rounds"
    }
    state: ClassVar[tuple[str, ...]] = ("full", "waited", "burnt", "rising", "destroyed")

    points: Positive = 3
    delay: Count = 0
    """The rounds that go by after it is first hurt, before it starts."""
    unmended: tuple[str, ...] = ()
    """The tags of damage that it does not mend."""
    rises: str = ""
    """How long after any other death it rises."""

    full: int = 0
    """Its vigour before it was hurt, if the health system has no maximum."""
    waited: int = 0
    burnt: int = 0
    rising: int | None = None
    destroyed: bool = False

    def __post_init__(self) -> None:
        check_time(self.rises)

    def describe(self, creature: Creature) -> Mark:
        if self.rising:
            return Mark("will rise", self.rising, secret=True)
        return Mark(f"regeneration {self.points}")

    def damage(
        self, dice: Dice, creature: Creature, damage: int, blow: Blow
    ) -> tuple[Creature, int]:
        if self.full or creature.system.has_maximum:
            return creature, damage
        return creature.swap(self, self.but(full=creature.system.vigour(creature)[0])), damage

    def hurt(self, dice: Dice, creature: Creature, damage: int, blow: Blow) -> Creature:
        if set(self.unmended).isdisjoint(blow.tags):
            return creature
        if not creature.alive:
            return creature.swap(self, self.but(rising=None, destroyed=True))
        burnt = min(self.burnt + damage, self._lost(creature))
        return creature.swap(self, self.but(burnt=burnt))

    def _vigour(self, creature: Creature) -> tuple[int, int]:
        now, full = creature.system.vigour(creature)
        return now, max(now, self.full or full)

    def _lost(self, creature: Creature) -> int:
        now, full = self._vigour(creature)
        return full - now

    def _mendable(self, creature: Creature) -> int:
        return self._lost(creature) - self.burnt

    def due(self, creature: Creature) -> int | None:
        length = creature.rules[Common].round_seconds
        if creature.alive:
            return length - self.waited % length if self._mendable(creature) > 0 else None
        return self.rising or (length if self.rises and not self.destroyed else None)

    def pass_time(self, dice: Dice, creature: Creature, seconds: int) -> Creature:
        if self.due(creature) is None:
            return self._at_rest(creature) if self.full or self.waited or self.burnt else creature
        if not creature.alive:
            return self._while_dead(dice, creature, seconds)
        length = creature.rules[Common].round_seconds
        if self.waited + seconds < (self.delay + 1) * length:
            return creature.swap(self, self.but(waited=self.waited + seconds))
        dice.say(f"{creature} regenerates.", creature, public=True)
        points = min(self.points, self._mendable(creature))
        mended = creature.system.regenerate(dice, creature, points)
        if self._mendable(mended) > 0:
            return mended.swap(self, self.but(waited=self.delay * length))
        return self._at_rest(mended)

    def _at_rest(self, creature: Creature) -> Creature:
        """Burns that have healed by other means no longer count."""
        burnt = min(self.burnt, self._lost(creature))
        return creature.swap(self, self.but(full=self.full if burnt else 0, waited=0, burnt=burnt))

    def _while_dead(self, dice: Dice, creature: Creature, seconds: int) -> Creature:
        left = self.rising or roll_time(dice, creature.rules, self.rises, f"until {creature} rises")
        left -= seconds
        if left > 0:
            return creature.swap(self, self.but(rising=left))
        dice.say(f"{creature} rises again.", creature, public=True)
        risen = creature.system.regenerate(dice, creature, self.points).but(death="")
        waited = self.delay * creature.rules[Common].round_seconds
        return risen.swap(self, self.but(rising=None, waited=waited))
