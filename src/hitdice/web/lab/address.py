"""A lab page's address, and whether whoever asked for it may set work going."""

from typing import NamedTuple
from urllib.parse import quote, urlencode

from starlette.exceptions import HTTPException

from hitdice.lab.request import MODES, SCENARIOS
from hitdice.rules.core.questions import Question
from hitdice.solvers.questions import questions
from hitdice.web.lab import fields
from hitdice.web.lab.job_queue import JobQueue
from hitdice.web.open_campaigns import keys_of
from hitdice.web.pages import PageRequest

DRAFT = "_draft"
"""In an address: fill in the form, and do not work it out yet."""


class Address(NamedTuple):
    mode: str
    name: str
    given: dict[str, str]
    draft: bool

    @property
    def question(self) -> Question | None:
        """None for a fight or an expedition."""
        return None if self.name in SCENARIOS else questions()[self.name]

    def url(self, suffix: str = "") -> str:
        query = urlencode(self.given, safe=",:")
        return f"/lab/{self.mode}/{quote(self.name)}{suffix}" + (f"?{query}" if query else "")


def address_of(visit: PageRequest) -> Address:
    mode, name = (visit.request.path_params[each] for each in ("mode", "question"))
    if mode not in MODES or name not in (*questions(), *SCENARIOS):
        raise HTTPException(404, "The lab has no such question.")
    given = {key: text for key, text in visit.given.items() if text.strip() and key != DRAFT}
    bare, draft = not visit.given, DRAFT in visit.given
    question = Address(mode, name, given, draft).question
    # An odds question is quick, and so its example is answered at once.
    draft = draft or (bare and not (question and mode == "odds"))
    if question and (bare or draft) and all(key.startswith("_") for key in given):
        given = fields.example(question) | given
    if not question and "foes" not in given:
        given["foes"] = "ambush" if name == "fight" else "warren"
    if draft and mode == "sweep" and "_over1" not in given:
        given |= fields.first_axis(question, given)
    if draft and mode == "compare" and "_health" not in given:
        offered = fields.variants_for(question)
        books = [each.name for each in offered if each.source == "rulebook"]
        given["_health"] = question.health if question else ",".join(books)
    return Address(mode, name, given, draft)


def invited(visit: PageRequest) -> bool:
    """Whether this is a bookmark, a script or one of our own pages, and not another site's link."""
    headers = visit.request.headers
    if "sec-purpose" in headers:  # A page may have a browser fetch ahead, as if from a bookmark.
        return False
    if "sec-fetch-site" in headers:
        return headers["sec-fetch-site"] in ("none", "same-origin")
    if "referer" in headers:
        return headers["referer"].startswith(f"http://{headers['host']}/")
    # Over a network a browser says neither for a bookmark, nor for a link that hides its source.
    return not keys_of(visit).origin


def queue_of(visit: PageRequest) -> JobQueue:
    queue: JobQueue = visit.request.app.state.queue
    return queue
