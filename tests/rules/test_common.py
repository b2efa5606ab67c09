"""Section by section, the common ground and hit points. Expected numbers are the rulebooks'."""

import pytest
from gm import Table

from hitdice.errors import Refused
from hitdice.rules.core import Attack, read_attacks

PLAIN = "--scores 10,10,10,10,10,10"


def made(line, *before):
    return Table("classic", *before, f"add Ada {line}")["Ada"]


@pytest.mark.parametrize(
    ("score", "modifier"),
    [
        (3, -3),
        (4, -2),
        (5, -2),
        (6, -1),
        (8, -1),
        (9, 0),
        (12, 0),
        (13, 1),
        (15, 1),
        (16, 2),
        (18, 3),
    ],
)
def test_modifiers(score, modifier):
    assert made(f"--scores {score},10,10,10,10,10").modifier("str") == modifier


def test_scores_are_rolled_in_order_and_then_hit_points():
    ada = made("--class fighter --rolls 3,4,5,6,16,8,5")
    assert ada.sheet.scores == (3, 4, 5, 6, 16, 8)
    assert ada.health.hp == 5 + 2


def test_each_hit_die_gives_at_least_one():
    assert made("--class thief --level 3 --scores 9,9,9,9,3,9 --rolls 1+3+4").health.hp == 3


@pytest.mark.parametrize(
    ("kind", "level", "attack", "save", "dice"),
    [
        ("fighter", 1, 0, 14, "1d8"),
        ("fighter", 3, 0, 12, "3d8"),
        ("fighter", 4, 2, 11, "4d8"),
        ("fighter", 14, 9, 4, "9d8+10"),
        ("dwarf", 10, 7, 5, "9d8+3"),
        ("elf", 7, 5, 8, "7d6"),
        ("cleric", 5, 2, 11, "5d6"),
        ("cleric", 13, 7, 4, "9d6+4"),
        ("thief", 14, 7, 5, "9d4+10"),
        ("magic-user", 5, 0, 11, "5d4"),
        ("magic-user", 11, 5, 5, "9d4+2"),
    ],
)
def test_class_table(kind, level, attack, save, dice):
    ada = made(f"--class {kind} --level {level} {PLAIN}")
    assert (ada.attack_bonus, ada.save, str(ada.hit_dice)) == (attack, save, dice)


def test_advanced_hit_dice_and_flat_points_take_no_con():
    line = "--class fighter --level 11 --scores 9,9,9,9,18,9 --rolls 90"
    assert made(line, "setting common.hit_dice advanced").health.hp == 90 + 9 * 3 + 2 * 3


@pytest.mark.parametrize(
    ("kind", "top"), [("halfling", 8), ("elf", 10), ("dwarf", 12), ("thief", 14)]
)
def test_levels_stop(kind, top):
    table = Table("classic", f"add Ada --class {kind} --level {top - 1}", "level-up Ada")
    with pytest.raises(Refused, match=f"stops at level {top}"):
        table.do("level-up Ada")
    table.do("level-up Ada --overrule")
    assert table["Ada"].sheet.level == top + 1


@pytest.mark.parametrize(
    ("hd", "attack", "save"),
    [
        ("1/2", 0, 18),
        ("1-1", 0, 18),
        ("1", 0, 17),
        ("1+1", 1, 17),
        ("4+1", 4, 13),
        ("7", 6, 9),
        ("9", 7, 6),
        ("10", 8, 5),
        ("30", 14, 3),
    ],
)
def test_monster_numbers(hd, attack, save):
    monster = made(f"--hd {hd}")
    assert (monster.attack_bonus, monster.save, monster.sheet.side) == (attack, save, "foes")


def test_monster_hit_points():
    assert made("--hd 4+1 --rolls 32").health.hp == 33
    assert made("--hd 1-1 --rolls 1").health.hp == 1
    with pytest.raises(Refused, match="1d4"):
        made("--hd 1/2 --rolls 5")


def test_a_group_has_hit_points_each_and_goes_on_numbering():
    table = Table("classic", "add Goblin --hd 1 --count 2 --rolls 3,7", "add Goblin --hd 1 --hp 2")
    assert [(e.name, e.health.hp) for e in table.world.group("goblins")] == [
        ("Goblin 1", 3),
        ("Goblin 2", 7),
        ("Goblin 3", 2),
    ]


def test_a_hireling_has_minus_one_until_taking_a_class():
    table = Table("classic", "add Ada --rolls 3")
    assert table["Ada"].attack_bonus == -1
    table.do("level-up Ada --class fighter --rolls 7")
    assert (table["Ada"].attack_bonus, table["Ada"].health.max_hp) == (0, 7)


def test_armour_class():
    assert made("--armour plate --shield --scores 9,9,9,16,9,9").ac == 16 + 1 + 2


@pytest.mark.parametrize(
    ("kind", "line", "reason"),
    [
        ("fighter", "raise Ada int wis", "not a prime"),
        ("fighter", "raise Ada str dex", "cannot lower Dex"),
        ("elf", "raise Ada str int", "cannot lower Int"),
        ("thief", "raise Ada dex str", "cannot lower Str"),
        ("fighter", "raise Ada str wis", "below 9"),
        ("fighter", "raise Ada str int --points 2", "above 18"),
    ],
)
def test_limits_on_raising(kind, line, reason):
    with pytest.raises(Refused, match=reason):
        Table("classic", f"add Ada --class {kind} --scores 17,15,10,12,12,12", line)


def test_swap_or_raise_but_not_both():
    new = "add Ada --class fighter --scores 12,11,13,12,12,10"
    table = Table("classic", new, "raise Ada str int", "raise Ada str wis --points 2")
    assert table["Ada"].sheet.scores == (15, 9, 9, 12, 12, 10)
    with pytest.raises(Refused, match="already raised"):
        table.do("swap Ada str dex")
    table = Table("classic", new + " --rolls 4", "swap Ada wis con")
    assert (table["Ada"].score("con"), table["Ada"].health.hp) == (13, 5)
    with pytest.raises(Refused, match="not do both"):
        table.do("raise Ada str int")


@pytest.mark.parametrize(
    ("edge", "chance"),
    [("", 0.5), ("--modifier 15", 0.95), ("--modifier -15", 0.05), ("--advantage", 0.75)],
)
def test_check_odds(edge, chance):
    table = Table("classic", "add Ada")
    assert table.preview(f"check Ada str {edge}").verdicts["pass"] == pytest.approx(chance)


@pytest.mark.parametrize(("ac", "chance"), [(15, 0.3), (40, 0.05), (-5, 0.95)])
def test_attack_odds(ac, chance):
    table = Table("classic", "add Ada --hd 1", f"add Bo --hd 1 --ac {ac}")
    assert table.preview("attack Ada Bo").verdicts["hit"] == pytest.approx(chance)


def test_a_hit_deals_at_least_one():
    table = Table("classic", "add Ada --scores 3,9,9,9,9,9", "add Bo --hd 1 --hp 5")
    table.do("attack Ada Bo --rolls 20,1")
    assert table["Bo"].health.hp == 4


def test_further_attacks_move_on_from_the_fallen():
    table = Table(
        "classic", 'add Bear --hd 4 --attacks "2 claw 1d3, bite 1d6"', "add Bo --hp 2 --count 2"
    )
    table.do("attack Bear Bo --rolls 20,3,1,20,1")
    assert [each.health.hp for each in table.world.party] == [0, 1]


@pytest.mark.parametrize(
    ("cha", "roll", "result"),
    [
        (10, 2, "attacks"),
        (3, 4, "attacks"),
        (8, 6, "hostile"),
        (10, 8, "uncertain"),
        (13, 8, "indifferent"),
        (18, 10, "friendly"),
    ],
)
def test_reaction(cha, roll, result):
    table = Table("classic", f"add Ada --scores 9,9,9,9,9,{cha}", "add Orc --hd 1")
    table.do(f"reaction Orc --to Ada --rolls {roll}")
    assert table.verdict == result


def test_classic_healing():
    table = Table("classic", "add Ada --hp 20", "damage Ada 19", "rest Ada --wait")
    assert table["Ada"].health.hp == 1
    table.do("downtime 2d --rolls 3,1", "cure Ada light --rolls 2")
    assert table["Ada"].health.hp == 7
    table.do("cure Ada serious --rolls 14")
    assert table["Ada"].health.hp == 20
    table.do("damage Ada 20")
    with pytest.raises(Refused, match="dead"):
        table.do("heal Ada 5")


def test_what_falls_due_fires_in_order():
    table = Table("classic", "add Ada", "timer torch 1h", "condition Ada blessed --for 2turns")
    assert table.do("wait 2h").splitlines()[:4] == [
        "[Day 1, 08:20]",
        "Ada is no longer blessed.",
        "[Day 1, 09:00]",
        "Time is up: torch.",
    ]


def test_a_condition_is_felt_and_a_limit_can_be_overruled():
    table = Table("classic", "add Ada", "add Bo", "condition Ada held --helpless --modifier -4")
    assert table.preview("check Ada str").verdicts["pass"] == pytest.approx(0.3)
    with pytest.raises(Refused, match="Ada is held"):
        table.do("attack Ada Bo")
    assert "misses" in table.do("attack Ada Bo --overrule --rolls 1")


def test_coin_is_changed_and_gear_handed_over():
    table = Table("classic", "add Ada", "give Ada 2gp", "take Ada sp 3", "give party torches 3")
    table.do("take party torch --to Ada")
    assert str(table["Ada"].pack) == "1 gp, 7 sp, 1 torch"
    with pytest.raises(Refused, match="has 2 torches, not 3"):
        table.do("take party torches 3")


def test_any_value_can_be_set_and_handed_back():
    table = Table("classic", "add Ada --armour chain --hp 4", "set Ada ac 3", "set Ada max-hp 9")
    assert (table["Ada"].ac, table["Ada"].health.max_hp) == (3, 9)
    table.do("set Ada ac auto")
    assert table["Ada"].ac == 14


def test_renaming_carries_a_task_along():
    table = Table("wounds")
    table.do("damage Brakka 3 --spend 0", "stabilise Brakka", "rename Mira Miranda")
    assert "Brakka is stabilised" in table.do("wait --rolls 1")


@pytest.mark.parametrize(
    ("text", "attacks"),
    [
        ("long sword", [Attack("long sword")]),
        ("d6", [Attack(damage="1d6")]),
        ("2 claw 1d4, bite 2d6+1", [Attack("claw", "1d4")] * 2 + [Attack("bite", "2d6+1")]),
        ("shoddy piercing dart d4 @-1", [Attack("dart", "1d4", -1, "piercing", shoddy=True)]),
    ],
)
def test_attacks_are_read_and_written_alike(text, attacks):
    assert list(read_attacks(text)) == attacks
    assert list(read_attacks(", ".join(map(str, attacks)))) == attacks


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("damage Braka 1", "did you mean Brakka"),
        ("damge Brakka 1", "did you mean damage"),
        ("damage Brakka 1 --spnd 1", "did you mean --spend"),
        ("damage Brakka", "AMOUNT is missing"),
        ("damage Brakka 1d6 --spend 0 --rolls 7", "cannot total 7"),
        ("damage Brakka 1 --spend 7", "choose from 0, 1"),
        ("attack Brakka Orc --weapon sord", "did you mean sword"),
        ("add brakka", "already someone called Brakka"),
        ("add Ada --scores 1,2,3", "six scores"),
        ("add party", "already means a group"),
        ("wait soon", "not a length of time"),
        ("set Brakka str 99", "from 1 to 30"),
        ("setting wounds.score_los no", "did you mean score_loss"),
    ],
)
def test_bad_input_is_named(line, message):
    with pytest.raises(Refused, match=message):
        Table("wounds").do(line)


def test_nobody_rests_in_a_fight_or_sleeps_through_one():
    table = Table("wounds")
    table.do("rest Mira")
    assert "The resting stops short" in table.do("fight")
    for line in ("rest Mira", "downtime 1w"):
        with pytest.raises(Refused, match="is in a fight"):
            table.do(line)


def test_slips_of_the_pen_are_queried():
    table = Table("classic")
    assert "did you mean sword" in table.do("add Fu --class fighter --attacks swrod")
    table.do("give party supply 1", "give party potions 1")
    for line, why in [
        ("give party suplies 3", "mean supplies"),
        ("roll 8-2", "must run upwards"),
        ("heal Fu -3", "not an amount"),
    ]:
        with pytest.raises(Refused, match=why):
            table.do(line)
    assert table.do("roll d% --rolls 00").endswith("100")


@pytest.mark.parametrize("typed", ["+1 sword", "sword +1", "sword+1"])
def test_a_magic_weapon_adds_to_hit_and_to_damage(typed):
    table = Table("classic", f'add Di --class fighter {PLAIN} --attacks "{typed}"')
    table.do("add Orc --hd 2 --hp 9 --ac 13", "attack Di Orc --rolls 12,7")
    assert table["Orc"].health.hp == 1
    assert read_attacks(str(table["Di"].sheet.attacks[0])) == table["Di"].sheet.attacks


def test_a_plus_after_dice_belongs_to_the_dice():
    assert read_attacks("bite 1d6+1, claw d4 +2") == (
        Attack("bite", "1d6+1"),
        Attack("claw", "1d4+2"),
    )


def test_any_bow_is_a_missile():
    ed = made("--class fighter --scores 18,10,10,3,10,10", "setting bonuses basic")
    assert [ed.system.to_hit(ed, Attack(e)) for e in ("longbow", "sling", "cleaver")] == [-3, -3, 3]


def test_a_sleeper_who_wins_initiative_has_the_first_turn():
    table = Table("classic", f"add Ann --class fighter {PLAIN}", "rest Ann", "add Orc --hd 1")
    assert table.do("fight --rolls 10,1").endswith("Ann's turn.")


def test_things_are_given_as_people_say_them():
    table = Table("classic")
    table.do("give Wick 10 gp", "give party 300 xp")
    assert (table["Wick"].pack.count("gp"), table["Wick"].sheet.xp) == (10, 100)
    with pytest.raises(Refused, match="set max-hp first"):
        table.do("set Wick hp 99")
