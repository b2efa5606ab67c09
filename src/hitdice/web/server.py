"""Listening on a port, and saying where."""

import socket
from contextlib import suppress
from pathlib import Path

import uvicorn

from hitdice.campaign import Campaign
from hitdice.errors import Refused
from hitdice.web.app import build
from hitdice.web.link_keys import Keys, lan_address


def serve(path: Path | None, port: int, lan: bool) -> None:
    """Serve until interrupted. Port 0 takes any that is free."""
    if path:
        Campaign(path).snapshot()  # A file that will not open is refused here, not in a page.
    with _listening(port, lan) as listener:
        port = listener.getsockname()[1]
        keys = Keys(f"http://{lan_address()}:{port}" if lan else "")
        app = build(path, keys)
        opened = app.state.campaigns.named
        page = opened.url if opened else "/"
        print(f"Open http://127.0.0.1:{port}{keys.for_gm(page)}")
        if lan:
            print(f"On the GM's other devices: {keys.origin}{keys.for_gm(page)}")
        if lan and opened:
            print(f"For the players: {keys.origin}{keys.for_players(opened.name)}")
        print("Press Ctrl+C to stop.", flush=True)
        config = uvicorn.Config(
            app, log_level="warning", proxy_headers=False, timeout_graceful_shutdown=2
        )
        with suppress(KeyboardInterrupt):
            uvicorn.Server(config).run([listener])


def _listening(port: int, lan: bool) -> socket.socket:
    try:
        listener = socket.create_server(("0.0.0.0" if lan else "127.0.0.1", port))
    except (OSError, OverflowError) as error:
        raise Refused(
            f"Port {port} cannot be used, and hitdice may be running already; "
            "choose another with --port."
        ) from error
    # Connections inherit this. Without it a page's body waits 40 ms behind its headers.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener
