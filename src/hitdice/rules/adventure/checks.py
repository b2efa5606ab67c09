"""Ability checks, reactions, and dice rolled for their own sake."""

from typing import Literal

from hitdice.dice import Dice, parse
from hitdice.errors import Refused
from hitdice.rules.core import (
    ABILITIES,
    EVEN,
    Ability,
    Common,
    Creature,
    Edge,
    Group,
    Roll,
    action,
    band,
    living,
)


def tally(passed: list[bool], word: str = "pass", otherwise: str = "fail") -> str:
    """The verdict on a roll that one or several have made."""
    if len(passed) == 1:
        return word if passed[0] else otherwise
    return f"{sum(passed)} of {len(passed)} {word}"


def ability_check(
    dice: Dice, creature: Creature, ability: Ability, edge: Edge
) -> tuple[Creature, bool]:
    creature, passed = dice.call(creature.system.check, creature, ability, edge)
    if dice.telling:
        kind = f"{ability.title()} " if creature.system.has_scores else ""
        dice.say(f"{creature} {'passes' if passed else 'fails'} the {kind}check.", creature)
    return creature, passed


@action(example="check Wick dex", card=lambda each: 0 if each.out else 3)
def check(
    dice: Dice, creatures: Group, edge: Edge, ability: Ability | None = None
) -> tuple[list[Creature], str]:
    """Make a check.

    ability: The score that it tests, for those who have scores.
    """
    for each in creatures:
        living(each)
    if ability is None and any(each.system.has_scores for each in creatures):
        raise Refused(f"Name the ability to check: {', '.join(ABILITIES)}.")
    made = [ability_check(dice, each, ability or ABILITIES[0], edge) for each in creatures]
    return [each for each, _ in made], tally([passed for _, passed in made])


@action(example="reaction Orc --to Mira", card=lambda each: each.standing and not each.in_party)
def reaction(dice: Dice, creatures: Group, edge: Edge, *, to: Creature | None = None) -> str:
    """Roll how someone undecided takes to the party. A group reacts as one.

    to: Who speaks for the party, adding their Cha.
    """
    first = creatures[0]
    common = first.rules[Common]
    charm = band(common.reaction_modifiers, to.score("cha")) if to else 0
    roll = edge.roll(dice, common.reaction_dice, by=first, why="reaction", good=None, secret=True)
    result = band(common.reactions, roll + charm + edge.modifier)
    who = first.name if len(creatures) == 1 else f"{first} and the rest"
    dice.say(f"Reaction of {who}: {result} ({roll + charm + edge.modifier}).", public=False)
    return result


@action(example="roll 2d6+1")
def roll(
    dice: Dice,
    notation: Roll,
    edge: Edge,
    *,
    by: Creature | None = None,
    why: str = "",
    secret: bool = False,
    good: Literal["high", "low"] | None = None,
) -> str:
    """Roll any dice.

    by: Who rolls. Players see their own characters' rolls.
    why: What for.
    secret: The players are not shown it.
    good: Which way is better for the roller; advantage takes it to be high.
    """
    read = parse(notation)
    total = edge.roll(dice, notation, by=by, why=why, good=good, secret=secret) + edge.modifier
    result = ("yes" if total > 0 else "no") if read.chance else f"{total} {read.unit}".strip()
    if edge != EVEN or not read.pools:
        dice.say(f"In all: {result}.", *filter(None, [by]), public=False if secret else None)
    return result
