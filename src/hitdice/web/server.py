"""Listening on a port, and saying where."""

import os
import socket
import sys
import webbrowser
from contextlib import suppress
from ipaddress import ip_address
from pathlib import Path
from threading import Thread

import ifaddr
import uvicorn

from hitdice.campaign import Campaign
from hitdice.errors import Refused
from hitdice.web.app import build
from hitdice.web.link_keys import Keys


def serve(path: Path | None, port: int, lan: bool, opens: bool = False) -> None:
    """Serve until interrupted. Port 0 takes any that is free. It `opens` a browser if it can."""
    if path:
        Campaign(path).snapshot()  # A file that will not open is refused here, not in a page.
    with _listening(port, lan) as listener:
        port = listener.getsockname()[1]
        keys = Keys(f"http://{_lan_address()}:{port}" if lan else "")
        app = build(path, keys)
        opened = app.state.campaigns.named
        page = opened.url if opened else "/"
        address = f"http://127.0.0.1:{port}{keys.for_gm(page)}"
        print(f"Open {address}")
        if lan:
            print(f"On the GM's other devices: {keys.origin}{keys.for_gm(page)}")
        if lan and opened:
            print(f"For the players: {keys.origin}{keys.for_players(opened.name)}")
        print("Press Ctrl+C to stop.", flush=True)
        if opens and _has_a_screen():
            # A browser's command may not return until it is closed.
            Thread(target=webbrowser.open, args=(address,), daemon=True).start()
        config = uvicorn.Config(
            app, log_level="warning", proxy_headers=False, timeout_graceful_shutdown=2
        )
        with suppress(KeyboardInterrupt):
            uvicorn.Server(config).run([listener])


def _has_a_screen() -> bool:
    """Without one, `webbrowser` would start a text browser in the server's own terminal."""
    named = any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY", "BROWSER")))
    return named or sys.platform in ("win32", "darwin")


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


def _lan_address() -> str:
    """This machine's address on the likeliest home network."""
    found = [ip.ip for each in ifaddr.get_adapters() for ip in each.ips if isinstance(ip.ip, str)]
    usable = [e for e in found if not (ip_address(e).is_loopback or ip_address(e).is_link_local)]
    # Containers and VPNs favour 172.x and 10.x; home routers, 192.168.x.
    return min(
        usable,
        key=lambda each: (not each.startswith("192.168."), not each.startswith("10.")),
        default="127.0.0.1",
    )
