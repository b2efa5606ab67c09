"""What a GM who never types a command must still be able to do."""

import html
import re

import pytest
from playwright.sync_api import expect

from hitdice.home import folder


def words(answer):
    return " ".join(html.unescape(re.sub("<[^>]+>", " ", answer.text)).split())


def test_a_lurker_is_revealed_and_joins_the_fight_from_its_card(page, served):
    name = 'Old "Grey" O\'Neil'
    campaign = served.start("classic", "add Lurker --hd 2 --hidden")
    served.press("do", _action="rename", creature="Lurker", name=name)
    campaign.do("fight")
    page.goto("/c/game/")
    expect(page.get_by_role("button", name="Join the fight")).to_have_count(1)
    page.get_by_role("button", name="Reveal").click()
    expect(page.get_by_role("button", name="Reveal")).to_have_count(0)
    assert not campaign.world[name].sheet.hidden
    page.get_by_role("button", name="Join the fight").click()
    page.locator("#commit").click()
    expect(page.locator(".turns .rows")).to_contain_text(name)
    expect(page.get_by_role("button", name="Join the fight")).to_have_count(0)

    page.get_by_label("More: Mira").click()
    page.locator("#action-form").get_by_role("button", name="Give").click()
    page.get_by_role("button", name="torches").click()
    page.locator("#commit").click()
    expect(page.locator("#action")).to_have_count(0)
    assert "torch" in campaign.world["Mira"].pack.items[0].name

    page.get_by_label("Type an action").fill("help")
    page.keyboard.press("Enter")
    expect(page.get_by_role("dialog", name="All actions")).to_be_visible()


def test_the_recap_says_that_someone_is_about_to_bleed_out(served):
    served.start("ostravia", "damage Brakka 20")
    due = words(served.get("/c/game/?recap")).partition("Falling due")[2]
    assert "Brakka: bleeding out · 1 hour" in due


def test_undo_says_what_it_undid(served):
    served.start("classic", "note first", "wait 1h")
    assert re.search(r'role="status">\s*Undone: wait 1h', served.press("undo").text)
    assert "Undone" not in served.press("redo").text


def test_the_log_tells_a_secret_note_from_a_public_one(served):
    served.start("classic", "note trap", "note door --public")
    for path in ("", "log"):
        told = words(served.get(f"/c/game/{path}"))
        assert "note trap GM only" in told
        assert told.count("GM only") == 1


def test_dice_by_themselves_are_rolled_and_their_faces_may_have_spaces_between(served):
    campaign = served.start()
    screen = served.press("do", _line="2d6 + 1", _real="yes").text
    asked = dict(re.findall(r'name="(id|turn|rolling)" value="(\w+)"', screen))
    assert served.press("answer", answer="3 4", **asked).status_code == 200
    assert re.search(r"\b8\b", str(campaign.log(1)[0].story[-1]))


@pytest.mark.parametrize(
    ("title", "name"),
    [("B2: The Keep", "B2 - The Keep"), ('Who Killed "Red" #2?', "Who Killed 'Red' #2")],
)
def test_a_modules_title_can_name_a_campaign(served, title, name):
    answer = served.post("/start", data={"name": title, "health": "classic"})
    assert (folder("campaigns") / f"{name}.hitdice").exists()
    assert served.get(answer.headers["Location"]).status_code == 200


def test_every_length_that_downtime_offers_is_one_that_it_takes(served):
    served.start()
    offered = re.findall(
        r'data-fill="field-time">([^<]+)', served.get("/c/game/form?line=downtime").text
    )
    assert offered
    for each in offered:
        assert served.press("do", _action="downtime", time=each).status_code == 200, each


def test_a_new_character_is_not_asked_for_a_monsters_numbers(served):
    served.start()
    shown, _, folded = served.get("/c/game/form?line=add").text.partition("<details>")
    assert 'data-fill="field-class">cleric' in shown
    assert 'name="morale"' in folded
    assert 'name="morale"' not in shown


def test_the_dead_are_not_offered_to_speak(served):
    served.start("classic", "damage Wick 20")
    form = served.get("/c/game/form?line=parley").text
    assert 'value="Mira"' in form
    assert 'value="Wick"' not in form
