"""Who may ask: this machine or a link's holder, and never another site's page."""

import re

from starlette.datastructures import MutableHeaders
from starlette.requests import Request
from starlette.responses import PlainTextResponse, RedirectResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from hitdice.web.link_keys import PLAYERS, Keys, fits

LARGEST_UPLOAD = 200_000_000
LARGEST_ANSWER = 4_000
_LOOPBACK = re.compile(r"(localhost|127\.0\.0\.1)(:\d+)?")
# Another site can point a name of its own at this machine, but not a bare address.
_ADDRESS = re.compile(r"(localhost|\d+(\.\d+){3})(:\d+)?")
_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; style-src 'self' 'unsafe-inline'; "
    "img-src 'self' data:; base-uri 'none'; form-action 'self'; frame-ancestors 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-cache",
    "Vary": "Parts",  # A page and its parts share an address.
}


class Guard:
    def __init__(self, app: ASGIApp, keys: Keys) -> None:
        self.app, self.keys = app, keys

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def sealed(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                for name, value in _HEADERS.items():
                    headers.setdefault(name, value)
            await send(message)

        stopped = None
        if scope["type"] == "http":
            request = Request(scope)
            stopped = self._foreign(request) or self._keyless(request) or _too_big(request)
        await (stopped or self.app)(scope, receive, sealed)

    def _foreign(self, request: Request) -> Response | None:
        headers = request.headers
        host = headers.get("host", "")
        if not (_ADDRESS if self.keys.origin else _LOOPBACK).fullmatch(host):
            return PlainTextResponse("Open the address that `hitdice serve` printed.", 403)
        reading, own = request.method in ("GET", "HEAD"), f"http://{host}"
        linked = reading and headers.get("sec-fetch-dest") == "document"
        outside = headers.get("sec-fetch-site", "none") not in ("none", "same-origin")
        if headers.get("origin", own if reading else "") != own or (outside and not linked):
            return PlainTextResponse("Only hitdice's own pages may ask for that.", 403)
        return None

    def _keyless(self, request: Request) -> Response | None:
        if not self.keys.origin or request.scope["path"].startswith((PLAYERS, "/static/")):
            return None
        if fits(request.query_params.get("key", ""), self.keys.gm):
            # The key moves to a cookie, out of sight of anyone who sees the GM's screen.
            return admitted(RedirectResponse(request.url.remove_query_params("key")), self.keys)
        if fits(request.cookies.get(_cookie(self.keys), ""), self.keys.gm):
            return None
        return PlainTextResponse("This needs the GM's link, which `hitdice serve` printed.", 403)


def admitted(response: Response, keys: Keys) -> Response:
    """A response that lets its browser in as the GM's."""
    response.set_cookie(_cookie(keys), keys.gm, max_age=30 * 24 * 3600, httponly=True)
    return response


def _cookie(keys: Keys) -> str:
    return f"hitdice-{keys.origin.rpartition(':')[2]}"


def _too_big(request: Request) -> Response | None:
    if "transfer-encoding" in request.headers:
        return PlainTextResponse("Say how long the request is.", 411)
    length = int(request.headers.get("content-length", 0))
    if length > LARGEST_ANSWER and request.scope["path"].startswith(PLAYERS):
        return PlainTextResponse("That is too long for an answer.", 413)
    if length > LARGEST_UPLOAD:
        return PlainTextResponse(f"That is over {LARGEST_UPLOAD // 10**6} MB.", 413)
    return None
