"""The one reader of a length of time."""

import re
from functools import lru_cache
from typing import NewType

from msgspec import Struct

from hitdice.dice import Dice, parse
from hitdice.errors import Refused
from hitdice.forms.scalars import plain_text

Duration = NewType("Duration", int)
"""Seconds."""

MINUTE = 60
HOUR = 60 * MINUTE
DAY = 24 * HOUR
WEEK = 7 * DAY
YEAR = 365 * DAY
MOST_YEARS = 20

_SHORT_FORMS = {
    "second": ("s", "sec", "secs"),
    "round": ("r", "rd", "rds"),
    "minute": ("m", "min", "mins"),
    "turn": ("t",),
    "hour": ("h", "hr", "hrs"),
    "day": ("d",),
    "week": ("w", "wk", "wks"),
    "year": ("y", "yr", "yrs"),
}
_UNITS = {word: unit for unit, short in _SHORT_FORMS.items() for word in (unit, f"{unit}s", *short)}
# A d that runs into digits is a die, and not a day.
_UNIT = re.compile(rf"(?<![a-z])(?!d[\d%])({'|'.join(_UNITS)})(?![a-z])[ ,]*")
_DECIMAL = re.compile(r"\d{1,12}(\.\d{1,6})?")


class RolledTime(Struct, frozen=True):
    """A length of time that dice will decide."""

    notation: str
    unit: str
    unit_seconds: int

    def roll(self, dice: Dice, until: str = "") -> Duration:
        why = f"how many {self.unit}s {until}".rstrip()
        return Duration(dice.roll(self.notation, why=why) * self.unit_seconds)


def is_unit(word: str) -> bool:
    return word.lower() in _UNITS


@lru_cache(maxsize=1024)
def read_time(text: str, round_: int, turn: int) -> Duration | RolledTime:
    """`2min`, `1h 30min`, `2d4turns` or `1-6 weeks`, given the seconds in a round and a turn."""
    sizes = dict(zip(_SHORT_FORMS, (1, round_, MINUTE, turn, HOUR, DAY, WEEK, YEAR), strict=True))
    *parts, rest = _UNIT.split(f"1{text}".lower() if is_unit(text) else plain_text(text))
    counts, units = [each.strip() for each in parts[::2]], [_UNITS[each] for each in parts[1::2]]
    if rest or not parts or not all(counts):
        raise Refused(f"{text!r} is not a length of time; try 2 rounds, 5min, 8h or 2d4turns.")
    time: Duration | RolledTime
    if all(map(_DECIMAL.fullmatch, counts)):
        seconds = sum(float(count) * sizes[unit] for count, unit in zip(counts, units, strict=True))
        time = shortest = longest = Duration(round(seconds))
    elif len(counts) > 1:
        raise Refused(f"{text!r} may hold dice; give dice with one unit, or space it as 2d 3h.")
    else:
        dice = parse(counts[0])
        time = RolledTime(str(dice), units[0], sizes[units[0]])
        shortest, longest = (Duration((e or 0) * time.unit_seconds) for e in (dice.low, dice.high))
    if not 0 < shortest <= longest <= MOST_YEARS * YEAR:
        raise Refused(f"A length of time runs from 1 second to {MOST_YEARS} years, not {text!r}.")
    return time
