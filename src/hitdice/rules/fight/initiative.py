"""Surprise, distance and initiative."""

from hitdice.dice import Dice
from hitdice.rules.core import EVEN, Common, Creature, Edge, Rules, TableRules
from hitdice.rules.fight.circumstances import Distant, Surprised, side_of


def enter(rounds_apart: int, dice: Dice, creature: Creature) -> Creature:
    """A creature as it comes into a fight that opens with so many rounds at a distance."""
    if creature.out:
        return creature
    creature = out_of_any_round(creature.system.before_fight(creature))
    seconds = rounds_apart * creature.rules[Common].round_seconds
    return creature.with_trait(Distant(left=seconds)) if seconds else creature


def out_of_any_round(creature: Creature) -> Creature:
    """With whatever its traits remember of an earlier fight forgotten."""
    for each in creature.traits:
        creature = each.before_fight(creature)
    return creature


def is_caught(side: str, chance: str, dice: Dice) -> bool:
    """Whether a side is caught unawares. A chance of `1` is a certainty."""
    return bool(dice.roll(chance, why=f"surprise of the {side}", good="low"))


def surprise(dice: Dice, creature: Creature) -> Creature:
    return creature.with_trait(Surprised(left=creature.rules[Common].round_seconds))


def initiative(dice: Dice, creature: Creature, edge: Edge = EVEN) -> int:
    roll = edge.roll(dice, creature.rules[TableRules].initiative_die, by=creature, why="initiative")
    return roll + creature.system.initiative(creature) + edge.modifier


def opening_initiative(party_edge: Edge, dice: Dice, creature: Creature) -> int:
    return initiative(dice, creature, party_edge if side_of(creature) == "party" else EVEN)


def side_initiative(rules: Rules, party_edge: Edge, dice: Dice) -> tuple[int, int]:
    die = rules[TableRules].side_initiative_die
    ours = party_edge.roll(dice, die, by=None, why="initiative of the party")
    return ours + party_edge.modifier, dice.roll(die, why="initiative of the foes", good="high")
