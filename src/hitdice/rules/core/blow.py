"""The two things that pass between attacker and defender, who need share no health system."""

from functools import lru_cache
from typing import Any, Self

from msgspec import Struct
from msgspec.structs import replace

from hitdice.dice import Dice, Pool, parse
from hitdice.rules.core.common_tables import Kind
from hitdice.rules.core.effect import AnyEffect


class Guard(Struct, frozen=True):
    """All that an attacker needs to know of a defender."""

    target: int
    large: bool = False
    degree: int = 0
    """If not 0, each full `degree` points over the target add `degree_damage`."""
    degree_damage: int = 0
    unaware: bool = False
    """Set by a system that cares, and carried into the blow."""
    helpless: bool = False
    """It is hit in melee without a roll."""
    against_missiles: int = 0
    """What is added to the target for a missile."""
    critical: int = 0
    """If not 0, a natural roll of this or more rolls its damage dice twice."""

    def but(self, **changes: Any) -> Self:
        return replace(self, **changes)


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
    missile: bool = False
    tags: tuple[str, ...] = ()
    """Such as `fire`, `silver` or `magic`, for traits to go by."""
    riders: tuple[AnyEffect, ...] = ()
    """What lands after the damage, unless that is wholly turned or avoided."""

    def but(self, **changes: Any) -> Self:
        return replace(self, **changes)

    def doubled(self) -> Self:
        """With its dice rolled twice."""
        return replace(self, damage=_doubled(self.damage))

    def roll(self, dice: Dice) -> int:
        rolled = dice.roll(self.damage, by=self.by, why="damage", good="high")
        return max(self.least, rolled + self.bonus)


@lru_cache(maxsize=256)
def _doubled(damage: str) -> str:
    def twice(pool: Pool) -> Pool:
        return replace(pool, count=2 * pool.count, keep=pool.keep and 2 * pool.keep)

    return str(parse(damage).map_dice(twice))
