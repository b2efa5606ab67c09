"""Cleave."""

from typing import ClassVar

from hitdice.dice import Dice
from hitdice.rules.core import Attack, Creature, Trait
from hitdice.rules.core.default_rolls import is_missile


class Cleave(Trait, frozen=True):
    """On felling a foe in melee, it attacks the next at once, again and again."""

    power: ClassVar[str] = "cleave"
    house_rule: ClassVar[str] = "cleave"

    @classmethod
    def ruled_for(cls, creature: Creature) -> bool:
        kind = creature.character_class
        return bool(kind and kind.fighting)

    def felled(
        self, dice: Dice, creature: Creature, attack: Attack
    ) -> tuple[Creature, tuple[Attack, ...]]:
        return creature, () if is_missile(creature, attack) else (attack,)
