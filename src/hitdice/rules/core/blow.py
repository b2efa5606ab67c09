"""The two things that pass between attacker and defender, who need share no health system."""

from msgspec import Struct

from hitdice.dice import Dice
from hitdice.rules.core.common_tables import Kind


class Guard(Struct, frozen=True):
    """All that an attacker needs to know of a defender."""

    target: int
    large: bool = False
    degree: int = 0
    """If not 0, each full `degree` points over the target add `degree_damage`."""
    degree_damage: int = 0
    unaware: bool = False
    """Set by a system that cares, and carried into the blow."""


class RolledBy(Struct, frozen=True):
    """Whoever rolls a blow's damage."""

    name: str
    average: bool = False


class Blow(Struct, frozen=True, cache_hash=True, omit_defaults=True):
    """A hit whose damage is not yet rolled, since the defender may have a choice to make first."""

    damage: str
    bonus: int = 0
    least: int = 0
    by: RolledBy | None = None
    weapon: str = ""
    kind: Kind = "cutting"
    shoddy: bool = False
    nonlethal: bool = False
    attack: bool = False
    """Aimed by someone, as against a fall or a fireball."""
    unaware: bool = False
    """The target does not see it coming."""

    def roll(self, dice: Dice) -> int:
        rolled = dice.roll(self.damage, by=self.by, why="damage", good="high")
        return max(self.least, rolled + self.bonus)
