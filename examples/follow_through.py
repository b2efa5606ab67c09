from typing import ClassVar

from hitdice.rules.core import Count, Trait


class FollowThrough(Trait, frozen=True):
    """On felling a foe it attacks again at once, each time at a further `penalty`."""

    power: ClassVar[str] = "follow through"
    house_rule: ClassVar[str] = "follow through"

    penalty: Count = 2

    @classmethod
    def ruled_for(cls, creature):
        return creature.in_party

    def felled(self, dice, creature, attack):
        return creature, (attack.but(bonus=attack.bonus - self.penalty),)
