"""On a desktop: threads, processes, and server-sent events."""

from collections.abc import AsyncIterator, Callable
from contextlib import suppress
from typing import TypeVar

import anyio
from sse_starlette import EventSourceResponse, ServerSentEvent
from starlette.concurrency import run_in_threadpool
from starlette.responses import Response

from hitdice.engine import workers
from hitdice.engine.solve_options import Progress
from hitdice.errors import Refused

T = TypeVar("T")

ON_SITE, STATIC = False, "/static/"
GLANCE_SECONDS = 0.3


async def run(function: Callable[[], T]) -> T:
    """Call something that may block, or that reads or writes the user's files."""
    return await run_in_threadpool(function)


class Worker:
    """Where long work is done, so that it holds up nothing and can be cancelled."""

    grace = 1.0
    """Seconds that cancelled work may run in all: a short piece is cheaper to finish."""

    def __init__(self) -> None:
        self._process = workers.Worker(quiet=False)

    async def call(self, work: Callable[[Progress], T], progress: Progress) -> T:
        """`progress` is called often, and stops the worker if it raises."""
        return await run_in_threadpool(self._process.call, work, progress)

    def stop(self) -> None:
        self._process.stop()


def stream(view: Callable[[], str], allowed: Callable[[], bool]) -> Response:
    """A view as it is now, and again each time that it differs, while its link holds good."""

    async def views() -> AsyncIterator[ServerSentEvent]:
        sent = None
        while allowed():
            # A file that is busy or away for a moment is looked at again.
            with suppress(Refused):
                if (now := await run(view)) != sent:
                    yield ServerSentEvent(sent := now, retry=1000)
            await anyio.sleep(GLANCE_SECONDS)

    return EventSourceResponse(views(), ping_message_factory=lambda: ServerSentEvent(comment=""))
