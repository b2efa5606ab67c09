"""The dungeon turn. Once the party is in a dungeon, each turn counts, however it is spent."""

from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import replace

from hitdice.dice import Dice
from hitdice.errors import Refused
from hitdice.rulebooks.dungeon.light import fuel_of, lights
from hitdice.rulebooks.dungeon.places import current_site, entering, settings_at
from hitdice.rulebooks.dungeon.settings import Dungeon
from hitdice.rulebooks.dungeon.wandering import Wanderers, wander
from hitdice.rules.adventure.experience import survivors
from hitdice.rules.adventure.journeys import DayCounted, day_away, with_day_counted
from hitdice.rules.adventure.resting import Resting
from hitdice.rules.adventure.spoils import HOME, LOOT
from hitdice.rules.core import (
    Attack,
    Blow,
    Common,
    Creature,
    Gauge,
    Mark,
    Panel,
    Shortcut,
    Trait,
    World,
    action,
    counted,
    date,
    pass_time,
    task_of,
)
from hitdice.rules.core.trait import Modified
from hitdice.rules.core.wording import Bookkeeping, signed
from hitdice.rules.core.world import Underground
from hitdice.rules.fight.lineup import Lineup

MOST_TURNS = 144


class Weary(Trait, frozen=True):
    """It has gone too long without a rest."""

    def describe(self, creature: Creature) -> Mark:
        return Mark("weary")

    def modifier(self, creature: Creature, on: Modified) -> int:
        return creature.rules[Dungeon].weary if on == "attack" else 0

    def blow(self, creature: Creature, attack: Attack, blow: Blow) -> Blow:
        less = 0 if blow.damage == "0" else creature.rules[Dungeon].weary
        return blow.but(bonus=blow.bonus + less)

    def slept(self, dice: Dice, creature: Creature) -> Creature:
        return creature.without(self)


class Delve(Underground, frozen=True, kw_only=True):
    """It `ends` with each turn, and starts again."""

    turns: int = 0
    unrested: int = 0
    is_resting: bool = False

    def interval(self, world: World) -> int:
        return world.rules[Common].turn_seconds

    def ends(self, dice: Dice, world: World) -> World:
        living = [each for each in world.party if each.alive]
        is_rest = self.is_resting or all(
            isinstance(task_of(world, e.name), Resting) for e in living
        )
        unrested = 0 if is_rest else self.unrested + 1
        after = Delve(turns=self.turns + 1, unrested=unrested, left=self.interval(world))
        world, own = _tired(dice, world.with_(after), unrested), settings_at(world)
        if not world.first(DayCounted):
            world = with_day_counted(day_away(dice, world))
        is_due = after.turns % own.every == 0
        if is_due and dice.check(own.wandering, why="wandering monsters", secret=True):
            return wander(dice, world)
        return world

    def leave(self, dice: Dice, world: World) -> World:
        dice.say(f"The party comes out after {counted(self.turns, 'turn')}.", public=True)
        for each in world.all(Wanderers):
            world = world.without(each)
        return _refreshed(world.without(self))

    def describe(self, world: World) -> Mark | None:
        return None if lights(world) else Mark("no light", urgent=True, is_vital=True)

    def panel(self, world: World) -> Panel | None:
        if world.first(Lineup):
            return None
        site, most = current_site(world), settings_at(world).rest_after
        gauges = (Gauge("since a rest", min(most, self.unrested), most, "slots"),) if most else ()
        turns = [
            Shortcut("Explore", "explore", True),
            Shortcut("Rest a turn", "explore --rest", True),
        ]
        if most and self.unrested >= most - 1:
            turns.reverse()
        living = [each for each in world.party if each.alive]
        kinds = (each for each in world.rules[Dungeon].lights if fuel_of(world, each, *living))
        lit = (Shortcut(f"Light a {each}", f"light {each}", True) for each in kinds)
        title = f"{site.name if site else 'The dungeon'}, turn {self.turns + 1}"
        return Panel(title, gauges, shortcuts=(*turns, *lit, LOOT, HOME), urgency=5)


def _refreshed(world: World) -> World:
    return world.put(*(each.without(Weary()) for each in world.creatures if each.trait(Weary)))


def _tired(dice: Dice, world: World, unrested: int) -> World:
    own = settings_at(world)
    if not own.rest_after or unrested < own.rest_after:
        if any(each.trait(Weary) for each in world.party):
            dice.say(Bookkeeping("The party is rested."), public=True)
        elif unrested and unrested == own.rest_after - 1:
            dice.say(Bookkeeping("One more turn without a rest will tire the party."), public=True)
        return _refreshed(world)
    if unrested == own.rest_after:
        told = f"The party is weary: {signed(own.weary)} to hit and damage until it rests a turn."
        dice.say(Bookkeeping(told), public=True)
    fresh = (each for each in world.party if each.alive and not each.trait(Weary))
    return world.put(*(each.with_trait(Weary()) for each in fresh))


class _Exploring(Struct, frozen=True):
    world: World
    turns_left: int
    is_rest: bool


def _turn(dice: Dice, now: _Exploring) -> _Exploring:
    delve = now.world.first(Delve)
    assert delve and delve.left
    before = now.world.swap(delve, replace(delve, is_resting=now.is_rest))
    after = pass_time(dice, before, delve.left)
    is_quiet = not after.first(Wanderers) and _notable(after) == _notable(before)
    return _Exploring(after, now.turns_left - 1 if is_quiet else 0, now.is_rest)


def _notable(world: World) -> object:
    """Whatever the GM would want to stop for, if it changed. A countdown that runs on does not."""
    timed = (each for each in world.ongoing if each.left and not isinstance(each, Delve))
    return (
        {replace(each, left=None) for each in timed if each.describe(world)},
        [
            (
                each.status,
                bool(each.trait(Weary)),
                {held.name for held in each.conditions},
                {mark.text for mark in each.summary.marks if mark.urgent},
            )
            for each in world.party
        ],
    )


@action(example="explore 3", passes_time=True)
def explore(
    dice: Dice,
    world: World,
    turns: Annotated[int, Meta(ge=1, le=MOST_TURNS)] = 1,
    *,
    rest: bool = False,
    in_: str = "",
) -> tuple[World, str]:
    """Pass turns in a dungeon, and stop at the first thing that needs you.

    Light burns, wandering monsters are checked for in secret, and the party tires. From now until
    `home`, `journey`, `downtime` or `leave`, that goes on however time passes. A turn that a fight
    or a task has begun is finished.

    rest: The party rests.
    in: The `place` that it enters. Left out, the one that it was last in.
    """
    for each in survivors(world):
        world.forbid(world.keeps_up(each.name))
    was_at = world.first(Delve) and current_site(world)
    if in_ or current_site(world):
        world = entering(world, in_ or getattr(current_site(world), "name", ""))
    site = current_site(world)
    if not world.first(Delve) or (site and (not was_at or site.name != was_at.name)):
        dice.say(f"The party enters {site.name if site else 'the dungeon'}.", public=True)
    if not world.first(Delve):
        world = world.with_(Delve(left=world.rules[Common].turn_seconds))
    if not lights(world):
        dice.say(Bookkeeping("The party has no light."), public=True)
    after = dice.repeat(_turn, _Exploring(world, turns, rest), lambda now: not now.turns_left).world
    passed = -((world.clock - after.clock) // world.rules[Common].turn_seconds)
    done = f"After {counted(passed, 'turn')}{' of rest' if rest else ''} it is {date(after.clock)}."
    dice.say(Bookkeeping(done), public=True)
    return after, "a wandering monster" if after.first(Wanderers) else "no wandering monster"


@action(example=("explore", "leave"), rare=lambda world: not world.first(Delve))
def leave(dice: Dice, world: World) -> World:
    """Come out of the dungeon, with the treasure and XP left to settle at `home`."""
    if not (delve := world.first(Delve)):
        raise Refused("The party is in no dungeon; `explore` enters one.")
    return delve.leave(dice, world)
