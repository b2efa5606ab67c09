"""Lunch, first aid, cocktails and potions, closing fatal wounds, and buying what they use."""

from typing import ClassVar

from hitdice.dice import Dice
from hitdice.errors import Refused
from hitdice.forms.scalars import read_amount
from hitdice.rulebooks.olog import care
from hitdice.rulebooks.olog.body import Body, Orc
from hitdice.rulebooks.olog.care import Care
from hitdice.rulebooks.olog.dying import staunched
from hitdice.rulebooks.olog.healers import ally, skill, spend_round
from hitdice.rulebooks.olog.moves import risk_nausea
from hitdice.rulebooks.olog.settings import COCKTAILS, book, knows
from hitdice.rulebooks.olog.strain import missing
from hitdice.rules.adventure.checks import tally
from hitdice.rules.adventure.resting import rest
from hitdice.rules.core import (
    MINUTE,
    SUPPLIES,
    Creature,
    Edge,
    Group,
    Roll,
    Task,
    World,
    action,
    begin,
    living,
    ready,
    span,
)
from hitdice.rules.fight import at_table
from hitdice.rules.fight.lineup import Lineup

GRAZED = "damage Wick 2"
DYING = ("set Wick hp -1", "set Wick fatal-wounds 2")


def _hurt(orc: Orc) -> bool:
    return not orc.out and missing(orc) > 0


def _hungry(each: Creature) -> int:
    wanted = isinstance(each.health, Body) and not each.out and each.health.lunch != "taken"
    return (4 if _hurt(each) else 1) if wanted else 0


@action(example=(GRAZED, "lunch party --wait"), each=True, card=_hungry)
def lunch(dice: Dice, world: World, creatures: Group) -> World:
    """Stop for an hour and eat a ration: heal a little and refresh a virtue, once a day."""
    return rest(dice, world, creatures, short=True)


class FirstAid(Task, frozen=True, kw_only=True):
    doing: ClassVar[str] = "bandaging"
    edge: Edge

    def __str__(self) -> str:
        whom = "themselves" if self.actor == self.patient else self.patient
        return f"{self.actor} is giving {whom} first aid"

    def hindrance(self, world: World) -> str:
        patient = world[self.patient]
        if not isinstance(patient.health, Body):
            return f"{patient} no longer uses olog."
        return super().hindrance(world) or (
            f"{patient} is not hurt." if not missing(patient) else ""
        )

    def ends(self, dice: Dice, world: World) -> World:
        done = dice.call(care.first_aid, Care.of(world[self.patient], world[self.actor]), self.edge)
        world = world.put(*done.both)
        holders = done.giver, done.patient
        return world.use(
            SUPPLIES, min(done.supplies_used, world.stock(SUPPLIES, *holders)), *holders
        )


def _first_aider(world: World, patient: Orc) -> Creature:
    patch_up = book(patient).medic.patch_up

    def rank(each: Creature) -> int:
        return -1 if each.name == patient.name and not knows(each, patch_up) else skill(each)

    return ally(world, patient, rank, or_self=True)


def _set_aside(world: World, healer: Creature, patient: Creature) -> None:
    """Refuse unless there is a unit of supplies besides those on other people's wounds."""
    for task in world.all(FirstAid):
        holders = world[task.actor], world[task.patient]
        world = world.use(SUPPLIES, min(1, world.stock(SUPPLIES, *holders)), *holders)
    world.use(SUPPLIES, 1, healer, patient)


def _first_aid_barred(patient: Orc) -> str:
    if patient.health.first_aid is not None:
        return ""
    if patient.health.battle == "hurt":
        return f"First aid comes after the battle, and {patient} is still in it."
    within = span(book(patient).first_aid.within_minutes * MINUTE)
    return (
        f"First aid is given once, within {within} of the battle or the injury, "
        f"and {patient} has had it or missed it."
    )


@action(
    example=(GRAZED, "first-aid Wick --by Mira --wait"),
    card=lambda each: 7 if _hurt(each) and not _first_aid_barred(each) else 0,
)
def first_aid(
    dice: Dice, world: World, patient: Creature[Body], edge: Edge, *, by: Creature | None = None
) -> World:
    """Spend ten minutes on fresh wounds. It heals and strains, and may use up the supplies.

    by: Who gives it, the patient included; without this, the best one who is free.
    """
    living(patient)
    if not missing(patient):
        raise Refused(f"{patient} is not hurt.")
    world.forbid(_first_aid_barred(patient))
    healer = by or _first_aider(world, patient)
    _set_aside(world, healer, patient)
    time = book(patient).first_aid.minutes * MINUTE
    return begin(
        dice, world, FirstAid(actor=healer.name, patient=patient.name, edge=edge, left=time)
    )


def _giver(world: World, patient: Orc, named: Creature | None) -> Care:
    living(patient)
    giver = named or (ally(world, patient) if patient.unable else patient)
    ready(world, giver)
    return Care.of(patient, giver)


@action(
    example=("give Wick cocktails 1", GRAZED, "cocktail Wick"), card=lambda e: 3 if _hurt(e) else 0
)
def cocktail(
    dice: Dice, world: World, patient: Creature[Body], edge: Edge, *, by: Creature | None = None
) -> World:
    """Drink a herbal cocktail. Any but the day's first calls for a Save against nausea.

    In a fight it takes the giver's turn. A modifier, advantage or disadvantage applies to the Save.

    by: Who gives it; without this, the patient, or an ally if they are down.
    """
    given = _giver(world, patient, by)
    if any(each.keeps_up(given.giver.name) for each in world.all(Lineup)):
        world = spend_round(world, given.giver, "opening a cocktail")
    world = world.use(COCKTAILS, 1, given.giver, patient)
    given = dice.call(care.drink, Care.of(world[patient.name], world[given.giver.name]))
    world = world.put(*given.both)
    drinker = at_table.placed(world, given.patient)
    return at_table.put_back(world, risk_nausea(dice, patient, drinker, edge), drinker)


@action(
    example=(GRAZED, "administer Wick 1d6+2 --by Mira"), card=lambda each: 2 if _hurt(each) else 0
)
def administer(
    dice: Dice,
    world: World,
    patient: Creature[Body],
    amount: Roll,
    edge: Edge,
    *,
    by: Creature | None = None,
) -> tuple[Creature, ...]:
    """Give a potion or other healing in person, so that Resourcefulness may reroll a die of it.

    amount: What it heals before strain, such as 1d6+2.
    by: Who gives it; without this, the patient, or an ally if they are down.
    """
    read_amount("healing", amount)
    return care.dosed(dice, _giver(world, patient, by), amount, "healing", edge).both


@action(
    example=(*DYING, "staunch Wick --by Mira"),
    card=lambda each: 9 * (each.alive and each.health.fatal_wounds > 0),
)
def staunch(
    dice: Dice, world: World, patient: Creature[Body], edge: Edge, *, by: Creature | None = None
) -> tuple[World, str]:
    """Spend the round on a Check to clear one of an ally's fatal wounds.

    by: The ally; without this, someone who is free.
    """
    living(patient)
    if not patient.health.fatal_wounds:
        raise Refused(f"{patient} has no fatal wounds.")
    helper = by or ally(world, patient)
    if helper.name == patient.name:
        raise Refused("Only an ally's Check clears a fatal wound.")
    world = spend_round(world, helper, f"staunching {patient}'s wounds")
    after, helper = staunched(dice, patient, helper, edge)
    return world.put(after, helper), tally([after != patient])
