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
    long_term_from: Positive = 11
    more_fatal_over: Positive = 15
    part_die: Roll = "1d6"
    parts: Bands[str] = field(default_factory=lambda: {1: "arm", 2: "leg", 3: "torso", 5: "head"})
    rounds: Annotated[int, Meta(ge=1, le=100)] = 3
    clears: Roll = "1d6"
    clears_on: Count = 1


class FirstAid(Data, frozen=True):
    heals: Roll = "1d4"
    self_penalty: Count = 1
    uses_supplies_from: Positive = 3
    minutes: Positive = 10
    within_minutes: Positive = 60
    advised_strain: Count = 1
    """The most strain under which first aid is still advised."""


class Cocktail(Data, frozen=True):
    heals: Roll = "1d8-1"
    nausea_penalty: Count = 2
    nausea_minutes: Positive = 60


class Surgery(Data, frozen=True):
    hours: Roll = "1d3"
    supplies: Roll = "1d6"
    fee_gp: Roll = "1d6*5"
    failure_penalty: Count = 4
    strain: Roll = "2d4"
    strain_awake: Roll = "1d4"
    permanent_strain: Count = 1
    amputation_fee: Annotated[float, Meta(ge=0, le=100)] = 0.5
    basic_prosthetic_gp: Count = 1
    advanced_prosthetic_gp: Count = 100
    leg_penalty: Count = 2
    arm_penalty: Count = 2


def _kit() -> dict[str, int]:
    flasks = {ETHER: 1, "medical alcohol": 1, "vodka": 1}
    return {"dagger": 1, "crossbow": 1, "bolts": 10, SATCHEL: 1, "supplies": 6, TOOLS: 1} | flasks


class Medic(Data, frozen=True):
    """The template that brings each ability, and then each ability's numbers."""

    patch_up: Template = "A"
    surgeon: Template = "A"
    gentle_hands: Template = "B"
    anatomist: Template = "C"
    bedside_manner: Template = "C"
    second_opinion: Template = "D"

    virtues: Annotated[tuple[str, ...], Meta(min_length=1)] = tuple(_virtues())
    kit: dict[str, Count] = field(default_factory=_kit)
    weapon: str = "dagger"
    uses_supplies_from: Positive = 4
    smaller_dice: dict[Positive, Positive] = field(
        default_factory=lambda: {12: 10, 10: 8, 8: 6, 6: 4, 4: 3}
    )
    wider_critical: Count = 1
    gentle_on: Count = 1
    bedside_minutes: Positive = 10
    bedside_heals: Count = 1
    bedside_patients: Count = 6
    opinion_strain: Count = 2
    revival_strain: Count = 1


class OlogSettings(Health[Body], frozen=True):
    """The settings of `olog`."""

    pass_on: int = 10
    critical: Face = 20
    attack: int = 0
    speed: Count = 12
    slots: Count = 10
    per_slot: dict[str, Positive] = field(
        default_factory=lambda: {"supplies": 3, "rations": 3, COCKTAILS: 3}
    )
    satchel_holds: Count = 6
    prices_sp: dict[str, Count] = field(
        default_factory=lambda: {"supplies": 1, COCKTAILS: 2, ETHER: 10, TOOLS: 250}
    )

    hp_die: Annotated[int, Meta(ge=1, le=100)] = 6
    hp_plus: Count = 4
    hp_cap: Count = 20
    """0 lifts it."""
    lunch_heals: Roll = "1d3+1"
    night_heals: Roll = "1d3+1"
    night_clears_strain: Count = 1
    rations: Count = 1
    healing_strain: Count = 1
    excess_strain: Count = 1

    dismemberment: Dismemberment = Dismemberment()
    first_aid: FirstAid = FirstAid()
    cocktail: Cocktail = Cocktail()
    surgery: Surgery = Surgery()
    virtues: dict[str, Virtue] = field(default_factory=_virtues)
    medic: Medic = Medic()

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
