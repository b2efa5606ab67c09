"""A real server on a free port for each test, and one real browser for them all."""

import re
import shutil
import socket
import subprocess
import sys
import threading
from contextlib import ExitStack
from pathlib import Path

import httpx
import pytest
import uvicorn
from platforms.webkit_gtk import WebKitGTK

from hitdice.campaign import Campaign
from hitdice.campaign.sample import sample_party
from hitdice.home import folder
from hitdice.web.app import build

CHROMIUMS = ("chromium", "chromium-browser", "google-chrome", "chrome")


class Served(httpx.Client):
    """A client that asks as the page's own script does. `url` is the server's address."""

    def __init__(self, url):
        super().__init__(base_url=url, headers={"Origin": url}, trust_env=False, timeout=30)
        self.url = url

    def start(self, health="classic", *lines, name="game"):
        """The sample party, in a campaign at /c/game/."""
        folder("campaigns").mkdir(parents=True, exist_ok=True)
        path = folder("campaigns") / f"{name}.hitdice"
        campaign = Campaign.create(path, health, seed=1, first=sample_party())
        for line in lines:
            campaign.do(line)
        return campaign

    def press(self, path, files=None, **fields):
        """Post a form of the campaign, on the version that its screen now shows."""
        if "_version" not in fields:
            screen = self.get("/c/game/").text
            fields["_version"] = re.search(r'id="version" value="(\d+)"', screen)[1]
        return self.post(f"/c/game/{path}", data=fields, files=files, headers={"Parts": "yes"})

    def players_link(self):
        return re.search(r'href="(/players/\w+/)"', self.get("/c/game/share").text)[1]


@pytest.fixture
def client_of():
    with ExitStack() as stack:
        yield lambda url: stack.enter_context(Served(url))


@pytest.fixture
def serving(own_home, client_of):
    """Serve an app on this machine's loopback, and give a client of it."""
    running = []

    def serve(app):
        listener = socket.create_server(("127.0.0.1", 0))
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        config = uvicorn.Config(app, log_level="critical", timeout_graceful_shutdown=0.01)
        server = uvicorn.Server(config)
        client = client_of(f"http://127.0.0.1:{listener.getsockname()[1]}")
        running.append((server, threading.Thread(target=server.run, args=([listener],))))
        running[-1][1].start()
        return client

    yield serve
    for server, thread in running:
        server.should_exit = True
        thread.join()


@pytest.fixture
def served(serving):
    return serving(build())


@pytest.fixture(scope="session")
def browser(pytestconfig):
    from playwright.sync_api import Locator, expect, sync_playwright

    expect.set_options(timeout=30_000)
    if pytestconfig.getoption("browser") != "chromium":
        Locator.tap = Locator.click  # Their drivers have no touch screen.
    with sync_playwright() as playwright:
        launched = LAUNCHERS[pytestconfig.getoption("browser")](playwright)
        yield launched
        launched.close()


def chromium(playwright):
    found = next(filter(None, map(shutil.which, CHROMIUMS)), playwright.chromium.executable_path)
    install = [sys.executable, "-m", "playwright", "install", "chromium"]
    if not Path(found).exists() and subprocess.run(install).returncode:
        pytest.skip("There is no Chromium on PATH, and Playwright's could not be installed.")
    return playwright.chromium.launch(executable_path=found)


def firefox(playwright):
    """The ordinary one, through WebDriver BiDi."""
    found = shutil.which("firefox") or shutil.which("firefox-esr")
    assert found, "There is no Firefox on PATH."
    return playwright.firefox.launch(channel="moz-firefox", executable_path=found)


LAUNCHERS = {"chromium": chromium, "firefox": firefox, "webkit": WebKitGTK}


@pytest.fixture
def page(browser, served):
    """A tab on the server. An error in a script, or a request to elsewhere, fails the test."""
    context = browser.new_context(base_url=served.url, viewport={"width": 1366, "height": 800})
    faults = []
    context.on("weberror", lambda error: faults.append(error.error))
    context.on("request", lambda e: e.url.startswith(served.url) or faults.append(e.url))
    context.on("response", lambda e: e.status < 500 or faults.append(f"{e.status} {e.url}"))
    yield context.new_page()
    context.close()
    assert not faults
