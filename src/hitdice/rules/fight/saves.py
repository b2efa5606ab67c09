"""Saves, and their stakes: a failure is remembered for a minute, so that it can be reversed."""

from typing import Annotated, Literal

from hitdice.dice import Dice
from hitdice.errors import Refused
from hitdice.forms.scalars import read_amount, read_name
from hitdice.rules.adventure.checks import tally
from hitdice.rules.core import (
    Among,
    Blow,
    Condition,
    Creature,
    Duration,
    Edge,
    Group,
    Kind,
    Roll,
    World,
    action,
    dangers,
    die,
    living,
    span,
    suffer,
)
from hitdice.rules.core.damage import braced
from hitdice.rules.core.default_rolls import read_tags, tag_for
from hitdice.rules.fight.effects import saving_throw
from hitdice.rules.fight.failed_saves import Owed, at_stake


@action(
    example="save Brakka breath --damage 1d4", each=True, card=lambda each: 0 if each.out else 3
)
def save(
    dice: Dice,
    world: World,
    creatures: Group,
    danger: Annotated[str, Among(dangers)],
    edge: Edge,
    *,
    damage: Roll = "",
    on_pass: Literal["half", "none"] = "half",
    kind: Kind = "crushing",
    of: str = "",
    death: bool = False,
    condition: str = "",
    for_: Duration | None = None,
    penalty: int = 0,
    helpless: bool = False,
) -> tuple[World, str]:
    """Save against a danger, and suffer its stakes on a failure.

    The stakes are remembered for a minute, in which a Medic's Second Opinion can undo them.
    Whoever is immune to the danger makes no save.

    danger: Such as poison, breath or death, or an ability.
    damage: Dice or a number, rolled once for everyone.
    on-pass: How much of the damage a pass still takes. Half rounds down.
    kind: How the damage wounds, where the health system cares.
    of: What the damage is, where a power cares: fire, acid, silver or magic.
    death: A failure kills.
    condition: What a failure makes them, such as paralysed or charmed.
    for: How long the condition lasts; without this, until it is lifted.
    penalty: What the condition takes off attacks, checks and saves.
    helpless: They cannot act while the condition lasts.
    """
    for each in creatures:
        living(each)
    if not condition and (for_ or penalty or helpless):
        raise Refused("Name the --condition that a failure brings, such as paralysed.")
    if of and not damage:
        raise Refused("--of tells what the damage is; give --damage too.")
    danger = read_name(danger)
    threats = [danger] if damage or death or not condition else [danger, condition]
    creatures = _not_immune(dice, world, creatures, [*map(tag_for, threats)])
    held = Condition(read_name(condition), for_, -abs(penalty), helpless) if condition else None
    blow = Blow(read_amount("damage", damage), kind=kind, tags=read_tags(of)) if damage else None
    halves = on_pass == "half"

    saved = [saving_throw(dice, each, danger, edge) for each in creatures]
    ready = [
        braced(dice, each, blow) if blow and (halves or not passed) else (each, None)
        for each, passed in saved
    ]
    points = blow.roll(dice) if blow and any(turned is not None for _, turned in ready) else 0
    for (spared, passed), (one, turned) in zip(saved, ready, strict=True):
        owed = None
        if blow and halves:
            spared, owed = one, None if turned is None else Owed(blow, points // 2, turned)
        if passed:
            world = world.put(owed.paid(dice, spared) if owed else spared)
            continue
        if blow and turned is not None:
            one = suffer(dice, one, points, blow, turned)
        failed = _overcome(dice, one, danger, death, held)
        world = at_stake(world, spared, failed, danger, edge, owed)
    return world, tally([passed for _, passed in saved])


def _not_immune(dice: Dice, world: World, creatures: Group, tags: list[str]) -> Group:
    """If that is none of them, the GM must overrule it."""
    ignored = {e.name: f"{e} ignores {tag}." for e in creatures for tag in tags if e.ignores(tag)}
    if not (rest := tuple(each for each in creatures if each.name not in ignored)):
        world.forbid(ignored[creatures[0].name])
    if world.overruled:
        return creatures
    for name, why in ignored.items():
        dice.say(why, world[name])
    return rest


def _overcome(
    dice: Dice, creature: Creature, danger: str, death: bool, held: Condition | None
) -> Creature:
    if not creature.alive:
        return creature
    if death:
        return die(dice, creature, f"succumbs to {danger}")
    if held is None:
        return creature
    dice.say(
        f"{creature} is {held.name}{f' for {span(held.left)}' if held.left else ''}.", creature
    )
    return creature.with_condition(held)
