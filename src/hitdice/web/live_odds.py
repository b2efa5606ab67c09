"""The odds of the fight under way, which the GM's screen asks for once it is drawn."""

from functools import partial

from starlette.responses import Response

from hitdice.errors import Refused
from hitdice.lab import answering
from hitdice.lab.request import LabRequest
from hitdice.rules.fight.lineup import Lineup
from hitdice.rules.fight.tactics import FightRules
from hitdice.web.lab.address import queue_of
from hitdice.web.lab.job_queue import Job
from hitdice.web.open_campaigns import campaign_of
from hitdice.web.pages import PageRequest, blocking, page

_CHECK_SECONDS = 0.1


async def odds(visit: PageRequest) -> Response:
    """The part's id holds the campaign's version, so no other version's screen can show it."""
    campaign, queue = (await blocking(campaign_of, visit)).campaign, queue_of(visit)
    version, world = await blocking(campaign.snapshot)
    settings = world.rules[FightRules]
    if not (settings.live_odds and world.first(Lineup)):
        return Response(status_code=204)
    part = partial(page, "parts/live-odds.html", version=version, mercy=settings.mercy)
    work = partial(answering.answer, LabRequest("fight", campaign=world, paths=False))
    try:
        job = queue.start(Job((version, world)), work)
    except Refused as refusal:
        return part(reason=str(refusal))
    while not await job.wait(_CHECK_SECONDS):
        if (await blocking(campaign.snapshot))[0] != version:
            job.cancel()
    if job.cancelled:
        return Response(status_code=204)
    return part(reason=job.reason, answer=job.result)
