"""Spans of game time, in seconds, in words."""

from hitdice.forms.durations import DAY, HOUR, MINUTE, WEEK, YEAR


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
