"""The GM's changes to monsters as they were read."""

import re
from collections.abc import Collection, Sequence

from msgspec.structs import replace

from hitdice.errors import Refused
from hitdice.formats.statlines import Monster
from hitdice.formats.statlines.games import BX
from hitdice.formats.statlines.monster_names import name_of_one
from hitdice.forms.changes import read_change
from hitdice.names import fold, unknown

_READ_AS = {
    "hd": ("Hit dice", "Hit points", "Attack bonus", "THAC0", "XP"),
    "hp": ("Hit points",),
    "ac": ("AC ", "Armour "),
    "attack": ("Attack bonus", "THAC0"),
    "attacks": ("Attacks:", "Or:"),
    "morale": ("Morale",),
    "count": ("Head count",),
    "worth": ("XP",),
}
"""How the lines of a reading start that a fix to that field outdates."""
_DOUBTED_AS = {
    "name": r"No name|Its name",
    "count": r"Its head count|The count must",
    "spells": r"Its spells",
    "ac": r"(?:No |Its )?AC\b",
    "hd": r"(?:Of )?HD\b|No hit dice",
    "attacks": r"No (?:attack|dice)\b|Its (?:numbered )?attacks",
    "powers": r"It has no power|[A-Z][a-z ]+(?<! name)(?<! count) is taken from",
}
"""How the doubts start that a fix to that field settles."""


def read_fixes(text: str, monsters: Sequence[Monster]) -> list[dict[str, str]]:
    """From `ac=14; Wolf.hp=5,4`, the fixes of each monster. It may also go by its place, from 1."""
    fixes: list[dict[str, str]] = [{} for _ in monsters]
    names = [
        {fold(name_of_one(each.name or "", several)) for several in (False, True)}
        for each in monsters
    ]
    for key, value in map(
        read_change, filter(str.strip, re.split(r";(?=\s*(?:[^;=]*=|$|;))", text))
    ):
        whom, _, key = key.rpartition(".")
        places = [at for at, e in enumerate(names) if not whom or fold(whom) in (*e, str(at + 1))]
        if not places:
            raise unknown(
                "monster here called", whom, (name_of_one(e.name or "") for e in monsters)
            )
        for at in places:
            fixes[at][key] = value
    return fixes


def as_stored(key: str, value: str) -> str:
    """The line that is being fixed may run the other way, so a low AC could be either."""
    if fold(key) != "ac":
        return value
    if both := re.fullmatch(r"-?\d+ ?\[(-?\d+)\]", value.strip()):
        return both[1]
    if re.fullmatch(r"-?\d", value.strip()):
        other = BX.base - int(value)
        raise Refused(
            f'AC is ascending; for a descending {value} give {other}, or else "{other} [{value}]".'
        )
    return value


def without_outdated(monster: Monster, fixed: Collection[str]) -> Monster:
    """Without the lines of its reading and the doubts that are about those fields."""
    starts = tuple(start for key in fixed for start in _READ_AS.get(key, ()))
    settled = [_DOUBTED_AS[key] for key in fixed if key in _DOUBTED_AS]
    return replace(
        monster,
        reading=tuple(each for each in monster.reading if not each.startswith(starts)),
        doubts=tuple(e for e in monster.doubts if not any(re.match(sign, e) for sign in settled)),
    )
