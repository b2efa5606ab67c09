"""Trips, shoves and the like: an attack in which a save decides between damage and the trick."""

from typing import Annotated, ClassVar

from msgspec import field

from hitdice.dice import Dice
from hitdice.errors import Refused
from hitdice.forms.scalars import read_name
from hitdice.names import fold, one_of, unknown
from hitdice.rules.core import (
    Among,
    Condition,
    Creature,
    Data,
    Edge,
    Settings,
    World,
    action,
    dangers,
    ready,
    strike,
    swing,
)
from hitdice.rules.fight.attacks import WeaponName, weapons
from hitdice.rules.fight.effects import saving_throw
from hitdice.rules.fight.failed_saves import Owed, at_stake
from hitdice.rules.fight.state import Fight


class Manoeuvre(Data, frozen=True):
    save: str
    leaves: str = ""
    """The condition that it puts on its target."""


def _manoeuvres() -> dict[str, Manoeuvre]:
    return {
        "trip": Manoeuvre("dex", "prone"),
        "disarm": Manoeuvre("dex", "disarmed"),
        "shove": Manoeuvre("str"),
        "grapple": Manoeuvre("constriction", "grappled"),
    }


class Manoeuvres(Settings, frozen=True):
    name: ClassVar[str] = "manoeuvre"

    manoeuvres: dict[str, Manoeuvre] = field(default_factory=_manoeuvres)
    """Each manoeuvre, with the save that resists it and any condition that it leaves."""


@action(example="manoeuvre Brakka Orc trip", card=lambda each: 0 if each.unable else 2)
def manoeuvre(
    dice: Dice,
    world: World,
    attacker: Creature,
    target: Creature,
    trick: Annotated[str, Among(lambda rules: rules[Manoeuvres].manoeuvres)],
    edge: Edge,
    *,
    save: Annotated[str, Among(dangers)] = "",
    save_modifier: int = 0,
    weapon: WeaponName = "",
    unaware: bool = False,
) -> tuple[World, str]:
    """Trip, disarm, shove or grapple. On a hit the target saves, and takes the damage on a pass.

    What it leaves them, such as prone, is a condition that stays until you `lift` it.

    trick: One of those, or any other with a --save.
    save: What the target saves against, in place of the usual.
    save-modifier: A bonus on that save; negative for a penalty.
    weapon: What it is done with, if not the attacker's first attack.
    unaware: The target does not see it coming.
    """
    listed = attacker.rules[Manoeuvres].manoeuvres
    usual = next((each for name, each in listed.items() if fold(name) == fold(trick)), None)
    if usual is None and not save:
        hint = str(unknown("manoeuvre", trick, listed))
        raise Refused(f"{hint} For any other, name its --save.")
    danger = save or (usual.save if usual else "")
    danger = one_of("save", danger, dangers(target.rules))
    trick = read_name(trick)
    if attacker == target or not target.alive:
        raise Refused(f"{attacker} needs a living opponent to {trick}.")
    ready(world, attacker)
    fight = world.first(Fight)
    unaware = unaware or bool(fight and fight.is_surprised(target))
    attacker, blow = swing(dice, attacker, target, weapons(attacker, weapon)[0], edge, unaware)
    world = world.put(attacker)
    if blow is None:
        return world, "miss"
    target, passed = saving_throw(dice, target, danger, Edge(save_modifier))
    if passed:
        return world.put(dice.call(strike, target, blow)), "damage"
    leaves = usual.leaves if usual else ""
    result = f": {target} is {leaves}" if leaves else ""
    dice.say(f"The {trick} works{result}.", attacker, target, public=True)
    failed = target
    if leaves and all(fold(each.name) != fold(leaves) for each in target.conditions):
        failed = target.but(conditions=(*target.conditions, Condition(leaves)))
    return at_stake(world, target, failed, danger, Edge(save_modifier), Owed(blow)), "works"
