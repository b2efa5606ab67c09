"""The lab's front page, and the page on which a question is asked."""

from typing import Any

from starlette.responses import Response

from hitdice.errors import Refused
from hitdice.formats.variants import find_variant
from hitdice.lab.request import MODES, form_of, listed
from hitdice.rules.core import DEFAULT_SYSTEM, by_the_book
from hitdice.rules.core.questions import Question
from hitdice.solvers.questions import questions
from hitdice.web.lab import attachments, fields, results, sides
from hitdice.web.lab.address import Address, address_of
from hitdice.web.lab.request import ROWS
from hitdice.web.open_campaigns import open_campaigns_of
from hitdice.web.pages import PageRequest, blocking, page, scripted


async def listing(visit: PageRequest) -> Response:
    results.warm_up(visit)
    books: dict[str, list[Question]] = {"": []}
    for each in questions().values():
        books.setdefault("" if each.crosses_systems else each.health, []).append(each)
    return page("lab/index.html", books=books, busy=results.under_way(visit))


async def asking(visit: PageRequest) -> Response:
    at, job, reason = await blocking(address_of, visit), None, ""
    try:
        job = await results.job_for(visit, at)
    except Refused as refusal:
        reason = str(refusal)
    results.warm_up(visit)
    if job:
        await job.wait(results.MOMENT)
    status = 422 if reason or (job and job.reason) else 200
    if scripted(visit.request):
        return page("lab/result.html", status, job=job, reason=reason, at=at)
    return await blocking(_whole_page, visit, at, job, reason, status)


def _whole_page(
    visit: PageRequest, at: Address, job: results.Asked | None, reason: str, status: int
) -> Response:
    with attachments.in_use(at.attached):
        return page(
            "lab/question.html",
            status,
            at=at,
            job=job,
            reason=reason,
            busy=[each for each in results.under_way(visit) if each is not job],
            attached=attachments.unpacked(at.attached).names if at.attached else [],
            **_form(at),
            **_scenario(visit, at),
        )


def _form(at: Address) -> dict[str, Any]:
    question, variants = at.question, fields.variants_for(at.question)
    known = {each.name for each in variants}
    named = [each for each in listed(at.given.get("_health", "")) if each in known]
    rules = question.rules if question else by_the_book(DEFAULT_SYSTEM)
    return {
        "form": form_of(at.name),
        "rules": find_variant(named[0], paths=False).rules if named else rules,
        "variants": variants,
        "healths": listed(at.given.get("_health", "")),
        "keys": fields.keys_for(at.name, question),
        "modes": MODES,
        "rows": ROWS,
        "method": fields.METHOD,
    }


def _scenario(visit: PageRequest, at: Address) -> dict[str, Any]:
    if at.question:
        return {"labels": {}, "groups": {}}
    return {
        "labels": fields.LABELS,
        "sides": sides.options(at.name, sides.worlds(at.attached, open_campaigns_of(visit))),
        "groups": fields.scenario_fields(at.name),
        "longest": sides.LONGEST_PASTE,
    }
