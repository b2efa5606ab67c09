"""The GM's page of links."""

from typing import Any

from markupsafe import Markup
from starlette.responses import Response

from hitdice.campaign import Order
from hitdice.errors import Refused
from hitdice.web.access import admitted
from hitdice.web.open_campaigns import campaign_of, keys_of
from hitdice.web.pages import PageRequest, page
from hitdice.web.play_routes import carry_out


def share(visit: PageRequest) -> Response:
    opened, keys = campaign_of(visit), keys_of(visit)
    version, world = opened.campaign.snapshot()
    link, own = keys.for_players(opened.name), keys.for_gm(opened.url)
    living = (each for each in world.party if each.alive and not each.sheet.hidden)
    characters = {keys.for_players(opened.name, each.name): each for each in living}
    codes = {each: _code(keys.origin + each) for each in (link, own, *characters) if keys.origin}
    links: dict[str, Any] = {
        "origin": keys.origin,
        "link": link,
        "own": own,
        "characters": characters,
    }
    return page("share.html", opened=opened, version=version, codes=codes, **links)


def own_dice(visit: PageRequest) -> Response:
    opened = campaign_of(visit)
    order = Order("set", {"creatures": visit["who"], "key": "real-dice", "value": visit["real"]})
    carry_out(opened, order, visit.number("_version"))
    return visit.go(f"{opened.url}share")


def _code(link: str) -> Markup:
    import segno  # The site has no links for phones, and so does without it.

    code = segno.make(link, micro=False)
    return Markup(code.svg_inline(omitsize=True, light="#fff", title="QR code of the link"))


def renew(visit: PageRequest) -> Response:
    opened, keys = campaign_of(visit), keys_of(visit)
    if not keys.origin:
        raise Refused("There are no links to renew without --lan.")
    keys.renew()
    return admitted(visit.go(f"{opened.url}share"), keys)
