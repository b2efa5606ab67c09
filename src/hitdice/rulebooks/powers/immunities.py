"""What does not affect a creature."""

from typing import ClassVar

from hitdice.dice import Dice
from hitdice.rules.core import Blow, Creature, Mark, Trait
from hitdice.rules.core.default_rolls import ELEMENTS, read_tag

OF_THE_UNDEAD = ("sleep", "charm", "hold", "poison")


class Immunities(Trait, frozen=True):
    """It ignores what it is immune `to`, such as sleep, fire, paralysis or drain."""

    power: ClassVar[str] = "immunities"

    to: tuple[str, ...] = OF_THE_UNDEAD

    def __post_init__(self) -> None:
        for each in self.to:
            read_tag(each)

    def describe(self, creature: Creature) -> Mark:
        return Mark(f"immune to {', '.join(self.to).replace('-', ' ')}")

    def ignores(self, creature: Creature, tag: str) -> bool:
        return tag in map(read_tag, self.to)


class Undead(Trait, frozen=True):
    """It ignores sleep, charm, hold and poison, and a cleric can turn it."""

    power: ClassVar[str] = "undead"

    def ignores(self, creature: Creature, tag: str) -> bool:
        return tag in OF_THE_UNDEAD


class HarmedOnlyBy(Trait, frozen=True):
    """An attack harms it only if it is one of these `kinds`. Spells, fire and falls still do.

    If they are all elements, such as fire/cold, spells and breath of other kinds do not.
    """

    power: ClassVar[str] = "harmed only by"

    kinds: tuple[str, ...] = ("silver", "magic")

    def __post_init__(self) -> None:
        self._tags()

    def _tags(self) -> list[str]:
        return [read_tag(e) for each in self.kinds for e in each.lower().split() if e != "or"]

    def describe(self, creature: Creature) -> Mark:
        return Mark(f"harmed only by {' or '.join(self._tags())}")

    def brace(self, dice: Dice, creature: Creature, blow: Blow) -> tuple[Creature, int | None]:
        own = self._tags()
        is_weapon = blow.attack or "silver" in blow.tags
        is_barred = is_weapon or (blow.tags and all(each in ELEMENTS for each in own))
        if not is_barred or any(each in blow.tags for each in own):
            return creature, 0
        dice.say(f"{creature} is not harmed.", creature, public=True)
        return creature, None
