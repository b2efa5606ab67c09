"""Shields shall be splintered."""

from typing import ClassVar

from hitdice.dice import Dice
from hitdice.rules.core import Blow, Common, Creature, Trait, choice, decide

SPLINTER = choice("splinter", "Whether to give up a shield to take none of a blow.", answers=bool)


class Splinter(Trait, frozen=True):
    """Once the damage is known, it may give up its shield for good to take none of it."""

    house_rule: ClassVar[str] = "splinter"

    @classmethod
    def ruled_for(cls, creature: Creature) -> bool:
        return creature.sheet.shield

    def damage(
        self, dice: Dice, creature: Creature, damage: int, blow: Blow
    ) -> tuple[Creature, int]:
        if creature.helpless or not creature.standing or blow.nonlethal or "poison" in blow.tags:
            return creature, damage
        advice = "yes" if damage >= creature.system.vigour(creature)[0] else "no"
        question = f"Does {creature} give up a shield to take none of the {damage} damage?"
        if decide(dice, creature, SPLINTER, question, ("no", "yes"), advice) == "no":
            return creature, damage
        dice.say(f"{creature}'s shield is splintered, and takes the blow.", creature, public=True)
        ac = creature.sheet.ac and creature.sheet.ac - creature.rules[Common].shield
        return creature.with_sheet(shield=False, ac=ac), 0
