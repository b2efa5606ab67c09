"""Every route, behind the guard."""

from pathlib import Path

from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.routing import BaseRoute, Mount
from starlette.staticfiles import StaticFiles

from hitdice.errors import Refused
from hitdice.web import (
    action_form,
    campaigns,
    encounters,
    form_odds,
    gm_screen,
    host,
    lab,
    live_odds,
    log_page,
    monsters,
    party,
    party_import,
    play_routes,
    players,
    rules,
    sharing,
)
from hitdice.web.access import Guard
from hitdice.web.link_keys import PLAYERS, Keys
from hitdice.web.open_campaigns import OpenCampaigns
from hitdice.web.pages import HERE, refusal, route

_GM = [
    route("/", gm_screen.screen),
    route("/events", gm_screen.events),
    route("/live-odds", live_odds.odds),
    route("/menu", action_form.menu),
    route("/form", action_form.form),
    route("/odds", form_odds.odds, "POST"),
    route("/do", play_routes.changing(play_routes.do), "POST"),
    route("/answer", play_routes.changing(play_routes.answer), "POST"),
    route("/cancel", play_routes.changing(play_routes.cancel), "POST"),
    route("/undo", play_routes.changing(play_routes.undo), "POST"),
    route("/redo", play_routes.changing(play_routes.redo), "POST"),
    route("/party", party.sheets),
    route("/party.csv", party_import.spreadsheet),
    route("/import", play_routes.changing(party_import.bring_in), "POST"),
    route("/sheet", party.sheet),
    route("/edit", party.edit, "POST"),
    route("/monsters", monsters.listing),
    route("/read", monsters.reading, "POST"),
    route("/recruit", play_routes.changing(monsters.recruit), "POST"),
    route("/search", monsters.search, "POST"),
    route("/remove-book", monsters.remove_book, "POST"),
    route("/encounter", play_routes.changing(encounters.encounter), "POST"),
    route("/chances", encounters.chances),
    route("/saved", encounters.editor),
    route("/revise", encounters.edit, "POST"),
    route("/log", log_page.log),
    route("/step", log_page.step, "POST"),
    route("/difference", log_page.difference, "POST"),
    route("/correct", log_page.correct, "POST"),
    route("/report.md", log_page.play_report),
    route("/export.json", log_page.export),
    route("/rules", rules.reference),
    route("/settings", rules.settings),
    route("/vary", rules.vary, "POST"),
    route("/share", sharing.share),
    route("/own-dice", sharing.own_dice, "POST"),
    route("/renew", sharing.renew, "POST"),
    route("/copy.hitdice", campaigns.copy),
    route("/rename", campaigns.rename, "POST"),
    route("/delete", campaigns.delete, "POST"),
]


def build(path: Path | None = None, keys: Keys | None = None) -> Starlette:
    """The app for the GM's own campaigns, and for one more at `path`."""
    keys = keys or Keys()
    routes: list[BaseRoute] = [
        route("/", campaigns.listing),
        route("/start", campaigns.start, "POST"),
        route("/restore", campaigns.bring_in, "POST"),
        route("/restore-backup", campaigns.restore_backup, "POST"),
        Mount("/c/{campaign}", routes=_GM),
        route(PLAYERS + "{key}/", players.players),
        route(PLAYERS + "{key}/events", players.events),
        route(PLAYERS + "{key}/answer", players.answer, "POST"),
        Mount("/lab", routes=lab.ROUTES),
        Mount("/static", StaticFiles(directory=HERE / "static", check_dir=not host.ON_SITE)),
    ]
    app = Starlette(
        routes=routes,
        lifespan=lab.lifespan,
        middleware=[Middleware(Guard, keys)],
        exception_handlers={Refused: refusal, HTTPException: refusal},
    )
    app.state.keys, app.state.campaigns = keys, OpenCampaigns(path)
    return app
