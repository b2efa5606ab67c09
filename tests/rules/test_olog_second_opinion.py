"""Second Opinion: a failed Save is taken out of all that has followed it."""

import pytest
from rules.orcs import band, refused, state, stock

from hitdice.rules.core import DAY, systems

POISONED = "save Ug poison --death --rolls 2"
PASSES = "second-opinion Ug --rolls 19"


def ward(*lines):
    return band(*lines, medic=4)


@pytest.mark.parametrize(("on_pass", "hp"), [("half", 5), ("none", 8)])
def test_damage_is_halved_or_negated_after_the_fact(on_pass, hp):
    table = ward(f"save Ug breath --damage 7 --on-pass {on_pass} --rolls 2", PASSES)
    assert (state(table), table["Ug"].health.permanent_strain) == ((hp, 2), 0)


def test_the_dead_revive_with_one_permanent_strain():
    table = ward("damage Ug 3", POISONED, "wait 30s", PASSES)
    assert table["Ug"].standing
    assert (state(table), table["Ug"].health.permanent_strain) == ((5, 2), 1)


def test_what_happened_in_between_stays():
    table = ward("give Ug cocktails 1", "save Ug breath --damage 6 --rolls 2", "damage Ug 2")
    table.do("cocktail Ug --rolls 1", "attack Ug Wolf --rolls 15,4", "condition Ug prone", PASSES)
    assert state(table) == (8 - 3 - 2 + 1, 1 + 2)
    assert [each.name for each in table["Ug"].conditions] == ["prone"]
    assert (state(table, "Wolf"), stock(table, "cocktails")) == ((96, 0), 0)


def test_healing_in_between_does_not_lift_hp_past_base():
    table = ward("save Ug breath --damage 6 --on-pass none --rolls 2", "heal Ug 5", PASSES)
    assert state(table) == (8, 3)


def test_healing_that_was_not_needed_does_not_cancel_a_later_wound():
    table = ward("save Ug breath --damage 6 --rolls 2", "heal Ug 6", "damage Ug 2", PASSES)
    table.do("wait 10s", "first-aid Ug")
    assert state(table) == (6, 3)


def test_nor_does_a_cure_under_wound_slots():
    table = ward("add Ann --health wounds", "save Ann breath --damage 2 --on-pass none --rolls 2")
    table.do("cure Ann moderate", "damage Ann 1", "second-opinion Ann --rolls 20")
    assert table["Ann"].summary.headline == "light"


@pytest.mark.parametrize(("potion", "hp"), [(7, 7), (11, 10)])
def test_under_rested_hit_dice_a_potion_in_between_still_only_sets_hp(potion, hp):
    table = ward("add Ann --class fighter --hp 8 --health rested")
    table.do("save Ann breath --damage 5 --on-pass none --rolls 2", f"heal Ann {potion}")
    table.do("damage Ann 1", "second-opinion Ann --rolls 20")
    assert table["Ann"].health.hp == hp


def test_first_aid_stops_when_the_wound_is_undone():
    table = ward("save Ug breath --damage 6 --on-pass none --rolls 2", "first-aid Ug --by Bo")
    table.do(PASSES, "wait 1h")
    assert (state(table), stock(table, "supplies")) == ((8, 2), 16)


def test_what_was_taken_from_the_body_is_not_given_back():
    table = ward("give Ug gp 9", POISONED, "take Ug gp 9", PASSES)
    assert table["Ug"].alive
    assert not table["Ug"].pack.items


@pytest.mark.parametrize(("waited", "permanent"), [("10s --rolls 2", 0), ("50s --rolls 2,2,2", 1)])
def test_the_dismemberment_and_any_death_from_it_are_undone(waited, permanent):
    table = ward("save Ug breath --damage 14 --rolls 2,10,1", f"wait {waited}", PASSES, "wait 1h")
    body = table["Ug"].health
    assert table["Ug"].standing
    assert (body.hp, body.injuries, body.long_term, body.fatal_wounds) == (1, (), (), 0)
    assert body.permanent_strain == permanent


def test_half_damage_that_still_fells_them_rolls_afresh():
    table = ward("save Ug breath --damage 20 --rolls 2,12,1", "second-opinion Ug --rolls 19,1")
    body = table["Ug"].health
    assert (body.hp, body.injuries, body.long_term, body.dying) == (-2, (3 * DAY,), (), None)


def test_a_later_blows_dismemberment_stays_and_still_kills():
    table = ward("save Ug breath --damage 9 --on-pass none --rolls 2,10,1")
    table.do("damage Ug 1 --rolls 7,2", PASSES)
    body = table["Ug"].health
    assert (body.hp, body.fatal_wounds, [each.part for each in body.long_term]) == (7, 1, ["leg"])
    table.do("wait 30s --rolls 2,2,2")
    assert not table["Ug"].alive


def test_older_fatal_wounds_run_on_after_a_revival():
    table = ward("damage Ug 9 --rolls 10,1", POISONED, "wait 10s", "second-opinion Ug --rolls 19,2")
    assert (table["Ug"].health.fatal_wounds, table["Ug"].health.dying) == (1, 20)


def test_an_older_countdown_is_not_wound_back():
    table = ward("damage Ug 9 --rolls 10,1", "save Ug breath --damage 1 --on-pass none --rolls 2,1")
    table.do("wait 20s --rolls 2,2", PASSES)
    body = table["Ug"].health
    assert (body.hp, body.dying, body.injuries) == (-1, 10, (11 * DAY - 20,))


def test_compulsions_end_and_do_not_count_against_the_second_save():
    table = ward("condition Ug prone", "save Ug charm --condition charmed --penalty 4 --rolls 2")
    table.do("second-opinion Ug --rolls 10")
    assert [each.name for each in table["Ug"].conditions] == ["prone"]


def test_a_mutation_ends_and_another_stays():
    table = ward("mutate Ug horns --save --rolls 2", "mutate Ug tail", PASSES)
    assert table["Ug"].health.mutations == ("tail",)


def test_nausea_ends_and_the_cocktail_is_still_drunk():
    table = ward("give Ug cocktails 2", "damage Ug 7", "cocktail Ug --rolls 2")
    table.do("cocktail Ug --rolls 3,2", "wait 20s", "second-opinion Ug --rolls 10")
    assert (state(table), table["Ug"].health.nausea) == ((5, 4), None)


def test_the_save_of_surgery_is_retaken_as_it_stood():
    table = ward("injure Ug arm", "set Ug strain 2", "surgery Ug --rolls 1,1,10,11,5 --wait")
    assert "(12 or more)" in table.do("second-opinion Ug --rolls 12")
    assert (state(table), table["Ug"].health.permanent_strain) == ((8, 9), 0)


def test_a_manoeuvre_turns_into_its_damage():
    table = ward("manoeuvre Wolf Ug trip --rolls 15,2", "second-opinion Ug --rolls 19,3")
    assert (state(table), table["Ug"].conditions) == ((5, 2), ())


def test_either_of_two_failures_can_be_chosen():
    table = ward("save Ug breath --damage 4 --rolls 2", "save Ug fear --condition afraid --rolls 2")
    table.do("second-opinion Ug --danger breath --rolls 19")
    assert (state(table), len(table["Ug"].conditions)) == ((6, 2), 1)


def test_a_minute_is_sixty_seconds():
    assert ward(POISONED, "wait 60s", PASSES)["Ug"].alive
    refused(ward(POISONED, "wait 61s"), PASSES, "within the last minute")


def test_a_second_failure_spends_the_ability_and_causes_no_strain():
    table = ward("save Ug breath --damage 4 --rolls 2", "second-opinion Ug --rolls 9", "wait 10s")
    assert state(table) == (4, 0)
    refused(table, PASSES, "spent until lunch")


@pytest.mark.parametrize("rest", ["lunch", "rest"])
def test_it_takes_the_round_and_returns_with_lunch_or_a_night(rest):
    table = ward(POISONED, PASSES)
    refused(table, "attack Doc Wolf", "Second Opinion")
    table.do("wait 1d", POISONED)
    refused(table, PASSES, "spent until lunch")
    table.do(f"{rest} Doc --wait", "save Bo poison --death --rolls 2")
    table.do("second-opinion Bo --rolls 19")
    assert table["Bo"].alive


@pytest.mark.parametrize(
    ("medic", "lines", "line", "reason"),
    [
        (3, (POISONED,), "second-opinion Ug --by Doc", "template D"),
        (4, ("save Ug fear --rolls 10",), "second-opinion Ug", "failed within"),
        (4, ("save Doc fear --rolls 2",), "second-opinion Doc --by Doc", "for an ally"),
        (4, ("save Wolf fear --rolls 2",), "second-opinion Wolf --by Doc", "not Doc's ally"),
        (4, (POISONED, "damage Doc 9 --rolls 1"), "second-opinion Ug --by Doc", "Doc is down"),
        (4, ("save Ug fear --rolls 2", POISONED), "second-opinion Ug --danger fear", "poison"),
    ],
)
def test_what_stands_in_the_way(medic, lines, line, reason):
    refused(band(*lines, medic=medic), line, reason)


def test_the_revived_take_their_turns_again():
    table = ward("fight Wolf --rolls 9,8,10,1", POISONED, PASSES, "next")
    table.do("hit Wolf --rolls 15,4")
    assert state(table, "Wolf") == (96, 0)


@pytest.mark.parametrize("system", sorted(set(systems()) - {"olog"}))
@pytest.mark.parametrize("stakes", ["--death", "--damage 50 --on-pass none", "--damage 1"])
def test_an_ally_under_any_health_system_is_as_if_they_had_passed(system, stakes):
    table = ward(f"add Ann --class fighter --hp 6 --health {system}", "habit Ann spend 0")
    table.do("damage Ann 1")
    before = table["Ann"]
    table.do(f"save Ann poison {stakes} --rolls 2", "second-opinion Ann --rolls 20")
    assert table["Ann"] == before
