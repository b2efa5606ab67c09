"""Critical hits."""

from typing import ClassVar

from hitdice.dice import Dice
from hitdice.rules.core import Attack, Blow, Creature, Edge, Guard, Swing, Trait


class Crits(Trait, frozen=True):
    """A natural 20 rolls its damage dice twice, unless the health system has critical hits."""

    house_rule: ClassVar[str] = "crits"

    def swing(
        self, dice: Dice, creature: Creature, attack: Attack, guard: Guard, edge: Edge, usual: Swing
    ) -> tuple[Creature, Blow | None]:
        return usual(dice, creature, attack, guard.but(critical=20), edge)
