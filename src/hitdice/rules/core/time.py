"""Spans of game time, in seconds, as they are typed and shown."""

import re
from typing import NewType

from hitdice.errors import Refused

Duration = NewType("Duration", int)

MINUTE = 60
HOUR = 60 * MINUTE
DAY = 24 * HOUR
WEEK = 7 * DAY
YEAR = 365 * DAY
LONGEST = 20 * YEAR

_SPAN = re.compile(r"(\d{1,12}(?:\.\d{1,6})?)\s*([a-z]+)[\s,]*")


def read_duration(text: str, round_: int, turn: int) -> Duration:
    """Read `2min`, `3w`, `1h 30min` or `2 turns`, given the seconds in a round and a turn."""
    spellings = {
        "s sec second": 1,
        "r rd round": round_,
        "m min minute": MINUTE,
        "t turn": turn,
        "h hr hour": HOUR,
        "d day": DAY,
        "w wk week": WEEK,
        "y yr year": YEAR,
    }
    units = {word: size for words, size in spellings.items() for word in words.split()}
    units |= {word + "s": size for word, size in units.items() if len(word) > 1}
    typed = text.strip().lower()
    typed = "1" + typed if typed in units else typed
    spans = _SPAN.findall(typed)
    if not spans or _SPAN.sub("", typed) or any(unit not in units for _, unit in spans):
        raise Refused(f"{text!r} is not a length of time; try 2 rounds, 1 turn, 5min, 8h or 3w.")
    seconds = round(sum(float(count) * units[unit] for count, unit in spans))
    if not 0 < seconds <= LONGEST:
        raise Refused(f"A length of time runs from 1 second to {span(LONGEST)}, not {text!r}.")
    return Duration(seconds)


def counted(count: int, thing: str, things: str = "") -> str:
    """`1 die`, `2 dice`."""
    return f"{count} {thing if count == 1 else things or thing + 's'}"


def span(seconds: int) -> str:
    """A length of time in words, to its two largest units."""
    units = {"year": YEAR, "week": WEEK, "day": DAY, "hour": HOUR, "minute": MINUTE, "second": 1}
    parts = []
    for unit, size in units.items():
        count, seconds = divmod(seconds, size)
        if count:
            parts.append(counted(count, unit))
    return " ".join(parts[:2]) or "no time"


def date(clock: int) -> str:
    """The campaign clock, which counts from midnight before day 1."""
    day, rest = divmod(clock, DAY)
    seconds = f":{rest % MINUTE:02}" if rest % MINUTE else ""
    return f"Day {day + 1}, {rest // HOUR:02}:{rest % HOUR // MINUTE:02}{seconds}"
