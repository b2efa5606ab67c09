"""OLOG's numbers and tables."""

from typing import Annotated, Literal, cast

from msgspec import Meta, field

from hitdice.rulebooks.olog.body import TEMPLATES, Body, Orc, Template
from hitdice.rules.core import Bands, Count, Creature, Data, Health, Positive, Roll

COCKTAILS = "cocktails"
SATCHEL = "satchel"
TOOLS = "surgical tools"
ETHER = "ether"
IN_SURGERY = "in surgery"

Purpose = Literal["attack", "protect", "check", "surgery", "diagnosis", "save", "healing"]
Face = Annotated[int, Meta(ge=1, le=21)]


class Virtue(Data, frozen=True):
    """`rerolls` names what it may be invoked for; the rest is its passive."""

    rerolls: tuple[Purpose, ...]
    initiative: int = 0
    slots: Annotated[float, Meta(ge=0, le=1000)] = 0
    hp: Count = 0


def _virtues() -> dict[str, Virtue]:
    return {
        "Acumen": Virtue(("surgery", "diagnosis"), initiative=2),
        "Resourcefulness": Virtue(("healing",), slots=0.5),
        "Tenacity": Virtue(("protect",), hp=2),
    }


class Dismemberment(Data, frozen=True):
    die: Roll = "1d12"
    """Rolled and added to the points below 0 HP and the injuries held; higher is worse."""
    long_term_from: Positive = 11
    """A result of this or more brings a long-term injury and a fatal wound."""
    more_fatal_over: Positive = 15
    """Each point of the result over this brings one more fatal wound."""
    part_die: Roll = "1d6"
    """The die that picks which part of the body takes a long-term injury."""
    parts: Bands[str] = field(default_factory=lambda: {1: "arm", 2: "leg", 3: "torso", 5: "head"})
    """The part of the body injured, from each roll up to the next."""
    rounds: Annotated[int, Meta(ge=1, le=100)] = 3
    """Rounds until fatal wounds kill, unless all of them are cleared."""
    clears: Roll = "1d6"
    """The die rolled each round to see whether a fatal wound clears by itself."""
    clears_on: Count = 1
    """A fatal wound clears by itself on this roll or less."""


class FirstAid(Data, frozen=True):
    heals: Roll = "1d4"
    """HP healed by first aid, before the patient's strain is taken off."""
    self_penalty: Count = 1
    """Taken off the healing when you give yourself first aid without Patch Up."""
    uses_supplies_from: Positive = 3
    """First aid uses up a unit of supplies on this natural roll or more."""
    minutes: Positive = 10
    """Minutes that first aid takes."""
    within_minutes: Positive = 60
    """Minutes after the battle or the injury within which first aid must begin."""
    advised_strain: Count = 1
    """First aid or a cocktail is advised only for a patient with this much strain or less."""


class Cocktail(Data, frozen=True):
    heals: Roll = "1d8-1"
    """HP healed by a herbal cocktail, before the patient's strain is taken off."""
    nausea_penalty: Count = 2
    """Taken off d20 rolls while an orc has nausea from a cocktail."""
    nausea_minutes: Positive = 60
    """Minutes that nausea from a cocktail lasts."""


class Surgery(Data, frozen=True):
    hours: Roll = "1d3"
    """Hours that an operation takes."""
    supplies: Roll = "1d6"
    """Units of medical supplies that an operation uses up."""
    fee_gp: Roll = "1d6*5"
    """What a hired surgeon asks for an operation, in gold pieces."""
    failure_penalty: Count = 4
    """Taken off both the Check and the Save for each earlier failure on the same injury."""
    strain: Roll = "2d4"
    """Strain that the patient takes from an operation, whether or not it works."""
    strain_awake: Roll = "1d4"
    """Further strain for an operation without anaesthetic."""
    permanent_strain: Count = 1
    """How much of an operation's strain is permanent if the patient fails the Save."""
    amputation_fee: Annotated[float, Meta(ge=0, le=100)] = 0.5
    """The share of the usual fee that an amputation costs; 0.5 is half."""
    basic_prosthetic_gp: Count = 1
    """The price of a basic prosthetic, in gold pieces."""
    advanced_prosthetic_gp: Count = 100
    """The lowest price of an advanced prosthetic, in gold pieces."""
    leg_penalty: Count = 2
    """Taken off Movement for each basic prosthetic leg."""
    arm_penalty: Count = 2
    """Taken off Attacks when a basic prosthetic arm holds the weapon."""


def _kit() -> dict[str, int]:
    flasks = {ETHER: 1, "medical alcohol": 1, "vodka": 1}
    return {"dagger": 1, "crossbow": 1, "bolts": 10, SATCHEL: 1, "supplies": 6, TOOLS: 1} | flasks


class Medic(Data, frozen=True):
    """The template that brings each ability, and then each ability's numbers."""

    patch_up: Template = "A"
    """The template that brings Patch Up, which saves supplies and eases first aid on oneself."""
    surgeon: Template = "A"
    """The template that brings Surgeon: training, smaller damage dice and more critical hits."""
    gentle_hands: Template = "B"
    """The template that brings Gentle Hands, by which a low first aid roll causes no strain."""
    anatomist: Template = "C"
    """The template that brings Anatomist, by which damage dice explode with advantage."""
    bedside_manner: Template = "C"
    """The template that brings Bedside Manner, which improves a patient's night's rest."""
    second_opinion: Template = "D"
    """The template that brings Second Opinion, which lets an ally retry a failed Save."""

    virtues: Annotated[tuple[str, ...], Meta(min_length=1)] = tuple(_virtues())
    """A new Medic rolls for one of these virtues, and only a Medic may aspire to them."""
    kit: dict[str, Count] = field(default_factory=_kit)
    """Each thing that a new Medic starts with, and how many."""
    weapon: str = "dagger"
    """The weapon that a new Medic fights with, unless given another."""
    uses_supplies_from: Positive = 4
    """With Patch Up, first aid uses up a unit of supplies on this natural roll or more."""
    smaller_dice: dict[Positive, Positive] = field(
        default_factory=lambda: {12: 10, 10: 8, 8: 6, 6: 4, 4: 3}
    )
    """For each size of weapon damage die, the size that a Surgeon rolls instead."""
    wider_critical: Count = 1
    """How many points lower a Surgeon's critical range starts."""
    gentle_on: Count = 1
    """With Gentle Hands, a natural first aid roll of this or less causes no strain."""
    bedside_minutes: Positive = 10
    """Minutes that Bedside Manner takes for each patient."""
    bedside_heals: Count = 1
    """HP that Bedside Manner adds to the healing of a night's rest."""
    bedside_patients: Count = 6
    """The most patients to whom a Medic can give Bedside Manner in a night."""
    opinion_strain: Count = 2
    """Strain that the patient takes when a Second Opinion succeeds."""
    revival_strain: Count = 1
    """How much of a Second Opinion's strain is permanent if it revives the dead."""


class OlogSettings(Health[Body], frozen=True):
    """The settings of `olog`."""

    pass_on: int = 10
    """A Check or Save passes on this or more, on a d20 with modifiers."""
    critical: Face = 20
    """A hit is critical, and rolls its damage dice twice, on this natural roll or more."""
    attack: int = 0
    """An orc's Attack bonus, unless the sheet gives another."""
    speed: Count = 12
    """An orc's Movement, unless the sheet gives another."""
    slots: Count = 10
    """An orc's inventory slots, before any from virtues."""
    per_slot: dict[str, Positive] = field(
        default_factory=lambda: {"supplies": 3, "rations": 3, COCKTAILS: 3}
    )
    """For each kind of small thing, how many fit in one inventory slot."""
    satchel_holds: Count = 6
    """Units of medical supplies that a satchel holds without taking more slots."""
    prices_sp: dict[str, Count] = field(
        default_factory=lambda: {"supplies": 1, COCKTAILS: 2, ETHER: 10, TOOLS: 250}
    )
    """The price of each of these goods in silver pieces, in place of any town price."""

    hp_die: Annotated[int, Meta(ge=1, le=100)] = 6
    """The sides of each die rolled for base HP."""
    hp_plus: Count = 4
    """What is added once to the dice rolled for base HP."""
    hp_cap: Count = 20
    """The most base HP that an orc can have; with 0, there is no limit."""
    lunch_heals: Roll = "1d3+1"
    """HP healed by lunch."""
    night_heals: Roll = "1d3+1"
    """HP healed by a night's rest."""
    night_clears_strain: Count = 1
    """Strain cleared by a night's rest; permanent strain stays."""
    rations: Count = 1
    """Rations used up by each lunch and each night's rest."""
    healing_strain: Count = 1
    """Strain caused by any healing other than lunch or a night's rest."""
    excess_strain: Count = 1
    """Further strain when that healing would take HP above base."""

    dismemberment: Dismemberment = Dismemberment()
    """The death and dismemberment roll, made when damage leaves HP below 0."""
    first_aid: FirstAid = FirstAid()
    """First aid, which is given once after a battle or an injury."""
    cocktail: Cocktail = Cocktail()
    """The herbal cocktail, which heals at once but may cause nausea."""
    surgery: Surgery = Surgery()
    """Surgery on long-term injuries, with amputation and prosthetics."""
    virtues: dict[str, Virtue] = field(default_factory=_virtues)
    """Each virtue, with what it can reroll and what it adds to initiative, slots and HP."""
    medic: Medic = Medic()
    """The Medic's abilities, the templates that bring them, and the starting kit."""

    def __post_init__(self) -> None:
        if missing := [name for name in self.medic.virtues if name not in self.virtues]:
            raise ValueError(f"medic.virtues names {missing[0]!r}, which is not among the virtues")

    def held(self, orc: Orc) -> dict[str, Virtue]:
        return {name: self.virtues[name] for name in orc.health.virtues if name in self.virtues}


def book(orc: Orc) -> OlogSettings:
    return cast(OlogSettings, orc.system)


def knows(creature: Creature, template: Template) -> bool:
    """Whether someone of any health system has reached that Medic template."""
    health = creature.health
    return isinstance(health, Body) and TEMPLATES.index(health.medic) >= TEMPLATES.index(template)
