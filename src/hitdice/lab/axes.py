"""The values along an axis, as they are typed."""

import re
from decimal import Decimal

from hitdice.errors import Refused
from hitdice.forms.changes import is_relative
from hitdice.lab.request import listed

MOST_POINTS = 2_500
_NUMBER = r"\d{1,9}(?:\.\d{1,6})?"
RANGE = re.compile(rf"((?:^-)?{_NUMBER}) ?\.\. ?([-+]?{_NUMBER})(?::({_NUMBER}))?")


def axis_values(text: str) -> tuple[str, ...]:
    """`1..3`, `2..8:2`, `1d6+0..2` or a list with commas between. After `+=`, each is a change."""
    if is_relative(text):
        return tuple(text[:2] + each for each in axis_values(text[2:].strip()))
    found = RANGE.search(text)
    if not found:
        return tuple(dict.fromkeys(listed(text)))
    low, high, step = (Decimal(each or 1) for each in found.groups())
    if not step or high < low:
        raise Refused(f"{found[0]} is empty; write LOW..HIGH or LOW..HIGH:STEP.")
    if (count := int((high - low) / step) + 1) > MOST_POINTS:
        raise Refused(f"A sweep has at most {MOST_POINTS:,} points, not {count:,}.")
    before, after = text[: found.start()], text[found.end() :]
    return tuple(f"{before}{(low + step * n).normalize():f}{after}" for n in range(count))


def is_list(text: str) -> bool:
    """Commas make a list of values, unless they could be part of one, as in `1,000`."""
    return len(listed(text)) > 1 and bool(re.search(r",(?!\d{3}\b)", text))
