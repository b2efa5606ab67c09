"""A scenario's `attacks`, `weapon` and `damage`, as the one routine that `add` takes."""

from itertools import cycle, islice

from msgspec.structs import replace

from hitdice.errors import Refused
from hitdice.forms.scalars import read_amount
from hitdice.rules.core.sheet import Attack, read_attacks

KEYS = ("attacks", "weapon", "damage")


def routine(attacks: str, weapon: str | None, damages: list[str] | None) -> str:
    """`attacks` written out, or else a number of them with a weapon or its damage."""
    if not attacks.isdecimal():
        if weapon is not None or damages is not None:
            raise Refused('Write the weapon and damage in attacks, such as "2 claw 1d4, bite 1d8".')
        return attacks
    rolls = [read_amount("damage", each) for each in damages or ()] or [""]
    each = (f"{attacks} {weapon or 'weapon'} {roll}" for roll in rolls)
    return ", ".join(each) if _times(attacks) else "none"


def rearmed(written: str, changes: dict[str, str]) -> str:
    """A routine with another number of attacks, weapon or damage, and the rest as it was."""
    typed = changes.get("attacks", written)
    attacks = read_attacks(written if typed.isdecimal() else typed)
    if typed.isdecimal():
        attacks = tuple(islice(cycle(attacks or [Attack()]), _times(typed)))
    if "weapon" in changes:
        attacks = read_attacks(changes["weapon"])[:1] * len(attacks)
    if "damage" in changes:
        attacks = tuple(
            replace(each, damage=read_amount("damage", changes["damage"])) for each in attacks
        )
    return ", ".join(map(str, attacks)) or "none"


def _times(text: str) -> int:
    if len(text) > 2:
        raise Refused(f"{text} attacks a round are too many.")
    return int(text)
