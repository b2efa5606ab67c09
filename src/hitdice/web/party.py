"""Character sheets: printing them, editing one, and a spreadsheet in or out."""

from itertools import takewhile
from typing import Any

from msgspec import inspect, structs
from starlette.responses import Response

from hitdice.campaign import Order
from hitdice.campaign.sheets import card
from hitdice.formats.export import party_csv
from hitdice.formats.party import read_party
from hitdice.formats.recruits import add_party
from hitdice.formats.statlines import AmbiguousAC, Direction
from hitdice.rules.common.editing import values
from hitdice.rules.core import ABILITIES, Common, Creature
from hitdice.web.pages import Visit, download, page
from hitdice.web.players import known
from hitdice.web.playing import amend, carry_out
from hitdice.web.shelf import Table, table_of

DIRECTIONS: dict[str, Direction] = {"ascending": "ascending", "descending": "descending"}


def sheets(visit: Visit) -> Response:
    """Printed sheets go to the players, so they hold only what the players know."""
    table = table_of(visit)
    version, world = table.campaign.snapshot()
    cards = [known(each) for each in world.party]
    return page("party.html", table=table, version=version, cards=cards, clock=world.clock)


def sheet(visit: Visit) -> Response:
    table = table_of(visit)
    world = table.campaign.world
    who = world[visit["who"]]
    groups: dict[str, dict[str, str]] = {"Scores": {}, "Health": {}, "Sheet": {}, "Rest": {}}
    places = dict.fromkeys(ABILITIES, "Scores") | _health_places(who)
    for key, text in values(who).items():
        groups[places.get(key, "Sheet")][key] = text
    return page(
        "sheet.html",
        table=table,
        card=card(who),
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


def edit(visit: Visit) -> Response:
    table = table_of(visit)
    version, world = table.campaign.snapshot()
    who = world[visit["who"]]
    edits = visit.edits(values(who) | {"name": who.name})
    name = edits.pop("name", None)
    orders = [
        Order("set", {"creatures": who.name, "key": key, "value": text.strip() or "none"})
        for key, text in _ceilings_first(edits)
    ]
    if name is not None:
        orders.append(Order("rename", {"creature": who.name, "name": name}))
    amend(table, orders, version)
    return visit.go(table.url)


def _ceilings_first(edits: dict[str, str]) -> list[tuple[str, str]]:
    """HP set before a higher maximum would be cut down to the old one."""
    return sorted(edits.items(), key=lambda each: ("max" not in each[0], each[0] != "level"))


def bring_in(visit: Visit, table: Table) -> Response:
    filename, data = visit.file("party")
    try:
        rows = read_party(
            data, filename, ac=DIRECTIONS.get(visit["ac"]), sheet=visit["sheet"] or None
        )
    except AmbiguousAC:
        return page("parts/which-ac.html", 422, filename=filename)
    carry_out(table, add_party(rows, table.campaign.world, filename), visit.number("_version"))
    return visit.go(table.url)


def spreadsheet(visit: Visit) -> Response:
    table = table_of(visit)
    return download(party_csv(table.campaign.world), f"{table.name} party.csv", "text/csv")
