"""Rested hit dice at the table."""

import pytest
from gm import Table

from hitdice.campaign.perform_order import Question
from hitdice.errors import Refused
from hitdice.rules.core import Common

ADA = "add Ada --class fighter --level 3 --scores 10,10,10,10,18,10 --hp 5"
TEA, RUM = "luxury Ada tea --slots 1", "luxury Ada rum --slots 2"


def seated(*lines):
    return Table("rested", ADA, *lines)


def hp(table, name="Ada"):
    return table[name].health.hp


def pool(table, name="Ada"):
    return str(table[name].system.pool(table[name]))


def marks(table):
    return [each.text for each in table["Ada"].summary.marks]


def coin(pack, table):
    return pack.worth(table.world.rules[Common].coins)


@pytest.mark.parametrize(
    ("line", "dice", "rolled", "points"),
    [
        ("--class fighter --level 3 --scores 10,10,10,10,18,10", "3d6", 7, 7),
        ("--class fighter --level 11 --scores 10,10,10,10,3,10", "9d6+4", 30, 34),
        ("--hd 4+1", "4d6+1", 10, 11),
        ("--hd 1-1", "1d6-1", 1, 1),
        ("--hd 1/2", "1d4", 3, 3),
        ("--hd 2d10", "2d10", 19, 19),
        ("", "1d4", 2, 2),
    ],
)
def test_a_new_creature_rolls_all_its_dice_with_no_con(line, dice, rolled, points):
    table = Table("rested", f"add Ada {line} --rolls {rolled}")
    assert (pool(table), hp(table)) == (dice, points)
    assert table["Ada"].summary.gauges[0].most is None
    assert table["Ada"].system.hale(table["Ada"])


def test_dead_at_0():
    table = seated("damage Ada 4")
    assert table["Ada"].standing
    table.do("damage Ada 1")
    assert not table["Ada"].alive
    for line in ("potion Ada", "gain-die Ada", TEA):
        with pytest.raises(Refused, match="dead"):
            table.do(line)


@pytest.mark.parametrize(("rolled", "after"), [(4, 5), (5, 5), (6, 6), (18, 18)])
def test_a_long_rest_sets_hp_only_if_higher(rolled, after):
    table = seated(f"rest Ada --wait --rolls {rolled}")
    assert (hp(table), table.world.clock) == (after, 16 * 3600)


def test_rerolls_are_asked_one_at_a_time_with_advice():
    table = seated(TEA, RUM)
    with pytest.raises(Question) as asked:
        table.do("rest Ada --wait --rolls 5+2+6")
    assert (asked.value.need.options, asked.value.need.advice) == (("stop", "2", "5", "6"), "2")
    with pytest.raises(Question) as asked:
        table.do("rest Ada --wait --rolls 5+2+6,4 --reroll 2")
    assert (asked.value.need.options, asked.value.need.advice) == (("stop", "4", "5", "6"), "stop")


def test_the_new_face_stands_and_the_same_die_may_go_again():
    assert hp(seated(TEA, "rest Ada --wait --rolls 5+2+6,1 --reroll 6")) == 8
    assert hp(seated(TEA, RUM, "rest Ada --wait --rolls 5+2+6,1,4 --reroll 2,1")) == 15


def test_a_setting_forbids_the_same_die_twice():
    table = seated(TEA, RUM, "setting reroll_again false")
    with pytest.raises(Question) as asked:
        table.do("rest Ada --wait --rolls 5+2+6,1 --reroll 2")
    assert asked.value.need.options == ("stop", "5", "6")


def test_nobody_is_asked_when_no_reroll_could_help():
    assert hp(seated(TEA, "rest Ada --wait --rolls 6+6+6")) == 18
    assert hp(seated(TEA, "set Ada hp 14", "rest Ada --wait --rolls 3+4+4")) == 14
    with pytest.raises(Question):
        seated(TEA, "set Ada hp 13", "rest Ada --wait --rolls 3+4+4")


def test_a_habit_answers():
    assert hp(seated(TEA, "habit Ada reroll stop", "rest Ada --wait --rolls 1+4+4")) == 9
    assert hp(seated(TEA, "habit Ada reroll advised", "rest Ada --wait --rolls 1+4+4,6")) == 14


def test_a_monster_rests_by_the_same_rule_and_takes_the_advice():
    table = seated("add Ogre --hd 2+1 --hp 3", "luxury Ogre ale --slots 1")
    table.do("rest Ogre --wait --rolls 1+5,4")
    assert hp(table, "Ogre") == 10


def test_dice_of_mixed_sizes():
    table = seated(TEA, "gain-die Ada --die 12")
    assert "chooses 3 on d12" in table.do("rest Ada --wait --rolls 3,2+4+4,11 --reroll best")
    assert hp(table) == 21


def test_a_short_rest_rolls_a_die_for_each_luxury():
    assert "rolls nothing" in seated().do("rest Ada --short --wait")
    table = seated(TEA, RUM)
    assert "2d6" in table.do("rest Ada --short --wait --rolls 9")
    assert (hp(table), table.world.clock) == (9, 9 * 3600)
    table.do("sell-die Ada 2")
    table.do("set Ada hp 5")
    assert "rolls 1d6" in table.do("rest Ada --short --wait --rolls 2")
    assert hp(table) == 5


@pytest.mark.parametrize(("rest", "most"), [("--short", 6), ("", 18)])
def test_no_luxury_is_used_up_on_dice_that_cannot_beat_the_hit_points(rest, most):
    table = seated("luxury Ada tea --slots 1 --uses 2", f"set Ada hp {most}")
    table.do(f"rest Ada {rest} --wait --reroll advised")
    assert table["Ada"].health.luxuries[0].uses == 2
    table.do(f"set Ada hp {most - 1}", f"rest Ada {rest} --wait --reroll advised")
    assert table["Ada"].health.luxuries[0].uses == 1


def test_a_full_week_of_downtime_gives_the_highest_total():
    table = seated("gain-die Ada --die 8", "downtime 6d")
    assert hp(table) == 5
    table.do("downtime 1d")
    assert hp(table) == 26
    table.do("set Ada hp 30", "downtime 2w")
    assert hp(table) == 30


@pytest.mark.parametrize(
    ("between", "after"),
    [("wait 1turn", 18), ("wait 1d", 5), ("damage Ada 1", 4), ("rest Ada --wait --rolls 3", 18)],
)
def test_what_starts_the_week_afresh(between, after):
    assert hp(seated("downtime 4d", between, "downtime 3d")) == after


def test_potions_and_spells_set_hp_even_above_the_dice():
    table = seated("sell-die Ada 2", "cure Ada light --rolls 7")
    assert hp(table) == 7
    table.do("cure Ada serious --rolls 6")
    assert hp(table) == 7
    assert "3d6" in table.do("potion Ada --rolls 17")
    assert hp(table) == 17
    table.do("heal Ada 5d6 --rolls 25")
    assert hp(table) == 25


def test_a_luxury_must_cost_something():
    with pytest.raises(Refused, match="real cost"):
        seated("luxury Ada sunshine")
    assert marks(seated("luxury Ada sunshine --overrule")) == ["luxury: sunshine (free)"]


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("luxury Ada Tea --slots 1", "already"),
        ("luxury Ada gp --slots 1", "Coin"),
        ("luxury Ada wine --price 2gp", "costs 2 gp"),
        ("luxury Ada wine --price -2", "not a price"),
        ("luxury Ada wine --slots 1 --every 2d", "--upkeep"),
        ("drop-luxury Ada wine", "wine"),
        ("sell-die Ada 4", "has 3 hit dice, not 4"),
        ("spend-die Ada --die 8", "0 hit dice of 8 sides"),
        ("roll-magic Ada", "0 magic dice"),
        ("potion Ada major", "potion"),
    ],
)
def test_refusals(line, reason):
    with pytest.raises(Refused, match=reason):
        seated(TEA, line)


def test_slots_weigh_and_the_luxury_must_be_carried():
    table = seated("luxury Ada bathtub --slots 6")
    assert table["Ada"].encumbrance == 1
    table.do("take Ada bathtub 1")
    assert "rolls nothing" in table.do("rest Ada --short --wait")
    table.do("drop-luxury Ada bathtub")
    assert (table["Ada"].pack.items, marks(table)) == ((), [])


def test_a_price_is_paid_once_and_resting_uses_nothing_up():
    table = seated("give Ada gp 3", "luxury Ada cheese --price 5sp", "habit Ada reroll advised")
    table.do("rest Ada --wait", "rest Ada --short --wait", "downtime 3w")
    assert (coin(table["Ada"].pack, table), marks(table)) == (250, ["luxury: cheese (5 sp)"])


def test_upkeep_is_paid_lapses_and_resumes():
    table = seated("give party gp 5", "luxury Ada masseuse --upkeep 2", "wait 6d")
    assert coin(table.world.stores, table) == 300
    table.do("wait 1d")
    assert coin(table.world.stores, table) == 100
    assert "cannot pay" in table.do("wait 1w")
    assert "rolls nothing" in table.do("rest Ada --short --wait")
    assert "pays 2 gp" in table.do("give party gp 10")
    assert "rolls 1d6" in table.do("rename Ada Eve", "rest Eve --short --wait")
    table.do("drop-luxury Eve masseuse", "wait 2w")
    assert (coin(table.world.stores, table), table.world.ongoing) == (900, ())


def test_a_foe_does_not_spend_the_party_s_coin():
    table = seated("give party gp 50", "add Ogre --hd 2", "give Ogre gp 1")
    table.do("luxury Ogre cook --upkeep 1 --every 1d", "wait 3d")
    assert coin(table.world.stores, table) == 5000
    assert table["Ogre"].health.luxuries[0].unpaid


def test_uses_run_out_and_free_their_slots():
    table = seated("luxury Ada cake --slots 1 --uses 2", "rest Ada --short --wait")
    assert marks(table) == ["luxury: cake (1 slot, 1 use)"]
    table.do("rest Ada --wait --rolls 6+6+6")
    assert (marks(table), table["Ada"].pack.items) == ([], ())


def test_a_short_rest_spares_a_use_that_no_die_needs():
    table = seated("luxury Ada cake --slots 1 --uses 1", TEA, "sell-die Ada 2")
    table.do("rest Ada --short --wait")
    assert len(marks(table)) == 2


@pytest.mark.parametrize("line", ["sell-die Ada", "spend-die Ada", "magic-die Ada", "drain Ada"])
def test_a_lost_die_is_gone_for_good_and_leaves_hp_alone(line):
    table = seated("set Ada hp 18", line)
    assert (pool(table), hp(table)) == ("2d6", 18)
    table.do("rest Ada --wait", "downtime 1w")
    assert pool(table) == "2d6"
    table.do("level-up Ada")
    assert pool(table) == "3d6"


def test_a_devil_pays():
    table = seated("gain-die Ada --die 8", "sell-die Ada 2 --price 700gp")
    assert (pool(table), table["Ada"].pack.count("gp")) == ("1d8+1d6", 700)


def test_with_no_dice_left_rests_give_nothing():
    table = seated("sell-die Ada 3", "rest Ada --wait", "downtime 1w")
    assert (pool(table), hp(table)) == ("none", 5)


def test_a_drained_level_takes_what_it_gave():
    table = seated("gain-die Ada --die 4", "set Ada level 10")
    assert pool(table) == "9d6+1d4+2"
    table.do("drain Ada")
    assert pool(table) == "9d6+1d4"
    table.do("drain Ada 9")
    assert (pool(table), table["Ada"].sheet.level) == ("1d4", 0)
    table.do("add Ogre --hd 4+1", "drain Ogre 2")
    assert (pool(table, "Ogre"), str(table["Ogre"].sheet.hd)) == ("2d6+1", "2+1")


def test_a_hireling_s_first_level_replaces_the_small_die():
    table = seated("add Hob", "level-up Hob --class thief")
    assert pool(table, "Hob") == "1d6"


def test_magic_dice_of_4_to_6_are_gone_until_a_long_rest():
    table = seated("gain-die Ada", "magic-die Ada 3", "roll-magic Ada 3 --rolls 3+4+6")
    assert table.verdict == "13"
    table.do("rest Ada --short --wait")
    with pytest.raises(Refused, match="1 magic die, not 2"):
        table.do("roll-magic Ada 2")
    table.do("rest Ada --wait", "roll-magic Ada 3 --rolls 1+1+1")
    assert table["Ada"].health.magic_gone == 0


@pytest.mark.parametrize(("rolled", "bad"), [(7, True), (8, False)])
def test_a_bad_day_is_the_lowest_quarter(rolled, bad):
    # 3d6 shows 7 or less 35 times in 216, and 8 or less 56 times: just over a quarter.
    table = seated(f"rest Ada --wait --rolls {rolled}", "wait 23h")
    assert ("bad day" in marks(table)) == bad
    table.do("wait 1h")
    assert marks(table) == []


def test_a_reroll_or_a_better_night_ends_a_bad_day():
    assert "bad day" not in marks(seated(TEA, "rest Ada --wait --rolls 1+2+2,6 --reroll 1"))
    assert marks(seated("rest Ada --wait --rolls 3", "rest Ada --wait --rolls 12")) == []


def test_the_die_is_a_setting():
    table = seated("setting rested.die 8", "downtime 1w")
    assert (pool(table), hp(table)) == ("3d8", 24)


def test_a_preview_gives_the_odds_and_assumes_the_advice_once():
    seen = Table("rested", "add Ada --hd 1 --hp 1 --side party", TEA).preview("rest Ada --wait")
    assert (seen.method, len(seen.assumes)) == ("exact", 1)
    assert seen.fates[0].gauges["HP"] == pytest.approx(4.25)
