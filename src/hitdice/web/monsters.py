"""Pasting stat lines, and the saved encounters."""

from functools import lru_cache

from starlette.responses import Response

from hitdice.campaign import Order
from hitdice.errors import Refused, look_up
from hitdice.formats import asking
from hitdice.formats.ask import Ask
from hitdice.formats.recruits import add_monsters
from hitdice.formats.statlines import AmbiguousAC, Monster, read_monsters
from hitdice.lab.answer import Answer
from hitdice.lab.how import How
from hitdice.rules.core import World
from hitdice.rules.table.encounters import Encounter
from hitdice.web.pages import Visit, page
from hitdice.web.party import DIRECTIONS
from hitdice.web.playing import carry_out
from hitdice.web.shelf import Table, table_of

TRIALS = 2_000
_BUTTONS = {"fight": "against", "encounter": "name", "discard": "encounter"}
"""What can be done with a saved encounter, and the field that takes its name."""


def listing(visit: Visit) -> Response:
    table = table_of(visit)
    version, world = table.campaign.snapshot()
    return page("monsters.html", table=table, version=version, encounters=world.all(Encounter))


def _pasted(visit: Visit) -> list[Monster]:
    return read_monsters(visit["text"], ac=DIRECTIONS.get(visit["ac"]))


def reading(visit: Visit) -> Response:
    """How each line was read, before anything is added."""
    try:
        monsters = _pasted(visit) if visit["text"].strip() else []
    except Refused as refusal:
        ambiguous = isinstance(refusal, AmbiguousAC)
        return page("parts/reading.html", monsters=[], reason=str(refusal), ambiguous=ambiguous)
    return page("parts/reading.html", monsters=monsters, reason="", ambiguous=False)


def recruit(visit: Visit, table: Table) -> Response:
    saved = visit["encounter"].strip() if visit["save"] else ""
    if visit["save"] and not saved:
        raise Refused("Give the encounter a name, such as Guard room.")
    order = add_monsters(
        _pasted(visit),
        table.campaign.world,
        encounter=saved,
        count=visit["count"].strip(),
        hidden=bool(visit["hidden"]),
    )
    carry_out(table, order, visit.number("_version"))
    return visit.go(table.url + "monsters" * bool(saved))


def chances(visit: Visit) -> Response:
    """How a fight with a saved encounter would go for the party as it stands."""
    world, name = table_of(visit).campaign.world, visit["name"]
    try:
        answer = _simulated(world, name)
    except Refused as refusal:
        return page("parts/chances.html", name=name, reason=str(refusal))
    return page("parts/chances.html", name=name, reason="", answer=answer)


@lru_cache(maxsize=256)
def _simulated(world: World, name: str) -> Answer:
    ask = Ask("fight", {"encounter": name}, campaign=lambda: world, paths=False)
    return asking.odds(ask, How(trials=TRIALS))


def encounter(visit: Visit, table: Table) -> Response:
    action = visit["do"]
    order = Order(action, {look_up("button", action, _BUTTONS): visit["name"]})
    carry_out(table, order, visit.number("_version"))
    return visit.go(table.url + "monsters" * (action == "discard"))
