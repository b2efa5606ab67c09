"""The static site, built as for publishing and run in a real browser."""

import base64
import json
import re
import shutil
import struct
import time
from pathlib import Path
from random import Random

import pytest
from platforms.site_host import PREFIX, Host, Tab, build
from playwright.sync_api import expect

from hitdice import lab
from hitdice.campaign import Campaign
from hitdice.home import folder

pytestmark = pytest.mark.skipif(not shutil.which("npm"), reason="The site is built with Node.js.")
ONLY_CHROMIUM = pytest.mark.not_in("firefox", "webkit", reason="needs Chromium's own controls")
STORED = Path(__file__).parents[1] / "stored" / "format-1"
SAMPLE = "#/c/Sample%20party/"
# The picker cannot be driven, so it is given a file in the browser's own file system.
PICKER = """
window.real = async () =>
    (await navigator.storage.getDirectory()).getFileHandle("Keep.hitdice", { create: true });
window.showSaveFilePicker = real;
"""
READ = """async () => {
    const bytes = new Uint8Array(await (await (await real()).getFile()).arrayBuffer());
    return btoa(Array.from(bytes, (each) => String.fromCharCode(each)).join(""));
}"""
UNTIL_SAVED = """async () => {
    const shell = document.querySelector("script[type=module]").src;
    const { stateOf } = await import(new URL("copies.js", shell));
    for (let tries = 0; !(await stateOf("Sample party")).isSaved; tries++) {
        if (tries > 600) throw new Error("The file was not brought up to date.");
        await new Promise((again) => setTimeout(again, 50));
    }
}"""
WRITE = """async (text) => {
    const writer = await (await real()).createWritable();
    await writer.write(Uint8Array.from(atob(text), (each) => each.charCodeAt()));
    await writer.close();
}"""


@pytest.fixture(scope="session")
def built(browser, tmp_path_factory):
    return build(tmp_path_factory.mktemp("site"))


@pytest.fixture
def host(built):
    with Host(built) as serving:
        yield serving


@pytest.fixture
def context(browser, host):
    """An error in a script, or a request to another host, fails the test."""
    made, faults = browser.new_context(viewport={"width": 1366, "height": 800}), []
    own = (host.url, "blob:", "about:", "data:")
    made.on("weberror", lambda error: faults.append(error.error))
    made.on("request", lambda each: each.url.startswith(own) or faults.append(each.url))
    yield made
    made.close()
    assert not faults


@pytest.fixture
def visit(context, host):
    return lambda address="": Tab(context.new_page(), host.url + address)


def campaign_from(data, tmp_path):
    (path := tmp_path / "Sample party.hitdice").write_bytes(data)
    return Campaign(path)


def lines(campaign):
    return [each.line.replace('"', "") for each in campaign.log()[1:]]


def test_a_first_fight_is_played_offline_after_one_visit(visit, host):
    tab = visit()
    tab.kept_offline("table")
    assert not [each for each in host.asked if re.search("arrays|fractions", each)]
    tab.start_sample()
    tab.kept_offline("arrays")
    host.folder = None

    tab = visit(f"index.html{SAMPLE}")
    tab.do("fight")
    tab.shows("#live-odds", "the party wins")
    tab.press("Rules", "link")
    expect(tab.frame.locator("[aria-current]").first).to_have_text("Rules")
    tab.page.go_back()
    tab.shows("#affairs", "Fight, round 1")
    tab.follow("#/lab/odds/fight?foes=duel&_fractions=yes")
    tab.shows("#result", "has not fetched yet")


def test_a_site_that_cannot_be_fetched_whole_says_so(context, host, built, tmp_path):
    host.folder = shutil.copytree(built, tmp_path / "site", ignore=shutil.ignore_patterns("*.wasm"))
    page = context.new_page()
    page.goto(host.url)
    expect(page.get_by_role("alert")).to_contain_text("could not be fetched")


@ONLY_CHROMIUM
def test_it_has_an_apps_manifest_and_asks_for_lasting_storage(visit, context, host):
    # A blank page has no storage.
    context.add_init_script(
        "(navigator.storage ?? {}).persist = async () => (self.wasAsked = true)"
    )
    tab = visit()
    found = context.new_cdp_session(tab.page).send("Page.getAppManifest")
    manifest = found["manifest"]
    assert not found["errors"]
    assert (manifest["startUrl"], manifest["display"]) == (host.url, "kStandalone")
    for icon in json.loads(found["data"])["icons"]:
        picture = (next(host.folder.glob("app-*")) / icon["src"]).read_bytes()
        assert "{}x{}".format(*struct.unpack(">II", picture[16:24])) == icon["sizes"]
    tab.start_sample()
    expect(tab.bar).to_contain_text("Only this browser has")
    assert tab.page.evaluate("window.wasAsked")


@pytest.mark.slow
def test_a_link_gives_the_desktops_answer_as_a_page_and_as_files(visit):
    tab = visit("index.html#/lab/odds/blow?damage=d6&spend=1")
    tab.shows("#tables", "68.75%")
    tab.press("Download as PNG", "link")
    name, picture = tab.download()
    assert (name, picture[:4]) == ("blow-odds.png", b"\x89PNG")
    assert struct.unpack(">I", picture[16:20])[0] >= 1200
    tab.frame.get_by_label("Damage", exact=True).fill("d8")
    tab.shows("#tables", "56.25%")
    assert tab.page.url.endswith("index.html#/lab/odds/blow?damage=d8&spend=1")

    for address, expected in {
        "dice?roll=200d100": lab.odds("dice", "200d100"),
        "fight?foes=duel": lab.odds("fight", "duel"),
        "expedition?_health=olog&_trials=200": lab.odds("expedition", health="olog", trials=200),
    }.items():
        tab.follow(f"#/lab/odds/{address}")
        tab.shows("#result > h2", expected.title)
        tab.press("Download as JSON", "link")
        assert json.loads(tab.download()[1])["means"] == pytest.approx(expected.means)


@pytest.mark.slow
def test_a_desktops_link_brings_its_variant_and_leaves_nothing_behind(
    visit, host, served, monkeypatch
):
    monkeypatch.setenv("HITDICE_SITE", host.url)
    folder("variants").mkdir()
    (folder("variants") / "grim.toml").write_text(
        'based_on = "wounds"\n[common]\nleast_damage = 3\n'
    )
    served.get("/lab/odds/blow.json?damage=d6&_health=grim")
    answer = served.get("/lab/odds/blow?damage=d6&_health=grim").text
    link = re.search(r'readonly value="([^"]+)', answer)[1].replace("&amp;", "&")
    tab = visit(link.removeprefix(host.url))
    tab.shows("#attached", "grim")
    tab.shows("#tables", re.search(r"down or dead.*?([\d.]+%)", answer, re.S)[1])
    tab.press("Variants", "link")
    tab.shows("main", "five-slots")
    expect(tab.frame.locator("main")).not_to_contain_text("grim")


@pytest.mark.slow
def test_long_work_leaves_the_table_free_and_can_be_cancelled(visit):
    tab = visit("#/lab/odds/dice?roll=2d6&_trials=100000000")
    tab.shows("#result", "Simulating")
    tab.press("Campaigns", "link")
    tab.start_sample()
    tab.do("note the door is barred")
    tab.press("Lab", "link")
    tab.press("Cancel Odds: dice")
    expect(tab.frame.get_by_text("Still at work")).to_have_count(0)


def test_a_campaign_moves_either_way_and_a_copy_is_saved_on_leaving(visit, tmp_path):
    tab = visit()
    tab.start_sample()
    tab.do("note in the browser")
    expect(tab.bar).to_contain_text("Only this browser has")
    tab.frame.locator("a.brand").click()
    name, data = tab.download()
    campaign = campaign_from(data, tmp_path)
    assert (name, lines(campaign)) == ("Sample party.hitdice", ["note in the browser"])

    campaign.do("note on the desktop")
    old = STORED / "fight.hitdice"
    for path, words in ((campaign.path, "on the desktop"), (old, Campaign(old).log(1)[0].line)):
        tab.frame.get_by_text("Open a campaign’s file").click()
        tab.upload("File", path.name, path.read_bytes())
        tab.press("Open")
        tab.shows("#log", words)
        tab.frame.locator("a.brand").click()
    expect(tab.frame.locator(".tiles > li")).to_have_count(2)
    assert not tab.page.evaluate("saved.length")


@pytest.mark.slow
def test_two_tabs_and_the_players_window_share_one_game(visit, tmp_path):
    first = visit()
    first.start_sample()
    first.press("Players", "link")
    first.shows("main", "Phones need the desktop edition")
    players = visit("#" + first.frame.locator("#players-link").get_attribute("href"))
    first.press("Table", "link")
    second = visit(SAMPLE)
    second.do("damage Mira 2")
    players.shows("#told", "Mira takes 2")
    first.shows("#log", "Mira takes 2")

    # Both post at once, on the version that they have seen, until each has been taken ten times.
    racing = """(who) => { window.raced = (async () => {
        const { shell } = document.querySelector("iframe").page;
        for (let done = 0; done < 10; ) {
            const screen = await (await shell.request(shell.within(""))).text();
            const body = new FormData();
            body.set("_version", screen.match(/id="version" value="(\\d+)"/)[1]);
            body.set("_line", `note ${who} ${done}`);
            if ((await shell.request(shell.within("do"), { method: "POST", body })).ok) done++;
        }
    })(); }"""
    for tab, who in ((first, "first"), (second, "second")):
        tab.page.evaluate(racing, who)
    for tab in (first, second):
        tab.page.evaluate("raced")
    first.bar.get_by_role("button", name="save a copy").click()
    notes = lines(campaign_from(first.download()[1], tmp_path))[1:]
    assert sorted(notes) == [f"note {who} {n}" for who in ("first", "second") for n in range(10)]


@ONLY_CHROMIUM
@pytest.mark.slow
def test_a_killed_tab_loses_nothing(visit):
    tab = visit()
    tab.start_sample()
    tab.do("note before the crash")
    with tab.page.expect_event("crash"), pytest.raises(Exception, match=r"ERR_ABORTED|crash"):
        tab.page.goto("chrome://kill")
    tab = visit(SAMPLE)
    tab.shows("#log", "before the crash")


@ONLY_CHROMIUM
@pytest.mark.slow
def test_sheets_print_one_a_page_and_going_back_keeps_a_paste(visit):
    tab = visit()
    tab.start_sample()
    tab.press("Monsters", "link")
    tab.frame.get_by_label("Paste").fill("3 ghouls")
    tab.press("Party", "link")
    expect(tab.frame.locator("[aria-current]").first).to_have_text("Party")
    assert len(re.findall(rb"/Type /Page\b", tab.page.pdf(format="Letter"))) == 3
    tab.page.go_back()
    expect(tab.frame.get_by_label("Paste")).to_have_value("3 ghouls")


@ONLY_CHROMIUM
def test_a_full_quota_refuses_an_action_whole(visit, context, host):
    controls, origin = context.new_cdp_session(context.new_page()), host.url.removesuffix(PREFIX)
    controls.send("Storage.overrideQuotaForOrigin", {"origin": origin, "quotaSize": 600_000})
    tab = visit()
    tab.start_sample()
    for number in range(60):
        tab.enter(f"note {number} x{Random(number).randbytes(4500).hex()}")
        expect(tab.frame.locator("body[aria-busy]")).to_have_count(0)
        if tab.frame.locator("#notice").inner_text():
            break
    tab.shows("#notice", "no room left")
    controls.send("Storage.overrideQuotaForOrigin", {"origin": origin})
    tab.do("note with room again")
    tab = visit(SAMPLE)
    tab.shows("#log", f"{number - 1} x")
    tab.shows("#log", "with room again")
    expect(tab.frame.locator("#log")).not_to_contain_text(f"{number} x")


@ONLY_CHROMIUM
def test_a_real_file_follows_the_game_and_is_never_written_over(visit, context, tmp_path):
    def in_the_file():
        return campaign_from(base64.b64decode(tab.page.evaluate(READ)), tmp_path)

    def play_on_the_desktop(campaign, line):
        campaign.do(line)
        tab.page.evaluate(WRITE, base64.b64encode(campaign.path.read_bytes()).decode())

    context.add_init_script(PICKER)
    tab = visit()
    tab.start_sample()
    expect(tab.bar).to_contain_text("Kept in Keep.hitdice")
    tab.do("note one")
    tab.page.evaluate(UNTIL_SAVED)
    play_on_the_desktop(in_the_file(), "note two")
    tab.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    tab.shows("#log", "two")

    tab.page.evaluate(UNTIL_SAVED)
    play_on_the_desktop(in_the_file(), "note three there")
    tab.do("note three here")
    expect(tab.bar).to_contain_text("That game is now the campaign Sample party 2")
    assert lines(in_the_file()) == ["note one", "note two", "note three there"]
    tab.shows("#log", "three here")


@pytest.mark.not_in("webkit", reason="its driver cannot close a tab")
@pytest.mark.slow
def test_an_update_waits_for_the_game_to_end(visit, host, built, tmp_path):
    tab = visit()
    tab.start_sample()
    tab.kept_offline("arrays")
    newer, (app,) = tmp_path / "newer", built.glob("app-*")
    shutil.copytree(built, newer)
    (newer / app.name).rename(newer / "app-newer")
    for each in (*newer.rglob("index.html"), newer / "service-worker.js"):
        each.write_text(each.read_text().replace(app.name, "app-newer"))
    host.folder = newer
    waiting = """async () => {
        const registration = await navigator.serviceWorker.ready;
        await registration.update();
        while (!registration.waiting) await new Promise((again) => setTimeout(again, 50));
    }"""
    tab.page.evaluate(waiting)
    tab.do("fight")
    tab.shows("#live-odds", "the party wins")
    tab.press("Log", "link")
    tab.shows("main", "A fight begins")

    tab.page.close()
    host.folder = None
    time.sleep(1)  # With no tab left, there is nothing to watch it take over from.
    tab = visit(SAMPLE)
    tab.shows("#live-odds", "the party wins")
    assert "app-newer" in tab.page.locator("iframe").get_attribute("src")
