"""Restoring from the front page."""

import pytest
from playwright.sync_api import expect

from hitdice.campaign.backups import all_backups


@pytest.mark.parametrize("damaged", [True, False])
def test_a_damaged_or_deleted_campaign_is_restored(served, page, damaged):
    campaign = served.start("classic", "add Latecomer")
    if damaged:
        campaign.path.write_bytes(campaign.path.read_bytes()[:5000])
    else:
        campaign.path.unlink()
    page.goto("/")
    page.get_by_role("button", name="Restore").click()
    expect(page.get_by_role("status")).to_contain_text("replaced-" if damaged else "restored")
    page.get_by_role("link", name="Open game").click()
    expect(page.get_by_role("article", name="Latecomer")).to_be_visible()


def test_a_path_from_the_browser_is_not_a_backup(served):
    campaign = served.start()
    assert served.post("/restore-backup", data={"backup": str(all_backups()[0])}).status_code == 422
    assert list(campaign.path.parent.iterdir()) == [campaign.path]
