"""The lab in a real browser."""

import json
import tomllib

from playwright.sync_api import expect

from hitdice.home import folder

GOBLINS = "2 Goblins: AC 6 [13], HD 1-1, Att 1 × spear (1d6), ML 7"


def test_asking_bookmarking_cancelling_and_a_pasted_fight(page):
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
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    page.get_by_text("Choose the measures").click()
    page.get_by_role("checkbox", name="anyone dies").check()
    expect(answer.get_by_role("rowheader", name="mean rounds")).to_have_count(0)
    with page.expect_download() as download:
        page.get_by_role("link", name="Download as JSON").click()
    assert [*json.loads(download.value.path().read_text())["cases"]] == ["classic", "wounds"]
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
