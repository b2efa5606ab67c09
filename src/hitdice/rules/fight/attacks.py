"""Attacks and damage at the table."""

from collections.abc import Sequence
from itertools import cycle
from typing import Annotated

from msgspec import Struct
from msgspec.structs import replace

from hitdice.dice import Dice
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
    TableRules,
    World,
    action,
    read_attacks,
    ready,
    strike,
    strike_all,
    swing,
    weapon_named,
)

WeaponName = Annotated[str, Among(lambda rules: rules[TableRules].weapons)]


def weapons(attacker: Creature, weapon: str = "") -> tuple[Attack, ...]:
    """A round's attacks, or the one that is named: from the sheet, the tables, or with its dice."""
    if not weapon:
        if not attacker.sheet.attacks:
            raise Refused(f"{attacker} has no attacks; name a --weapon.")
        return attacker.sheet.attacks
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
    return make_attacks(dice, world, attackers, targets, edge, weapon, unaware, nonlethal)


def make_attacks(
    dice: Dice,
    world: World,
    attackers: Group,
    targets: Group,
    edge: Edge,
    weapon: str = "",
    unaware: bool = False,
    nonlethal: bool = False,
    at_random: bool = False,
) -> tuple[World, str]:
    """When a target falls, attacks go on to the next in order, or to any if `at_random`."""
    able = [each for each in attackers if not each.unable] or attackers
    attacks = []
    for one, first in zip(able, cycle(range(len(targets))), strict=False):
        ready(world, one)
        others = [each for each in targets[first:] + targets[:first] if each.name != one.name]
        if not any(each.alive for each in others):
            raise Refused(f"{others[0]} is dead." if others else f"{one} needs someone to attack.")
        # Those who were standing are the ones meant, unless only the fallen were named.
        meant = [each for each in others if each.standing] or [e for e in others if e.alive]
        attacks += [_PlannedAttack(one, arm, tuple(meant)) for arm in weapons(one, weapon)]
    sequence = _AttackSequence(tuple(attacks), edge, unaware, nonlethal, at_random)
    world, _, hits, _ = dice.repeat(sequence.step, (world, 0, 0, targets[0].name), sequence.done)
    return world, {0: "miss", 1: "hit"}.get(hits, f"{hits} hits")


_Progress = tuple[World, int, int, str]
"""The world, the attacks made, the hits, and who was last aimed at."""


def any_of(dice: Dice, attacker: Creature, targets: Sequence[Creature]) -> Creature:
    if len(targets) == 1:
        return targets[0]
    return targets[dice.roll(f"1d{len(targets)}", why=f"whom {attacker} attacks", secret=True) - 1]


class _PlannedAttack(Struct, frozen=True):
    attacker: Creature
    weapon: Attack
    targets: Group


class _AttackSequence(Struct, frozen=True, cache_hash=True):
    """Attacks one after another, as steps, so that like outcomes merge."""

    attacks: tuple[_PlannedAttack, ...]
    edge: Edge
    unaware: bool
    nonlethal: bool
    at_random: bool

    def done(self, state: _Progress) -> bool:
        return state[1] == len(self.attacks)

    def step(self, dice: Dice, state: _Progress) -> _Progress:
        world, made, hits, aim = state
        planned = self.attacks[made]
        one = world[planned.attacker.name]
        left = [now for e in planned.targets if (now := world[e.name]).status <= e.status]
        if not left or one.status > planned.attacker.status:
            return world, made + 1, hits, aim
        target = left[0]
        if self.at_random:
            target = world[aim] if world[aim] in left else any_of(dice, one, left)
            aim = target.name
        one, blow = swing(dice, one, target, planned.weapon, self.edge, self.unaware)
        if blow:
            target = dice.call(strike, target, replace(blow, nonlethal=self.nonlethal))
        return world.put(one, target), made + 1, hits + bool(blow), aim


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
) -> Group:
    """Deal damage, rolled once for all its targets.

    amount: Dice or a number.
    weapon: It is a hit by this weapon, and not a fall or a blast.
    kind: How it wounds, where the health system cares.
    nonlethal: It stuns, where the health system knows the difference.
    shoddy: The weapon is badly made.
    """
    read_amount("damage", amount)
    if dead := [each for each in targets if not each.alive]:
        raise Refused(f"{dead[0]} is already dead.")
    name, row = weapon_named(targets[0].rules, weapon)
    usual: Kind = row.kind if weapon else "crushing"
    blow = Blow(amount, weapon=name, kind=kind or usual, attack=bool(weapon))
    return strike_all(dice, targets, replace(blow, nonlethal=nonlethal, shoddy=shoddy))
