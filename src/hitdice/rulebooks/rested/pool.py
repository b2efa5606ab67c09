"""The settings of `rested`, what it records of one creature, and the dice that follow."""

from collections import Counter
from functools import lru_cache
from itertools import accumulate
from typing import Annotated

from msgspec import Meta, Struct, field

from hitdice.dice import parse
from hitdice.rules.adventure.coin import DEAREST
from hitdice.rules.core import Common, Count, Creature, Health, Positive, Roll

MOST_DICE = 200
MOST_LUXURIES = 20
Sides = Annotated[int, Meta(ge=2, le=100)]
DiceCount = Annotated[int, Meta(ge=0, le=MOST_DICE)]
Price = Annotated[int, Meta(ge=0, le=DEAREST)]


class Luxury(Struct, frozen=True, omit_defaults=True):
    """A comfort and what it costs. Prices are in the smallest coin."""

    name: str
    slots: Count = 0
    price: Price = 0
    upkeep: Price = 0
    uses: Positive | None = None
    unpaid: bool = False


class Reserves(Struct, frozen=True, omit_defaults=True):
    hp: int
    dice: DiceCount
    from_sheet: Count
    """The hit dice that its sheet gave when they were last counted."""
    odd_dice: tuple[Sides, ...] = ()
    """The sides of those of its dice that are not its usual size."""
    worn: bool = False
    """Damage has left it under what its dice roll on average."""
    luxuries: Annotated[tuple[Luxury, ...], Meta(max_length=MOST_LUXURIES)] = ()
    magic_dice: DiceCount = 0
    magic_gone: DiceCount = 0
    bad_day: Positive | None = None
    """Seconds until it is over."""
    downtime: Positive | None = None
    """Seconds until the week is complete; None until it has begun."""


Sleeper = Creature[Reserves]


class Pool(Struct, frozen=True, cache_hash=True):
    """Some hit dice, by their sides, and the flat HP that comes with a roll of them all."""

    sizes: tuple[int, ...]
    plus: int = 0

    @property
    def groups(self) -> list[tuple[int, int]]:
        """Each size and how many of it, largest first."""
        return sorted(Counter(self.sizes).items(), reverse=True)

    @property
    def notation(self) -> str:
        """The dice alone."""
        return "+".join(f"{count}d{sides}" for sides, count in self.groups) or "0"

    def __str__(self) -> str:
        return self.notation + (f"{self.plus:+}" if self.plus else "") if self.sizes else "none"

    def total(self, shown: int) -> int:
        """The HP for dice that show so much."""
        return max(1, shown + self.plus) if self.sizes else 0

    @property
    def mean(self) -> int:
        return self.total((sum(self.sizes) + len(self.sizes)) // 2)


@lru_cache(maxsize=256)
def poor_roll(pool: Pool, share: float) -> int:
    """The most that the dice can show and be within the lowest `share` of their odds, or 0."""
    weights, whole = parse(pool.notation).weights()
    above, below = share.as_integer_ratio()
    so_far = zip(weights, accumulate(weights.values()), strict=True)
    return max((shown for shown, weight in so_far if weight * below <= above * whole), default=0)


class RestedSettings(Health[Reserves], frozen=True):
    """The settings of `rested`."""

    die: Sides = 6
    """The sides of a hit die, unless the sheet gives another size."""
    rerolls_per_luxury: Annotated[int, Meta(ge=0, le=5)] = 1
    """Rerolls of a hit die that each luxury gives in a long rest."""
    reroll_again: bool = True
    """One die may be rerolled more than once in a rest."""
    dice_per_luxury: Count = 1
    """Hit dice that each luxury lets a creature roll in a short rest."""
    downtime_days: Positive = 7
    """Days of downtime that raise HP to the most that the hit dice can show."""
    upkeep_days: Positive = 7
    """Days between payments of a luxury's upkeep, unless it has an interval of its own."""
    bad_day_share: Annotated[float, Meta(ge=0, le=1)] = 0.25
    """A long rest's roll in this lowest share of the odds is a bad day; 0.25 is a quarter."""
    bad_day_hours: Positive = 24
    """Hours for which a bad day is marked on the sheet."""
    potions: dict[str, Roll] = field(default_factory=lambda: {"minor": "3d6"})
    """The dice of each kind of potion; HP becomes the roll if that is higher."""
    spells: dict[str, Roll] = field(default_factory=lambda: {"light": "1d6+1", "serious": "2d6+2"})
    """The dice of each cure spell, by its grade; HP becomes the roll if that is higher."""
    magic_die: Sides = 6
    """The sides of a magic die."""
    magic_gone_from: Positive = 4
    """A magic die that shows this or more is gone until a long rest."""

    def usual_die(self, creature: Creature) -> int:
        """The size of its hit dice: this rulebook's, unless the sheet names one, as in 6d8."""
        if not creature.hit_dice.count:
            return creature.rules[Common].half_hit_die
        return (creature.sheet.hd and creature.sheet.hd.sides) or self.die

    def pool(self, creature: Sleeper) -> Pool:
        own = creature.health
        return _pool(own.dice, own.odd_dice, self.usual_die(creature), creature.hit_dice.plus)

    def with_dice(self, creature: Sleeper, sizes: list[int]) -> Sleeper:
        usual = self.usual_die(creature)
        odd = tuple(sorted((sides for sides in sizes if sides != usual), reverse=True))
        return creature.with_health(dice=len(sizes), odd_dice=odd)


@lru_cache(maxsize=256)
def _pool(count: int, odd: tuple[int, ...], usual: int, plus: int) -> Pool:
    sizes = (*odd, *[usual] * count)[:count]
    return Pool(tuple(sorted(sizes, reverse=True)), plus)


def sheet_dice(creature: Creature) -> int:
    """Half a hit die, or none at level 0, is one small die."""
    return max(1, creature.hit_dice.count)


def wanting(creature: Sleeper, luxury: Luxury) -> str:
    """Why a luxury does not count just now, or nothing if it does."""
    if luxury.unpaid:
        return "upkeep unpaid"
    return "not carried" if creature.pack.count(luxury.name) < luxury.slots else ""


def enjoyed(creature: Sleeper) -> list[Luxury]:
    """The luxuries that count, those that last for good first."""
    counting = [each for each in creature.health.luxuries if not wanting(creature, each)]
    return sorted(counting, key=lambda each: each.uses is not None)


def exchanged(creature: Sleeper, old: Luxury, new: Luxury | None = None) -> Sleeper:
    """With a luxury changed, or gone and its slots freed."""
    luxuries = (new if each == old else each for each in creature.health.luxuries)
    creature = creature.with_health(luxuries=tuple(filter(None, luxuries)))
    return creature if new else creature.but(pack=creature.pack.add(old.name, -old.slots))
