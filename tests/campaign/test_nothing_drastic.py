"""Nothing drastic happens unasked."""

import pytest
from gm import Table

from hitdice import Refused
from hitdice.campaign import Campaign, Unconfirmed
from hitdice.campaign.sample import sample_party
from hitdice.rules.core import WEEK

LIGHT, MODERATE = '{name="light", penalty=-2, days=7}', '{name="moderate", penalty=-4}'
SERIOUS, CRITICAL = '{name="serious", state="down"}', '{name="critical", state="dead"}'
ABED = (
    "damage Brakka 2 --spend 0",
    "treat Brakka --wait",
    "downtime 1w --bed-rest Brakka --rolls 4",
)
GRAZE = '{name="graze", penalty=-1, days=3}'


@pytest.fixture
def keep(tmp_path):
    return Campaign.create(tmp_path / "keep.hitdice", "wounds", 1, sample_party())


@pytest.mark.parametrize(
    ("line", "rounds"),
    [("wait 1turn", 60), ("wait 1h 1round", 361), ("stabilise Brakka --wait", 60)],
)
def test_a_live_fight_is_not_skipped_without_a_yes(keep, line, rounds):
    keep.do("fight Orc"), keep.do("damage Brakka 3 --spend 0")
    clock = keep.world.clock
    with pytest.raises(Unconfirmed, match=f"fight is still on: {rounds} rounds"):
        keep.do(line)
    keep.do(f"{line} --yes")
    assert keep.world.clock == clock + 10 * rounds


@pytest.mark.parametrize("line", ["wait 1round", "wait 3rounds", "wait 10s", "next --round"])
def test_rounds_pass_in_a_fight_when_it_is_rounds_that_are_asked_for(keep, line):
    keep.do("fight Orc")
    assert any(str(each).startswith("Round") for each in keep.do(line).story)


def test_bed_rest_goes_on_through_a_second_week():
    table = Table("wounds")
    table.do(*ABED)
    table.do("downtime 1w")
    assert table["Brakka"].health.mending == 2 * WEEK
    table.do("downtime 1w --get-up Brakka --rolls 6")
    assert table["Brakka"].health.mending == 3 * WEEK


def test_a_day_of_adventure_asks_before_it_ends_a_bed_rest(keep):
    for line in ABED:
        keep.do(line)
    with pytest.raises(Unconfirmed, match="ends Brakka's bed rest early"):
        keep.do("wait 1day", ask=True)


@pytest.mark.parametrize(
    ("damage", "grades", "wound"),
    [
        (3, (LIGHT, SERIOUS, CRITICAL), "serious"),
        (2, (LIGHT, SERIOUS, CRITICAL), "light"),
        (3, (LIGHT, MODERATE, CRITICAL), "moderate"),
        (1, (CRITICAL,), "unhurt"),
        (3, (GRAZE, LIGHT, MODERATE, SERIOUS, CRITICAL), "serious"),
        (4, (GRAZE, LIGHT, MODERATE, SERIOUS, CRITICAL), "dead"),
    ],
)
def test_a_new_wound_track_neither_kills_nor_revives(damage, grades, wound):
    table = Table("wounds")
    listed = ", ".join(grades).replace('"', "'")
    table.do(f"damage Brakka {damage} --spend 0", f'setting grades "[{listed}]"')
    assert table["Brakka"].summary.headline == wound


@pytest.fixture
def den():
    table = Table("classic")
    table.do("prepare Den Wolf --count 3 --hd 2", "encounter Den")
    return table


def wolves(table):
    return [each.name for each in table.world.creatures if each.sheet.group == "Wolf"]


def test_an_encounter_on_the_table_is_not_doubled(den):
    with pytest.raises(Refused, match="Den is on the table already"):
        den.do("encounter Den")
    den.do("rename Wolf1 Fang")
    assert "Fang rolls 1d10 for initiative" in den.do("fight Den")
    assert wolves(den) == ["Fang", "Wolf 2", "Wolf 3"]


def test_an_encounter_is_not_confused_with_others_of_its_kind(den):
    den.do("remove Wolf", "add Wolf --hd 2 --count 2", "fight Den")
    assert len(wolves(den)) == 5


def test_taking_coin_reports_that_coin():
    table = Table("classic")
    table.do("give party pp 100")
    assert "The party's stores hold 150 gp." in table.do("take party gp 100")
    assert "The party's stores hold 0 gp, 90 pp." in table.do("take party gp 200")
