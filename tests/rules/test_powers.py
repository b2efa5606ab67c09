"""Monsters' powers at the table, with real dice."""

import pytest
from gm import Table
from trials import SYSTEMS

from hitdice.engine import advised, play
from hitdice.errors import Refused
from hitdice.rules.core import land
from hitdice.rules.fight.effects import Heal
from hitdice.rules.fight.state import Fight

TENS = "--scores 10,10,10,10,10,10"
# Under every system a 12 hits, and is no critical hit. A save passes on 20 and fails on 1.
everywhere = pytest.mark.parametrize("health", SYSTEMS)


def facing(health, powers, *lines, kind="fighter", attacks="bite 1d4"):
    return Table(
        health,
        f'add Ann --class {kind} --level 3 {TENS} --hp 12 --attacks "sword 1d8"',
        f"add Bo --class fighter --level 3 {TENS} --hp 12",
        f'add Beast --hd 2 --hp 7 --attacks "{attacks}" --powers "{powers}"',
        "habit Ann,Bo,Beast spend 0",
        *lines,
    )


def bite(table, rolls):
    return table.do("fight --rolls 2,1,10", f"hit Ann --rolls {rolls}")


def vigour(table, name):
    return table[name].system.vigour(table[name])[0]


@everywhere
@pytest.mark.parametrize(("save", "lives"), [(1, False), (20, True)])
def test_poison_is_save_or_die(health, save, lives):
    table = facing(health, "poison")
    bite(table, f"12,1,{save}")
    assert table["Ann"].alive == lives


@pytest.mark.parametrize(
    ("health", "kind", "power", "needs"),
    [
        ("classic", "fighter", "poison", 12),
        ("classic", "fighter", "poison bonus=2", 10),
        ("classic", "cleric", "poison", 13 - 2),
        # The bite's own wound counts, as the power takes effect after the damage.
        ("wounds", "fighter", "poison", 12 + 2),
        ("olog", "fighter", "poison", 10),
    ],
)
def test_the_save_against_poison(health, kind, power, needs):
    for roll in (needs - 1, needs):
        table = facing(health, power, kind=kind)
        bite(table, f"12,1,{roll}")
        assert table["Ann"].alive == (roll == needs)


@everywhere
def test_a_slow_poison_kills_when_its_time_is_up(health):
    table = facing(health, "poison after=1turn")
    bite(table, "12,1,1")
    table.do("end-fight", "wait 58rounds --yes")
    assert table["Ann"].alive
    table.do("wait 2rounds --yes")
    assert not table["Ann"].alive


@everywhere
@pytest.mark.parametrize(("rolls", "lost"), [("12,1,1,1", 2), ("12,1,20", 1)])
def test_a_poison_that_deals_damage(health, rolls, lost):
    table = facing(health, "poison damage=1d6")
    before = vigour(table, "Ann")
    bite(table, rolls)
    assert vigour(table, "Ann") == before - lost


@pytest.mark.parametrize(
    ("power", "rolls", "saves"),
    [("poison", "12,1,20,12,1,20", 2), ("poison on=bite", "12,1,12,1,20", 1)],
)
def test_a_power_rides_on_every_attack_or_on_those_named(power, rolls, saves):
    table = facing("classic", power, attacks="claw 1d4, bite 1d4")
    story = bite(table, rolls)
    assert (story.count("save against poison"), vigour(table, "Ann")) == (saves, 10)


@pytest.mark.parametrize("power", ["poison", "paralysis", "petrification", "drain save=no"])
@pytest.mark.parametrize(
    ("health", "lines", "rolls"),
    [
        ("classic", (), "2"),
        ("wounds", ("habit Ann spend 1",), "12,4,4"),
        ("ostravia", ("set Ann may_dive yes", "habit Ann dive yes"), "12,1"),
        ("classic", ("setting house_rules splinter", "set Ann shield yes"), "12,4 --splinter yes"),
    ],
    ids=["missed", "turned", "dived", "splintered"],
)
def test_nothing_rides_on_a_blow_that_is_wholly_turned_or_avoided(power, health, lines, rolls):
    table = facing(health, power, *lines)
    story = bite(table, rolls)
    assert "save" not in story
    assert (table["Ann"].conditions, table["Ann"].sheet.level) == ((), 3)


@everywhere
def test_paralysis_lasts_2d4_turns(health):
    table = facing(health, "paralysis")
    assert "2d4" in bite(table, "12,1,1,3")
    table.do("end-fight", "wait 29min")
    assert table["Ann"].helpless
    table.do("wait 1min")
    assert not table["Ann"].helpless


def test_a_second_paralysis_does_not_shorten_the_first():
    table = facing("classic", "paralysis", attacks="2 claw 1d4")
    bite(table, "12,1,1,8,1,1,2")
    table.do("end-fight", "wait 7turns")
    assert table["Ann"].helpless


@pytest.mark.parametrize("health", [each for each in SYSTEMS if each != "olog"])
def test_cure_light_wounds_ends_paralysis(health):
    table = facing(health, "paralysis", 'set Bo spells "cure light wounds"')
    bite(table, "12,1,1,3")
    assert table["Ann"].helpless
    table.do('cast Bo "cure light wounds" Ann')
    assert not table["Ann"].helpless


@pytest.mark.parametrize(
    ("power", "kind", "rolls"),
    [
        ("ghoul paralysis", "elf", "12,1"),
        ("ghoul paralysis", "dwarf", "12,1,1"),
        ("paralysis", "elf", "12,1,1"),
    ],
)
def test_only_a_ghouls_paralysis_spares_elves(power, kind, rolls):
    table = facing("classic", power, kind=kind)
    bite(table, rolls)
    assert table["Ann"].helpless == (rolls != "12,1")


@everywhere
@pytest.mark.parametrize("save", [1, 20])
@pytest.mark.parametrize(
    ("power", "rolls"), [("petrification", "12,1,{}"), ("petrification gaze", "2,{}")]
)
def test_petrification_by_touch_or_by_a_gaze_that_needs_no_hit(health, power, rolls, save):
    table = facing(health, power)
    bite(table, rolls.format(save))
    table.do("end-fight", "wait 2days --yes")
    assert bool(table["Ann"].condition("petrified")) == table["Ann"].helpless == (save == 1)


@everywhere
@pytest.mark.parametrize(
    ("power", "rolls", "level"),
    [("drain", "12,1,20", 3), ("drain", "12,1,1", 2), ("drain save=no", "12,1", 2)],
)
def test_drain_takes_a_level(health, power, rolls, level):
    table = facing(health, power)
    bite(table, rolls)
    assert table["Ann"].sheet.level == level


def test_drain_takes_what_the_level_gave():
    table = facing("classic", "drain save=no", "set Ann level 4", "set Ann max_hp 12")
    assert (table["Ann"].attack_bonus, table["Ann"].save) == (2, 11)
    bite(table, "12,1")
    assert (table["Ann"].attack_bonus, table["Ann"].save) == (0, 12)
    assert table["Ann"].health.hp <= table["Ann"].health.max_hp < 12


@pytest.mark.parametrize("health", ["wounds", "rested"])
def test_drain_takes_a_die_from_a_pool(health):
    table = facing(health, "drain save=no")
    bite(table, "12,1")
    assert table["Ann"].health.dice == 2


def test_drain_takes_a_spell_slot():
    table = facing("classic", "drain save=no", "memorise Ann web", kind="magic-user")
    bite(table, "12,1")
    with pytest.raises(Refused):
        table.do("end-fight", "wait 1turn", "cast Ann web Beast")


@everywhere
def test_a_monster_is_drained_of_hit_dice_and_dies_with_none_left(health):
    table = facing(health, "undead", 'set Ann powers "drain save=no"')
    table.do("attack Ann Beast --rolls 12,1")
    assert (table["Beast"].hit_dice.count, table["Beast"].alive) == (1, True)
    table.do("attack Ann Beast --rolls 12,1")
    assert not table["Beast"].alive


@everywhere
def test_a_character_dies_with_no_level_left(health):
    table = facing(health, "drain save=no", "set Ann level 1")
    bite(table, "12,1")
    assert not table["Ann"].alive


@everywhere
def test_regeneration_comes_at_the_end_of_each_round_and_stops_at_full(health):
    table = facing(health, "regeneration 3", "fight --rolls 10,9,1")
    full = vigour(table, "Beast")
    hurt, left = (2, 1) if health == "wounds" else (5, 2)
    table.do(f"damage Beast {hurt}", "next", "next")
    seen = [full - vigour(table, "Beast")]
    for _ in range(3):
        table.do("next --round")
        seen.append(full - vigour(table, "Beast"))
    assert seen == [hurt, left, 0, 0]


@pytest.mark.parametrize("hp", [4, 12])
def test_with_no_maximum_it_regenerates_to_what_it_had(hp):
    table = facing("rested", "regeneration 3", f"set Beast hp {hp}", "damage Beast 2", "wait 1turn")
    assert vigour(table, "Beast") == hp


def test_plain_regeneration_does_not_raise_the_dead():
    table = facing("classic", "regeneration 3", "damage Beast 7", "wait 1turn")
    assert not table["Beast"].alive


@everywhere
def test_a_troll_starts_to_mend_three_rounds_after_it_is_hurt(health):
    table = facing(health, "troll regeneration")
    full = vigour(table, "Beast")
    table.do("damage Beast 1", "wait 2rounds")
    assert vigour(table, "Beast") == full - 1
    # The rule does not say whether the round of the blow is one of the three.
    table.do("wait 2rounds")
    assert vigour(table, "Beast") == full


@everywhere
@pytest.mark.parametrize("of", ["fire", "acid"])
def test_a_troll_does_not_mend_fire_or_acid(health, of):
    table = facing(health, "troll regeneration")
    full = vigour(table, "Beast")
    table.do(f"damage Beast 1 --of {of}", "damage Beast 1", "wait 1turn")
    assert vigour(table, "Beast") == full - 1


# Under the other two, a blow leaves a troll down but alive.
@pytest.mark.parametrize("health", ["classic", "wounds", "rested"])
def test_a_troll_rises_in_2d6_rounds(health):
    table = facing(health, "troll regeneration", "damage Beast 30")
    assert "2d6" in table.do("wait 4rounds --rolls 5")
    assert not table["Beast"].standing
    table.do("wait 1round")
    assert table["Beast"].standing


@everywhere
def test_a_troll_that_was_felled_mends_in_full(health):
    table = facing(health, "troll regeneration")
    full = vigour(table, "Beast")
    table.do("damage Beast 12", "wait 1turn")
    assert vigour(table, "Beast") == full


@everywhere
@pytest.mark.parametrize("blows", [["30 --of fire"], ["30", "30 --of acid"]])
def test_a_troll_that_is_burnt_stays_down(health, blows):
    table = facing(health, "troll regeneration", *(f"damage Beast {each}" for each in blows))
    table.do("wait 1turn")
    assert not table["Beast"].standing


@everywhere
def test_breath_is_rolled_once_for_all_with_a_save_for_half(health):
    table = facing(health, "breath 1d6", "fight --rolls 2,1,10")
    ann, bo = vigour(table, "Ann"), vigour(table, "Bo")
    table.do("use breath --rolls 1,20,2")
    assert (vigour(table, "Ann"), vigour(table, "Bo")) == (ann - 2, bo - 1)


def test_breath_without_dice_is_the_breathers_current_vigour():
    table = facing("classic", "breath", "damage Beast 1", "fight --rolls 2,1,10")
    table.do("foes --rolls 1,20")
    assert (vigour(table, "Ann"), vigour(table, "Bo")) == (12 - 6, 12 - 3)


def test_breath_comes_three_times_a_day():
    breathe = "use breath Ann --by Beast --rolls 1"
    table = facing("classic", "breath 2", *[breathe] * 3)
    with pytest.raises(Refused, match="no breath left"):
        table.do(breathe)
    table.do("wait 1day", breathe)
    assert vigour(table, "Ann") == 12 - 4 * 2


@pytest.mark.parametrize("spell", ["sleep", "charm person", "hold person"])
def test_the_undead_ignore_sleep_charm_and_hold(spell):
    table = facing("classic", "undead", f'set Ann spells "{spell}"')
    story = table.do(f'cast Ann "{spell}" Beast')
    assert "not affected" in story
    assert (table["Beast"].conditions, table["Beast"].sheet.side) == ((), "foes")


@everywhere
def test_the_undead_ignore_poison(health):
    table = facing(health, "undead", "set Ann powers poison")
    assert "save" not in table.do("attack Ann Beast --rolls 12,1")
    assert table["Beast"].alive


@pytest.mark.parametrize(("of", "left"), [("fire", 7), ("acid", 5)])
def test_a_named_immunity(of, left):
    table = facing("classic", "immunities sleep/fire", f"damage Beast 2 --of {of}")
    assert vigour(table, "Beast") == left


@everywhere
@pytest.mark.parametrize(
    ("kinds", "weapon", "is_harmed"),
    [
        ("silver", "dagger", False),
        ("silver", "silver dagger", True),
        ("magic", "silver dagger", False),
        ("magic", "+1 dagger", True),
        ("silver or magic", "+1 dagger", True),
    ],
)
def test_harmed_only_by_silver_or_magic(health, kinds, weapon, is_harmed):
    table = facing(health, f"harmed only by {kinds}", f'set Ann attacks "{weapon}"')
    before = vigour(table, "Beast")
    table.do("attack Ann Beast --rolls 12")
    assert (vigour(table, "Beast") < before) == is_harmed


@pytest.mark.parametrize(("falls", "stay"), [("Goblin1", True), ("Chief", False)])
def test_a_leader_gives_a_second_morale_score_while_it_stands(falls, stay):
    table = Table(
        "classic",
        f"add Ann --class fighter {TENS}",
        "add Goblin --count 4 --hd 1 --morale 6",
        'add Chief --hd 2 --morale 6 --powers "leader 9"',
        "fight",
        f"damage {falls} 30 --rolls 9",
    )
    assert bool(table.world.first(Fight)) == stay


def bitten_beside_a_medic(power="poison"):
    medic = ("add Doc --class medic --level 4 --hp 8", "set Doc virtues none")
    return facing("olog", power, *medic, "fight --rolls 2,1,10,9", "hit Ann --rolls 12,3,1")


@pytest.mark.parametrize("line", ["second-opinion Ann", "auto"])
def test_a_second_opinion_undoes_a_monsters_poison_but_not_its_bite(line):
    table = bitten_beside_a_medic()
    table.do(f"{line} --rolls 10")
    body = table["Ann"].health
    assert (table["Ann"].alive, body.hp, body.strain, body.permanent_strain) == (True, 9, 2, 1)
    with pytest.raises(Refused, match="Doc"):
        table.do("hit Beast --by Doc")


@pytest.mark.parametrize("line", ["second-opinion Ann", "auto"])
@pytest.mark.parametrize("power", ["poison after=1turn", "paralysis", "petrification", "drain"])
def test_a_second_opinion_undoes_any_other_failed_save(line, power):
    table = bitten_beside_a_medic(power)
    table.do(f"{line} --rolls 10", "end-fight", "wait 1turn")
    ann = table["Ann"]
    assert (ann.alive, ann.conditions, ann.sheet.level) == (True, (), 3)
    assert (ann.health.hp, ann.health.base_hp, ann.health.strain) == (9, 12, 2)


@pytest.mark.parametrize("line", ["second-opinion Ann", "auto"])
def test_a_second_failure_spends_the_second_opinion(line):
    table = bitten_beside_a_medic()
    table.do(f"{line} --rolls 9", "next --round")
    assert not table["Ann"].alive
    with pytest.raises(Refused, match="spent"):
        table.do("second-opinion Ann --by Doc")


@pytest.mark.parametrize(("rounds", "lives"), [(5, True), (7, False)])
def test_a_second_opinion_comes_within_a_minute(rounds, lives):
    table = bitten_beside_a_medic()
    table.do(*["next --round"] * rounds, "auto --by Doc --rolls 10")
    assert table["Ann"].alive == lives


@pytest.mark.parametrize(
    ("line", "says"),
    [
        ("add Troll --hd 6 --powers regeneration 5", "no place for '5'"),
        ('set Beast powers "immunities to=slep"', "did you mean sleep"),
        ('set Beast powers "harmed only by silvr"', "did you mean silver"),
        ("damage Beast 1 --of acdi,firre", "did you mean fire"),
    ],
)
def test_a_slip_is_refused(line, says):
    with pytest.raises(Refused, match=says):
        facing("classic", "undead", line)


def test_a_power_that_rides_on_no_attack_says_so_on_the_card():
    marks = facing("classic", "poison on=bites")["Beast"].summary.marks
    assert "poison on bites (not played)" in [each.text for each in marks]


@pytest.mark.parametrize(("of", "stays"), [("cold", True), ("flame", False)])
def test_clearing_the_fallen_leaves_a_troll_that_will_rise(of, stays):
    table = facing("classic", "troll regeneration", f"damage Beast 30 --of {of}", "clear")
    assert ("Beast" in table.world) == stays


def test_magic_dice_show_on_the_card_as_just_their_number():
    marks = facing("classic", "magic dice 2")["Beast"].summary.marks
    assert [each.text for each in marks] == ["magic dice: 2 of 2"]


@pytest.mark.parametrize("health", [each for each in SYSTEMS if each != "rested"])
def test_the_heal_effect_gives_vigour_back(health):
    table = facing(health, "undead", "damage Ann 2")
    healed = play(land, table["Ann"], Heal("1"), policy=advised).result
    assert healed.system.vigour(healed)[0] == vigour(table, "Ann") + 1


def test_a_leader_on_the_table_counts_out_of_a_fight_too():
    table = Table("classic", "add Goblin --hd 1 --morale 6", "morale Goblin --rolls 8")
    assert table.verdict == "breaks"
    table = Table("classic", "add Goblin --hd 1 --morale 6", 'add Chief --hd 2 --powers "leader 9"')
    table.do("morale Goblin --rolls 8")
    assert table.verdict == "holds"


@pytest.mark.parametrize(
    ("powers", "line", "is_harmed"),
    [
        ("immunities normal-fire", "damage Beast 2 --of fire", False),
        ("immunities normal-fire", 'attack Ann Beast --weapon "torch 1d4" --rolls 12', False),
        ("immunities normal-fire", "cast fireball Beast --caster Ann", True),
        ("harmed only by fire/cold", "cast fireball Beast --caster Ann", True),
        ("harmed only by fire/cold", 'cast "magic missile" Beast --caster Ann', False),
        ("harmed only by fire/cold", "damage Beast 2 --of acid", False),
        ("harmed only by fire/cold", "damage Beast 2", True),
        ("immunities fire", 'attack Ann Beast --weapon "flaming sword 1d8" --rolls 12', True),
        ("harmed only by magic", "damage Beast 2 --of silver", False),
        ("harmed only by magic", 'damage Beast 2 --weapon "sword +1"', True),
        ("harmed only by magic", 'damage Beast 2 --weapon "+1 sword"', True),
        ("immunities normal fire", "damage Beast 2 --of fire", False),
        ("immunities fire", "damage Beast 2 --of normal-fire", False),
        ("immunities fire", "save Beast breath --damage 4 --of fire --rolls 1", False),
        ("immunities fire", "save Beast breath --damage 4 --of cold --rolls 1", True),
        ("harmed only by silver", 'cast "magic missile" Beast --caster Ann', True),
    ],
)
def test_a_defence_that_tells_spells_apart(powers, line, is_harmed):
    spells = ("set Ann level 5", 'set Ann spells "magic missile, fireball"')
    table = facing("classic", powers, *spells, line, kind="magic-user")
    assert (vigour(table, "Beast") < 7) == is_harmed


@pytest.mark.parametrize(("power", "is_held"), [("ghoul paralysis", False), ("paralysis", True)])
def test_a_monster_may_be_spared_only_a_ghouls_paralysis(power, is_held):
    table = facing("classic", power, 'set Ann powers "immunities ghoul-paralysis"')
    bite(table, "12,1,1" if is_held else "12,1")
    assert table["Ann"].helpless == is_held


def test_a_save_against_what_it_ignores_is_refused():
    with pytest.raises(Refused, match="Beast ignores poison"):
        facing("classic", "undead", "save Beast poison --death")


@pytest.mark.parametrize(
    ("powers", "threat"),
    [
        ("undead", "poison --death"),
        ("undead", '"arcane magic" --condition asleep --helpless'),
        ("immunities drain", '"energy drain" --death'),
        ("immunities paralyzation", "paralysis --condition paralysed --helpless"),
    ],
)
def test_the_rest_of_a_group_save_without_the_immune(powers, threat):
    table = facing("classic", powers, f"save Beast,Ann {threat} --rolls 1")
    assert table["Ann"].unable
    assert not table["Beast"].unable
