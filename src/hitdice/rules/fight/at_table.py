"""Running part of the sequence on the world: from the world to a position, and back."""

from collections.abc import Callable
from typing import Any

from msgspec.structs import replace

from hitdice.dice import Dice
from hitdice.engine.sequence import single
from hitdice.engine.sequence.steps import Member, Position
from hitdice.rules.core import Common, Creature, Group, Task, Trait, World
from hitdice.rules.fight import sequence
from hitdice.rules.fight.circumstances import (
    SIDES,
    Distant,
    Gone,
    Named,
    Occupied,
    Surprised,
    has,
    plain,
    side_of,
)
from hitdice.rules.fight.failed_saves import FailedSave, FailedSaves
from hitdice.rules.fight.lineup import Lineup
from hitdice.rules.fight.morale import MoraleRecord
from hitdice.rules.fight.outline import Outline
from hitdice.rules.fight.tactics import Tactics


def tactics_at(world: World) -> Tactics:
    fight = world.first(Lineup)
    return replace(Tactics.of(world.rules), width=fight.width if fight else 0)


def outline_at(world: World, **changes: Any) -> Outline:
    # A preview gives the odds of the blow, and not of the rout that may follow it.
    usual = Outline(world.rules, tactics_at(world), morale=world.focus is None)
    return replace(usual, **changes)


def placed(world: World, creature: Creature) -> Creature:
    """A creature with its circumstances, which the world holds apart from it."""
    name, length = creature.name, world.rules[Common].round_seconds
    found: list[Trait] = []
    if (fight := world.first(Lineup)) and (place := fight.place(name)):
        if place.gone:
            found.append(Gone())
        if fight.is_surprised(creature):
            found.append(Surprised(left=length))
        if fight.round <= fight.distance:
            found.append(Distant(left=length * (1 + fight.distance - fight.round)))
    tasks = (each for each in world.all(Task) if name in each.names and each.left)
    found += (Occupied(each.doing, each.actor == name, left=each.left) for each in tasks)
    found.append(FailedSaves(tuple(e for e in world.all(FailedSave) if e.failed.name == name)))
    return creature.but(held=(*creature.held, *found))


def position_of(world: World, others: Group = (), named: Group = ()) -> Position:
    """Everyone in the fight, if there is one, and any `others`. Sides are in marching order."""
    fight = world.first(Lineup)
    places = {each.name: each for each in fight.order} if fight else {}
    names = {*places, *(each.name for each in (*others, *named))}
    targets = {each.name: Named(at, each.status) for at, each in enumerate(named)}
    sides: tuple[list[Creature], ...] = ([], [])
    members: dict[str, Member] = {}
    for each in (e for e in world.creatures if e.name in names):
        place = places.get(each.name)
        side = SIDES.index(place.side if place and place.gone else side_of(each))
        members[each.name], creature = Member(side, len(sides[side])), placed(world, each)
        sides[side].append(
            creature.with_trait(targets[each.name]) if each.name in targets else creature
        )
    if not fight:
        return Position(tuple(map(tuple, sides)), (MoraleRecord(),) * 2)
    waiting = sorted((e.name for e in fight.order if not e.done), key=lambda e: e != fight.up)
    return Position(
        tuple(map(tuple, sides)),
        (fight.party, fight.foes),
        tuple(members[each.name] for each in fight.order),
        tuple(members[name] for name in waiting),
    )


def run(
    dice: Dice,
    world: World,
    write: Callable[..., Any],
    *inputs: Any,
    outline: Outline | None = None,
    others: Group = (),
    named: Group = (),
) -> tuple[World, Any]:
    """The world after a part of the sequence, and what that returns.

    A creature among the inputs stands for its place. `named` are the targets that the GM names.
    """
    actors = tuple(each for each in inputs if isinstance(each, Creature))
    before = position_of(world, (*others, *actors), named)
    members = {
        each.name: Member(side, place)
        for side in (0, 1)
        for place, each in enumerate(before.sides[side])
    }
    values = (members[each.name] if isinstance(each, Creature) else each for each in inputs)
    program = sequence.program(write, outline or outline_at(world), len(inputs))
    played = single.run(dice, program, before, *values)
    for old_side, new_side in zip(before.sides, played.position.sides, strict=True):
        for old, new in zip(old_side, new_side, strict=True):
            if new != old:
                world = put_back(world, new, old)
    if fight := world.first(Lineup):
        world = world.swap(fight, _updated(fight, played, members))
    return world, played.result


def put_back(world: World, new: Creature, old: Creature) -> World:
    """The world with a creature that was `placed` as `old`, and has since changed."""
    creature, fight = plain(new), world.first(Lineup)
    if has(new, Gone) and not has(old, Gone):
        if fight:
            world = world.swap(fight, fight.marked(new.name, gone=True, done=True))
        if side_of(new) == "foes":
            creature = creature.with_sheet(side="others")  # A foe that has left is no foe.
    elif fight and has(new, Surprised) and side_of(new) not in fight.surprised:
        world = world.swap(fight, fight.but(surprised=(*fight.surprised, side_of(new))))
    was, now = (each.trait(FailedSaves) or FailedSaves() for each in (old, new))
    if was != now:
        kept = (each for each in world.ongoing if each not in was.records)
        world = world.but(ongoing=(*kept, *now.records))
    return world.put(creature)


def _updated(fight: Lineup, played: single.Played, members: dict[str, Member]) -> Lineup:
    party, foes = played.position.records
    if not (scores := dict(played.scores)):
        return fight.but(party=party, foes=foes)
    places = {members[each.name]: each for each in fight.order}
    order = (replace(places[each], initiative=scores[each]) for each in played.position.order)
    return fight.but(party=party, foes=foes, order=tuple(order))
