"""Dice as old books print them: `1d6 + 1`, `2-8`, or a plain number."""

import re

from hitdice.dice.notation import parse
from hitdice.errors import Refused

_SIDES = (4, 6, 8, 10, 12, 20, 100)
# What follows a number that measures something other than harm.
_UNIT = r" ?(?:['\"%]|(?:turn|round|rd|hour|day|minute|level|feet|ft|to hit|in \d|-in-)s?)"
_LASTING = r"(?:/| per | a | each )(?:round|rd|turn)"
_DIE = r"\d{0,3}d\d{1,3}(?!\d)"
_PLUS = rf"(?: ?[-+] ?(?:{_DIE}|\d{{1,3}})(?!\d|d\d|-\d|{_UNIT}|{_LASTING})){{0,4}}"
# `1d4 x 2` is two attacks, but `1d4 x 10` is a lot of damage.
_PLUS += r"(?: ?x ?[1-9]0{1,2}\b)?"
ROLL = re.compile(
    rf"(?<![\w.-])(?:(?P<dice>{_DIE})|(?P<low>\d{{1,3}}) ?- ?(?P<high>\d{{1,4}})(?!\d|d\d))"
    rf"(?!{_UNIT})(?P<plus>{_PLUS})",
    re.I,
)


def notation(roll: re.Match[str]) -> str | None:
    """A match of ROLL in standard notation, or None if no dice could roll it."""
    dice = roll["dice"] or _dice_for(int(roll["low"]), int(roll["high"]))
    try:
        return str(parse(dice + roll["plus"])) if dice else None
    except Refused:
        return None


def _dice_for(low: int, high: int) -> str | None:
    """The dice a range stands for: plain dice if they fit (2-8), else the fewest (2-5)."""
    if high <= low:
        return None
    if low and high % low == 0 and high // low in _SIDES:
        return f"{low}d{high // low}"
    span = high - low
    fits = [(span // (sides - 1), sides) for sides in _SIDES if span % (sides - 1) == 0]
    count, sides = min(fits, default=(1, span + 1))
    return f"{count}d{sides}" + (f"{low - count:+}" if low != count else "")
