"""The tables that every sheet is read against: the common ground and the table rules."""

from collections.abc import Mapping
from typing import Annotated, ClassVar, Literal, TypeVar

from msgspec import Meta, field
from msgspec.structs import replace

from hitdice.forms.values import Count, Positive, Roll
from hitdice.names import look_up
from hitdice.rules.core.carried_items import BANKED, LOOTED, is_kind
from hitdice.rules.core.settings import Data, Settings

Ability = Literal["str", "int", "wis", "dex", "con", "cha"]
ABILITIES: tuple[Ability, ...] = ("str", "int", "wis", "dex", "con", "cha")
Kind = Literal["crushing", "cutting", "piercing"]
Initiative = Literal["individual", "side", "alternate"]

CLASS_SPELLINGS = {
    "fighter": "F|Ftr|FTR|Fighting-Man",
    "cleric": "C|Cl|Clr|CLR|P|Pr|Priest",
    "magic-user": "M|MU|M-U|Mage|Wizard|Wiz|Magic User",
    "thief": "T|Th|Thf|THF",
    "dwarf": "D|Dw",
    "elf": "E",
    "halfling": "H",
    "ranger": "R|Rgr",
    "paladin": "Pal",
    "druid": "Drd|Dr",
    "assassin": "Asn",
    "illusionist": "Ill",
    "monk": "Mnk",
    "bard": "Brd",
}

CLASS_OF = {
    spelling.lower(): name
    for name, spellings in CLASS_SPELLINGS.items()
    for spelling in (name, *spellings.split("|"))
}
T = TypeVar("T")
Bands = Annotated[dict[int, T], Meta(min_length=1)]
"""A table whose every row holds from its key up to the next."""


def band(table: Mapping[int, T], number: int) -> T:
    """The row of a banded table for a number; the first row also covers all below it."""
    if number in table:
        return table[number]
    return table[max([start for start in table if start <= number] or [min(table)])]


class CharacterClass(Data, frozen=True):
    primes: tuple[Ability, ...]
    hit_die: Positive
    advanced_hit_die: Positive | None = None
    hp_past_nine: Count = 1
    advanced_hp_past_nine: Count | None = None
    attack: Bands[int] = field(default_factory=lambda: {1: 0, 5: 2, 9: 5, 13: 7})
    save: int = 15
    best_save: int = 5
    resists: tuple[str, ...] = ()
    top_level: Positive = 14
    fighting: bool = False
    never_lowers: tuple[Ability, ...] = ()


def _fighting(
    primes: tuple[Ability, ...], die: int, advanced: int, past_nine: int, top: int
) -> CharacterClass:
    attack = {1: 0, 4: 2, 7: 5, 10: 7, 13: 9}
    return CharacterClass(primes, die, advanced, past_nine, None, attack, 14, 4, (), top, True)


def _classes() -> dict[str, CharacterClass]:
    return {
        "fighter": replace(_fighting(("str",), 8, 10, 2, 14), advanced_hp_past_nine=3),
        "dwarf": _fighting(("str",), 8, 10, 3, 12),
        "elf": _fighting(("str", "int"), 6, 6, 2, 10),
        "halfling": _fighting(("str", "dex"), 6, 6, 0, 8),
        "cleric": CharacterClass(
            ("wis",), 6, 8, 1, 2, best_save=4, resists=("paralysis", "poison")
        ),
        "thief": CharacterClass(("dex",), 4, 6, 2, resists=("traps",), never_lowers=("str",)),
        "magic-user": CharacterClass(
            ("int",), 4, 4, 1, attack={1: 0, 6: 2, 11: 5}, resists=("arcane magic", "divine magic")
        ),
    }


def _monster_attack() -> dict[int, int]:
    return {1: 0, 2: 1, 3: 2, 4: 3, 5: 4, 6: 5, 7: 6} | {8 + 2 * n: 7 + n for n in range(8)}


def _reactions() -> dict[int, str]:
    return {2: "attacks", 3: "hostile", 6: "uncertain", 9: "indifferent", 12: "friendly"}


class Common(Settings, frozen=True):
    """Time, scores, classes, armour, monsters, reactions and morale."""

    name: ClassVar[str] = "common"

    round_seconds: Positive = 10
    """Seconds in a round of a fight."""
    turn_seconds: Positive = 600
    """Seconds in a turn, the unit of time for exploring."""
    day_starts_hour: Annotated[int, Meta(ge=0, le=23)] = 6
    """The hour, from 0 to 23, at which a new day starts for once-a-day limits."""
    night_hours: Positive = 8
    """Hours that a night's rest takes."""
    short_rest_hours: Positive = 1
    """Hours that a short rest or a lunch takes."""
    score_dice: Roll = "3d6"
    """The dice rolled for each ability score of a new character."""
    highest_score: Positive = 18
    """The highest that a new character may raise a prime requisite."""
    modifiers: Bands[int] = field(
        default_factory=lambda: {3: -3, 4: -2, 6: -1, 9: 0, 13: 1, 16: 2, 18: 3}
    )
    """The modifier for each ability score; a row holds from its score up to the next."""
    lowerable: tuple[Ability, ...] = ("str", "int", "wis")
    """The scores that a new character may lower in order to raise a prime requisite."""
    lowest_lowered: Count = 9
    """A score that is lowered to raise a prime requisite cannot go below this."""
    points_per_raise: Positive = 2
    """Points taken off another score for each point added to a prime requisite."""
    classes: dict[str, CharacterClass] = field(default_factory=_classes)
    """Each class, with its prime requisites, hit dice, attack bonuses, saves and top level."""
    hit_dice: Literal["basic", "advanced"] = "basic"
    """Whether classes use the hit dice of the basic game or of the advanced one."""
    last_hit_die_level: Positive = 9
    """The last level that gives a hit die; later levels give flat hit points."""
    armour: dict[str, int] = field(
        default_factory=lambda: {"none": 10, "leather": 12, "chain": 14, "plate": 16}
    )
    """The ascending armour class that each kind of armour gives, before shield and Dex."""
    shield: int = 1
    """What a shield adds to armour class."""
    least_damage: Count = 1
    """The least damage that a hit rolls, whatever the penalties."""
    monsters: str = ""
    """The health system of monsters; left empty, they use the campaign's."""
    monster_hit_die: Positive = 8
    """The sides of a monster's hit die, unless its stat line or health system gives another."""
    half_hit_die: Positive = 4
    """The sides of the die for the hit points of someone with less than one hit die."""
    monster_attack: Bands[int] = field(default_factory=_monster_attack)
    """A monster's attack bonus, from each number of hit dice up; a plus counts as one more."""
    level_zero_attack: int = -1
    """The attack bonus of a person of level 0."""
    reaction_dice: Roll = "2d6"
    """The dice for a reaction roll; higher is friendlier."""
    reaction_modifiers: Bands[int] = field(
        default_factory=lambda: {3: -2, 4: -1, 9: 0, 13: 1, 18: 2}
    )
    """What the speaker's Cha adds to a reaction roll, from each score up to the next."""
    reactions: Bands[str] = field(default_factory=_reactions)
    """The reaction for each total; a row holds from its total up to the next."""
    surprise: Roll = "2-in-6"
    """The chance that a side is surprised, when that is rolled for."""
    morale_dice: Roll = "2d6"
    """The dice for a morale test, which fails on a roll over the morale score."""
    morale_passes: Positive = 2
    """A side that has passed this many morale tests in a fight takes no more."""
    coins: dict[str, Positive] = field(
        default_factory=lambda: {"pp": 500, "gp": 100, "ep": 50, "sp": 10, "cp": 1}
    )
    """What each kind of coin is worth, counted in the smallest coin."""

    def is_coin(self, item: str) -> bool:
        return item.removeprefix(LOOTED) in self.coins


class Weapon(Data, frozen=True):
    damage: Roll
    against_large: Roll | None = None
    kind: Kind = "cutting"
    missile: bool = False


def _weapons() -> dict[str, Weapon]:
    return {
        "dagger": Weapon("1d4", "1d3", "piercing"),
        "short sword": Weapon("1d6", "1d8"),
        "long sword": Weapon("1d8", "1d12"),
        "broad sword": Weapon("2d4", "1d6+1"),
        "bastard sword": Weapon("2d4", "2d8"),
        "two-handed sword": Weapon("1d10", "3d6"),
        "hand axe": Weapon("1d6", "1d4"),
        "battleaxe": Weapon("1d8", "1d8"),
        "spear": Weapon("1d6", "1d8", "piercing"),
        "halberd": Weapon("1d10", "2d6"),
        "club": Weapon("1d6", "1d3", "crushing"),
        "staff": Weapon("1d6", "1d6", "crushing"),
        "mace": Weapon("1d6+1", "1d6", "crushing"),
        "flail": Weapon("1d6+1", "2d4", "crushing"),
        "morning star": Weapon("2d4", "1d6+1", "crushing"),
        "bow": Weapon("1d6", "1d6", "piercing", missile=True),
        "light crossbow": Weapon("1d4+1", "1d4+1", "piercing", missile=True),
    }


def _weapon_names() -> dict[str, str]:
    return {
        "sword": "long sword",
        "longsword": "long sword",
        "shortsword": "short sword",
        "broadsword": "broad sword",
        "axe": "hand axe",
        "battle axe": "battleaxe",
        "polearm": "halberd",
        "arrow": "bow",
        "crossbow": "light crossbow",
    }


def _dangers() -> dict[str, Ability]:
    saved_by: dict[Ability, tuple[str, ...]] = {
        "str": ("paralysis", "constriction"),
        "dex": ("breath", "traps"),
        "con": ("disease", "poison", "energy drain"),
        "int": ("arcane magic", "illusion"),
        "wis": ("divine magic", "confusion", "gaze", "polymorph", "petrification"),
        "cha": ("death", "charm", "fear"),
    }
    return {danger: ability for ability, dangers in saved_by.items() for danger in dangers}


def _bundles() -> dict[str, int]:
    return {"supplies": 3, "arrows": 20, "bolts": 20, "spikes": 12, "torches": 6, "rations": 7}


class TableRules(Settings, frozen=True):
    """Weapons, initiative, saves and encumbrance."""

    name: ClassVar[str] = "table"

    bonuses: Literal["dex-to-hit", "basic"] = "dex-to-hit"
    """Either Dex to hit and Str to damage always, or (basic) Str in melee and Dex to shoot."""
    initiative: Initiative = "individual"
    """Whether each creature rolls once a fight, each side every round, or sides alternate."""
    initiative_die: Roll = "1d10"
    """The die that each creature rolls for individual initiative; the highest goes first."""
    side_initiative_die: Roll = "1d6"
    """The die that each side rolls every round for side initiative; the higher goes first."""
    weapons: dict[str, Weapon] = field(default_factory=_weapons)
    """Each weapon's damage, damage to large foes, kind of blow, and whether it is a missile."""
    weapon_names: dict[str, str] = field(default_factory=_weapon_names)
    """Other names for weapons, each with the weapon in the table that it means."""
    other_weapon: Roll = "1d6"
    """The damage of a weapon that is not in the table and has no dice of its own."""
    other_missiles: tuple[str, ...] = ("bow", "sling", "dart", "javelin")
    """A weapon that is not in the table is a missile if its name ends so."""
    reach: tuple[str, ...] = ("spear", "halberd", "polearm", "pole-arm", "pike", "lance")
    """A weapon strikes from the second rank if its name ends so."""
    ammunition: dict[str, str] = field(
        default_factory=lambda: {"crossbow": "bolts", "bow": "arrows"}
    )
    """What a shot uses up, by how the weapon's name ends. The first that fits holds."""
    dangers: dict[str, Ability] = field(default_factory=_dangers)
    """Each danger that calls for a save, with the ability whose modifier is added."""
    class_save_bonus: int = 2
    """The bonus on a save against a danger that the character's class resists."""
    prime_save_bonus: int = 2
    """The bonus on a save that uses one of the character's prime abilities."""
    monster_saves: Bands[int] = field(
        default_factory=lambda: dict(enumerate((18, 17, 16, 14, 13, 12, 11, 9, 8, 6, 5, 4, 3)))
    )
    """What a monster's save must reach, from each number of hit dice up; 0 is under one."""
    item_points: Bands[int] = field(default_factory=lambda: {0: 0, 6: 1, 11: 2, 16: 3, 21: 4})
    """Encumbrance points for the items carried, from each number of items up to the next."""
    coins_per_item: Positive = 100
    """How many coins count as one item carried."""
    units_per_item: dict[str, Positive] = field(default_factory=_bundles)
    """For each kind of small thing, how many count as one item carried."""
    weightless: tuple[str, ...] = ("clothes", "clothing", "backpack")
    """Things that do not count towards encumbrance."""
    armour_points: dict[str, int] = field(default_factory=lambda: {"chain": 1, "plate": 2})
    """The encumbrance points for wearing each kind of armour."""
    movement: Bands[int] = field(default_factory=lambda: {0: 120, 2: 90, 3: 60, 4: 30, 5: 0})
    """Movement in feet, from each number of encumbrance points up to the next."""

    def __post_init__(self) -> None:
        for name in self.weapon_names.values():
            look_up("weapon in the table called", name, self.weapons)

    def weighs(self, item: str) -> bool:
        return item != BANKED and not any(is_kind(item, each) for each in self.weightless)

    def bundle(self, item: str) -> int:
        """How many of a thing count as one item."""
        return next((n for kind, n in self.units_per_item.items() if is_kind(item, kind)), 1)
