"""The whole log: reading it, correcting an old entry, and taking it away."""

from starlette.responses import Response

from hitdice.campaign import Entry, Order, read_order
from hitdice.campaign.entries import screened
from hitdice.campaign.json_export import archived
from hitdice.formats.play_report import games, report
from hitdice.formats.variants import with_variants
from hitdice.web.action_form import words_of
from hitdice.web.open_campaigns import OpenCampaign, campaign_of
from hitdice.web.pages import PageRequest, download, page

A_PAGE = 100


def log(visit: PageRequest) -> Response:
    opened = campaign_of(visit)
    back = visit.number("back") if visit["back"] else 0
    entries = opened.campaign.log(back + A_PAGE + 1)[::-1][back:]
    return page(
        "log.html",
        opened=opened,
        entries=entries[:A_PAGE],
        newer=max(0, back - A_PAGE) if back else None,
        older=back + A_PAGE if len(entries) > A_PAGE else None,
    )


def _instead(visit: PageRequest, opened: OpenCampaign) -> Order | None:
    """What is to take an entry's place; nothing, if it is to be struck out."""
    if visit["strike"]:
        return None
    if visit["restore"] and (order := opened.campaign.entry(visit.number("number")).order):
        return order.but(rolls="")
    return with_variants(read_order(words_of(visit["line"])), opened.campaign.world, paths=False)


def difference(visit: PageRequest) -> Response:
    opened, number = campaign_of(visit), visit.number("number")
    version, _ = opened.campaign.snapshot()
    made = opened.campaign.correction(number, _instead(visit, opened))
    given = {name: visit[name] for name in ("number", "line", "strike", "restore")} | {
        "_version": version
    }
    return page("parts/difference.html", number=number, lines=made.lines, given=given)


def correct(visit: PageRequest) -> Response:
    opened = campaign_of(visit)
    number, version = visit.number("number"), visit.number("_version")
    opened.campaign.correct(number, _instead(visit, opened), version=version)
    return visit.go(f"{opened.url}log")


def _last_game(opened: OpenCampaign) -> list[Entry]:
    """Read back no further than need be, through years of play."""
    reach = 10 * A_PAGE
    while len(entries := opened.campaign.log(reach)) == reach and len(games(entries)) == 1:
        reach *= 16
    return games(entries)[-1] if entries else []


def play_report(visit: PageRequest) -> Response:
    opened = campaign_of(visit)
    entries = opened.campaign.log() if visit["whole"] else _last_game(opened)
    entries = screened(entries, opened.campaign.world)
    text = report(opened.name, entries, public=not visit["secrets"], dice=bool(visit["dice"]))
    return download(text, f"{opened.name} report.md", "text/markdown")


def export(visit: PageRequest) -> Response:
    opened = campaign_of(visit)
    return download(archived(opened.campaign), f"{opened.name}.json", "application/json")
