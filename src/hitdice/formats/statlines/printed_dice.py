"""Dice as old books print them: `1d6 + 1`, `2-8`, or a plain number."""

import re

from hitdice.dice.notation import parse
from hitdice.errors import Refused

# What follows a number that measures something other than harm.
_UNIT = r" ?(?:['\"%]|(?:turn|round|rd|hour|day|minute|level|feet|ft|to hit|in \d|-in-)s?)"
_LASTING = r"(?:/| per | a | each )(?:round|rd|turn)"
_DIE = r"\d{0,3}d\d{1,3}(?!\d)"
_PLUS = rf"(?: ?[-+] ?(?:{_DIE}|\d{{1,3}})(?!\d|d\d|-\d|{_UNIT}|{_LASTING})){{0,4}}"
# `1d4 x 2` is two attacks, but `1d4 x 10` is a lot of damage.
_PLUS += r"(?: ?x ?[1-9]0{1,2}\b)?"
ROLL = re.compile(
    rf"(?<![\w.-])(?:(?P<dice>{_DIE})|\d{{1,3}} ?- ?\d{{1,4}}(?!\d|d\d))"
    rf"(?!{_UNIT})(?P<plus>{_PLUS})",
    re.I,
)


def notation(roll: re.Match[str]) -> str | None:
    """A match of ROLL in standard notation, or None if no dice could roll it."""
    try:
        return str(parse(roll[0]))
    except Refused:
        return None
