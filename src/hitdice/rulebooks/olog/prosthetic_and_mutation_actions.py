"""Prosthetics, and the mutations that no knife removes."""

from typing import Literal

from hitdice.dice import Dice
from hitdice.errors import Refused
from hitdice.forms.scalars import read_name
from hitdice.names import one_of
from hitdice.rulebooks.olog.body import Body, Harness, Orc, Stump
from hitdice.rulebooks.olog.settings import book
from hitdice.rulebooks.olog.surgery_actions import MAIMED
from hitdice.rules.adventure.checks import tally
from hitdice.rules.core import Common, Count, Creature, Edge, World, action, living
from hitdice.rules.fight.effects import saving_throw
from hitdice.rules.fight.failed_saves import at_stake

FITTED = (MAIMED, "surgery Wick --hire --amputate --wait", "prosthetic Wick arm")


def _refitted(orc: Orc, old: Stump, new: Stump) -> Orc:
    stumps = list(orc.health.stumps)
    stumps[stumps.index(old)] = new
    return orc.with_health(stumps=tuple(stumps))


def _wants_one(orc: Orc) -> int:
    fitted = {each.prosthetic for each in orc.health.stumps} if orc.alive else set()
    return 5 if "" in fitted else "basic" in fitted


@action(example=FITTED, card=_wants_one)
def prosthetic(
    dice: Dice,
    world: World,
    patient: Creature[Body],
    limb: Literal["arm", "leg"],
    *,
    advanced: bool = False,
    price: Count | None = None,
    holds: Harness = "weapon",
) -> World:
    """Buy and fit a prosthetic. A basic leg slows, and a basic arm makes a clumsy attack.

    advanced: One of the rare kind that has no penalty.
    price: In gp, where the seller asks more than the usual.
    holds: What a basic arm's harness holds.
    """
    living(patient)
    rules, worse = book(patient).surgery, ("", "basic") if advanced else ("",)
    stumps = [e for e in patient.health.stumps if e.part == limb and e.prosthetic in worse]
    if not stumps:
        raise Refused(f"{patient} has no missing {limb} that this would improve on.")
    least = rules.advanced_prosthetic_gp if advanced else rules.basic_prosthetic_gp
    price = least if price is None else price
    world.forbid(price < least and f"That prosthetic costs {least} gp or more.")
    world = world.pay(price * patient.rules[Common].coins["gp"], patient)
    basic = Stump(limb, "basic", holds if limb == "arm" else None)
    new, old = (
        Stump(limb, "advanced") if advanced else basic,
        min(stumps, key=lambda e: e.prosthetic),
    )
    dice.say(f"{patient} pays {price} gp, and has a new {new.prosthetic} {limb}.", patient)
    return world.put(_refitted(world[patient.name], old, new))


def _harnesses(orc: Orc) -> list[Stump]:
    return [each for each in orc.health.stumps if each.holds and orc.alive]


@action(example=(*FITTED, "harness Wick torch"), card=lambda each: 2 if _harnesses(each) else 0)
def harness(dice: Dice, creature: Creature[Body], holds: Harness) -> Creature:
    """Change what a basic prosthetic arm holds. Attacks suffer only while it holds the weapon."""
    arms = _harnesses(creature)
    if not arms:
        raise Refused(f"{creature} has no basic prosthetic arm.")
    old = next((each for each in arms if each.holds != holds), arms[0])
    dice.say(f"{creature}'s harness holds a {holds}.", creature)
    return _refitted(creature, old, Stump(old.part, "basic", holds))


@action(example="mutate Wick horns --save", card=lambda each: not each.out)
def mutate(
    dice: Dice,
    world: World,
    creature: Creature[Body],
    mutation: str,
    edge: Edge,
    *,
    save: bool = False,
) -> tuple[World, str]:
    """Give someone a demonic mutation.

    save: They avoid it with a Save, and a Second Opinion can undo a failure.
    """
    living(creature)
    mutation, passed = read_name(mutation), False
    if save:
        creature, passed = saving_throw(dice, creature, "mutation", edge)
    if passed:
        return world.put(creature), tally([passed])
    dice.say(f"{creature} mutates: {mutation}.", creature)
    changed = creature.with_health(mutations=(*creature.health.mutations, mutation))
    if not save:
        return world.put(changed), ""
    return at_stake(world, creature, changed, "mutation", edge), tally([passed])


@action(
    example=("mutate Wick horns", "unmutate Wick horns --magic"),
    card=lambda each: bool(each.health.mutations),
)
def unmutate(
    dice: Dice, world: World, creature: Creature[Body], mutation: str, *, magic: bool = False
) -> Creature:
    """Remove a demonic mutation.

    magic: It is done by magic, as it normally must be.
    """
    held = list(creature.health.mutations)
    name = one_of(f"mutation of {creature}'s called", mutation, held)
    world.forbid(not magic and "A demonic mutation cannot normally be removed without --magic.")
    held.remove(name)
    dice.say(f"{creature} is rid of a mutation: {name}.", creature)
    return creature.with_health(mutations=tuple(held))
