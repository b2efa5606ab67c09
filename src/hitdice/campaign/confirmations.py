"""What the GM should hear before time is let pass."""

import re

from hitdice.campaign.orders import Order
from hitdice.campaign.perform_order import BoundAction, Step
from hitdice.campaign.preview import preview
from hitdice.engine import play
from hitdice.engine.choices import advice_or_first
from hitdice.rules.adventure.resting import Resting
from hitdice.rules.core import Common, Creature, World, action_named
from hitdice.rules.core.shipped import is_shipped
from hitdice.rules.core.wording import percent
from hitdice.rules.fight.state import Fight


def cautions(world: World, order: Order, step: Step | None) -> list[str]:
    """What is worth a question, where there is someone to ask. `step` is how it would turn out."""
    warn = action_named(order.action).warn
    found = warn(world) if warn else []
    abed = [each.name for each in world.creatures if each.system.on_bed_rest(each)]
    if abed and order.action != "downtime" and _passes_time(order):
        after = _outcome(world, order, step)
        roused = [e for e in after.creatures if e.name in abed and not e.system.on_bed_rest(e)]
        found += [f"This ends {each}'s bed rest early; `downtime` does not." for each in roused]
    return found


def dangers(world: World, order: Order, step: Step | None) -> list[str]:
    """What needs a yes, even from a script."""
    return [*_skipped_rounds(world, order, step), *_deaths(world, order, step)]


def _skipped_rounds(world: World, order: Order, step: Step | None) -> list[str]:
    """A warning if a fight would lose several rounds, unless it was rounds that were asked for."""
    in_rounds = re.fullmatch(r"[-+\dd ]*r(ounds?|ds?)?", order.args.get("time", "").lower())
    if not world.first(Fight) or not _passes_time(order) or in_rounds:
        return []
    rounds = (_outcome(world, order, step).clock - world.clock) // world.rules[Common].round_seconds
    if rounds <= 1:
        return []
    return [f"The fight is still on: {rounds:,} rounds would go by with nobody taking a turn."]


def _passes_time(order: Order) -> bool:
    return order.wait or action_named(order.action).passes_time


def _outcome(world: World, order: Order, step: Step | None) -> World:
    """The world afterwards: as it would be, or as it might if the order stops to ask."""
    return (step or play(BoundAction(order, world), seed=0, policy=advice_or_first).result).world


def _is_at_risk(world: World, order: Order, creature: Creature) -> bool:
    """Whether time could kill it. Under the shipped rules, only by an ailment, trait or task."""
    parts = (creature.system, *creature.traits, *world.ongoing)
    if action_named(order.action).is_own or not all(is_shipped(type(each)) for each in parts):
        return True
    is_tied = any(creature.name in e.names for e in world.ongoing if not isinstance(e, Resting))
    begins_work = order.wait and order.action != "rest"
    ails = any(each.urgent or each.secret for each in creature.system.describe(creature).marks)
    return is_tied or begins_work or ails or any(e.left or e.due(creature) for e in creature.traits)


def _deaths(world: World, order: Order, step: Step | None) -> list[str]:
    """Who, foes apart, may die while an order passes time. `step` is how it would turn out."""
    if not _passes_time(order):
        return []
    mortal = [each.name for each in world.creatures if each.alive and each.sheet.side != "foes"]
    dying = [name for name in mortal if step and name in step.world and not step.world[name].alive]
    if step and not step.by_chance:
        return [f"{name} will die." for name in dying]
    mortal = [name for name in mortal if name in dying or _is_at_risk(world, order, world[name])]
    if not mortal:
        return []
    # The GM hears the odds, never what the computer's dice have in store.
    odds = {each.name: each.dead for each in preview(world, order, 5, frozenset(mortal)).fates}
    return [
        f"{name} will die."
        if odds.get(name, 0) > 1 - 1e-9
        else f"{name} may die ({percent(odds.get(name) or 1e-9)})."
        for name in mortal
        if odds.get(name) or name in dying
    ]
