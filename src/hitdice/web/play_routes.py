"""The clicks and lines that change a campaign. Each is answered with the screen as it then is."""

from collections.abc import Callable
from contextlib import suppress

from starlette.responses import HTMLResponse, Response

from hitdice.campaign import Order, Question, Stale, Unconfirmed
from hitdice.web.action_form import menu, order_of, words_of
from hitdice.web.gm_screen import board
from hitdice.web.open_campaigns import OpenCampaign, campaign_of
from hitdice.web.pages import PageRequest, page, render

Handler = Callable[[PageRequest, OpenCampaign], Response | None]


def changing(change: Handler) -> Callable[[PageRequest], Response]:
    def handler(visit: PageRequest) -> Response:
        opened = campaign_of(visit)
        try:
            return change(visit, opened) or HTMLResponse(opened.drawn(board))
        except Stale as stale:
            notice = render("parts/notice.html", reason=str(stale))
            return HTMLResponse(opened.drawn(board) + notice, 409)

    return handler


def carry_out(opened: OpenCampaign, order: Order, version: int) -> None:
    """Give an order. If it stops to ask something, the screen shows the question."""
    with opened.turn:
        # A question leaves the version as it was, so the version cannot catch a second click.
        if any(each.order.line == order.line for each in opened.campaign.questions()):
            raise Stale("That is already waiting for an answer.")
        with suppress(Question):
            opened.campaign.do(order, ask=True, version=version)


def amend(opened: OpenCampaign, orders: list[Order], version: int) -> None:
    """Give several orders as one entry, if there are any."""
    if orders:
        carry_out(opened, orders[0].but(more=tuple(orders[1:])), version)


def do(visit: PageRequest, opened: OpenCampaign) -> Response | None:
    line = " ".join(words_of(visit["_line"])).lower()
    if line in ("help", "?"):
        return menu(visit)
    if step := {"undo": undo, "redo": redo}.get(line):
        return step(visit, opened)
    order = order_of(visit, opened.campaign.world)
    try:
        carry_out(opened, order, visit.number("_version"))
    except Unconfirmed as doubt:
        return page("parts/confirm.html", warnings=doubt.warnings, given=visit.given)
    except Stale:
        if not visit["_yes"]:
            raise
        return _asked_again(visit, opened, order)
    return None


def _asked_again(visit: PageRequest, opened: OpenCampaign, order: Order) -> Response:
    """A yes holds only for the warnings that were shown, so show those that hold now."""
    version, warnings = opened.campaign.doubts(order)
    given = {key: text for key, text in visit.given.items() if key != "_yes"} | {
        "_version": version
    }
    moved = "The campaign has moved on since that was shown, so nothing was done yet."
    return page("parts/confirm.html", 409, warnings=[moved, *warnings], given=given)


def answer(visit: PageRequest, opened: OpenCampaign) -> None:
    # "Roll the rest" hands this roll and all that follow to the computer.
    text, real = ("?", False) if visit["rest"] else (visit["answer"], None)
    with suppress(Question):
        opened.campaign.answer(visit.number("id"), visit.number("turn"), text, real=real)


def cancel(visit: PageRequest, opened: OpenCampaign) -> None:
    opened.campaign.cancel(visit.number("id"))


def undo(visit: PageRequest, opened: OpenCampaign) -> None:
    opened.campaign.undo(version=visit.number("_version"))


def redo(visit: PageRequest, opened: OpenCampaign) -> None:
    opened.campaign.redo(version=visit.number("_version"))
