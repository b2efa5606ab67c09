"""What can be done at the table for the bleeding and the wounded."""

from collections.abc import Callable
from typing import ClassVar, Literal

from hitdice.dice import Dice
from hitdice.errors import Refused
from hitdice.rulebooks.ostravia import care
from hitdice.rulebooks.ostravia.pools import STYPTIC, Mortal, Pools, numbers, turns
from hitdice.rules.core import (
    BANDAGES,
    Creature,
    Edge,
    Item,
    Pack,
    Task,
    World,
    action,
    begin,
    free_hands,
    living,
)

FELLED = "damage Brakka 9"
WOUNDED = (FELLED, "wound Brakka gash")
Using = Literal["both", "bandages", "styptic", "nothing"]


def _bleeding(creature: Creature) -> bool:
    pools = creature.health
    return creature.alive and isinstance(pools, Pools) and pools.bleeding is not None


def _untreated(creature: Creature) -> bool:
    pools = creature.health
    return creature.alive and isinstance(pools, Pools) and bool(pools.untreated)


class Binding(Task, frozen=True, kw_only=True):
    doing: ClassVar[str] = care.BINDING
    edge: Edge

    def hindrance(self, world: World) -> str:
        needed = _bleeding(world[self.patient])
        return super().hindrance(world) or ("" if needed else f"{self.patient} is not bleeding.")

    def settle(self, dice: Dice, world: World) -> World:
        # Time has run out for the patient, and the work has not ended with it.
        if self.left and self.patient in world and _bleeding(world[self.patient]):
            world = world.put(care.bled(dice, world[self.patient], 0))
        return super().settle(dice, world)

    def ends(self, dice: Dice, world: World) -> World:
        return world.put(care.first_aid(dice, world[self.patient], world[self.actor], self.edge))


class Dressing(Task, frozen=True, kw_only=True):
    doing: ClassVar[str] = "treating"
    edge: Edge

    def hindrance(self, world: World) -> str:
        needless = (
            f"{self.patient} has no untreated wound." if not _untreated(world[self.patient]) else ""
        )
        return super().hindrance(world) or needless

    def ends(self, dice: Dice, world: World) -> World:
        return world.put(care.treatment(dice, world[self.patient], world[self.actor], self.edge))


def _healer(
    world: World, patient: Mortal, named: Creature | None, skill: Callable[[Creature], int]
) -> Creature:
    """Whoever is named, or else the free hand who is likeliest to succeed."""
    living(patient)
    if patient.out:
        raise Refused(f"{patient} is out; `spare` them first.")
    if named:
        return named
    free = free_hands(world, patient)
    if patient.sheet.side == "others":
        free += [each for member in world.party[:1] for each in free_hands(world, member)]
    if not free:
        raise Refused(f"Nobody on {patient}'s side is free to help; name someone with --by.")
    return max(free, key=skill)


@action(
    example=(FELLED, "give party bandages 3", "bind Brakka --wait"),
    card=lambda each: 9 if _bleeding(each) and not each.out else 0,
)
def bind(
    dice: Dice,
    world: World,
    patient: Creature[Pools],
    edge: Edge,
    *,
    by: Creature | None = None,
    using: Using | None = None,
) -> World:
    """Spend a turn on First Aid to stop someone bleeding. It may be tried again.

    Anyone can try, the patient too. Each try uses up the bandages and styptic that help it.

    by: Who tries; without this, the best one who is free.
    using: What to use; without this, whichever of the two is to hand.
    """
    healer = _healer(world, patient, by, lambda each: care.skill(patient, each))
    items = (BANDAGES, STYPTIC)
    if using:
        kit = [item for item in items if using in ("both", item)]
    else:
        kit = [item for item in items if world.stock(item, healer, patient)]
    used = care.to_hand(patient, Pack(tuple(map(Item, kit))))
    time = turns(patient, numbers(patient).first_aid_turns)
    task = Binding(
        actor=healer.name, patient=patient.name, edge=edge.plus(sum(used.values())), left=time
    )
    world = begin(dice, world, task)
    if (patient.health.bleeding or 0) < time:
        dice.say(f"{patient} will not last that long.", patient)
    for item, bonus in used.items():
        world = world.use(item, 1, healer, patient)
        left = world.stock(item, healer, patient)
        dice.say(f"{healer} uses {item} for {bonus:+}; {left} left.", healer)
    return world


@action(
    example=(*WOUNDED, "dress Brakka --wait"),
    card=lambda each: 7 if _untreated(each) and not each.out else 0,
)
def dress(
    dice: Dice, world: World, patient: Creature[Pools], edge: Edge, *, by: Creature | None = None
) -> World:
    """Spend a turn treating a wound, so that it starts to heal and another will not kill.

    This does not stop bleeding: `bind` does.

    by: Who tries; without this, the best one who is free.
    """
    healer = _healer(world, patient, by, lambda each: each.penalty("check"))
    time = turns(patient, numbers(patient).treating_turns)
    return begin(
        dice, world, Dressing(actor=healer.name, patient=patient.name, edge=edge, left=time)
    )
