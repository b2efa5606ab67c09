"""Character sheets: printing them, and editing one."""

from itertools import takewhile
from typing import Any

from msgspec import inspect, structs
from starlette.responses import Response

from hitdice.campaign import Order
from hitdice.campaign.creature_cards import card
from hitdice.campaign.public_view import Secrets, public_card, public_view
from hitdice.rules.adventure.sheet_values import values
from hitdice.rules.core import ABILITIES, Common, Creature
from hitdice.web.open_campaigns import campaign_of
from hitdice.web.pages import PageRequest, page
from hitdice.web.play_routes import amend


def sheets(visit: PageRequest) -> Response:
    """Printed sheets go to the players, so they hold only what the players know."""
    opened = campaign_of(visit)
    version, world = opened.campaign.snapshot()
    cards = public_view(world).cards
    return page("party.html", opened=opened, version=version, cards=cards, clock=world.clock)


def sheet(visit: PageRequest) -> Response:
    opened = campaign_of(visit)
    world = opened.campaign.world
    who = world[visit["who"]]
    groups: dict[str, dict[str, str]] = {"Scores": {}, "Health": {}, "Sheet": {}, "Rest": {}}
    places = dict.fromkeys(ABILITIES, "Scores") | _health_places(who)
    for key, text in values(who).items():
        groups[places.get(key, "Sheet")][key] = text
    return page(
        "sheet.html",
        opened=opened,
        card=card(who),
        printed=None if who.sheet.hidden else public_card(who, Secrets(world)),
        clock=world.clock,
        groups=groups,
        words=_words(who),
    )


def _health_places(who: Creature) -> dict[str, str]:
    """A system's state begins with the numbers that a GM sets; its countdowns follow."""
    fields = structs.fields(who.health)
    chief = list(
        takewhile(lambda e: isinstance(inspect.type_info(e.type), inspect.IntType), fields)
    )
    return {e.name.replace("_", "-"): "Health" if e in chief else "Rest" for e in fields}


def _words(who: Creature) -> dict[str, Any]:
    common = who.rules[Common]
    return {"class": common.classes, "armour": common.armour, "side": ("party", "foes", "others")}


def edit(visit: PageRequest) -> Response:
    opened = campaign_of(visit)
    version, world = opened.campaign.snapshot()
    who = world[visit["who"]]
    edits = visit.edits(values(who) | {"name": who.name})
    name = edits.pop("name", None)
    orders = [
        Order("set", {"creatures": who.name, "key": key, "value": text.strip() or "none"})
        for key, text in _ceilings_first(edits)
    ]
    if name is not None:
        orders.append(Order("rename", {"creature": who.name, "name": name}))
    amend(opened, orders, version)
    return visit.go(opened.url)


def _ceilings_first(edits: dict[str, str]) -> list[tuple[str, str]]:
    """HP set before a higher maximum would be cut down to the old one."""
    return sorted(edits.items(), key=lambda each: ("max" not in each[0], each[0] != "level"))
