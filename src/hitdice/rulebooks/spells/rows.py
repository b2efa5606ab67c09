"""The spells and the slots, as data."""

from collections.abc import Callable
from typing import Annotated, Any, ClassVar, Literal

from msgspec import Meta, field

from hitdice.names import unknown
from hitdice.rules.core import EVERYONE, Bands, Count, Data, Effect, Positive, Roll, Settings
from hitdice.rules.core.move import Aim
from hitdice.rules.fight.effects import check_time

Level = Annotated[int, Meta(ge=1, le=9)]
Magic = Literal["arcane", "divine"]


class Spell(Data, frozen=True, kw_only=True, cache_hash=True, omit_defaults=True):
    """With nothing that it `does`, it is a name, a level and perhaps a timer."""

    arcane: Level | None = None
    divine: Level | None = None
    does: str = ""
    aim: Aim = "enemies"
    most: Positive = 1
    """Its targets. With more than one, the GM may name any number."""
    urgency: int = 0
    damage: Roll | None = None
    save: str = ""
    """What the target saves against, if it may. `magic` is the caster's kind."""
    condition: str = ""
    helpless: bool = False
    modifier: int = 0
    lasts: str = ""
    divine_lasts: str = ""
    """How long a cleric's lasts, where that differs."""
    turns_a_level: Count = 0
    """What each of the caster's levels adds to how long the arcane one lasts."""
    persons: bool = False
    """It affects only those with a class, or of man size and 4+1 HD or less."""
    tags: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        check_time(self.lasts)
        check_time(self.divine_lasts)
        if self.does and self.does not in EFFECTS:
            raise unknown("thing for a spell to do called", self.does, EFFECTS)


def _spells() -> dict[str, Spell]:
    def boon(condition: str, aim: Aim, most: int = 1, **more: Any) -> Spell:
        return Spell(does="condition", condition=condition, aim=aim, most=most, **more)

    def cure(level: int, grade: str) -> Spell:
        return Spell(divine=level, does="cure", condition=grade, aim="allies", urgency=70 - level)

    def blast(most: int, tag: str) -> Spell:
        return Spell(arcane=3, does="blast", damage="1d6", most=most, urgency=55, tags=(tag,))

    return {
        "sleep": Spell(
            arcane=1,
            does="sleep",
            most=EVERYONE,
            urgency=60,
            condition="asleep",
            helpless=True,
            lasts="4d4turns",
            tags=("sleep",),
        ),
        "magic missile": Spell(arcane=1, does="missiles", damage="1d6+1", urgency=20),
        "shield": boon("shielded", "self", arcane=1, lasts="2turns", urgency=6),
        "charm person": Spell(
            arcane=1,
            does="dismiss",
            urgency=35,
            save="charm",
            condition="charmed",
            persons=True,
            tags=("charm",),
        ),
        "light": Spell(
            arcane=1,
            divine=1,
            does="condition",
            urgency=10,
            save="magic",
            condition="blinded",
            lasts="6turns",
            divine_lasts="12turns",
            turns_a_level=1,
        ),
        "protection from evil": boon(
            "protected from evil",
            "self",
            arcane=1,
            divine=1,
            lasts="6turns",
            divine_lasts="12turns",
            urgency=5,
        ),
        "web": Spell(
            arcane=2,
            does="web",
            most=4,
            urgency=50,
            condition="webbed",
            helpless=True,
            lasts="2d4turns",
        ),
        "fireball": blast(20, "fire"),
        "lightning bolt": blast(6, "lightning"),
        "haste": boon("hasted", "allies", 24, arcane=3, lasts="3turns", urgency=40),
        "bless": boon("blessed", "allies", EVERYONE, divine=2, lasts="6turns", urgency=25),
        "hold person": Spell(
            arcane=3,
            divine=2,
            does="hold",
            urgency=45,
            save="magic",
            condition="held",
            helpless=True,
            divine_lasts="9turns",
            turns_a_level=1,
            persons=True,
            tags=("hold",),
        ),
        "cure light wounds": cure(1, "light"),
        "cure moderate wounds": cure(2, "moderate"),
        "cure serious wounds": cure(4, "serious"),
        "detect magic": Spell(arcane=1, divine=1, lasts="2turns"),
        "read magic": Spell(arcane=1, lasts="1turn"),
    }


def _slots(*rows: str) -> dict[int, tuple[int, ...]]:
    return {level: tuple(map(int, row)) for level, row in enumerate(rows, 1)}


_ARCANE = (
    "1",
    "2",
    "21",
    "22",
    "221",
    "222",
    "3221",
    "3322",
    "33321",
    "33332",
    "433321",
    "443332",
    "444333",
    "444433",
)
_DIVINE = (
    "",
    "1",
    "2",
    "21",
    "22",
    "2211",
    "22211",
    "33221",
    "33322",
    "44332",
    "44433",
    "55443",
    "55544",
    "65554",
)


class SpellRules(Settings, frozen=True):
    name: ClassVar[str] = "spellcasting"
    in_fights: ClassVar[bool] = True

    casters: dict[str, Magic] = field(
        default_factory=lambda: {"cleric": "divine", "magic-user": "arcane", "elf": "arcane"}
    )
    """Each class that casts spells, and whether its magic is arcane or divine."""
    arcane_slots: Bands[tuple[Count, ...]] = field(default_factory=lambda: _slots(*_ARCANE))
    """By an arcane caster's level, the slots of each spell level from the first up."""
    divine_slots: Bands[tuple[Count, ...]] = field(default_factory=lambda: _slots(*_DIVINE))
    """By a divine caster's level, the slots of each spell level from the first up."""
    spell_list: dict[str, Spell] = field(default_factory=_spells)
    """Each spell, with its level, effect, targets, save and duration."""
    sleep_hit_dice: Roll = "2d8"
    """The roll for how many hit dice of creatures a sleep spell affects."""
    sleep_strongest: Positive = 4
    """Sleep affects creatures of up to this many hit dice, or just one of this many and a plus."""
    held_persons: Roll = "1d4"
    """The roll for how many persons hold person affects when cast on a group."""
    held_alone: int = -2
    """Added to the save of a lone target of hold person; negative for a penalty."""
    web_holds_large: str = "2rounds"
    """How long a web holds a large creature, such as 2 rounds."""
    levels_for_two_missiles: Positive = 5
    """Magic missile gains two more missiles for each this many levels past the first."""
    shield_ac: int = 15
    """The ascending armour class that the shield spell gives in melee, if it is better."""
    shield_missile_ac: int = 17
    """The ascending armour class that the shield spell gives against missiles, if better."""
    blessing: int = 1
    """What bless adds to attack rolls, damage and morale."""
    protection: int = 1
    """What protection from evil adds to armour class and saves."""
    usual_spells: tuple[str, ...] = (
        *("sleep", "web", "fireball"),
        *("cure light wounds", "hold person", "cure serious wounds"),
    )
    """In a simulated career, what fills a new slot if the caster has no spell of that level."""

    def __post_init__(self) -> None:
        check_time(self.web_holds_large)

    @property
    def known(self) -> dict[str, Spell]:
        """The rows, and those that a GM's own rule files add."""
        return OWN_SPELLS | self.spell_list


OWN_SPELLS: dict[str, Spell] = {}
EFFECTS: dict[str, Callable[..., Effect]] = {}
"""By what a spell `does`, the rule that makes its effect."""
