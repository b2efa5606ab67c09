"""OLOG's healing: strain, lunch and rest, first aid and cocktails."""

import pytest
from rules.orcs import band, refused, state, stock

from hitdice.campaign.creature_cards import card

FIGHT = "fight Wolf --rolls 9,8,1"


@pytest.mark.parametrize(
    ("hp", "strain", "amount", "after"),
    [
        (6, 0, 1, (7, 1)),
        (6, 0, 2, (8, 1)),  # Exactly to base is no excess.
        (6, 0, 3, (8, 2)),
        (6, 1, 3, (8, 2)),  # The excess is judged after strain comes off.
        (6, 1, 4, (8, 3)),
        (6, 2, 2, (6, 3)),
        (6, 5, 2, (3, 6)),
        (3, 4, 1, (0, 5)),
        (8, 0, 1, (8, 2)),
    ],
)
def test_strain_comes_off_healing_and_then_grows(hp, strain, amount, after):
    table = band(f"set Ug hp {hp}", f"set Ug strain {strain}", f"heal Ug {amount}")
    assert state(table) == after
    assert not table["Ug"].health.injuries


@pytest.mark.parametrize("face", range(1, 7))
def test_with_two_strain_a_potion_heals_its_bare_die(face):
    table = band("set Ug hp 1", "set Ug strain 2", f"administer Ug 1d6+2 --rolls {face + 2}")
    assert state(table) == (1 + face, 3)


def test_healing_that_drains_below_zero_rolls_for_dismemberment():
    table = band("set Ug hp 1", "set Ug strain 4", "heal Ug 1 --rolls 9,2")
    assert state(table) == (-2, 5)
    assert [each.part for each in table["Ug"].health.long_term] == ["leg"]


def test_permanent_strain_counts_and_never_clears():
    table = band("set Ug hp 1", "set Ug permanent-strain 2", "heal Ug 3")
    assert state(table) == (2, 3)
    table.do("downtime 1w")
    assert state(table) == (8, 2)


def test_there_is_no_healing_magic():
    refused(band("damage Ug 2"), "cure Ug light", "no Cure Wounds")


def test_lunch_takes_an_hour_and_a_ration_and_ignores_strain():
    table = band("damage Ug 6", "set Ug strain 3", "lunch Ug", "wait 59min")
    assert (state(table), stock(table, "rations")) == ((2, 3), 19)
    table.do("wait 1min --rolls 4")
    assert state(table) == (6, 3)


def test_a_nights_rest_takes_eight_hours_and_a_ration_and_clears_one_strain():
    table = band("damage Ug 1", "set Ug strain 3", "rest Ug", "wait 479min")
    assert (state(table), stock(table, "rations")) == ((7, 3), 19)
    table.do("wait 1min --rolls 4")
    assert state(table) == (8, 2)


@pytest.mark.parametrize(("rest", "until_dawn"), [("lunch", 21 * 60), ("rest", 14 * 60)])
def test_each_rest_comes_once_a_day_and_the_day_turns_at_six(rest, until_dawn):
    table = band(f"{rest} Ug --wait", f"wait {until_dawn - 1}min")
    refused(table, f"{rest} Ug", "once a day")
    table.do("wait 1min", f"{rest} Ug")
    assert stock(table, "rations") == 18


def test_a_rest_belongs_to_the_day_on_which_it_starts():
    table = band("wait 15h", "rest Ug --wait", "rest Ug --wait")
    refused(table, "rest Ug", "once a day")


def test_a_rest_needs_a_ration_and_the_gm_can_overrule_its_limits():
    table = band("take party rations 19", "damage Ug 7")
    refused(table, "lunch party", "rations")
    table.do("lunch Ug --rolls 2 --wait")
    table.do("lunch Ug --rolls 3 --wait --overrule")
    assert (state(table), stock(table, "rations")) == ((6, 0), 0)


def test_a_broken_rest_heals_nothing_and_can_be_tried_again():
    table = band("damage Ug 6", "rest Ug", "wait 7h", "stop Ug", "wait 2h")
    assert state(table) == (2, 0)
    table.do("rest Ug --rolls 2 --wait")
    assert (state(table), stock(table, "rations")) == ((4, 0), 18)


def test_a_day_of_downtime_is_a_lunch_and_a_night():
    table = band("damage Ug 7", "set Ug strain 3", "downtime 1d --rolls 2,3")
    assert state(table) == (6, 2)


@pytest.mark.parametrize(("by", "penalty"), [("Bo", 0), ("Ug", 1)])
@pytest.mark.parametrize(("face", "used"), [(1, 0), (2, 0), (3, 1), (4, 1)])
def test_first_aid_uses_supplies_on_a_natural_three_or_four(by, penalty, face, used):
    table = band("damage Ug 6", f"first-aid Ug --by {by}", "wait 599s")
    assert state(table) == (2, 0)
    table.do(f"wait 1s --rolls {face}")
    assert (state(table), stock(table, "supplies")) == ((2 + face - penalty, 1), 10 - used)


def test_first_aid_can_begin_in_the_sixtieth_minute_and_not_the_sixty_first():
    table = band("damage Ug,Bo 4", "wait 60min", "first-aid Ug --by Ug", "wait 1s")
    refused(table, "first-aid Bo --by Bo", "within 1 hour")
    table.do("wait --rolls 3")
    assert state(table) == (6, 1)


def test_first_aid_is_given_once_for_each_hurt():
    table = band("damage Ug 6", "first-aid Ug --rolls 2 --wait")
    refused(table, "first-aid Ug", "given once")
    table.do("damage Ug 1", "first-aid Ug --rolls 2 --wait")
    assert state(table) == (4, 2)


def test_the_hour_runs_from_the_end_of_a_battle_in_which_they_were_hurt():
    table = band("set Bo hp 3", FIGHT, "damage Ug 4")
    refused(table, "first-aid Ug", "after the battle")
    table.do("wait 30min", "end-fight")
    refused(table, "first-aid Bo", "had it or missed it")
    table.do("wait 60min", "first-aid Ug --rolls 2 --wait")
    assert state(table) == (6, 1)


def test_first_aid_needs_a_hurt_patient_an_able_healer_and_supplies_for_each():
    table = band("take party supplies 9")
    refused(table, "first-aid Ug", "not hurt")
    table.do("damage Ug,Bo 4", "first-aid Ug --by Ug")
    refused(table, "first-aid Bo --by Bo", "supplies")
    refused(band("damage Ug 9 --rolls 1"), "first-aid Ug --by Ug", "Ug is down")


def test_the_days_first_cocktail_needs_no_save():
    table = band("give Ug cocktails 1", "damage Ug 7", "cocktail Ug --rolls 0")
    assert (state(table), stock(table, "cocktails")) == ((1, 1), 0)
    refused(table, "cocktail Ug", "cocktails")
    table.do("give Ug cocktails 1", "wait 22h", "cocktail Ug --rolls 7")
    assert state(table) == (7, 2)


@pytest.mark.parametrize(("save", "penalty"), [(9, -2), (10, 0)])
def test_a_second_cocktail_risks_an_hour_of_nausea_on_every_d20(save, penalty):
    table = band("give Ug cocktails 2", "damage Ug 7", "cocktail Ug --rolls 2")
    table.do(f"cocktail Ug --rolls 3,{save}", "wait 3599s")
    for line, need in (("check Ug", 10), ("save Ug fear", 10), ("attack Ug Wolf", 12)):
        table.do(f"{line} --rolls {need - penalty - 1}")
        assert table.verdict in ("fail", "miss")
        table.do(f"{line} --rolls {need - penalty}" + ",1" * ("attack" in line))
        assert table.verdict in ("pass", "hit")
    table.do("wait 1s", "check Ug --rolls 10")
    assert table.verdict == "pass"


def test_an_ally_can_pour_a_cocktail_into_someone_who_is_down():
    table = band("give Bo cocktails 1", "damage Ug 10 --rolls 1", "cocktail Ug --rolls 2")
    assert table["Ug"].standing
    assert (state(table), stock(table, "cocktails")) == ((0, 1), 0)


def test_shopping_spends_coin_and_slots():
    table = band("take party gp 198", "shop Ug supplies 6", "shop Ug cocktails 3")
    assert (stock(table, "gp"), stock(table, "sp")) == (0, 8)
    refused(table, "shop Ug cocktails 5", "costs 1 gp")
    table.do("give party gp 5", "shop Ug supplies 21")
    refused(table, "shop Ug supplies", "no room")
    table.do("virtue Ug Resourcefulness", "shop Ug supplies")
    refused(table, "shop Ug supplies", "no room")


def test_a_satchel_holds_six_supplies_in_one_slot():
    table = band("give Ug satchel", "give Ug rocks 9", "shop Ug supplies 6")
    refused(table, "shop Ug supplies", "no room")


def test_more_than_the_slots_hold_is_shown():
    table = band("give Ug rocks 10")
    assert not card(table["Ug"]).marks
    table.do("give Ug rocks 1")
    assert [each.text for each in card(table["Ug"]).marks] == ["overloaded"]
