"""The clicks and lines that change a campaign. Each is answered with the screen as it then is."""

import re
from collections.abc import Callable
from contextlib import suppress

from starlette.responses import HTMLResponse, Response

from hitdice.campaign import Order, Question, Stale, Unconfirmed
from hitdice.web.board import board
from hitdice.web.pages import Visit, page, render
from hitdice.web.shelf import Table, table_of
from hitdice.web.slate import menu, order_of, words_of

Change = Callable[[Visit, Table], Response | None]


def changing(change: Change) -> Callable[[Visit], Response]:
    def handler(visit: Visit) -> Response:
        table = table_of(visit)
        try:
            return change(visit, table) or HTMLResponse(table.drawn(board))
        except Stale as stale:
            notice = render("parts/notice.html", reason=str(stale))
            return HTMLResponse(table.drawn(board) + notice, 409)

    return handler


def carry_out(table: Table, order: Order, version: int) -> None:
    """Give an order. If it stops to ask something, the screen shows the question."""
    with table.turn:
        # A question leaves the version as it was, so the version cannot catch a second click.
        if any(each.order.line == order.line for each in table.campaign.questions()):
            raise Stale("That is already waiting for an answer.")
        with suppress(Question):
            table.campaign.do(order, ask=True, version=version)


def amend(table: Table, orders: list[Order], version: int) -> None:
    """Give several orders as one entry, if there are any."""
    if orders:
        carry_out(table, orders[0].but(more=tuple(orders[1:])), version)


def do(visit: Visit, table: Table) -> Response | None:
    line = " ".join(words_of(visit["_line"])).lower()
    if line in ("help", "?"):
        return menu(visit)
    if step := {"undo": undo, "redo": redo}.get(line):
        return step(visit, table)
    try:
        carry_out(table, order_of(visit, table.campaign.world), visit.number("_version"))
    except Unconfirmed as doubt:
        return page("parts/confirm.html", warnings=doubt.warnings, given=visit.given)
    return None


def answer(visit: Visit, table: Table) -> None:
    # "Roll the rest" hands this roll and all that follow to the computer.
    text, real = ("?", False) if visit["rest"] else (visit["answer"], None)
    if visit["rolling"]:
        # One roll is asked for at a time, so `3 4` and `3,4` can only be its faces.
        text = re.sub(r"(?<=\d)[ ,]+(?=\d)", "+", text)
    with suppress(Question):
        table.campaign.answer(visit.number("id"), visit.number("turn"), text, real=real)


def cancel(visit: Visit, table: Table) -> None:
    table.campaign.cancel(visit.number("id"))


def undo(visit: Visit, table: Table) -> None:
    table.campaign.undo(version=visit.number("_version"))


def redo(visit: Visit, table: Table) -> None:
    table.campaign.redo(version=visit.number("_version"))
