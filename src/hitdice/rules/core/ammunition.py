"""Arrows and bolts. They are counted only for someone who has some, or has shot their last."""

from hitdice.dice import Dice
from hitdice.names import fold
from hitdice.rules.core.common_tables import TableRules
from hitdice.rules.core.creature import Creature
from hitdice.rules.core.default_rolls import weapon_named
from hitdice.rules.core.sheet import Attack
from hitdice.rules.core.summary import Mark
from hitdice.rules.core.trait import Trait


class RanOut(Trait, frozen=True):
    item: str

    def describe(self, creature: Creature) -> Mark | None:
        return None if creature.pack.count(self.item) else Mark(f"out of {self.item}")


def ammunition_for(creature: Creature, attack: Attack) -> str:
    name = fold(weapon_named(creature.rules, attack.name)[0])
    listed = creature.rules[TableRules].ammunition.items()
    return next((item for ending, item in listed if name.endswith(fold(ending))), "")


def lacking(creature: Creature, attack: Attack) -> str:
    """What it has run out of for that attack, if anything."""
    item = ammunition_for(creature, attack) if creature.held else ""
    return item if RanOut(item) in creature.held and not creature.pack.count(item) else ""


def shot(dice: Dice, creature: Creature, attack: Attack) -> Creature:
    item = ammunition_for(creature, attack) if creature.pack.items else ""
    if not item or not creature.pack.count(item):
        return creature
    creature = creature.but(pack=creature.pack.add(item, -1))
    if creature.pack.count(item):
        return creature
    dice.say(f"That is the last of {creature}'s {item}.", creature)
    return creature.without(RanOut(item)).with_trait(RanOut(item))
