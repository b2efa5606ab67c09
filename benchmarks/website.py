"""The static site in Chromium: what it fetches, how soon it is ready, and how fast it works.

Run: python benchmarks/website.py

Sizes are of the files asked for, gzipped as a web host would. An action is timed in the page, from
the press until it is stored and drawn. A simulation is timed from asking for its JSON until it
comes, on the site and from `hitdice serve` held to one core, each with a worker already started.
The exit status is 1 if a target is missed.
"""

import gzip
import os
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from random import Random
from statistics import median, quantiles
from time import perf_counter

import httpx
import web
from playwright.sync_api import expect, sync_playwright

from hitdice.rules.core import systems

sys.path.append(str(Path(__file__).resolve().parent.parent / "tests"))
from platforms.site_host import PREFIX, Host, Tab, build

MOST_MB, READY_SECONDS, ACTION_MS, SLOWER = 25, 3, 100, 3
WARM_UP = "odds/expedition.json?foes=crypt&_trials=20"
SIMULATIONS = {
    "100,000 ambushes": "odds/fight.json?foes=ambush&_trials=100000",
    "the same under olog": "odds/fight.json?foes=ambush&_trials=100000&_health=olog",
    "10,000 weeks in the warren, under wounds": "odds/expedition.json?_health=wounds&_trials=10000",
    "a week under all five systems": f"compare/expedition.json?_health={','.join(systems())}",
    "careers": "odds/career.json?foes=warren",
}
ACT = """(line) => new Promise((done) => {
    const form = document.getElementById("typed");
    const start = performance.now();
    const version = document.getElementById("version").value;
    new MutationObserver((_, observer) => {
        if (document.body.ariaBusy) return;
        observer.disconnect();
        const isDone = version !== document.getElementById("version").value;
        done(isDone ? performance.now() - start : null);
    }).observe(document.body, { attributeFilter: ["aria-busy"] });
    form.elements._line.value = line;
    form.requestSubmit();
})"""
ASK = """async (address) => {
    const { shell } = document.querySelector("iframe").page;
    return (await shell.request(shell.within(address))).text();
}"""


def report(what, figure, unit, most=None):
    is_missed = most is not None and figure > most
    target = "" if most is None else f"   target {most}{', MISSED' if is_missed else ''}"
    print(f"{what:<64}{figure:8.2f} {unit}{target}", flush=True)
    return is_missed


def fetched(host):
    paths = {host.folder / (each.removeprefix(PREFIX) or "index.html") for each in host.asked}
    return sum(len(gzip.compress(each.read_bytes())) for each in paths if each.is_file()) / 1e6


def sizes(tab, host):
    tab.kept_offline("files")
    yield report("A first visit", fetched(host), "MB", MOST_MB)
    tab.start_sample()
    tab.kept_offline("arrays")
    yield report("with a campaign open", fetched(host), "MB", MOST_MB)
    tab.press("Lab", "link")
    tab.kept_offline("fractions")
    yield report("and the whole lab", fetched(host), "MB", MOST_MB)


def ready(context, url, shown):
    times = []
    for _ in range(5):
        page, start = context.new_page(), perf_counter()
        page.goto(url)
        page.frame_locator("iframe:not(.loading)").locator(shown).first.wait_for()
        times.append(perf_counter() - start)
        page.close()
    return median(times)


def actions(tab, campaign, name):
    tab.follow("#/")
    tab.frame.get_by_text("Open a campaign’s file").click()
    tab.frame.get_by_label("File", exact=True).set_input_files(campaign.path)
    tab.frame.get_by_label("Call it").fill(name)
    tab.press("Open")
    body, pick, times = tab.frame.locator("body:has(#typed)"), Random(1).choice, []
    for line in (each for _ in range(4) for each in web.scene(pick)):
        times.append(body.evaluate(f"(_, line) => ({ACT})(line)", f"{line} --yes"))
        if tab.frame.locator("#question .dock").count():
            tab.frame.locator("#question").get_by_role("button", name="Cancel").click()
            expect(tab.frame.locator("#question .dock")).to_have_count(0)
    done = [*filter(None, times)]
    yield report(f"An action, {name}: median of {len(done)}", median(done), "ms", ACTION_MS)
    yield report("95th percentile", quantiles(done, n=20)[-1], "ms")


def simulations(tab):
    command = [sys.executable, "-m", "hitdice", "serve", "--port", "0"]
    one_core = {"preexec_fn": lambda: os.sched_setaffinity(0, {0})}
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, **one_core) as server:
        try:
            origin = re.search(r"http://[\d.:]+", server.stdout.readline())[0]
            hosts = (
                lambda at: httpx.get(origin + at, timeout=None, trust_env=False).text,
                lambda at: tab.page.evaluate(ASK, at),
            )
            for ask in hosts:
                ask(f"/lab/{WARM_UP}")
            for name, address in SIMULATIONS.items():
                (ours, desktop), (theirs, site) = (web.timed(e, f"/lab/{address}") for e in hosts)
                assert '"trials"' in ours and _rounded(ours) == _rounded(theirs), name
                times = f"{site / 1000:.1f} s against {desktop / 1000:.1f}"
                yield report(f"{name}: {times}", site / desktop, "×", SLOWER)
        finally:
            server.kill()


def _rounded(text):
    return re.sub(r"\d+\.\d+(e-\d+)?", lambda number: f"{float(number[0]):.6g}", text)


def measure(folder, playwright):
    os.environ["HITDICE_HOME"] = str(folder / "home")
    chromium = shutil.which("chromium") or playwright.chromium.executable_path
    context = playwright.chromium.launch_persistent_context(
        folder / "profile", executable_path=chromium
    )
    with Host(build(folder / "site")) as host:
        tab = Tab(context.new_page(), host.url)
        yield from sizes(tab, host)
        tab.page.close()
        for what, address, shown, most in (
            ("the front page", "", "h1", READY_SECONDS),
            ("the GM's screen", "#/c/Sample%20party/", "#typed", READY_SECONDS),
            ("a link's answer and chart", "#/lab/odds/blow?damage=d6&spend=1", "#charts svg", None),
        ):
            yield report(
                f"A later visit: {what}", ready(context, host.url + address, shown), "s", most
            )
        tab = Tab(context.new_page(), host.url)
        yield from simulations(tab)
        for name, crowded in (("4 creatures", False), ("30 creatures and 10,000 entries", True)):
            yield from actions(tab, web.campaign_of("wounds", folder, crowded), name)


if __name__ == "__main__":
    expect.set_options(timeout=60_000)
    with tempfile.TemporaryDirectory() as scratch, sync_playwright() as started:
        missed = [*measure(Path(scratch), started)]
    sys.exit(any(missed))
