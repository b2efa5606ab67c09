"""A value is read in the same way wherever it is typed."""

from pathlib import Path

import pytest

from hitdice import Refused, odds
from hitdice.dice import parse
from hitdice.forms.durations import DAY, HOUR, WEEK, read_time

START = 8 * HOUR


@pytest.mark.parametrize(
    ("typed", "dice"),
    [
        ("1-10", "1d10"),
        ("2–12", "2d6"),
        ("2 - 5", "1d4+1"),
        ("(1-8)", "1d8"),
        ("2-8+1", "2d4+1"),
        ("1-6+1-4", "1d6+1d4"),
        ("1-6x10", "1d6*10"),
        ("1d6+2-1", "1d6+2-1"),
        ("2+-8", "-6"),
    ],
)
def test_a_range_is_its_dice(typed, dice):
    assert parse(typed) == parse(dice)
    assert parse(str(parse(typed))) == parse(dice)


def test_a_range_is_dice_in_a_rule_too():
    assert dict(odds(lambda dice: dice.roll("1-4"))) == dict.fromkeys((1, 2, 3, 4), 0.25)


@pytest.mark.parametrize(
    ("before", "attack"),
    [
        ('add Ogre --hd 4 --attacks "club 1-10"', "attack Ogre Orc"),
        ('set Wick attacks "long sword (1-10)"', "attack Wick Orc"),
        ("note nothing", 'attack Wick Orc --weapon "club 1-10"'),
        ("setting wounds.weapons.dagger 1-10", "attack Wick Orc"),
    ],
)
def test_a_range_is_never_a_subtraction_at_the_table(keep, before, attack):
    keep(before)
    rolled = keep(f"{attack} --rolls 20,7 --spend 0 --json").json["story"]
    assert [each["notation"] for each in rolled if each.get("why") == "damage"] == ["1d10"]


@pytest.mark.parametrize(
    ("line", "seconds"),
    [
        ("wait 2d4turns --rolls 5", 5 * 600),
        ("wait 2-8 turns --rolls 5", 5 * 600),
        ("downtime 1d6w --rolls 3", 3 * WEEK),
        ("downtime 1d6 weeks --rolls 2", 2 * WEEK),
        ("downtime 1d4+1d --rolls 4", 4 * DAY),
        ("wait 1d 6h", DAY + 6 * HOUR),
        ("wait 1h30min", 1.5 * HOUR),
        ("wait turn", 600),
    ],
)
def test_a_time_may_be_rolled(keep, line, seconds):
    keep(line)
    assert keep("show --json").json["clock"] == START + seconds


def test_a_timer_and_a_condition_last_as_long_as_is_rolled(keep):
    assert "a: 50 minutes left" in keep("timer a 2d4turns --rolls 5").out
    assert "is held for 3 hours" in keep("condition Wick held --for 1d4 hours --rolls 3").out


@pytest.mark.parametrize("typed", ["1w2d3h", "1d4-1 turns", "1d6! days", "1d6", "turns 3", "30y"])
def test_a_time_that_is_unclear_or_out_of_reach_is_refused(typed):
    with pytest.raises(Refused):
        read_time(typed, 10, 600)


@pytest.mark.parametrize(
    ("change", "key", "value"),
    [
        ("ac+=1", "ac", "16"),
        ("ac -=2", "ac", "13"),
        ("ac=12", "ac", "12"),
        ("str +=2", "str", "15"),
        ("dice -=2", "dice", "4"),
        ("attack +4", "attack", "4"),
        ("xp 2,300", "xp", "2300"),
        ("class MU", "class", "magic-user"),
    ],
)
def test_set_takes_changes_and_values_as_people_type_them(keep, change, key, value):
    keep(f"set Brakka {change}")
    assert keep("show Brakka --json").json["values"][key] == value


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("set Brakka ac +1", "write ac=1 to set it, or ac+=1 to add"),
        ("set Brakka dice +=1", "can be 6 at the most"),
        ("setting stabilise_turns 1d6", "give a whole number"),
        ("setting olog.first_aid.minutes 5", "Nobody here uses olog"),
        ("habit Brakka spend lots", "spend cannot be 'lots'"),
        ("stabilise party", "takes one creature"),
    ],
)
def test_what_could_mislead_is_refused(keep, line, reason):
    assert reason in keep(line, status=1).err


def test_a_setting_takes_a_change_as_one_word(keep):
    keep("setting common.shield+=1")
    assert keep("show Brakka --json").json["ac"] == 14 + 2


def test_rolls_may_have_spaces_between(keep):
    assert "Mira passes" in keep('check party dex --rolls "20 5 20"').out
    assert "9 (3, 5, 1)" in keep('roll 3d6 --rolls "3 5 1"').out
    assert "7 (3, 4)" in keep('roll 2d6 --rolls "3 + 4"').out


def test_a_class_may_be_shortened(keep):
    keep("add Zed --class mu")
    assert keep("show Zed --json").json["class"] == "magic-user"


def test_hit_points_are_used_or_named(run):
    run("new keep")
    run("add Dragon --hd 20 --hp 1,200")
    assert run("show Dragon --json").json["health"]["hp"] == 1200
    assert "3 was not needed" in run("add Rat --hd 1 --count 2 --hp 5,4,3").out
    assert "count for nothing under wounds" in run("add Ox --hd 2 --hp 9 --health wounds").out


@pytest.mark.parametrize("name", ["Mt. Doom", "St.Ives", "v1.2"])
def test_a_campaign_may_have_a_full_stop_in_its_name(run, name):
    run(["new", name, "--sample"])
    assert Path(f"{name}.hitdice").is_file()
    assert "Brakka" in run("show").out
    assert "Brakka" in run(["--campaign", name, "show"]).out


def test_a_campaign_from_the_browser_is_found_by_a_name_with_a_full_stop(run, monkeypatch):
    monkeypatch.setenv("HITDICE_HOME", "home")
    Path("home/campaigns").mkdir(parents=True)
    run(["new", "home/campaigns/Mt. Doom.hitdice", "--sample"])
    assert "Brakka" in run(["--campaign", "Mt. Doom", "show"]).out


def test_groups_work_in_lift_give_and_take(keep):
    keep("add Goblin --hd 1 --count 2")
    keep("condition goblins,Wick asleep")
    assert keep("lift all asleep").out.count("is no longer asleep") == 3
    keep("give goblins gp 5")
    keep("take goblins gp 2 --to Wick")
    purses = {e["name"]: e["pack"] for e in keep("show goblins,Wick --json").json}
    assert [pack[0]["count"] for pack in purses.values()] == [3, 3, 4]
    assert keep("give Brakka,Mira xp 2,300").out.count("1,150 XP") == 2
