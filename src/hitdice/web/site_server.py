"""The app as the site's worker calls it: a request in and a response out, with no socket."""

import json
import traceback
from typing import Any
from urllib.parse import unquote

from starlette.types import Message

from hitdice.web.app import build
from hitdice.web.lab.job_queue import JobQueue

_app = build()
_app.state.queue = JobQueue()


async def respond(
    method: str, url: str, headers: str, data: Any
) -> tuple[int, list[tuple[str, str]], bytes]:
    """`headers` is JSON, and `data` a JavaScript array of bytes."""
    body = data.to_bytes()
    path, _, query = url.partition("?")
    own = {"host": "localhost", "origin": "http://localhost", "content-length": str(len(body))}
    scope = {
        "type": "http",
        "method": method,
        "path": unquote(path),
        "query_string": query.encode(),
        "headers": [(k.encode(), e.encode()) for k, e in (json.loads(headers) | own).items()],
    }
    sent: list[Message] = []

    async def receive() -> Message:
        return {"type": "http.request", "body": body}

    async def send(message: Message) -> None:
        sent.append(message)

    try:
        await _app(scope, receive, send)
    except Exception:
        traceback.print_exc()  # Starlette has sent its own response, of status 500.
    start, *parts = sent
    named = [(name.decode(), text.decode()) for name, text in start["headers"]]
    return start["status"], named, b"".join(each["body"] for each in parts)
