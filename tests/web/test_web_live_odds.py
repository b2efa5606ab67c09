"""The odds of a fight under way on the GM's screen, and the forms of a fight in full."""

import re
import time
from concurrent.futures import ThreadPoolExecutor

import pytest
from playwright.sync_api import expect

from hitdice.web.app import build
from hitdice.web.lab.job_queue import Job

DUEL = (
    "remove Brakka,Mira,Wick,Orc",
    "setting table.initiative alternate",
    'add Ann --hp 1 --ac 11 --attack 0 --attacks "club 20"',
    'add Ghoul --hd 1 --hp 1 --ac 11 --attack 0 --attacks "club 20" --notes <i>stinks</i>',
    "fight",
)
CASTER = "add Zed --class magic-user --level 3 --scores 9,15,10,12,10,10 --spells sleep,web"


@pytest.fixture
def app():
    return build()


@pytest.fixture
def served(serving, app):
    return serving(app)


def test_the_screen_follows_the_fight_and_the_odds_can_be_hidden(served, page):
    campaign = served.start("classic", *DUEL)
    page.goto("/c/game/")
    odds = page.locator("#live-odds")
    # Whoever strikes first at evens wins two times in three. Under classic, running is safe.
    expect(odds.locator("tbody td")).to_have_text(["67%", "never", "33%", "never"])
    expect(odds.locator("p").first).to_have_text("Left out of these odds: Ghoul: <i>stinks</i>.")
    campaign.do("next")
    expect(odds.locator("tbody td").first).to_have_text("33%")
    page.get_by_role("button", name="Hide the odds").click()
    expect(odds).to_have_text("Show the odds")
    page.get_by_role("button", name="Show the odds").click()
    expect(odds.locator("tbody td").first).to_have_text("33%")


def test_old_figures_go_as_soon_as_anything_is_done(served, page):
    campaign = served.start("classic", *DUEL)
    page.goto("/c/game/")
    expect(page.locator("#live-odds table")).to_be_visible()
    old = served.get("/c/game/live-odds").text
    page.route("**/live-odds", lambda route: route.fulfill(body=old, content_type="text/html"))
    with page.expect_response("**/live-odds"):
        campaign.do("next")
    expect(page.locator("#live-odds")).to_contain_text("Working out")


def test_no_work_is_done_when_they_are_off_or_there_is_no_fight(served, app):
    campaign = served.start("classic")
    assert served.get("/c/game/live-odds").status_code == 204
    campaign.do("setting fight.live_odds no")
    campaign.do("fight")
    assert served.get("/c/game/live-odds").status_code == 204
    assert not app.state.queue.jobs()


def test_work_for_an_older_state_is_dropped(served, app, monkeypatch):
    campaign = served.start("classic", *DUEL)
    served.get("/c/game/")
    monkeypatch.setattr(Job, "run", lambda job, *_: job.over.wait())  # So it never finishes.
    with ThreadPoolExecutor() as threads:
        asked = threads.submit(served.get, "/c/game/live-odds")
        while not (app.state.queue.jobs() or asked.done()):
            time.sleep(0.01)
        campaign.do("next")
        assert asked.result().status_code == 204
    assert [each.cancelled for each in app.state.queue.jobs()] == [True]


def test_a_refusal_is_a_line(served):
    served.start("classic", *DUEL, "set Ann,Ghoul attacks none")
    assert "No odds: The fight may never end" in served.get("/c/game/live-odds").text


def test_players_see_no_odds_and_no_foes_powers(served):
    foe = 'add Hag --hd 3 --powers "regeneration 3" --spells fireball'
    served.start("classic", foe, "fight", "setting fight.live_odds no", "setting live_odds yes")
    screen, link = served.get("/c/game/").text, served.players_link()
    assert "Fight on" in served.get("/c/game/live-odds").text
    card = re.search(r'aria-label="Hag".*?</article>', screen, re.S)[0]
    assert "regenerat" in card
    assert "fireball" in card
    assert not re.search("odds|regenerat|fireball", served.get(link).text)
    assert served.get(f"{link}live-odds").status_code == 404


def test_saved_encounters_and_the_lab_name_what_is_left_out(served, page):
    served.start("classic", "prepare Tomb Wight --hd 3 --notes <b>silver</b>")
    said = "Left out of these odds: Wight: <b>silver</b>."
    page.goto("/c/game/monsters")
    expect(page.locator(".left-out")).to_have_text(said)
    page.get_by_role("link", name="Study it in the lab").click()
    expect(page.locator("#result > :first-child")).to_have_text(said)


def test_cast_and_use_offer_what_the_creature_has(served):
    served.start("classic", CASTER, "cast Zed web Orc", 'give Zed "scroll of light"')

    def offered(line):
        form = served.get("/c/game/form", params={"line": line, "who": "Zed"}).text
        return re.findall(r'data-fill="field-(?:spell|move)">(.*?)<', form)

    assert offered("cast") == ["sleep", "light"]
    assert sorted(offered("use")) == ["scroll of light", "sleep", "staunch"]


def test_the_panels_moves_are_buttons(served, page):
    lines = ("remove Brakka,Mira,Wick", "setting table.initiative alternate", CASTER)
    campaign = served.start("classic", *lines, "add Ogre --hd 9", "fight")
    page.goto("/c/game/")
    page.get_by_role("button", name="Use sleep").click()
    page.locator("#commit").click()
    expect(page.locator("#log")).to_contain_text("use sleep")
    assert campaign.world["Orc"].helpless
    page.locator("#undo").click()
    page.get_by_role("button", name="Auto", exact=True).click()
    page.locator("#commit").click()
    expect(page.locator("#log .entries code").first).to_have_text("auto")


def test_the_settings_page_turns_house_rules_on(served, page):
    served.start("classic")
    page.goto("/c/game/settings")
    page.get_by_role("heading", name="Traits").click()
    page.get_by_label("House rules").fill("cleave, crits")
    page.get_by_role("button", name="Save the changes").click()
    expect(page.get_by_text("1 changed")).to_be_visible()
    page.goto("/c/game/")
    expect(page.get_by_role("article", name="Brakka")).to_contain_text("cleave")


def test_the_lab_follows_the_campaigns_settings_and_takes_the_new_keys(served):
    served.start("classic", "setting fight.mercy yes", "setting fight.targets weakest")
    sides = "party=campaign:game&foes=campaign:game&_trials=20"
    told = served.get(f"/lab/odds/fight.json?{sides}&width=2&distance=1&house_rules=cleave").json()
    notes = " ".join(told["notes"])
    for each in ("foes the weakest", "untended", "is 2 wide", "1 round at a", "house_rules=cleave"):
        assert each in notes
