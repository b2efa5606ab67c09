"""Every route, behind the guard."""

from pathlib import Path

from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.routing import BaseRoute, Mount
from starlette.staticfiles import StaticFiles

from hitdice.errors import Refused
from hitdice.web import (
    board,
    campaigns,
    journal,
    lab,
    monsters,
    outlook,
    party,
    players,
    playing,
    rules,
    slate,
)
from hitdice.web.guard import Guard
from hitdice.web.keys import PLAYERS, Keys
from hitdice.web.pages import HERE, refusal, route
from hitdice.web.shelf import Shelf

_GM = [
    route("/", board.screen),
    route("/events", board.events),
    route("/menu", slate.menu),
    route("/form", slate.form),
    route("/odds", outlook.odds, "POST"),
    route("/do", playing.changing(playing.do), "POST"),
    route("/answer", playing.changing(playing.answer), "POST"),
    route("/cancel", playing.changing(playing.cancel), "POST"),
    route("/undo", playing.changing(playing.undo), "POST"),
    route("/redo", playing.changing(playing.redo), "POST"),
    route("/party", party.sheets),
    route("/party.csv", party.spreadsheet),
    route("/import", playing.changing(party.bring_in), "POST"),
    route("/sheet", party.sheet),
    route("/edit", party.edit, "POST"),
    route("/monsters", monsters.listing),
    route("/read", monsters.reading, "POST"),
    route("/recruit", playing.changing(monsters.recruit), "POST"),
    route("/encounter", playing.changing(monsters.encounter), "POST"),
    route("/chances", monsters.chances),
    route("/log", journal.log),
    route("/difference", journal.difference, "POST"),
    route("/correct", journal.correct, "POST"),
    route("/report.md", journal.play_report),
    route("/export.json", journal.export),
    route("/rules", rules.reference),
    route("/settings", rules.settings),
    route("/vary", rules.vary, "POST"),
    route("/share", players.share),
    route("/renew", players.renew, "POST"),
]


def build(path: Path | None = None, keys: Keys | None = None) -> Starlette:
    """The app for the GM's own campaigns, and for one more at `path`."""
    keys = keys or Keys()
    routes: list[BaseRoute] = [
        route("/", campaigns.listing),
        route("/start", campaigns.start, "POST"),
        route("/restore", campaigns.restore, "POST"),
        Mount("/c/{campaign}", routes=_GM),
        route(PLAYERS + "{key}/", players.players),
        route(PLAYERS + "{key}/events", players.events),
        Mount("/lab", routes=lab.ROUTES),
        Mount("/static", StaticFiles(directory=HERE / "static")),
    ]
    app = Starlette(
        routes=routes,
        lifespan=lab.lifespan,
        middleware=[Middleware(Guard, keys)],
        exception_handlers={Refused: refusal, HTTPException: refusal},
    )
    app.state.keys, app.state.shelf = keys, Shelf(path)
    return app
