"""OLOG's surgery, prosthetics and mutations."""

import pytest
from rules.orcs import band, refused, state, stock

from hitdice.rules.core import HOUR


def theatre(*lines):
    return band("injure Ug arm", "give Doc ether 2", *lines, medic=1)


def operate(table, rolls, how=""):
    """One unit of supplies and one hour, and then the Check, the Save and the strain."""
    table.do(f"surgery Ug {how} --rolls 1,1,{rolls} --wait")
    body = table["Ug"].health
    return not body.long_term, body.strain, body.permanent_strain


def amputee(limb, *lines):
    return band(f"injure Ug {limb}", "surgery Ug --hire --amputate --wait", *lines)


def movement(table):
    return table["Ug"].system.movement(table["Ug"])


def test_surgery_costs_hours_supplies_and_ether_and_holds_both():
    table = theatre("surgery Ug --rolls 5,3")
    assert (stock(table, "supplies"), stock(table, "ether"), stock(table, "gp")) == (11, 2, 200)
    refused(table, "attack Doc Wolf", "operating")
    refused(table, "attack Ug Wolf", "in surgery")
    refused(table, "lunch Ug", "in surgery")
    table.do("wait --rolls 10,10,2")
    assert table.world.clock == 11 * HOUR
    assert not table["Ug"].health.long_term
    assert not table["Ug"].unable


@pytest.mark.parametrize(
    ("rolls", "after"),
    [
        ("10,10,5", (True, 5, 0)),
        ("9,10,5", (False, 5, 0)),
        ("10,9,5", (True, 5, 1)),
        ("9,9,8", (False, 8, 1)),
    ],
)
def test_the_check_cures_and_the_save_keeps_the_strain_from_lasting(rolls, after):
    assert operate(theatre(), rolls) == after


@pytest.mark.parametrize(("save", "permanent"), [(12, 1), (13, 0)])
def test_strain_comes_off_the_save_and_not_the_check(save, permanent):
    assert operate(theatre("set Ug strain 3"), f"10,{save},2") == (True, 5, permanent)


def test_each_failure_is_four_off_both_rolls_on_that_injury_alone():
    table = theatre("injure Ug leg", "give Doc ether")
    for part, need, check in (("arm", 10, 9), ("arm", 14, 13), ("leg", 10, 10), ("arm", 18, 18)):
        story = table.do("set Ug strain 0", f"surgery Ug {part} --rolls 1,1,{check},20,2 --wait")
        assert story.count(f"({need} or more)") == 2
    assert not table["Ug"].health.long_term


def test_the_untrained_give_disadvantage_on_both_rolls():
    table = theatre("give Bo ether", 'give Bo "surgical tools"')
    assert operate(table, "20+9,9+20,4", "--by Bo") == (False, 4, 1)


def test_without_anaesthetic_the_save_has_disadvantage_and_the_strain_is_more():
    table = theatre("take Doc ether 3")
    refused(table, "surgery Ug", "alcohol is not anaesthetic")
    assert operate(table, "10,20+9,4,3", "--no-anaesthetic") == (True, 7, 1)


def test_two_disadvantages_are_one_and_an_advantage_cancels_them():
    table = theatre('give Bo "surgical tools"')
    how = "--by Bo --no-anaesthetic"
    assert operate(table, "10+10,10+10,2,1", how) == (True, 3, 0)
    table.do("injure Ug arm", "set Ug strain 0")
    assert operate(table, "10,10,2,1", f"{how} --advantage --save-with advantage") == (True, 3, 0)


@pytest.mark.parametrize(
    ("lines", "line", "reason"),
    [
        ((), "surgery Bo", "no long-term injury"),
        ((), "surgery Ug --unclean", "clean and quiet"),
        (("fight Wolf",), "surgery Ug", "clean and quiet"),
        ((), "surgery Ug --by Bo", "calls for tools"),
        ((), "surgery Ug --by Ug", "themselves"),
        ((), "surgery Ug --by Doc --hire", "not both"),
        (("rest Doc",), "surgery Ug", "No trained surgeon"),
        (("rest Ug",), "surgery Ug", "Ug is resting"),
        (("surgery Ug",), "surgery Ug --hire", "already"),
        (("injure Ug head",), "surgery Ug", "arm or head"),
        (("injure Ug head",), "surgery Ug head --amputate", "arm or a leg"),
        (("mutate Ug horns",), "surgery Ug horns", "takes magic"),
        (("take party supplies 10", "take Doc supplies 6"), "surgery Ug", "supplies"),
    ],
)
def test_what_stands_in_the_way_of_surgery(lines, line, reason):
    refused(theatre(*lines), line, reason)


@pytest.mark.parametrize(
    ("shortage", "line"),
    [
        (("take party supplies 10", "take Doc supplies 1"), "surgery Ug --rolls 6"),
        (("take party gp 171",), "surgery Ug --hire --rolls 1,30"),
    ],
)
def test_when_supplies_or_coin_fall_short_nothing_starts_or_is_spent(shortage, line):
    table = theatre(*shortage)
    before = table.world
    table.do(line)
    assert (table.verdict, table.world) == ("not started", before)


def test_a_hired_surgeon_is_paid_and_brings_all_but_the_supplies():
    table = band("injure Ug head", "surgery Ug --hire --rolls 4,25,1,10,10,2 --wait")
    assert (stock(table, "gp"), stock(table, "supplies")) == (175, 6)
    assert not table["Ug"].health.long_term


def test_a_hired_surgeon_draws_on_an_allys_satchel():
    table = theatre("take party supplies 10", "surgery Ug --hire --rolls 4,5,1")
    assert stock(table, "supplies") == 2


def test_amputation_is_half_the_fee_and_needs_no_check():
    table = band("injure Ug leg", "surgery Ug --hire --amputate --rolls 1,25,1,9,6 --wait")
    assert (stock(table, "gp"), stock(table, "sp")) == (187, 5)
    assert (state(table), table["Ug"].health.permanent_strain) == ((8, 6), 1)
    assert (table["Ug"].health.long_term, movement(table)) == ((), "crawl")


def test_an_operation_broken_off_cures_nothing_and_frees_the_patient():
    table = theatre("surgery Ug --rolls 1,3", "damage Doc 9 --rolls 1")
    assert not table["Ug"].unable
    table.do("wait 4h")
    assert (len(table["Ug"].health.long_term), state(table)) == (1, (8, 0))


def test_a_basic_leg_slows_and_an_advanced_one_does_not():
    table = amputee("leg")
    purse = stock(table, "gp")
    refused(table, "prosthetic Ug arm", "no missing arm")
    table.do("prosthetic Ug leg")
    assert (movement(table), stock(table, "gp")) == ("10", purse - 1)
    refused(table, "prosthetic Ug leg --advanced --price 99", "100 gp or more")
    table.do("prosthetic Ug leg --advanced")
    assert (movement(table), stock(table, "gp")) == ("12", purse - 101)


@pytest.mark.parametrize(
    ("lines", "need"),
    [
        (("prosthetic Ug arm",), 14),
        (("prosthetic Ug arm --holds torch",), 12),
        (("prosthetic Ug arm", "harness Ug shield"), 12),
        (("prosthetic Ug arm --advanced",), 12),
    ],
)
def test_a_weapon_in_a_harness_attacks_at_two_less(lines, need):
    table = amputee("arm", *lines, f"attack Ug Wolf --rolls {need - 1}")
    table.do(f"attack Ug Wolf --rolls {need},5", "check Ug --rolls 10")
    assert (state(table, "Wolf"), table.verdict) == ((95, 0), "pass")


def test_a_mutation_takes_magic_to_remove():
    table = band("mutate Ug tail --save --rolls 10", "mutate Ug horns --save --rolls 9")
    assert table["Ug"].health.mutations == ("horns",)
    refused(table, "unmutate Ug horns", "without --magic")
    table.do("unmutate Ug horns --magic")
    assert not table["Ug"].health.mutations
