"""Making a move at the table, in a fight or out of one."""

from collections.abc import Sequence

from msgspec.structs import replace

from hitdice.dice import Dice
from hitdice.engine.sequence.steps import Group as Members
from hitdice.engine.sequence.steps import Value
from hitdice.engine.sequence.writer import Writer
from hitdice.errors import Refused
from hitdice.names import one_of
from hitdice.rules.core import (
    EVERYONE,
    Creature,
    Group,
    Move,
    World,
    action,
    counted,
    moves_of,
    ready,
)
from hitdice.rules.core.shipped import is_shipped
from hitdice.rules.fight import at_table, move_steps, sequence
from hitdice.rules.fight.initiative import out_of_any_round
from hitdice.rules.fight.outline import Outline
from hitdice.rules.fight.state import Fight
from hitdice.rules.fight.turns import end_turns, whose_turn


def _offered(creature: Creature) -> int:
    """Spells, turning and aid have actions of their own."""
    own = (each for each in moves_of(creature) if not is_shipped(type(each)))
    by_power = (move for each in creature.powers for move in each.moves(creature))
    return 4 if not creature.unable and any((*own, *by_power)) else 0


@action(
    example=("set Orc powers breath 1d4", "use breath Brakka --by Orc"), subject="by", card=_offered
)
def use(
    dice: Dice, world: World, move: str, targets: Group = (), *, by: Creature | None = None
) -> World:
    """Make a move, such as breath, turn undead or a spell. In a fight it takes the turn.

    move: One that is on the creature's card.
    targets: Left out, those that it would pick by habit.
    by: Who makes it, if not whoever is up.
    """
    if not by and not world.first(Fight):
        raise Refused("There is no fight under way, so say who does it with --by.")
    actor = by or whose_turn(world, None)
    name = one_of(f"move of {actor}'s called", move, [each.name for each in moves_of(actor)])
    forms = [each for each in moves_of(actor) if each.name == name]
    return make_move(dice, world, actor, fitting(dice, world, actor, forms, targets), targets)


def fitting(
    dice: Dice, world: World, actor: Creature, forms: Sequence[Move], targets: Group
) -> Move:
    """Of the forms of one move, the first that has enough targets, or else the last."""
    for form in forms[:-1]:
        named = sum(form.reaches(at_table.placed(world, each)) for each in targets)
        if (named if targets else _wanted(dice, world, actor, form)) >= form.fewest:
            return form
    return forms[-1]


def _around(world: World, actor: Creature) -> Group:
    """Those whom habit picks from, besides any in the fight."""
    fight = world.first(Fight)
    if fight and fight.keeps_up(actor.name):
        return ()
    return tuple(e for e in world.creatures if e.sheet.side != "others" and not e.sheet.hidden)


def _wanted(dice: Dice, world: World, actor: Creature, move: Move) -> int:
    others = _around(world, actor)
    return int(at_table.run(dice, world, _count_wanted, actor, move, others=others)[1])


def make_move(dice: Dice, world: World, actor: Creature, move: Move, targets: Group) -> World:
    """Make a move on these targets, or on those that it wants. In a fight it takes the turn."""
    fight = world.first(Fight)
    in_fight = bool(fight and fight.keeps_up(actor.name))
    if in_fight:
        whose_turn(world, actor)
    else:
        world = world.put(actor := out_of_any_round(actor))
    ready(world, actor)
    world.forbid(move_steps.barred(at_table.placed(world, actor), move))
    if move.aim == "self":
        targets = targets or (actor,)
    if targets:
        _check_targets(dice, world, actor, move, targets)
        move = replace(move, most=EVERYONE) if move.area else move
        world, _ = at_table.run(dice, world, _on_named, actor, move, named=targets)
    else:
        others = _around(world, actor)
        _check_none_hidden(world, actor, move)
        if not _wanted(dice, world, actor, move):
            if any(move.reaches(at_table.placed(world, each)) for each in world.creatures):
                raise Refused(f"By habit {actor} would not use {move.name} here; name a target.")
            raise Refused(f"{move.name.capitalize()} can do nothing to anyone here.")
        world, _ = at_table.run(dice, world, sequence.make_move, actor, move, others=others)
    return end_turns(dice, world, actor.name) if in_fight else world


def _check_targets(dice: Dice, world: World, actor: Creature, move: Move, targets: Group) -> None:
    names = [each.name for each in targets]
    if move.aim == "self" and names != [actor.name]:
        world.forbid(f"{move.name.capitalize()} is for {actor} alone.")
    if move.aim == "other allies" and actor.name in names:
        raise Refused(f"{move.name.capitalize()} is for someone other than {actor}.")
    beyond = [each for each in targets if not move.reaches(at_table.placed(world, each))]
    if len(beyond) == len(targets):
        world.forbid(f"{move.name.capitalize()} can do nothing to {', '.join(names[:4])}.")
    if not move.area and len(targets) - len(beyond) > move.most:
        most = counted(move.most, "target")
        raise Refused(f"{move.name.capitalize()} takes {most}, not {len(targets)}; name which.")
    for each in beyond:
        if not each.out:
            dice.say(f"{move.name.capitalize()} can do nothing to {each}.", each)


def _check_none_hidden(world: World, actor: Creature, move: Move) -> None:
    """The party cannot pick out what it does not know is there."""
    fight = world.first(Fight)
    if fight and actor.in_party and move.aim == "enemies":
        for each in fight.enemies(world, actor):
            if each.sheet.hidden and move_steps.is_wanted(at_table.placed(world, each), move):
                raise Refused(f"{each} is hidden, so name the targets of {move.name}.")


def _on_named(s: Writer, fight: Outline, actor: Value, move: Value) -> None:
    sequence.make_move(s, fight, actor, move, named=True)


def _count_wanted(s: Writer, fight: Outline, actor: Value, move: Value) -> Value:
    aimed_at = Members(actor, s.compute(move_steps.relation_of, move))
    return s.count(aimed_at.that(move_steps.is_wanted, move))
