"""The players' page, and answering a question from a character's own link."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from hashlib import blake2s

from msgspec import Struct
from starlette.exceptions import HTTPException
from starlette.responses import HTMLResponse, Response

from hitdice.campaign import Campaign, Question
from hitdice.campaign.entries import screened
from hitdice.campaign.public_view import PublicQuestion, public_question, public_view
from hitdice.dice import parse
from hitdice.engine.real_dice import RollNeeded, as_faces, read_roll, shown, spell
from hitdice.errors import Refused
from hitdice.rules.core import World
from hitdice.web import host
from hitdice.web.alerts import public_alerts
from hitdice.web.link_keys import KEY_LENGTH, fits
from hitdice.web.open_campaigns import OpenCampaign, keys_of, open_campaigns_of
from hitdice.web.pages import PageRequest, page, render

LOG_ENTRIES = 30


class View(Struct, frozen=True):
    """What a link shows: the table, and any question for the character whose link it is."""

    name: str = ""

    def __call__(self, opened: OpenCampaign) -> str:
        world = opened.campaign.world
        token, _, asked = next(self.questions(opened), ("", None, None))
        seen, told = public_view(world), _told(opened.campaign, world)
        alerts = public_alerts(world, opened.campaign.log(LOG_ENTRIES)[::-1], seen)
        table = render("parts/players.html", own=self.name, seen=seen, told=told, alerts=alerts)
        return table + render("parts/own-question.html", asked=asked, token=token)

    def questions(self, opened: OpenCampaign) -> Iterator[tuple[str, Question, PublicQuestion]]:
        """Each with a token to answer it by, which does not tell how many rolls came before."""
        for each in opened.campaign.questions() if self.name else ():
            if asked := public_question(each, self.name):
                secret = f"{opened.pulse()[0]}:{each.id}:{each.turn}"
                yield blake2s(secret.encode(), digest_size=12).hexdigest(), each, asked


def _told(campaign: Campaign, world: World) -> list[tuple[int, tuple[str, ...]]]:
    """The latest public entries. Secret ones must not push them out, or they could be counted."""
    reach = 2 * LOG_ENTRIES
    while True:
        entries = screened(campaign.log(reach), world)
        told = [(each.clock, each.public) for each in reversed(entries) if each.public]
        if len(told) >= LOG_ENTRIES or len(entries) < reach:
            return told[:LOG_ENTRIES]
        reach *= 4


def _view_of(visit: PageRequest, opened: OpenCampaign) -> View | None:
    """What the link in the address shows of a campaign, if it is one of that campaign's."""
    given, keys = visit.request.path_params["key"], keys_of(visit)
    if fits(given, keys.players(opened.name)):
        return View()
    if not fits(given[:KEY_LENGTH], keys.campaign(opened.name)):
        return None
    names = (each.name for each in opened.campaign.world.party)
    return next((View(e) for e in names if fits(given, keys.players(opened.name, e))), None)


def _opened(visit: PageRequest) -> tuple[OpenCampaign, View]:
    for opened in open_campaigns_of(visit).by_name().values():
        with _in_plain_words():
            if view := _view_of(visit, opened):
                return opened, view
    raise HTTPException(404, "This link no longer works; ask the GM for a new one.")


@contextmanager
def _in_plain_words() -> Iterator[None]:
    """A refusal's own reason may name the GM's files."""
    try:
        yield
    except Refused:
        raise HTTPException(503, "The campaign cannot be read just now; tell the GM.") from None


def players(visit: PageRequest) -> Response:
    opened, view = _opened(visit)
    with _in_plain_words():
        return page("players.html", name=opened.name, own=view.name, view=opened.drawn(view))


def events(visit: PageRequest) -> Response:
    opened, view = _opened(visit)
    keys, key = keys_of(visit), keys_of(visit).gm
    return host.stream(partial(opened.drawn, view), lambda: keys.gm == key)


def answer(visit: PageRequest) -> Response:
    """The one thing that a character's link can do."""
    opened, view = _opened(visit)
    with opened.turn, _in_plain_words():
        waiting = (each for each in view.questions(opened) if fits(visit["token"], each[0]))
        if not (found := next(waiting, None)):
            raise HTTPException(409, "That has been answered, or is not yours to answer.")
        _, question, asked = found
        text = _checked(visit["answer"].strip(), question, asked)
        try:
            opened.campaign.answer(question.id, question.turn, text)
        except Question:
            pass
        except Refused:
            raise HTTPException(422, "That cannot be done just now; tell the GM.") from None
        return HTMLResponse(opened.drawn(view))


def _checked(text: str, question: Question, asked: PublicQuestion) -> str:
    """One option or one roll. More rolls would be taken for other people's."""
    if not isinstance(need := question.need, RollNeeded):
        if text not in asked.options:
            raise HTTPException(422, "That is not one of the answers.")
        return text
    try:
        if (real := read_roll(as_faces(text) or "?")) is not None:
            shown(parse(need.notation), real, need)
    except Refused:
        how = "each face, as 3+4" if need.faces else "the total, or the faces as 3+4"
        raise HTTPException(422, f"{need.notation} cannot show that; give {how}.") from None
    return spell(real)
