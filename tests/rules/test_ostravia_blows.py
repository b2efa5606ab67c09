"""Ostravia in a fight: the pools, hitting, diving, and the wound tables."""

from collections import Counter
from fractions import Fraction

import pytest
from gm import Table

from hitdice import advised, odds
from hitdice.errors import Refused
from hitdice.rules.core import Blow, strike

FELLED = "damage Ada 7"
DRESSED = "dress Ada --by Doc --rolls 5,12 --wait"


def table_with(*lines):
    return Table(
        "ostravia",
        "add Ada --class fighter --scores 10,10,10,10,10,10",
        "add Doc --medical",
        "add Orc --hd 1 --attacks spear",
        *lines,
    )


def wounds(table):
    return [each.name for each in table["Ada"].health.wounds]


@pytest.mark.parametrize(
    ("sheet", "lethal", "nonlethal"),
    [
        ("--class fighter --scores 10,10,10,10,18,10", 10, 11),
        ("--class halfling --level 8 --scores 10,10,10,10,10,10", 7, 8),
        ("--class thief --scores 10,10,10,10,3,10", 3, 5),
        ("--level 0", 6, 8),
        ("--hd 4+1 --hp 19", 8, 8),
        ("--hd 1/2", 4, 8),
    ],
)
def test_pool_sizes(sheet, lethal, nonlethal):
    pools = Table("ostravia", f"add Ada {sheet}")["Ada"].health
    assert (pools.lethal, pools.nonlethal) == (lethal, nonlethal)


def test_only_a_first_level_in_a_fighting_class_grows_a_pool():
    table = table_with("damage Doc 2", "level-up Doc --class dwarf", "level-up Doc")
    assert (table["Doc"].health.lethal, table["Doc"].health.max_lethal) == (5, 7)


def test_nothing_overflows_and_the_emptying_hit_does_no_more():
    pools = table_with("damage Ada 99")["Ada"].health
    assert (pools.lethal, pools.nonlethal, pools.wounds, pools.bleeding) == (0, 8, (), 3600)
    pools = table_with("damage Ada 99 --nonlethal")["Ada"].health
    assert (pools.lethal, pools.nonlethal, pools.concussion) == (7, 0, 0)


@pytest.mark.parametrize(
    ("lethal", "nonlethal", "limit"),
    [(3, 7, 0), (4, 0, -5), (0, 8, -5), (4, 8, -5), (6, 0, -10), (6, 8, -10)],
)
def test_only_the_worst_limit_applies_and_exactly_half_has_none(lethal, nonlethal, limit):
    table = table_with(f"damage Doc {lethal}", f"damage Doc {nonlethal} --nonlethal")
    assert {table["Doc"].penalty(on) for on in ("attack", "check", "save", "parley")} == {limit}


@pytest.mark.parametrize(
    ("before", "how", "target"),
    [
        ("set Ada armour plate", "", 12),
        ("set Ada dex 16", "", 14),
        ("set Ada dex 16", "--unaware", 5),
        (FELLED, "", 5),
        ("set Ada concussion 2", "", 5),
        ("set Ada winded yes", "", 5),
        ("set Ada nonlethal 0", "", 12),
    ],
)
def test_the_number_to_hit(before, how, target):
    seen = table_with(before).preview(f"attack Orc Ada {how}")
    assert seen.verdicts["hit"] == pytest.approx((21 - target) / 20)


def test_the_incapacitated_may_still_attack_but_not_the_unconscious():
    table = table_with(FELLED, "set Ada attack 5")
    assert table.preview("attack Ada Orc").verdicts["hit"] == pytest.approx(4 / 20)
    with pytest.raises(Refused, match="unconscious"):
        table.do("set Ada concussion 1", "attack Ada Orc")


def test_degrees_and_armour_against_a_plain_count():
    table = table_with("set Ada armour chain")
    left = Counter(
        max(0, 7 - max(0, die + 3 * ((roll - 12) // 5) - 2)) if roll >= 12 else 7
        for roll in range(1, 21)
        for die in range(1, 7)
    )
    expected = {f"{n} lethal" if n else "incapacitated": count / 120 for n, count in left.items()}
    assert table.preview("attack Orc Ada").fates[0].headlines == pytest.approx(expected)


@pytest.mark.parametrize(
    ("sheet", "soak"),
    [
        ("--armour leather --shield", 1),
        ("--armour plate --scores 10,10,10,18,10,10", 3),
        ("--hd 2 --ac 15", 2),
        ("--hd 2 --ac 8", 0),
        ("--ac 15 --scores 10,10,10,16,10,10", 1),
    ],
)
def test_armour_takes_off_from_a_weapon_and_not_from_a_fall(sheet, soak):
    table = Table("ostravia", f"add Ada {sheet}", "damage Ada 4 --weapon club", "damage Ada 1")
    assert table["Ada"].health.lethal == 6 - (4 - soak) - 1


def test_nobody_is_asked_to_dive_unless_the_gm_allows_it():
    assert "dive" not in table_with().do("attack Orc Ada --rolls 12,1")
    for allowed in ("setting ostravia.diving true", "set Ada may-dive yes"):
        with pytest.raises(Refused, match="dive"):
            table_with(allowed, "attack Orc Ada --rolls 12,1")
    barred = table_with("setting ostravia.diving true", "set Ada may-dive no")
    assert "dive" not in barred.do("attack Orc Ada --rolls 12,1")


def test_diving_swaps_one_hit_a_round_for_nonlethal_damage():
    table = table_with("set Ada may-dive yes", "habit Ada dive yes")
    table.do("attack Orc Ada --rolls 20,3", "attack Orc Ada --rolls 12,2")
    assert (table["Ada"].health.lethal, table["Ada"].health.nonlethal) == (5, 5)
    table.do("wait 1round", "attack Orc Ada --rolls 12,1", "wait 1round", "damage Ada 1")
    assert (table["Ada"].health.lethal, table["Ada"].health.nonlethal) == (4, 4)


def test_the_unaware_cannot_dive():
    table = table_with("set Ada may-dive yes", "habit Ada dive yes")
    table.do("attack Orc Ada --unaware --rolls 5,2")
    assert (table["Ada"].health.lethal, table["Ada"].health.nonlethal) == (5, 8)


@pytest.mark.parametrize(("nonlethal", "dives"), [(5, True), (4, False), (0, False)])
def test_a_monster_dives_from_a_scratch_only_if_that_cannot_daze_it(nonlethal, dives):
    table = table_with("set Orc may-dive yes", f"set Orc nonlethal {nonlethal}")
    assert ("dives clear" in table.do("damage Orc 1d4 --weapon dagger")) == dives


@pytest.mark.parametrize(("before", "need"), [("set Ada dex 16", 8), ("damage Ada 4", 15)])
def test_disengaging(before, need):
    ada = table_with(before)["Ada"]
    assert odds(ada.system.flee, ada).map(lambda each: each[1])[True] == Fraction(21 - need, 20)


def test_failing_to_disengage_gives_a_free_attack():
    fight = "fight Orc --rolls 9,5,1"
    assert table_with(fight, "flee Ada --rolls 9,12,2")["Ada"].health.lethal == 5
    assert "attack" not in table_with(fight).do("flee Ada --rolls 10")


def results(blow):
    def result(ada):
        return "slain" if not ada.alive else ada.health.wounds[0].name if ada.health.wounds else ""

    return odds(strike, table_with(FELLED)["Ada"], blow, policy=advised).map(result)


def test_a_crushing_blow_may_only_wind_or_lead_to_another_table():
    found = results(Blow("1", kind="crushing"))
    assert (found[""], found["broken arm"]) == (Fraction(4, 10), Fraction(3, 10) * Fraction(2, 6))


def test_a_shoddy_weapon_leaves_debris_more_often():
    debris = [results(Blow("1", kind="piercing", shoddy=e))["debris"] for e in (False, True)]
    assert debris == [Fraction(2, 10), Fraction(5, 10)]


@pytest.mark.parametrize(
    ("weapon", "heavy"),
    [("battleaxe", True), ("halberd", True), ('"claw 1d10"', True), ('"claw 1d8"', False)],
)
def test_only_a_heavy_weapon_slays_outright(weapon, heavy):
    table = table_with(FELLED, f"attack Orc Ada --weapon {weapon} --rolls 5,1,10")
    assert table["Ada"].alive != heavy


def test_neither_a_long_fall_nor_a_sword_against_the_large_is_heavy():
    assert results(Blow("3d6"))["slain"] == 0
    table = table_with(FELLED, "set Ada large yes", "attack Orc Ada --weapon sword --rolls 5,12,10")
    assert wounds(table) == ["deep cut"]


def test_the_gm_picks_a_result_or_a_table_by_name():
    assert wounds(table_with(FELLED, "attack Orc Ada --rolls 5,1 --wound debris")) == ["debris"]
    assert wounds(table_with(FELLED, "wound Ada Broken Bone --rolls 6")) == ["broken leg"]
    assert wounds(table_with(FELLED, 'wound Ada --weapon "shoddy spear" --rolls 5')) == ["debris"]
    with pytest.raises(Refused, match="did you mean debris"):
        table_with(FELLED, "wound Ada debri")
    with pytest.raises(Refused, match="empty lethal pool"):
        table_with("wound Ada gash")


def test_a_wound_on_an_untreated_one_kills_but_being_winded_does_not():
    table = table_with(FELLED, "wound Ada gash", "wound Ada winded")
    assert (table["Ada"].alive, table["Ada"].health.winded, wounds(table)) == (True, True, ["gash"])
    table.do("wait 1round")
    assert not table["Ada"].health.winded
    table.do("wound Ada puncture")
    assert not table["Ada"].alive


def test_the_fourth_unhealed_wound_kills():
    table = table_with(FELLED, *["wound Ada gash", "set Ada traits 30", DRESSED] * 3)
    assert table["Ada"].alive
    assert "too many" in table.do("wound Ada gash")
    assert not table["Ada"].alive


def test_a_reopened_wound_is_untreated_again():
    table = table_with(FELLED, "set Ada traits 30", "wound Ada gash", "wait 1round")
    with pytest.raises(Refused, match="no treated wound"):
        table.do("reopen Ada")
    table.do("dress Ada --modifier 5 --wait", "reopen Ada gash")
    assert "untreated one" in table.do("wound Ada puncture")


def test_a_house_table_replaces_the_supplied_one_unless_it_loops():
    row = "setting ostravia.wound_tables.crushing [{result='%s'}]"
    assert wounds(table_with(row % "bruise", FELLED, "damage Ada 1")) == ["bruise"]
    with pytest.raises(Refused, match="leads back to itself"):
        table_with(row % "crushing")


def test_only_the_fallen_are_finished_off():
    with pytest.raises(Refused, match="Only the fallen"):
        table_with("finish-off Ada --by Orc")
    assert table_with(FELLED, "finish-off Ada --by Orc")["Ada"].death == "is finished off"


def test_a_spared_foe_bleeds_and_can_be_saved():
    table = table_with("fight Orc --rolls 9,5,1", "damage Orc 9", "wait 2h")
    with pytest.raises(Refused, match="`spare`"):
        table.do("bind Orc")
    table.do("spare Orc", "set Orc traits 30")
    assert table.preview("wait 1h").fates[0].dead == 1
    assert "Doc is binding up Orc" in table.do("bind Orc --modifier 10 --wait")
    table.do("downtime 3d")
    assert table["Orc"].system.hale(table["Orc"])
