"""Exploring by turns: light, wandering monsters, rest and rations."""

import pytest
from gm import Table

from hitdice import Refused
from hitdice.campaign.creature_cards import card, under_way
from hitdice.lab.answering import answer
from hitdice.lab.request import LabRequest
from hitdice.rules.core import systems
from hitdice.rules.fight.lineup import Lineup

TURN, START = 600, 8 * 3600
QUIET = "place Barrow --wandering 0-in-6"
DEN = ("place Barrow", "prepare Barrow Wolf --count 1d4 --hd 2", "prepare Barrow Bat --hd 1")


def seated(*lines, health="classic"):
    table = Table(health)
    table.do("remove Orc", *lines)
    return table


def turns(table):
    return (table.world.clock - START) / TURN


def panels(table):
    return {panel.title: panel for e in table.world.ongoing if (panel := e.panel(table.world))}


@pytest.mark.parametrize(
    ("kind", "fuel", "lasts"), [("torch", "torches", 6), ("lantern", "oil", 24), ("oil", "oil", 24)]
)
def test_a_light_uses_one_up_and_exploring_stops_when_it_goes_out(kind, fuel, lasts):
    table = seated(f"{QUIET} --rest-after 0", f"give Wick {fuel} 2", f"light {kind} --by Wick")
    assert table["Wick"].pack.count(fuel) == 1
    assert "goes out" in table.do("explore 100")
    assert turns(table) == lasts
    assert [each.text for each in under_way(table.world)] == ["no light"]


def test_there_is_no_light_without_something_to_burn():
    with pytest.raises(Refused, match="needs torches"):
        seated().do("light torch --by Wick")


def test_a_place_changes_how_long_a_torch_burns():
    table = seated(f"{QUIET} --torch 2", "give party torches 1", "light", "explore 12")
    assert turns(table) == 2


def test_monsters_are_checked_for_in_secret_every_second_turn():
    table = seated()
    assert table.do("explore 5 --rolls 2,6").count("1-in-6 for wandering monsters: no") == 2
    assert turns(table) == 5
    verdicts = seated("place Barrow --rest-after 0").preview("explore 12").verdicts
    assert verdicts["no wandering monster"] == pytest.approx((5 / 6) ** 6)


def test_a_wandering_monster_comes_from_the_table_and_is_one_action_from_a_fight():
    table = seated(*DEN)
    # The check, the row, the number, the distance, each side's surprise and the reaction.
    told = table.do("explore 12 --rolls 1,1,3,5+6,2,3,4")
    assert "3 × Wolf, at 110 ft. Surprised: the party. Reaction: hostile" in told
    assert (turns(table), len(table.world.creatures)) == (2, 3)
    table.do(panels(table)["Wandering: 3 × Wolf"].shortcuts[0].line)
    fight = table.world.first(Lineup)
    assert (len(fight.order), fight.surprised, fight.distance) == (6, ("party",), 1)
    assert "Wandering: 3 × Wolf" not in panels(table)


def test_the_odds_against_wanderers_allow_for_surprise():
    def wins(surprise):
        table = seated("remove Brakka", *DEN, f"wander --rolls 1,3,1+1,{surprise},7")
        request = LabRequest("fight", {"encounter": "Wanderers"}, trials=4000, campaign=table.world)
        return answer(request).outcomes["party"].value

    assert wins("1,6") + 0.04 < wins("6,6") < wins("6,1") - 0.04


def test_any_time_in_a_dungeon_counts_and_a_monster_cuts_a_rest_short():
    table = seated(*DEN, "explore")
    table.do("rest party --wait --rolls 6,1")
    assert turns(table) == 4
    assert "Wandering" in " ".join(panels(table))
    table.do("leave", "wait 1d")
    assert turns(table) == 4 + 144


def test_a_fight_takes_the_rest_of_its_turn():
    table = seated(QUIET, "explore", "wait 3rounds", "explore")
    assert turns(table) == 2


@pytest.mark.parametrize("health", systems())
def test_six_turns_without_a_rest_cost_one_to_hit_and_damage_until_a_turn_of_rest(health):
    def blow():
        return table.preview("attack Brakka Dummy").fates[0].headlines, str(
            card(table["Brakka"]).attacks[0]
        )

    table = seated(QUIET, "add Dummy --hd 9 --hp 90 --health classic", "explore 5", health=health)
    fresh, [was] = blow(), card(table["Brakka"]).attacks
    table.do("explore 12")
    assert turns(table) == 6
    [now] = card(table["Brakka"]).attacks
    assert now.to_hit == was.to_hit - 1
    assert now.damage == {"1d8+1": "1d8", "1d8": "1d8-1"}[was.damage]
    assert blow()[0] != fresh[0]
    table.do("explore --rest")
    assert blow() == fresh


def test_a_night_in_the_dungeon_restores_no_hit_dice():
    table = seated(QUIET, "set Brakka dice 2", "explore", "rest party --wait", health="wounds")
    assert table["Brakka"].health.dice == 2
    table.do("leave", "rest party --wait")
    assert table["Brakka"].health.dice == 6


@pytest.mark.parametrize(
    ("line", "stops_at"),
    [
        ("timer patrol 3turns --repeat", 3),
        ("condition Wick blessed --for 2turns", 2),
        ("rest Wick --short", 6),
    ],
)
def test_exploring_stops_for_whatever_falls_due(line, stops_at):
    table = seated(f"{QUIET} --rest-after 0", line, "explore 12")
    assert turns(table) == stops_at


def test_a_timer_repeats_until_it_is_stopped_and_not_beyond_reason():
    table = seated("timer patrol 3turns --repeat")
    assert table.do("wait 10turns").count("Time is up") == 3
    with pytest.raises(Refused, match="over 1,000 times"):
        table.do("downtime 4w")
    assert "Time is up" not in table.do("stop patrol", "wait 1h")


@pytest.mark.parametrize("health", systems())
def test_a_journey_eats_a_ration_a_head_each_day(health):
    table = seated("journey 3 --reroll advised", health=health)
    assert table.world.stores.count("rations") == 21 - 3 * 3
    assert table.world.clock == START + 3 * 24 * 3600


@pytest.mark.parametrize(("health", "eaten"), [("classic", 3), ("olog", 0)])
def test_a_day_in_the_dungeon_is_charged_once(health, eaten):
    table = seated(QUIET, "explore 3", "leave", "explore 2", health=health)
    assert table.world.stores.count("rations") == 21 - eaten


def test_the_hungry_are_named_and_a_friend_shares():
    table = seated("take party rations 21", "give Mira rations 2")
    told = table.do("journey 1")
    assert told.count("goes hungry") == 1
    assert table["Mira"].pack.count("rations") == 0


def test_on_a_journey_a_medic_visits_and_the_hurt_have_lunch():
    table = seated("add Grish --class medic --level 3", "set Brakka hp 1", health="olog")
    table.do("set Mira medical no", "journey 1 --rolls 2,2 --refresh advised")
    assert table["Brakka"].health.hp == 1 + 2 + 2 + 1
