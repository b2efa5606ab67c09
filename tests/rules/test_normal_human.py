"""The Normal Human: its averages, crowds and meetings."""

import pytest
from gm import Table

from hitdice.campaign import perform, read_line
from hitdice.campaign.sample import LINES
from hitdice.engine import Rolled, advised, odds, play, simulate
from hitdice.errors import Refused
from hitdice.rules.core import EVEN, Blow, Rest, attack_once, strike
from hitdice.rules.fight.initiative import initiative
from hitdice.rules.fight.morale import holds

SYSTEMS = ("classic", "wounds", "rested", "ostravia", "olog")


def seated(health="classic", *lines):
    return Table(health, *LINES, "normal-human Clerk", *lines)


def its_rolls(table, line):
    story = perform(table.world, read_line(line), seed=1).story
    return [each for each in story if isinstance(each, Rolled) and each.by == "Clerk"]


def test_its_numbers():
    clerk = seated()["Clerk"]
    assert (clerk.health.hp, clerk.ac, clerk.sheet.morale, clerk.attack_bonus) == (4, 12, 7, 0)
    assert (clerk.system.movement(clerk), len(clerk.sheet.attacks)) == ("30 ft", 1)
    assert (str(clerk.hit_dice), clerk.sheet.side) == ("1", "foes")


def test_several_in_armour_under_the_monsters_system():
    table = Table("wounds", "setting monsters classic", "normal-human --count 3 --armour chain")
    assert [(e.ac, e.health.hp) for e in table.world.group("normal humans")] == [(14, 4)] * 3


@pytest.mark.parametrize("health", ["classic", "rested", "olog"])
def test_4_hp_wherever_there_are_hit_points(health):
    assert seated(health)["Clerk"].summary.gauges[0].value == 4


def test_no_rest_raises_its_4_hp():
    table = seated("rested", "setting die 8", "damage Clerk 2", "luxury Clerk tea --slots 1")
    for line in ("rest Clerk --wait", "rest Clerk --short --wait", "downtime 1w"):
        table.do(line)
        assert table["Clerk"].health.hp == 4


@pytest.mark.parametrize(("ac", "lost"), [(11, 4), (12, 0)])
def test_it_attacks_with_11_and_deals_4(ac, lost):
    table = seated("classic", f"add Ox --hd 3 --hp 20 --ac {ac}")
    clerk, ox = table["Clerk"], table["Ox"]
    found = odds(attack_once, clerk, ox, clerk.sheet.attacks[0])
    assert dict(found.map(lambda pair: pair[1].health.hp)) == {20 - lost: 1}
    assert table.preview("attack Clerk Ox").verdicts == {"hit" if lost else "miss": 1}
    table.do("attack Clerk Ox")
    assert table["Ox"].health.hp == 20 - lost


def test_it_checks_with_10():
    table = seated("classic", "check Clerk str")
    assert table.verdict == "pass"
    table.do("check Clerk str --modifier -1")
    assert table.verdict == "fail"


def test_its_morale_is_6_and_never_breaks():
    clerk = seated()["Clerk"]
    assert play(holds, clerk).rolls[0].total == 6
    assert dict(odds(holds, clerk)) == {True: 1}


def test_it_rolls_9_in_a_parley():
    rolls = its_rolls(seated(), "parley Mira Clerk --resistance 5 --to-the-end")
    assert {(each.total, each.source) for each in rolls} == {(9, "average")}


def test_a_roll_with_no_better_way_rounds_down():
    assert [each.total for each in its_rolls(seated(), "reaction Clerk")] == [6]


def test_a_gm_s_own_rule_gets_its_averages():
    def gamble(dice, who):
        return (
            dice.roll("2d8", by=who, good="high"),
            dice.roll("2d8", by=who, good="low"),
            dice.faces("2d4", by=who),
            dice.check("3-in-6", by=who),
        )

    clerk, sure = seated()["Clerk"], (10, 8, (2, 2), True)
    assert play(gamble, clerk).result == sure
    assert dict(odds(gamble, clerk)) == dict(simulate(gamble, clerk, trials=20)) == {sure: 1}


@pytest.mark.parametrize("health", SYSTEMS)
def test_nothing_that_it_rolls_is_left_to_chance(health):
    table = seated(health, "normal-human Other")
    clerk, other, system = table["Clerk"], table["Other"], table["Clerk"].system
    deeds = [
        (attack_once, clerk, other, clerk.sheet.attacks[0], EVEN.plus(5)),
        (system.check, clerk, "dex", EVEN),
        (system.save, clerk, "poison", EVEN),
        (system.flee, clerk),
        (initiative, clerk),
        (strike, clerk, Blow("7")),
        (system.end_rest, play(strike, clerk, Blow("1"), policy=advised).result, Rest()),
    ]
    for rule, *args in deeds:
        assert len(odds(rule, *args, policy=advised)) == 1, rule


def test_it_vanishes_among_11_and_not_among_10():
    table = seated()
    with pytest.raises(Refused, match="11 or more people, not 10"):
        table.do("vanish Clerk 10")
    assert table.preview("vanish Clerk 11").verdicts == {"vanished": 1}
    table.do("vanish Clerk 11 --modifier -1")
    assert not table["Clerk"].sheet.hidden
    table.do("vanish Clerk 11")
    assert table["Clerk"].sheet.hidden


@pytest.mark.parametrize("line", ["vanish Orc 20", "meet Orc", "tell-name Wick Orc"])
def test_other_monsters_have_none_of_its_ways(line):
    with pytest.raises(Refused, match="not a Normal Human"):
        seated("classic", line)


def unsettled(table):
    return [each.name for each in table.world.creatures if each.conditions]


def test_alone_it_unsettles_wis_10_but_not_9():
    table = seated("classic", "vanish Clerk 11", "meet Clerk")
    assert [each.score("wis") for each in table.world.party] == [9, 15, 10]
    assert (unsettled(table), table["Clerk"].sheet.hidden) == (["Mira", "Wick"], False)
    table.do("wait 1turn")
    assert unsettled(table) == []


def test_in_company_it_unsettles_nobody():
    assert unsettled(seated("classic", "normal-human Other", "meet Clerk,Other")) == []


def test_a_bare_roll_has_no_better_direction():
    table = Table("rested", "normal-human Clerk")
    assert ": 9 " in table.do("roll 3d6 --by Clerk")
    assert ": 12 " in table.do("roll 3d6 --by Clerk --good high")
    table.do("potion Clerk")
    assert table["Clerk"].health.hp == 4
