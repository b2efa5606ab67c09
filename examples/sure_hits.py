from typing import ClassVar

from hitdice.rules.core import Trait

ARMOUR = {"leather": 1, "chain": 2, "plate": 3}
MOST_ARMOUR = 3


class SureHits(Trait, frozen=True):
    """Every attack hits, and armour comes off the damage, as in Cairn."""

    house_rule: ClassVar[str] = "sure hits"

    def swing(self, dice, creature, attack, guard, edge, usual):
        return creature, creature.system.blow(creature, attack, guard)

    def brace(self, dice, creature, blow):
        armour = ARMOUR.get(creature.sheet.armour, 0) + (1 if creature.sheet.shield else 0)
        return creature, min(armour, MOST_ARMOUR) if blow.attack else 0
