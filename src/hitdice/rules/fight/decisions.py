"""Every decision in a fight. The table's driver and the lab's only put these in order."""

from typing import Literal

from hitdice.dice import Dice, Why
from hitdice.rules.core import EVEN, Common, Creature, Edge, Rules, TableRules

Targeting = Literal["first", "random", "weakest"]


def surprised(dice: Dice, rules: Rules, side: str, chance: str = "") -> bool:
    """Whether a side is caught unawares, and so loses the first round."""
    return dice.check(chance or rules[Common].surprise, why=f"surprise of the {side}", good="low")


def initiative(dice: Dice, creature: Creature, edge: Edge = EVEN) -> int:
    roll = edge.roll(dice, creature.rules[TableRules].initiative_die, by=creature, why="initiative")
    return roll + creature.system.initiative(creature) + edge.modifier


def side_initiative(dice: Dice, rules: Rules, side: str, edge: Edge = EVEN) -> int:
    die = rules[TableRules].side_initiative_die
    return edge.roll(dice, die, by=None, why=f"initiative of the {side}") + edge.modifier


def precedence(roll: int, in_party: bool, listed: int) -> tuple[int, bool, int]:
    """Sorted on this, the highest goes first; a tie goes to the party, then to the order listed."""
    return -roll, not in_party, listed


def may_act(creature: Creature) -> bool:
    """Whether it takes its turn unprompted. The fallen may sometimes try, but do not by habit."""
    return creature.standing and not creature.unable


def appeal(target: Creature, targeting: Targeting) -> int:
    """An attacker goes for the lowest of these: on a tie the first listed, or any if `random`."""
    return target.system.vigour(target)[0] if targeting == "weakest" else 0


def has_nerve(creature: Creature) -> bool:
    """Whether it tests morale."""
    return creature.sheet.morale is not None and may_act(creature)


def morale_due(rules: Rules, size: int, fallen_before: int, fallen: int, passes: int) -> bool:
    """Whether a side tests now: when its first member falls, and when half have."""
    if fallen >= size or passes >= rules[Common].morale_passes:
        return False
    return fallen_before == 0 < fallen or 2 * fallen_before < size <= 2 * fallen


def holds(dice: Dice, creature: Creature, edge: Edge = EVEN) -> bool:
    """Test morale. Someone with no score never breaks."""
    if creature.sheet.morale is None:
        return True
    notation, score = creature.rules[Common].morale_dice, creature.sheet.morale + edge.modifier
    why = Why("morale", f"{score} or less")
    if not edge.lean:
        return dice.check(notation, at_most=score, by=creature, why=why, secret=True)
    return edge.roll(dice, notation, by=creature, why=why, good="low", secret=True) <= score


def wants_to_flee(creature: Creature, below: float) -> bool:
    """Whether it is down to less than that share of its full vigour."""
    now, full = creature.system.vigour(creature)
    return creature.standing and now < below * full
