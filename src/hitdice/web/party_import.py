"""The party in from a spreadsheet, and out to one."""

from starlette.responses import Response

from hitdice.formats.party.export import party_csv
from hitdice.formats.party.orders import add_party
from hitdice.formats.party.rows import read_party
from hitdice.formats.statlines import AmbiguousAC, Direction
from hitdice.web.open_campaigns import OpenCampaign, campaign_of
from hitdice.web.pages import PageRequest, download, page
from hitdice.web.play_routes import carry_out

DIRECTIONS: dict[str, Direction] = {"ascending": "ascending", "descending": "descending"}


def bring_in(visit: PageRequest, opened: OpenCampaign) -> Response:
    filename, data = visit.file("party")
    try:
        rows = read_party(
            data, filename, ac=DIRECTIONS.get(visit["ac"]), sheet=visit["sheet"] or None
        )
    except AmbiguousAC:
        return page("parts/which-ac.html", 422, filename=filename)
    carry_out(opened, add_party(rows, opened.campaign.world, filename), visit.number("_version"))
    return visit.go(opened.url)


def spreadsheet(visit: PageRequest) -> Response:
    opened = campaign_of(visit)
    return download(party_csv(opened.campaign.world), f"{opened.name} party.csv", "text/csv")
