"""WebKitGTK's MiniBrowser on a virtual screen, in the shape of a Playwright browser.

Playwright drives only its own build of WebKit, but can attach to any other through the inspector.
Clicks and keys are then made by script, and windows are sized with xdotool.
"""

import atexit
import json
import os
import re
import signal
import socket
import subprocess
import time
from contextlib import ExitStack, suppress
from functools import partial
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Thread
from urllib.parse import urljoin

import httpx

# The toolbar keeps a window wider than a phone, unless its page is magnified.
NARROWEST, ZOOM, TOOLBAR = 450, 1.44, 38


class WebKitGTK:
    def __init__(self, playwright):
        self.attach = playwright.webkit.connect_over_cdp
        self.program = next(Path("/usr/lib").glob("*/webkit2gtk-4.1/MiniBrowser"))

    def new_context(self, viewport, base_url="", has_touch=False):
        return _Context(self, viewport, base_url)

    def close(self):
        pass


class _Context:
    """One run of the browser, with a screen and a profile of its own."""

    def __init__(self, browser, viewport, base_url):
        self._browser, self._viewport, self._base_url = browser, viewport, base_url
        self._stack, self._listeners, self._tabs, self._windows = ExitStack(), [], {}, set()
        atexit.register(self.close)
        profile = self._stack.enter_context(TemporaryDirectory(ignore_cleanup_errors=True))
        screen = self._start(
            ["Xvfb", "-displayfd", "1", "-screen", "0", "1600x1400x24"], os.environ
        )
        with socket.create_server(("127.0.0.1", 0)) as free:
            self._inspector = f"127.0.0.1:{free.getsockname()[1]}"
        self._environment = os.environ | {
            "DISPLAY": f":{screen.stdout.readline().strip()}",
            "WEBKIT_INSPECTOR_HTTP_SERVER": self._inspector,
            **dict.fromkeys(("XDG_DATA_HOME", "XDG_CACHE_HOME", "XDG_CONFIG_HOME"), profile),
        }
        popups = "--javascript-can-open-windows-automatically=true"
        self._start([browser.program, popups, "about:blank"], self._environment)

    def _start(self, command, environment):
        quiet = {"stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL, "text": True}
        process = subprocess.Popen(command, env=environment, start_new_session=True, **quiet)
        self._stack.enter_context(process)
        self._stack.callback(os.killpg, process.pid, signal.SIGTERM)
        return process

    def on(self, event, listener):
        self._listeners.append((event, listener))

    def new_page(self):
        if opener := next((e for e in self._tabs.values() if not e.is_closed()), None):
            opener.evaluate("void open('about:blank', '', 'popup')")
        path = _soon(lambda: self._sockets() - self._tabs.keys()).pop()
        attached = self._attached(f"ws://{self._inspector}{path}")
        page = self._tabs[path] = attached.contexts[0].pages[0]
        for event, listener in self._listeners:
            attached.contexts[0].on(event, listener)
        window = max(_soon(lambda: self._visible() - self._windows))
        self._windows |= self._visible()
        page.goto = partial(self._go, page, page.goto)
        page.set_viewport_size = lambda size: self._resize(page, window, size)
        page.set_viewport_size(self._viewport)
        page.context.new_page = self.new_page
        return page

    def _go(self, page, goto, url):
        # It is done by script, and so from a blank page would count as another site's link.
        if page.url == "about:blank" and url.startswith("/lab/"):
            goto(self._base_url)
        return goto(urljoin(self._base_url, url))

    def _sockets(self):
        with suppress(httpx.TransportError):
            listed = httpx.get(f"http://{self._inspector}/", trust_env=False).text
            return set(re.findall(r"/socket/\d+/\d+/WebPage", listed))
        return set()

    def _attached(self, address):
        """Playwright asks for a list of tabs, in the form that an iPhone's proxy gives."""

        class Listing(BaseHTTPRequestHandler):
            def do_GET(self):
                self.send_response_only(200)
                self.end_headers()
                self.wfile.write(json.dumps([{"webSocketDebuggerUrl": address}]).encode())

        with HTTPServer(("127.0.0.1", 0), Listing) as server:
            Thread(target=server.handle_request, daemon=True).start()
            attached = self._browser.attach(f"http://127.0.0.1:{server.server_port}")
        self._stack.callback(attached.close)
        return attached

    def _xdotool(self, *words):
        command = ["xdotool", *map(str, words)]
        return subprocess.run(command, env=self._environment, capture_output=True, text=True).stdout

    def _visible(self):
        return set(map(int, self._xdotool("search", "--onlyvisible", "--class", "MiniB").split()))

    def _resize(self, page, window, size):
        zoom, keys = (ZOOM, ["ctrl+plus"] * 2) if size["width"] < NARROWEST else (1, [])
        self._xdotool("windowfocus", "--sync", window, "key", "ctrl+0", *keys)
        width, height = (int(size[each] * zoom) for each in ("width", "height"))
        self._xdotool("windowsize", window, width, height + TOOLBAR)
        _soon(lambda: abs(page.evaluate("innerWidth") - size["width"]) <= 1)

    def close(self):
        self._stack.close()


def _soon(find):
    end = time.monotonic() + 30
    while not (found := find()):
        assert time.monotonic() < end, "WebKitGTK did not get ready."
        time.sleep(0.05)
    return found
