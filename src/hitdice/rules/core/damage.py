"""An attack from the roll to the wound, between creatures of any health systems."""

from hitdice.dice import Dice
from hitdice.rules.core.advantage import EVEN, Edge
from hitdice.rules.core.blow import Blow, Guard
from hitdice.rules.core.creature import Creature, Group, H
from hitdice.rules.core.sheet import Attack


def guard_of(target: Creature, unaware: bool = False) -> Guard:
    return target.system.guard(target, unaware or any(each.helpless for each in target.conditions))


def swing(
    dice: Dice,
    attacker: Creature,
    target: Creature,
    weapon: Attack,
    edge: Edge = EVEN,
    unaware: bool = False,
) -> tuple[Creature, Blow | None]:
    """Roll to hit, by the attacker's dice against the target's guard."""
    guard = guard_of(target, unaware)
    attacker, blow = dice.call(attacker.system.swing, attacker, weapon, guard, edge)
    if dice.telling:
        lands = "hits" if blow else "misses"
        dice.say(f"{attacker} {lands} {target} ({weapon.name}).", attacker, target, public=True)
    return attacker, blow


def attack_once(
    dice: Dice,
    attacker: Creature,
    target: Creature,
    weapon: Attack,
    edge: Edge = EVEN,
    unaware: bool = False,
) -> tuple[Creature, Creature]:
    attacker, blow = swing(dice, attacker, target, weapon, edge, unaware)
    return attacker, dice.call(strike, target, blow) if blow else target


def strike(dice: Dice, target: Creature[H], blow: Blow) -> Creature[H]:
    """A blow lands on one creature."""
    return strike_all(dice, (target,), blow)[0]


def strike_all(dice: Dice, targets: Group, blow: Blow) -> Group:
    """Everyone braces, then the damage is rolled once for all."""
    braced = [_braced(dice, each, blow) for each in targets]
    damage = blow.roll(dice) if any(turned is not None for _, turned in braced) else 0
    return tuple(
        each if turned is None else suffer(dice, each, damage, blow, turned)
        for each, turned in braced
    )


def _braced(dice: Dice, target: Creature, blow: Blow) -> tuple[Creature, int | None]:
    system = target.system
    return dice.call(system.brace, target, blow) if system.defines("brace") else (target, 0)


def suffer(
    dice: Dice, creature: Creature[H], damage: int, blow: Blow, turned: int = 0
) -> Creature[H]:
    """Take damage that has been rolled, less what was turned aside."""
    taken = max(0, damage - turned)
    if dice.telling:
        less = f" ({damage} less {turned} turned aside)" if turned else ""
        dice.say(f"{creature} takes {taken or 'no'} damage{less}.", creature)
    if not taken or not creature.alive:
        return creature
    hurt = dice.call(creature.system.hurt, creature, taken, blow)
    if dice.telling and hurt.status > creature.status:
        dice.say(f"{hurt} {'is down' if hurt.alive else 'is dead'}.", hurt, public=True)
    return hurt


def die(dice: Dice, creature: Creature[H], how: str) -> Creature[H]:
    """Die of something other than damage. `how` reads after the name: `bleeds out`."""
    dice.say(f"{creature} {how} and is dead.", creature, public=True)
    return creature.but(death=how)
