"""OLOG's virtues: real rerolls, their passives, and what refreshes them."""

import pytest
from gm import Table
from rules.orcs import band, refused, state, stock

from hitdice.rules.fight.state import Fight

ALL = ("virtue Ug Acumen", "virtue Ug Resourcefulness", "virtue Ug Tenacity")
SPENT = (*ALL, "set Ug spent-virtues Acumen,Tenacity")


def spent(table, name="Ug"):
    return table[name].health.spent_virtues


@pytest.mark.parametrize(
    ("face", "virtue", "hp"), [(1, "Acumen", 7), (2, "Resourcefulness", 7), (3, "Tenacity", 9)]
)
def test_a_new_medic_rolls_for_a_virtue(face, virtue, hp):
    body = Table("olog", f"add Doc --class medic --rolls {face},3")["Doc"].health
    assert (body.virtues, body.hp, body.base_hp) == ((virtue,), hp, hp)


def test_passives_stay_while_a_virtue_is_spent():
    table = band(*SPENT, "fight Wolf --rolls 5,6,1")
    assert table.world.first(Fight).order[0].initiative == 7
    assert table["Ug"].health.base_hp == 10


def test_the_new_roll_stands_and_the_virtue_is_spent():
    table = band(*ALL, "diagnose Ug --virtue Acumen --rolls 9,2")
    assert (table.verdict, spent(table)) == ("fail", ("Acumen",))
    assert "invoke" not in table.do("diagnose Ug --rolls 9")


def test_a_player_is_asked_and_may_keep_the_roll():
    table = band(*ALL)
    refused(table, "diagnose Ug --rolls 9", "invoke a virtue")
    table.do("diagnose Ug --virtue keep --rolls 9")
    assert (table.verdict, spent(table)) == ("fail", ())


@pytest.mark.parametrize("line", ["check Ug", "save Ug fear", "attack Ug Wolf"])
def test_a_virtue_rerolls_only_what_it_names(line):
    assert "invoke" not in band(*ALL).do(f"{line} --rolls 5")


def test_acumen_rerolls_the_surgeons_check():
    table = band("virtue Doc Acumen", "injure Ug arm", medic=1)
    table.do("surgery Ug --virtue Acumen --rolls 1,1,4,10,10,2 --wait")
    assert (table["Ug"].health.long_term, spent(table, "Doc")) == ((), ("Acumen",))


def test_tenacity_rerolls_an_attack_in_the_round_that_protects_an_ally():
    table = band(*ALL, "protect Ug Bo", "wait 1round", "attack Ug Wolf --rolls 5")
    table.do("protect Ug Bo", "attack Ug Wolf --virtue Tenacity --rolls 5,12,6")
    assert (state(table, "Wolf"), spent(table)) == ((94, 0), ("Tenacity",))
    refused(table, "protect Ug Wolf", "not an ally")


def test_resourcefulness_is_the_healers_and_its_new_face_decides_the_supplies():
    table = band(*ALL, "damage Bo 6")
    table.do("first-aid Bo --by Ug --virtue Resourcefulness --rolls 1,3 --wait")
    assert (state(table, "Bo"), stock(table, "supplies")) == ((5, 1), 9)
    assert spent(table) == ("Resourcefulness",)
    assert "invoke" not in band(*ALL, "damage Ug 6").do("first-aid Ug --by Bo --rolls 1 --wait")


def test_resourcefulness_rerolls_one_die_of_several():
    table = band(*ALL, "damage Ug 10")
    table.do("administer Ug 2d4+1 --virtue Resourcefulness --rolls 3+1,4")
    assert state(table) == (8, 1)


@pytest.mark.parametrize(
    ("how", "verdict"),
    [("--advantage --rolls 3+8,10", "pass"), ("--disadvantage --rolls 3+12,10", "pass")],
)
def test_of_two_dice_the_lower_is_rerolled(how, verdict):
    table = band(*ALL, f"diagnose Ug --virtue Acumen {how}")
    assert table.verdict == verdict


def test_a_roll_takes_one_virtue_and_a_gm_can_add_others():
    table = band("setting olog.virtues.Grit.rerolls check", *ALL, "virtue Ug Grit")
    table.do("diagnose Ug --virtue Grit --rolls 2,3")
    assert (table.verdict, spent(table)) == ("fail", ("Grit",))


@pytest.mark.parametrize("line", ["check Ug", "save Ug fear", "attack Ug Wolf"])
def test_a_natural_one_refreshes_a_virtue_of_the_players_choice(line):
    table = band(*SPENT, f"{line} --rolls 2", f"{line} --refresh Tenacity --rolls 1")
    assert spent(table) == ("Acumen",)


def test_only_a_one_that_is_left_standing_refreshes():
    table = band(*ALL, "set Ug spent-virtues Tenacity", "check Ug --advantage --rolls 1+2")
    table.do("diagnose Ug --virtue Acumen --rolls 1,5")
    assert spent(table) == ("Acumen", "Tenacity")
    table = band(*ALL, "diagnose Ug --virtue Acumen --rolls 5,1")
    assert spent(table) == ()


def test_lunch_refreshes_one_and_a_night_all():
    assert spent(band(*SPENT, "lunch Ug --refresh Acumen --wait")) == ("Tenacity",)
    assert spent(band(*SPENT, "rest Ug --wait")) == ()


def test_a_medic_may_aspire_and_that_alone_gives_nothing():
    table = band("aspire Doc Tenacity", medic=1)
    assert (table["Doc"].health.aspirations, table["Doc"].health.base_hp) == (("Tenacity",), 8)
    refused(table, "aspire Ug Tenacity", "Only a Medic")
    table.do("virtue Doc Tenacity")
    assert (table["Doc"].health.aspirations, table["Doc"].health.base_hp) == ((), 10)
    refused(table, "virtue Doc Tenacity", "already has")
