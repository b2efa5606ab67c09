"""A correction replays turns that were taken by habit, with their spells and powers."""

import pytest
from trials import SYSTEMS

from hitdice.campaign import Campaign, read_line
from hitdice.rules.fight.state import Fight

LINES = (
    "give party yarn",
    'add Zed --class magic-user --level 3 --hp 9 --spells "magic missile, sleep"',
    "add Ann --class fighter --level 3 --hp 14 --attacks sword --powers cleave",
    'add Hag --hd 3 --attacks "2 claw 1d3" --powers "paralysis, breath 1d4"',
    "add Rat --count 3 --hd 1 --morale 8",
    "habit all spend 0",
    "setting table.initiative alternate",
    "fight",
)


@pytest.mark.parametrize("health", SYSTEMS)
@pytest.mark.parametrize("seed", [1, 2])
def test_a_fight_replays_to_the_same_end(tmp_path, health, seed):
    campaign = Campaign.create(tmp_path / "keep.hitdice", health, seed)
    for line in LINES:
        if health == "wounds" or not line.startswith("habit"):
            campaign.do(line)
    while fight := campaign.world.first(Fight):
        line = "next"
        if fight.up and not fight.excuse(campaign.world, up := campaign.world[fight.up]):
            line = "auto" if up.in_party else "foes"
        campaign.do(f"{line} --yes")
    assert any("casts" in str(each.story) for each in campaign.log())
    again = campaign.correction(campaign.log()[0].number, read_line("give party wool"))
    assert again.world.creatures == campaign.world.creatures
