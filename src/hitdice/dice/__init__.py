"""Dice notation, and the `Dice` that rules see."""

from hitdice.dice.dice import Dice, Good, Roller, Why
from hitdice.dice.notation import Notation, parse
from hitdice.dice.pool import Pool

__all__ = ["Dice", "Good", "Notation", "Pool", "Roller", "Why", "parse"]
