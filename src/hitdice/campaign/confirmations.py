"""What the GM should hear before time is let pass."""

from hitdice.campaign.orders import Order
from hitdice.campaign.play import Step
from hitdice.campaign.preview import preview
from hitdice.rules.core import World, action_named
from hitdice.rules.core.wording import percent


def cautions(world: World, order: Order) -> list[str]:
    warn = action_named(order.action).warn
    return warn(world) if warn else []


def deaths(world: World, order: Order, step: Step | None) -> list[str]:
    """Who, foes apart, may die while an order passes time. `step` is how it would turn out."""
    if not (order.wait or action_named(order.action).passes_time):
        return []
    mortal = [each.name for each in world.creatures if each.alive and each.sheet.side != "foes"]
    dying = [name for name in mortal if step and name in step.world and not step.world[name].alive]
    if step and not step.by_chance:
        return [f"{name} will die." for name in dying]
    # The GM hears the odds, never what the computer's dice have in store.
    odds = {each.name: each.dead for each in preview(world, order, 5).fates if each.name in mortal}
    return [
        f"{name} will die."
        if odds.get(name, 0) > 1 - 1e-9
        else f"{name} may die ({percent(odds.get(name) or 1e-9)})."
        for name in mortal
        if odds.get(name) or name in dying
    ]
