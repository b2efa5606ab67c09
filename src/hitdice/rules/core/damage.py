"""An attack from the roll to the wound, between creatures of any health systems and traits."""

from functools import partial

from hitdice.dice import Dice
from hitdice.rules.core.advantage import EVEN, Edge
from hitdice.rules.core.ammunition import shot
from hitdice.rules.core.blow import Blow, Guard
from hitdice.rules.core.common_tables import TableRules
from hitdice.rules.core.creature import Creature, Group, H
from hitdice.rules.core.default_rolls import NORMAL, is_missile
from hitdice.rules.core.effect import Effect, land
from hitdice.rules.core.sheet import Attack
from hitdice.rules.core.trait import Swing, Trait


def guard_of(target: Creature, unaware: bool = False) -> Guard:
    guard = target.system.guard(target, unaware or target.helpless)
    if target.helpless:
        guard = guard.but(helpless=True)
    for each in target.traits:
        guard = each.guard(target, guard)
    return guard


def roll_attack(
    dice: Dice, attacker: Creature, attack: Attack, guard: Guard, edge: Edge = EVEN
) -> tuple[Creature, Blow | None]:
    """The attacker after one attack, and its blow if it hits."""
    if is_missile(attacker, attack):
        attacker = shot(dice, attacker, attack)
        guard = guard.but(target=guard.target + guard.against_missiles, helpless=False)
    roll: Swing = _usual_roll
    for each in reversed(attacker.traits):
        roll = partial(_roll_by, each, roll)
    attacker, blow = roll(dice, attacker, attack, guard, edge)
    for each in attacker.traits:
        blow = blow and each.blow(attacker, attack, blow)
    return attacker, blow


def _usual_roll(
    dice: Dice, attacker: Creature, attack: Attack, guard: Guard, edge: Edge
) -> tuple[Creature, Blow | None]:
    if guard.helpless:
        return attacker, attacker.system.blow(attacker, attack, guard)
    return attacker.system.swing(dice, attacker, attack, guard, edge)


def _roll_by(
    trait: Trait,
    usual: Swing,
    dice: Dice,
    attacker: Creature,
    attack: Attack,
    guard: Guard,
    edge: Edge,
) -> tuple[Creature, Blow | None]:
    return trait.swing(dice, attacker, attack, guard, edge, usual)


def tell_attack(
    dice: Dice, attacker: Creature, target: Creature, weapon: Attack, blow: Blow | None
) -> None:
    lands = "hits" if blow else "misses"
    dice.say(f"{attacker} {lands} {target} ({weapon.name}).", attacker, target, public=True)


def swing(
    dice: Dice,
    attacker: Creature,
    target: Creature,
    weapon: Attack,
    edge: Edge = EVEN,
    unaware: bool = False,
) -> tuple[Creature, Blow | None]:
    """Roll to hit, by the attacker's dice against the target's guard."""
    attacker, blow = dice.call(roll_attack, attacker, weapon, guard_of(target, unaware), edge)
    tell_attack(dice, attacker, target, weapon, blow)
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
    return land_riders(dice, *damage_from(dice, target, blow))


def damage_from(dice: Dice, target: Creature, blow: Blow) -> tuple[Creature, tuple[Effect, ...]]:
    """A creature after a blow's damage, and the effects that are then to land on it."""
    target, turned = braced(dice, target, blow)
    if turned is None:
        return target, ()
    return _damaged(dice, target, blow.roll(dice), blow, turned)


def land_riders(dice: Dice, target: Creature, riders: tuple[Effect, ...]) -> Creature:
    for each in riders:
        if target.alive:
            target = dice.call(land, target, each)
    return target


def strike_all(dice: Dice, targets: Group, blow: Blow) -> Group:
    """Everyone braces, then the damage is rolled once for all."""
    ready = [braced(dice, each, blow) for each in targets]
    damage = blow.roll(dice) if any(turned is not None for _, turned in ready) else 0
    return tuple(
        each if turned is None else suffer(dice, each, damage, blow, turned)
        for each, turned in ready
    )


def _ignorable(target: Creature, blow: Blow) -> list[str]:
    """The tags by which it can be wholly ignored. A flaming sword is still a sword."""
    if blow.attack and blow.weapon in target.rules[TableRules].weapons:
        return [each for each in blow.tags if each not in NORMAL]
    normal = [NORMAL[each] for each in blow.tags if each in NORMAL and "magic" not in blow.tags]
    return [*blow.tags, *normal]


def braced(dice: Dice, target: Creature, blow: Blow) -> tuple[Creature, int | None]:
    """The target before damage is rolled, and the points it turns aside: None if it gets clear."""
    if blow.tags and target.ignores(*_ignorable(target, blow)):
        dice.say(f"{target} is not harmed.", target, public=True)
        return target, None
    total = 0
    for each in target.traits:
        target, turned = each.brace(dice, target, blow)
        if turned is None:
            return target, None
        total += turned
    if not target.system.defines("brace"):
        return target, total
    target, turned = dice.call(target.system.brace, target, blow)
    return target, None if turned is None else total + turned


def suffer(
    dice: Dice, creature: Creature[H], damage: int, blow: Blow, turned: int = 0
) -> Creature[H]:
    """Take damage that has been rolled, less what was turned aside, and then what rides on it."""
    return land_riders(dice, *_damaged(dice, creature, damage, blow, turned))


def _damaged(
    dice: Dice, creature: Creature, damage: int, blow: Blow, turned: int
) -> tuple[Creature, tuple[Effect, ...]]:
    taken = max(0, damage - turned)
    for each in creature.traits:
        if taken:
            creature, taken = each.damage(dice, creature, taken, blow)
    if dice.telling and (damage or not blow.riders):
        less = f" ({damage} less {turned} turned aside)" if turned else ""
        dice.say(f"{creature} takes {taken or 'no'} damage{less}.", creature)
    if taken:
        creature = _hurt(dice, creature, taken, blow, merges=bool(turned))
    # A touch deals no damage, so there is none to turn aside.
    return creature, blow.riders if taken or blow.damage == "0" else ()


def _hurt(dice: Dice, creature: Creature, damage: int, blow: Blow, merges: bool) -> Creature:
    """It `merges` if other paths of the dice may come to the same damage."""
    hurt = creature
    if creature.alive and (merges or dice.telling):
        hurt = dice.call(creature.system.hurt, creature, damage, blow)
    elif creature.alive:
        hurt = creature.system.hurt(dice, creature, damage, blow)
    if dice.telling and hurt.status > creature.status:
        dice.say(f"{hurt} {'is down' if hurt.alive else 'is dead'}.", hurt, public=True)
    for each in hurt.traits:
        hurt = each.hurt(dice, hurt, damage, blow)
    return hurt


def die(dice: Dice, creature: Creature[H], how: str) -> Creature[H]:
    """Die of something other than damage. `how` reads after the name: `bleeds out`."""
    dice.say(f"{creature} {how} and is dead.", creature, public=True)
    return creature.but(death=how)
