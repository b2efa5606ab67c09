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
    """Points regained a day, before the Con modifier."""
    least: Count
    """The fewest points regained a day, however low the Con."""
    most: Count
    """The most points regained a day, however high the Con."""


class OstraviaSettings(Health[Pools], frozen=True):
    """The settings of `ostravia`."""

    lethal: int = 6
    """A character's lethal pool, before the Con modifier and any bonus for a fighting class."""
    fighting_bonus: int = 1
    """What a fighting class adds to the lethal pool."""
    monster_lethal: int = 4
    """A monster's lethal pool is this plus its number of hit dice."""
    nonlethal: int = 8
    """A creature's nonlethal pool, before the Con modifier."""
    lethal_refill: Refill = Refill(2, 0, 4)
    """Lethal points regained each day."""
    nonlethal_refill: Refill = Refill(5, 3, 8)
    """Nonlethal points regained each day."""
    toughness_from: int = 8
    """Each point of Con over this gives 1 toughness against concussion, infection and fever."""
    most_toughness: Count = 10
    """The most toughness that Con can give."""
    test_die: Roll = "1d20"
    """The die for tests such as First Aid, waking and infection, but not attacks or saves."""

    hurt_below: Annotated[float, Meta(ge=0, le=1)] = 0.5
    """A creature is hurt when its lethal pool is below this share of full; 0.5 is half."""
    hurt_limit: int = -5
    """The limit modifier on what a hurt creature attempts; only the worst limit applies."""
    incapacitated_limit: int = -10
    """The limit modifier with an empty lethal pool; only the worst limit applies."""
    dazed_limit: int = -5
    """The limit modifier with an empty nonlethal pool; only the worst limit applies."""
    daze_turns: Few = 1
    """Turns out of a fight until a daze passes."""
    daze_points: Positive = 1
    """Nonlethal points that return when a daze passes."""

    aware_target: int = 12
    """An attack must reach this plus the Dex modifier of a defender who is aware of it."""
    unaware_target: int = 5
    """An attack must reach this against a defender who is unaware or incapacitated."""
    degree: Count = 5
    """An attack earns a degree of success for each this many points over; with 0, none."""
    degree_damage: Count = 3
    """Damage added by each degree of success."""
    soak: dict[str, Count] = field(default_factory=lambda: {"leather": 1, "chain": 2, "plate": 3})
    """The damage that each kind of armour takes off a hit."""
    ac_per_soak: Positive = 2
    """For monsters and unlisted armour, the points of AC over bare that stop 1 damage."""
    diving: bool = False
    """Whether a defender may dive clear of a hit once a round, for nonlethal damage."""
    dive_damage: Roll = "1d4"
    """The nonlethal damage taken in diving clear."""
    disengage_target: int = 10
    """Disengaging passes on this or more, with the Dex modifier added."""

    concussion_target: int = 10
    """A roll with toughness added avoids concussion if it reaches this plus the damage."""
    waking_target: int = 10
    """A roll with toughness added wakes the concussed if it reaches this plus the damage."""
    waking_turns: Few = 1
    """Turns before each waking test of someone concussed."""
    waking_tests: Few = 6
    """Someone concussed dies after failing this many waking tests."""
    injury_from_test: Positive = 4
    """Waking on this test or a later one, counting from 1, leaves a brain injury."""
    int_loss: Roll = "1d4"
    """Int lost for good to a brain injury."""
    lowest_int: Score = 1
    """A brain injury cannot take Int below this."""

    bleeding_minutes: Annotated[int, Meta(ge=1, le=10_000)] = 60
    """Minutes in which someone with an empty lethal pool bleeds to death without First Aid."""
    first_aid_turns: Few = 1
    """Turns that one try at First Aid takes."""
    first_aid_target: int = 12
    """First Aid stops bleeding on this or more, with the Int modifier and bonuses added."""
    trained_bonus: int = 5
    """What medical skill adds to a First Aid roll."""
    bandages_bonus: int = 2
    """What bandages add to a First Aid roll."""
    styptic_bonus: int = 2
    """What a styptic adds to a First Aid roll."""

    wound_tables: dict[str, WoundTable] = field(default_factory=wound_tables)
    """Each wound table's results and their faces of the die; a result may name another table."""
    wound_effects: dict[str, Effect] = field(default_factory=wound_effects)
    """For a special result, whether it wounds, winds or kills, and its infection modifier."""
    heavy_die: Positive = 10
    """A weapon is heavy, and may wound worse, if its damage dice can show this much or more."""
    heavy_weapons: tuple[str, ...] = ("battleaxe",)
    """Weapons that count as heavy whatever their damage dice."""
    treating_turns: Few = 1
    """Turns that one try at treating a wound takes."""
    treating_target: int = 5
    """A roll to treat a wound passes on this or more."""
    lingering_days: Roll = "1d6+6"
    """Days that a treated wound takes to heal."""
    fatal_wounds: Positive = 4
    """A creature dies on having this many unhealed wounds at once."""

    infection_turns: Few = 1
    """Outside a fight, the turns from the last blow to the roll for infection."""
    wounded_infection: int = -6
    """Added to the infection roll of someone with a wound; negative makes infection likelier."""
    infected_at: int = 0
    """An infection roll that totals this or less leads to a fever."""
    quick_death_at: int = -10
    """An infection roll that totals this or less means death within days."""
    incubation_days: Roll = "1d4"
    """Days from an infection to the start of its fever."""
    quick_death_days: Roll = "1d3"
    """Days left to live when the infection roll means a quick death."""
    fever_target: int = 15
    """The daily fever test passes on this or more, with toughness added."""
    passes_to_cure: Few = 3
    """A fever ends after this many daily tests are passed."""
    failures_to_kill: Few = 3
    """A fever kills after this many daily tests are failed."""

    spells: dict[str, Roll] = field(default_factory=lambda: {"light": "1d6+1", "serious": "2d6+2"})
    """Points healed by each cure spell, by its grade, such as light or serious."""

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
