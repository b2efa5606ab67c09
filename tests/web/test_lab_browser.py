"""The lab in a real browser."""

import re
import tomllib

from playwright.sync_api import expect

from hitdice.home import folder

GOBLINS = "2 Goblins: AC 6 [13], HD 1-1, Att 1 × spear (1d6), ML 7"


def test_asking_bookmarking_cancelling_and_a_pasted_fight(page, served):
    page.goto("/lab/")
    page.get_by_role("link", name="Dice", exact=True).click()
    page.get_by_label("Roll", exact=True).fill("2d6")
    answer = page.get_by_role("region", name="The answer")
    expect(answer.get_by_role("row", name="7 16.67%")).to_be_visible()
    assert page.url.endswith("/lab/odds/dice?roll=2d6")
    page.reload()
    expect(page.locator("#charts svg")).to_be_visible()

    page.get_by_text("Method and display").click()
    page.get_by_label("Trials").fill("100000000")
    expect(page.get_by_role("progressbar")).to_be_visible()
    answer.get_by_role("button", name="Cancel").click()
    expect(answer).to_contain_text("Cancelled")

    page.set_viewport_size({"width": 360, "height": 740})
    page.goto("/lab/odds/fight?_trials=300&_draft")
    page.get_by_label("Foes", exact=True).select_option(label="Name monsters, or paste stat lines…")
    paste = page.get_by_label("Stat lines of the foes")
    paste.focus()
    page.keyboard.insert_text("x" * 7000)
    assert (
        paste.evaluate("e => e.validationMessage") == "Paste at most 6,000 characters, not 7,000."
    )
    paste.fill(GOBLINS)
    page.get_by_label("Party", exact=True).select_option("novices")
    page.get_by_role("link", name="Compare").click()
    for name in ("olog", "ostravia", "rested"):
        page.get_by_label(name, exact=True).uncheck()
    page.get_by_role("button", name="Work it out").click()
    expect(answer.get_by_role("heading")).to_contain_text("and others against Goblin ×")
    expect(page.locator("#charts svg").first).to_be_visible()
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    page.get_by_text("Choose the measures").click()
    page.get_by_role("checkbox", name="anyone dies").check()
    expect(answer.get_by_role("rowheader", name="mean rounds")).to_have_count(0)
    link = page.get_by_role("link", name="Download as JSON").get_attribute("href")
    assert [*served.get(link).json()["cases"]] == ["classic", "wounds"]
    page.go_back()
    expect(answer).to_contain_text("Nothing is worked out yet")


def test_a_variants_tables_are_edited_cell_by_cell(page):
    page.goto("/lab/variants")
    page.get_by_role("link", name="Copy wounds").click()
    page.get_by_label("Name", exact=True).fill("grim")
    grades = page.get_by_role("group", name="Grades")
    grades.get_by_role("button", name="Copy this row").first.click()
    grades.get_by_label("Grades: name").first.fill('a "graze"')
    grades.get_by_label("Grades: penalty").first.fill("-1")
    # Every other table is written out again as it stands, which must change nothing.
    page.evaluate(
        "document.querySelectorAll('.tabled').forEach(e => e.dispatchEvent(new Event('input')))"
    )
    page.get_by_role("button", name="Save the variant").click()
    expect(page.get_by_role("status")).to_contain_text("grim is saved")
    expect(page.get_by_text("Changes")).to_have_count(4)  # Ours, and one for each example.

    saved = tomllib.loads((folder("variants") / "grim.toml").read_text())["wounds"]["grades"]
    assert [(each["name"], each["penalty"]) for each in saved[:2]] == [
        ('a "graze"', -1),
        ("light", -2),
    ]
    assert len(saved) == 5


def test_tabs_keep_their_own_fields_and_a_bad_number_takes_the_answer_down(page):
    page.goto("/lab/compare/blow?damage=d6&_health=olog,rested")
    page.get_by_role("link", name="Sweep").click()
    page.get_by_label("Axis 1: values").fill("2..4")
    page.get_by_role("link", name="Odds").click()
    page.get_by_role("button", name="Work it out").click()
    answer = page.get_by_role("region", name="The answer")
    expect(answer).to_contain_text("A blow of 1d6")
    page.get_by_label("Con", exact=True).fill("999")
    expect(answer).to_contain_text(re.compile(r"Con: .* \d\d"))
    page.get_by_label("Con", exact=True).fill("")
    page.get_by_role("link", name="Sweep").click()
    expect(page.get_by_label("Axis 1: values")).to_have_value("2..4")
    page.get_by_role("link", name="Compare").click()
    expect(page.get_by_label("olog", exact=True)).to_be_checked()
    ticked = page.locator('[name="_health"]:checked')
    assert ticked.evaluate_all("all => all.map(e => e.value)") == ["olog", "rested"]


def test_cancel_keeps_its_focus_and_progress_outlasts_a_failed_poll(page):
    page.goto("/lab/odds/dice?roll=2d6&_trials=100000000")
    cancel = page.get_by_role("region", name="The answer").get_by_role("button", name="Cancel")
    cancel.focus()
    with page.expect_event("requestfailed"):
        page.route("**/lab/job?*", lambda route: route.abort(), times=1)
    for _ in range(3):
        page.wait_for_event("response", lambda each: "/lab/job" in each.url)
    expect(cancel).to_be_focused()
    page.keyboard.press("Enter")
    expect(page.get_by_role("heading", name="Cancelled")).to_be_visible()


def test_a_variant_gains_rows_and_is_saved_again_and_compared_with_its_parent(page):
    page.goto("/lab/variants")
    page.get_by_role("link", name="Copy five-slots").click()
    expect(page.get_by_text("The advice spends the fewest")).to_be_visible()
    page.get_by_label("Name", exact=True).fill("grim")
    page.evaluate("document.querySelectorAll('details').forEach(e => e.open = true)")
    for table, name in (("weapons", "Maul"), ("Armour", "scale"), ("classes", "ranger")):
        box = page.get_by_label(f"{table}: a new name", exact=True).first
        box.fill(name)
        box.press("Enter")
    for table in ("weapons", "Armour", "classes"):
        box = page.get_by_label(f"{table}: a new name", exact=True).first
        box.fill("slip")
        box.press("Enter")
        page.get_by_role("button", name="Remove slip").click()
    page.get_by_label("Armour: scale").fill("13")
    page.get_by_label("weapons: maul").fill("2d6")
    starts = page.get_by_role("group", name="Modifiers", exact=True).get_by_label("from")
    starts.nth(1).fill("3")
    assert starts.nth(1).evaluate("e => e.validationMessage").startswith("Two rows start from 3")
    starts.nth(1).fill("4")
    page.get_by_role("button", name="Save the variant").click()
    page.get_by_role("link", name="Edit grim").click()
    page.get_by_label("What it is, in a line").fill("Grimmer.")
    page.get_by_role("button", name="Save the variant").click()
    expect(page.get_by_role("link", name="Compare grim with five-slots")).to_be_visible()

    saved = tomllib.loads((folder("variants") / "grim.toml").read_text())
    assert "slip" not in str(saved)
    assert saved["wounds"]["weapons"]["maul"] == "2d6"
    assert saved["common"]["armour"]["scale"] == 13
    assert "ranger" in saved["common"]["classes"]


def test_back_from_another_tab_keeps_a_comparisons_ticks(page):
    page.goto("/lab/compare/blow?damage=d8")
    page.get_by_label("five-slots", exact=True).check()
    page.get_by_role("link", name="Sweep").click()
    page.wait_for_url(re.compile("/sweep/"))
    page.go_back()
    page.reload()
    expect(page.get_by_label("five-slots", exact=True)).to_be_checked()
