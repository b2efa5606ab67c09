"""Taking turns in a fight."""

import re
from typing import Annotated

from msgspec import Struct
from msgspec.structs import replace

from hitdice.dice import Dice
from hitdice.errors import Refused
from hitdice.names import fold
from hitdice.rules.core import (
    Among,
    Attack,
    Common,
    Creature,
    Edge,
    Group,
    World,
    action,
    pass_time,
    ready,
)
from hitdice.rules.core.ammunition import lacking
from hitdice.rules.core.world import settle
from hitdice.rules.fight import at_table, sequence
from hitdice.rules.fight.attack_steps import Routine, usable
from hitdice.rules.fight.attacks import WeaponName, carry_out, orders, verdict_of, weapons
from hitdice.rules.fight.circumstances import may_act, side_of
from hitdice.rules.fight.outline import Outline
from hitdice.rules.fight.ranks import attacks_of, in_reach, rank_of
from hitdice.rules.fight.starting import STARTED
from hitdice.rules.fight.state import Fight, begin_round, fight_in
from hitdice.rules.fight.tactics import Targeting


@action(name="next", example=(STARTED, "next"), passes_time=True)
def next_turn(
    dice: Dice, world: World, creatures: Group | None = None, *, round_: bool = False
) -> World:
    """End this turn. When all have had theirs, a round goes by on the clock and the next begins.

    creatures: End these creatures' turns instead, as when they have acted early.
    round: Begin the next round, whoever has yet to act.
    """
    fight = fight_in(world)
    if creatures and round_:
        raise Refused("End some creatures' turns or the whole --round, not both.")
    if creatures:
        return end_turns(dice, world, *(fight.placed(each).name for each in creatures))
    if fight.up and not round_:
        world = end_turns(dice, world, fight.up)
        if not world.first(Fight) or (fight := fight_in(world)).up:
            return world
    until = fight.since + world.rules[Common].round_seconds
    world = world.swap(fight, fight.but(since=until, idle=0))
    world = pass_time(dice, world, until - world.clock)
    return begin_round(dice, world) if world.first(Fight) else world


def end_turns(dice: Dice, world: World, *names: str, call_foes: bool = True) -> World:
    """See to morale, and then move on if whoever is up has had their turn or has fallen."""
    for name in names:
        world = world.swap(fight_in(world), fight_in(world).marked(name, done=True))
    world = settle(dice, world)
    fight = world.first(Fight)
    if fight and fight.up and (fight.up in names or not may_act(world[fight.up])):
        return world.swap(fight, fight.onward(dice, world, call_foes))
    return world


def _round_over(fight: Fight) -> Refused:
    return Refused(f"Round {fight.round} is over; `next` begins round {fight.round + 1}.")


@action(example=(STARTED, "hit Orc"), card=lambda each: 0)
def hit(
    dice: Dice,
    world: World,
    edge: Edge,
    target: Annotated[str, Among(lambda rules: (), creatures=True)] = "",
    *,
    by: Creature | None = None,
    weapon: WeaponName = "",
    unaware: bool = False,
    nonlethal: bool = False,
) -> tuple[World, str]:
    """Whoever is up makes their attacks, and their turn ends.

    target: A name, or enough of it: `3` or `g3` for Goblin 3. Left out, a character keeps to
        their last target or takes the first, and a foe follows the `targets` setting.
    by: Someone else takes their turn for this round now.
    weapon: Make just this attack: one on the sheet, a weapon's name, or dice such as "torch 1d4".
    unaware: The target does not see it coming. The surprised never do.
    nonlethal: Strike to subdue, where the health system knows the difference.
    """
    attacker = whose_turn(world, by)
    ready(world, attacker)
    routine = Routine(_attacks(world, attacker, weapon), edge, unaware, nonlethal)
    reached = in_reach(world, attacker, routine.attacks)
    if target:
        targets = _aimed(world, attacker, target)
        near = tuple(each for each in targets if each in reached or not rank_of(world, each))
        world.forbid(not near and f"{targets[0]} is behind the front rank.")
        targets = near or targets
    else:
        targets = _usual(dice, world, attacker, routine, reached)
    fight = fight_in(world)
    world = world.swap(fight, fight.marked(attacker.name, target=targets[0].name))
    world, hits = carry_out(dice, world, orders(world, attacker, routine, targets))
    return end_turns(dice, world, attacker.name), verdict_of(hits)


def whose_turn(world: World, named: Creature | None) -> Creature:
    """Whoever is named or up, if they have a turn to take."""
    fight = fight_in(world)
    if not named and not fight.up:
        raise _round_over(fight)
    actor = named or world[fight.up]
    place = fight.placed(actor)
    if place.gone:
        raise Refused(f"{actor} has left the fight; they can `join` again.")
    if place.done:
        world.forbid(f"{actor} has had a turn this round.")
    world.forbid(fight.is_surprised(actor) and f"{actor} is surprised this round.")
    return actor


def has_acted(world: World, creature: Creature) -> bool:
    fight = world.first(Fight)
    place = fight and fight.place(creature.name)
    return bool(place and place.done and not place.gone)


def _attacks(world: World, attacker: Creature, weapon: str) -> tuple[Attack, ...]:
    """The named attack, or else those that it can make from where it stands."""
    if not weapon and (attacks := attacks_of(world, attacker)):
        return attacks
    named = weapons(attacker, weapon)
    if not attacks_of(world, attacker.with_sheet(attacks=named)) and not lacking(
        attacker, named[0]
    ):
        fight = fight_in(world)
        where = "at a distance" if fight.round <= fight.distance else "behind the front rank"
        world.forbid(f"{attacker} is {where}, and their {named[0].name} does not reach.")
    return named


def _usual(dice: Dice, world: World, attacker: Creature, routine: Routine, reached: Group) -> Group:
    """Its enemies in reach, with the one that it goes for first."""
    is_foe = side_of(attacker) == "foes"
    # The party cannot aim at what it does not know is there.
    known = [each for each in reached if is_foe or not each.sheet.hidden]
    if not known:
        raise Refused(f"{attacker} sees no enemy; name a target.")
    first = fight_in(world).placed(attacker).target
    if is_foe:
        _, picked = at_table.run(dice, world, sequence.pick_target, attacker, routine)
        first = at_table.position_of(world).sides[picked.side][picked.place].name
    return tuple(sorted(known, key=lambda each: (each.helpless, each.name != first)))


@action(example=(STARTED, "auto"), card=lambda each: 0)
def auto(dice: Dice, world: World, *, by: Creature | None = None) -> World:
    """Whoever is up takes their turn by habit, as the odds assume: flee, give aid, cast or attack.

    by: Someone else takes their turn for this round now.
    """
    actor = whose_turn(world, by)
    if excuse := fight_in(world).excuse(world, actor):
        raise Refused(excuse)
    return end_turns(dice, _by_habit(dice, world, actor, at_table.outline_at(world)), actor.name)


def _by_habit(dice: Dice, world: World, actor: Creature, outline: Outline) -> World:
    after, _ = at_table.run(dice, world, sequence.take_turn, actor, outline=outline)
    if dice.telling and after == world and not attacks_of(world, actor):
        why = "cannot reach anyone" if usable(actor) else "can make no attack"
        dice.say(f"{actor} {why}.", actor, public=False)
    return after


def _aimed(world: World, attacker: Creature, text: str) -> Group:
    """The named targets. An ally is refused, since it may be a slip over whose turn it is."""
    fight = fight_in(world)
    try:
        named = world.group(text)
    except Refused:
        named = tuple(e for e in fight.enemies(world, attacker) if _shortens(text, e.name))
        if not named:
            raise
        if len(named) > 1:
            raise Refused(f"{text!r} could be {' or '.join(map(str, named[:6]))}.") from None
    here = tuple(each for each in named if each in fight.present(world))
    if not here:
        world.forbid(f"{named[0]} is not in the fight; they can `join` it, or use `attack`.")
    if ally := next((each for each in here if side_of(each) == side_of(attacker)), None):
        world.forbid(
            f"That would be {attacker} attacking {ally}, of the same side; "
            "say who attacks with --by, or use `attack`."
        )
    return here or named


def _shortens(text: str, name: str) -> bool:
    """`3`, `g3` and `gob` are all short for Goblin 3."""
    short = re.fullmatch(r"(.*?)-?(\d*)", fold(text), re.S)
    assert short
    start, number = short.groups()
    return fold(name).startswith(start) and (not number or fold(name).endswith(f"-{number}"))


class _FoesTurns(Struct, frozen=True):
    """Foes' turns one after another, as steps on the world, so that like outcomes merge."""

    outline: Outline
    everyone: bool
    only: frozenset[str]

    def due(self, world: World) -> Creature | None:
        fight = world.first(Fight)
        if not fight or not fight.up:
            return None
        if not self.only and side_of(up := world[fight.up]) == "foes":
            return up
        waiting = (
            world[e.name] for e in fight.order if self._may_go(e.name) and not (e.done or e.gone)
        )
        return next(
            (e for e in waiting if side_of(e) == "foes" and not fight.excuse(world, e)), None
        )

    def _may_go(self, name: str) -> bool:
        return name in self.only if self.only else self.everyone

    def done(self, world: World) -> bool:
        return self.due(world) is None

    def step(self, dice: Dice, world: World) -> World:
        foe = self.due(world)
        assert foe
        if not fight_in(world).excuse(world, foe):
            world = _by_habit(dice, world, foe, self.outline)
        return end_turns(dice, world, foe.name, call_foes=False)


@action(example=("fight Orc --rolls 1,2,3,10", "foes"))
def foes(
    dice: Dice,
    world: World,
    edge: Edge,
    *,
    all_: bool = False,
    targets: Targeting | None = None,
    only: Group = (),
) -> World:
    """Play the foes' turns, up to the next character's. Each attacks, or uses a power or spell.

    all: Every foe that has yet to act this round does so now.
    targets: Whom they go for, this once; `setting targets weakest` makes it their habit.
    only: Just these foes, who take their turns now.
    """
    fight = fight_in(world)
    tactics = at_table.tactics_at(world)
    foes_turns = _FoesTurns(
        at_table.outline_at(
            world, edge=edge, tactics=replace(tactics, foes_target=targets or tactics.foes_target)
        ),
        all_,
        frozenset(each.name for each in only),
    )
    if not fight.up:
        raise _round_over(fight)
    if foes_turns.done(world):
        hint = "no foe has a turn left" if all_ else "`foes --all` plays the foes out of turn"
        raise Refused(f"It is {fight.up}'s turn; {hint}.")
    return dice.repeat(foes_turns.step, world, foes_turns.done)
