"""Whole scenes, played by tapping and typing in a real browser."""

import re

import pytest
from playwright.sync_api import expect

# How each system brings Brakka low, and what her card then offers for it.
REMEDIES = {
    "classic": ("set Brakka hp 2", "Cure"),
    "wounds": ("set Brakka filled 2", "Treat"),
    "olog": ("set Brakka hp 2", "First aid"),
    "ostravia": ("damage Brakka 20", "Bind"),
    "rested": ("set Brakka hp 2", "Rest"),
}
PRINTS = pytest.mark.not_in("firefox", "webkit", reason="its driver cannot lay out for print")


def card(page, name):
    return page.get_by_role("article", name=name, exact=True)


def tap(page, name, within="body"):
    """Press a button that changes the campaign, and wait for the screen to follow."""
    with page.expect_response(re.compile("/(do|answer|undo|redo)$")):
        page.locator(within).get_by_role("button", name=name, exact=True).click()
    expect(page.locator("body[aria-busy]")).to_have_count(0)


def typed(page, line):
    page.get_by_label("Type an action").fill(line)
    page.keyboard.press("Enter")
    expect(page.get_by_label("Type an action")).to_have_value("")


def take_advice(page):
    while (advised := page.locator("#question .advised")).count():
        asked = page.locator("#question form").get_attribute("id")
        advised.click()
        expect(page.locator(f"#{asked}")).to_have_count(0)


@pytest.mark.parametrize("health", REMEDIES)
def test_a_fight_and_a_recovery(page, served, health):
    campaign = served.start(health, "remove Wick", "set Orc morale none")
    fresh = campaign.world["Brakka"]
    page.goto("/c/game/")
    typed(page, "fight --rolls 1,1,10")
    expect(page.locator(".rows [aria-current]")).to_contain_text("Orc")

    page.get_by_role("button", name="Hit Brakka").click()
    expect(page.locator("#odds")).to_contain_text(re.compile(r"miss\s*\d+%"))
    page.get_by_text("Options, modifiers and real dice").click()
    page.locator("#action [name=rolls]").fill("19")
    tap(page, "Hit", "#action")
    take_advice(page)
    hurt = campaign.world["Brakka"]
    assert hurt.health != fresh.health
    expect(card(page, "Brakka").locator(".headline")).to_have_text(hurt.summary.headline)

    # Three taps: the card, the amount, and the button under the odds.
    while not campaign.world["Orc"].out:
        page.get_by_label("Damage: Orc").click()
        page.get_by_role("button", name="12", exact=True).click()
        tap(page, "Damage", "#action")
    expect(page.locator("#affairs")).not_to_contain_text("Fight, round")

    blow, remedy = REMEDIES[health]
    typed(page, blow)
    low = campaign.world["Brakka"]
    page.get_by_label("More: Brakka").click()
    page.locator("#action-form").get_by_role("button", name=re.compile(rf"^{remedy}\b")).click()
    if remedy == "Cure":
        page.locator("#action").get_by_label("light").check()
    if remedy == "Bind":
        page.get_by_text("Options, modifiers and real dice").click()
        page.locator("#action [name=rolls]").fill("20")
    expect(page.locator("#odds .fate")).to_contain_text("Brakka")
    tap(page, re.compile("^Cure$|and wait"), "#action")
    take_advice(page)
    assert campaign.world["Brakka"].health != low.health

    page.get_by_role("button", name="Week…").click()
    page.get_by_label("Time", exact=True).fill("10 weeks")
    tap(page, "Downtime", "#action")
    if page.get_by_role("alertdialog").count():
        tap(page, "Let it pass")
    take_advice(page)
    expect(page.locator("#clock time")).to_contain_text("Day 71")
    healed = campaign.world["Brakka"]
    assert healed.system.hale(healed)
    expect(card(page, "Brakka").locator(".headline")).to_have_text(healed.summary.headline)


def test_a_choice_shows_its_risks_takes_real_dice_and_survives_a_reload(page, served):
    campaign = served.start("wounds")
    page.goto("/c/game/")
    page.get_by_label("Real dice").check()
    typed(page, "damage Brakka 5")
    # One d8 leaves some of 5 damage on 1 to 4.
    expect(page.locator("#question button[value='1']")).to_contain_text("50% harmed")
    page.locator("#question button[value='1']").click()
    expect(page.locator("#question")).to_contain_text("Roll Brakka's 1d8")
    page.reload()
    page.locator("#question input.rolled").fill("9")
    page.keyboard.press("Enter")
    expect(page.locator("#notice")).to_contain_text("cannot total 9")
    page.locator("#question input.rolled").fill("2")
    page.keyboard.press("Enter")
    expect(card(page, "Brakka")).to_contain_text("bleeding out")

    tap(page, "Wait one hour")
    expect(page.get_by_role("alertdialog")).to_contain_text("Brakka will die")
    page.get_by_role("button", name="Not yet").click()
    assert campaign.world["Brakka"].alive

    page.get_by_label("Real dice").uncheck()
    page.get_by_role("button", name="Week…").click()
    tap(page, "Downtime", "#action")
    expect(page.get_by_role("alertdialog")).to_contain_text("Brakka will die")
    page.keyboard.press("Escape")

    page.get_by_label("Stabilise: Brakka").click()
    page.locator("#and-wait").click()
    # Mira's Int of 14 fails on 15 or more.
    expect(page.get_by_role("alertdialog")).to_contain_text("Brakka may die (30%)")
    tap(page, "Let it pass")
    expect(page.locator("#clock time")).not_to_have_text("Day 1, 08:00")
    page.keyboard.press("Control+z")
    expect(page.locator("#clock time")).to_have_text("Day 1, 08:00")


def test_a_parley(page, served):
    campaign = served.start()
    page.goto("/c/game/")
    page.get_by_role("button", name="Parley").click()
    page.get_by_role("group", name="Speaker").get_by_label("Mira").check()
    page.get_by_role("group", name="Listener").get_by_label("Orc").check()
    page.get_by_label("Resistance").fill("5")
    tap(page, "Parley", "#action")
    expect(page.locator("#affairs .slots .on")).to_have_count(5)
    page.get_by_role("button", name="Argue flatter").click()
    expect(page.locator("#odds")).to_contain_text("resistance")
    tap(page, "Argue", "#action")
    expect(page.get_by_role("button", name="Argue flatter")).to_have_count(0)
    typed(page, "argue --to-the-end")
    assert campaign.log(1)[0].verdict in ("persuaded", "convinced", "refused")
    expect(page.locator("#affairs .panel")).to_have_count(0)


def test_players_and_other_tabs_follow_the_terminal(page, served):
    campaign = served.start("classic", "set Mira hp 6")
    page.goto("/c/game/")
    phone = page.context.new_page()
    phone.goto(served.players_link())
    card(phone, "Mira").locator("summary").click()
    campaign.do("add Lurker --hd 2 --hidden")
    campaign.do("damage Mira 2")
    for tab in (page, phone):
        expect(card(tab, "Mira").locator(".headline")).to_have_text("4 HP")
    expect(card(page, "Lurker")).to_contain_text("hidden")
    expect(card(phone, "Mira").get_by_text("Defence")).to_be_visible()
    assert "Lurker" not in phone.content()


@pytest.mark.not_in("firefox", "webkit", reason="its driver cannot number a click")
def test_a_double_click_counts_once(page, served):
    campaign = served.start()
    page.goto("/c/game/")
    page.get_by_label("Wait one hour").hover()
    # The second click comes after the first has been answered.
    for count in (1, 2):
        page.mouse.down(click_count=count)
        page.mouse.up(click_count=count)
        expect(page.locator("#clock time")).to_have_text("Day 1, 09:00")
    typed(page, "note after")
    assert [each.line for each in campaign.log()[1:]] == ["wait 1hour", "note after"]


def test_a_form_remembers_the_last_target_until_another_is_picked(page, served):
    campaign = served.start("classic", "add Ogre --hd 9", "attack Brakka Ogre")
    page.goto("/c/game/")
    page.get_by_label("Attack: Brakka").click()
    targets = page.get_by_role("group", name="Targets")
    expect(targets.get_by_label("Ogre")).to_be_checked()
    targets.get_by_label("Orc").check()
    tap(page, "Attack", "#action")
    assert campaign.log(1)[0].line == "attack Brakka Orc"


def test_a_newcomer_on_a_phone_needs_no_terminal(page, served):
    page.set_viewport_size({"width": 360, "height": 740})
    page.goto("/")
    page.get_by_label("Name", exact=True).fill("Tom’s Keep")
    page.get_by_role("button", name="Start", exact=True).click()
    page.get_by_role("button", name="+ Character").click()
    page.get_by_label("Name", exact=True).fill("Ada")
    page.get_by_label("Class", exact=True).fill("fighter")
    tap(page, "Add", "#action")
    card(page, "Ada").get_by_role("link").click()
    page.get_by_label("Shield").check()
    page.get_by_label("Level").fill("many")
    page.get_by_role("button", name="Save").click()
    expect(page.locator("#notice")).to_contain_text("level cannot be 'many'")
    page.get_by_label("Level").fill("3")
    page.get_by_role("button", name="Save").click()
    page.get_by_role("link", name="+ Monsters").click()
    page.get_by_label("Paste").fill("2 × Goblin: AC 6 [13], HD 1-1, Att 1 x spear (1d6)")
    expect(page.locator("#reading")).to_contain_text("Head count: 2")
    page.get_by_role("button", name="Put on the table").click()
    expect(card(page, "Goblin 2")).to_be_visible()
    expect(card(page, "Ada")).to_contain_text("fighter 3")

    table = page.url
    for path in ("", "monsters", "party", "sheet?who=Ada", "log", "rules", "settings", "share"):
        page.goto(table + path)
        assert page.evaluate("document.documentElement.scrollWidth") <= 360, path
        unlabelled = page.evaluate(
            """[...document.querySelectorAll("input:not([type=hidden]), select, textarea")]
                .filter((e) => !(e.hidden || e.labels.length || e.ariaLabel)).map((e) => e.name)"""
        )
        assert not unlabelled, path


def test_a_hit_by_keyboard_alone_gives_the_focus_back(page, served):
    campaign = served.start("classic", "set Brakka hp 9")
    page.goto("/c/game/")
    page.get_by_label("Damage: Brakka").focus()
    page.keyboard.press("Enter")
    expect(page.get_by_label("Amount")).to_be_focused()
    page.keyboard.type("4")
    page.keyboard.press("Enter")
    expect(page.get_by_label("Damage: Brakka")).to_be_focused()
    expect(page.locator("#latest[role=status]")).to_contain_text("Brakka takes 4 damage")
    assert campaign.world["Brakka"].health.hp == 5
    page.keyboard.press("/")
    expect(page.get_by_label("Type an action")).to_be_focused()


@PRINTS
def test_the_reference_prints_on_one_page_and_each_sheet_on_its_own(page, served):
    def pages_of(path):
        page.goto(path)
        printed = page.pdf(format="Letter", margin=dict.fromkeys(("top", "bottom"), "15mm"))
        return len(re.findall(rb"/Type /Page\b", printed))

    for health in REMEDIES:
        served.start(health, name=health)
        assert pages_of(f"/c/{health}/rules") == 1, health
    assert pages_of("/c/wounds/party") == 3


def test_a_table_of_the_rules_is_changed_cell_by_cell(page, served):
    campaign = served.start("wounds", "set Brakka filled 1")
    page.goto("/c/game/settings")
    page.get_by_label("Grades: penalty").first.fill("-3")
    page.get_by_role("button", name="Save the changes").click()
    expect(page.get_by_text("1 changed")).to_be_visible()
    assert campaign.world["Brakka"].penalty("attack") == -3


@pytest.mark.parametrize(("who", "printed"), [("Brakka", "Defence"), ("Mole", "not printed")])
@PRINTS
def test_one_printed_sheet_holds_no_secrets(page, served, who, printed):
    served.start(
        "wounds",
        "add Mole --class thief --hidden",
        f"set {who} notes a doppelganger",
        f"condition {who} cursed --secret",
    )
    page.goto(f"/c/game/sheet?who={who}")
    assert "doppelganger" in page.inner_text("body")
    page.emulate_media(media="print")
    assert re.search(printed, page.inner_text("body"), re.I)
    assert not re.search("doppelganger|cursed|Mole", page.inner_text("body"), re.I)
