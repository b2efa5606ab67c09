"""Wound slots, from the blow to the last day of recovery."""

from itertools import product

import pytest
from gm import Table

from hitdice.errors import Refused
from hitdice.rules.core import Attack


def table_with(*lines, con=10):
    return Table(
        "wounds",
        f"add Ada --class fighter --level 6 --scores 10,10,10,10,{con},10",
        "add Doc --medical",
        "give party supplies 3",
        *lines,
    )


def wound(table):
    return table["Ada"].summary.headline


def odds_of(table, line):
    return table.preview(line).fates[0].headlines


@pytest.mark.parametrize(
    ("die", "serious_or_worse", "kills"), [("d4", 1 / 2, 1 / 4), ("d6", 2 / 3, 1 / 2)]
)
def test_the_authors_figures_for_an_unturned_hit(die, serious_or_worse, kills):
    fate = table_with().preview(f"damage Ada {die} --spend 0").fates[0]
    assert (fate.down + fate.dead, fate.dead) == pytest.approx((serious_or_worse, kills))


def test_only_all_six_dice_are_sure_to_turn_a_spear():
    assert list(odds_of(table_with(), "damage Ada d6 --spend 6")) == ["unhurt"]
    assert odds_of(table_with(), "damage Ada d6 --spend 5")["light"] == pytest.approx(1 / 8**5 / 6)


def test_the_sum_and_not_each_die_stops_at_zero():
    rolls = list(product(range(1, 9), range(1, 9), range(1, 7)))
    unhurt = sum(damage <= max(0, a + b - 6) for a, b, damage in rolls) / len(rolls)
    assert odds_of(table_with(con=3), "damage Ada d6 --spend 2")["unhurt"] == pytest.approx(unhurt)


def test_wounds_add_up_and_their_penalties_do_not():
    table, seen = table_with(), []
    for _ in range(4):
        table.do("damage Ada 1 --spend 0")
        seen.append((wound(table), table["Ada"].penalty("attack")))
    assert seen == [("light", -2), ("moderate", -4), ("serious", -4), ("dead", -4)]


def test_the_seriously_wounded_cannot_spend_or_fight():
    table = table_with("damage Ada 3 --spend 0")
    with pytest.raises(Refused, match="crawl"):
        table.do("attack Ada Doc")
    table.do("damage Ada 1")
    assert (wound(table), table["Ada"].health.dice) == ("dead", 6)


@pytest.mark.parametrize(
    ("weapon", "damage"),
    [
        ("dagger", "1d4"),
        ("axe", "1d6"),
        ("arrow", "1d6"),
        ("sword", "1d8"),
        ("polearm", "1d10"),
        ("longsword", "1d10"),
        ("battleaxe", "1d10"),
        ("mace", "1d6"),
    ],
)
def test_weapons(weapon, damage):
    ada = table_with()["Ada"]
    assert ada.system.weapon_damage(ada, Attack(weapon)) == damage


@pytest.mark.parametrize(("hd", "dice"), [("4+1", 4), ("1-1", 1), ("1/2", 0), ("0", 0)])
def test_monster_pools(hd, dice):
    assert Table("wounds", f"add Ogre --hd {hd}")["Ogre"].health.dice == dice


def test_only_a_safe_night_restores_dice():
    table = table_with(
        "damage Ada 1 --spend 4", "rest Ada --short --wait", "rest Ada --unsafe --wait"
    )
    assert table["Ada"].health.dice == 2
    table.do("rest Ada --wait")
    assert table["Ada"].health.dice == 6


@pytest.mark.parametrize(("con", "seconds"), [(3, 60), (10, 60), (16, 180)])
def test_bleeding_out(con, seconds):
    table = table_with("damage Ada 3 --spend 0", f"wait {seconds - 1}s", con=con)
    assert table["Ada"].alive
    table.do("wait 1s")
    assert not table["Ada"].alive


def test_a_last_attack_is_at_minus_four_and_fatal():
    table = table_with("damage Ada 3 --spend 0", "add Orc --hd 1 --ac 12")
    foreseen = table.preview("last-attack Ada Orc")
    assert foreseen.fates[0].dead == pytest.approx(1)
    assert "misses" in table_with("damage Ada 3 --spend 0").do("last-attack Ada Doc --rolls 11")
    assert "hits" in table.do("last-attack Ada Orc --rolls 14")


@pytest.mark.parametrize(("roll", "after"), [(10, "serious"), (11, "dead")])
def test_stabilising_holds_the_bleeding_for_its_turn(roll, after):
    table = table_with("damage Ada 3 --spend 0", "stabilise Ada", "wait 599s")
    assert table["Ada"].alive
    table.do(f"wait 1s --rolls {roll}", "wait 1h")
    assert (wound(table), table.world.stores.count("supplies")) == (after, 2)


def test_another_dies_while_one_is_stabilised():
    table = table_with("add Bo", "damage Ada,Bo 3 --spend 0", "stabilise Ada")
    with pytest.raises(Refused, match="Doc is stabilising Ada"):
        table.do("stabilise Bo --by Doc")
    table.do("wait --rolls 1")
    assert (table["Ada"].alive, table["Bo"].alive) == (True, False)


def test_bleeding_resumes_when_the_healer_falls():
    table = table_with(
        "damage Ada 3 --spend 0", "stabilise Ada", "wait 5min", "damage Doc 4", "wait 1min"
    )
    assert table["Ada"].death == "bleeds out"


@pytest.mark.parametrize(
    ("before", "reason"),
    [("take party supplies 3", "needs supplies"), ("set Doc medical no", "no medical skill")],
)
def test_stabilising_needs_skill_and_supplies(before, reason):
    with pytest.raises(Refused, match=reason):
        table_with("damage Ada 3 --spend 0", before, "stabilise Ada --by Doc")


def test_the_stabilised_walk_unless_laden():
    table = table_with("damage Ada 3 --spend 0", "stabilise Ada --wait --rolls 1")
    assert table["Ada"].system.movement(table["Ada"]) == "walk"
    table.do("set Ada armour plate")
    assert table["Ada"].system.movement(table["Ada"]) == "too laden to walk"


@pytest.mark.parametrize(("con", "days"), [(10, 7), (18, 4), (3, 10)])
def test_a_light_wound_counts_only_days_of_rest(con, days):
    table = table_with("damage Ada 1 --spend 0", "wait 3w", f"downtime {days - 1}d", con=con)
    assert wound(table) == "light"
    table.do("downtime 1d")
    assert wound(table) == "unhurt"


def test_a_moderate_wound_waits_for_treatment():
    table = table_with("damage Ada 2 --spend 0", "downtime 20w", con=13)
    assert wound(table) == "moderate"
    table.do("treat Ada --wait", "downtime 13d --rolls 3")
    assert wound(table) == "moderate"
    table.do("downtime 1d")
    assert wound(table) == "light"


def test_bed_rest_rolls_a_d4():
    table = table_with("damage Ada 2 --spend 0", "treat Ada --doctor --wait")
    assert odds_of(table, "downtime 1w --bed-rest Ada")["light"] == pytest.approx(1 / 4)
    assert odds_of(table, "downtime 1w")["light"] == pytest.approx(1 / 6)
    assert table.world.stores.count("supplies") == 3


def test_leaving_bed_early_takes_the_longer_time():
    table = table_with("damage Ada 2 --spend 0", "treat Ada --wait")
    table.do("downtime 1w --bed-rest Ada --rolls 2", "downtime 3w --get-up Ada --rolls 5")
    assert table["Ada"].health.mending == 7 * 24 * 3600


SAVED = ("damage Ada 3 --spend 0", "stabilise Ada --wait --rolls 1")


def test_lost_con_slows_this_recovery_and_is_lost_once():
    table = table_with(*SAVED, "treat Ada --wait --rolls 5,2", "downtime 13d --rolls 1")
    assert (table["Ada"].score("con"), wound(table)) == (8, "serious")
    table.do("downtime 1d --rolls 1", "downtime 2w")
    assert (wound(table), len(table["Ada"].scars)) == ("light", 1)


def test_a_score_stops_at_three_and_the_loss_is_a_setting():
    assert table_with(*SAVED, "treat Ada --wait --rolls 5,4", con=4)["Ada"].score("con") == 3
    spared = table_with("setting score_loss false", *SAVED, "treat Ada --wait")["Ada"]
    assert (sum(spared.sheet.scores), len(spared.scars)) == (60, 1)


def test_fresh_damage_cancels_treatment():
    table = table_with("damage Ada 2 --spend 0", "treat Ada --wait", "downtime 8d --rolls 1")
    table.do("damage Ada 1 --spend 0", "downtime 20w")
    assert wound(table) == "moderate"


@pytest.mark.parametrize(
    ("damage", "spell", "after"),
    [
        (1, "light", "unhurt"),
        (2, "light", "moderate"),
        (1, "serious", "unhurt"),
        (3, "moderate", "serious"),
    ],
)
def test_cure_spells(damage, spell, after):
    table = table_with(f"damage Ada {damage + 1} --spend 1 --rolls 1", f"cure Ada {spell}")
    assert (wound(table), table["Ada"].health.dice, table["Ada"].scars) == (after, 5, ())


def test_cure_serious_scars_once():
    cured = table_with("damage Ada 3 --spend 0", "cure Ada serious --rolls 1,3")["Ada"]
    assert (cured.score("str"), len(cured.scars), cured.health.bleeding) == (7, 1, None)
    both = table_with(*SAVED, "treat Ada --wait --rolls 1,3", "cure Ada serious")["Ada"]
    assert (sum(both.sheet.scores), len(both.scars)) == (57, 1)


@pytest.mark.parametrize(("roll", "days"), [(1, 7), (4, 13)])
def test_taking_to_bed_late_keeps_the_shorter_time(roll, days):
    table = table_with("damage Ada 2 --spend 0", "treat Ada --wait", "downtime 1d --rolls 2")
    table.do(f"downtime {days - 1}d --bed-rest Ada --rolls {roll}")
    assert wound(table) == "moderate"
    table.do("downtime 1d --bed-rest Ada")
    assert wound(table) == "light"
