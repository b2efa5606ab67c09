"""Pasting stat lines, and the saved encounters."""

from functools import lru_cache

from starlette.responses import Response

from hitdice.campaign import Order
from hitdice.errors import Refused
from hitdice.formats import lab_studies
from hitdice.formats.lab_request import LabRequest
from hitdice.formats.monster_orders import add_monsters
from hitdice.formats.results import Result
from hitdice.formats.statlines import DIRECTIONS, AmbiguousAC, Monster, read_monsters
from hitdice.names import look_up
from hitdice.rules.core import World
from hitdice.rules.fight.encounters import Encounter
from hitdice.web.open_campaigns import OpenCampaign, campaign_of
from hitdice.web.pages import PageRequest, page
from hitdice.web.play_routes import carry_out

TRIALS = 2_000

_BUTTONS = {"fight": "against", "encounter": "name", "discard": "encounter"}
"""What can be done with a saved encounter, and the field that takes its name."""


def listing(visit: PageRequest) -> Response:
    opened = campaign_of(visit)
    version, world = opened.campaign.snapshot()
    return page("monsters.html", opened=opened, version=version, encounters=world.all(Encounter))


def _pasted(visit: PageRequest) -> list[Monster]:
    return read_monsters(visit["text"], ac=DIRECTIONS.get(visit["ac"]))


def reading(visit: PageRequest) -> Response:
    """How each line was read, before anything is added."""
    try:
        monsters = _pasted(visit) if visit["text"].strip() else []
    except Refused as refusal:
        ambiguous = isinstance(refusal, AmbiguousAC)
        return page("parts/reading.html", monsters=[], reason=str(refusal), ambiguous=ambiguous)
    return page("parts/reading.html", monsters=monsters, reason="", ambiguous=False)


def recruit(visit: PageRequest, opened: OpenCampaign) -> Response:
    saved = visit["encounter"].strip() if visit["save"] else ""
    if visit["save"] and not saved:
        raise Refused("Give the encounter a name, such as Guard room.")
    order = add_monsters(
        _pasted(visit),
        opened.campaign.world,
        encounter=saved,
        count=visit["count"].strip(),
        hidden=bool(visit["hidden"]),
    )
    carry_out(opened, order, visit.number("_version"))
    return visit.go(opened.url + ("monsters" if saved else ""))


def chances(visit: PageRequest) -> Response:
    """How a fight with a saved encounter would go for the party as it stands."""
    world, name = campaign_of(visit).campaign.world, visit["name"]
    try:
        answer = _simulated(world, name)
    except Refused as refusal:
        return page("parts/chances.html", name=name, reason=str(refusal))
    return page("parts/chances.html", name=name, reason="", answer=answer)


@lru_cache(maxsize=256)
def _simulated(world: World, name: str) -> Result:
    request = LabRequest("fight", {"encounter": name}, trials=TRIALS, campaign=world, paths=False)
    return lab_studies.answer(request)


def encounter(visit: PageRequest, opened: OpenCampaign) -> Response:
    action = visit["do"]
    order = Order(action, {look_up("button", action, _BUTTONS): visit["name"]})
    carry_out(opened, order, visit.number("_version"))
    return visit.go(opened.url + ("monsters" if action == "discard" else ""))
