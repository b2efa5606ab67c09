"""The Medic's templates and kit, and five of the six abilities."""

import pytest
from gm import Table
from rules.orcs import band, refused, state, stock

from hitdice.rulebooks.olog.inventory import slots_used

TENDED = ("wait 830min", "bedside-manner Ug --wait")


def test_templates_come_in_order_one_a_level():
    table = Table("olog", "add Doc --class medic")
    seen = [table["Doc"].health.medic]
    for _ in range(4):
        table.do("level-up Doc")
        seen.append(table["Doc"].health.medic)
    assert seen == ["A", "B", "C", "D", "D"]


def test_a_later_convert_gets_a_template_a_level_and_no_kit_or_virtue():
    table = band("level-up Ug", "template Ug")
    refused(table, "template Ug", "one a level")
    table.do("level-up Ug", "template Ug")
    assert (table["Ug"].health.medic, table["Ug"].health.virtues) == ("B", ())
    assert not table["Ug"].pack.items


def test_the_starting_kit():
    doc = band(medic=1)["Doc"]
    singles = [
        "dagger",
        "crossbow",
        "satchel",
        "surgical tools",
        "ether",
        "medical alcohol",
        "vodka",
    ]
    kit = dict.fromkeys(singles, 1) | {"bolts": 10, "supplies": 6}
    assert {each.name: each.count for each in doc.pack.items} == kit
    assert slots_used(doc) == slots_used(doc.but(pack=doc.pack.add("supplies", -6)))


@pytest.mark.parametrize("patient", ["Ug", "Doc"])
@pytest.mark.parametrize(("face", "used"), [(1, 0), (3, 0), (4, 1)])
def test_patch_up(patient, face, used):
    table = band(f"damage {patient} 6", f"first-aid {patient} --rolls {face} --wait", medic=1)
    assert state(table, patient) == (2 + face, 1)
    assert table["Doc"].pack.count("supplies") == 6 - used


@pytest.mark.parametrize(
    ("weapon", "dice"),
    [
        ("dagger", "1d3"),
        ("crossbow", "1d3+1"),
        ("spear", "1d4"),
        ("battleaxe", "1d6"),
        ("halberd", "1d8"),
        ('"maul 2d12"', "2d10"),
    ],
)
def test_a_surgeons_weapon_dice_step_down(weapon, dice):
    story = band(medic=1).do(f"attack Doc Wolf --weapon {weapon} --rolls 18,?")
    assert f"rolls {dice} for damage" in story


def test_a_surgeons_nineteen_is_critical_if_it_hits():
    table = band(medic=1)
    assert "rolls 2d3 for damage" in table.do("attack Doc Wolf --rolls 19,6")
    table.do("attack Doc Wolf --modifier -8 --rolls 19")
    assert state(table, "Wolf") == (94, 0)


def test_gentle_hands_repeats_without_strain_until_another_face():
    table = band("damage Ug 7", "first-aid Ug --again yes --rolls 1,1,1,4 --wait", medic=2)
    assert (state(table), stock(table, "supplies")) == ((8, 1), 15)


def test_gentle_hands_still_loses_existing_strain_on_each_roll():
    table = band("damage Ug 2", "set Ug strain 2", "habit Doc again yes", medic=2)
    table.do("first-aid Ug --rolls 1,1,3 --wait")
    assert state(table) == (5, 3)


def test_gentle_hands_may_stop_and_that_was_the_one_treatment():
    table = band("damage Ug 7", "first-aid Ug --again no --rolls 1 --wait", medic=2)
    assert state(table) == (2, 0)
    refused(table, "first-aid Ug", "given once")


@pytest.mark.parametrize(
    ("medic", "how", "dice"),
    [
        (3, "--advantage --rolls 2+12", "1d3!"),
        (3, "--advantage --rolls 2+19", "2d3!"),
        (3, "--rolls 12", "1d3"),
        (3, "--advantage --disadvantage --rolls 12", "1d3"),
        (2, "--advantage --rolls 2+12", "1d3"),
    ],
)
def test_an_anatomists_dice_explode_with_advantage(medic, how, dice):
    assert f"rolls {dice} for damage" in band(medic=medic).do(f"attack Doc Wolf {how},?")


def test_exploding_damage_has_no_limit():
    table = band("attack Doc Wolf --advantage --rolls 2+12,31", medic=3)
    assert state(table, "Wolf") == (69, 0)


def test_bedside_manner_heals_one_more_and_waives_the_next_days_first_strain():
    table = band("damage Ug 7", *TENDED, "rest Ug --rolls 2 --wait", medic=3)
    assert state(table) == (4, 0)
    table.do("heal Ug 1")
    assert state(table) == (5, 0)
    table.do("heal Ug 1")
    assert state(table) == (6, 1)


@pytest.mark.parametrize("bedtime", [-2, 0, 2])
@pytest.mark.parametrize(("late", "strain"), [(-1, 1), (0, 2)])
def test_the_waiver_is_one_point_and_lasts_until_the_next_day_ends(bedtime, late, strain):
    table = band(f"wait {830 + 60 * bedtime}min", "bedside-manner Ug --wait", medic=3)
    table.do("rest Ug --wait", f"wait {(24 - bedtime) * 60 + late}min", "heal Ug 1")
    assert state(table) == (8, strain)


def test_bedside_manner_does_nothing_for_lunch_or_without_a_rest():
    table = band("damage Ug 7", *TENDED, "lunch Ug --rolls 2 --wait", "wait 1d", medic=3)
    table.do("rest Ug --rolls 2 --wait", "heal Ug 1")
    assert state(table) == (6, 1)


def test_a_seventh_patient_waits_for_the_next_night():
    table = band("add Kid --class cub --count 7", medic=3)
    table.do(*(f"bedside-manner Kid{n} --wait" for n in range(1, 7)))
    refused(table, "bedside-manner Kid7", "6 patients")
    table.do("wait 1d", "bedside-manner Kid7 --wait")
    assert table["Doc"].health.patients == 1


@pytest.mark.parametrize(
    ("medic", "lines", "line", "reason"),
    [
        (2, (), "bedside-manner Ug --by Doc", "template C"),
        (2, (), "bedside-manner Ug", "No other Medic"),
        (3, (), "bedside-manner Doc --by Doc", "themselves"),
        (3, TENDED, "bedside-manner Ug", "had Bedside Manner"),
        (3, ("rest Ug",), "bedside-manner Ug", "asleep"),
        (3, ("rest Ug --wait",), "bedside-manner Ug", "once a day"),
    ],
)
def test_what_stands_in_the_way_of_bedside_manner(medic, lines, line, reason):
    refused(band(*lines, medic=medic), line, reason)
