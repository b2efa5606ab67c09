"""Taking turns in a fight."""

import re
from typing import Annotated

from msgspec import Struct

from hitdice.dice import Dice
from hitdice.errors import Refused
from hitdice.names import fold
from hitdice.rules.core import Among, Common, Creature, Edge, Group, World, action, pass_time
from hitdice.rules.core.world import settle
from hitdice.rules.fight.attacks import WeaponName, any_of, make_attacks
from hitdice.rules.fight.decisions import Targeting, appeal
from hitdice.rules.fight.starting import STARTED
from hitdice.rules.fight.state import Fight, FightRules, fight_in, side_of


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
        return _end_turns(dice, world, *(fight.placed(each).name for each in creatures))
    if fight.up and not round_:
        world = _end_turns(dice, world, fight.up)
        if not world.first(Fight) or (fight := fight_in(world)).up:
            return world
    until = fight.since + world.rules[Common].round_seconds
    world = world.swap(fight, fight.but(since=until, idle=0))
    world = pass_time(dice, world, until - world.clock)
    going = world.first(Fight)
    return world.swap(going, going.afresh(dice, world)) if going else world


def _end_turns(dice: Dice, world: World, *names: str, call_foes: bool = True) -> World:
    """See to morale, and then move on if whoever is up has had their turn or has fallen."""
    for name in names:
        world = world.swap(fight_in(world), fight_in(world).marked(name, done=True))
    world = settle(dice, world)
    fight = world.first(Fight)
    if fight and fight.up and (fight.up in names or not world[fight.up].standing):
        return world.swap(fight, fight.onward(dice, world, call_foes))
    return world


def _round_over(fight: Fight) -> Refused:
    return Refused(f"Round {fight.round} is over; `next` begins round {fight.round + 1}.")


def targets_in_order(dice: Dice, world: World, attacker: Creature, targeting: Targeting) -> Group:
    """Its enemies, in the order in which it goes for them."""
    enemies = fight_in(world).enemies(world, attacker)
    # The party cannot aim at what it does not know is there.
    known = {e.name for e in enemies if side_of(attacker) == "foes" or not e.sheet.hidden}
    listed = [each for each in world.creatures if each.name in known]
    ranked = sorted(listed, key=lambda each: appeal(each, targeting))
    if targeting == "random" and len(ranked) > 1:
        ranked.insert(0, ranked.pop(ranked.index(any_of(dice, attacker, ranked))))
    return tuple(ranked)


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
    fight = fight_in(world)
    if not by and not fight.up:
        raise _round_over(fight)
    attacker = by or world[fight.up]
    place = fight.placed(attacker)
    if place.gone:
        raise Refused(f"{attacker} has left the fight; they can `join` again.")
    if place.done:
        world.forbid(f"{attacker} has had a turn this round; `attack` works at any time.")
    world.forbid(fight.is_surprised(attacker) and f"{attacker} is surprised this round.")
    targets = (
        _aimed(world, attacker, target) if target else _usual(dice, world, attacker, place.target)
    )
    if not targets:
        raise Refused(f"{attacker} sees no enemy; name a target.")
    world = world.swap(fight, fight.marked(attacker.name, target=targets[0].name))
    unaware = unaware or fight.is_surprised(targets[0])
    habit = (
        world.rules[FightRules].targets if side_of(attacker) == "foes" and not target else "first"
    )
    world, verdict = make_attacks(
        dice, world, (attacker,), targets, edge, weapon, unaware, nonlethal, habit == "random"
    )
    return _end_turns(dice, world, attacker.name), verdict


def _usual(dice: Dice, world: World, attacker: Creature, last: str) -> Group:
    if side_of(attacker) == "foes":
        return targets_in_order(dice, world, attacker, world.rules[FightRules].targets)
    return tuple(
        sorted(targets_in_order(dice, world, attacker, "first"), key=lambda e: e.name != last)
    )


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

    targeting: Targeting
    edge: Edge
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
        fight, foe = fight_in(world), self.due(world)
        assert foe
        if foe.sheet.attacks and not fight.excuse(world, foe):
            targets = targets_in_order(dice, world, foe, self.targeting)
            unaware = fight.is_surprised(targets[0])
            at_random = self.targeting == "random"
            world, _ = make_attacks(
                dice, world, (foe,), targets, self.edge, unaware=unaware, at_random=at_random
            )
        elif not foe.sheet.attacks and not foe.out:
            dice.say(f"{foe} has no attacks.", foe, public=False)
        return _end_turns(dice, world, foe.name, call_foes=False)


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
    """Play the foes' turns, up to the next character's. Each makes its attacks.

    all: Every foe that has yet to act this round does so now.
    targets: Whom they go for, this once; `setting targets weakest` makes it their habit.
    only: Just these foes, who take their turns now.
    """
    fight = fight_in(world)
    foes_turns = _FoesTurns(
        targets or world.rules[FightRules].targets,
        edge,
        all_,
        frozenset(each.name for each in only),
    )
    if not fight.up:
        raise _round_over(fight)
    if foes_turns.done(world):
        hint = "no foe has a turn left" if all_ else "`foes --all` plays the foes out of turn"
        raise Refused(f"It is {fight.up}'s turn; {hint}.")
    return dice.repeat(foes_turns.step, world, foes_turns.done)
