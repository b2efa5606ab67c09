"""An effect: a small value that passes from one creature to another, and a rule for landing."""

from typing import TYPE_CHECKING

from msgspec import Struct

from hitdice.dice import Dice
from hitdice.rules.core.stored import TAG, Stored

if TYPE_CHECKING:
    from hitdice.rules.core.creature import Creature


class Effect(Struct, Stored, frozen=True, kw_only=True, cache_hash=True, tag=True, tag_field=TAG):
    """A subclass holds what it must carry, and defines `land`."""

    tags: tuple[str, ...] = ()
    """What sort of thing it is, such as `poison` or `sleep`, for immunities to go by."""

    def land(self, dice: Dice, target: "Creature") -> "Creature":
        raise NotImplementedError

    def after(self, target: "Creature") -> "Effect | None":
        """What is left of it for the next of several targets."""
        return self

    def sequel(self, dice: Dice) -> "Effect | None":
        """What follows once it has reached all its targets. That lands on whoever it `awaits`."""
        return None

    def awaits(self, target: "Creature") -> bool:
        return False


def land(dice: Dice, target: "Creature", effect: Effect) -> "Creature":
    """An effect lands on one creature, unless that is immune to it."""
    if effect.tags and target.ignores(*effect.tags):
        dice.say(f"{target} is not affected.", target, public=True)
        return target
    return effect.land(dice, target)


if TYPE_CHECKING:
    AnyEffect = Effect
else:
    AnyEffect = Stored
"""The type of a stored field that holds an effect."""
