"""A room's monsters that are taken off the table alive."""

import pytest
from gm import Table

from hitdice.campaign.state_rows import rows_of, world_of
from hitdice.formats.scenario.building import stage
from hitdice.formats.scenario.file import Scenario
from hitdice.formats.scenario.from_campaign import only_those_asked_about
from hitdice.rules.fight.encounters import Encounter


@pytest.fixture
def table():
    return Table(
        "classic",
        "add Ada --class fighter --hp 8",
        "room Den --number 1",
        "prepare Den Wolf --count 3 --hd 2 --hp 9,12,14",
        "encounter 1",
        "damage wolf1 20",
        "damage wolf2 7",
    )


def hit_points(creatures):
    return {each.sheet.name: each.health.hp for each in creatures if not each.in_party}


def foes(world, *changes):
    return stage(Scenario(), changes, world, "Den").setting.foes


def test_they_are_found_again_with_their_wounds(table):
    table.do("clear", "remove foes", "wait 2turns", "encounter 1")
    assert hit_points(table.world.creatures) == {"Wolf 2": 5, "Wolf 3": 14}
    table.do("remove foes", "fight 1")
    assert hit_points(table.world.creatures) == {"Wolf 2": 5, "Wolf 3": 14}


def test_they_rest_while_the_party_is_away(table):
    table.do("clear", "condition wolf3 asleep --for 3turns", "remove foes", "wait 8days")
    table.do("encounter 1")
    assert hit_points(table.world.creatures) == {"Wolf 2": 12, "Wolf 3": 14}
    assert not table["Wolf 3"].conditions


def test_the_odds_take_them_as_the_table_will_find_them(table):
    assert hit_points(foes(table.world)) == {"Wolf 2": 5, "Wolf 3": 14}
    table.do("clear", "remove foes", "wait 2days")
    asked = hit_points(foes(table.world))
    shared = world_of(rows_of(only_those_asked_about(table.world, Scenario(), "Den")))
    table.do("encounter 1")
    assert asked == hit_points(foes(shared)) == hit_points(table.world.creatures)
    assert 7 <= asked["Wolf 2"] <= 11  # 1d3 for each of two days.


def test_another_head_count_makes_them_afresh(table):
    table.do("remove foes")
    assert [each.sheet.hp for each in foes(table.world, ("Wolf.count", "+=1"))] == [12, 14, 12]


def test_one_whose_name_is_taken_gets_another(table):
    table.do("clear", "remove foes", "add Wolf --count 2 --hd 1 --hp 1", "encounter 1")
    assert sorted(hit_points(table.world.creatures).values()) == [1, 1, 5, 14]


def test_they_are_joined_by_any_that_are_saved_meanwhile(table):
    table.do("clear", "remove foes", "prepare Den Cub --hd 1 --hp 2", "encounter 1")
    assert hit_points(table.world.creatures) == {"Wolf 2": 5, "Wolf 3": 14, "Cub": 2}


def test_a_revised_kind_is_made_afresh(table):
    assert "Wolf 2 will be made afresh" in table.do("clear", "remove foes", "revise 1 wolf ac 18")
    table.do("encounter 1")
    assert [(e.health.hp, e.ac) for e in table.world.creatures[1:]] == [(12, 18), (14, 18)]


def test_they_follow_a_change_of_rules(table):
    table.do("clear", "remove foes", "setting table.initiative side", "encounter 1")
    assert table["Wolf 2"].rules == table.world.rules


def test_the_rooms_panel_offers_to_leave_them(table):
    panel = table.world.first(Encounter).panel(table.world)
    table.do(panel.shortcuts[-1].line)
    assert [each.name for each in table.world.creatures] == ["Ada", "Wolf 1"]
