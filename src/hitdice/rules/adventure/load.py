"""Saying what a change of gear does to someone's movement."""

from hitdice.dice import Dice
from hitdice.rules.core import Creature
from hitdice.rules.core.wording import Bookkeeping


def tell_of_load(dice: Dice, before: Creature, after: Creature) -> None:
    system = after.system
    if (system.load(before), system.movement(before)) != (
        system.load(after),
        system.movement(after),
    ):
        load = f"is {system.load(after)}, and " if system.load(after) else ""
        dice.say(Bookkeeping(f"{after} {load}now has movement {system.movement(after)}."), after)
