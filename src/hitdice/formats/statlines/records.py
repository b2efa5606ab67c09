"""What a stat line says, as plain records. Whatever it does not say is None."""

from typing import Literal

from msgspec import Struct

from hitdice.errors import Refused

Direction = Literal["ascending", "descending"]


class AmbiguousAC(Refused):
    """A lone armour class could run either way, so the user has to say which."""


class Attack(Struct, frozen=True):
    """One attack roll."""

    name: str | None = None
    damage: str | None = None
    bonus: int = 0  # to hit, on top of the monster's attack bonus: a magic weapon's plus
    note: str | None = None


Routine = tuple[Attack, ...]


class Monster(Struct, frozen=True):
    """One stat line or block."""

    name: str | None = None
    count: str | None = None  # dice notation: "3", "2d4"
    ac: int | None = None  # always ascending
    hd: str | None = None  # "4+1", "1-1", "1/2", or a range such as "7..9"
    character_class: str | None = None
    level: int | None = None
    hp: tuple[int, ...] | None = None  # one for them all, or one for each
    hp_dice: str | None = None  # where hit points are rolled on something other than d8s
    attacks: Routine | None = None  # an entry for each attack made in a round
    alternatives: tuple[Routine, ...] = ()  # what it may do in a round instead
    attack_bonus: int | None = None
    save: str | None = None  # as printed: "14", "F2", "D12 W13 P14 B15 S16 (2)"
    morale: int | None = None  # as printed
    morale_on_2d6: int | None = None  # the same, unless its game rolls morale on other dice
    movement: str | None = None  # as printed
    special: str | None = None
    dialect: str | None = None
    reading: tuple[str, ...] = ()  # how the text was read, and what was not understood
