"""What every page shares: reading a request, filling a template, and showing a refusal."""

from collections.abc import Awaitable, Callable, Mapping
from inspect import iscoroutinefunction
from pathlib import Path
from typing import Any, TypeVar, cast
from urllib.parse import quote

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import HTMLResponse, RedirectResponse, Response
from starlette.routing import Route

from hitdice.campaign import Stale
from hitdice.errors import Refused
from hitdice.forms.scalars import read_number
from hitdice.plugins import blamed
from hitdice.web import host
from hitdice.web.link_keys import PLAYERS
from hitdice.web.template_filters import FILTERS

T = TypeVar("T")

HERE = Path(__file__).parent
LONGEST_FIELD = 8_000_000
MOST_FIELDS = 5_000


TEMPLATES = Environment(
    loader=FileSystemLoader(HERE / "templates"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)
TEMPLATES.filters |= FILTERS
TEMPLATES.globals |= {"static": host.STATIC, "on_site": host.ON_SITE}


class PageRequest:
    """One request, read. `given` is its query and form as text, with commas between repeats."""

    def __init__(self, request: Request) -> None:
        self.request = request
        self.given: dict[str, str] = {}
        self.files: dict[str, tuple[str, bytes]] = {}

    async def read(self) -> None:
        async with self.request.form(max_fields=MOST_FIELDS, max_part_size=LONGEST_FIELD) as form:
            for name, value in (*self.request.query_params.multi_items(), *form.multi_items()):
                if isinstance(value, str):
                    both = (self[name], value.replace("\r\n", "\n"))
                    self.given[name] = ",".join(filter(None, both))
                elif value.filename:
                    self.files[name] = (value.filename, await value.read())

    def __getitem__(self, name: str) -> str:
        return self.given.get(name, "")

    def number(self, name: str) -> int:
        return read_number(name, self[name], least=0)

    def under(self, prefix: str) -> dict[str, str]:
        """The fields whose names begin so, by the rest of their names."""
        return {k.removeprefix(prefix): v for k, v in self.given.items() if k.startswith(prefix)}

    def edits(self, now: Mapping[str, str]) -> dict[str, str]:
        """What was changed in a form of `new:` and `was:` values, while play may have gone on."""
        was = self.under("was:")
        edits = {key: text for key, text in self.under("new:").items() if text != was.get(key)}
        for key in edits:
            if now.get(key) != was.get(key):
                raise Stale(f"{key} has changed since this was shown; reload to see it.")
        return edits

    def file(self, name: str) -> tuple[str, bytes]:
        if name not in self.files:
            raise Refused("Choose a file first.")
        return self.files[name]

    def go(self, url: str) -> Response:
        """Send the browser on to another page."""
        if scripted(self.request):
            return Response(status_code=204, headers={"Go-To": url})
        return RedirectResponse(url, 303)


def scripted(request: Request) -> bool:
    """Whether the page's script asked, and so wants parts of a page."""
    return "parts" in request.headers


async def blocking(function: Callable[..., T], *args: Any) -> T:
    """Call something that reads or writes files, or runs rules, without holding up the server."""

    def run() -> T:
        with blamed():
            return function(*args)

    return await host.run(run)


def route(
    path: str, handler: Callable[[PageRequest], Response | Awaitable[Response]], method: str = "GET"
) -> Route:
    """A handler may raise `Refused`. Unless it is a coroutine, it is all `blocking`."""

    async def endpoint(request: Request) -> Response:
        visit = PageRequest(request)
        await visit.read()
        response: Any = handler(visit) if iscoroutinefunction(handler) else blocking(handler, visit)
        return cast("Response", await response)

    return Route(path, endpoint, methods=[method])


def render(template: str, /, **values: Any) -> Markup:
    return Markup(TEMPLATES.get_template(template).render(values))


def page(template: str, /, status: int = 200, **values: Any) -> HTMLResponse:
    return HTMLResponse(render(template, **values), status)


def download(content: str | bytes, filename: str, media_type: str) -> Response:
    disposition = f"attachment; filename*=utf-8''{quote(filename, safe='')}"
    return Response(content, media_type=media_type, headers={"Content-Disposition": disposition})


def refusal(request: Request, error: Exception) -> Response:
    status, reason = 422, str(error)
    if isinstance(error, HTTPException):
        status = error.status_code
        reason = "There is no such page." if error.detail == "Not Found" else error.detail
    status = 409 if isinstance(error, Stale) else status
    template = "parts/notice.html" if scripted(request) else "refused.html"
    return page(template, status, reason=reason, player=request.url.path.startswith(PLAYERS))
