"""A card tells the truth about a creature, and a preview about a task."""

import pytest
from gm import Table

from hitdice.campaign import Campaign
from hitdice.campaign.creature_cards import overview
from hitdice.campaign.sample import sample_party
from hitdice.formats.play_report import report


def shown(health, name, *lines):
    table = Table(health)
    table.do(*lines)
    return next(each for each in overview(table.world).creatures if each.name == name)


def marks(card):
    return [each.text for each in card.marks]


def test_a_fallen_foe_has_no_countdown():
    assert marks(shown("wounds", "Orc", "damage Orc 3 --spend 0")) == []


@pytest.mark.parametrize(
    ("health", "blow", "aid", "mark"),
    [
        ("wounds", "damage Wick 3 --spend 0", "stabilise", "bleeding out (paused)"),
        ("ostravia", "damage Wick 20", "bind", "bleeding out"),
    ],
)
def test_bleeding_is_shown_as_paused_only_if_aid_pauses_it(health, blow, aid, mark):
    assert "bleeding out" in marks(shown(health, "Wick", blow))
    assert mark in marks(shown(health, "Wick", blow, f"{aid} Wick --by Mira"))


def test_bed_rest_is_shown():
    treated = ("damage Brakka 2 --spend 0", "treat Brakka --wait")
    assert marks(shown("wounds", "Brakka", *treated, "downtime 1d --bed-rest Brakka")) == [
        "on bed rest"
    ]


def test_the_defence_is_the_number_that_attacks_go_by():
    assert shown("ostravia", "Wick", "note x").defence == "hit on 14, armour stops 1"
    assert shown("classic", "Orc", "condition Orc shielded").defence == "AC 15"


def test_a_hunts_odds_are_one_in_six():
    table = Table("classic")
    table.do("tell-name Brakka")
    assert table.preview("hunt Brakka").verdicts["the right one"] == pytest.approx(1 / 6)


@pytest.mark.parametrize("supplies", range(1, 7))
def test_a_hired_surgeons_odds_hold_cure_and_strain_whatever_the_supplies(supplies):
    table = Table("olog")
    table.do("injure Wick arm", f"take party supplies {6 - supplies}")
    odds = table.preview("surgery Wick --hire")
    # A d6 of supplies must be to hand, and then a d20 must show 10 or more.
    assert odds.verdicts["cured"] == pytest.approx(supplies / 6 * 11 / 20)
    [wick] = [each for each in odds.fates if each.name == "Wick"]
    assert wick.gauges["strain"] == pytest.approx(supplies / 6 * 5)


@pytest.mark.parametrize(
    ("first", "meanwhile", "last"), [(17, 18, 18), (19, 18, 19), (4, 3, 3), (15, 14, 17)]
)
def test_undoing_a_theft_passes_no_limit_that_was_not_passed_before(first, meanwhile, last):
    table = Table("classic")
    table.do(f"set Brakka str {first}", "tell-name Brakka", "wait 3d")
    table.do(f"set Brakka str {meanwhile}", "thief-dies Brakka")
    assert table["Brakka"].score("str") == last


def test_undoing_a_theft_keeps_to_the_cap_on_base_hp():
    table = Table("olog", "add Ug --class orc --level 4 --hp 19", "tell-name Ug", "wait 3d")
    table.do("set Ug base-hp 20", "thief-dies Ug")
    assert table["Ug"].health.base_hp == 20


def test_the_public_report_leaves_out_the_bookkeeping(tmp_path):
    campaign = Campaign.create(tmp_path / "keep.hitdice", "classic", 1, sample_party())
    for line in ("timer torch 6turns", "wait 1turn", "fight --rolls 9,7,5,1", "next", "loot 30gp"):
        campaign.do(line)
    public, own = (report("Keep", campaign.log(), public=each) for each in (True, False))
    for routine in ("21 rations", "torch", "After 10 minutes", "'s turn"):
        assert routine in own
        assert routine not in public
    assert "A fight begins." in public
    assert "finds 30 gp" in public
