"""A lab page's address, and whether whoever asked for it may set work going."""

from typing import NamedTuple
from urllib.parse import quote, urlencode

from starlette.exceptions import HTTPException

from hitdice.lab.request import MODES, SCENARIOS, listed
from hitdice.rules.core.questions import Question
from hitdice.solvers.questions import questions
from hitdice.web import host
from hitdice.web.lab import fields
from hitdice.web.lab.attachments import ATTACHED
from hitdice.web.lab.job_queue import JobQueue
from hitdice.web.open_campaigns import keys_of
from hitdice.web.pages import PageRequest

DRAFT = "_draft"
"""In an address: fill in the form, and do not work it out yet."""
JOB = "_job"
"""In a file's address: the work whose answer is on the screen."""
TICKED = "_ticked"
"""The rules that were ticked under Compare, kept while another tab is open."""
_OF_ONE_TAB = {"compare": ("_with",), "sweep": ("_over",), "solve": ("_for", "_until", "_match")}


class Address(NamedTuple):
    mode: str
    name: str
    given: dict[str, str]
    draft: bool

    @property
    def question(self) -> Question | None:
        """None for a fight or an expedition."""
        return None if self.name in SCENARIOS else questions()[self.name]

    @property
    def attached(self) -> str:
        return self.given.get(ATTACHED, "")

    @property
    def of_other_tabs(self) -> dict[str, str]:
        """What was filled in elsewhere, which the form carries along unseen."""
        starts = [start for mode, own in _OF_ONE_TAB.items() if mode != self.mode for start in own]
        return {key: text for key, text in self.given.items() if key.startswith((*starts, TICKED))}

    def url(self, suffix: str = "") -> str:
        query = urlencode(self.given, safe=",:")
        return f"/lab/{self.mode}/{quote(self.name)}{suffix}" + (f"?{query}" if query else "")


def address_of(visit: PageRequest) -> Address:
    mode, name = (visit.request.path_params[each] for each in ("mode", "question"))
    if mode not in MODES or name not in (*questions(), *SCENARIOS):
        raise HTTPException(404, "The lab has no such question.")
    filled = {key: text for key, text in visit.given.items() if text.strip()}
    given = {key: text for key, text in filled.items() if key not in (DRAFT, JOB)}
    if mode == "compare" and TICKED in given:
        ticked = listed(f"{given.pop(TICKED)},{given.get('_health', '')}")
        given["_health"] = ",".join(dict.fromkeys(ticked))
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
        if question and (not question.crosses_systems or given.keys() & question.own_options):
            books = [question.health]
        given["_health"] = ",".join(books)
    return Address(mode, name, given, draft)


def invited(visit: PageRequest) -> bool:
    """Whether this is a bookmark, a script or one of our own pages, and not another site's link.

    The site is there to be linked to, and its work takes only the visitor's own tab.
    """
    headers = visit.request.headers
    if host.ON_SITE:
        return True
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
