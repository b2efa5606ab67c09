"""Dice notation, and the `Dice` that rules see."""

from hitdice.dice.dice import Dice, Good, Roller
from hitdice.dice.notation import Notation, Pool, parse

__all__ = ["Dice", "Good", "Notation", "Pool", "Roller", "parse"]
