"""Spells, slots, scrolls, magic dice and turning undead at the table, with real dice."""

import pytest
from gm import Table
from trials import SYSTEMS

from hitdice.errors import Refused
from hitdice.rules.fight.state import Fight

TENS = "--scores 10,10,10,10,10,10"
everywhere = pytest.mark.parametrize("health", SYSTEMS)


def caster(health, spells, *lines, kind="magic-user", level=1, foes="--count 3 --hd 2 --hp 30"):
    """A save passes on 20 and fails on 1 under every system."""
    return Table(
        health,
        f"add Zed --class {kind} --level {level} {TENS} --hp 12 --attacks dagger"
        + (f' --spells "{spells}"' if spells else ""),
        f'add Ann --class fighter {TENS} --hp 12 --attacks "sword 1d8"',
        f'add Orc {foes} --attacks "club 1d4"',
        "habit Zed,Ann,Orc spend 0",
        "give party rations 9",
        *lines,
    )


def having(table, condition):
    return [each.name for each in table.world.creatures if each.condition(condition)]


def lost(table, line):
    """The vigour that a line costs each creature, where it costs any."""
    before = {each.name: each.system.vigour(each)[0] for each in table.world.creatures}
    table.do(line)
    found = {e.name: before[e.name] - e.system.vigour(e)[0] for e in table.world.creatures}
    return {name: points for name, points in found.items() if points}


def refused(table, line, reason):
    with pytest.raises(Refused, match=reason):
        table.do(line)


@pytest.mark.parametrize(
    ("kind", "level", "slots"),
    [
        ("magic-user", 1, (1, 0)),
        ("magic-user", 3, (2, 1, 0)),
        ("magic-user", 7, (3, 2, 2, 1, 0)),
        ("magic-user", 14, (4, 4, 4, 4, 3, 3)),
        ("elf", 10, (3, 3, 3, 3, 2, 0)),
        ("cleric", 1, (0,)),
        ("cleric", 2, (1, 0)),
        ("cleric", 6, (2, 2, 1, 1, 0)),
        ("cleric", 14, (6, 5, 5, 5, 4, 0)),
        ("thief", 9, (0,)),
    ],
)
def test_slots_by_level(kind, level, slots):
    table = caster("classic", "", kind=kind, level=level)
    for grade, count in enumerate(slots, 1):
        if count:
            table.do(f'memorise Zed "{",".join([f"omen {grade}"] * count)}"')
        refused(table, f'memorise Zed "omen {grade}"', "slot")


@everywhere
def test_a_spell_is_forgotten_when_cast_and_comes_back_only_with_a_nights_rest(health):
    table = caster(health, "", "memorise Zed shield", "cast Zed shield")
    table.do("wait 1h" if health == "olog" else "rest Zed --short --wait")
    refused(table, "cast Zed shield", "night's rest")
    refused(table, "memorise Zed sleep", "night's rest")
    table.do("rest Zed --wait", "memorise Zed sleep", "cast Zed sleep Orc --rolls 2")
    assert having(table, "asleep") == ["Orc 1"]
    refused(table, "cast Zed shield", "not memorised")


def test_a_spell_memorised_twice_is_cast_twice():
    table = caster("classic", "web, web", "cast Zed web Orc1", "cast Zed web Orc2", level=4)
    refused(table, "cast Zed web Orc3", "night's rest")


@everywhere
def test_one_who_was_hurt_earlier_in_the_round_cannot_cast_in_it(health):
    table = caster(health, "shield", "fight --rolls 9,1,10,2,2", "hit Zed --rolls 12,1")
    refused(table, "cast Zed shield", "hurt this round")
    table.do("next --round", "hit Zed --rolls 2", "cast Zed shield")
    assert having(table, "shielded") == ["Zed"]
    assert table.world.first(Fight).up == "Orc 2"


def test_a_blow_that_is_wholly_turned_does_not_stop_a_spell():
    table = caster("wounds", "shield", "habit Zed spend 1", "fight --rolls 9,1,10,2,2")
    table.do("hit Zed --rolls 12,3,3", "cast Zed shield")
    assert having(table, "shielded") == ["Zed"]


@everywhere
def test_a_scroll_is_cast_once_and_without_a_slot(health):
    table = caster(health, "shield", "learn Zed shield", "give Zed gp 100")
    table.do("scribe Zed shield --wait", "cast Zed shield --scroll")
    assert having(table, "shielded") == ["Zed"]
    refused(table, "cast Zed shield --scroll", "no scroll")
    assert "casts shield" in table.do("wait 2turns", "cast Zed shield")


@everywhere
def test_magic_dice_that_show_4_to_6_are_gone_until_a_long_rest(health):
    table = caster(health, "", 'set Zed powers "magic dice 2"', "roll-magic Zed 2 --rolls 3+4")
    refused(table, "roll-magic Zed 2", "has 1 magic die")
    table.do("rest Zed --wait")
    assert "casts with 11" in table.do("roll-magic Zed 2 --rolls 5+6")


def test_any_other_spell_is_a_slot_spent_and_perhaps_a_timer():
    table = caster("classic", "", 'memorise Zed "levitate 2"', level=3)
    table.do("cast Zed levitate --for 2turns")
    refused(table, "cast Zed levitate", "night's rest")
    assert "levitate" not in table.do("wait 19min")
    assert "levitate" in table.do("wait 1min")


@everywhere
@pytest.mark.parametrize(("roll", "sleepers"), [(2, 2), (4, 2), (5, 3), (8, 3), (9, 4), (16, 4)])
def test_sleep_takes_the_weakest_first_up_to_4_hit_dice(health, roll, sleepers):
    # They count as 1, 1, 3 and 4 hit dice, and the orc is past the spell's reach.
    more = ("add Bear --hd 4", "add Bugbear --hd 3+1", "add Gnome --hd 1+1", "add Rat --hd 1/2")
    table = caster(health, "sleep", *more, foes="--hd 5")
    story = table.do(f"cast Zed sleep foes --rolls {roll}")
    assert set(having(table, "asleep")) == set(["Rat", "Gnome", "Bugbear", "Bear"][:sleepers])
    assert "save" not in story


def test_sleep_takes_just_one_creature_of_4_plus_1():
    table = caster("classic", "sleep", "cast Zed sleep", foes="--count 2 --hd 4+1")
    assert len(having(table, "asleep")) == 1


def test_the_undead_use_up_none_of_a_sleep():
    table = caster("classic", "sleep", "add Bones --count 3 --hd 1 --powers undead")
    table.do("cast Zed sleep foes --rolls 4")
    assert having(table, "asleep") == ["Orc 1", "Orc 2"]


@pytest.mark.parametrize(
    ("kind", "spell", "rolls", "said", "turns"),
    [
        ("magic-user", "sleep", "2,5", "4d4", 5),
        ("magic-user", "web", "3", "2d4", 3),
        ("magic-user", "hold person", "1", "save", 5),
        ("cleric", "hold person", "1", "save", 9),
    ],
)
def test_how_long_a_foe_is_helpless(kind, spell, rolls, said, turns):
    table = caster("classic", spell, kind=kind, level=5, foes="--hd 1")
    assert said in table.do(f'cast Zed "{spell}" Orc --rolls {rolls}')
    table.do(f"wait {10 * turns - 1}min")
    assert table["Orc"].helpless
    table.do("wait 1min")
    assert not table["Orc"].helpless


@everywhere
def test_a_wound_wakes_a_sleeper_and_a_blade_kills_one(health):
    table = caster(health, "sleep", "cast Zed sleep Orc --rolls 6")
    table.do("attack Ann Orc1", 'attack Ann Orc2 --weapon "club 1d4" --rolls 1', "damage Orc3 1")
    assert [table[f"Orc {n}"].alive for n in (1, 2, 3)] == [False, True, True]
    assert not table["Orc 2"].helpless
    assert not table["Orc 3"].helpless


def test_by_habit_nobody_wakes_a_friend():
    table = caster("classic", "sleep", "fight --rolls 10,1,4,3,2", "cast Zed sleep --rolls 2")
    assert table.do("foes").count("for an attack") == 2
    assert having(table, "asleep") == ["Orc 1"]


@everywhere
def test_a_magic_missile_always_hits_for_1d6_plus_1(health):
    table = caster(health, "magic missile")
    assert lost(table, 'cast Zed "magic missile" Orc2 --rolls [1]') == {"Orc 2": 2}


@pytest.mark.parametrize(("level", "missiles"), [(5, 1), (6, 3), (11, 5)])
def test_two_more_missiles_for_every_five_levels(level, missiles):
    table = caster("classic", "magic missile", level=level)
    rolls = ",".join(["4"] * missiles)
    assert lost(table, f'cast Zed "magic missile" Orc1 --rolls {rolls}') == {"Orc 1": 4 * missiles}


@pytest.mark.parametrize("health", ["classic", "wounds", "rested", "olog"])
@pytest.mark.parametrize(
    ("spell", "weapon", "ac"),
    [("shield", "club", 15), ("shield", "bow", 17), ("protection from evil", "club", 11)],
)
def test_spells_that_make_the_caster_harder_to_hit(health, spell, weapon, ac):
    table = caster(health, spell, f'cast Zed "{spell}"', "set Orc1 attack 0")
    attack = f'attack Orc1 Zed --weapon "{weapon} 1d4" --rolls '
    assert lost(table, f"{attack}{ac - 1}") == {}
    assert lost(table, f"{attack}{ac},1") == {"Zed": 1}


@pytest.mark.parametrize("spell", ["shield", "protection from evil"])
def test_those_spells_tell_under_ostravia_too(spell):
    table = caster("ostravia", spell, f'cast Zed "{spell}"', "set Orc1 attack 0")
    assert lost(table, "attack Orc1 Zed --rolls 12") == {}


@pytest.mark.parametrize(("roll", "lives"), [(13, False), (14, True)])
def test_protection_from_evil_adds_1_to_saves(roll, lives):
    table = caster("classic", "protection from evil", 'cast Zed "protection from evil"')
    table.do(f"save Zed poison --death --rolls {roll}")
    assert table["Zed"].alive == lives


@everywhere
@pytest.mark.parametrize("save", [1, 20])
def test_a_charmed_person_fights_no_more(health, save):
    table = caster(health, "charm person", "fight --rolls 10,9,1", foes="--hd 1")
    table.do(f'cast Zed "charm person" Orc --rolls {save}')
    assert bool(table.world.first(Fight)) == (save == 20)


@pytest.mark.parametrize("spell", ["charm person", "hold person"])
def test_a_giant_is_no_person(spell):
    refused(caster("classic", spell, foes="--hd 8 --large"), f'cast Zed "{spell}" Orc', "Orc")


@everywhere
@pytest.mark.parametrize("save", [1, 20])
def test_light_in_the_eyes_stops_a_foes_attacks(health, save):
    table = caster(health, "light", "fight --rolls 10,1,9", foes="--hd 1")
    table.do(f"cast Zed light Orc --rolls {save}")
    assert ("for an attack" in table.do("foes").lower()) == (save == 20)


@pytest.mark.parametrize(
    ("kind", "spell", "turns"),
    [
        ("magic-user", "shield", 2),
        ("magic-user", "protection from evil", 6),
        ("cleric", "protection from evil", 12),
        ("magic-user", "haste", 3),
        ("cleric", "bless", 6),
        ("magic-user", "light", 6 + 5),
        ("cleric", "light", 12),
    ],
)
def test_how_long_spells_last(kind, spell, turns):
    table = caster("classic", spell, f'cast Zed "{spell}"', kind=kind, level=5)
    ending = spell.split()[0][:5]
    assert ending not in table.do(f"wait {10 * turns - 1}min")
    assert ending in table.do("wait 1min")


@everywhere
def test_a_web_holds_those_in_it(health):
    table = caster(health, "web", "cast Zed web Orc1,Orc3", level=3)
    assert [table[f"Orc {n}"].helpless for n in (1, 2, 3)] == [True, False, True]


@pytest.mark.parametrize("spell", ["fireball", "lightning bolt"])
@pytest.mark.parametrize("health", ["classic", "rested", "olog"])
def test_a_blast_is_a_d6_a_level_with_a_save_for_half(health, spell):
    table = caster(health, spell, level=5)
    line = f'cast Zed "{spell}" Orc1,Orc2 --rolls 1,20,1+2+3+4+5'
    assert lost(table, line) == {"Orc 1": 15, "Orc 2": 7}


@pytest.mark.parametrize("health", ["wounds", "ostravia"])
def test_a_blast_under_the_systems_with_few_points(health):
    table = caster(health, "fireball")
    assert lost(table, "cast Zed fireball Orc1,Orc2 --rolls 1,20,2") == {"Orc 1": 2, "Orc 2": 1}


@everywhere
def test_haste_doubles_attacks(health):
    table = caster(health, "haste", "cast Zed haste Ann", "fight --rolls 1,10,2,2,2", level=5)
    assert table.do("hit Orc1 --rolls 2,2").lower().count("for an attack") == 2


@everywhere
def test_bless_adds_1_to_hit_and_to_damage(health):
    table = caster(health, "bless", "cast Zed bless", kind="cleric", level=4)
    needs = 12 if health == "ostravia" else 10
    assert lost(table, f"attack Ann Orc1 --rolls {needs - 2}") == {}
    assert lost(table, f"attack Ann Orc1 --rolls {needs - 1},1") == {"Orc 1": 2}


@pytest.mark.parametrize(("roll", "holds"), [(8, True), (9, False)])
def test_bless_adds_1_to_morale(roll, holds):
    table = caster("classic", "bless", "cast Zed bless Orc", foes="--hd 1 --morale 7")
    assert ("holds" in table.do(f"morale Orc --rolls {roll}")) == holds


@everywhere
def test_hold_person_takes_1d4_who_each_save(health):
    table = caster(health, "hold person", kind="cleric", level=4)
    table.do('cast Zed "hold person" Orc --rolls 2,20,1')
    assert [table[f"Orc {n}"].helpless for n in (1, 2, 3)] == [False, True, False]


@pytest.mark.parametrize(("roll", "is_held"), [(17, True), (18, False)])
def test_one_person_alone_saves_against_hold_at_minus_2(roll, is_held):
    table = caster("classic", "hold person", kind="cleric", level=4)
    table.do(f'cast Zed "hold person" Orc1 --rolls {roll}')
    assert table["Orc 1"].helpless == is_held


@pytest.mark.parametrize(
    ("health", "damage", "grade", "rolls", "healed"),
    [
        ("classic", 10, "light", "--rolls [3]", 4),
        ("classic", 10, "serious", "--rolls 3+4", 9),
        ("classic", 1, "light", "--rolls [6]", 1),
        ("rested", 10, "light", "--rolls [5]", 6 - 2),
        ("wounds", 1, "light", "", 1),
        ("wounds", 2, "moderate", "", 2),
        ("wounds", 3, "serious", "", 3),
    ],
)
def test_a_cure_in_a_fight(health, damage, grade, rolls, healed):
    spell = f"cure {grade} wounds"
    table = caster(health, spell, "fight --rolls 10,1,2,2,2", kind="cleric", level=6)
    table.do(f"damage Ann {damage}")
    assert lost(table, f'cast Zed "{spell}" Ann {rolls}') == {"Ann": -healed}
    assert table.world.first(Fight).up == "Orc 1"


def test_olog_has_no_magical_healing():
    table = caster("olog", "cure light wounds", "damage Ann 5", kind="cleric", level=2)
    refused(table, 'cast Zed "cure light wounds" Ann', "olog|OLOG|magical")


def turning(level, foes, rolls, health="classic"):
    """What becomes of each of the foes: destroyed, turned or nothing."""
    table = caster(health, "", kind="cleric", level=level, foes=foes)
    table.do(f"turn-undead Zed Orc --rolls {rolls}")
    undead = table.world.creatures[2:]
    return "".join("D" if not e.alive else "T" if e.condition("turned") else "-" for e in undead)


COLUMNS = ("1", "2", "2*", "3", "4", "5", "6", "9")


@pytest.mark.parametrize(
    ("level", "row"),
    [
        (1, "7 9 11 - - - - -"),
        (2, "T 7 9 11 - - - -"),
        (4, "D T T 7 9 11 - -"),
        (7, "D D D D T T 7 9"),
        (11, "D D D D D D D D"),
    ],
)
def test_the_table_for_turning_undead(level, row):
    for column, cell in zip(COLUMNS, row.split(), strict=True):
        foe = f"--hd {column[0]} --powers undead{',paralysis' * (column == '2*')}"
        if cell.isdigit():
            found = [turning(level, foe, f"{int(cell) + more},2") for more in (-1, 0)]
            assert found == ["-", "T"], column
        else:
            assert turning(level, foe, "12,2" if cell == "-" else "2,2") == cell, column


@everywhere
@pytest.mark.parametrize(("hit_dice", "fates"), [(5, "TT--"), (6, "TTT-")])
def test_turning_affects_2d6_hit_dice(health, hit_dice, fates):
    assert turning(1, "--count 4 --hd 2 --powers undead", f"9,{hit_dice}", health) == fates


def test_turning_takes_the_weakest_first_and_they_leave_the_fight():
    bones = "add Bones --count 2 --hd 1 --powers undead"
    table = caster("classic", "", bones, kind="cleric", foes="--hd 2 --powers undead")
    table.do("fight --rolls 10,1,2,3,4", "turn-undead Zed --rolls 12,3")
    assert having(table, "turned") == ["Bones 1", "Bones 2"]
    assert table.world.first(Fight).up == "Orc"


def test_only_a_cleric_turns_and_only_the_undead():
    refused(caster("classic", "", foes="--hd 1 --powers undead"), "turn-undead Zed", "cleric")
    refused(caster("classic", "", kind="cleric", foes="--hd 1"), "turn-undead Zed Orc", "Orc")


def test_a_spell_is_known_by_its_first_words():
    table = caster("classic", "charm person", "cast Zed charm Orc1 --rolls 1")
    assert having(table, "charmed") == ["Orc 1"]


def test_a_spell_for_one_is_not_cast_on_two():
    table = caster("classic", "magic missile")
    refused(table, 'cast Zed "magic missile" Orc1,Orc2', "takes 1 target, not 2")


def test_a_named_target_that_is_beyond_a_spell_is_told():
    table = caster("classic", "sleep", "add Giant --hd 9")
    assert "can do nothing to Giant" in table.do("cast Zed sleep Orc,Giant")


def test_a_caster_does_not_pick_out_a_hidden_foe():
    table = caster("classic", "magic missile", "add Spy --hd 1 --hidden", "fight foes")
    refused(table, 'cast Zed "magic missile"', "Spy is hidden")


def test_a_fighter_is_not_told_to_memorise():
    refused(caster("classic", "", kind="fighter"), "cast Zed sleep", "no spell slots")
