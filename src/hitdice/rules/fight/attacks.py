"""Attacks and damage at the table."""

from itertools import cycle
from typing import Annotated

from msgspec import Struct
from msgspec.structs import replace

from hitdice.dice import Dice
from hitdice.engine.sequence.steps import Value
from hitdice.engine.sequence.writer import Writer
from hitdice.errors import Refused
from hitdice.forms.scalars import read_amount
from hitdice.names import fold, unknown
from hitdice.rules.core import (
    Among,
    Attack,
    Blow,
    Creature,
    Edge,
    Group,
    Kind,
    Roll,
    Spent,
    TableRules,
    World,
    action,
    due,
    read_attacks,
    ready,
    strike_all,
    weapon_named,
)
from hitdice.rules.core.ammunition import lacking
from hitdice.rules.core.default_rolls import read_tags, tags_of
from hitdice.rules.fight import at_table, sequence
from hitdice.rules.fight.attack_steps import Routine, usable
from hitdice.rules.fight.outline import Outline

WeaponName = Annotated[str, Among(lambda rules: rules[TableRules].weapons)]


def weapons(attacker: Creature, weapon: str = "") -> tuple[Attack, ...]:
    """A round's attacks, or the one that is named: from the sheet, the tables, or with its dice."""
    if not weapon:
        if not attacker.sheet.attacks and not usable(attacker):
            raise Refused(f"{attacker} has no attacks; name a --weapon.")
        return usable(attacker) or attacker.sheet.attacks
    own = [each for each in attacker.sheet.attacks if fold(each.name) == fold(weapon)]
    named = tuple(own[:1]) or read_attacks(weapon)
    table = attacker.rules[TableRules]
    known = [*table.weapons, *table.weapon_names, *map(str, attacker.sheet.attacks)]
    for each in named:
        if not own and not each.damage and fold(each.name) not in map(fold, known):
            hint = unknown("weapon", each.name, known)
            raise Refused(f'{hint} Give any other with its dice: --weapon "{each.name} 1d6".')
    return named


@action(example="attack Brakka Orc", card=lambda each: 0 if each.unable else 4)
def attack(
    dice: Dice,
    world: World,
    attackers: Group,
    targets: Group,
    edge: Edge,
    *,
    weapon: WeaponName = "",
    unaware: bool = False,
    nonlethal: bool = False,
) -> tuple[World, str]:
    """Make a round's attacks.

    Several attackers share out several targets in order. Nobody strikes at someone who has
    fallen during the action.

    weapon: Make just this attack: one on the sheet, a weapon's name, or dice such as "torch 1d4".
    unaware: The target does not see it coming.
    nonlethal: Strike to subdue, where the health system knows the difference.
    """
    able = [each for each in attackers if not each.unable] or attackers
    turns = []
    for one, first in zip(able, cycle(range(len(targets))), strict=False):
        ready(world, one)
        routine = Routine(weapons(one, weapon), edge, unaware, nonlethal)
        turns.append(orders(world, one, routine, targets[first:] + targets[:first]))
    start = world, tuple(turns), 0
    world, _, hits = dice.repeat(_next_attacker, start, lambda state: not state[1])
    return world, verdict_of(hits)


class Orders(Struct, frozen=True):
    """A turn's attacks as the GM gives them. The targets are as they stood then."""

    attacker: Creature
    routine: Routine
    targets: Group


def orders(world: World, attacker: Creature, routine: Routine, targets: Group) -> Orders:
    others = [each for each in targets if each.name != attacker.name]
    if not any(each.alive for each in others):
        raise Refused(f"{others[0]} is dead." if others else f"{attacker} needs someone to attack.")
    if item := lacking(attacker, routine.attacks[0]):
        world.forbid(f"{attacker} is out of {item}.")
    # Those who were standing are the ones meant, unless only the fallen were named.
    meant = [each for each in others if each.standing] or [e for e in others if e.alive]
    return Orders(attacker, replace(routine, status=attacker.status), tuple(meant))


def carry_out(dice: Dice, world: World, given: Orders) -> tuple[World, int]:
    """The world after the attacks, and how many hit. When a target falls they go on to the next."""
    attacker = world[given.attacker.name]
    if attacker.status > given.attacker.status:
        return world, 0
    return at_table.run(dice, world, _attack_named, attacker, given.routine, named=given.targets)


def _attack_named(s: Writer, fight: Outline, attacker: Value, routine: Value) -> Value:
    hits = s.constant(0)
    sequence.attack(s, fight, attacker, routine, hits)
    return hits


_Progress = tuple[World, tuple[Orders, ...], int]
"""The world, the orders that are left, and the hits so far."""


def _next_attacker(dice: Dice, state: _Progress) -> _Progress:
    world, left, hits = state
    world, more = carry_out(dice, world, left[0])
    return world, left[1:], hits + more


def verdict_of(hits: int) -> str:
    return {0: "miss", 1: "hit"}.get(hits, f"{hits} hits")


@action(example="damage Brakka 1d6", each=True, card=lambda each: 0 if each.out else 5)
def damage(
    dice: Dice,
    targets: Group,
    amount: Roll,
    *,
    weapon: WeaponName = "",
    kind: Kind | None = None,
    nonlethal: bool = False,
    shoddy: bool = False,
    of: str = "",
) -> Group:
    """Deal damage, rolled once for all its targets.

    amount: Dice or a number.
    weapon: It is a hit by this weapon, and not a fall or a blast.
    kind: How it wounds, where the health system cares.
    nonlethal: It stuns, where the health system knows the difference.
    shoddy: The weapon is badly made.
    of: What it is, where a power cares: fire, acid, silver or magic.
    """
    read_amount("damage", amount)
    if dead := [each for each in targets if not each.alive and not due(each, Spent())]:
        raise Refused(f"{dead[0]} is already dead.")
    used = read_attacks(weapon)[0] if "+" in weapon else Attack(weapon)
    name, row = weapon_named(targets[0].rules, used.name)
    usual: Kind = row.kind if weapon else "crushing"
    blow = Blow(amount, weapon=name, kind=kind or usual, attack=bool(weapon))
    tags = tags_of(used) + read_tags(of)
    return strike_all(dice, targets, replace(blow, nonlethal=nonlethal, shoddy=shoddy, tags=tags))
