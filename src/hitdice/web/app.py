"""Every route, behind the guard."""

from pathlib import Path

from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.routing import BaseRoute, Mount
from starlette.staticfiles import StaticFiles

from hitdice.errors import Refused
from hitdice.web.guard import Guard
from hitdice.web.keys import Keys
from hitdice.web.pages import HERE, refusal
from hitdice.web.shelf import Shelf


def build(path: Path | None = None, keys: Keys | None = None) -> Starlette:
    """The app for the GM's own campaigns, and for one more at `path`."""
    keys = keys or Keys()
    routes: list[BaseRoute] = [
        Mount("/static", StaticFiles(directory=HERE / "static")),
    ]
    app = Starlette(
        routes=routes,
        middleware=[Middleware(Guard, keys)],
        exception_handlers={Refused: refusal, HTTPException: refusal},
    )
    app.state.keys, app.state.shelf = keys, Shelf(path)
    return app
