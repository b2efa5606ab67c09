"""The numbers of the town: experience, prices, ready kits and retainers."""

from typing import Annotated, ClassVar

from msgspec import Meta, field

from hitdice.names import look_up
from hitdice.rules.core import Ability, Bands, Count, Data, Positive, Roll, Settings

Percent = Annotated[int, Meta(ge=0, le=1000)]
OTHER_CLASS = "fighter"
"""The row for a class that has none of its own."""


class Ware(Data, frozen=True):
    """What `count` of a thing cost."""

    gp: Annotated[float, Meta(ge=0, le=1_000_000)]
    count: Positive = 1
    oversized: bool = False
    weapon: bool = False


class PrimeBonus(Data, frozen=True):
    """What a class with two primes gains, if it has at least these scores."""

    scores: dict[Ability, Positive]
    percent: int


def _totals() -> dict[str, tuple[int, ...]]:
    hundreds = {
        "fighter": (20, 40, 80, 160, 320, 640, 1200, 2400, 3600, 4800, 6000, 7200, 8400),
        "dwarf": (22, 44, 88, 170, 350, 700, 1400, 2700, 4000, 5300, 6600),
        "elf": (40, 80, 160, 320, 640, 1200, 2500, 4000, 6000),
        "halfling": (20, 40, 80, 160, 320, 640, 1200),
        "cleric": (15, 30, 60, 120, 250, 500, 1000, 2000, 3000, 4000, 5000, 6000, 7000),
        "thief": (12, 24, 48, 96, 200, 400, 800, 1600, 2800, 4000, 5200, 6400, 7600),
        "magic-user": (25, 50, 100, 200, 400, 800, 1500, 3000, 4500, 6000, 7500, 9000, 10500),
    }
    return {name: tuple(100 * each for each in row) for name, row in hundreds.items()}


def _two_primes() -> dict[str, tuple[PrimeBonus, ...]]:
    return {
        "elf": (PrimeBonus({"int": 13, "str": 13}, 5), PrimeBonus({"int": 16, "str": 13}, 10)),
        "halfling": (
            PrimeBonus({"str": 13}, 5),
            PrimeBonus({"dex": 13}, 5),
            PrimeBonus({"str": 13, "dex": 13}, 10),
        ),
    }


class MonsterXP(Data, frozen=True):
    base: Count
    asterisk: Count


def _monster_xp() -> dict[int, MonsterXP]:
    bases = {0: 5, 1: 10, 2: 20, 3: 35, 4: 75, 5: 175, 6: 275, 7: 450, 8: 650}
    bases |= {9: 900, 11: 1100, 13: 1350, 17: 2000, 21: 2500}
    bonuses = (1, 3, 5, 15, 50, 125, 225, 400, 550, 700, 800, 950, 1150, 2000)
    return {hd: MonsterXP(bases[hd], bonus) for hd, bonus in zip(bases, bonuses, strict=True)}


def _monster_xp_with_plus() -> dict[int, MonsterXP]:
    rows = ((15, 4), (25, 10), (50, 25), (125, 75), (225, 175), (350, 300))
    return {hd: MonsterXP(*row) for hd, row in enumerate(rows, 1)}


def _prices() -> dict[str, Ware]:
    weapons = {"battleaxe": 7, "club": 3, "crossbow": 30, "dagger": 3, "hand axe": 4}
    weapons |= {"javelin": 1, "long bow": 40, "mace": 5, "short bow": 25, "short sword": 7}
    weapons |= {"silver dagger": 30, "sling": 2, "spear": 3, "staff": 2, "sword": 10}
    weapons |= {"war hammer": 5}
    long_weapons = {"lance": 5, "polearm": 7, "two-handed sword": 15}
    gear = {"backpack": 5, "crowbar": 10, "garlic": 5, "grappling hook": 25, "hammer": 2}
    gear |= {"holy symbol": 25, "holy water": 25, "lantern": 10, "mirror": 5, "oil": 2}
    gear |= {"rope": 1, "small sack": 1, "large sack": 2, "stakes and mallet": 3}
    gear |= {"thieves' tools": 25, "tinder box": 3, "waterskin": 1, "wine": 1, "wolfsbane": 10}
    return {
        **{"leather": Ware(20.0), "chain": Ware(40.0), "plate": Ware(60.0), "shield": Ware(10.0)},
        **{name: Ware(float(gp), weapon=True) for name, gp in weapons.items()},
        **{name: Ware(float(gp), oversized=True, weapon=True) for name, gp in long_weapons.items()},
        **{"arrows": Ware(5.0, 20), "bolts": Ware(10.0, 30), "spikes": Ware(1.0, 12)},
        **{"torches": Ware(1.0, 6), "rations": Ware(5.0, 7), "pole": Ware(1.0, oversized=True)},
        **{name: Ware(float(gp)) for name, gp in gear.items()},
        **{"supplies": Ware(1.0), "bandages": Ware(1.0)},
    }


def _kits() -> dict[str, tuple[str, ...]]:
    heavy, pack = "plate or chain or leather", ("backpack", "tinder box", "waterskin")
    needs = ("rations", "torches")
    return {
        "fighter": ("sword", *needs, heavy, "shield", *pack, "rope"),
        "dwarf": ("battleaxe", *needs, heavy, *pack, "spikes", "hammer"),
        "elf": ("sword", *needs, "chain or leather", "short bow with arrows", *pack),
        "halfling": ("short sword", *needs, heavy, "shield", "sling", *pack),
        "cleric": ("mace", *needs, "holy symbol", heavy, "shield", *pack),
        "thief": ("short sword", *needs, "leather", "thieves' tools", *pack, "rope", "sling"),
        "magic-user": ("dagger", *needs, *pack, "lantern with oil", "mirror"),
        "medic": (*needs, "leather", "backpack"),
    }


class Town(Settings, frozen=True):
    name: ClassVar[str] = "town"

    xp_per_gp: Count = 1
    """XP for each gold piece of treasure brought home."""
    totals: dict[str, tuple[Count, ...]] = field(default_factory=_totals)
    """By class, the XP for level 2, level 3 and so on."""
    prime_bonus: Bands[int] = field(default_factory=lambda: {3: -20, 6: -10, 9: 0, 13: 5, 16: 10})
    """The percentage added to XP, from each score in the prime requisite up to the next."""
    two_primes: dict[str, tuple[PrimeBonus, ...]] = field(default_factory=_two_primes)
    """For a class with two primes, the scores needed for each XP bonus; the best one counts."""
    monster_xp: Bands[MonsterXP] = field(default_factory=_monster_xp)
    """A monster's base XP and its XP for each asterisk, from each number of hit dice up."""
    monster_xp_with_plus: dict[int, MonsterXP] = field(default_factory=_monster_xp_with_plus)
    """By hit dice, the base XP and XP for each asterisk of a monster with a plus, as in 4+1."""
    xp_past_last_row: Count = 250
    """XP that each hit die past the monster table adds, to the base and to each asterisk."""
    starting_gp: Roll = "3d6*10"
    """The dice for a new character's gold pieces."""
    prices: dict[str, Ware] = field(default_factory=_prices)
    """Each thing for sale, with its price in gold pieces and how many that buys."""
    kits: dict[str, tuple[str, ...]] = field(default_factory=_kits)
    """Each class's kit, bought in order as gold allows; "or" buys one, and "with" buys both."""
    rations_a_day: Count = 1
    """Rations that each character eats in a day away, unless their rests already cost food."""
    wage: str = "1 gp"
    """A retainer's pay for each day away from home, unless their sheet gives another."""
    retainer_share: Percent = 50
    """A retainer's part of the treasure, as a percentage of a full share."""
    retainer_xp: Percent = 50
    """The percentage of their share of XP that a retainer keeps."""

    def __post_init__(self) -> None:
        for table in (self.totals, self.kits):
            look_up("row for the class", OTHER_CLASS, table)
