"""Saying what a change of gear does to someone's movement."""

from hitdice.dice import Dice
from hitdice.rules.core import Creature
from hitdice.rules.core.wording import Bookkeeping


def tell_of_load(dice: Dice, before: Creature, after: Creature) -> None:
    system = after.system
    if system.movement(after) != system.movement(before):
        dice.say(Bookkeeping(f"{after}'s movement is now {system.movement(after)}."), after)
    if system.load(after) == "overloaded" != system.load(before):
        dice.say(Bookkeeping(f"{after} is overloaded."), after)
