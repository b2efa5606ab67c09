"""The lab in a browser, under /lab."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, closing

from starlette.applications import Starlette

from hitdice.web.lab import questions, results, variants
from hitdice.web.lab.job_queue import JobQueue
from hitdice.web.pages import route

ROUTES = [
    route("/", questions.listing),
    route("/variants", variants.listing),
    route("/variant", variants.form),
    route("/variant", variants.save, "POST"),
    route("/remove-variant", variants.remove, "POST"),
    route("/job", results.progress),
    route("/charts", results.charts),
    route("/cancel", results.cancel, "POST"),
    route("/{mode}/{question}.{suffix}", results.file),
    route("/{mode}/{question}", questions.asking),
]


@asynccontextmanager
async def lifespan(app: Starlette) -> AsyncIterator[None]:
    with closing(JobQueue()) as app.state.queue:
        yield
