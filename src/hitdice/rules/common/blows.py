"""Attacks and damage at the table."""

from itertools import cycle
from typing import Annotated

from msgspec import Struct
from msgspec.structs import replace

from hitdice.dice import Dice, parse
from hitdice.errors import Refused, fold, unknown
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
    able = [each for each in attackers if not each.unable] or attackers
    strokes = []
    for one, first in zip(able, cycle(range(len(targets))), strict=False):
        ready(world, one)
        others = [each for each in targets[first:] + targets[:first] if each.name != one.name]
        if not any(each.alive for each in others):
            raise Refused(f"{others[0]} is dead." if others else f"{one} needs someone to attack.")
        # Those who were standing are the ones meant, unless only the fallen were named.
        meant = [each for each in others if each.standing] or [e for e in others if e.alive]
        strokes += [_Stroke(one, arm, tuple(meant)) for arm in weapons(one, weapon)]
    volley = _Volley(tuple(strokes), edge, unaware, nonlethal)
    world, _, hits = dice.repeat(volley.step, (world, 0, 0), volley.done)
    return world, {0: "miss", 1: "hit"}.get(hits, f"{hits} hits")


class _Stroke(Struct, frozen=True):
    attacker: Creature
    weapon: Attack
    targets: Group


class _Volley(Struct, frozen=True, cache_hash=True):
    """Attacks one after another, as steps on (world, made, hits), so that like outcomes merge."""

    strokes: tuple[_Stroke, ...]
    edge: Edge
    unaware: bool
    nonlethal: bool

    def done(self, state: tuple[World, int, int]) -> bool:
        return state[1] == len(self.strokes)

    def step(self, dice: Dice, state: tuple[World, int, int]) -> tuple[World, int, int]:
        world, made, hits = state
        stroke = self.strokes[made]
        one = world[stroke.attacker.name]
        target = next(
            (now for e in stroke.targets if (now := world[e.name]).status <= e.status), None
        )
        if target is None or one.status > stroke.attacker.status:
            return world, made + 1, hits
        one, blow = swing(dice, one, target, stroke.weapon, self.edge, self.unaware)
        if blow:
            target = dice.call(strike, target, replace(blow, nonlethal=self.nonlethal))
        return world.put(one, target), made + 1, hits + bool(blow)


@action(example="damage Brakka 1d6", each=True, card=lambda each: 5 * (not each.out))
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
    notation = parse(amount)
    if notation.chance or notation.unit or (notation.high is not None and notation.high < 0):
        raise Refused(f"{amount} is not an amount of damage.")
    if dead := [each for each in targets if not each.alive]:
        raise Refused(f"{dead[0]} is already dead.")
    name, row = weapon_named(targets[0].rules, weapon)
    usual: Kind = row.kind if weapon else "crushing"
    blow = Blow(amount, weapon=name, kind=kind or usual, attack=bool(weapon))
    return strike_all(dice, targets, replace(blow, nonlethal=nonlethal, shoddy=shoddy))
