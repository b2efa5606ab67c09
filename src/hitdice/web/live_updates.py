"""Keeping open pages up to date, whoever changes the campaign."""

from collections.abc import AsyncIterator, Callable
from contextlib import suppress

import anyio
from sse_starlette import EventSourceResponse, ServerSentEvent
from starlette.concurrency import run_in_threadpool

from hitdice.errors import Refused
from hitdice.web.open_campaigns import OpenCampaign

GLANCE_SECONDS = 0.3


def stream(
    opened: OpenCampaign, draw: Callable[[OpenCampaign], str], allowed: Callable[[], bool]
) -> EventSourceResponse:
    """A view as it is now, and again each time that it differs, while its link holds good."""

    async def views() -> AsyncIterator[ServerSentEvent]:
        sent = None
        while allowed():
            # A file that is busy or away for a moment is looked at again.
            with suppress(Refused):
                view = await run_in_threadpool(opened.drawn, draw)
                if view != sent:
                    yield ServerSentEvent(sent := view, retry=1000)
            await anyio.sleep(GLANCE_SECONDS)

    return EventSourceResponse(views(), ping_message_factory=lambda: ServerSentEvent(comment=""))
