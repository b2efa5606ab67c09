"""What the GM decides about wounds and infection, and what becomes of the fallen."""

from typing import Annotated

from hitdice.dice import Dice
from hitdice.errors import Refused
from hitdice.names import look_up
from hitdice.rulebooks.ostravia import care, wounding
from hitdice.rulebooks.ostravia.care_actions import FELLED, WOUNDED
from hitdice.rulebooks.ostravia.infection import exposed
from hitdice.rulebooks.ostravia.pools import Mortal, Pools, Wound, numbers
from hitdice.rulebooks.ostravia.system import Ostravia
from hitdice.rules.core import (
    Among,
    Blow,
    Creature,
    Edge,
    Kind,
    World,
    action,
    die,
    living,
    ready,
    weapon_named,
)
from hitdice.rules.fight.attacks import WeaponName, weapons

WoundName = Annotated[str, Among(lambda rules: rules[Ostravia].wound_names())]


@action(
    example=(FELLED, "wound Brakka broken arm"),
    card=lambda each: 2 if not each.out and not each.health.lethal else 0,
)
def wound(
    dice: Dice,
    world: World,
    victim: Creature[Pools],
    result: WoundName = "",
    *,
    weapon: WeaponName = "",
    kind: Kind | None = None,
    shoddy: bool = False,
) -> Creature:
    """Wound someone whose lethal pool is empty, with a result that you pick or roll.

    result: A result such as debris, or a table to roll on; without this, the weapon's table.
    weapon: What deals it: a weapon's name, or dice such as "maul 1d12".
    kind: The table to start on, if not the weapon's. With neither, it is crushing.
    shoddy: The weapon is badly made.
    """
    if living(victim).health.lethal:
        world.forbid(f"Only a hit on an empty lethal pool wounds, and {victim}'s is not empty.")
    names = {each: each for each in numbers(victim).wound_names()}
    result = result and look_up("wound", result, names)
    blow = Blow("1", kind=kind or "crushing", shoddy=shoddy)
    for arm in weapons(victim, weapon)[:1] if weapon else ():
        name, row = weapon_named(victim.rules, arm.name)
        kind, shoddy = kind or arm.kind or row.kind, shoddy or arm.shoddy
        blow = Blow(arm.damage or row.damage, weapon=name, kind=kind, shoddy=shoddy, attack=True)
    victim = wounding.wounded(dice, victim, blow, result)
    if not victim.alive:
        dice.say(f"{victim} is dead.", victim, public=True)
    return victim


def _treated(creature: Mortal) -> dict[str, Wound]:
    return {each.name: each for each in creature.health.wounds if each.lingers}


@action(
    example=(*WOUNDED, "dress Brakka --modifier 5 --wait", "reopen Brakka"),
    card=lambda each: each.alive and bool(_treated(each)),
)
def reopen(dice: Dice, victim: Creature[Pools], name: WoundName = "") -> Creature:
    """Reopen a treated wound. Until it is treated afresh, a new wound kills.

    name: Which wound; without this, the latest.
    """
    treated = _treated(living(victim))
    if not treated:
        raise Refused(f"{victim} has no treated wound to reopen.")
    old = next(each for each in reversed(victim.health.wounds) if each.lingers)
    if name:
        old = look_up(f"treated wound on {victim} called", name, treated)
    dice.say(f"{victim}'s wound ({old.name}) reopens, and must be treated again.", victim)
    return care.exchanged(victim, old, Wound(old.name))


@action(
    example=(FELLED, "infection Brakka --modifier -2"),
    card=lambda each: 2 if not each.out and each.health.infection_roll_in else 0,
)
def infection(dice: Dice, world: World, victim: Creature[Pools], edge: Edge) -> Creature:
    """Make someone's secret roll for infection now, as when filth or care should count.

    Left alone, it is made when the fight ends or, outside one, a turn after the last blow.
    """
    if not living(victim).health.infection_roll_in:
        world.forbid(f"Infection is rolled once for being incapacitated; {victim} owes no roll.")
    return exposed(dice, victim, edge)


def _fallen(creature: Mortal) -> bool:
    return creature.alive and not creature.standing


@action(example=(FELLED, "finish-off Brakka --by Orc"), card=lambda each: 2 if _fallen(each) else 0)
def finish_off(
    dice: Dice, world: World, victim: Creature[Pools], *, by: Creature | None = None
) -> Creature:
    """Kill someone who is incapacitated or unconscious, with no roll.

    by: Who does it.
    """
    if not _fallen(living(victim)):
        world.forbid(f"Only the fallen can be finished off, and {victim} is standing.")
    if by:
        ready(world, by)
        dice.say(f"{by} strikes {victim} where they lie.", by, victim, public=True)
    return die(dice, victim, "is finished off")


@action(
    example=("damage Orc 9", "spare Orc"),
    card=lambda each: (2 if each.out else 1) if _fallen(each) else 0,
)
def spare(dice: Dice, victim: Creature[Pools]) -> Creature:
    """Show mercy to one of the fallen.

    A foe who is spared joins the others, and then bleeds, wakes and mends like anyone else.
    """
    if not _fallen(living(victim)):
        raise Refused(f"{victim} has not fallen.")
    dice.say(f"{victim} is spared.", victim, public=True)
    if victim.health.bleeding:
        dice.say(f"{victim} is bleeding, and still needs First Aid.", victim)
    return victim.with_sheet(side="others") if victim.out else victim
