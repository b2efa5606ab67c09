"""The players' page, and the links that lead to it."""

import segno
from markupsafe import Markup
from starlette.exceptions import HTTPException
from starlette.responses import Response

from hitdice.campaign import Campaign
from hitdice.campaign.entries import screened
from hitdice.campaign.public_view import public_view
from hitdice.errors import Refused
from hitdice.rules.core import World
from hitdice.web.access import admitted
from hitdice.web.link_keys import fits
from hitdice.web.live_updates import stream
from hitdice.web.open_campaigns import OpenCampaign, campaign_of, keys_of, open_campaigns_of
from hitdice.web.pages import PageRequest, page, render

LOG_ENTRIES = 30


def view(opened: OpenCampaign) -> str:
    world = opened.campaign.world
    return render("parts/players.html", seen=public_view(world), told=_told(opened.campaign, world))


def _told(campaign: Campaign, world: World) -> list[tuple[int, tuple[str, ...]]]:
    """The latest public entries. Secret ones must not push them out, or they could be counted."""
    reach = 2 * LOG_ENTRIES
    while True:
        entries = screened(campaign.log(reach), world)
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
