"""OLOG's rolls, base HP, and death and dismemberment."""

import pytest
from gm import Table
from rules.orcs import band, refused, state

from hitdice.rulebooks.olog import reference
from hitdice.rules.core import DAY

DYING = "damage Ug 9 --rolls 10,1"


@pytest.mark.parametrize("line", ["check Ug", "save Ug poison"])
@pytest.mark.parametrize(
    ("how", "verdict"),
    [
        ("--rolls 9", "fail"),
        ("--rolls 10", "pass"),
        ("--modifier 30 --rolls 1", "fail"),
        ("--modifier -30 --rolls 20", "pass"),
        ("--advantage --rolls 3+10", "pass"),
        ("--disadvantage --rolls 9+20", "fail"),
        ("--advantage --disadvantage --rolls 10", "pass"),
    ],
)
def test_a_check_or_save_is_ten_or_more(line, how, verdict):
    table = band(f"{line} {how}")
    assert table.verdict == verdict


def test_class_level_and_scores_give_no_numbers():
    table = band("add Gor --class fighter --level 7 --scores 18,18,18,18,18,18 --armour chain")
    gor = table["Gor"]
    assert (gor.ac, gor.attack_bonus, gor.save, gor.system.movement(gor)) == (14, 0, 10, "12")
    table.do(
        "attack Gor Wolf --weapon club --rolls 11", "attack Gor Wolf --weapon club --rolls 12,3"
    )
    assert state(table, "Wolf") == (97, 0)


def test_only_a_twenty_rolls_the_damage_dice_twice():
    table = band('attack Ug Wolf --weapon "maul 1d8+1" --rolls 19,9')
    assert "2d8+1" in table.do('attack Ug Wolf --weapon "maul 1d8+1" --rolls 20,17')
    assert state(table, "Wolf") == (74, 0)


def test_even_levels_add_a_die_and_odd_ones_keep_the_better_total():
    table = Table("olog", "add Ug --class warrior --rolls 2")
    seen = [table["Ug"].health.base_hp]
    for roll in (3, 4, 1, 9, 6, 24):
        table.do(f"level-up Ug --rolls {roll}")
        seen.append(table["Ug"].health.base_hp)
    assert seen == [6, 9, 9, 10, 13, 19, 20]


def test_a_reroll_reapplies_a_virtue_and_the_cap_can_be_lifted():
    table = Table("olog", "setting olog.hp_cap 0", "add Ug --class warrior --rolls 6")
    table.do("virtue Ug Tenacity", "level-up Ug --rolls 1", "level-up Ug --rolls 12")
    assert table["Ug"].health.base_hp == 18
    table.do("level-up Ug --rolls 6")
    assert table["Ug"].health.base_hp == 24


def test_zero_hp_is_standing_and_calls_for_no_roll():
    table = band("damage Ug 8")
    assert table["Ug"].standing
    assert not table["Ug"].health.injuries


@pytest.mark.parametrize(("result", "fatal"), [(10, 0), (11, 1), (15, 1), (16, 2), (18, 4)])
def test_the_dismemberment_table(result, fatal):
    body = band(f"damage Ug 14 --rolls {result - 6}" + ",1" * bool(fatal))["Ug"].health
    assert (body.hp, body.injuries) == (-6, (result * DAY,))
    assert (body.fatal_wounds, len(body.long_term)) == (fatal, bool(fatal))


def test_where_a_long_term_injury_falls():
    parts = [band(f"damage Ug 9 --rolls 10,{face}")["Ug"].health for face in range(1, 7)]
    assert [e.long_term[0].part for e in parts] == ["arm", "leg", "torso", "torso", "head", "head"]


def test_each_further_loss_rolls_again_with_the_injuries_held():
    table = band("damage Ug 9 --rolls 2", "damage Ug 1 --rolls 2")
    assert table["Ug"].health.injuries == (3 * DAY, 5 * DAY)
    table.do("wait 3d")
    assert (table["Ug"].health.injuries, state(table)) == ((2 * DAY,), (-2, 0))


def test_the_fallen_are_down_until_healed_to_zero():
    table = band("damage Ug 11 --rolls 1", "heal Ug 2")
    refused(table, "attack Ug Wolf", "Ug is down")
    table.do("heal Ug 2")
    assert table["Ug"].standing


@pytest.mark.parametrize(("last", "lives"), [(1, True), (2, False)])
def test_fatal_wounds_kill_as_the_third_round_ends(last, lives):
    table = band(DYING, "wait 29s --rolls 6,2")
    assert table["Ug"].alive
    table.do(f"wait 1s --rolls {last}")
    assert table["Ug"].alive == lives


def test_neither_healing_nor_another_blow_changes_the_three_rounds():
    table = band(DYING, "wait 2rounds --rolls 2,2", "damage Ug 1 --rolls 1", "heal Ug 9")
    table.do("wait 1round --rolls 2")
    assert not table["Ug"].alive
    refused(table, "first-aid Ug", "dead")


def test_an_ally_spends_a_round_on_a_check_to_clear_one():
    table = band("damage Ug 12 --rolls 12,1", "staunch Ug --rolls 9")
    refused(table, "staunch Ug --by Bo", "staunching")
    refused(table, "staunch Ug --by Ug", "Only an ally")
    table.do("wait 1round --rolls 2", "staunch Ug --rolls 10")
    assert table["Ug"].health.fatal_wounds == 1
    table.do("wait 1round --rolls 1", "wait 1h")
    assert table["Ug"].alive
    refused(table, "staunch Ug", "no fatal wounds")


def test_a_foe_below_zero_is_out_with_no_roll():
    table = band("damage Wolf 101")
    assert table["Wolf"].out
    assert not table["Wolf"].health.injuries


def test_house_rules_reach_both_play_and_the_reference():
    table = band("setting olog.pass_on 14", "check Ug --rolls 13")
    assert table.verdict == "fail"
    assert "modifiers reach 14" in reference.text(table.world.rules)
    assert "14 or more" in reference.brief(table.world.rules)
