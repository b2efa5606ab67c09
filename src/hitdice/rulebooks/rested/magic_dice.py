"""Magic dice: made of hit dice under `rested`, and held as a power under any system."""

from typing import ClassVar

from hitdice.dice import Dice
from hitdice.errors import Refused
from hitdice.rulebooks.rested.pool import DiceCount, Reserves
from hitdice.rulebooks.rested.system import Rested
from hitdice.rules.core import Creature, Mark, Positive, Trait, World, action, counted, ready


class MagicDice(Trait, frozen=True):
    """It holds so many magic dice, for `roll-magic`."""

    power: ClassVar[str] = "magic dice"
    state: ClassVar[tuple[str, ...]] = ("gone",)

    count: DiceCount = 1
    gone: int = 0

    def describe(self, creature: Creature) -> Mark:
        return Mark(f"magic dice: {self.count - self.gone} of {self.count}")

    def unplayed(self, creature: Creature) -> tuple[str, ...]:
        return ("what its magic dice cast",)

    def slept(self, dice: Dice, creature: Creature) -> Creature:
        return creature.swap(self, self.but(gone=0))


def _own_left(creature: Creature) -> int:
    own = creature.health
    return own.magic_dice - own.magic_gone if isinstance(own, Reserves) else 0


def _left(creature: Creature) -> int:
    held = creature.trait(MagicDice)
    return _own_left(creature) + (held.count - held.gone if held else 0)


@action(
    example=("set Mira powers magic dice 2", "roll-magic Mira 2"),
    card=lambda each: 4 if _left(each) and not each.unable else 0,
    any_system=True,
)
def roll_magic(
    dice: Dice, world: World, caster: Creature, count: Positive = 1, *, spell: str = ""
) -> tuple[Creature, str]:
    """Roll magic dice to cast a spell. Those that show high are gone until a long rest.

    Under any health system, `set NAME powers "magic dice 3"` gives someone magic dice.

    spell: What is cast.
    """
    ready(world, caster)
    book, left = caster.rules[Rested], _left(caster)
    if count > left:
        raise Refused(f"{caster} has {counted(left, 'magic die', 'magic dice')}, not {count}.")
    faces = dice.faces(f"{count}d{book.magic_die}", by=caster, why=spell or "magic", good="high")
    gone = sum(face >= book.magic_gone_from for face in faces)
    dice.say(f"{caster} casts with {sum(faces)}. Magic dice left: {left - gone}.", caster)
    if own := min(gone, _own_left(caster)):
        caster = caster.with_health(magic_gone=caster.health.magic_gone + own)
    if held := caster.trait(MagicDice):
        caster = caster.swap(held, held.but(gone=held.gone + gone - own))
    return caster, str(sum(faces))
