"""Cleave, crits and splintered shields at the table, alone and together."""

import pytest
from gm import Table
from trials import SYSTEMS

from hitdice.campaign import Question

TENS = "--scores 10,10,10,10,10,10"
everywhere = pytest.mark.parametrize("health", SYSTEMS)


def melee(health, rules, *lines, kind="fighter", weapon="axe 1d4+20"):
    """Ann is up. Under every system a 13 hits, and her usual axe then fells an orc."""
    return Table(
        health,
        *([f"setting house_rules {rules}"] if rules else []),
        f'add Ann --class {kind} {TENS} --hp 20 --shield --attacks "{weapon}"',
        'add Orc --count 3 --hd 1 --hp 12 --attacks "club 1d4"',
        "habit Ann,Orc spend 0",
        *lines,
        "fight --rolls 10,3,2,1",
    )


def felled(table):
    return sum(not table[f"Orc {n}"].standing for n in (1, 2, 3))


def lost(table, name, line):
    """The vigour that a line costs someone."""
    before = table[name].system.vigour(table[name])[0]
    table.do(line)
    return before - table[name].system.vigour(table[name])[0]


@everywhere
def test_cleave_and_splinter_are_off_by_default(health):
    table = melee(health, "", "habit Ann splinter yes")
    assert table.do("hit Orc1 --rolls 13,21").count("for an attack") == 1
    assert lost(table, "Ann", "hit Ann --by Orc2 --rolls 13,1") == 1


@everywhere
@pytest.mark.parametrize("line", ["hit Orc1", "auto"])
def test_cleave_goes_on_until_a_blow_fails_to_fell(health, line):
    table = melee(health, "cleave", "setting fight.party_targets first")
    story = table.do(f"{line} --rolls 13,21,13,21,2")
    assert (story.count("for an attack"), felled(table)) == (3, 2)


def test_a_cleave_reaches_whoever_steps_up():
    table = melee("classic", "cleave")
    table.do("end-fight", "fight --width 1 --rolls 10,3,2,1", "hit Orc1 --rolls 13,21,13,21,2")
    assert [table[f"Orc {n}"].alive for n in (1, 2, 3)] == [False, False, True]


def test_a_hit_that_does_not_fell_gives_no_cleave():
    table = melee("classic", "cleave", weapon="axe 1d4")
    assert table.do("hit Orc1 --rolls 13,4").count("for an attack") == 1


@pytest.mark.parametrize(
    ("kind", "cleaves"),
    [
        *((each, True) for each in ("fighter", "dwarf", "elf", "halfling")),
        *((each, False) for each in ("cleric", "thief", "magic-user")),
    ],
)
def test_the_fighting_classes_cleave_by_the_house_rule_and_anyone_by_the_power(kind, cleaves):
    by_rule = melee("classic", "cleave", kind=kind).do("hit Orc1 --rolls 13,21")
    by_power = melee("classic", "", "set Ann powers cleave", kind=kind).do("hit Orc1 --rolls 13,21")
    assert (by_rule.count("for an attack") > 1) == cleaves
    assert by_power.count("for an attack") > 1


def test_the_rule_and_the_power_together_give_one_attack_for_each_foe_felled():
    table = melee("classic", "cleave", "set Ann powers cleave")
    assert table.do("hit Orc1 --rolls 13,21,2").count("for an attack") == 2


def test_a_missile_does_not_cleave():
    table = melee("classic", "cleave", weapon="bow 1d4+20")
    assert (table.do("hit Orc1 --rolls 13,21").count("for an attack"), felled(table)) == (1, 1)


@pytest.mark.parametrize("health", ["classic", "wounds", "rested"])
@pytest.mark.parametrize(
    ("rules", "rolls", "damage"), [("crits", "20,1+1", 2), ("crits", "19,1", 1), ("", "20,1", 1)]
)
def test_a_natural_20_rolls_its_dice_twice(health, rules, rolls, damage):
    table = melee(health, rules, weapon="axe 1d4")
    assert lost(table, "Orc 1", f"hit Orc1 --rolls {rolls}") == damage


def test_a_crit_does_not_double_a_bonus():
    table = melee("classic", "crits", "set Ann str 13", weapon="axe 1d4+2")
    assert lost(table, "Orc 1", "hit Orc1 --rolls 20,3+4") == 3 + 4 + 2 + 1


@pytest.mark.parametrize(
    ("health", "rolls", "damage"), [("olog", "20,1+2", 3), ("ostravia", "20,1", 1 + 3)]
)
def test_crits_add_nothing_where_the_system_has_its_own(health, rolls, damage):
    table = melee(health, "crits", weapon="axe 1d4")
    assert lost(table, "Orc 1", f"hit Orc1 --rolls {rolls}") == damage


@everywhere
@pytest.mark.parametrize(("answer", "damage"), [("yes", 0), ("no", 2)])
def test_a_splintered_shield_takes_the_blow(health, answer, damage):
    table = melee(health, "splinter")
    assert lost(table, "Ann", f"hit Ann --by Orc1 --rolls 13,2 --splinter {answer}") == damage
    assert table["Ann"].sheet.shield == (answer == "no")


def test_a_splintered_shield_is_gone_for_good():
    table = melee("classic", "splinter", "habit Ann splinter yes")
    assert table["Ann"].ac == 11
    table.do("hit Ann --by Orc1 --rolls 13,2", "end-fight", "rest party --wait")
    assert table["Ann"].ac == 10
    assert lost(table, "Ann", "attack Orc1 Ann --rolls 10,2") == 2


def test_the_damage_is_known_before_the_shield_is_given_up():
    table = melee("classic", "splinter")
    with pytest.raises(Question, match="3 damage"):
        table.do("hit Ann --by Orc1 --rolls 13,3")


@everywhere
def test_all_three_together(health):
    table = melee(health, "cleave,crits,splinter", "set Orc2 shield yes", "habit Orc2 splinter yes")
    table.do("setting fight.party_targets first")
    # A critical hit fells the first. The second gives up a shield, and that ends the cleaving.
    story = table.do(f"hit Orc1 --rolls 20,{'21' if health == 'ostravia' else '1+1'},13,21")
    assert (story.count("for an attack"), felled(table)) == (2, 1)
    assert not table["Orc 2"].sheet.shield
