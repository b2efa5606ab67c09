"""A turn's attacks, as rules for one creature at a time."""

from msgspec import Struct
from msgspec.structs import replace

from hitdice.dice import Dice
from hitdice.rules.core import (
    EVEN,
    Attack,
    Blow,
    Creature,
    Edge,
    Effect,
    Guard,
    Status,
    guard_of,
    strike,
)
from hitdice.rules.core.ammunition import lacking
from hitdice.rules.core.damage import damage_from, land_riders, roll_attack, tell_attack
from hitdice.rules.core.default_rolls import has_reach, is_missile
from hitdice.rules.fight.circumstances import (
    Distant,
    Named,
    Surprised,
    has,
    is_present,
    may_act,
    side_of,
)
from hitdice.rules.fight.failed_saves import watched
from hitdice.rules.fight.tactics import Targeting


class Routine(Struct, frozen=True, cache_hash=True):
    """The attacks that are left of a turn. The other fields are the GM's to give."""

    attacks: tuple[Attack, ...]
    edge: Edge = EVEN
    unaware: bool = False
    nonlethal: bool = False
    status: Status = Status.STANDING
    """The attacker's, at the start."""
    follows_up: bool = False
    """The next attack is an extra one, which may go beyond the targets that were named."""


def usable(creature: Creature, rank: int = 0) -> tuple[Attack, ...]:
    """Its melee attacks if it can make any from that rank, and otherwise its missiles."""
    attacks = creature.sheet.attacks
    for each in creature.traits:
        attacks = each.attacks(creature, attacks)
    missiles = [each for each in attacks if is_missile(creature, each)]
    melee = [each for each in attacks if each not in missiles]
    if rank > 1 or has(creature, Distant):
        melee = []
    elif rank:
        melee = [each for each in melee if has_reach(creature, each)]
    return tuple(melee or (each for each in missiles if not lacking(creature, each)))


def routine_of(edge: Edge, creature: Creature, rank: int = 0) -> Routine | None:
    attacks = usable(creature, rank)
    return Routine(attacks, edge) if attacks else None


def rank_in(width: int, ahead: int) -> int:
    """0 for the front rank, given how many stand ahead in the marching order."""
    return min(2, ahead // width)


def can_chase(creature: Creature) -> bool:
    return may_act(creature) and bool(usable(creature))


def free_attack(creature: Creature) -> Routine:
    return Routine(usable(creature)[:1])


def is_melee(attacker: Creature, routine: Routine) -> bool:
    return not is_missile(attacker, routine.attacks[0])


def is_helpless(creature: Creature) -> bool:
    return creature.standing and creature.helpless and is_present(creature)


def appeal(aims: tuple[Targeting, Targeting], target: Creature) -> int:
    """An attacker goes for the lowest of these."""
    is_weighed = aims[side_of(target) == "foes"] == "weakest"
    return target.system.vigour(target)[0] if is_weighed else 0


def whom(attacker: Creature) -> str:
    return f"whom {attacker} attacks"


def is_named(creature: Creature) -> bool:
    """Whether the GM named it, and it has not fallen since."""
    named = creature.trait(Named)
    return named is not None and creature.status <= named.status


def named_order(creature: Creature) -> int:
    named = creature.trait(Named)
    return named.order if named else 0


def follows_up(routine: Routine) -> bool:
    return routine.follows_up


def guard_in_fight(target: Creature, routine: Routine | None = None) -> Guard:
    return guard_of(target, has(target, Surprised) or bool(routine and routine.unaware))


def make_attack(
    dice: Dice, attacker: Creature, routine: Routine, guard: Guard
) -> tuple[Creature, Blow | None]:
    attacker, blow = roll_attack(dice, attacker, routine.attacks[0], guard, routine.edge)
    return attacker, blow.but(nonlethal=True) if blow and routine.nonlethal else blow


def tell(
    dice: Dice, attacker: Creature, target: Creature, routine: Routine, blow: Blow | None
) -> None:
    tell_attack(dice, attacker, target, routine.attacks[0], blow)


Struck = tuple[Creature, tuple[Effect, ...]]
"""A creature after a blow's damage, and the effects that ride on it."""


def take_blow(dice: Dice, target: Creature, blow: Blow) -> Struck:
    target, riders = damage_from(dice, target, blow)
    return watched(target), riders if riders and target.alive else ()


def take_riders(dice: Dice, target: Creature, riders: tuple[Effect, ...]) -> Creature:
    return watched(land_riders(dice, target, riders))


def is_felled(target: Creature) -> bool:
    return not target.standing


def is_open_to_mauling(target: Creature) -> bool:
    return not target.standing and not target.out


def maul(chance: float, dice: Dice, fallen: Creature, blow: Blow) -> Creature:
    """The blow that felled someone may be dealt them once more."""
    if not dice.check("1d1000", at_most=round(1000 * chance), why="a blow to the fallen"):
        return fallen
    dice.say(f"{fallen} is struck again.", fallen, public=True)
    return watched(strike(dice, fallen, blow))


def follow_up(dice: Dice, attacker: Creature, routine: Routine) -> tuple[Creature, Routine | None]:
    """The attacker after felling someone, and the attacks that it then has left."""
    extra: tuple[Attack, ...] = ()
    for each in attacker.traits:
        attacker, more = each.felled(dice, attacker, routine.attacks[0])
        extra += more
    rest = replace(routine, attacks=(routine.attacks[0], *extra, *routine.attacks[1:]))
    left = remaining(attacker, rest)
    return attacker, left and replace(left, follows_up=bool(extra))


def remaining(attacker: Creature, routine: Routine) -> Routine | None:
    """The attacks after the first, if the attacker is still able to make them."""
    attacks = tuple(each for each in routine.attacks[1:] if not lacking(attacker, each))
    if not attacks or attacker.status > routine.status:
        return None
    return replace(routine, attacks=attacks, follows_up=False)
