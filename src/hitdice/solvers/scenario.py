"""What the lab is asked about: who fights whom, and how everyone behaves."""

from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import force_setattr

from hitdice.dice import parse
from hitdice.engine.sequence.steps import Member
from hitdice.errors import Refused
from hitdice.rules.core import (
    BANDAGES,
    RATIONS,
    SUPPLIES,
    Condition,
    Creature,
    Item,
    Pack,
    Rules,
    Sheet,
)
from hitdice.rules.core.trait import AnyTrait
from hitdice.rules.fight.morale import MoraleRecord
from hitdice.rules.fight.tactics import MOST_A_SIDE, Share, Tactics

MOST_DAYS = 365
SUPPLIED_TREASURE = "1d6*200"
MOST_DELVES = 100
MOST_LEVELS = 14
MOST_FIGHTS_A_DAY = 12
_USUAL_KIT = Pack((Item(SUPPLIES, 12), Item(BANDAGES, 12)))


class Fresh(Struct, frozen=True):
    """Someone whose health is rolled anew in every trial."""

    sheet: Sheet
    rules: Rules
    pack: Pack = Pack()
    hp: str = ""
    """Dice for its hit points, in place of its hit dice."""
    conditions: tuple[Condition, ...] = ()
    held: tuple[AnyTrait, ...] = ()
    """These two are what it keeps of a creature that it stands for."""
    has_kit: bool = False
    """Its pack already holds any kit that a new character is given."""


Fighter = Creature | Fresh
"""Choices follow the habits on the sheet, and the rule's advice where there is none."""


class UnderWay(Struct, frozen=True):
    """How far a fight has gone. Its creatures then come with their circumstances."""

    records: tuple[MoraleRecord, ...]
    order: tuple[Member, ...]
    waiting: tuple[Member, ...] | None
    running: bool = False
    """The party runs now."""


class Fight(Struct, frozen=True):
    party: tuple[Fighter, ...]
    foes: tuple[Fighter, ...]
    tactics: Tactics = Tactics()
    kit: Pack = Pack((Item(SUPPLIES, 6), Item(BANDAGES, 6)))
    """What there is to tend each party member with afterwards."""
    under_way: UnderWay | None = None
    head_counts: tuple[str, ...] = ()
    """If any is dice, that of each kind of foe in turn. `foes` then has the most of each."""

    def __post_init__(self) -> None:
        _check_side("the party", len(self.party))
        _check_side("the foes", len(self.foes))


class Band(Struct, frozen=True):
    """Some foes of one kind. `count` is a number or dice."""

    foe: Fighter
    count: str = "1"


class Encounter(Struct, frozen=True):
    """A row of an encounter table, drawn in proportion to its `weight`."""

    bands: tuple[Band, ...]
    weight: int = 1
    name: str = ""

    def __post_init__(self) -> None:
        if not 1 <= self.weight <= 1000:
            raise Refused(f"An encounter's weight runs from 1 to 1000, not {self.weight}.")
        _check_side("an encounter", sum(most(each.count, "foes") for each in self.bands))


class Plan(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """How a party looks after itself, and when it gives up."""

    heal_below: Share = 1.0
    """After a fight, the fallen are tended, and whoever is under this share of full vigour."""
    lunch: bool = True
    """Those who are hurt take a short rest in the middle of the day."""
    safe_nights: bool = False
    rest_below: Share = 0.5
    """The party seeks no fight while anyone is down or under this share of full vigour."""
    camp_days: Annotated[int, Meta(ge=0)] = 2
    """It turns back rather than spend more days than this in a row resting in camp."""
    turn_back_dead: Annotated[int, Meta(ge=1)] = 2
    """It turns back when so many are dead, and whenever it loses a fight."""


class Expedition(Struct, frozen=True):
    party: tuple[Fighter, ...]
    encounters: tuple[Encounter, ...]
    days: int = 7
    fights_a_day: str = "2"
    """A number or dice."""
    tactics: Tactics = Tactics()
    plan: Plan = Plan()
    kit: Pack = _USUAL_KIT
    """Held in common, and used up. Left out, it holds two rations a day for each member."""

    def __post_init__(self) -> None:
        if self.kit is _USUAL_KIT:
            force_setattr(self, "kit", self.kit.add(RATIONS, 2 * len(self.party) * self.days))
        _check_side("the party", len(self.party))
        if not self.encounters:
            raise Refused("An expedition needs at least one encounter.")
        if not 1 <= self.days <= MOST_DAYS:
            raise Refused(f"An expedition lasts from 1 to {MOST_DAYS} days, not {self.days}.")
        if most(self.fights_a_day, "fights a day") > MOST_FIGHTS_A_DAY:
            raise Refused(f"A day holds at most {MOST_FIGHTS_A_DAY} fights.")

    @property
    def foes(self) -> tuple[Fighter, ...]:
        """One of each kind."""
        return tuple(band.foe for each in self.encounters for band in each.bands)


class Career(Struct, frozen=True):
    """One expedition over and over, until every player has had a character reach a `level`."""

    level: int
    delves: int
    """The most that are played."""
    treasure: str
    """The gold pieces for each fight that is won: a number or dice."""

    def __post_init__(self) -> None:
        dice = parse(self.treasure)
        if dice.unit not in ("", "gp") or dice.chance or dice.low is None or dice.low < 0:
            raise Refused(f"The treasure is 0 or more gold pieces, such as 1d6*200, not {dice}.")


def most(count: str, of: str) -> int:
    """The highest that a count can be."""
    dice = parse(count)
    if dice.low is None or dice.high is None or dice.low < 0 or dice.unit:
        raise Refused(f"{count} cannot be a number of {of}: it must have a top, and be 0 or more.")
    return dice.high


def _check_side(side: str, size: int) -> None:
    if not 1 <= size <= MOST_A_SIDE:
        raise Refused(f"There must be from 1 to {MOST_A_SIDE} creatures in {side}, not {size}.")
