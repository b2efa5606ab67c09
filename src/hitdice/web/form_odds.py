"""What a form or a typed line would do, worked out while it is filled in."""

from typing import Any

from starlette.responses import Response

from hitdice.campaign import Order, preview
from hitdice.campaign.perform_order import BoundAction
from hitdice.campaign.preview import tasks_begun
from hitdice.engine import play
from hitdice.engine.choices import advice_or_first
from hitdice.errors import Refused
from hitdice.formats.reference import usage
from hitdice.names import fold
from hitdice.plugins import blamed
from hitdice.rules.core import ACTIONS, World, action_named, span
from hitdice.web.action_form import order_of
from hitdice.web.card_actions import filled, objection, suited
from hitdice.web.open_campaigns import campaign_of
from hitdice.web.pages import PageRequest, page

MOST_HINTS = 6
CLOSER = 25
"""How many times as long the odds may take when the GM asks for a closer look."""


def odds(visit: PageRequest) -> Response:
    """What the form or the line would do as it stands, or why it cannot be done."""
    world, typed = campaign_of(visit).campaign.world, "_line" in visit.given
    found: dict[str, Any] = {"preview": None, "reason": "", "overrule": False, "takes": ""}
    try:
        order = order_of(visit, world).but(real=False)
        if filled(order):
            found |= _outlook(world, order, CLOSER if visit["_closer"] else 1)
    except Refused as refusal:
        found["reason"] = str(refusal)
    if not typed:
        return page("parts/odds.html", action=action_named(visit["_action"]), **found)
    hints = [] if found["preview"] else _hints(world, visit["_line"])
    return page("parts/hint.html", hints=hints, line=visit["_line"].strip(), **found)


def _outlook(world: World, order: Order, patience: int) -> dict[str, Any]:
    reason = objection(world, order.but(rolls=""))
    if reason:
        order = order.but(overrule=True)
        if objection(world, order.but(rolls="")):
            return {"reason": reason}
    with blamed():
        outlook = preview(world, order, patience)
    takes = _time_taken(world, order)
    return {"preview": outlook, "reason": reason, "overrule": bool(reason), "takes": takes}


def _time_taken(world: World, order: Order) -> str:
    """How long the work lasts that an order begins, in words."""
    bound = BoundAction(order.but(wait=False), world)
    if order.wait or bound.first.action.passes_time or not (begun := tasks_begun(bound)):
        return ""
    if play(bound, seed=0, policy=advice_or_first).rolls:
        return "until it is done"
    return span(max(each.left or 0 for each in begun))


def _hints(world: World, line: str) -> list[tuple[str, str]]:
    begun, _, rest = line.lstrip().partition(" ")
    names = [each for each in suited(world) if begun and each.startswith(fold(begun))]
    names = [each for each in names if each == fold(begun)] if rest else names
    forms = {name: ACTIONS[name].form for name in sorted(names)[:MOST_HINTS]}
    return [(usage(name, each), each.summary) for name, each in forms.items()]
