"""The party in from a spreadsheet, and out to one."""

from starlette.responses import Response

from hitdice.errors import Refused
from hitdice.formats.party.export import party_csv
from hitdice.formats.party.orders import add_party
from hitdice.formats.party.unclear_words import Readings, Unclear
from hitdice.web.open_campaigns import OpenCampaign, campaign_of
from hitdice.web.pages import PageRequest, download, page
from hitdice.web.play_routes import carry_out


def bring_in(visit: PageRequest, opened: OpenCampaign) -> Response:
    filename, data = visit.file("party")
    readings = Readings(visit.under("read-as:").items())
    try:
        order = add_party(data, filename, opened.campaign.world, readings, visit["sheet"])
    except Refused as error:
        # Drawn afresh at every refusal, so that no answer lingers from another file.
        reason = "" if isinstance(error, Unclear) else str(error)
        return page("parts/party-doubts.html", 422, doubts=readings.doubts.values(), reason=reason)
    carry_out(opened, order, visit.number("_version"))
    return visit.go(opened.url)


def spreadsheet(visit: PageRequest) -> Response:
    opened = campaign_of(visit)
    return download(party_csv(opened.campaign.world), f"{opened.name} party.csv", "text/csv")
