"""The GM's screen and pages do what a tap means."""

import re

from playwright.sync_api import expect

from hitdice.home import folder
from hitdice.rules.fight.lineup import Lineup


def test_changing_a_target_replaces_it(page, served):
    served.start("classic")
    page.goto("/c/game/")
    page.get_by_label("Damage: Orc").click()
    page.get_by_role("button", name=re.compile("^Choose")).first.click()
    page.locator("#action").get_by_label("Wick", exact=True).check()
    expect(page.locator("#action .chip input:checked")).to_have_value("Wick")


def test_two_foes_are_picked_for_a_fight_by_taps(page, served):
    campaign = served.start("classic", "add Imp --hd 1", "add Rat --hd 1")
    page.goto("/c/game/")
    page.get_by_role("button", name="Fight", exact=True).click()
    for name in ("Orc", "Imp", "Rat", "Imp"):
        page.locator("#action").get_by_role("button", name=name, exact=True).click()
    page.locator("#commit").click()
    expect(page.locator("[data-kind=Fight]")).to_be_visible()
    assert {e.name for e in campaign.world.first(Lineup).order if e.side == "foes"} == {
        "Orc",
        "Rat",
    }


def test_quick_presses_all_count_and_a_double_click_counts_once(page, served):
    served.start("classic")
    page.goto("/c/game/")
    hour = page.get_by_label("Wait one hour")
    hour.evaluate("button => { for (let n = 0; n < 4; n++) button.click(); }")
    expect(page.locator("#clock time")).to_have_text("Day 1, 12:00")
    page.locator("#undo").evaluate("button => { button.click(); button.click(); }")
    expect(page.locator("#clock time")).to_have_text("Day 1, 10:00")
    hour.hover()
    for count in (1, 2, 3):
        page.mouse.down(click_count=count)
        page.mouse.up(click_count=count)
        page.wait_for_timeout(200)
    expect(page.locator("#clock time")).to_have_text("Day 1, 13:00")


def test_let_it_pass_is_asked_again_once_the_clock_has_moved(page, served):
    campaign = served.start("wounds", "damage Wick 3 --spend 0")
    page.goto("/c/game/")
    page.get_by_label("Wait one hour").click()
    expect(page.get_by_role("alertdialog")).to_contain_text("Wick will die")
    campaign.do("wait 1round")
    page.get_by_role("button", name="Let it pass").click()
    expect(page.get_by_role("alertdialog")).to_contain_text("has moved on")
    page.get_by_role("button", name="Let it pass").click()
    expect(page.locator("#now")).to_contain_text("Wick is dead")


def test_not_answering_goes_away_when_the_server_is_back(page, served):
    campaign = served.start("classic")
    page.goto("/c/game/")
    page.route("**/do", lambda route: route.abort())
    page.get_by_label("Wait one hour").click()
    expect(page.locator("#notice")).to_contain_text("not answering")
    campaign.do("note back")
    expect(page.locator("#notice")).to_have_text("")


def now(served):
    return re.search(r'<ul id="now".*?</ul>', served.get("/c/game/").text, re.S)[0]


def test_a_death_stays_in_view_whatever_follows_it(served):
    campaign = served.start("classic", "add Imp --hd 1 --count 5", "set Wick hp 1")
    campaign.do("attack imps Wick,Brakka --rolls 20,1,1,1,1,1")
    campaign.do("damage Orc 20")
    assert "Orc is dead" in now(served)
    campaign.do("wait 1round")
    assert ("Wick is dead" in now(served), "Orc" in now(served)) == (True, False)
    campaign.do("wait 1turn")
    assert "Wick" not in now(served)


def test_a_fled_foe_has_no_card_and_is_cleared(served):
    campaign = served.start("classic", "add Imp --hd 1", "fight", "flee Imp")
    for line in ("end-fight", "clear"):
        screen = served.get("/c/game/").text
        assert "Fled:" in screen
        assert 'aria-label="Imp"' not in screen
        campaign.do(line)
    assert "Imp" not in campaign.world


def test_rare_actions_are_out_of_the_way_until_they_apply(served):
    def usual():
        return served.get("/c/game/menu").text.partition("Rarely needed")[0]

    campaign = served.start("classic")
    rare = (
        "normal-human",
        "vanish",
        "meet",
        "tell-name",
        "hunt",
        "thief-dies",
        "contest",
        "convert",
    )
    assert not [each for each in rare if f"line={each}" in usual()]
    assert "convert" not in served.get("/c/game/menu?who=Mira").text
    campaign.do("normal-human")
    assert "line=tell-name" in usual()


def test_under_olog_the_sample_has_a_medic_who_can_sit_with_others(served):
    served.post("/start", data={"name": "game", "health": "olog", "sample": "yes"})
    assert 'data-fill="field-class">medic' in served.get("/c/game/form?line=add").text
    mira = served.get("/c/game/").text.partition('aria-label="Mira"')[2].partition("</article>")[0]
    assert "medic 3" in mira
    assert "6&nbsp;supplies" in mira
    assert (
        "Not now"
        not in re.search(r"Bedside manner</b>.*", served.get("/c/game/menu?who=Mira").text)[0]
    )
    assert "<option selected>Mira" in served.get("/c/game/form?line=bedside-manner&who=Mira").text


def test_a_campaigns_tile_opens_it_and_only_its_own_link_saves_a_copy(page, served):
    served.start()
    page.goto("/")
    with page.expect_download():
        page.get_by_label("Save a copy of game").click()
    page.locator(".tiles li").click(position={"x": 250, "y": 20})
    expect(page.get_by_role("article", name="Wick")).to_be_visible()


def test_a_campaign_is_renamed_deleted_and_restored(page, served):
    served.start("classic", "damage Wick 20")
    page.goto("/")
    expect(page.locator(".tiles")).not_to_contain_text("hurt")
    page.get_by_label("Rename or delete game").click()
    page.get_by_label("New name").fill("Keep")
    page.get_by_role("button", name="Rename", exact=True).click()
    page.get_by_label("Rename or delete Keep").click()
    page.get_by_role("button", name="Delete", exact=True).click()
    expect(page.locator(".tiles")).to_have_count(0)
    assert not list(folder("campaigns").glob("*.hitdice"))
    page.locator("form", has_text="Keep (deleted").get_by_role("button", name="Restore").click()
    expect(page.locator("body")).to_contain_text("is restored")
    assert "Brakka" in served.get("/c/Keep/").text


def test_the_log_page_corrects_a_die_and_undoes(page, served):
    campaign = served.start(
        "classic", "set Orc max-hp 9", "set Orc hp 9", "attack Brakka Orc --rolls 19,4"
    )
    page.goto("/c/game/log")
    page.get_by_label("Correct entry 4").click()
    page.get_by_label(re.compile("1d20 for an attack")).fill("2")
    page.get_by_role("button", name="Try this instead").first.click()
    with page.expect_navigation():
        page.get_by_role("button", name="Correct it").click()
    assert campaign.world["Orc"].health.hp == 9
    with page.expect_navigation():
        page.get_by_role("button", name="Undo").click()
    assert campaign.world["Orc"].health.hp == 4
