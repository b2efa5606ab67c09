"""The two pools, what else is recorded of one body, and every number around them."""

from typing import Annotated, Literal, cast

from msgspec import Meta, Struct, field

from hitdice.dice import Dice, Why
from hitdice.rulebooks.ostravia.wound_tables import (
    Effect,
    WoundTable,
    check_tables,
    results,
    wound_effects,
    wound_tables,
)
from hitdice.rules.core import Common, Count, Creature, Data, Edge, Health, Positive, Roll, Score

STYPTIC = "styptic"
Seconds = Annotated[int, Meta(ge=1, le=1_000_000_000)]
Few = Annotated[int, Meta(ge=1, le=100)]


class Wound(Struct, frozen=True, omit_defaults=True):
    name: str
    lingers: Seconds | None = None
    """Seconds until it is healed; None until it is treated."""


class Pools(Struct, frozen=True, omit_defaults=True):
    """A field that ends in `_in` is a countdown, in seconds."""

    lethal: Count
    max_lethal: Positive
    nonlethal: Count
    max_nonlethal: Positive
    lethal_refill: Count | None = None
    nonlethal_refill: Count | None = None
    """Points a day, where they are not to follow from Con."""
    traits: int = 0
    """What its traits add to a roll for infection."""
    may_dive: bool | None = None
    """Whether the GM lets it dive clear, where that is not to follow the setting."""
    fighting: bool = False
    dived: bool = False
    winded: bool = False
    daze_ends_in: Seconds | None = None
    concussion: Count = 0
    """The damage that knocked it out, while it is unconscious."""
    wakings_failed: Count = 0
    waking_in: Seconds | None = None
    bleeding: Count | None = None
    """Seconds until death. At 0, only First Aid that ends this instant can save it."""
    wounds: tuple[Wound, ...] = ()
    infection_roll_in: Seconds | None = None
    infection: Literal["", "incubating", "fever"] = ""
    fever_in: Seconds | None = None
    """Until the fever starts, and then until its next test."""
    fever_passes: Count = 0
    fever_failures: Count = 0
    quick_death_in: Seconds | None = None

    @property
    def untreated(self) -> tuple[Wound, ...]:
        return tuple(each for each in self.wounds if each.lingers is None)


Mortal = Creature[Pools]


class Refill(Data, frozen=True):
    """Points a day: `base` + the Con modifier, held between `least` and `most`."""

    base: int
    least: Count
    most: Count


class OstraviaSettings(Health[Pools], frozen=True):
    """The settings of `ostravia`."""

    lethal: int = 6
    fighting_bonus: int = 1
    monster_lethal: int = 4
    nonlethal: int = 8
    lethal_refill: Refill = Refill(2, 0, 4)
    nonlethal_refill: Refill = Refill(5, 3, 8)
    toughness_from: int = 8
    most_toughness: Count = 10
    test_die: Roll = "1d20"

    hurt_below: Annotated[float, Meta(ge=0, le=1)] = 0.5
    hurt_limit: int = -5
    incapacitated_limit: int = -10
    dazed_limit: int = -5
    daze_turns: Few = 1
    daze_points: Positive = 1

    aware_target: int = 12
    unaware_target: int = 5
    degree: Count = 5
    degree_damage: Count = 3
    soak: dict[str, Count] = field(default_factory=lambda: {"leather": 1, "chain": 2, "plate": 3})
    ac_per_soak: Positive = 2
    diving: bool = False
    dive_damage: Roll = "1d4"
    disengage_target: int = 10

    concussion_target: int = 10
    waking_target: int = 10
    waking_turns: Few = 1
    waking_tests: Few = 6
    injury_from_test: Positive = 4
    int_loss: Roll = "1d4"
    lowest_int: Score = 1

    bleeding_minutes: Annotated[int, Meta(ge=1, le=10_000)] = 60
    first_aid_turns: Few = 1
    first_aid_target: int = 12
    trained_bonus: int = 5
    bandages_bonus: int = 2
    styptic_bonus: int = 2

    wound_tables: dict[str, WoundTable] = field(default_factory=wound_tables)
    wound_effects: dict[str, Effect] = field(default_factory=wound_effects)
    heavy_die: Positive = 10
    heavy_weapons: tuple[str, ...] = ("battleaxe",)
    treating_turns: Few = 1
    treating_target: int = 5
    lingering_days: Roll = "1d6+6"
    fatal_wounds: Positive = 4

    infection_turns: Few = 1
    """Outside a fight, the roll comes this long after the last blow."""
    wounded_infection: int = -6
    infected_at: int = 0
    quick_death_at: int = -10
    incubation_days: Roll = "1d4"
    quick_death_days: Roll = "1d3"
    fever_target: int = 15
    passes_to_cure: Few = 3
    failures_to_kill: Few = 3

    spells: dict[str, Roll] = field(default_factory=lambda: {"light": "1d6+1", "serious": "2d6+2"})

    def __post_init__(self) -> None:
        check_tables(self.wound_tables)

    def full_pools(self, creature: Creature) -> tuple[int, int]:
        """The lethal and nonlethal pools that its sheet gives it."""
        con, kind = creature.modifier("con"), creature.character_class
        lethal = self.lethal + con + (self.fighting_bonus if kind and kind.fighting else 0)
        if creature.is_monster:
            lethal = self.monster_lethal + creature.hit_dice.count
        return max(1, lethal), max(1, self.nonlethal + con)

    def refills(self, creature: Mortal) -> tuple[int, int]:
        """The lethal and nonlethal points that it regains a day."""

        def daily(own: int | None, refill: Refill) -> int:
            usual = min(refill.most, max(refill.least, refill.base + creature.modifier("con")))
            return usual if own is None else own

        pools = creature.health
        return (
            daily(pools.lethal_refill, self.lethal_refill),
            daily(pools.nonlethal_refill, self.nonlethal_refill),
        )

    def toughness(self, creature: Creature) -> int:
        return min(self.most_toughness, max(0, creature.score("con") - self.toughness_from))

    def limit(self, pools: Pools) -> int:
        """The worst limit modifier that applies."""
        return min(
            0 if pools.lethal else self.incapacitated_limit,
            self.hurt_limit if pools.lethal < self.hurt_below * pools.max_lethal else 0,
            0 if pools.nonlethal else self.dazed_limit,
        )

    def effect(self, result: str) -> Effect:
        return self.wound_effects.get(result) or Effect()

    def wound_names(self) -> tuple[str, ...]:
        """All that a GM can pick: every result, and every table."""
        listed = (name for table in self.wound_tables.values() for name in results(table))
        return tuple(dict.fromkeys((*listed, *self.wound_effects, *self.wound_tables)))

    def passes(self, dice: Dice, roller: Creature, why: str, need: int, edge: Edge) -> bool:
        """A test, where `need` is the target less the roller's own modifiers."""
        need -= edge.modifier
        why = Why(why, f"{need} or more")
        if edge.lean:
            return edge.roll(dice, self.test_die, by=roller, why=why) >= need
        return dice.check(self.test_die, at_least=need, by=roller, why=why)


def numbers(creature: Mortal) -> OstraviaSettings:
    return cast(OstraviaSettings, creature.system)


def turns(creature: Creature, count: int) -> int:
    """So many turns, in seconds."""
    return count * creature.rules[Common].turn_seconds
