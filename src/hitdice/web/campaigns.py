"""The front page: the GM's campaigns, and starting or importing one."""

import sys
from datetime import datetime
from itertools import count
from pathlib import PurePath
from typing import Any

from starlette.responses import Response

from hitdice.campaign import Campaign
from hitdice.campaign.archive import restored
from hitdice.campaign.sample import sample_party
from hitdice.errors import Refused, fold
from hitdice.formats.variants import find_variant, house_of, list_variants
from hitdice.rules.core import systems
from hitdice.web.board import hurt
from hitdice.web.pages import Visit, page
from hitdice.web.shelf import Shelf, Table, shelf_of


def listing(visit: Visit) -> Response:
    found = sorted(map(_glance, shelf_of(visit).tables().values()), key=lambda e: e["played"])
    about = {name: about_system(each) for name, each in systems().items()}
    variants = [(each, about.get(each.name) or each.about) for each in list_variants()]
    return page("campaigns.html", campaigns=found[::-1], variants=variants)


def about_system(system: object) -> str:
    """A health system in a line, from the docstring of its rulebook or its file."""
    module = sys.modules[system.__module__]
    text = sys.modules.get(module.__package__ or "", module).__doc__ or system.__doc__ or ""
    return text.partition("\n")[0].replace("*", "")


def _glance(table: Table) -> dict[str, Any]:
    try:
        world, latest = table.campaign.world, table.campaign.log(1, undone=True)
    except Refused as refusal:
        return {"table": table, "played": "", "trouble": str(refusal)}
    played = latest[0].written if latest else ""
    day = played and f"{datetime.fromisoformat(played).astimezone():%d %B %Y}".lstrip("0")
    return {"table": table, "played": played, "day": day, "world": world, "hurt": hurt(world)}


def start(visit: Visit) -> Response:
    shelf, house = shelf_of(visit), house_of(find_variant(visit["health"], paths=False))
    name = visit["name"].strip() or _unused(
        shelf, "Sample party" if visit["sample"] else "Campaign"
    )
    first = sample_party() if visit["sample"] else None
    campaign = Campaign.create(shelf.room_for(name), house, first=first)
    return visit.go(shelf.tables()[campaign.path.stem].url)


def _unused(shelf: Shelf, name: str) -> str:
    taken = set(map(fold, shelf.tables()))
    names = (f"{name} {number}" if number > 1 else name for number in count(1))
    return next(each for each in names if fold(each) not in taken)


def restore(visit: Visit) -> Response:
    shelf, (filename, data) = shelf_of(visit), visit.file("export")
    path = shelf.room_for(visit["name"].strip() or _unused(shelf, PurePath(filename).stem))
    try:
        restored(data.decode("utf-8-sig"), path)
    except UnicodeDecodeError:
        raise Refused(f"{filename} is not a hitdice export, which is JSON in UTF-8.") from None
    return visit.go(shelf.tables()[path.stem].url)
