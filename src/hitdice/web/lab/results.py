"""Setting work going, following it, and handing over its charts and files."""

from functools import partial

from markupsafe import Markup
from msgspec.structs import replace
from starlette.exceptions import HTTPException
from starlette.responses import RedirectResponse, Response

from hitdice import home
from hitdice.errors import Refused
from hitdice.formats.results import SUFFIXES
from hitdice.lab.request import LabRequest
from hitdice.web.lab import worker_tasks
from hitdice.web.lab.address import JOB, Address, address_of, invited, queue_of
from hitdice.web.lab.job_queue import Job, Work
from hitdice.web.lab.request import Look, read_request
from hitdice.web.open_campaigns import open_campaigns_of
from hitdice.web.pages import PageRequest, download, page, scripted
from hitdice.web.template_filters import label

MOMENT = 0.35
"""Seconds that a request waits for the answer, before it shows progress instead."""
PATIENCE = 30
"""Seconds that a download or a chart is waited for."""
ROUGH_TRIALS = {"fight": 400, "expedition": 100, "career": 20}
_MEDIA = {
    "json": "application/json",
    "csv": "text/csv",
    "markdown": "text/markdown",
    "svg": "image/svg+xml",
    "png": "image/png",
}


class Asked(Job):
    def __init__(self, request: LabRequest, look: Look, at: Address) -> None:
        files = _own_files()
        super().__init__((at.url(), request.campaign, files))
        self.inputs, self.look, self.at = (request, files), look, at
        self.about = f"{label(at.mode)}: {label(at.name).lower()}"


def _own_files() -> tuple[tuple[str, int, int], ...]:
    """The user's variants and scenarios as they are now, since an answer may depend on any."""
    found = (e for name in ("variants", "scenarios") for e in sorted(home.folder(name).glob("*")))
    return tuple((e.name, e.stat().st_mtime_ns, e.stat().st_size) for e in found if e.is_file())


def job_for(visit: PageRequest, at: Address) -> Asked | None:
    """The work that an address asks for, or none if it may not be started."""
    if at.draft or not invited(visit):
        return None
    request, look = read_request(at, open_campaigns_of(visit))
    queue, job = queue_of(visit), Asked(request, look, at)
    same = (e.result for e in queue.jobs() if isinstance(e, Asked) and e.inputs == job.inputs)
    pickled = next((each.pickled for each in same if each), None)
    work, rough = partial(worker_tasks.solve, request, look, pickled), None
    if not pickled and (smaller := _rough(request)):
        rough = partial(worker_tasks.solve, smaller, look, None)
    started = queue.start(queue.solvers, job, work, rough)
    assert isinstance(started, Asked)
    return started


def _rough(request: LabRequest) -> LabRequest | None:
    """The same with few trials, if it is of a kind that can be long."""
    trials = ROUGH_TRIALS.get(request.question, 0) // (1 if request.mode == "odds" else 2)
    is_small = request.trials is not None and request.trials <= 10 * trials
    if not trials or is_small or request.fractions or request.mode in ("sweep", "solve"):
        return None
    return replace(request, trials=trials)


def warm_up(visit: PageRequest) -> None:
    """Start the workers while the first page is being read, so that its question is quick."""
    queue = queue_of(visit)
    if invited(visit) and not queue.warm:
        queue.warm = True
        if not queue.jobs():
            queue.start(queue.solvers, Job("solver"), worker_tasks.ready_to_solve)
        queue.start(queue.drawers, Job("drawer"), worker_tasks.ready_to_draw)


def under_way(visit: PageRequest) -> list[Asked]:
    return [e for e in queue_of(visit).jobs() if isinstance(e, Asked) and not e.over.is_set()]


def _asked(visit: PageRequest, key: str = "id") -> Asked:
    job = queue_of(visit)[visit[key]]
    if not isinstance(job, Asked):
        raise HTTPException(404)
    return job


def progress(visit: PageRequest) -> Response:
    try:
        job = _asked(visit)
    except Refused as refusal:
        return page("lab/result.html", job=None, reason=str(refusal))
    job.watch(visit["watcher"])
    job.over.wait(MOMENT if job.rough else MOMENT / 3)
    return page("lab/result.html", job=job, reason="", at=job.at)


def cancel(visit: PageRequest) -> Response:
    if visit["watcher"]:
        _asked(visit).leave(visit["watcher"])
        return page("lab/result.html", job=None, reason="", left=True)
    _asked(visit).cancel()
    if scripted(visit.request):
        own = visit["own"]
        return page("lab/busy.html", own=own, busy=[e for e in under_way(visit) if e.id != own])
    return visit.go("/lab/")


def _made(visit: PageRequest, key: object, making: Work) -> Job:
    queue = queue_of(visit)
    job = queue.start(queue.drawers, Job(key), making)
    if not job.over.wait(PATIENCE):
        job.cancel()
    if job.result is None:
        raise Refused(job.reason or "That takes too long to draw; show fewer measures.")
    return job


def charts(visit: PageRequest) -> Response:
    job, width = _asked(visit), min(max(visit.number("width"), 260), 900)
    try:
        if not job.result:
            raise Refused("There is no answer to draw.")
        drawing = partial(worker_tasks.draw, job.result.pickled, job.look, width)
        # Vega escapes every word that it writes.
        panels, reason = [*map(Markup, _made(visit, (job.id, width), drawing).result)], ""
    except Refused as refusal:
        panels, reason = [], str(refusal)
    return page("lab/charts.html", job=job, panels=panels, reason=reason)


def file(visit: PageRequest) -> Response:
    """An answer as a file. Work that is long, or may not start, goes to its page instead."""
    at, suffix = address_of(visit), "." + visit.request.path_params["suffix"]
    if suffix not in SUFFIXES:
        raise HTTPException(404, f"The lab writes {', '.join(SUFFIXES)} files.")
    # A campaign or a variant may have changed since the answer on the screen was worked out.
    job = _asked(visit, JOB) if visit[JOB] else job_for(visit, at)
    if not job or not job.over.wait(PATIENCE):
        return RedirectResponse(at.url(), 303)
    if not job.result:
        raise Refused(job.reason or "That work was cancelled.")
    kind = SUFFIXES[suffix]
    made = _made(
        visit, (job.id, kind), partial(worker_tasks.write, job.result.pickled, job.look, kind)
    )
    return download(made.result, f"{at.name}-{at.mode}{suffix}", _MEDIA[kind])
