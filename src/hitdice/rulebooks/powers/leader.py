"""A leader."""

from typing import ClassVar

from hitdice.rules.core import Creature, Mark, Positive, Trait


class Leader(Trait, frozen=True):
    """While it stands, its side tests against this `morale` if that is better than their own."""

    power: ClassVar[str] = "leader"

    morale: Positive = 9

    def describe(self, creature: Creature) -> Mark:
        return Mark(f"leader: morale {self.morale}", secret=True)

    def rallies(self, creature: Creature) -> int:
        return self.morale
