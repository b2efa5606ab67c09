"""The players' view. It is built up from what they may know, never cut down from the GM's."""

import segno
from markupsafe import Markup
from msgspec.structs import replace
from starlette.exceptions import HTTPException
from starlette.responses import Response

from hitdice.campaign import Campaign
from hitdice.campaign.cards import Card, card
from hitdice.errors import Refused
from hitdice.rules.core import Creature, Mark, Panel, World
from hitdice.web.access import admitted
from hitdice.web.link_keys import fits
from hitdice.web.live_updates import stream
from hitdice.web.open_campaigns import OpenCampaign, campaign_of, keys_of, open_campaigns_of
from hitdice.web.pages import PageRequest, page, render

LOG_ENTRIES = 30


def view(opened: OpenCampaign) -> str:
    """The party's stores are left out: someone hidden eats from them too."""
    world = opened.campaign.world
    hidden = {each.name for each in world.creatures if each.sheet.hidden}
    panels = (each.panel(world) for each in world.ongoing)
    return render(
        "parts/players.html",
        clock=world.clock,
        cards=known_party(world),
        marks=_under_way(world, hidden),
        panels=[(each.title, _rows(each, hidden)) for each in panels if each and each.public],
        told=_told(opened.campaign),
    )


def known_party(world: World) -> list[Card]:
    return [known(each) for each in world.party if not each.sheet.hidden]


def known(creature: Creature) -> Card:
    """A sheet as its player knows it. A secret curse must not show in the attack bonus."""
    seen = card(creature.but(conditions=tuple(e for e in creature.conditions if not e.secret)))
    marks = tuple(each for each in seen.marks if not each.secret)
    return replace(seen, marks=marks, notes="", morale=None, unable="")


def _rows(panel: Panel, hidden: set[str]) -> list[tuple[str, bool]]:
    """Each row, and whether it is up. On a hidden creature's turn the next in sight seems to be."""
    rows, due = [], False
    for row in panel.rows:
        due = due or row.current
        if row.creature not in hidden:
            rows.append((row.text, due))
            due = False
    return rows


def _under_way(world: World, hidden: set[str]) -> list[Mark]:
    return [
        mark
        for each in world.ongoing
        if (mark := each.describe(world)) and not mark.secret
        if not any(name in mark.text for name in hidden.intersection(each.names))
    ]


def _told(campaign: Campaign) -> list[tuple[int, tuple[str, ...]]]:
    """The latest public entries. Secret ones must not push them out, or they could be counted."""
    reach = 2 * LOG_ENTRIES
    while True:
        entries = campaign.log(reach)
        told = [(each.clock, each.public) for each in reversed(entries) if each.public]
        if len(told) >= LOG_ENTRIES or len(entries) < reach:
            return told[:LOG_ENTRIES]
        reach *= 4


def _linked(visit: PageRequest, opened: OpenCampaign) -> bool:
    return fits(visit.request.path_params["key"], keys_of(visit).players(opened.name))


def _opened(visit: PageRequest) -> OpenCampaign:
    for opened in open_campaigns_of(visit).by_name().values():
        if _linked(visit, opened):
            return opened
    raise HTTPException(404, "This link no longer works; ask the GM for a new one.")


def players(visit: PageRequest) -> Response:
    opened = _opened(visit)
    try:
        return page("players.html", name=opened.name, view=opened.drawn(view))
    except Refused:
        # The reason names the GM's files.
        raise HTTPException(503, "The campaign cannot be read just now; tell the GM.") from None


def events(visit: PageRequest) -> Response:
    opened = _opened(visit)
    return stream(opened, view, lambda: _linked(visit, opened))


def share(visit: PageRequest) -> Response:
    opened, keys = campaign_of(visit), keys_of(visit)
    link, own = keys.for_players(opened.name), keys.for_gm(opened.url)
    codes = {each: _code(keys.origin + each) for each in (link, own) if keys.origin}
    return page("share.html", opened=opened, origin=keys.origin, link=link, own=own, codes=codes)


def _code(link: str) -> Markup:
    code = segno.make(link, micro=False)
    return Markup(code.svg_inline(omitsize=True, light="#fff", title="QR code of the link"))


def renew(visit: PageRequest) -> Response:
    opened, keys = campaign_of(visit), keys_of(visit)
    if not keys.origin:
        raise Refused("There are no links to renew without --lan.")
    keys.renew()
    return admitted(visit.go(f"{opened.url}share"), keys)
