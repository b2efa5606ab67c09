"""A whole evening by taps in a real browser, with a second one as a player's phone."""

import re

import pytest
from playwright.sync_api import expect

from hitdice.campaign import Campaign
from hitdice.home import folder

PHONE, LAPTOP = {"width": 390, "height": 664}, {"width": 1366, "height": 768}
TABLET = {"width": 1024, "height": 700}


class Screen:
    """It counts the taps of each job."""

    def __init__(self, page):
        self.page, self.taps, self._count = page, {}, 0

    def tap(self, name, within="#main"):
        """Press a button, and wait for whatever that asks of the server."""
        self._count += 1
        button = self.page.locator(within).get_by_role("button", name=name, exact=True).first
        if button.get_attribute("data-fill"):
            return button.click()
        with self.page.expect_response(re.compile(r"/(do|answer|undo|form\?.*|menu.*)$")):
            button.click()
        return expect(self.page.locator("body[aria-busy]")).to_have_count(0)

    def commit(self, name, job=""):
        self.tap(name, "#action footer")
        expect(self.page.locator("#action")).to_have_count(0)
        self.done(job)

    def done(self, job=""):
        self.taps[job], self._count = max(self._count, self.taps.get(job, 0)), 0

    def once(self, name, job, within="#main"):
        self.tap(name, within)
        self.done(job)

    def type(self, line):
        self.page.get_by_label("Type an action").fill(line)
        self.page.keyboard.press("Enter")
        expect(self.page.get_by_label("Type an action")).to_have_value("")


def card(name):
    return f'article[aria-label="{name}"]'


@pytest.fixture
def phone(browser, served):
    context = browser.new_context(base_url=served.url, viewport=PHONE, has_touch=True)
    yield context.new_page()
    context.close()


@pytest.mark.parametrize(("health", "healer"), [("wounds", "cleric"), ("olog", "medic")])
def test_an_evening_from_rolling_up_to_levelling_up(page, phone, served, health, healer):
    folder("campaigns").mkdir(parents=True)
    campaign = Campaign.create(folder("campaigns") / "game.hitdice", health, seed=3)
    gm = Screen(page)
    page.goto("/c/game/")
    for name, kind in (("Hild", "fighter"), ("Mira", healer), ("Zed", "magic-user")):
        gm.tap("+ Roll one up")
        page.locator("#field-name").fill(name)
        gm.tap(kind, "#action")
        gm.commit("Add", "roll up a character")
    gm.type("add Tam --class thief --quick --retainer-of Hild")

    page.goto("/c/game/monsters")
    page.locator("#monster-text").fill("2 goblins")
    page.locator("[name=encounter]").fill("Barrow")
    page.get_by_role("button", name="wandering table").click()
    expect(page.get_by_text("wandering: 2 × Goblin")).to_be_visible()
    page.goto("/c/game/share")
    hilds = page.get_by_role("region", name="Hild")
    phone.goto(hilds.get_by_role("link").get_attribute("href"))
    hilds.get_by_role("button", name="Ask for their real dice").click()
    expect(hilds).to_contain_text("Rolls real dice")

    page.goto("/c/game/")
    gm.type("journey 1")
    gm.once("Explore Barrow", "pass a dungeon turn")
    expect(page.locator("#now")).to_contain_text("no light")
    gm.once("Light a torch", "light a torch")
    expect(phone.locator("#at-present")).to_contain_text("torch")
    gm.type("explore 6 --rolls 1,2+2,6,6,4")
    expect(page.locator(".pressing")).to_contain_text(re.compile(r"40 ft.*hostile", re.S))
    expect(page.locator(".pressing")).to_contain_text("the party wins")
    expect(phone.locator("body")).not_to_contain_text("Goblin")
    gm.once("Fight", "fight a wandering monster", ".pressing")

    expect(phone.locator("#question")).to_contain_text("Roll 1d10 for initiative")
    page.locator("#question input.rolled").fill("5")
    gm.once("Enter", "answer for a player", "#question")
    expect(phone.locator("#question .dock")).to_have_count(0)
    gm.type("initiative Hild 30")
    gm.type("next --round")
    gm.tap("Hit Goblin 1")
    gm.commit("Hit", "attack")
    for roll, face in (("1d20 for an attack", "19"), ("for damage", "8")):
        expect(phone.locator("#question")).to_contain_text(roll)
        expect(page.locator("#question")).to_contain_text("Roll Hild's")
        phone.locator("#question input.rolled").fill(face)
        phone.keyboard.press("Enter")
    expect(page.locator("#question .dock")).to_have_count(0)
    expect(phone.locator("#told")).to_contain_text("Hild hits Goblin 1")
    gm.type("set Hild real-dice no")
    if health == "wounds":
        gm.type("damage Hild 1")
        phone.locator("#question").get_by_role("button", name="1", exact=True).tap()
        expect(page.locator("#question .dock")).to_have_count(0)
        assert campaign.world["Hild"].health.dice == 0

    gm.type("set Tam death eaten")
    expect(page.locator("#now")).to_contain_text("Tam is dead")
    for foe in [each.name for each in campaign.world.creatures if each.sheet.side == "foes"]:
        while not campaign.world[foe].out and campaign.world[foe].sheet.side == "foes":
            gm.tap(f"Damage: {foe}")
            gm.tap("12", "#action")
            gm.commit("Damage", "deal damage")
    expect(page.locator("[data-kind=Fight]")).to_have_count(0)

    gm.tap("Replace", card("Tam"))
    gm.tap("fighter", "#action")
    gm.commit("Add", "replace a dead character")
    assert campaign.world["Tam II"].sheet.employer == "Hild"
    gm.type("loot crown --worth 9000gp")
    gm.tap("Loot")
    gm.tap("100 gp", "#action")
    gm.commit("Loot", "pick up treasure")
    gm.tap("Home")
    gm.commit("Home", "split the treasure and award XP")
    # 9,100 gp and two goblins, among four.
    assert 0.8 * 2277 - 1 <= campaign.world["Hild"].sheet.xp <= 1.1 * 2277
    gm.type("award 2000")
    expect(phone.locator(card("Hild"))).to_contain_text("can level up")
    gm.tap("Level up: Hild")
    gm.commit("Level up", "gain a level")
    assert campaign.world["Hild"].sheet.level == 2
    gm.type("set Zed spells sleep")
    gm.type("add Rat --hd 1")
    gm.type("cast Zed sleep Rat")
    gm.once("Night’s rest", "sleep and memorise spells")
    expect(page.locator(card("Zed"))).to_contain_text("spells: sleep")

    assert gm.taps == {
        "pass a dungeon turn": 1,
        "light a torch": 1,
        "fight a wandering monster": 1,
        "sleep and memorise spells": 1,
        "answer for a player": 1,
        "attack": 2,
        "split the treasure and award XP": 2,
        "gain a level": 2,
        "deal damage": 3,
        "pick up treasure": 3,
        "roll up a character": 3,
        "replace a dead character": 3,
    }


@pytest.mark.parametrize("size", [PHONE, TABLET, LAPTOP], ids=["phone", "tablet", "laptop"])
def test_the_fight_the_light_and_the_dying_are_in_view(page, served, size):
    rooms = (f"room Room{n} --text Dusty" for n in range(8))
    lit = ("give party torches 6", "light", "place Barrow --wandering 0-in-6", "explore")
    served.start("wounds", *rooms, *lit, "add Imp --hd 1 --count 8", "damage Wick 3 --spend 0")
    page.set_viewport_size(size)
    page.goto("/c/game/")
    gm = Screen(page)
    gm.tap("Fight", "#shortcuts")
    gm.commit("Fight")
    for fresh in (False, True):
        if fresh:
            page.reload()
            page.evaluate("scrollTo(0, 0)")
        for part in ("[data-kind=Fight] .primary", "#now >> text=torch", "#now >> text=bleeding"):
            expect(page.locator(part)).to_be_in_viewport(ratio=1)
    page.goto(served.players_link())
    for words in ("Fight, round 1", "torch", "Wick: bleeding"):
        expect(page.locator("#at-present").get_by_text(words).first).to_be_in_viewport(ratio=1)
